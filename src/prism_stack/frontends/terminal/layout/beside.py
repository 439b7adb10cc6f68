"""What stands beside a well: hold and figures on its left, next and hints on its right."""

from prism_stack.app.outputs.formatting import call_out
from prism_stack.app.outputs.frame import Field, Readout
from prism_stack.app.outputs.page import Hint, Tone
from prism_stack.engine.rules import Rules
from prism_stack.frontends.terminal.cells import CellGrid
from prism_stack.frontends.terminal.layout.replay_controls import (
    CONTROL_ROWS,
    draw_buttons,
    draw_controls,
)
from prism_stack.frontends.terminal.layout.skins import Skin, Tile
from prism_stack.frontends.terminal.layout.well import LEFT_COLUMNS, PIECE_COLUMNS, Place, stamp
from prism_stack.scene.buttons import buttons_of

_FEWEST_ROWS = 20  # even beside a low well
_PANEL_COLUMNS = LEFT_COLUMNS - 2
_FIGURE_COLUMNS, _FIGURE_ROWS = _PANEL_COLUMNS - 2, 11
_HINT_COLUMNS = 17
_CALL_OUT_ROWS = 5
_CALL_OUT_TONES: dict[str, Tone] = {"streak": "warning", "points": "quiet", "level": "good"}
_CALL_OUT_PIECES = {"spin": "T", "quad": "I"}


def draw_beside(
    grid: CellGrid,
    skin: Skin,
    field: Field,
    readout: Readout,
    place: Place,
    hints: tuple[Hint, ...],
) -> None:
    well, zoom = field.rules.well, place.zoom
    height = max(zoom * well.height, _FEWEST_ROWS)
    top = min(place.y - (height - zoom * well.height) // 2, grid.terminal.rows - height)

    left = place.x - LEFT_COLUMNS
    if field.rules.has_hold:
        _hold(grid, skin, field, Place(left, top, min(zoom, 2)))
    _call_out(grid, skin, field, left + _PANEL_COLUMNS, top + height // 2 - 1 - _CALL_OUT_ROWS)
    _figures(grid, skin, readout, left, top + height - _FIGURE_ROWS)
    for mark in field.marks:
        grid.write_right(left + _PANEL_COLUMNS, top - 1, mark.label, skin.text("good", bold=True))

    right, width = place.x + 2 * zoom * well.width + 2, PIECE_COLUMNS * zoom + 2
    if field.view.next:
        _next(grid, skin, field, Place(right, top, zoom), width)
    x = right + width + 2
    _hints(grid, skin, hints, x, top + 1)
    if replay_controls := field.replay_controls:
        buttons = buttons_of(field.rules)
        draw_buttons(grid, skin, buttons, replay_controls.pressed, x, top + len(hints) + 3)
        y = top + height - CONTROL_ROWS
        draw_controls(grid, skin, replay_controls, right, y, width + _HINT_COLUMNS)


def _hold(grid: CellGrid, skin: Skin, field: Field, corner: Place) -> None:
    (x, y, zoom), view = corner, field.view
    _panel(grid, skin, x, y, _PANEL_COLUMNS, 2 + 2 * zoom, "Hold")
    if view.hold:
        tile = skin.block(view.hold, greyed=not view.can_hold)
        _piece(grid, field.rules, view.hold, Place(x + _PANEL_COLUMNS // 2, y + 1, zoom), tile)


def _next(grid: CellGrid, skin: Skin, field: Field, corner: Place, width: int) -> None:
    x, y, zoom = corner
    each = 2 * zoom + 1
    _panel(grid, skin, x, y, width, len(field.view.next) * each + 2, "Next")
    for number, kind in enumerate(field.view.next):
        middle = Place(x + width // 2, y + 2 + number * each, zoom)
        _piece(grid, field.rules, kind, middle, skin.block(kind))


def _hints(grid: CellGrid, skin: Skin, hints: tuple[Hint, ...], x: int, top: int) -> None:
    tab = max((len(hint.keys) for hint in hints), default=0) + 1
    for y, (keys, does) in enumerate(hints, top):
        grid.write(x, y, keys, skin.text(bold=True))
        grid.write(x + tab, y, does, skin.text("quiet"))


def _panel(grid: CellGrid, skin: Skin, x: int, y: int, width: int, height: int, name: str) -> None:
    grid.fill(x, y, width, height, skin.panel)
    grid.write(x + 1, y, name.upper(), skin.text("quiet", bold=True))


def _piece(grid: CellGrid, rules: Rules, kind: str, middle: Place, tile: Tile) -> None:
    cells = next(shape for shape in rules.shapes if shape.kind == kind).orientations[0]
    xs = [x for x, _ in cells]
    x = middle.x - (min(xs) + max(xs) + 1) * middle.zoom
    stamp(grid, middle._replace(x=x, y=middle.y - cells[0][1] * middle.zoom), cells, tile)


def _call_out(grid: CellGrid, skin: Skin, field: Field, right: int, top: int) -> None:
    lines = [line for line in call_out(field.recent)[0] if line.text != "+0"]
    for y, (role, text) in enumerate(lines[:_CALL_OUT_ROWS], top + (len(lines) < _CALL_OUT_ROWS)):
        tone = skin.text(_CALL_OUT_TONES.get(role, "plain"), bold=True)
        style = skin.piece_text(_CALL_OUT_PIECES[role]) if role in _CALL_OUT_PIECES else tone
        grid.write_right(right, y, text, style)


def _figures(grid: CellGrid, skin: Skin, readout: Readout, left: int, top: int) -> None:
    headline, quiet, x = readout.headline, skin.text("quiet"), left + 1
    _panel(grid, skin, left, top, _PANEL_COLUMNS, _FIGURE_ROWS, headline.label)
    grid.write(x, top + 1, headline.value, skin.text(bold=True))
    grid.write(
        x, top + 2, headline.note, quiet if headline.tone == "plain" else skin.text(headline.tone)
    )
    for column, figure in zip((x, x + _PANEL_COLUMNS // 2), readout.pair, strict=True):
        grid.write(column, top + 4, figure.label.upper(), skin.text("quiet", bold=True))
        grid.write(column, top + 5, figure.value, skin.text(bold=True))
    grid.write(x, top + 6, "─" * _FIGURE_COLUMNS, skin.edge)
    grid.write(x, top + 6, "━" * round(_FIGURE_COLUMNS * readout.progress), skin.text("accent"))
    grid.write(x, top + 7, _briefly(readout.progress_note), quiet)
    grid.write(x, top + 9, "" if readout.time == headline.value else readout.time, skin.text())
    grid.write(x, top + 10, readout.pace, quiet)


def _briefly(note: str) -> str:
    """A note that is too long loses its unit, as in "10 to level 2"."""
    words = note.split()
    return note if len(note) <= _FIGURE_COLUMNS else " ".join(words[:1] + words[2:])
