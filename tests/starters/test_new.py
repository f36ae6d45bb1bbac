import runpy

import pytest
from support.cli import run

from playbench.cli import starting
from playbench.engine.loading.files import STARTERS, library
from playbench.engine.loading.loader import load
from playbench.engine.play.deciders import play_random
from playbench.sheets.reader import read_list

KINDS = ["card", "dice", "board"]


def run_its_tests(folder):
    (file,) = folder.glob("test_*.py")
    tests = [test for name, test in runpy.run_path(str(file)).items() if name.startswith("test_")]
    tests = [test for test in tests if not hasattr(test, "pytestmark")]  # those need pytest
    assert tests
    for test in tests:
        test()


def contents(folder):
    return {f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*.*")}


@pytest.mark.parametrize("kind", KINDS)
def test_a_starter_passes_its_tests_and_the_check(tmp_path, kind):
    folder = tmp_path / "night-market"
    files = run("new", folder, "--kind", kind, "--json").json["files"]
    assert {"rulebook.md", "test_night_market.py", "AGENTS.md"} < {*files} == {*contents(folder)}
    assert load(folder).rules.title == "Night Market"
    assert read_list(next(folder.glob("*.csv"))).notices == []
    run_its_tests(folder)
    checked = run("check", folder, "--json", "--jobs", 1, "--effort", 0.1)
    assert (checked.code, checked.json["findings"]) == (0, [])


@pytest.mark.parametrize("kind", KINDS)
def test_a_starter_survives_each_option_at_its_limits(kind):
    rules = load(STARTERS / kind).rules
    for name, option in rules.options.items():
        for value in (option.choices[0], option.choices[-1]):
            variant = load(rules.file, players=rules.seats[-1], options={name: value})
            assert all(play_random(variant, seed).winners for seed in range(20))


@pytest.mark.parametrize("game", library())
def test_a_fork_is_the_same_game_with_a_test(tmp_path, game):
    assert run("new", tmp_path / "mine", "--from", game).code == 0
    copy, original = load(tmp_path / "mine").rules, load(game).rules
    assert (copy.fingerprint, copy.title) == (original.fingerprint, original.title)
    run_its_tests(tmp_path / "mine")


def test_a_forks_test_notices_a_changed_rule(tmp_path):
    run("new", tmp_path, "--from", "pig")
    rules = tmp_path / "rules.py"
    rules.write_text(rules.read_text("utf-8").replace("roll(6", "roll(20"), "utf-8")
    with pytest.raises(AssertionError):
        run_its_tests(tmp_path)


def test_a_fork_of_a_version_says_how_to_play_it(tmp_path):
    assert "@quick" in run("new", tmp_path, "--from", "pig@quick").out
    run_its_tests(tmp_path)


def test_your_own_game_is_copied_with_its_pictures_and_tests(tmp_path):
    first = tmp_path / "first"
    run("new", first)
    for name in ("art/castle.png", ".git/config", "env/pyvenv.cfg", "old/rules.py"):
        (first / name).parent.mkdir()
        (first / name).write_bytes(b"mine")
    files = run("new", first / "second", "--from", first, "--json").json["files"]
    assert set(files) == {
        "rules.py",
        "cards.csv",
        "rulebook.md",
        "test_second.py",
        "art/castle.png",
        "AGENTS.md",
    }


def test_a_lone_rules_file_brings_only_what_it_reads(tmp_path):
    run("new", tmp_path)
    (tmp_path / "rules.py").rename(tmp_path / "town.py")
    ran = run("new", tmp_path / "copy", "--from", tmp_path / "town.py", "--json")
    assert set(ran.json["files"]) == {"rules.py", "cards.csv", "test_copy.py", "AGENTS.md"}
    run_its_tests(tmp_path / "copy")


def test_a_list_outside_the_folder_is_not_left_behind(tmp_path):
    run("new", tmp_path / "game")
    (tmp_path / "game/cards.csv").rename(tmp_path / "cards.csv")
    rules = tmp_path / "game/rules.py"
    rules.write_text(rules.read_text("utf-8").replace("cards.csv", "../cards.csv"), "utf-8")
    ran = run("new", tmp_path / "far/copy", "--from", tmp_path / "game")
    assert (ran.code, "a copy would not find" in ran.err) == (2, True)


def test_nothing_is_overwritten(tmp_path):
    run("new", tmp_path)
    (tmp_path / "rules.py").write_text("my work", "utf-8")
    before = contents(tmp_path)
    for args in ([tmp_path], [tmp_path, "--from", "pig"], [tmp_path / "rules.py"]):
        assert run("new", *args).code == 2
    assert run("new", tmp_path / "rules.py" / "inside").code == 2
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("args", "says"),
    [
        (["--kind", "cards"], "Did you mean 'card'"),
        (["--from", "pigg"], "Did you mean 'pig'"),
        (["--from", "pig@slow"], "standard, quick"),
        (["--from", "pig", "--kind", "dice"], "not both"),
        (["--rulebook", "rules.txt", "--kind", "dice"], "--kind or --rulebook, not both"),
    ],
)
def test_a_bad_request_writes_nothing(tmp_path, args, says):
    ran = run("new", tmp_path / "game", *args)
    assert (ran.code, says in ran.err, (tmp_path / "game").exists()) == (2, True, False)


def test_a_huge_folder_is_refused(tmp_path):
    run("new", tmp_path / "game")
    with (tmp_path / "game/film.mov").open("wb") as file:
        file.truncate(starting.MAX_BYTES)
    assert "500 MB" in run("new", tmp_path / "copy", "--from", tmp_path / "game").err
