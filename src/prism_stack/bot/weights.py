"""What the bot values. The numbers are in weights.json, one set for each thing to play for."""

import json
from functools import cache
from pkgutil import get_data
from typing import NamedTuple

from prism_stack.engine.goals import Aim, Goal
from prism_stack.engine.rules import Rules


class Weights(NamedTuple):
    # Of a board, for each...
    height: int  # row of its tallest column
    high_cells: int  # cell under the surface in the upper half of the well
    top_cells: int  # such cell in the top quarter
    hole: int  # empty cell under the surface
    overhang: int  # hole that is open to one side, on top of that
    cover: int  # filled cell within three rows above a hole
    transition: int  # change between filled and empty along a row
    bump: int  # row of difference between neighbouring columns
    deep_well: int  # cell three or more deep in a gap one wide, but for a well of ready rows
    ready_row: int  # row, up to four, that an upright I would clear
    over_hole_1: int  # cell above the hole of the top row of rubble
    over_hole_2: int
    over_hole_3: int
    # Of a board that has...
    notch: int  # a T-slot without its roof
    slot_0: int  # a T-slot that would clear this many rows
    slot_1: int
    slot_2: int
    chain: int  # a back-to-back chain going
    held_t: int
    # Of a lock
    single: int
    double: int
    triple: int
    quad: int
    spin_0: int
    spin_1: int
    spin_2: int
    spin_3: int
    mini: int
    wasted_t: int  # a T that makes no full spin
    rubble_row: int


def aim_of(rules: Rules, goal: Goal | None) -> Aim:
    """Return what to play for. Under rules that award no points, score gives way to lines."""
    aim = goal.aim if goal else "score"
    if aim == "score" and not any(rules.scoring.plain):
        return "lines"
    return aim


@cache
def weights_for(aim: Aim) -> Weights:
    return Weights(**json.loads(get_data(__package__, "weights.json") or b"")[aim])
