"""A designer's folder, which tests edit while a table serves it."""

RULES = """
from playbench import Game, read_cards

class Count(Game):
    def setup(self):
        self.worth = read_cards("cards.csv")[0].worth

    def turn(self, player):
        self.ask(player, "Go on?", {answers})
        player.score += POINTS * self.worth
        self.log(player, "has", player.score)
        if player.score >= 20:
            self.end(player, reason="twenty")

POINTS = {points}
"""


def put(file, text):
    """At a stroke, or the server might report a mistake in half of it."""
    (draft := file.parent.with_name("draft")).write_text(text, "utf-8")
    draft.replace(file)


def save(folder, points=1, worth=5, copies=1, book="First edition.", answers=("yes", "sure")):
    files = {
        "cards.csv": f"name,quantity,worth\ncoin,1,{worth if type(worth) is int else 5}\n"
        f"gem,{copies},{worth}\npearl,1,7\nruby,1,8\n",
        "rules.py": RULES.format(points=points, answers=list(answers)),
        "rulebook.md": f"# Count\n\n{book}\n",
    }
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        put(folder / name, text)
    return folder
