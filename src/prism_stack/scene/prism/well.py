"""Prism's well and what is in it: the stack, the ghost and the active piece."""

from collections.abc import Iterator
from functools import lru_cache

from prism_stack.app.outputs.frame import Field, Readout
from prism_stack.app.outputs.widgets import WellView
from prism_stack.engine.pieces import EMPTY
from prism_stack.engine.view import View
from prism_stack.scene.blocks import block, ghost, rows_ended
from prism_stack.scene.draw import Box, Gradient, Shape, Sprite, Stamp, Text
from prism_stack.scene.geometry import Area
from prism_stack.scene.palette import (
    BAD,
    BRIGHT_GRID,
    GRID,
    PIECES,
    TONES,
    WARNING,
    WELL,
    WHITE,
    faded,
    mix,
)
from prism_stack.scene.pixel_theme import Device
from prism_stack.scene.prism import effects
from prism_stack.scene.smooth_theme import RIM, SMALLEST_TEXT

_GREYING_MS = 650
_DANGER_ROWS = 6
_WATERMARK = "#8583C0"


def draw_well(well_view: WellView, area: Area, device: Device) -> Iterator[Shape]:
    """Draw a well whose visible cells fill `area`. Its hidden rows stand above that."""
    field = well_view.field
    view, well = field.view, field.rules.well
    cell = area.width / well.width
    contrast = device.high_contrast and not well_view.is_thumbnail  # too small for letters
    danger = _danger(view)
    edge = _warmed(PIECES[well_view.tint], danger)
    yield Stamp(_grid(well.width, well.height, cell, contrast), area.x, area.y)
    if danger and field.rules.garbage and view.phase != "over":
        yield _red_haze(area, danger)  # red walls are not enough, since one side always has them
    yield from _walls(area, edge, 0 if device.reduced_motion else effects.nudge(field.recent))
    yield from effects.under_the_stack(field, area, device.reduced_motion)
    if field.readout and field.readout.large and view.phase != "over" and not field.countdown:
        yield from _watermark(field.readout, area, cell, contrast)
    rows = view.hidden_rows + view.rows
    greyed = 0
    if view.phase == "over" and not view.finished and not field.is_final:
        greyed = rows_ended(field.recent, len(rows), _GREYING_MS)
    yield from _stack(rows, area, cell, contrast, view.phase == "clearing", greyed)
    yield from _active_piece(field, area, cell, contrast)
    yield from effects.over_the_stack(field, area, device.reduced_motion)
    if field.banner:
        yield from _banner(field.banner, area, cell, edge)
    if field.countdown:
        plate = area.centered(4 * cell, 4 * cell).moved(0, -area.height // 6)
        yield Box(*plate, WELL, 0, edge, 2, cut=cell // 2)
        y = plate.center_y + 1.05 * cell
        yield Text(plate.center_x, y, field.countdown, 3 * cell, WARNING, "heavy", "center")


def _banner(words: str, area: Area, cell: float, edge: str) -> Iterator[Shape]:
    band = area.centered(area.width, 2.4 * cell).moved(0, cell // 2)  # clear of a countdown
    yield Box(*band, WELL)
    yield from (Box(band.x, y, band.width, 2, edge) for y in (band.y, band.bottom - 2))
    size = max(round(min(1.3 * cell, 12 * cell / len(words))), SMALLEST_TEXT)
    y = band.center_y + 0.35 * size
    yield Text(band.center_x, y, words.upper(), size, WHITE, "heavy", "center", size // 16)


@lru_cache(maxsize=8)
def _grid(columns: int, rows: int, cell: float, high_contrast: bool) -> Sprite:
    width, height = columns * cell, rows * cell
    color = BRIGHT_GRID if high_contrast else GRID
    uprights = (Box(x * cell - 1, 0, 1, height, color) for x in range(1, columns))
    levels = (Box(0, y * cell - 1, width, 1, color) for y in range(1, rows))
    return Sprite(width, height, [Box(0, 0, width, height, WELL), *uprights, *levels])


@lru_cache(maxsize=16)
def _walls(area: Area, color: str, nudge: int) -> tuple[Shape, ...]:
    """Two walls that brighten toward a floor of light, which a hard drop pushes down."""
    light = mix(color, WHITE, 0.5)
    walls = (
        Gradient(x, area.y, RIM, area.height, faded(color, 0.45), mix(color, WHITE, 0.25))
        for x in (area.x - RIM, area.right)
    )
    return (*walls, Box(area.x - RIM, area.bottom, area.width + 2 * RIM, RIM + nudge, light))


def _danger(view: View) -> int:
    """Count how far the stack reaches into the top rows, once any incoming rows have risen."""
    incoming = sum(view.incoming)
    top_rows = view.rows[: min(_DANGER_ROWS, len(view.rows) // 3) + incoming]
    reach = _DANGER_ROWS + incoming
    return next((reach - y for y, row in enumerate(top_rows) if row.strip(EMPTY)), 0)


def _warmed(color: str, danger: int) -> str:
    """Go straight to amber, because blue on its way there would pass through a calming green."""
    return mix(WARNING, BAD, min(max(danger - 2, 0) / 3, 1)) if danger else color


def _red_haze(area: Area, danger: int) -> Gradient:
    strength = min(0.28 + 0.03 * danger, 0.42)
    return Gradient(
        area.x, area.y, area.width, area.height // 2, faded(BAD, strength), faded(BAD, 0)
    )


def _watermark(readout: Readout, area: Area, cell: float, contrast: bool) -> Iterator[Shape]:
    """Show what is left, and any lead or lag, where the player is looking anyway."""
    note, tone = readout.headline.note, readout.headline.tone
    x, y = area.center_x, area.y + 4.5 * cell
    if contrast:  # the bright grid makes way
        yield Box(x - 4 * cell, area.y + 2 * cell, 8 * cell - 1, 4 * cell - 1, WELL)
    yield Text(x, y, readout.large, round(2.6 * cell), _WATERMARK, "display", "center")
    if tone != "plain":
        size = max(cell // 2, SMALLEST_TEXT)
        yield Text(x, y + cell, note, size, TONES[tone], "display", "center")


@lru_cache(maxsize=8)
def _stack(
    rows: tuple[str, ...], area: Area, cell: float, contrast: bool, clearing: bool, greyed: int
) -> tuple[Stamp, ...]:
    return tuple(
        Stamp(_row(row, cell, contrast, height <= greyed), area.x, area.bottom - height * cell)
        for height, row in enumerate(reversed(rows), 1)
        if row.strip(EMPTY) and (EMPTY in row or not clearing)  # the wipe draws a full row instead
    )


@lru_cache(maxsize=128)
def _row(row: str, cell: float, contrast: bool, grey: bool) -> Sprite:
    """A whole row is one sprite, so that a stack is a dozen shapes and not a hundred."""
    color = PIECES["X"] if grey else ""
    blocks = [
        Stamp(block(letter, cell, contrast, color), x * cell, 0)
        for x, letter in enumerate(row)
        if letter != EMPTY
    ]
    return Sprite(len(row) * cell, cell, blocks)


def _active_piece(field: Field, area: Area, cell: float, contrast: bool) -> Iterator[Shape]:
    view = field.view
    if not view.piece:
        return
    corners = [(area.x + x * cell, area.y + y * cell) for x, y in view.piece.cells]
    outline, solid = ghost(view.piece.kind, cell, contrast), block(view.piece.kind, cell, contrast)
    yield from (Stamp(outline, area.x + x * cell, area.y + y * cell) for x, y in view.ghost)
    yield from (Stamp(solid, x, y) for x, y in corners)
    if view.grounded_ticks and field.rules.locking:
        darkest = 0.2 if contrast else 0.5  # its letter must stay clear
        shade = faded(WELL, darkest * view.grounded_ticks / field.rules.locking.delay_ticks)
        yield from (Box(x, y, cell - 1, cell - 1, shade) for x, y in corners)
