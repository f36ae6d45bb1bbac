"""A game is made from whatever its rules really import and read."""

import json
import shutil
import sys

import pytest
from support.cli import run
from support.scattered import scattered

from playbench.engine.loading import files, snapshot
from playbench.engine.loading.loader import load, read_rules
from playbench.engine.loading.snapshot import Snapshot, rules_as_they_were
from playbench.engine.play.deciders import play_random

EDITS = {
    "lib/numbers.py": ("50", "60"),
    "data/cards.csv": ("3", "4"),
    "data/late.csv": ("1", "2"),
    "data/bonus.cfg": ("1", "2"),
    "../elsewhere/linked.csv": ("1", "2"),
}


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_to_any_file_is_seen_and_the_copy_plays_on(tmp_path, name):
    folder = scattered(tmp_path)
    before = load(folder)
    result = play_random(before, 0)
    Snapshot.of(before.rules).keep(tmp_path / "kept")
    (folder / name).write_text((folder / name).read_text().replace(*EDITS[name]))
    assert before.rules.watch.changed()
    assert load(folder).rules.fingerprint != before.rules.fingerprint
    assert play_random(load(folder), 0) != result

    shutil.rmtree(folder)
    shutil.rmtree(tmp_path / "elsewhere")
    kept = rules_as_they_were(folder / "rules.py", tmp_path / "kept" / before.rules.fingerprint)
    assert play_random(load(kept.file), 0) == result


def test_other_files_in_the_folder_are_not_the_games(tmp_path):
    folder = scattered(tmp_path)
    rules = load(folder).rules
    for name in ("games.csv", "report.json", "lib/unused.py", "data/notes.txt"):
        (folder / name).write_text("")
    assert load(folder).rules is rules
    assert not list(folder.rglob("__pycache__"))


def test_two_games_can_each_have_a_folder_of_modules_with_one_name(tmp_path):
    one, other = scattered(tmp_path / "one"), scattered(tmp_path / "other")
    (other / "lib" / "numbers.py").write_text("GOAL = 5")
    assert play_random(load(one), 0).turns > play_random(load(other), 0).turns
    assert "lib" not in sys.modules


def test_a_mistake_in_such_a_module_is_told_by_its_own_line(tmp_path):
    folder = scattered(tmp_path)
    (folder / "lib" / "numbers.py").write_text("\nGOAL = 1 / 0")
    failure = run("replay", folder, "--json").json["failure"]
    assert (failure["file"], failure["line"]) == (str(folder / "lib" / "numbers.py"), 2)


def test_loading_prints_and_writes_nothing_more_than_the_rules_own_import(tmp_path, capsys):
    (tmp_path / "rules.py").write_text(
        "from pathlib import Path\nfrom playbench import *\nprint('loaded')\n"
        "class G(Game):\n"
        "    def setup(self): print('set up'), Path(__file__).with_name('log').write_text('x')\n"
        "    def turn(self, player): self.end()\n"
    )
    load(tmp_path)
    assert capsys.readouterr().out == "loaded\n"
    assert not (tmp_path / "log").exists()


def test_what_the_first_release_stored_of_such_a_game_still_opens(tmp_path):
    folder = scattered(tmp_path)
    made = run("replay", folder, "--json").json
    old = files.fingerprint([folder / "rules.py", folder / "linked.csv"])  # all that it knew of
    assert old != made["record"]["fingerprint"]
    (tmp_path / "old.json").write_text(json.dumps(made["record"] | {"fingerprint": old}))
    assert (
        run("replay", folder, "--record", tmp_path / "old.json", "--json").json["log"]
        == made["log"]
    )
    Snapshot(old, {"game/rules.py": (folder / "rules.py").read_bytes()}).keep(tmp_path)
    assert rules_as_they_were(folder / "rules.py", tmp_path / old).file == folder / "rules.py"


def test_a_record_of_a_library_game_replays_after_the_game_is_edited(tmp_path, monkeypatch):
    shutil.copytree(files.LIBRARY / "pig", tmp_path / "games" / "pig")
    monkeypatch.setattr(files, "LIBRARY", tmp_path / "games")
    monkeypatch.setattr(snapshot, "EARLIER", tmp_path / "games" / "_earlier")
    file, record = tmp_path / "games" / "pig" / "rules.py", tmp_path / "record.json"
    told, old = run("replay", "pig", "--out", record).out, Snapshot.of(read_rules(file))
    file.write_text(file.read_text().replace("roll(6", "roll(8"))
    assert "other rules" in run("replay", "pig", "--record", record).err
    old.keep(snapshot.EARLIER)
    assert run("replay", "pig", "--record", record).out == told


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_rules_that_are_not_utf_8_are_told_how_to_save(tmp_path, encoding):
    (tmp_path / "rules.py").write_text("from playbench import *\nNAME = 'Café'\n", encoding)
    ran = run("rules", tmp_path)
    assert (ran.code, "rules.py, line" in ran.err, "pick UTF-8" in ran.err) == (1, True, True)
