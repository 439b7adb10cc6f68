"""The well: how much room it needs, where it stands, and what is in it."""

from collections.abc import Iterable
from typing import NamedTuple

from prism_stack.app.outputs.frame import Field
from prism_stack.engine.events import Cell, Cleared, Ended
from prism_stack.engine.pieces import EMPTY, RUBBLE
from prism_stack.engine.rules import Rules
from prism_stack.frontends.terminal.cells import CellGrid, Style, TerminalInfo
from prism_stack.frontends.terminal.layout.skins import Skin, Tile

SMALLEST = (80, 24)
_HEADROOM = 3  # hidden rows on show, enough for any new piece
LEFT_COLUMNS, _RIGHT_COLUMNS = 21, 29  # of what stands beside it
PIECE_COLUMNS = 8  # of the widest piece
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


class Place(NamedTuple):
    """Where a well's top left visible cell is, and how many rows high a cell is."""

    x: int
    y: int
    zoom: int


def well_size(rules: Rules, zoom: int) -> tuple[int, int]:
    """The columns and rows of a well with its walls, floor, and the room above it."""
    well = rules.well
    return 2 * zoom * well.width + 2, zoom * well.height + _rows_above(rules, zoom) + 1


def _rows_above(rules: Rules, zoom: int) -> int:
    return zoom * min(rules.well.hidden, _HEADROOM) or 1


def _right_columns(zoom: int) -> int:
    """The next pieces grow with the well's cells."""
    return _RIGHT_COLUMNS + PIECE_COLUMNS * (zoom - 1)


def room_for(rules: Rules, zoom: int = 1) -> tuple[int, int]:
    columns, rows = well_size(rules, zoom)
    columns += LEFT_COLUMNS + _right_columns(zoom)
    return max(columns, SMALLEST[0]), max(rows, SMALLEST[1])


def place_in(terminal: TerminalInfo, rules: Rules) -> Place:
    """Make the cells as large as fits, and centre the well as far as its neighbours allow."""
    zoom = 1
    while (room := room_for(rules, zoom + 1))[0] <= terminal.columns and room[1] <= terminal.rows:
        zoom += 1
    columns, rows = well_size(rules, zoom)
    spare = terminal.columns - columns
    x = min(spare // 2, spare - _right_columns(zoom))
    return Place(x + 1, (terminal.rows - rows) // 2 + _rows_above(rules, zoom), zoom)


def stamp(grid: CellGrid, place: Place, cells: Iterable[Cell], tile: Tile) -> None:
    left, top, zoom = place
    for x, y in cells:
        for line in range(zoom):
            text = tile.low if line == zoom - 1 else tile.high
            grid.write(left + 2 * zoom * x, top + zoom * y + line, text * zoom, tile.style)


def draw_well(
    grid: CellGrid, skin: Skin, field: Field, place: Place, covered: bool = False
) -> None:
    view, well = field.view, field.rules.well
    _draw_walls(grid, skin, field, place)
    if covered:
        grid.fill(
            place.x, place.y, 2 * place.zoom * well.width, place.zoom * well.height, skin.edge, "/"
        )
        return
    empty = skin.empty.low.rjust(2 * place.zoom) * well.width
    grid.fill(place.x, place.y, len(empty), place.zoom * well.height, skin.empty.style)
    for y in range(1, well.height + 1):
        grid.write(place.x, place.y + y * place.zoom - 1, empty, skin.empty.style)

    if field.countdown:
        _large(grid, field.countdown, place, well.width, skin.text("warning", bold=True))
    elif field.readout and field.readout.large:
        _large(grid, field.readout.large, place, well.width, skin.faint)

    # The wipe comes first: where rows vanish at once, it must not hide those that settle.
    for what, age_ms in field.recent:
        if isinstance(what, Cleared) and age_ms < _WIPE_MS:
            half = well.width / 2
            left = [x for x in range(well.width) if abs(x + 0.5 - half) >= half * age_ms / _WIPE_MS]
            stamp(grid, place, ((x, y) for x in left for y in what.rows), skin.light)
    ended_from = _ended_from(field)
    shown = view.hidden_rows[-_HEADROOM:]
    for y, row in enumerate(shown + view.rows, -len(shown)):
        if y >= max(ended_from, 0) and skin.look == "pocket":
            row = RUBBLE * well.width
        if EMPTY in row or view.phase != "clearing":
            for x, letter in enumerate(row):
                if letter != EMPTY:
                    stamp(grid, place, [(x, y)], skin.block(letter, greyed=y >= ended_from))
    if view.piece:
        stamp(grid, place, (c for c in view.ghost if c[1] >= 0), skin.ghost(view.piece.kind))
        cells = (cell for cell in view.piece.cells if cell[1] >= -_HEADROOM)
        stamp(grid, place, cells, skin.block(view.piece.kind))
    for cell in {cell for mark in field.marks for cell in mark.cells if cell[1] >= -_HEADROOM}:
        roles = (mark.role for mark in field.marks if cell in mark.cells)
        stamp(grid, place, [cell], skin.mark(*roles))


def _large(grid: CellGrid, figures: str, place: Place, columns: int, style: Style) -> None:
    """Write figures three rows high in the upper part of a well."""
    font = _PLAIN_FIGURES if grid.terminal.ascii_only else _LARGE_FIGURES
    glyphs = ["0123456789:".index(figure) for figure in figures]
    for y, row in enumerate(font, place.y + 2 * place.zoom):
        line = " ".join(row[4 * glyph : 4 * glyph + 3] for glyph in glyphs)
        grid.write_centred(place.x, 2 * place.zoom * columns, y, f" {line} ", style)


def _draw_walls(grid: CellGrid, skin: Skin, field: Field, place: Place) -> None:
    well = field.rules.well
    width, height = 2 * place.zoom * well.width, place.zoom * well.height
    high_row = field.view.rows[min(_DANGER_ROWS, well.height // 4)]
    in_danger = skin.look == "prism" and high_row.strip(EMPTY)
    style = skin.text("bad") if in_danger else skin.edge
    for x in (place.x - 1, place.x + width):
        grid.fill(x, place.y, 1, height, style, "│")
    grid.write(place.x - 1, place.y + height, f"╰{'─' * width}╯", style)
    if not well.hidden:
        grid.write(place.x - 1, place.y - 1, f"╭{'─' * width}╮", style)


def _ended_from(field: Field) -> int:
    """The highest row that the ending has reached on its way up."""
    height = field.rules.well.height
    if field.view.phase != "over" or field.view.finished or not field.rules.well.hidden:
        return height
    age_ms = next((age for what, age in field.recent if isinstance(what, Ended)), _ENDING_MS)
    return height - (height + _HEADROOM) * age_ms // _ENDING_MS
