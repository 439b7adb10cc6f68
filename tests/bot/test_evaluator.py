"""Tests of the features that the bot's evaluator finds, counted from the drawings."""

import pytest

from prism_stack.bot.evaluator import Evaluator
from prism_stack.bot.weights import Weights
from support.boards import start

ROUGH = (".X....X...", "XX.....XXX", "X.XXXXXXX.")
STEEP = ("...X......", "...X......", "X..XX.....", "XXXXXX....")
SIDE_WELL = ("X.XX.XXXXX", "X.XX.XXXXX", "X.XX.XXXXX", "X.XXXXXXXX", "X.XXXXXXXX")
T_SLOT = ("XXXX......", "XXX...XXXX", "XXXX.XXXXX")
TRIPLE_SLOT = ("XXX.......", "XX........", "XX.XXXXXXX", "XX..XXXXXX", "XX.XXXXXXX")
# Two rows of rubble share the second hole, so the third hole is in the fourth row.
RUBBLE = ("XX.XXXXXXX", "XXX.XXXXXX", "XXX.XXXXXX", "XXXXXXX.XX")
OVER_RUBBLE = ("...T...L..", "J.TTT.LL..", "JJ.OOOOO..", *RUBBLE)


def count(feature, rows, rubble=0):
    """Return how often the evaluator finds one feature on a board."""
    state = start("T", *rows).search_state()
    # Slots and lids are looked for only if these are set.
    switches = dict.fromkeys(["t_slot_2", "triple_slot", "lid_gap_1", "lid_gap_2", "lid_gap_3"], 1)
    without, with_it = (
        Evaluator(state.grid, Weights(**weights), has_spins=True).evaluate(state.board, rubble)
        for weights in (switches, switches | {feature: switches.get(feature, 0) + 1})
    )
    return with_it - without


def mirrored(rows):
    return [row[::-1] for row in rows]


@pytest.mark.parametrize(
    ("feature", "rows", "expected"),
    [
        ("height", ROUGH, 3),
        ("hole", ROUGH, 3),
        ("hole_row", ROUGH, 2),
        ("overhang", ROUGH, 1),
        ("covering_cell", ROUGH, 4),
        ("roof", ROUGH, 3),
        ("bumpiness", ROUGH, 6),
        ("row_transition", ROUGH, 12 + 42),  # each of the 21 empty rows has one at either wall
        ("step_2", STEEP, 2 + 1),
        ("step_3", STEEP, 1),
        ("middle_cell", STEEP, 4 + 2 + 1),
        ("edge_cell", STEEP, 2),
        ("ready_row", SIDE_WELL, 2),
        ("quad_ready", SIDE_WELL, 0),
        ("quad_ready", ["XXXXXXX.XX"] * 4, 1),
        ("well_depth", SIDE_WELL, 5),
        ("well_at_0", SIDE_WELL, 0),
        ("well_at_1", SIDE_WELL, 1),
        ("well_cell", SIDE_WELL, 2),
        ("deep_well", SIDE_WELL, 1),
        ("step_3", SIDE_WELL, 2),  # the ready well's sides do not count
        ("t_slot_2", T_SLOT, 1),
        ("hole", T_SLOT, 0),  # it is gone after the spin
        ("t_slot_2", T_SLOT[1:], 0),
        ("t_notch", T_SLOT[1:], 1),
        ("t_slot_1", ("XXXX......", "XXX...XX..", "XXXX.XXXXX"), 1),
        ("slot_gap", ("XXXX......", "XXX...XX..", "XXXX.XXXXX"), 2),
        ("triple_ready", TRIPLE_SLOT, 1),
        ("triple_row", TRIPLE_SLOT, 3),
        ("triple_notch", TRIPLE_SLOT, 0),
        ("triple_notch", TRIPLE_SLOT[1:], 1),
        ("triple_backing", TRIPLE_SLOT[1:], 1),
        ("triple_backing", TRIPLE_SLOT[2:], 0),
        ("triple_wall", TRIPLE_SLOT, 0),
        ("triple_wall", [row[2:] + row[-2:] for row in TRIPLE_SLOT], 1),
        ("triple_high", (*TRIPLE_SLOT, "XXXXX.XXXX"), 1),
        ("triple_cover", ("XXX.......", *TRIPLE_SLOT), 1),
        ("triple_gap", (*TRIPLE_SLOT[:2], "XX.XXXX...", *TRIPLE_SLOT[3:]), 3),
        ("triple_hole", (*TRIPLE_SLOT[:4], "XX.XXXXX.X"), 1),
    ],
)
def test_it_counts_what_is_on_the_board_and_on_its_mirror_image(feature, rows, expected):
    assert [count(feature, each) for each in (rows, mirrored(rows))] == [expected, expected]


@pytest.mark.parametrize(
    "top",
    [
        ("XXX.......", "XX........"),
        ("XXX..X....", "XX...X...."),  # the wall kicks the T in
        ("XXX.......", "XX...X...."),
        ("XXX.......", "XX..X....."),
    ],
)
def test_a_slot_for_a_triple_counts_just_when_a_t_can_spin_into_it(top):
    rows = (*top, *TRIPLE_SLOT[2:])
    in_slot = {(2, 17), (2, 18), (3, 18), (2, 19)}
    can_spin = any(set(each.cells) == in_slot for each in start("T", *rows).placements())
    assert count("triple_ready", rows) == can_spin


@pytest.mark.parametrize(
    ("feature", "expected"),
    [
        ("over_hole_1", 1),
        ("over_hole_2", 3),
        ("over_hole_3", 3),
        ("covered_hole", 1),
        ("shaft", 1),
        ("lid_2", 2),
        ("lid_3", 0),  # the rows over the third hole are all in earlier lids
        ("lid_gap_1", 4),
        ("lid_gap_2", 8 + 3),
        ("narrow_gap", 3),
        ("hole", 1),  # the rubble's own do not count
    ],
)
def test_it_counts_what_lies_over_the_rubble(feature, expected):
    assert count(feature, OVER_RUBBLE, rubble=len(RUBBLE)) == expected
