import json
from random import Random

import pytest
from support.written import EXAMPLES

from playbench.engine.errors import InputError, NotReproducibleError
from playbench.engine.loading.loader import load
from playbench.engine.model.chance import branches, derive, shuffle
from playbench.engine.play.match import Match
from playbench.engine.play.record import Record

FIXTURE = EXAMPLES.parent / "formats" / "record-1.json"


def test_a_record_of_format_1_replays_exactly():
    record = Record.read(FIXTURE)
    match = Match(record.variant(load(EXAMPLES / "bluff.py").rules), record.seed, record.answers)
    assert (match.result.scores, match.result.turns) == ((4, 4), 8)
    assert record.to_json() == json.loads(FIXTURE.read_text())


def test_seeds_and_shuffles_never_change():
    # Stored matches depend on these. The first is SplitMix64's published first output.
    assert derive(0, 0) == 0xE220A8397B1DCDAF
    order = list(range(6))
    shuffle(order, Random(0).random)
    assert order == [2, 4, 0, 1, 3, 5]


@pytest.mark.parametrize("seed", [0, 1, -7, 2**64 - 1, 3**90])
def test_seeds_derived_together_equal_those_derived_alone(seed):
    for count in (1, 3, 21):
        assert branches(seed, count) == [derive(seed, branch) for branch in range(count)]


def test_a_record_refuses_other_rules():
    with pytest.raises(InputError, match="other rules"):
        Record.read(FIXTURE).variant(load(EXAMPLES / "pig.py").rules)


def test_opening_a_record_runs_nothing_that_it_names(tmp_path):
    trap = tmp_path / "trap.py"
    trap.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    record = Record.from_json({**json.loads(FIXTURE.read_text()), "game": str(trap)})
    record.variant(load(EXAMPLES / "bluff.py").rules)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format": 2}, "newer Playbench"), ({"seed": "1"}, "'seed'"), ({"answers": [[]]}, "'answ")],
)
def test_a_damaged_record_says_what_is_wrong(change, message):
    with pytest.raises(InputError, match=message):
        Record.from_json({**json.loads(FIXTURE.read_text()), **change})


def test_answers_that_do_not_fit_leave_the_match_as_it_was():
    match = Match(load(EXAMPLES / "bluff.py"), 0, [0])
    before = match.view("all"), match.log.seen_by("all")
    with pytest.raises(NotReproducibleError):
        match.extend([0, 0, 99])
    assert (match.view("all"), match.log.seen_by("all")) == before
