"""Where the spaces of tracks and networks lie."""

import math
import random
from itertools import combinations

import pytest

from playbench import Network, Track
from playbench.drawing.routes import positions


def laid_out(board):
    """Each space's position, once it is known that no two tiles overlap."""
    spots = positions(board._plan.shown)
    assert len(spots) == len(board)
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 0.99 for a, b in combinations(spots, 2))
    return spots


@pytest.mark.parametrize("loop", [False, True])
def test_each_space_of_a_plain_track_lies_beside_the_next(loop):
    for length in range(4, 70):
        track = Track(length, loop=loop)
        spots = laid_out(track)
        steps = [math.dist(spots[s.index], spots[n.index]) for s in track for n in s.next]
        assert max(steps) <= (2 if length < 10 else 1.5), length


@pytest.mark.parametrize("seed", range(60))
def test_forks_never_overlap(seed):
    chance = random.Random(seed)
    length = total = chance.randint(1, 40)
    forks = []
    for _ in range(chance.randint(1, 4)):
        side = ["x"] * chance.randint(0, 12)
        forks.append(
            (chance.randrange(total), side, chance.choice([None, chance.randrange(total)]))
        )
        total += len(side)
    laid_out(Track(length, loop=seed % 2 == 0, forks=forks))


@pytest.mark.parametrize("seed", range(10))
def test_a_networks_spaces_never_overlap(seed):
    chance = random.Random(seed)
    names = [str(n) for n in range(chance.randint(3, 30))]
    laid_out(Network(names, [chance.sample(names, 2) for _ in range(chance.randint(0, 50))]))


def test_a_network_that_is_a_ring_is_drawn_as_one():
    names = list("abcdefghij")
    spots = laid_out(Network(names, zip(names, names[1:] + names[:1], strict=True)))
    centre = [sum(axis) / 10 for axis in zip(*spots, strict=True)]
    radii = [math.dist(spot, centre) for spot in spots]
    assert max(radii) < min(radii) * 1.05


def test_spaces_with_coordinates_keep_their_picture():
    spaces = [{"name": "a", "x": 0, "y": 0}, {"name": "b", "x": 50, "y": 0}]
    spaces.append({"name": "c", "x": 50, "y": 150})
    assert laid_out(Network(spaces, [])) == [(0, 0), (1, 0), (1, 3)]
