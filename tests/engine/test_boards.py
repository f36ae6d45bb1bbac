import copy
from random import Random

import pytest

from playbench import Grid, Network, Track
from playbench.engine.errors import RulesError


def test_a_grid_has_the_right_cells_edges_and_corners():
    grid = Grid(19, 19)
    assert (len(grid), len(grid.edges), len(grid.corners)) == (361, 760, 400)
    assert sum(len(edge.cells) == 1 for edge in grid.edges) == 76
    assert sum(len(cell.neighbours) for cell in grid) == 1368
    assert len(grid.at(1, 1).around) == 8


def test_a_marked_edge_is_a_wall():
    grid = Grid(2, 2)
    start, beside = grid.at(0, 0), grid.at(0, 1)
    assert grid.distances(start)[beside] == 1
    grid[next(edge for edge in start.edges if beside in edge.cells)] = "wall"
    assert grid.distances(start)[beside] == 3


def test_runs_on_a_grid():
    grid = Grid(6, 7)
    assert len(grid.lines(4)) == 69  # the known count for Connect Four
    for step in range(3):
        grid[grid.at(step, 3 - step)] = "x"
    assert grid.in_a_row(grid.at(1, 2)) == 3
    assert len(grid.empty) == 39


def test_in_a_row_agrees_with_the_lines_through_a_cell():
    grid, chance = Grid(4, 5, without=[(1, 1)]), Random(0)
    for _ in range(30):
        for cell in grid:
            grid[cell] = chance.choice(["x", "x", "o", None])
        for cell in grid:
            lines = [line for length in range(1, 6) for line in grid.lines(length, cell)]
            whole = [line for line in lines if len({grid[each] for each in line}) == 1]
            assert grid.in_a_row(cell) == max(map(len, whole))


def test_only_none_leaves_a_place_empty_and_a_copy_keeps_its_own_marks():
    grid = Grid(1, 3)
    (a, b, c), edge = grid, grid.edges[2]
    grid[a], grid[b], grid[edge] = 0, [], ""
    twin = copy.deepcopy(grid)
    twin[a] = twin[edge] = None
    twin[b].append("coin")
    assert (grid.empty, twin.empty, grid[b]) == ([c], [a, c], [])
    assert grid.empty_edges == [each for each in grid.edges if each is not edge]
    assert twin.empty_edges == grid.edges


def test_tracks_stop_loop_and_fork():
    line, loop = Track(5), Track(5, loop=True)
    assert [line.ahead(line.at(3), steps).index for steps in (1, 9, -9)] == [4, 4, 0]
    assert [loop.ahead(loop.at(3), steps).index for steps in (2, -4)] == [0, 4]
    forked = Track(["a", "b", "c", "d"], forks=[(0, ["x"], 3)])
    assert [space.name for space in forked.reach(forked.at("a"), 2)] == ["c", "d"]


def test_a_network_joins_both_ways():
    rooms = Network(["hall", "den", "attic"], [("hall", "den"), ("attic", "den")])
    assert rooms.distances(rooms.at("hall"))[rooms.at("attic")] == 2


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Grid(2, 2).at(2, 0), "no cell"),
        (lambda: Grid(2, 2)[0, 0], "not a place on this board"),
        (lambda: Grid(2, 2)[Grid(3, 3).at(0, 0)], "not a place on this board"),
        (lambda: Grid(10**6, 10**6), "at most 20,000"),
        (lambda: Track(10**9), "at most 20,000"),
        (lambda: Track(3).at("Jail"), "no space called"),
        (lambda: Network(["a"], [("a", "b")]), "not one of the spaces"),
        (lambda: setattr(Track(3).at(0), "owner", 1), "never changes"),
    ],
)
def test_mistakes_with_boards_are_named(mistake, message):
    with pytest.raises(RulesError, match=message):
        mistake()
