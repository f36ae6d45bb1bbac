"""Solves a small game with no luck and nothing hidden."""

import numpy as np

from playbench.bots.core import Lookahead
from playbench.bots.training.model import Arrays
from playbench.bots.training.practice import Gym


def solve(gym: Gym, work: float) -> Arrays | None:
    """The value to each seat of every position, unless that takes more than `work`."""
    survey, proofs = gym.survey, dict[int, tuple[float, ...]]()
    if survey.has_chance or survey.open_share < 1:
        return None
    look = Lookahead(None, survey.payoffs.wins, gym.variant.players, proofs)
    try:
        look.weigh(gym.variant.start(0), (), (), int(work / survey.probe_cost))
    except Exception:  # it is too large, or the rules crash, which practice will tell of
        return None
    finally:
        gym.work += survey.probe_cost * look.probes
    values = np.array(list(proofs.values()), np.float32).reshape(-1, gym.variant.players)
    return {"positions": np.array(list(proofs), np.uint64), "proofs": values}
