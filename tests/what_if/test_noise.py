"""The statistics, against known answers and against simulated runs."""

import random

import pytest
from scipy import stats

from playbench.playtest.comparing.changes import Pair, changes
from playbench.playtest.reporting.measures import MOST_ENDINGS, completed
from playbench.playtest.reporting.model import Table
from playbench.playtest.stats import shifts
from playbench.playtest.stats.measure import Measure
from playbench.playtest.stats.ratio import Ratio


def share(hits, games):
    return Measure.rate("", hits, games)


def mean(values):
    ratio = Ratio()
    for number, value in enumerate(values):
        ratio.add(value, 1, number)
    return Measure.of(ratio, "number")


CHOICES = mean([5] * 4000)


def test_holm_gives_the_textbook_values():
    assert shifts.holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert shifts.holm([0.9, 0.6]) == [1, 1]


@pytest.mark.parametrize("a, b, games", [(500, 560, 1000), (0, 10, 4000), (0, 6, 20), (30, 12, 60)])
def test_shares_agree_with_fishers_exact_test(a, b, games):
    exact = stats.fisher_exact([[a, games - a], [b, games - b]]).pvalue
    assert 0.9 * exact <= shifts.shift(share(a, games), share(b, games)).chance <= 5 * exact


def test_means_agree_with_welchs_test():
    draw = random.Random(1)
    old, new = ([draw.gauss(centre, 5) for _ in range(300)] for centre in (20, 21))
    welch = stats.ttest_ind(old, new, equal_var=False).pvalue
    assert shifts.shift(mean(old), mean(new)).chance == pytest.approx(welch, rel=0.15)


def test_a_constant_that_changes_is_certain_but_not_from_a_few_games():
    assert shifts.shift(mean([6] * 50), mean([7] * 50)).chance == 0
    assert shifts.shift(mean([6] * 50), mean([6] * 50)).chance == 1
    assert shifts.shift(mean([6] * 3), mean([7] * 3)).chance == 1


def test_two_shares_of_nothing_still_have_an_interval():
    low, high = shifts.shift(share(0, 100), share(0, 100)).interval
    assert low < -0.01 < 0.01 < high


def test_what_training_alone_moves_is_not_a_change():
    before, again, after = ({"wins": share(hits, 4000)} for hits in (2000, 2400, 2300))
    assert shifts.shift(before["wins"], after["wins"]).chance < 1e-9
    deviation = shifts.seed_deviations([(before, again)])["wins"]
    assert shifts.shift(before["wins"], after["wins"], deviation).chance > 0.3


def table(hits, again, at_random=2000):
    """Eight shares from 4,000 games each, by the main bots, their twins and random players."""

    def played(bots, counts):
        measures = {f"share.{n}": share(count, 4000) for n, count in enumerate(counts)}
        measures["mean_decisions"] = CHOICES
        return {"bots": bots, "seed": 0, "games": 4000, "measures": measures}

    others = [played("trained", again), played("random", [at_random] * len(hits))]
    blank = {name: [] for name in ("checks", "leads", "choices", "cards", "boards")}
    blank |= dict.fromkeys(("trained_on", "lengths", "margins"))
    about = {"players": 2, "failed": 0, "arguments": "", "contest": "competitive"}
    return Table(**played(["trained"], hits), **about, **blank, other_bots=others)


def test_the_luck_of_training_seldom_passes_for_a_change():
    draw = random.Random(1)

    def training():
        return [round(draw.gauss(2000, spread)) for spread in (32, 32, 40, 40, 60, 80, 150, 250)]

    pairs = (Pair(*(table(training(), training()) for _ in "ab")) for _ in range(300))
    assert sum(any(each.significant for each in changes([pair])) for pair in pairs) <= 15


@pytest.mark.parametrize(("at_random", "real"), [(2000, False), (1600, False), (2400, True)])
def test_random_players_can_vouch_for_a_move_that_training_might_explain(at_random, real):
    pair = Pair(table([2000], [2140]), table([2500], [2360], at_random))
    assert changes([pair])[0].significant is real


def test_an_ending_that_never_came_up_is_zero_unless_the_list_was_cut():
    turns, other = {"mean_turns": mean([1, 2] * 50)}, {"ending.draw": share(5, 100)}
    zero = completed(turns, other)["ending.draw"]
    assert (zero.estimate, zero.sample) == (0, 100)
    many = turns | {f"ending.{n}": share(1, 100) for n in range(MOST_ENDINGS)}
    assert "ending.draw" not in completed(many, other)
