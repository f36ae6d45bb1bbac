import pytest
from support.written import write

from playbench import playtest

RIVALS = """
class G(Game):
    def turn(self, player):
        for each, role in zip(self.players, "AB"):
            each.role, each.team = role, self.pick(["red"] * 9 + ["blue"])
        die = self.roll(10)
        self.end(*self.players) if die > 8 else self.end(self.players[die > {edge}])
"""


@pytest.mark.parametrize(("edge", "flawed"), [(4, False), (6, True)])
def test_teammates_who_win_alone_are_due_a_share_each(tmp_path, edge, flawed):
    game = write(tmp_path, RIVALS.format(edge=edge))
    report = playtest.report(game, bots="random", games=1500, jobs=1)
    unequal = [f["subject"] for f in report["findings"] if f["kind"] == "role-advantage"]
    assert bool(unequal) == flawed
    assert all(subject["type"] == "role" for subject in unequal)
