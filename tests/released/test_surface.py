"""A program written against a release keeps working."""

import re

import pytest
from support import surface
from support.release import RELEASES

import playbench


def lost(name, now):
    promised = [file.read_text("utf-8").splitlines() for file in RELEASES.glob(f"*/{name}.txt")]
    assert promised
    return sorted({line for lines in promised for line in lines} - set(now))


def test_no_python_name_or_parameter_is_lost():
    assert lost("python", surface.python()) == []


def test_no_command_or_flag_is_lost():
    assert lost("flags", surface.flags()) == []


def test_no_json_key_or_route_is_lost(tmp_path):
    now = {*surface.results(tmp_path)}
    assert lost("results", now) == []
    # Or the next release would promise nothing about a new command.
    with_json = {line for line in surface.flags() if re.fullmatch(r"playbench \w+ --json", line)}
    assert with_json == {" ".join(line.split()[:3]) for line in now if " --json " in line}


@pytest.mark.parametrize(
    ("changed", "line"),
    [
        (None, "playbench.Pile.deal"),
        (lambda self, count, to: [], "playbench.Pile.deal(to at 0)"),
        (lambda self, to, number: [], "playbench.Pile.deal(count=)"),
        (lambda self, to, count, more: [], "playbench.Pile.deal() needs only self, to, count"),
    ],
)
def test_a_break_is_noticed(monkeypatch, changed, line):
    if changed:
        monkeypatch.setattr(playbench.Pile, "deal", changed)
    else:
        monkeypatch.delattr(playbench.Pile, "deal")
    assert line in lost("python", surface.python())


def test_a_new_optional_parameter_is_no_break(monkeypatch):
    monkeypatch.setattr(playbench.Pile, "deal", lambda self, to, count, more=0: [])
    assert lost("python", surface.python()) == []
