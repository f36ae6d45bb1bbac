"""What a newcomer mistypes, and what they are told."""

import pytest
from support.cli import run


@pytest.fixture(autouse=True)
def _in_a_new_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new", ".")


@pytest.mark.parametrize(
    ("args", "says"),
    [
        ("check", "add a dot"),
        ("chek .", "Did you mean 'check'? Add"),
        ("print My Game", "quotation marks"),
        ("new game.py", "leave out .py"),
        ("cards rules.py", "not a card list"),
        ("cards cards.xlsx", "Did you mean cards.csv?"),
    ],
)
def test_a_slip_gets_its_remedy(args, says):
    ran = run(*args.split())
    assert (ran.code, says in ran.err) == (2, True)


@pytest.mark.parametrize("args", ["help cards", "cards -h"])
def test_other_ways_to_ask_for_help(args):
    assert run(*args.split()).out == run("cards", "--help").out != ""


def test_cards_finds_a_folders_only_list(tmp_path):
    assert run("cards", ".", "--json").json["total"] == 54
    (tmp_path / "more.tsv").touch()
    assert "Name one: cards.csv, more.tsv." in run("cards", ".").err
