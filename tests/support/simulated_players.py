"""Players whose games the coach is tried on, and a recorder of what they choose."""

import random

from prism_stack import Action
from prism_stack.bot.route import Pace, Route, find_route
from prism_stack.bot.search import Move, rank_moves, run_to_end
from prism_stack.replay.recorded_game import StartConfig
from prism_stack.replay.recorder import Recorder


def record(rules, seed, player, pieces, goal=None, level=None):
    """Play by real presses. `player` takes a game and returns its moves, best first."""
    start = StartConfig(
        rules.id.split("/")[0], rules, seed, level or rules.levels.starts[0], goal, None
    )
    game, recorder = start.game(), Recorder(start, "c0ffee", "2026-01-02T03:04:05Z")
    while (view := game.view()).phase != "over" and view.pieces < pieces:
        pace = Pace(1, view.ticks + 40)
        route = run_to_end(find_route(Route(game, view.ticks), player(game), pace, 200))
        for tick, action, down in route.inputs:
            (recorder.press if down else recorder.release)(tick, action)
        game = route.game
    return recorder.replay(game.view())


def bot(strength):
    return lambda game: run_to_end(rank_moves(game, strength))


def at_random(seed):
    chance = random.Random(seed)

    def choose(game):
        placements = game.placements()
        return [Move(False, p) for p in chance.sample(placements, len(placements))]

    return choose


class BlunderPlanter:
    """Plays as `player`, but for one drop, from `piece` on, that covers two cells or more."""

    def __init__(self, player, piece, seed):
        self.player, self.piece, self.chance = player, piece, random.Random(seed)
        self.planted = None

    def __call__(self, game):
        number = game.view().pieces + 1
        if number >= self.piece and not self.planted:
            bad = [p for p in game.placements() if len(outcome(game, p.cells)[0]) >= 2]
            if bad := [p for p in bad if is_a_drop(game, p)]:
                self.planted = number
                return [Move(False, self.chance.choice(bad))]
        return self.player(game)


def filled_cells(game):
    view = game.view()
    rows = enumerate(view.hidden_rows + view.rows, -len(view.hidden_rows))
    return {(x, y) for y, row in rows for x, letter in enumerate(row) if letter != "."}


def is_a_drop(game, placement):
    return not any(a == x and b < y for a, b in filled_cells(game) for x, y in placement.cells)


def outcome(game, cells):
    """Return the cells that a lock newly covers, the rows that it fills, and the settled board."""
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
    return covered, full, {(x, y + sum(row > y for row in full)) for x, y in both if y not in full}


def flat_stacker(game):
    """Dellacherie's six features with his published weights; no hold and no look ahead."""
    width, height = game.rules.well.width, game.rules.well.height
    columns, whole = (1 << width) - 1, filled_cells(game)

    def worth(placement):
        rows = [0] * height
        for x, y in whole | set(placement.cells):
            if y < 0:
                return -1e9
            rows[y] |= 1 << x
        ys = [y for _, y in placement.cells]
        full = [y for y in set(ys) if rows[y] == columns]
        value = len(full) * sum(y in full for y in ys) - (height - (min(ys) + max(ys)) / 2)
        above, shade, depths = 0, 0, [0] * width
        for row in [0] * len(full) + [row for row in rows if row != columns]:
            walled = row << 1 | 1 | 2 << width
            value -= ((walled ^ walled >> 1) & (2 << width) - 1).bit_count()
            value -= (row ^ above).bit_count() + 4 * (shade & ~row).bit_count()
            wells = ~row & walled & walled >> 2
            depths = [depth + 1 if wells >> x & 1 else 0 for x, depth in enumerate(depths)]
            value -= sum(depths)
            above, shade = row, shade | row
        return value - (above ^ columns).bit_count()

    return [Move(False, p) for p in sorted(game.placements(), key=worth, reverse=True)]


def with_hold(game, holds):
    game = game.copy()
    if holds:
        game.tap(Action.HOLD)
    return game
