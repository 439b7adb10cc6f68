"""Tests of the points for clears, T-spins, combos and back-to-back chains."""

import pytest

from prism_stack.engine.events import Cleared, Levelled
from support.boards import EMPTY_ROW, of_type, start, tap

WELL = "XXXXX.XXXX"
LEFT_WELL = ".XXXXXXXXX"
SLOT = (
    "XXXX..XXXX",
    "XXX...XXXX",
    "XXXX.XXXXX",
)
LEAKY_SLOT = (
    "XXXX..XXX.",
    "XXX...XXX.",
    "XXXX.XXXX.",
)
TRIPLE_SLOT = (
    "XXXXX.....",
    "XXXX......",
    "XXXX.XXXXX",
    "XXXX..XXXX",
    "XXXX.XXXXX",
)
OPEN_SLOT = (
    "XXXX......",
    "XXXX......",
    "XXXX.XXXXX",
)

SPINS = {
    "no rows": (LEAKY_SLOT, "c_c", "full", 0, 400),
    "single, both corners beside the point": (
        (
            "XXXX......",
            "XXX...XXX.",
            "XXXX.XXXXX",
        ),
        "c_c",
        "full",
        1,
        800,
    ),
    "double": (SLOT, "c_c", "full", 2, 1200),
    "triple": (TRIPLE_SLOT, ">>_<c", "full", 3, 1600),
    "the fifth offset makes a mini full": (
        (
            "XXXXX.....",
            "XXXX......",
            "XXXX.XXXXX",
            "XXXX..XXXX",
            "XXXX..XXXX",
        ),
        ">>_<c",
        "full",
        2,
        1200,
    ),
    "mini, no rows": (LEAKY_SLOT, "c_a", "mini", 0, 100),
    "mini single": (SLOT, "c_a", "mini", 1, 200),
    "mini double": (
        (
            "....X.....",
            "..........",
            "XXXX......",
            "XXXX..XXXX",
            "XXXX.XXXXX",
        ),
        "cc>>_<<a",
        "mini",
        2,
        400,
    ),
    "the wall counts as corners": ((LEFT_WELL,), "<<<_c", "mini", 1, 200),
    "the floor counts as corners": (("XXXX..XXXX", "XXXX...XXX"), "c_a", "mini", 1, 200),
    "two corners are too few": (("XXX...XXXX", "XXXX.XXXXX"), "c_c", "none", 2, 300),
    "failed actions keep the turn": (TRIPLE_SLOT, ">>_<c" + "<>vc", "full", 3, 1600),
    "a soft drop forgets the turn": (OPEN_SLOT, "c_", "none", 1, 100),
}


def points_for(game, keys):
    """Steer to the ground, lock, wait out any clear, and return the points without drops."""
    tap(game, keys + "_")
    before = game.view().score
    tap(game, "!")
    game.tick(18)
    return game.view().score - before


@pytest.mark.parametrize("level", [1, 7])
@pytest.mark.parametrize(("rows", "base"), [(0, 0), (1, 100), (2, 300), (3, 500), (4, 800)])
def test_a_plain_clear_pays_its_base_times_the_level(rows, base, level):
    game = start("I", *[WELL] * rows, level=level)

    assert points_for(game, "c") == base * level
    assert game.view().lines == rows


def test_drop_points_ignore_the_level():
    game = start("I", level=9)

    tap(game, "vvvv!")

    assert game.view().score == 4 + 2 * 15


@pytest.mark.parametrize("level", [1, 3])
@pytest.mark.parametrize(("board", "keys", "spin", "rows", "base"), SPINS.values(), ids=SPINS)
def test_t_spins(board, keys, spin, rows, base, level):
    game = start("T", *board, level=level)
    tap(game, keys)
    before = game.view().score

    [cleared] = of_type(Cleared, tap(game, "!"))

    assert (cleared.spin, len(cleared.rows), cleared.points) == (spin, rows, base * level)
    assert game.view().score - before == base * level
    assert game.view().phase == ("clearing" if rows else "falling")


def test_gravity_keeps_the_turn():
    game = start("T", *OPEN_SLOT)
    tap(game, "c")

    game.tick(18 * 120 + 60)

    assert game.view().score == 200


def test_a_hard_drop_of_one_row_forgets_the_turn():
    game = start("T", *OPEN_SLOT)
    tap(game, "c")
    game.tick(17 * 120)

    tap(game, "!")

    assert game.view().score == 2 + 100


def test_a_sideways_move_forgets_the_turn():
    game = start(
        "T",
        "XXXX......",
        "XXX.......",
    )
    tap(game, ">ca")
    game.tick(19 * 120)

    assert points_for(game, "<") == 0


@pytest.mark.parametrize(("keys", "points"), [("ca", 100), ("cah", 0), ("hcah", 100)])
def test_hold_forgets_the_turn_unless_it_fails(keys, points):
    game = start(
        "TT",
        "...X......",
        "..........",
        "...X.X....",
        *[EMPTY_ROW] * 18,
    )

    assert points_for(game, keys) == points


def test_only_a_t_spins():
    game = start("O", *["XXXX..XXX."] * 3)

    assert points_for(game, "_c") == 0


CHAINS = {
    "quads in a row": ("III", [WELL] * 12, ["c", "c", "c"], [800, 1200 + 50, 1200 + 100]),
    "a lock that clears nothing keeps the chain and ends the combo": (
        "IOI",
        [WELL] * 8,
        ["c", "<<<", "c"],
        [800, 0, 1200],
    ),
    "a plain clear ends the chain and keeps the combo": (
        "III",
        [*[LEFT_WELL] * 4, "XXX....XXX", *[WELL] * 4],
        ["c<<<<<", "", "c"],
        [800, 100 + 50, 800 + 100],
    ),
    "a spin continues it": ("IT", [*[LEFT_WELL] * 4, *SLOT], ["c<<<<<", "c_c"], [800, 1800 + 50]),
    "a mini continues it": ("IT", [*[LEFT_WELL] * 4, *SLOT], ["c<<<<<", "c_a"], [800, 300 + 50]),
    "a spin starts it": (
        "TI",
        ["XXXX..XXX.", *SLOT[1:], *["XXXXXXXXX."] * 4],
        ["c_c", "c>>>>"],
        [1200, 1200 + 50],
    ),
    "a spin of no rows is not raised and keeps it": (
        "ITI",
        [*[LEFT_WELL] * 4, *LEAKY_SLOT, *["XXXXXXXXX."] * 4],
        ["c<<<<<", "c_c", "c>>>>"],
        [800, 400, 1200],
    ),
    "a spin of no rows does not start it": (
        "TI",
        [*LEAKY_SLOT, *["XXXXXXXXX."] * 4],
        ["c_c", "c>>>>"],
        [400, 800],
    ),
    "a combo of singles": ("IIII", ["XXX....XXX"] * 4, [""] * 4, [100, 150, 200, 250]),
}


@pytest.mark.parametrize("level", [1, 4])
@pytest.mark.parametrize(("queue", "board", "moves", "points"), CHAINS.values(), ids=CHAINS)
def test_back_to_back_and_combo(queue, board, moves, points, level):
    game = start(queue, *board, level=level)

    assert [points_for(game, keys) for keys in moves] == [each * level for each in points]


@pytest.mark.parametrize("first", [1, 20])
def test_the_tenth_line_raises_the_level_at_the_lock_and_is_paid_at_the_old_one(first):
    game = start("I" * 11, *["XXX....XXX"] * 11, level=first)
    for _ in range(9):
        points_for(game, "")
    assert game.view().level == first

    assert of_type(Levelled, tap(game.copy(), "!")) == [Levelled(first + 1)]
    assert points_for(game, "") == (100 + 50 * 9) * first
    assert game.view().level == first + 1
    assert points_for(game, "") == (100 + 50 * 10) * (first + 1)
