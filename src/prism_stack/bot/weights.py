"""The weights by which the bot values boards and locks.

weights.json has a plain set for each aim, which suits short searches and is what the coach judges
by. Its expert sets build shapes that only pay with a deep search. versus_weights.json has the sets
for the ladder's tactics. A weight that a set leaves out is zero.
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
    """What each feature adds to a position's value. `evaluator`, `lids` and `t_slots` draw them."""

    # The stack. Each weight counts once for every row or cell that it describes.
    height: int = 0  # a row of the tallest column
    high_cell: int = 0  # a cell at or under the surface, in the upper half of the well
    top_cell: int = 0  # the same in the top quarter
    middle_cell: int = 0  # the same in the four middle columns
    edge_cell: int = 0  # the same beside a wall
    row_transition: int = 0  # a change between filled and empty along a row
    bumpiness: int = 0  # a row of difference between neighbouring columns
    step_2: int = 0  # such a row after the first, unless beside the ready well
    step_3: int = 0  # the same after the second

    # Holes.
    hole: int = 0  # an empty cell under the surface
    overhang: int = 0  # a hole that is open to one side, which also counts as a hole
    hole_row: int = 0  # a row with any hole
    covering_cell: int = 0  # a filled cell within three rows above a hole
    roof: int = 0  # one right above a hole

    # Wells. The lowest is the ready well if an upright I would clear any row there.
    well_cell: int = 0  # a cell two or more deep in any other well
    deep_well: int = 0  # one three or more deep
    well_depth: int = 0  # a cell of the ready well
    ready_row: int = 0  # a row, up to four, that the I would clear
    quad_ready: int = 0  # all four
    well_at_0: int = 0  # the ready well has 0, 1 or 2 columns between it and a wall
    well_at_1: int = 0
    well_at_2: int = 0

    # Rubble.
    over_hole_1: int = 0  # a cell above the rubble's first, second, third or fourth hole
    over_hole_2: int = 0
    over_hole_3: int = 0
    over_hole_4: int = 0
    covered_hole: int = 0  # any cell above the first hole
    shaft: int = 0  # an empty cell between that hole and the highest cell above it
    lid_2: int = 0  # a row in the lid of the second, third or fourth hole
    lid_3: int = 0
    lid_4: int = 0
    lid_gap_1: int = 0  # an empty cell in each hole's lid; a lid counts only if this is set
    lid_gap_2: int = 0
    lid_gap_3: int = 0
    lid_gap_4: int = 0
    narrow_gap: int = 0  # such a cell that is blocked on both sides

    # Slots for a T that points down.
    t_notch: int = 0  # a slot without its roof
    notch_gap: int = 0  # a cell that its two rows still lack
    t_slot_0: int = 0  # a slot that would clear 0, 1 or 2 rows
    t_slot_1: int = 0
    t_slot_2: int = 0
    slot_gap: int = 0  # a cell that its two rows still lack
    slot_hole: int = 0  # such a cell that is a hole

    # Slots for an upright T, which can clear three rows.
    triple_notch: int = 0  # a slot without its roof
    triple_backing: int = 0  # a cell for that roof to rest on
    triple_slot: int = 0  # a slot with its roof
    triple_ready: int = 0  # such a slot that would clear all three rows
    triple_row: int = 0  # a row that the T would clear, with a roof or without
    triple_gap: int = 0  # a cell that the three rows still lack
    triple_hole: int = 0  # such a cell that is a hole
    triple_high: int = 0  # a row between the slot and the floor
    triple_wall: int = 0  # the T's long side is against a wall
    triple_cover: int = 0  # a filled cell above the roof

    # Features that a position either has or lacks.
    back_to_back: int = 0  # a running back-to-back chain
    held_t: int = 0  # a T, an I, an O, or an S or Z in hold
    held_i: int = 0
    held_o: int = 0
    held_sz: int = 0

    # Rewards for a lock.
    single: int = 0
    double: int = 0
    triple: int = 0
    quad: int = 0
    t_spin_0: int = 0  # a full T-spin that clears 0, 1, 2 or 3 rows
    t_spin_1: int = 0
    t_spin_2: int = 0
    t_spin_3: int = 0
    mini_t_spin: int = 0  # a mini that clears any rows
    chained: int = 0  # a clear that earns the back-to-back bonus
    combo: int = 0  # a clear in the running combo
    wasted_t: int = 0  # a T that makes no full spin
    rubble_row: int = 0  # each rubble row cleared
    on_the_way: int = 0  # in solo play, a percentage of the value of the position before the lock

    # The quick guess at a lock's value, by which `shortlist` picks the locks to evaluate.
    guess_contact: int = 0  # a blocked cell beside the piece
    guess_overhang: int = 0  # any empty cell right under it
    guess_gap: int = 0  # each such cell
    guess_deep_gap: int = 0  # each such cell with another empty one below
    guess_height: int = 0  # a row by which the piece is above the stack's mean height


@dataclass(frozen=True, slots=True, kw_only=True)
class VersusWeights(Weights):
    """The further weights for Versus, in which the rubble is the garbage that has risen."""

    attack: int = 0  # a row attacked, whether it cancels or is sent
    cancelled: int = 0  # such a row that cancels
    combo_attack: int = 0  # such a row that follows straight on another clear
    delay: int = 0  # such a row, for each piece that comes before it in the search
    garbage_row: int = 0  # a row that waits, or that has risen during the search
    danger: int = 0  # times the square of the rows by which stack and garbage pass half the well
    exposure: int = 0  # the same in tenths, for every position on the way as well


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
def weights_for(name: str) -> Weights:
    """Load one of the sets for solo play."""
    sets = json.loads(get_data(__package__, "weights.json") or b"")
    return Weights(**sets[name])


def expert_weights(rules: Rules, goal: Goal | None) -> Weights:
    """Return the strongest weights for a deep search of a solo game."""
    aim = aim_of(rules, goal)
    if aim == "dig" or (aim == "score" and rules.scoring.has_spins):
        return weights_for(f"expert_{aim}")
    return weights_for(aim)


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
