"""Helpers for engine tests, which set up a position, steer a piece and read the result."""

from prism_stack import MARATHON, Action, Game, Placement
from prism_stack.engine.events import Cleared, Locked

EMPTY_ROW = "." * 10
KEYS = {
    "<": Action.LEFT,
    ">": Action.RIGHT,
    "v": Action.SOFT_DROP,
    "!": Action.HARD_DROP,
    "c": Action.ROTATE_CW,
    "a": Action.ROTATE_CCW,
    "h": Action.HOLD,
}
SPAWN_CELLS = {
    "I": {(3, 0), (4, 0), (5, 0), (6, 0)},
    "O": {(4, -1), (5, -1), (4, 0), (5, 0)},
    "T": {(4, -1), (3, 0), (4, 0), (5, 0)},
    "S": {(4, -1), (5, -1), (3, 0), (4, 0)},
    "Z": {(3, -1), (4, -1), (4, 0), (5, 0)},
    "J": {(3, -1), (3, 0), (4, 0), (5, 0)},
    "L": {(5, -1), (3, 0), (4, 0), (5, 0)},
}

# An O can enter the cave on the left only by stopping half way down the shaft.
CAVE = ("XXXX..XXX.", "XX....XXX.", "XX....XXX.", *["XXXX..XXX."] * 3)
IN_THE_CAVE = Placement("O", ((2, 15), (3, 15), (2, 16), (3, 16)))


def start(queue, *board, level=None, rules=MARATHON):
    """Return a game that deals `queue` first, on a board drawn top row first."""
    return Game(rules, seed=1, level=level, board=board, queue=queue)


def tap(game, keys):
    """Tap the buttons that `keys` spells, as in KEYS, and return the events.

    `_` soft drops to the ground. No time passes.
    """
    events = []
    for key in keys:
        if key == "_":
            events += tap(game, "v" * (min(y for _, y in game.view().ghost) - top(game)))
        else:
            events += game.tap(KEYS[key])
    return events


def cells(game):
    """Return the cells of the active piece."""
    return set(game.view().piece.cells)


def left(game):
    """Return the leftmost column of the active piece."""
    return min(x for x, _ in cells(game))


def top(game):
    """Return the top row of the active piece."""
    return min(y for _, y in cells(game))


def shifted(shape, dx, dy):
    return {(x + dx, y + dy) for x, y in shape}


def stack(game):
    """Return the locked rows, from the highest that holds anything down to the floor."""
    view = game.view()
    rows = [*view.hidden_rows, *view.rows]
    while rows and not rows[0].strip("."):
        del rows[0]
    return rows


def filled(view):
    """Return the cells of the stack."""
    return {
        (x, y)
        for y, row in enumerate((*view.hidden_rows, *view.rows), start=-len(view.hidden_rows))
        for x, letter in enumerate(row)
        if letter != "."
    }


def of_type(event_type, events):
    return [event for event in events if isinstance(event, event_type)]


def locked_by(game, keys):
    """Tap these keys, and return the lock. Classic needs time for it, in which nothing may move."""
    events = list(game.tap(*keys))
    if not game.rules.locking:
        resting = game.view().piece.cells
        while not of_type(Locked, events):
            events += game.tick()
        assert of_type(Locked, events)[0].cells == resting
    [lock] = of_type(Locked, events)
    spin = next((clear.spin for clear in of_type(Cleared, events)), "none")
    return Placement(lock.kind, lock.cells, spin)
