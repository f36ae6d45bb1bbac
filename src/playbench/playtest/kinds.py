"""What each kind of finding is called, what it asks, and what usually causes it."""

from typing import NamedTuple

# What a check can find, worst first. The rules are sound if it finds only NOTICES.
HOLES = ("crash", "empty-pile", "no-options", "never-ends", "not-reproducible", "leak")
SLIP, UNREACHED = NOTICES = "likely-slip", "unreached-rule"
HANG_HINT = "Make sure that something in the loop changes its condition."


class Kind(NamedTuple):
    title: str
    question: str
    hint: str
    look_for: str = "See what led up to the marked line."  # in the example game


KINDS = {
    "crash": Kind(
        "The rules crash",
        "Do the rules always run?",
        "Replay the example: its log shows what led up to this line.",
    ),
    "empty-pile": Kind(
        "A pile runs out",
        "Is there always a card to draw?",
        "Decide what happens when it runs out: end the game, skip the draw, or declare the deck "
        "as Deck(refill=discard).",
    ),
    "no-options": Kind(
        "A player is stuck",
        "Is there always something to do?",
        "Decide what a player does with no legal move, or add an option to pass.",
    ),
    "never-ends": Kind(
        "Games do not end",
        "Do games end?",
        "Nothing forces progress, or waiting is safer than acting. Add a clock: a deck that runs "
        "out, a last round or a rising cost.",
        "See what keeps repeating.",
    ),
    "not-reproducible": Kind(
        "Games do not repeat",
        "Does the same seed give the same game?",
        "The rules use Python's own random numbers, the clock or a global variable. Use "
        "self.roll, self.pick and attributes of the game.",
    ),
    "leak": Kind(
        "A secret shows",
        "Do secrets stay secret?",
        "A hidden card's face was copied into an attribute, a prompt or a line of the log.",
    ),
    "likely-slip": Kind(
        "The rules may not do what you meant",
        "Do the rules do what they seem to?",
        "Read the marked line beside your rulebook.",
    ),
    "unreached-rule": Kind(
        "A rule never ran",
        "Does every rule come up?",
        "The rule may be for another version, very rare or impossible to trigger.",
    ),
    "weak-bots": Kind(
        "The bots are too weak to judge this game",
        "Do the bots play well enough?",
        "Write a @strategy that plays as a sensible person would, and the report will use it. A "
        "progress(player) method or more --training may also help.",
    ),
    "never-won": Kind(
        "Nobody ever wins",
        "Can the game be won?",
        "Make the goal an option and ease it until some games are won, add a progress(player) "
        "method to show the bots the way, or write a @strategy that wins.",
        "See how far the players were from winning when it ended.",
    ),
    "seat-advantage": Kind(
        "Turn order matters",
        "Is the turn order fair?",
        "Usually an early seat gets an extra turn or first pick, or a late one knows more. Finish "
        "the last round, or give the weaker seats a card or a few points to start with.",
        "See how near the others were to winning when it ended.",
    ),
    "role-advantage": Kind(
        "The sides are unequal",
        "Are the roles and teams fair?",
        "Usually one ability works earlier or more often than the others, or one goal is easier. "
        "Make its number an option, and try playbench sweep on it.",
        "Follow that side from the marked line to the end.",
    ),
    "instant-win": Kind(
        "Games end before they start",
        "Does everyone get to play?",
        "The deal or the first roll can already meet the goal. Deal again when it does, raise "
        "the goal, or allow no win before everyone has had a turn.",
        "See how little anyone had done when it ended.",
    ),
    "frequent-ties": Kind(
        "Too many ties",
        "Is there usually one winner?",
        "Scores are small, or everyone can lose at once. Add a tiebreak, spread the scores out "
        "or play an odd number of rounds. If everyone is meant to win or lose together, write "
        "cooperative = True in your game's class. Give partners the same team attribute.",
        "See what could have told the players apart at the end.",
    ),
    "no-decisions": Kind(
        "Nothing to decide",
        "Do players have choices?",
        "The dice or the deck play the game. Let players choose between two rolls, keep a card "
        "back, or stop while they are ahead.",
        "See how seldom anyone is asked anything.",
    ),
    "luck-decides": Kind(
        "Luck decides",
        "Does skill matter?",
        "The options are worth about the same, players cannot see enough to choose well, or a "
        "late roll outweighs the rest. If you know a better way to play, write it as a @strategy: "
        "the bot may have missed it.",
    ),
    "runaway-leader": Kind(
        "The leader runs away",
        "Can players catch up?",
        "Being ahead earns more: income buys income, or the winner of a round starts the next. "
        "Raise the stakes late, help whoever is last, or end the game sooner.",
        "The marked turn is halfway. The player ahead there goes on to win.",
    ),
    "early-elimination": Kind(
        "Players are out early",
        "Does everyone stay in the game?",
        "Players can be knocked out before they can defend themselves. Protect the first rounds, "
        "give lives, or end the game when the first player is out.",
        "The marked player is out, and waits until the end.",
    ),
    "dominant-choice": Kind(
        "One choice is always right",
        "Is every question a real one?",
        "It gives more than its rivals at no greater cost or risk. Give it a price or a limit, "
        "or make it automatic and drop the question.",
        "See whether anything could have made another answer right at the marked line.",
    ),
    "dead-choice": Kind(
        "A choice is never worth it",
        "Is every option of use?",
        "Another option does the same job better. Make it cheaper, give it a moment when it "
        "shines, or cut it.",
        "It was on offer in the marked turn. See what was chosen instead.",
    ),
    "strong-card": Kind(
        "A card is too strong",
        "Is any card too strong?",
        "It gives far more than its neighbours for the same price. Raise its cost, weaken it or "
        "give the others a way to answer it.",
        "See who gets the marked card, and who wins.",
    ),
    "weak-card": Kind(
        "A card is too weak",
        "Is any card too weak?",
        "It does little, or harms whoever gets it. Unless it is meant as a penalty, improve it "
        "or let players trade it in.",
        "See who gets the marked card, and who wins.",
    ),
    "swingy-deck": Kind(
        "A deck is too swingy",
        "Can one draw decide the game?",
        "A few cards do far more than the rest. Tone them down, let players choose between two, "
        "or have each event strike everyone.",
        "See what the marked card does, and how the game ends.",
    ),
    "good-buy": Kind(
        "A buy is too good",
        "Is anything too good to pass up?",
        "Everyone must take it to keep up, so games go alike. Raise its cost, weaken it or offer "
        "another way to the same end.",
        "See how early it is taken, at the marked line.",
    ),
    "bad-buy": Kind(
        "A buy is never worth it",
        "Is everything on offer worth taking?",
        "It gives too little for its price, or pays back too slowly. Make it cheaper or better, or "
        "cut it.",
        "It was on offer in the marked turn. See what was taken instead.",
    ),
    "dead-card": Kind(
        "A card is never used",
        "Does every card get used?",
        "It costs too much, its condition never holds, or no rule mentions it. Check its row in "
        "the card list for a typing slip.",
        "Follow the card, if it turns up at all.",
    ),
}
