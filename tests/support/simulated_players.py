"""Simulated players for testing the coach, and a function that records their games.

A player is a function that takes a game and returns its moves, best first.
"""

import random
from typing import NamedTuple

from prism_stack.bot.route import Pace, Route, find_route
from prism_stack.bot.search import Move, rank_moves, run_to_end
from prism_stack.replay.recorded_game import StartConfig
from prism_stack.replay.recorder import Recorder


def record(rules, seed, player, pieces, goal=None, level=None):
    """Let a player play up to this many pieces by real presses, and return the replay."""
    start = StartConfig(
        rules.id.split("/")[0], rules, seed, level or rules.levels.starts[0], goal, None
    )
    game, recorder = start.game(), Recorder(start, "c0ffee", "2026-01-02T03:04:05Z")
    while (view := game.view()).phase != "over" and view.pieces < pieces:
        pace = Pace(ticks_between_presses=1, earliest_drop=view.ticks + 40)
        route = run_to_end(find_route(Route(game, view.ticks), player(game), pace, slices=200))
        for tick, action, down in route.inputs:
            if down:
                recorder.press(tick, action)
            else:
                recorder.release(tick, action)
        game = route.game
    return recorder.replay(game.view())


def bot(strength):
    """Return the built-in bot as a player."""
    return lambda game: run_to_end(rank_moves(game, strength))


def random_mover(seed):
    """Return a player that ranks the placements at random."""
    rng = random.Random(seed)

    def choose(game):
        placements = game.placements()
        return [Move(False, p) for p in rng.sample(placements, len(placements))]

    return choose


def filled_cells(game):
    view = game.view()
    rows = enumerate(view.hidden_rows + view.rows, -len(view.hidden_rows))
    return {(x, y) for y, row in rows for x, letter in enumerate(row) if letter != "."}


def is_straight_drop(game, placement):
    """Tell whether a placement has no filled cell above it."""
    return not any(a == x and b < y for a, b in filled_cells(game) for x, y in placement.cells)


class LockOutcome(NamedTuple):
    """What a lock does, as sets. It is worked out without the coach's bitboards, to check them."""

    covered: set  # the cells that it newly covers
    full_rows: set
    board: set  # the filled cells after any clear


def lock_outcome(game, cells):
    """Return what locking a piece in these cells would do."""
    well, before = game.rules.well, filled_cells(game)
    both = before | set(cells)
    full = {y for _, y in cells if all((x, y) in both for x in range(well.width))}
    covered = {
        (x, y)
        for x, top in cells
        for y in range(top, well.height)
        if top not in full
        and (x, y) not in both
        and not any((x, above) in before for above in range(-well.hidden, y))
    }
    settled = {(x, y + sum(row > y for row in full)) for x, y in both if y not in full}
    return LockOutcome(covered, full, settled)


def flat_stacker(game):
    """Rank placements by Dellacherie's six features and weights, with no hold or look ahead."""
    well, filled = game.rules.well, filled_cells(game)
    placements = sorted(
        game.placements(),
        key=lambda placement: _dellacherie_value(well, filled, placement.cells),
        reverse=True,
    )
    return [Move(False, placement) for placement in placements]


def _dellacherie_value(well, filled, piece):
    """Score a lock. Each row is an integer, with bit x set if column x is filled."""
    rows, full_row = [0] * well.height, (1 << well.width) - 1
    for x, y in filled | set(piece):
        if y < 0:
            return -1e9
        rows[y] |= 1 << x
    piece_ys = [y for _, y in piece]
    cleared = {y for y in piece_ys if rows[y] == full_row}
    eroded_cells = len(cleared) * sum(y in cleared for y in piece_ys)
    landing_height = well.height - (min(piece_ys) + max(piece_ys)) / 2

    row_transitions = column_transitions = holes = well_sum = 0
    above, shadow, well_depths = 0, 0, [0] * well.width
    for row in [0] * len(cleared) + [row for row in rows if row != full_row]:
        walled = 1 | (row << 1) | (2 << well.width)
        row_transitions += ((walled ^ (walled >> 1)) & ((2 << well.width) - 1)).bit_count()
        column_transitions += (row ^ above).bit_count()
        holes += (shadow & ~row).bit_count()
        wells = ~row & walled & (walled >> 2)
        well_depths = [depth + 1 if (wells >> x) & 1 else 0 for x, depth in enumerate(well_depths)]
        well_sum += sum(well_depths)
        above, shadow = row, shadow | row
    column_transitions += (above ^ full_row).bit_count()  # the floor counts as filled
    costs = landing_height + row_transitions + column_transitions + 4 * holes + well_sum
    return eroded_cells - costs
