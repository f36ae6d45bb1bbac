"""What a seat is rewarded for: the win, and steps towards it where the game shows them."""

import math

from playbench.engine.cards import Card
from playbench.engine.errors import RulesError
from playbench.engine.player import Player
from playbench.engine.secret import Secret
from playbench.engine.state import Result, State

ENOUGH = 8  # games, to judge what kind of game this is
TRUSTED = 0.8  # how well the score must foretell the winner
SHAPING = 1.0
LAST_SHAPING = 0.3
LOSS = 1.0
RIVAL = 1.0
STALL = 0.0


def _team(player: Player) -> object:
    team = vars(player).get("team")
    team = team._value if isinstance(team, Secret) else team
    return player if team is None else team.name if isinstance(team, Card) else team


class Rewards:
    """Learns from the endings whether the players are rivals, and whether the score matters."""

    def __init__(self, has_progress: bool) -> None:
        self.has_progress = has_progress
        self.games = self.finished = 0
        self.split = 0  # games with both winners and losers
        self.ranked = self.agreed = (
            0  # of those, where scores differed, and the winners' were higher
        )
        self.spread = 0.0  # the mean square of how far a seat's lead moves in a game
        self.weight = 0.0  # of a step's gain in lead

    @property
    def rivalry(self) -> bool:
        return self.split > 0 or self.finished < ENOUGH

    def standings(self, state: State) -> list[float]:
        if not self.has_progress:
            return [player.score for player in state.players]
        found = [state.game.progress(player) for player in state.players]  # type: ignore[attr-defined]
        for each in found:
            if not isinstance(each, int | float) or not math.isfinite(each):
                raise RulesError(f"progress(player) returns a number, not {each!r}.")
        return found

    def lead(self, state: State, standings: list[float], seat: int) -> float:
        """How far this seat's side is ahead of the others."""
        if not self.rivalry:
            return sum(standings) / len(standings)
        side = _team(state.players[seat])
        ours, theirs = [], []
        for player, standing in zip(state.players, standings, strict=True):
            (ours if _team(player) == side else theirs).append(standing)
        return sum(ours) / len(ours) - (RIVAL * sum(theirs) / len(theirs) if theirs else 0)

    def outcome(self, result: Result, seat: int) -> float:
        winners, players = len(result.winners), len(result.scores)
        if not result.finished:
            return -STALL
        if not winners:
            return 0
        if winners == players:
            return 0 if self.split else 1
        return 1 / winners if seat in result.winners else -LOSS / (players - winners)

    def note(self, result: Result | None, moves: list[float]) -> None:
        """A game is over, or was abandoned. `moves` is how far each seat's lead moved."""
        self.games += 1
        if moves:
            square = sum(move * move for move in moves) / len(moves)
            self.spread += (square - self.spread) * max(0.02, 1 / self.games)
        if result and result.finished:
            self.finished += 1
            scores = result.scores
            if 0 < len(result.winners) < len(scores):
                self.split += 1
                ours = sum(scores[seat] for seat in result.winners) / len(result.winners)
                if gap := ours - sum(scores) / len(scores):
                    self.ranked += 1
                    self.agreed += gap > 0

    def settle(self, done: float) -> None:
        """Choose the weight of a gain in lead, for a batch."""
        trust = 1.0
        if not self.has_progress and self.ranked >= ENOUGH:
            # A score may be beside the point, as boxes are when walls win, or better low.
            agreement = 2 * self.agreed / self.ranked - 1
            trust = math.copysign(1, agreement) if abs(agreement) >= 2 * TRUSTED - 1 else 0
        fading = SHAPING * (1 - (1 - LAST_SHAPING) * done)
        spread = self.spread if self.games else 1
        self.weight = trust * fading / math.sqrt(spread) if spread > 1e-18 else 0
