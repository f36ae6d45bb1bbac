"""A data folder with many finished matches, and a way to damage it."""

from contextlib import closing

from playbench.store import database, matches, reviews
from playbench.store.matches import Saved, Seat, Step

MATCHES = 250
PAGE = 4096


def stock(folder, count=MATCHES):
    """Each match has a review. Returns their ids, the newest first."""
    setting = {"game": "pig", "version": "quick", "fingerprint": "aaaa", "options": {"target": 50}}
    won = {"winners": [0], "reason": "", "turns": 9, "scores": [50, 3], "finished": True}
    seats = (Seat("Ada", None, "token"), Seat("Bot", "auto"))
    ids = [f"m{number:03}" for number in range(count)]
    with closing(database.connect(folder)) as db:
        db.execute("BEGIN")
        for created, match in enumerate(ids):
            own = {"id": match, "created": created, "title": f"title of {match}"}
            saved = Saved(**setting, **own, file="pig.py", seats=seats, result=won)
            matches.add_match(db, saved, Step([], {}, []))
            review = reviews.Review(**setting, players=2, match=match, why=f"review of {match}")
            reviews.add_review(db, review)
        db.execute("COMMIT")
        db.execute("VACUUM")  # so that no page holds an old copy of a row
    return ids[::-1]


def spoil_page(folder, text):
    """Overwrite the page that holds `text`, and return what was on it."""
    file = folder / database.FILE_NAME
    whole = file.read_bytes()
    start = whole.rindex(text.encode()) // PAGE * PAGE
    file.write_bytes(whole[:start] + b"?" * PAGE + whole[start + PAGE :])
    return whole[start : start + PAGE]
