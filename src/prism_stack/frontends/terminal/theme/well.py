"""A well as characters. A cell is two columns wide and one row high, times the zoom."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from prism_stack.app.outputs.frame import Field
from prism_stack.app.outputs.page import Diagram
from prism_stack.app.outputs.widgets import WellView
from prism_stack.engine.events import Cell, Cleared
from prism_stack.engine.pieces import EMPTY, RUBBLE
from prism_stack.frontends.terminal.cells import Style
from prism_stack.frontends.terminal.theme.runs import Run, centered, filled
from prism_stack.frontends.terminal.theme.skins import Skin, Tile
from prism_stack.scene.blocks import rows_ended
from prism_stack.scene.geometry import Area

HEADROOM = 3  # the hidden rows on show, which are enough for any new piece
_FIRST_LABEL_ROW = 2  # under a piece that has just appeared
_WIPE_MS, _ENDING_MS = 150, 650
_DANGER_ROWS = 4
_LARGE_FIGURES = (
    "█▀█ ▄█  ▀▀█ ▀▀█ █ █ █▀▀ █▀▀ ▀▀█ █▀█ █▀█  ▄ ",
    "█ █  █  █▀▀ ▀▀█ ▀▀█ ▀▀█ █▀█   █ █▀█ ▀▀█  ▄ ",
    "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀    ",
)
_PLAIN_FIGURES = (
    " _       _   _       _   _   _   _   _     ",
    "| |   |  _|  _| |_| |_  |_    | |_| |_|  . ",
    "|_|   | |_   _|   |  _| |_|   | |_|  _|  . ",
)


class CellArea(NamedTuple):
    """Where some cells are drawn: the area of their visible rows, and the zoom."""

    area: Area
    zoom: int

    def stamp(self, cells: Iterable[Cell], tile: Tile) -> Iterator[Run]:
        (left, top, _, _), zoom = self
        for x, y in cells:
            for line in range(zoom if y >= -HEADROOM else 0):
                text = tile.low if line == zoom - 1 else tile.high
                yield Run(left + 2 * zoom * x, top + zoom * y + line, text * zoom, tile.style)


def draw_well(skin: Skin, well_view: WellView, place: CellArea) -> Iterator[Run]:
    field, (area, zoom) = well_view.field, place
    view, well = field.view, field.rules.well
    yield from _walls(skin, field, area)
    if well_view.is_paused and skin.look == "pocket":
        yield from filled(area, skin.edge, "/")
        return
    yield from filled(area, skin.empty.style)
    dots = skin.empty.low.rjust(2 * zoom) * well.width
    for y in range(1, well.height + 1):
        yield Run(area.x, area.y + y * zoom - 1, dots, skin.empty.style)
    upper = area.moved(0, 2 * zoom)
    if field.countdown:
        yield from large_figures(upper, field.countdown, skin, skin.text("warning", bold=True))
    elif field.readout and field.readout.large:
        yield from large_figures(upper, field.readout.large, skin, skin.faint)
    for y, mark in enumerate((mark for mark in field.marks if mark.label), _FIRST_LABEL_ROW):
        sign = skin.mark(mark.role)
        label = mark.label.partition(":")[0] if len(mark.label) + 3 > area.width else mark.label
        yield Run(area.x, area.y + y, f"{sign.low} {label} "[: int(area.width)], sign.style)
    # The wipe comes first: where rows vanish at once, it must not hide those that settle.
    for event, age_ms in field.recent:
        if isinstance(event, Cleared) and age_ms < _WIPE_MS:
            half = well.width / 2
            left = [x for x in range(well.width) if abs(x + 0.5 - half) >= half * age_ms / _WIPE_MS]
            yield from place.stamp(((x, y) for x in left for y in event.rows), skin.light)
    yield from _stack(skin, field, place)
    if view.piece:
        ghost = (cell for cell in view.ghost if cell[1] >= 0)
        yield from place.stamp(ghost, skin.ghost(view.piece.kind))
        yield from place.stamp(view.piece.cells, skin.block(view.piece.kind))
    for mark in field.marks:
        yield from place.stamp(mark.cells, skin.mark(mark.role))
    if field.banner:
        band = area.centered(area.width, 3)
        yield from filled(band, skin.panel)
        yield centered(band, 1, field.banner.upper(), skin.text(bold=True))


def draw_diagram(skin: Skin, diagram: Diagram, area: Area) -> Iterator[Run]:
    for y, row in enumerate(diagram.rows):
        for x, letter in enumerate(row):
            if letter in (EMPTY, Diagram.COVERED):
                tile = skin.empty if letter == EMPTY else skin.mark("covered")
            else:
                tile = skin.ghost(letter.upper()) if letter.islower() else skin.block(letter)
            yield from CellArea(area, 1).stamp([(x, y)], tile)


def _stack(skin: Skin, field: Field, place: CellArea) -> Iterator[Run]:
    view, well = field.view, field.rules.well
    ended_from = well.height
    if view.phase == "over" and not (view.finished or field.is_final) and well.hidden:
        ended_from -= rows_ended(field.recent, well.height + HEADROOM, _ENDING_MS)
    for y, row in enumerate(view.hidden_rows + view.rows, -len(view.hidden_rows)):
        if y >= max(ended_from, 0) and skin.look == "pocket":
            row = RUBBLE * well.width
        if EMPTY in row or view.phase != "clearing":
            for x, letter in enumerate(row):
                if letter != EMPTY:
                    yield from place.stamp([(x, y)], skin.block(letter, greyed=y >= ended_from))


def large_figures(area: Area, figures: str, skin: Skin, style: Style) -> Iterator[Run]:
    """Write digits and colons three rows high, at the top of an area."""
    font = _PLAIN_FIGURES if skin.ascii_only else _LARGE_FIGURES
    glyphs = ["0123456789:".index(figure) for figure in figures]
    for y, row in enumerate(font):
        line = " ".join(row[4 * glyph : 4 * glyph + 3] for glyph in glyphs)
        yield centered(area, y, f" {line} ", style)


def _walls(skin: Skin, field: Field, area: Area) -> Iterator[Run]:
    well, floor = field.rules.well, "─" * int(area.width)
    danger_row = min(_DANGER_ROWS, well.height // 4) + sum(field.view.incoming)
    high_row = field.view.rows[min(danger_row, well.height - 1)]
    in_danger = skin.look == "prism" and high_row.strip(EMPTY)
    style = skin.text("bad") if in_danger else skin.edge
    for x in (area.x - 1, area.right):
        yield from filled(Area(x, area.y, 1, area.height), style, "│")
    yield Run(area.x - 1, area.bottom, f"╰{floor}╯", style)
    if not well.hidden:
        yield Run(area.x - 1, area.y - 1, f"╭{floor}╮", style)
