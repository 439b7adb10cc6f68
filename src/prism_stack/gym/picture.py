"""A game as an array of pixels: hold on the left, the well, and the previews on the right."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from prism_stack.engine.game import Game
from prism_stack.engine.pieces import EMPTY
from prism_stack.scene import palette
from prism_stack.scene.blocks import spawn_cells

_CELL = 16  # video encoders want sides that are multiples of 16
_BEVEL = 2
_SIDE_COLUMNS = 6
_ROWS_OVER_THE_WELL = 3  # enough to show a new piece under every rule set
_GROUND = " "

Pixels = NDArray[np.uint8]


def picture_of(game: Game) -> Pixels:
    """Return rows of RGB pixels. The size is the same for every position of a rule set."""
    view, well = game.view(), game.rules.well
    # The picture is first drawn in letters, with a ghost in lower case.
    over_the_well = (EMPTY * well.width,) * _ROWS_OVER_THE_WELL + view.hidden_rows
    rows = [row.replace(EMPTY, _GROUND) for row in over_the_well[-_ROWS_OVER_THE_WELL:]]
    rows += [*view.rows, _GROUND * well.width]
    side = _GROUND * _SIDE_COLUMNS
    letters = [list(side + row + side) for row in rows]

    def draw(letter: str, cells: tuple[tuple[int, int], ...], left: int, top: int) -> None:
        for x, y in cells:
            if top + y + _ROWS_OVER_THE_WELL >= 0:
                letters[top + y + _ROWS_OVER_THE_WELL][left + x] = letter

    if view.piece:
        draw(view.piece.kind.lower(), view.ghost, _SIDE_COLUMNS, 0)
        draw(view.piece.kind, view.piece.cells, _SIDE_COLUMNS, 0)
    if view.hold:
        draw(view.hold, spawn_cells(view.hold), 1, 0)
    for slot, kind in enumerate(view.next):
        draw(kind, spawn_cells(kind), _SIDE_COLUMNS + well.width + 1, 3 * slot)
    return np.vstack([np.hstack([_tile(letter) for letter in row]) for row in letters])


@cache
def _tile(letter: str) -> Pixels:
    tile = np.empty((_CELL, _CELL, 3), np.uint8)
    if letter == _GROUND:
        tile[:] = palette.channels(palette.GROUND_TOP)
        return tile
    tile[:] = palette.channels(palette.GRID)
    face = tile[:-1, :-1]
    face[:] = palette.channels(palette.WELL)
    if letter == EMPTY:
        return tile
    color = palette.PIECES[letter.upper()]
    if letter.islower():
        face[1:-1, 1:-1] = palette.channels(color)
        face[2:-2, 2:-2] = palette.channels(palette.mix(palette.WELL, color, 0.14))
        return tile
    face[:] = palette.channels(palette.mix(color, palette.BLACK, 0.35))
    face[:-_BEVEL, :-_BEVEL] = palette.channels(palette.mix(color, palette.WHITE, 0.45))
    face[_BEVEL:-_BEVEL, _BEVEL:-_BEVEL] = palette.channels(color)
    return tile
