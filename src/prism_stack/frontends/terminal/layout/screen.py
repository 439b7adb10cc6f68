"""Puts a whole display together as characters."""

from textwrap import wrap

from prism_stack.app.outputs.frame import Display, Field, Notice, Readout
from prism_stack.app.outputs.page import Button, Hint, Listing, Page, Paragraph, Table
from prism_stack.frontends.terminal.cells import CellGrid, TerminalInfo, truncated
from prism_stack.frontends.terminal.layout import well as wells
from prism_stack.frontends.terminal.layout.beside import draw_beside
from prism_stack.frontends.terminal.layout.pages import Room, draw_page
from prism_stack.frontends.terminal.layout.skins import Skin, skin_for
from prism_stack.frontends.terminal.layout.study import draw_study
from prism_stack.storage.bindings import ALWAYS_PAUSES

_PAGE_WIDTH, _WIDE_PAGE, _NARROW_DIALOG, _WIDE_DIALOG = 50, 78, 14, 54
_ROOM_FOR_A_DIALOG = (60, 20)
_NOTICE_LINES, _FRONT_NOTICE_LINES, _WIDEST_NOTICE = 14, 5, 60


def _needs(display: Display) -> tuple[int, int]:
    field = display.field
    return wells.room_for(field.rules) if field and field.readout else wells.SMALLEST


def fits(display: Display, terminal: TerminalInfo) -> bool:
    columns, rows = _needs(display)
    return terminal.columns >= columns and terminal.rows >= rows


def accepts_key(key: str, display: Display, terminal: TerminalInfo) -> bool:
    """Keys do nothing on a screen that cannot be seen, unless they lead out of it."""
    if fits(display, terminal) or _shows_only_a_dialog(display, terminal):
        return True
    return key == ALWAYS_PAUSES and not display.page


def _shows_only_a_dialog(display: Display, terminal: TerminalInfo) -> bool:
    """A game that does not fit may still leave room for its menu."""
    columns, rows = _ROOM_FOR_A_DIALOG
    is_dialog = display.page is not None and display.page.style == "dialog"
    return is_dialog and terminal.columns >= columns and terminal.rows >= rows


def draw(display: Display, terminal: TerminalInfo) -> CellGrid:
    settings, field = display.settings, display.field
    skin = skin_for(display.look, terminal.colors > 0, terminal.ascii_only, settings.high_contrast)
    grid = CellGrid(terminal, skin.ground)
    if not fits(display, terminal):
        _too_small(grid, skin, display)
    elif field and field.readout:
        _game(grid, skin, display, field, field.readout)
    elif field and display.page and display.page.style == "study":
        _header(grid, skin, display)
        draw_study(grid, skin, display.page, field)
        _hint_line(grid, skin, display.hints)
        _brief_notice(grid, skin, display.notices)
    elif display.page:
        _menu(grid, skin, display, display.page)
    return grid


def _header(grid: CellGrid, skin: Skin, display: Display) -> None:
    grid.write(1, 0, "PRISM STACK", skin.text(bold=True))
    caption = display.caption or (display.field.caption if display.field else "")
    status = " · ".join(filter(None, ["Sound off" * display.settings.muted, caption]))
    grid.write_right(grid.terminal.columns - 1, 0, status.upper(), skin.text("quiet"))


def _game(grid: CellGrid, skin: Skin, display: Display, field: Field, readout: Readout) -> None:
    terminal, page = grid.terminal, display.page
    place = wells.place_in(terminal, field.rules)
    well_width = 2 * place.zoom * field.rules.well.width
    is_pause = bool(page) and field.view.phase != "over"
    _header(grid, skin, display)
    wells.draw_well(grid, skin, field, place, covered=is_pause and skin.look == "pocket")
    is_wide = page is not None and _dialog_width(page) > _NARROW_DIALOG
    if page and is_wide:  # it would leave only scraps of what stands beside the well
        _dialog(grid, skin, page, terminal.columns // 2)
        _hint_line(grid, skin, display.hints)
    else:
        draw_beside(grid, skin, field, readout, place, display.hints)
        if page:
            _dialog(grid, skin, page, place.x + well_width // 2)
    if is_wide or field.replay_controls:
        _brief_notice(grid, skin, display.notices)
    else:  # right of the well, so that it hides no piece
        left = place.x + well_width + 2
        width = min(terminal.columns - left, _WIDEST_NOTICE)
        _notices(grid, skin, _notice_lines(display.notices, width), left, width)


def _dialog_width(page: Page) -> int:
    """A plain list of short buttons fits inside the well, with a sentence above it."""
    items = page.items[1:] if isinstance(page.items[0], Paragraph) else page.items
    is_list = all(
        isinstance(item, Button) and not item.inline and len(item.label) <= _NARROW_DIALOG - 4
        for item in items
    )
    return _NARROW_DIALOG if is_list else _WIDE_DIALOG


def _dialog(grid: CellGrid, skin: Skin, page: Page, middle: int) -> None:
    width = _dialog_width(page)
    draw_page(grid, skin, page, Room(middle - width // 2, 2, width, grid.terminal.rows - 4))


def _menu(grid: CellGrid, skin: Skin, display: Display, page: Page) -> None:
    terminal, field = grid.terminal, display.field
    width = (
        _WIDE_PAGE if any(isinstance(item, Table | Listing) for item in page.items) else _PAGE_WIDTH
    )
    well_width, well_height = wells.well_size(field.rules, 1) if field else (-3, 0)
    x = (terminal.columns - width - 3 - well_width) // 2
    if field:
        place = wells.Place(x + width + 4, (terminal.rows - well_height) // 2 + 2, 1)
        wells.draw_well(grid, skin, field, place)
        grid.fill(0, 0, terminal.columns, 1, skin.ground)  # a piece may turn up into the header
    _header(grid, skin, display)
    notices = display.notices if page.style == "front" else ()
    lines = _notice_lines(notices, _WIDE_PAGE)[:_FRONT_NOTICE_LINES]
    draw_page(grid, skin, page, Room(x, 1, width, terminal.rows - 2 - len(lines)))
    _hint_line(grid, skin, display.hints)
    if lines:
        _notices(grid, skin, lines, (terminal.columns - _WIDE_PAGE) // 2, _WIDE_PAGE)
    else:
        _brief_notice(grid, skin, display.notices)


def _hint_line(grid: CellGrid, skin: Skin, hints: tuple[Hint, ...]) -> None:
    columns, y = grid.terminal.columns, grid.terminal.rows - 1
    while (length := sum(len(keys) + 1 + len(does) for keys, does in hints)) + len(hints) > columns:
        hints = hints[:-2] + hints[1:][-1:]  # the last one is the way out, so it stays
    gap = min(3, (columns - length) // max(len(hints), 1))
    x = (columns - length - gap * (len(hints) - 1)) // 2
    grid.fill(0, y, columns, 1, skin.ground)
    for keys, does in hints:
        x = grid.write(x, y, keys, skin.text(bold=True))
        x = grid.write(x + 1, y, does, skin.text("quiet")) + gap


def _notice_lines(notices: tuple[Notice, ...], width: int) -> list[Notice]:
    lines = [n._replace(text=line) for n in notices for line in wrap(n.text, width - 2)]
    return lines[:_NOTICE_LINES]


def _notices(grid: CellGrid, skin: Skin, lines: list[Notice], x: int, width: int) -> None:
    for y, (line, is_warning) in enumerate(lines, grid.terminal.rows - 1 - len(lines)):
        grid.fill(x, y, width if is_warning else len(line) + 2, 1, skin.chosen.panel)
        grid.write(x + 1, y, line, skin.chosen.text("warning" if is_warning else "plain"))


def _brief_notice(grid: CellGrid, skin: Skin, notices: tuple[Notice, ...]) -> None:
    """A full page spares only the header. Warnings are printed whole when the game leaves."""
    if notices:
        (text, is_warning), room = notices[-1], grid.terminal.columns - 2
        grid.fill(0, 0, room + 2, 1, skin.chosen.panel)
        style = skin.chosen.text("warning" if is_warning else "plain")
        grid.write_centred(1, room, 0, truncated(text, room), style)


def _too_small(grid: CellGrid, skin: Skin, display: Display) -> None:
    columns, rows, _, _ = grid.terminal
    page, needs = display.page, _needs(display)
    has_menu = _shows_only_a_dialog(display, grid.terminal)
    remedy = "Enlarge it" if needs == wells.SMALLEST else "Enlarge it, choose a smaller board"
    text = "Too small: this needs {}×{}, not {}×{}.".format(*needs, columns, rows)
    way_out = "quit with Ctrl+C" if page else "press Esc"
    lines = wrap(f"{text} {remedy}, or {way_out}.", max(columns - 2, 1))
    if page and has_menu:
        _dialog(grid, skin, page, columns // 2)
        _hint_line(grid, skin, display.hints)
    for y, line in enumerate(lines, 0 if has_menu else max((rows - len(lines)) // 2, 0)):
        grid.write_centred(0, columns, y, line, skin.text("warning", bold=True))
