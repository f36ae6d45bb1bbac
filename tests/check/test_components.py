"""What the check says of games with components, and of equal cards that the rules tell apart."""

import pytest
from support.cli import run
from support.written import EXAMPLES, write

QUICK = "--effort", 0.05, "--jobs", 1, "--json"
BEARS = """
class Bears(Game):
    field = Pile()
    wounds = {{}}
    def setup(self):
        self.field.add((Card("Bear") for n in range(3)), changing={{"wounds": 0}})
    def turn(self, player):
        bear = self.ask(player, "Wound which?", self.field)
        {}
        if {} == 3:
            self.end(player)
"""


def findings(file):
    ran = run("check", file, *QUICK)
    kept = [each for each in ran.json["findings"] if each["kind"] != "unreached-rule"]
    return ran.code, kept


def test_equal_cards_that_the_rules_tell_apart_are_a_likely_slip(tmp_path):
    source = BEARS.format("self.wounds[bear] = self.wounds.get(bear, 0) + 1", "self.wounds[bear]")
    code, [slip] = findings(write(tmp_path, source))
    assert (code, slip["kind"], slip["line"]) == (0, "likely-slip", 8)
    assert "which Bear" in slip["message"]
    assert "changing=" in slip["hint"]


@pytest.mark.parametrize("line", ["bear.wounds += 1", "bear.wounds += 1; self.last = bear"])
def test_changing_values_and_idle_mentions_are_not(tmp_path, line):
    assert findings(write(tmp_path, BEARS.format(line, "bear.wounds"))) == (0, [])


def test_paying_what_a_player_lacks_is_found_with_its_line(tmp_path):
    source = """
        class Buyer(Player):
            goods = Goods(coin=3)
        class Shop(Game[Buyer]):
            bank = Bank(coin="")
            def turn(self, player):
                player.goods.pay(coin=self.ask(player, "Spend", [1, 2]))
                if self.round == 2:
                    self.end(player)
    """
    code, [hole] = findings(write(tmp_path, source))
    assert (code, hole["line"]) == (1, 7)
    assert "must pay 2 coin, and has 1 coin" in hole["message"]


def test_no_component_is_taken_for_a_leak():
    ran = run("check", EXAMPLES / "caravan.py", "--effort", 0.15, "--jobs", 1, "--json")
    assert ran.json["findings"] == []
