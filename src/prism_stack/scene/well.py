"""The well and what is in it: stack, ghost and active piece."""

from functools import lru_cache

from prism_stack.app.frame import Field, Readout
from prism_stack.engine.events import Ended
from prism_stack.engine.pieces import EMPTY
from prism_stack.engine.rules import Well
from prism_stack.engine.view import View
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
    if field.readout and field.readout.large and view.phase != "over" and not field.countdown:
        shapes += _watermark(field.readout, area)
    shapes += effects.under_the_stack(field, area, settings)
    rows = view.hidden_rows + view.rows
    clearing = view.phase == "clearing"
    shapes += _stack(rows, area, cell, contrast, clearing, _greyed_rows(field, len(rows)))
    shapes += _active_piece(field, area, cell, contrast)
    shapes += effects.over_the_stack(field, area, settings)
    if field.countdown:
        y = min(area.y + 250, area.center_y + 44)
        shapes.append(Text(area.center_x, y, field.countdown, 120, WARNING, True, "center"))
    return shapes


def _watermark(readout: Readout, area: Area) -> list[Shape]:
    """Show what is left, and any lead or lag, where the player is looking anyway."""
    size = 130 if len(readout.large) <= 3 else 100
    _, _, note, tone = readout.headline
    x, y = area.center_x, area.y + 250
    shapes: list[Shape] = [Text(x, y, readout.large, size, faded(SECONDARY, 0.42), True, "center")]
    if tone != "plain":
        shapes.append(Text(x, y + 36, note, 18, TONES[tone], True, "center"))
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
    age_ms = next((age for what, age in field.recent if isinstance(what, Ended)), _GREYING_MS)
    return min(rows * age_ms // _GREYING_MS, rows)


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


def _active_piece(field: Field, area: Area, cell: float, contrast: bool) -> list[Shape]:
    view = field.view
    if not view.piece:
        return []
    kind = view.piece.kind
    corners = [(area.x + x * cell, area.y + y * cell) for x, y in view.piece.cells]
    middle_x, middle_y = (sum(axis) / 4 + cell / 2 for axis in zip(*corners, strict=True))
    shadow = ghost(kind, cell, contrast)
    shapes: list[Shape] = [
        Stamp(shadow, area.x + x * cell, area.y + y * cell) for x, y in view.ghost
    ]
    shapes.append(Glow(middle_x, middle_y, cell * 3, cell * 3, faded(PIECES[kind], 0.5)))
    shapes += [Stamp(block(kind, cell, contrast), x, y) for x, y in corners]
    if view.grounded_ticks and field.rules.locking:
        shade = faded(WELL, 0.5 * view.grounded_ticks / field.rules.locking.delay_ticks)
        shapes += [Box(x, y, cell - 1, cell - 1, shade) for x, y in corners]
    return shapes
