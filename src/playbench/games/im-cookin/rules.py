from playbench import (
    Card,
    Choice,
    Deck,
    Game,
    Hand,
    Layout,
    Pile,
    Player,
    Question,
    option,
    read_cards,
    strategy,
)

HAND, SHELF, OFFERS = 3, 5, 3
COURSES = {1: "Course 1 Appetizer", 2: "Course 2 Main", 3: "Course 3 Dessert"}
FOODS = sorted({card.name for card in read_cards("ingredients.csv")})

STORE = Choice("store food", "Move cards from your hand to your pantry and fridge.")
STORED = Choice("done", f"Keep the rest, and draw back up to {HAND} cards.")
DEALS = [
    Choice("no offer", "Cook if you can, and end your turn."),
    Choice("trade", "Swap a card for one in a rival's hand."),
    Choice("donate", "Give a card away, and draw another."),
]
GIFT = f"for nothing. It must be stored at once, on a shelf of {SHELF}, and the giver draws a card."
VOTES = [
    Choice("yum", "The extras are used up, which frees the cook's shelves."),
    Choice("yuck", "The extras go back on the shelves. The dish still counts."),
]


def space(shelf: Pile) -> str:
    free = SHELF - len(shelf)
    return f"Room for {free} more." if free else "Full: you throw one out."


class Cook(Player):
    hand = Hand()
    pantry = Pile()
    fridge = Pile()
    recipes = Pile()
    cooked = Deck()

    def stored(self) -> list[Card]:
        return [*self.pantry, *self.fridge]

    def lacks(self, recipe: Card) -> list[str]:
        stored = [card.name for card in self.stored()]
        return [food for food in recipe.ingredients if food not in stored]

    def shelves_for(self, card: Card) -> list[Pile]:
        if card.shelf == "flex":
            return [self.pantry, self.fridge]
        return [self.pantry if card.shelf == "pantry" else self.fridge]


class ImCookin(Game[Cook]):
    """Claim a recipe, store all its ingredients in your pantry and fridge, and cook it. The first
    to cook an appetizer, a main and a dessert wins."""

    seats = range(2, 5)
    best_seats = 3
    max_turns = 500
    versions = {"standard": {}, "as-written": {"strict_expiry": True}}
    claim_and_store = option(False, "A cook may claim a recipe and store food in the same turn")
    strict_expiry = option(False, "Only a recipe's last ingredient may go on a full shelf")
    courses_in_order = option(False, "The appetizer is cooked first and the dessert last")
    cook_abstains = option(False, "Extra ingredients need a majority of the other players")
    layout = Layout("appetizers mains desserts", "deck discard pot", hide="shelf", score="courses")

    appetizers = Deck(top_up=True)
    mains = Deck(top_up=True)
    desserts = Deck(top_up=True)
    discard = Pile()
    deck = Deck(refill=discard)
    pot = Pile()

    def setup(self) -> None:
        recipes = read_cards("recipes.csv", lists=["ingredients"])
        for course, back in COURSES.items():
            self.cookbook(course).add([r for r in recipes if r.course == course], back=back)
            self.cookbook(course).shuffle()
        self.deck.add(read_cards("ingredients.csv"), back="Ingredient")
        self.deck.shuffle()
        for player in self.players:
            self.refill(player)

    def turn(self, player: Cook) -> None:
        if not self.claim(player) or self.claim_and_store:
            self.put_away(player)
        self.refill(player)
        for _ in range(OFFERS):
            if not self.bargain(player):
                break
        self.cook(player)
        if len(player.pantry) == len(player.fridge) == SHELF:
            self.event("turn with full shelves", player)

    def cookbook(self, course: int) -> Deck:
        return (self.appetizers, self.mains, self.desserts)[course - 1]

    def to_cook(self, player: Cook) -> list[int]:
        done = [recipe.course for recipe in player.cooked]
        return [course for course in COURSES if course not in done]

    def on_offer(self, player: Cook) -> list[Card]:
        return [pile.top for pile in map(self.cookbook, self.to_cook(player)) if pile]

    def shopping(self, player: Cook) -> str:
        """What the claimed recipes still lack, since a phone shows only their names."""
        foods = dict.fromkeys(food for recipe in player.recipes for food in player.lacks(recipe))
        if foods:
            return f"Still to store: {', '.join(foods)}."
        return "You have stored all that you need." if player.recipes else "You have no recipe yet."

    def claim(self, player: Cook) -> bool:
        about = "You can cook only a recipe that you have claimed."
        if player.recipes:
            about = f"It replaces your recipe for that course. {self.shopping(player)}"
        prompt = f"Claim a recipe{'' if self.claim_and_store else ', or store food'}? {about}"
        recipe = self.ask(player, prompt, [*self.on_offer(player), STORE])
        if not isinstance(recipe, Card):
            return False
        for old in player.recipes:
            if old.course == recipe.course:
                old.move_to(self.cookbook(old.course), bottom=True)
        recipe.move_to(player.recipes)
        return True

    def room_for(self, player: Cook, card: Card) -> list[Pile]:
        shelves = player.shelves_for(card)
        if self.strict_expiry and [card.name] not in map(player.lacks, player.recipes):
            return [shelf for shelf in shelves if len(shelf) < SHELF]
        return shelves

    def put_away(self, player: Cook) -> None:
        while player.hand:
            fits = [card for card in player.hand if self.room_for(player, card)]
            prompt = f"Store an ingredient? Only stored food cooks. {self.shopping(player)}"
            card = self.ask(player, prompt, [*fits, STORED])
            if not isinstance(card, Card):
                return
            self.store(player, card)

    def store(self, player: Cook, card: Card) -> None:
        shelves = self.room_for(player, card)
        shelf = shelves[0]
        if len(shelves) > 1:
            rooms = [Choice("pantry", space(player.pantry)), Choice("fridge", space(player.fridge))]
            where = self.ask(player, f"Where will you keep the {card}?", rooms)
            shelf = player.pantry if where == "pantry" else player.fridge
        if len(shelf) == SHELF:
            prompt = f"Throw out what, to fit the {card}? {self.shopping(player)}"
            self.ask(player, prompt, shelf).move_to(self.discard)
            self.event("food thrown out", player)
        card.move_to(shelf)

    def refill(self, player: Cook) -> None:
        if missing := HAND - len(player.hand):
            self.deck.deal_up_to(player.hand, missing)

    def bargain(self, player: Cook) -> bool:
        deal = self.ask(player, "Make an offer? A rival may refuse.", DEALS)
        if deal == "no offer":
            return False
        card = self.ask(player, f"Offer which ingredient? {self.shopping(player)}", player.hand)
        self.reveal(card)
        rivals = self.others(player)
        rival = (
            self.ask(player, f"Who is offered the {card}?", rivals)
            if len(rivals) > 1
            else rivals[0]
        )
        if deal == "trade":
            self.trade(player, rival, card)
        elif not self.room_for(rival, card):
            self.log(rival, "has no room for it.")
        elif self.offer(player, rival, card, GIFT):
            self.store(rival, card)
            self.refill(player)
            self.event("donation", player)
        return True

    def trade(self, player: Cook, rival: Cook, card: Card) -> None:
        prompt = f"Ask for what in return? It must be in {rival}'s hand. {self.shopping(player)}"
        wanted = self.ask(player, prompt, [food for food in FOODS if food != card.name])
        held = [each for each in rival.hand if each.name == wanted]
        if self.offer(
            player, rival, card, "for", wanted, ". Stored food cannot be traded.", able=bool(held)
        ):
            self.reveal(held[0])
            held[0].move_to(player.hand)
            card.move_to(rival.hand)
            self.event("trade", player)

    def cook(self, player: Cook) -> None:
        ready = [recipe for recipe in player.recipes if not player.lacks(recipe)]
        if self.courses_in_order:
            ready = [recipe for recipe in ready if recipe.course == len(player.cooked) + 1]
        prompt = "Cook a dish? It uses up its ingredients, and scores a course."
        recipe = self.ask(player, prompt, [*ready, "not yet"]) if ready else None
        if not isinstance(recipe, Card):
            return
        self.log(player, "cooks", recipe, f"({player.score + 1} of {len(COURSES)} courses).")
        recipe.move_to(self.pot)
        for food in recipe.ingredients:
            shelves = sorted((player.pantry, player.fridge), key=len, reverse=True)
            next(c for shelf in shelves for c in shelf if c.name == food).move_to(self.pot)
        player.score += 1
        if player.score < len(COURSES) and player.stored():
            self.add_extras(player, recipe)
        recipe.move_to(player.cooked)
        self.pot.move_all(self.discard)
        if player.score == len(COURSES):
            self.end(player, reason="dinner is served")

    def add_extras(self, player: Cook, recipe: Card) -> None:
        prompt = "Add unwanted food, to free your shelves? The others vote. The dish scores anyway."
        extras = self.choose(player, prompt, player.stored(), range(2 * SHELF))
        if not extras:
            return
        homes = {card: player.pantry if card in player.pantry else player.fridge for card in extras}
        for card in extras:
            card.move_to(self.pot)
        prompt = f"Would you eat {recipe} with {', '.join(card.name for card in extras)}?"
        verdict = self.vote(prompt, VOTES, self.others(player))
        if verdict == ["yum"] or ("yum" in verdict and not self.cook_abstains):  # cooks break ties
            self.event("extras accepted", player)
            return
        self.log("Too few would eat that, so the dish is cooked plain.")
        self.event("extras refused", player)
        for card, shelf in homes.items():
            card.move_to(shelf)

    def progress(self, player: Cook) -> float:
        ready = [1 - len(player.lacks(r)) / len(r.ingredients) for r in player.recipes]
        return player.score + 0.15 * len(ready) + 0.6 * sum(ready)

    def menu(self, player: Cook) -> list[Card]:
        """For each course still to cook, the recipe that a sensible cook is working towards."""
        best: dict[int, Card] = {recipe.course: recipe for recipe in player.recipes}
        for recipe in self.on_offer(player):
            mine = best.get(recipe.course)
            if mine is None or len(player.lacks(recipe)) + 1 < len(player.lacks(mine)):
                best[recipe.course] = recipe
        return sorted(best.values(), key=lambda recipe: len(player.lacks(recipe)))

    @strategy
    def sensible(self, player: Cook, question: Question) -> object:
        """Keep what the nearest dishes need, and cycle everything else through the shelves."""
        menu, options = self.menu(player), question.options
        stored = player.stored()

        def worth(card: Card) -> float:
            twins = sum(other.name == card.name and other is not card for other in stored)
            uses = [1 / (1 + len(player.lacks(r))) for r in menu if card.name in r.ingredients]
            return sum(uses[twins:])

        def loss(shelf: Pile) -> float:
            return min(map(worth, shelf)) if len(shelf) == SHELF else len(shelf) / 100 - 0.1

        def gain(card: Card) -> float:
            return worth(card) - min(map(loss, self.room_for(player, card)), default=1)

        if question.terms:
            food, *price = question.terms
            paid = [card for card in player.hand if card.name in price]
            good = worth(food) > worth(paid[0]) if paid else gain(food) > 0.1
            return "accept" if good and "accept" in options else "decline"
        cards = [each for each in options if isinstance(each, Card)]
        offered = question.notes.setdefault(self.round, [])
        spare = [card for card in player.hand if not worth(card) and card.name not in offered]
        held = [card.name for card in player.hand]
        wants = [food for recipe in menu for food in player.lacks(recipe) if food not in held]
        seen = [card.name for rival in self.others(player) for card in rival.hand]
        wanted = next((food for food in seen if food in wants), None)
        match question.prompt.split()[0]:
            case "Claim":
                soon = [r for r in menu if r in cards and len(player.lacks(r)) <= 2]
                return soon[0] if soon else "store food"
            case "Store" if cards:
                best = max(cards, key=gain)
                return best if gain(best) >= 0 or len(player.hand) == HAND else "done"
            case "Where":
                return "pantry" if loss(player.pantry) <= loss(player.fridge) else "fridge"
            case "Throw":
                return min(cards, key=worth)
            case "Make" if spare:
                return "trade" if wanted else "donate"
            case "Make":
                return "no offer"
            case "Offer" if spare:
                offered.append(spare[0].name)
                return spare[0]
            case "Who":
                return max(options, key=lambda p: (wanted in [c.name for c in p.hand], -p.score))
            case "Ask" if wanted in options:
                return wanted
            case "Cook":
                return cards[0]
            case "Add":
                return "done"
            case "Would":
                dish = self.pot[0]
                extras = list(self.pot)[1 + len(dish.ingredients) :]
                return "yum" if all(c.taste in ("neutral", dish.taste) for c in extras) else "yuck"
        return None
