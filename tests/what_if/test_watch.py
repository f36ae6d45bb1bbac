"""`playbench report --watch`, in a process of its own."""

import subprocess
import sys
import threading
from pathlib import Path

import pytest
from support.cli import run

from playbench import playtest
from playbench.cli import watching

PATIENCE = 300  # seconds, only so that a fault cannot hang the suite
SHEET_GAME = """
from playbench import *
class G(Game):
    def turn(self, player): read_cards("cards.csv")
"""


def test_each_save_shows_its_difference_and_a_slip_ends_nothing():
    rules = Path("race.py")
    text = rules.read_text("utf-8")
    command = [sys.executable, "-m", "playbench", "report", "race.py", "--watch", "--jobs", "1"]
    command += ["--games", "40", "--out", "race.html"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, errors="replace", **pipes) as process:
        timer = threading.Timer(PATIENCE, process.kill)
        timer.start()

        def until_it_waits():
            lines = []
            for line in process.stdout:
                if line.startswith("Watching race.py"):
                    return "".join(lines)
                lines.append(line)
            pytest.fail("".join(lines))

        try:
            assert "Nothing to decide" in until_it_waits()
            rules.write_text(text + "\nif oops\n", "utf-8")
            assert "SyntaxError" in until_it_waits()
            rules.write_text(text.replace("option(20,", "option(40,"), "utf-8")
            told = until_it_waits()
        finally:
            timer.cancel()
            process.kill()
    assert "goal from 20 to 40" in told
    assert "Turns in a game" in told
    assert playtest.load_report("race.html")["game"]["options"]["goal"] == 40
    assert "Moved beyond noise" in Path("race-changes.html").read_text("utf-8")


def test_a_save_to_a_sheet_drops_the_run_in_hand(monkeypatch):
    monkeypatch.setattr(watching, "POLL", 0)
    Path("cards.csv").write_text("name\nAnt\n", "utf-8")
    Path("game.py").write_text(SHEET_GAME, "utf-8")
    steps, files = [], watching.Files(Path("game.py").resolve())

    def play(progress):
        steps.append("began")
        files.follow()
        if len(steps) > 1:
            raise KeyboardInterrupt
        Path("notes.txt").write_text("Not the game's.", "utf-8")
        progress("Playing", 1, 3)
        steps.append("went on")
        Path("cards.csv").write_text("name\nBee\n", "utf-8")
        progress("Playing", 2, 3)
        steps.append("finished")

    watching.watch(files, play, Path("r.html"), [], False)
    assert steps == ["began", "went on", "began"]


def test_watch_and_json_do_not_go_together():
    assert run("report", "race.py", "--watch", "--json").code == 2
