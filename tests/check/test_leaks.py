"""The ways to give a hidden card away, and the honest ways to tell."""

import pytest
from support.planted import card_game, checked, found, plant

LEAKS = {
    "a copy of the top card in setup": card_game(
        setup="""
        -self.memo = self.deck.top.value  # here
        +self.memo = self.deck.top
        """
    ),
    "a copy made late in the game": card_game("""
        if len(self.table) == 5:
        -    self.memo = self.deck.top.suit  # here
        +    self.memo = self.deck.top
        """),
    "a copy in a list": card_game(
        """
        -self.notes.append(self.deck.draw(self.aside).name)  # here
        +self.notes.append(self.deck.draw(self.aside))
        """,
        setup="self.notes = []",
    ),
    "a total of a hand": card_game("""
        -player.total = sum(card.value for card in player.hand)  # here
        +player.total = len(player.hand)
        """),
    "a score for a hidden card": card_game("""
        bonus = self.deck.draw(self.aside)
        +self.reveal(bonus)
        player.score += bonus.value  # here
        """),
    "a value through a helper": card_game("""
        def top():
            return self.deck.top.value
        +self.announce("The top card is a", top())
        self.memo = top()  # here
        """),
    "a name in a prompt": card_game("""
        +self.reveal(self.deck.top, to=player)
        self.ask(player, f"Take the {self.deck.top}?", ["yes", "no"])  # here
        """),
    "names as options": card_game("""
        -self.ask(player, "Point", [card.name for card in rival.hand] or [None])  # here
        +self.ask(player, "Point", list(rival.hand) or [None])
        """),
    "options that depend on a face": card_game("""
        -self.ask(player, "Point", [c for c in rival.hand if c.suit == "A"] + [None])  # here
        +self.ask(player, "Point", [c for c in player.hand if c.suit == "A"] + [None])
        """),
    "a name in the log": card_game("""
        drawn = self.deck.draw(self.aside)
        -self.log(f"{player} sets {drawn} aside")  # here
        +self.log(player, "sets", drawn, "aside")
        """),
    "a hand in the log": card_game("""
        -self.log(f"You hold {list(player.hand)}")  # here
        +self.log(f"You hold {list(player.hand)}", to=player)
        """),
    "a line that is only sometimes logged": card_game("""
        if self.deck.top.suit == "A":
        -    self.log("The deck feels warm.")  # here
        +    self.announce("The deck feels warm.")
        """),
    "a reaction that only its holder is asked for": card_game("""
        able = any(card.value > 6 for card in rival.hand)
        -if able and self.ask(rival, "Block?", ["block", "pass"]) == "block":  # here
        +if self.ask(rival, "Block?", ["block"] * able + ["pass"]) == "block":
            rival.score += 1
        """),
    "a secret roll": card_game("""
        die = self.secret(range(6), seen_by=player)
        -self.memo = die.value % 2  # here
        +self.memo = die.hint(lambda value: value % 2)
        """),
    "a secret answer": card_game("""
        plan = self.ask_secretly(player, "Your plan?", ["attack", "defend"])
        -player.plan = plan.value  # here
        +player.plan = plan
        """),
    "a card laid face down from a hand that was never shuffled": card_game(
        """
        laid = self.ask(player, "Lay a bet", player.bets)
        laid.move_to(self.aside)
        -self.memo = laid.name  # here
        +self.memo = self.hide(laid.name, seen_by=player, among=list("wxyz"))
        """,
        setup="""
        for player in self.players:
            player.bets = Hand()
            player.bets.add(Card(name) for name in "wxyz")
        """,
    ),
    "a card that was seen before a shuffle": card_game("""
        if len(self.table) == 4:
            self.table.move_all(self.aside)
        -    self.aside.shuffle()
            self.memo = self.aside.top.name  # here
        """),
}

HONEST = {
    "drawing when no card fits": card_game("""
        if not any(card.suit == "A" for card in player.hand) and len(self.deck) > 6:
            self.log(player, "cannot follow")
            self.deck.draw(player.hand)
            return
        if not player.hand:
            return
        """),
    "drawing until a card fits": card_game("""
        while self.deck and not any(card.value > 2 for card in player.hand):
            self.deck.draw(player.hand)
            self.memo = len(self.deck)
        if not player.hand:
            return
        """),
    "a card that turns itself up": card_game("""
        drawn = self.deck.draw(self.aside)
        if drawn.value > 6:
            self.log(f"{drawn} explodes!")
            player.score -= drawn.value
            drawn.move_to(self.table)
        """),
    "asking for a suit": card_game("""
        suit = self.ask(player, "Any?", ["A", "B"])
        taken = [card for card in rival.hand if card.suit == suit][:1]
        self.memo = len(taken)
        for card in taken:
            card.move_to(player.hand)
        if not player.hand:
            return
        """),
    "a showdown at the end": card_game("""
        if len(self.table) == 3:
            for each in self.players:
                each.score = sum(card.value for card in each.hand)
                self.log(f"{each} holds {each.score}")
            self.end(*self.leaders())
        """),
    "a face that was seen before it was shuffled in": card_game(
        "self.log(self.memo.name)",
        setup="""
        self.memo = self.deck.draw(self.table)
        self.memo.move_to(self.deck)
        self.deck.shuffle()
        """,
    ),
    "an offer": card_game("self.offer(player, rival, player.hand.top, 'for nothing')"),
    "a blind steal from a hand with equal cards": card_game(
        """
        if rival.hand:
            self.ask(player, "Steal", rival.hand).move_to(player.hand)
        """,
        setup="""
        self.aside.add(Card(name, value=1) for name in "xyz" * 4)
        self.aside.shuffle()
        for player in self.players:
            self.aside.deal(player.hand, 5)
        """,
    ),
    "a blind pick": card_game("""
        if len(rival.hand) > 1:
            self.reveal(rival.hand.top)
            self.reveal(self.ask(player, "Pick", rival.hand), to=player)
        """),
}


@pytest.mark.parametrize("way", LEAKS)
def test_a_leak_is_found_at_its_line_and_its_sound_twin_passes(tmp_path, way):
    file, line = plant(tmp_path, LEAKS[way])
    assert found(file) == [("leak", line)]
    assert found(plant(tmp_path, LEAKS[way], flawed=False)[0]) == []


@pytest.mark.parametrize("way", HONEST)
def test_what_play_itself_shows_is_no_leak(tmp_path, way):
    holes = found(plant(tmp_path, HONEST[way])[0], effort=0.03)
    assert [hole for hole in holes if hole[0] != "unreached-rule"] == []


def test_a_leak_in_a_rare_rule_is_found(tmp_path):
    text = card_game("if self.roll(500) == 1:\n    self.log(self.deck.top.name)  # here")
    file, line = plant(tmp_path, text)
    assert found(file, effort=0.02) == [("leak", line)]


def test_a_leak_says_who_sees_what_and_how_to_watch(tmp_path):
    (hole,) = checked(plant(tmp_path, LEAKS["a copy of the top card in setup"])[0]).holes
    seat = hole.failure.replay.rpartition("--seat ")[2]
    assert hole.failure.message.startswith(f"Seat {seat} can see self.memo")
    assert hole.turn == 1


VILLAGE = """
class Villager(Player):
    card = Hand()
class Village(Game[Villager]):
    seats = 4
    roles = Deck()
    def setup(self):
        self.roles.add(Card(name) for name in ["Seer", "Wolf", "Hen", "Hen"])
        self.roles.shuffle()
        for each in self.players:
            each.role = self.roles.draw(each.card)
    def turn(self, player):
        seer = next(each for each in self.players if each.role.name == "Seer")
{night}
        self.ask(player, "Who hangs?", self.players)
        if self.round == 2:
            self.end(player)
"""
NIGHTS = {
    "only the seer is asked": """
-        self.ask_secretly(seer, "Whom?", self.players)  # here
+        for each in self.players:
+            self.ask_secretly(each, "Whom?", self.players if each is seer else ["sleep"])
""",
    "only the seer peeks": """
-        self.reveal(player.role, to=seer)  # here
+        self.announce(player, "is a", player.role.name, to=seer)
""",
    "the seer is not shown before acting": """
+        self.reveal(seer.role)
        self.ask(seer, "Whom?", self.players)  # here
""",
    "a secret role is asked": """
        for each in self.players:
            each.team = self.secret(["spy", "loyal"], seen_by=each)
        spies = [each for each in self.players if each.team.value == "spy"]
-        self.vote("Sabotage?", [True, False], spies or [player])  # here
+        self.vote("Sabotage?", [True, False])
""",
}


@pytest.mark.parametrize("way", NIGHTS)
def test_acting_on_a_hidden_role_gives_it_away(tmp_path, way):
    text = VILLAGE.format(night=NIGHTS[way])
    file, line = plant(tmp_path, text)
    assert found(file) == [("leak", line)]
    assert found(plant(tmp_path, text, flawed=False)[0]) == []
