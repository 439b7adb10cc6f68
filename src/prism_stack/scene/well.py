"""The well and what is in it: stack, ghost and active piece."""

from functools import lru_cache

from prism_stack.app.outputs.frame import Field, Readout
from prism_stack.engine.pieces import EMPTY
from prism_stack.engine.rules import Well
from prism_stack.engine.view import Piece, View
from prism_stack.scene import effects
from prism_stack.scene.blocks import block, ghost
from prism_stack.scene.draw import Area, Box, Glow, Shape, Sprite, Stamp, Text
from prism_stack.scene.palette import (
    BAD,
    BRIGHT_GRID,
    GRID,
    PIECES,
    SECONDARY,
    TONES,
    WARNING,
    WELL,
    WELL_EDGE,
    faded,
    mix,
)
from prism_stack.storage.settings import Settings

RIM = 6
_GREYING_MS = 650
_DANGER_ROWS = 6
_USUAL_ROWS, _FEWEST_ROWS = 20, 12  # a lower well has cells no larger than one of this height


def well_within(space: Area, well: Well) -> Area:
    """Centre a well of square cells, leaving room for pieces that appear above it."""
    rows = max(well.height, _USUAL_ROWS if well.hidden else _FEWEST_ROWS)
    cell = min(space.width // well.width, space.height // rows)
    width, height = cell * well.width, cell * well.height
    return Area(space.center_x - width / 2, space.center_y - height / 2, width, height)


def draw_well(field: Field, area: Area, settings: Settings) -> list[Shape]:
    """Draw a field whose visible cells fill `area`; hidden rows stand above it."""
    view, well, contrast = field.view, field.rules.well, settings.high_contrast
    cell = area.width / well.width
    if not settings.reduced_motion:
        area = area._replace(y=area.y + effects.nudge(field.recent))
    frame = _frame(well.width, well.height, cell, contrast)
    shapes: list[Shape] = [Stamp(frame, area.x - RIM, area.y - RIM)]
    if danger := _danger(view):
        shapes.append(Box(*area.grown(RIM), "", 10, _warmed(danger), 3))
    shapes += effects.under_the_stack(field, area, settings)
    if view.piece:  # a strong light would wash out the large figure that the piece falls past
        strength = 0.2 if field.readout and field.readout.large else 0.5
        shapes.append(_halo(view.piece, area, cell, strength))
    if field.readout and field.readout.large and view.phase != "over" and not field.countdown:
        shapes += _watermark(field.readout, area, cell, contrast)
    rows = view.hidden_rows + view.rows
    clearing = view.phase == "clearing"
    shapes += _stack(rows, area, cell, contrast, clearing, _greyed_rows(field, len(rows)))
    shapes += _active_piece(field, area, cell, contrast)
    shapes += effects.over_the_stack(field, area, settings)
    if field.countdown:
        y = min(area.y + 7.8 * cell, area.center_y + 44)
        shapes.append(Box(area.center_x - 2 * cell, y - 3.4 * cell, 4 * cell, 4 * cell, WELL, 14))
        shapes.append(Text(area.center_x, y, field.countdown, 3.75 * cell, WARNING, True, "center"))
    return shapes


def _watermark(readout: Readout, area: Area, cell: float, contrast: bool) -> list[Shape]:
    """Show what is left, and any lead or lag, where the player is looking anyway."""
    _, _, note, tone, _ = readout.headline
    x, y = area.center_x, area.y + 4.5 * cell
    shapes: list[Shape] = [Text(x, y, readout.large, round(2.6 * cell), SECONDARY, align="center")]
    if tone != "plain":
        shapes.append(Text(x, y + cell, note, max(cell // 2, 12), TONES[tone], True, "center"))
    if contrast:  # the bright grid makes way
        height = (3 if tone == "plain" else 4) * cell - 1
        shapes.insert(0, Box(x - 4 * cell, area.y + 2 * cell, 8 * cell - 1, height, WELL))
    return shapes


@lru_cache(maxsize=16)
def _frame(columns: int, rows: int, cell: float, high_contrast: bool) -> Sprite:
    width, height = columns * cell, rows * cell
    grid = BRIGHT_GRID if high_contrast else GRID
    return Sprite(
        width + 2 * RIM,
        height + 2 * RIM,
        [
            Box(0, 0, width + 2 * RIM, height + 2 * RIM, WELL, 10, WELL_EDGE, 2),
            *(Box(RIM + x * cell - 1, RIM, 1, height, grid) for x in range(1, columns)),
            *(Box(RIM, RIM + y * cell - 1, width, 1, grid) for y in range(1, rows)),
        ],
    )


def _danger(view: View) -> int:
    """Count how far the stack reaches into the top rows."""
    top_rows = view.rows[: min(_DANGER_ROWS, len(view.rows) // 3)]
    return next((_DANGER_ROWS - y for y, row in enumerate(top_rows) if row.strip(EMPTY)), 0)


def _warmed(danger: int) -> str:
    if danger <= 2:
        return mix(WELL_EDGE, WARNING, 0.3 + danger * 0.35)
    return mix(WARNING, BAD, min((danger - 2) / 3, 1))


def _greyed_rows(field: Field, rows: int) -> int:
    if field.view.phase != "over" or field.view.finished:
        return 0
    return effects.rows_ended(field.recent, rows, _GREYING_MS)


@lru_cache(maxsize=8)
def _stack(
    rows: tuple[str, ...], area: Area, cell: float, contrast: bool, clearing: bool, greyed: int
) -> tuple[Stamp, ...]:
    return tuple(
        Stamp(_row(row, cell, contrast, height <= greyed), area.x, area.bottom - height * cell)
        for height, row in enumerate(reversed(rows), 1)
        if row.strip(EMPTY) and (EMPTY in row or not clearing)  # the wipe draws a full row instead
    )


@lru_cache(maxsize=64)
def _row(row: str, cell: float, contrast: bool, grey: bool) -> Sprite:
    """A whole row is one sprite, so that a nudge moves a dozen shapes and not a hundred."""
    color = PIECES["X"] if grey else ""
    blocks = [
        Stamp(block(letter, cell, contrast, color), x * cell, 0)
        for x, letter in enumerate(row)
        if letter != EMPTY
    ]
    return Sprite(len(row) * cell, cell, blocks)


def _halo(piece: Piece, area: Area, cell: float, strength: float) -> Glow:
    x, y = ((sum(axis) / 4 + 0.5) * cell for axis in zip(*piece.cells, strict=True))
    return Glow(area.x + x, area.y + y, cell * 3, cell * 3, faded(PIECES[piece.kind], strength))


def _active_piece(field: Field, area: Area, cell: float, contrast: bool) -> list[Shape]:
    view = field.view
    if not view.piece:
        return []
    kind = view.piece.kind
    corners = [(area.x + x * cell, area.y + y * cell) for x, y in view.piece.cells]
    shadow = ghost(kind, cell, contrast)
    shapes: list[Shape] = [
        Stamp(shadow, area.x + x * cell, area.y + y * cell) for x, y in view.ghost
    ]
    shapes += [Stamp(block(kind, cell, contrast), x, y) for x, y in corners]
    if view.grounded_ticks and field.rules.locking:
        darkest = 0.2 if contrast else 0.5  # its letter must stay clear
        shade = faded(WELL, darkest * view.grounded_ticks / field.rules.locking.delay_ticks)
        shapes += [Box(x, y, cell - 1, cell - 1, shade) for x, y in corners]
    return shapes
