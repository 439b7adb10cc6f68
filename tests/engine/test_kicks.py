"""Tests of every wall kick of every rotation, each on a board that blocks the kicks before it.

The geometry here is a second, plain statement of the rules. It builds each board and
finds the keys that steer the piece into place; the game must then agree with it.
"""

from collections import deque
from functools import cache
from itertools import product

import pytest

from prism_stack import MARATHON, MODERN, Action
from prism_stack.engine.events import Cleared
from support.boards import SPAWN_CELLS, cells, of_type, shifted, start, tap

JLSTZ_KICKS = {
    (0, 1): [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    (1, 2): [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    (2, 3): [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    (3, 0): [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
}
I_KICKS = {
    (0, 1): [(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)],
    (1, 2): [(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)],
    (2, 3): [(0, 0), (2, 0), (-1, 0), (2, -1), (-1, 2)],
    (3, 0): [(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)],
}
# As players publish them: y runs up, no shift at all is tried first, and the I has one more try.
HALF_TURN_KICKS = {
    (0, 2): [(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    (2, 0): [(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    (1, 3): [(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    (3, 1): [(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
}
TURNS = [*JLSTZ_KICKS, *((after, before) for before, after in JLSTZ_KICKS)]
INSIDE = set(product(range(10), range(-4, 20)))
SPAWN = (3, -1, 0)
TEST_ORIGIN = (3, 5)

# (piece, from, to, offset counted from 1). An earlier offset needs only cells that the
# piece covers before or after this one, so no board can block it.
IMPOSSIBLE = {("T", 0, 1, 4), ("T", 0, 3, 4), ("T", 2, 1, 3), ("T", 2, 3, 3)}


def kick_offsets(kind, before, after):
    if (before, after) in HALF_TURN_KICKS:
        kicks = HALF_TURN_KICKS[before, after][: 1 if kind == "I" else None]
        return [(0, 0), *((dx, -up) for dx, up in kicks)]
    table = I_KICKS if kind == "I" else JLSTZ_KICKS
    if (before, after) in table:
        return table[before, after]
    return [(-dx, -dy) for dx, dy in table[after, before]]


@cache
def piece_cells(kind, x, y, orientation):
    """Return the cells of a piece whose box has its top left corner at x, y."""
    last = 3 if kind == "I" else 2
    shape = shifted(SPAWN_CELLS[kind], -3, 1)
    for _ in range(orientation):
        shape = {(last - row, column) for column, row in shape}
    return shifted(shape, x, y)


def cells_after_each_kick(kind, before, after):
    x, y = TEST_ORIGIN
    return [
        piece_cells(kind, x + dx, y + dy, after) for dx, dy in kick_offsets(kind, before, after)
    ]


def blockable_cells(kind, before, after, number):
    """Return, for each kick before this one, the cells in which a block could stop it."""
    *earlier, wanted = cells_after_each_kick(kind, before, after)[:number]
    return [sorted(shape - wanted - piece_cells(kind, *TEST_ORIGIN, before)) for shape in earlier]


def keys_to(kind, goal, blocks):
    """Return keys that steer a new piece to `goal` among these blocks, or None."""
    free = INSIDE - blocks
    routes = {SPAWN: ""}
    frontier = deque([SPAWN])
    while frontier and goal not in routes:
        x, y, orientation = place = frontier.popleft()
        options = {
            "<": [(x - 1, y, orientation)],
            ">": [(x + 1, y, orientation)],
            "v": [(x, y + 1, orientation)],
        }
        for key, after in (("c", (orientation + 1) % 4), ("a", (orientation - 1) % 4)):
            options[key] = [
                (x + dx, y + dy, after) for dx, dy in kick_offsets(kind, orientation, after)
            ]
        for key, places in options.items():
            reached = next((each for each in places if piece_cells(kind, *each) <= free), None)
            if reached and reached not in routes:
                routes[reached] = routes[place] + key
                frontier.append(reached)
    return routes.get(goal)


def steered_into_place(kind, before, choices, rules=MARATHON):
    """Return a game with the piece at TEST_ORIGIN and a block in one cell of each choice."""
    for blocks in product(*choices):
        if keys := keys_to(kind, (*TEST_ORIGIN, before), set(blocks)):
            board = [
                "".join("X" if (x, y) in blocks else "." for x in range(10)) for y in range(20)
            ]
            game = start(kind, *board, rules=rules)
            tap(game, keys)
            assert cells(game) == piece_cells(kind, *TEST_ORIGIN, before), f"{keys} led to\n{game}"
            return game
    pytest.fail("No keys lead the piece into place on any such board.")


def turn_key(before, after):
    return "c" if after == (before + 1) % 4 else "a"


CASES = [(kind, *turn, number) for kind in "IJLSTZ" for turn in TURNS for number in range(1, 6)]


@pytest.mark.parametrize(
    ("kind", "before", "after", "number"), [case for case in CASES if case not in IMPOSSIBLE]
)
def test_a_turn_takes_the_first_offset_that_fits(kind, before, after, number):
    game = steered_into_place(kind, before, blockable_cells(kind, before, after, number))

    tap(game, turn_key(before, after))

    assert cells(game) == cells_after_each_kick(kind, before, after)[number - 1], f"\n{game}"
    assert game.view().piece.orientation == after


def test_only_offsets_that_no_board_can_call_for_are_left_out():
    assert {case for case in CASES if not all(blockable_cells(*case))} == IMPOSSIBLE


def test_an_upright_i_takes_the_fourth_offset_when_only_that_fits():
    game = start(
        "I",
        "XX....XXXX",
        "XXXXX.XXXX",
        "XXXXX.XXXX",
        "XXXXX.XXXX",
    )
    tap(game, "c" + "v" * 17 + "c")

    assert cells(game) == {(2, 16), (3, 16), (4, 16), (5, 16)}


def test_the_wall_pushes_a_turning_piece_away():
    game = start("T")

    tap(game, "c<<<<c")

    assert cells(game) == {(0, 0), (1, 0), (2, 0), (1, 1)}


def test_the_floor_lifts_a_turning_piece():
    game = start("T")

    tap(game, "v" * 19 + "c")

    assert cells(game) == {(3, 17), (3, 18), (4, 18), (3, 19)}


@pytest.mark.parametrize("key", "ca")
def test_a_turn_with_no_offset_that_fits_changes_nothing(key):
    game = start("I", *["XXXXX.XXXX"] * 8)
    tap(game, "c" + "v" * 17)
    before = game.view()

    assert tap(game, key) == []
    assert game.view() == before


# The blocks that these call for shut out every route by moves and quarter turns.
WALLED_OFF = {("J", 3, 1, 3), ("L", 1, 3, 3)}
HALF_CASES = [
    (kind, *turn, number)
    for kind in "IJLSTZ"
    for turn in HALF_TURN_KICKS
    for number in range(1, len(kick_offsets(kind, *turn)) + 1)
    if all(blockable_cells(kind, *turn, number)) and (kind, *turn, number) not in WALLED_OFF
]


@pytest.mark.parametrize(("kind", "before", "after", "number"), HALF_CASES)
def test_a_half_turn_takes_the_first_offset_that_fits(kind, before, after, number):
    game = steered_into_place(kind, before, blockable_cells(kind, before, after, number), MODERN)

    game.tap(Action.ROTATE_180)

    assert cells(game) == cells_after_each_kick(kind, before, after)[number - 1], f"\n{game}"
    assert game.view().piece.orientation == after


def test_every_half_turn_offset_is_tried_with_some_piece():
    tried = {(kind == "I", *rest) for kind, *rest in HALF_CASES}

    assert len(tried) == 4 * 6 + 4 * 2


@pytest.mark.parametrize(("before", "after", "point"), [(1, 3, -1), (3, 1, 1)])
def test_the_fifth_offset_of_a_half_turn_leaves_a_mini_a_mini(before, after, point):
    x, y = TEST_ORIGIN[0] + 1, TEST_ORIGIN[1]
    blocks = [(x + point, y), (x + point, y + 1), (x - point, y), (x - point, y - 2)]
    game = steered_into_place("T", before, [[block] for block in blocks], MODERN)

    game.tap(Action.ROTATE_180)
    assert cells(game) == cells_after_each_kick("T", before, after)[4]

    [cleared] = of_type(Cleared, tap(game, "!"))
    assert (cleared.spin, cleared.points) == ("mini", 100)
