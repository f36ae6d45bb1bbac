from playbench import (
    Card,
    Deck,
    Game,
    Grid,
    Layout,
    Pile,
    Place,
    Player,
    Shape,
    option,
    read_cards,
    scene,
)

MILLION = 1_000_000
DIG = "Dig which stack? You turn up its top card, and a bone earns you $1 million"


class Digger(Player):
    team = "diggers"
    dollars = 0


class Cardisaur(Game[Digger]):
    """Dig through a heap of dirt for the bones of a dinosaur, and build it together. You all win
    when no bone is missing."""

    seats = range(2, 7)
    fee = option(0, "Dollars that each turn's dig costs", range(0, 2 * MILLION + 1, 50_000))
    funds = option(0, "Dollars that each player starts with", range(0, 10 * MILLION + 1, 250_000))
    shared_purse = option(False, "The others chip in when a player cannot pay the fee")
    versions = {"cooperative": {}, "paid": {"fee": 250_000, "funds": 5 * MILLION}}
    site = Grid(5, 6, without=[(0, 0), (0, 5), (4, 0), (4, 5)])
    skeleton = Pile()
    spoil_heap = Pile()
    bones_missing = 0
    dirt = Deck()  # only for shuffling, before the cards are spread out
    layout = Layout("site", "dinosaur", "spoil_heap skeleton", hide="dirt slot team")

    def setup(self) -> None:
        cards = read_cards("cards.csv")
        self.bones_missing = sum(card.kind == "bone" for card in cards)
        self.dirt.add(cards)
        self.dirt.shuffle()
        for spot in self.site:
            self.site[spot] = Deck()
            self.dirt.deal(self.site[spot], 2)
        for player in self.players:
            player.dollars = self.funds

    def turn(self, player: Digger) -> None:
        if self.can_pay(player):
            self.pay(player)
            self.dig(player, DIG, list(self.site))
        else:
            self.log(player, f"cannot pay ${self.fee:,} to dig.")
        if not any(map(self.can_pay, self.players)):
            self.end(reason="the money ran out")

    def payers(self, player: Digger) -> list[Digger]:
        return [player, *self.others(player)] if self.shared_purse else [player]

    def can_pay(self, player: Digger) -> bool:
        return sum(payer.dollars for payer in self.payers(player)) >= self.fee

    def pay(self, player: Digger) -> None:
        owed = self.fee
        for payer in self.payers(player):
            if share := min(owed, payer.dollars):
                payer.dollars -= share
                owed -= share
                self.log(payer, f"pays ${share:,} for the dig.")

    def dig(self, player: Digger, prompt: str, spots: list[Place]) -> None:
        spots = [spot for spot in spots if self.site[spot]]
        if not spots:
            return
        spot = self.ask(player, prompt, spots)
        card = self.site[spot].top
        card.move_to(self.skeleton if card.kind == "bone" else self.spoil_heap)
        self.log(player, "reads out:", f"“{card.text}”")
        self.event("dig", player)
        match card.kind:
            case "bone":
                self.place_bone(player, card)
            case "neighbour":
                self.dig(player, "Dig which stack beside it?", list(spot.neighbours))
            case "again":
                self.dig(player, "Dig which stack next?", list(self.site))
            case "miss":
                self.skip(player)
            case "dirt":
                self.event("empty dig", player)

    def place_bone(self, player: Digger, bone: Card) -> None:
        player.dollars += MILLION
        self.bones_missing -= 1
        self.log(player, "earns $1 million. The bone's place:", bone.slot.lower(), ".")
        if not self.bones_missing:
            self.log(player, "completes the dinosaur!")
            self.event("last bone", player)
            self.end(*self.players, reason="the dinosaur is complete")

    def progress(self, player: Digger) -> float:
        return len(self.skeleton)

    @scene(100, 50)
    def dinosaur(self) -> list[Shape]:
        """The sculpture so far, with a faint slot for each missing bone."""
        found, shapes = [bone.name for bone in self.skeleton], []
        for bone in read_cards("skeleton.csv", lists=["outline"]):
            path = list(zip(bone.outline[::2], bone.outline[1::2], strict=True))
            width, colour = (0.9, "brown") if bone.name in found else (0.2, "grey")
            shapes.append(Shape("line", width=width, colour=colour, path=path))
        return shapes
