"""Saves what this version promises to keep: its surface, and games that users could have stored.

Run by `make release`. What it writes is never edited afterwards.
"""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from support import surface
from support.cli import run
from support.serving import Server, play

from playbench.engine.version import VERSION

RELEASES = Path(__file__).parents[1] / "fixtures" / "released"
UNDER_WAY = ("granny-squares", "hand-me-down", "fair")


def records():
    """For each library game, a record and how it ended."""
    for game in run("list", "--json").json["games"]:
        told = run("replay", game["id"], "--seed", 1, "--json").json
        yield {"record": told["record"], "result": told["result"]}


def data_folder(scratch, to):
    """Matches that stopped after three moves, whose own files are no longer where they were."""
    with Server(scratch, surface.GAME) as server:
        for game in UNDER_WAY:
            seats = next(
                each for each in server.as_host("games").json()["games"] if each["id"] == game
            )
            names = ["Ada", "Bo", "Cy", "Di"][: max(2, seats["seats"][0])]
            play(server.seat_all(server.create(game, *names)), moves=3)
    shutil.copytree(scratch / "data" / "rules", to / "rules")
    with closing(sqlite3.connect(scratch / "data" / "playbench.sqlite")) as db:
        db.execute("UPDATE matches SET file = 'elsewhere/' || game || '/rules.py'")
        version = db.execute("PRAGMA user_version").fetchone()[0]
        lines = [*db.iterdump(), f"PRAGMA user_version = {version};"]
    write(to / "playbench.sql", lines)


def write(file, lines):
    file.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")


def main():
    (folder := RELEASES / VERSION).mkdir(parents=True)
    write(folder / "records.jsonl", (json.dumps(each, separators=(",", ":")) for each in records()))
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        data_folder(Path(one), folder / "data")
        write(folder / "python.txt", sorted({*surface.python()}))
        write(folder / "flags.txt", sorted({*surface.flags()}))
        write(folder / "results.txt", sorted({*surface.results(Path(other))}))


if __name__ == "__main__":
    main()
