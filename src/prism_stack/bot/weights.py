"""The weights by which the bot values boards and locks.

weights.json has a set for each aim, and versus_weights.json those for the ladder's tactics.
"""

import json
from dataclasses import dataclass, fields
from functools import cache, lru_cache
from pkgutil import get_data
from typing import NamedTuple

from prism_stack.engine.goals import Aim, Goal
from prism_stack.engine.rules import Rules

MOST_PRESSURE = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Weights:
    """What each feature adds to a position's value. `evaluator` has drawings of the features."""

    # Features of a board. Each weight counts once for every row or cell that it describes.
    height: int  # a row of the tallest column
    high_cell: int  # a cell at or under the surface, in the upper half of the well
    top_cell: int  # the same in the top quarter
    hole: int  # an empty cell under the surface
    overhang: int  # a hole that is open to one side, which also counts as a hole
    covering_cell: int  # a filled cell within three rows above a hole
    row_transition: int  # a change between filled and empty along a row
    bumpiness: int  # a row of difference between neighbouring columns
    deep_well: int  # a cell three or more deep in a well, unless that well has ready rows
    ready_row: int  # a row, up to four, that an upright I would clear
    over_hole_1: int  # a cell above the hole of the top rubble row
    over_hole_2: int  # the same for the second row
    over_hole_3: int  # the same for the third row

    # Features that a position either has or lacks.
    t_notch: int  # a T-slot without its roof
    t_slot_0: int  # a T-slot that would clear 0, 1 or 2 rows
    t_slot_1: int
    t_slot_2: int
    back_to_back: int  # a running back-to-back chain
    held_t: int  # a T in hold

    # Rewards for a lock.
    single: int
    double: int
    triple: int
    quad: int
    t_spin_0: int  # a full T-spin that clears 0, 1, 2 or 3 rows
    t_spin_1: int
    t_spin_2: int
    t_spin_3: int
    mini_t_spin: int  # a mini that clears any rows
    wasted_t: int  # a T that makes no full spin
    rubble_row: int  # each rubble row cleared


@dataclass(frozen=True, slots=True, kw_only=True)
class VersusWeights(Weights):
    """The further weights for Versus, in which the rubble is the garbage that has risen."""

    attack: int  # a row attacked, whether it cancels or is sent
    combo: int  # a clear in the running combo
    garbage_row: int  # a row that waits, or that has risen during the search
    danger: int  # times the square of the rows by which stack and garbage pass half the well


class Tactics(NamedTuple):
    """A way to play Versus: the weights for a low stack, and those for a high one."""

    low: VersusWeights
    high: VersusWeights


def aim_of(rules: Rules, goal: Goal | None) -> Aim:
    """Return what to play for. Under rules that award no points, that is never score."""
    aim = goal.aim if goal else "score"
    if aim == "score" and not any(rules.scoring.plain):
        return "lines"
    return aim


@cache
def weights_for(aim: Aim) -> Weights:
    """Load the tuned weights for an aim."""
    weights_by_aim = json.loads(get_data(__package__, "weights.json") or b"")
    return Weights(**weights_by_aim[aim])


@cache
def tactics_for(name: str) -> Tactics:
    """Load one of the ladder's tactics."""
    sets = json.loads(get_data(__package__, "versus_weights.json") or b"")[name]
    return Tactics(VersusWeights(**sets["low"]), VersusWeights(**sets["high"]))


@lru_cache(maxsize=16)
def weights_under(pressure: int, tactics: Tactics) -> VersusWeights:
    """Blend the two sets of weights, from `low` at no pressure to `high` at `MOST_PRESSURE`."""
    blend = {}
    for field in fields(VersusWeights):
        low, high = getattr(tactics.low, field.name), getattr(tactics.high, field.name)
        blend[field.name] = low + (high - low) * pressure // MOST_PRESSURE
    return VersusWeights(**blend)
