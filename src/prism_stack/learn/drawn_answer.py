"""Answers as they are drawn: every piece in one picture, as if no row had cleared.

A piece that is placed after a clear may therefore be split, with the cleared rows through it.
"""

from collections.abc import Iterable, Sequence

from prism_stack.engine.game import Game
from prism_stack.engine.pieces import Cells, in_reading_order
from prism_stack.engine.placement import Placement
from prism_stack.learn.objectives import Move

_ROWS_MAPPED = 60  # above and below the top of the well, which is enough for any board


def as_drawn(moves: Sequence[Move]) -> list[Cells]:
    """Return the cells of each move in the picture."""
    return [
        in_reading_order(tuple((x, _rows_drawn(moves[:number])[y]) for x, y in move.lock.cells))
        for number, move in enumerate(moves)
    ]


def placement_drawn_at(game: Game, earlier: Sequence[Move], drawn: Cells) -> Placement | None:
    """Return the legal placement, with its best spin, that fills these cells of the picture."""
    rows = {drawn_y: y for y, drawn_y in _rows_drawn(earlier).items()}
    if any(y not in rows for _, y in drawn):
        return None
    cells = in_reading_order(tuple((x, rows[y]) for x, y in drawn))
    same = (each for each in game.placements(hold=True) if each.cells == cells)
    return max(same, key=lambda each: ("none", "mini", "full").index(each.spin), default=None)


def _rows_drawn(moves: Iterable[Move]) -> dict[int, int]:
    """Map the y of each row of the board, after these moves, to its y in the picture."""
    heights = range(-_ROWS_MAPPED, _ROWS_MAPPED)
    drawn = list(heights)
    for move in moves:
        for y in move.clear.rows if move.clear else ():
            del drawn[y - heights[0]]
            drawn.insert(0, drawn[0] - 1)
    return dict(zip(heights, drawn, strict=True))
