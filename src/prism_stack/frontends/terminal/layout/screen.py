"""Puts a whole display together as characters."""

from textwrap import wrap

from prism_stack.app.outputs.frame import Display, Field, Notice, Readout
from prism_stack.app.outputs.page import Button, Hint, Listing, Page, Paragraph, Table
from prism_stack.frontends.terminal.cells import Medium, Sheet, clipped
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


def fits(display: Display, medium: Medium) -> bool:
    columns, rows = _needs(display)
    return medium.columns >= columns and medium.rows >= rows


def heeds(key: str, display: Display, medium: Medium) -> bool:
    """Keys do nothing on a screen that cannot be seen, unless they lead out of it."""
    if fits(display, medium) or _shows_only_a_dialog(display, medium):
        return True
    return key == ALWAYS_PAUSES and not display.page


def _shows_only_a_dialog(display: Display, medium: Medium) -> bool:
    """A game that does not fit may still leave room for its menu."""
    columns, rows = _ROOM_FOR_A_DIALOG
    is_dialog = display.page is not None and display.page.style == "dialog"
    return is_dialog and medium.columns >= columns and medium.rows >= rows


def draw(display: Display, medium: Medium) -> Sheet:
    settings, field = display.settings, display.field
    skin = skin_for(display.look, medium.colors > 0, medium.ascii_only, settings.high_contrast)
    sheet = Sheet(medium, skin.ground)
    if not fits(display, medium):
        _too_small(sheet, skin, display)
    elif field and field.readout:
        _game(sheet, skin, display, field, field.readout)
    elif field and display.page and display.page.style == "study":
        _header(sheet, skin, display)
        draw_study(sheet, skin, display.page, field)
        _hint_line(sheet, skin, display.hints)
        _brief_notice(sheet, skin, display.notices)
    elif display.page:
        _menu(sheet, skin, display, display.page)
    return sheet


def _header(sheet: Sheet, skin: Skin, display: Display) -> None:
    sheet.write(1, 0, "PRISM STACK", skin.text(bold=True))
    caption = display.caption or (display.field.caption if display.field else "")
    status = " · ".join(filter(None, ["Sound off" * display.settings.muted, caption]))
    sheet.write_right(sheet.medium.columns - 1, 0, status.upper(), skin.text("quiet"))


def _game(sheet: Sheet, skin: Skin, display: Display, field: Field, readout: Readout) -> None:
    medium, page = sheet.medium, display.page
    place = wells.place_in(medium, field.rules)
    well_width = 2 * place.zoom * field.rules.well.width
    is_pause = bool(page) and field.view.phase != "over"
    _header(sheet, skin, display)
    wells.draw_well(sheet, skin, field, place, covered=is_pause and skin.look == "pocket")
    is_wide = page is not None and _dialog_width(page) > _NARROW_DIALOG
    if page and is_wide:  # it would leave only scraps of what stands beside the well
        _dialog(sheet, skin, page, medium.columns // 2)
        _hint_line(sheet, skin, display.hints)
    else:
        draw_beside(sheet, skin, field, readout, place, display.hints)
        if page:
            _dialog(sheet, skin, page, place.x + well_width // 2)
    if is_wide or field.replay_controls:
        _brief_notice(sheet, skin, display.notices)
    else:  # right of the well, so that it hides no piece
        left = place.x + well_width + 2
        width = min(medium.columns - left, _WIDEST_NOTICE)
        _notices(sheet, skin, _notice_lines(display.notices, width), left, width)


def _dialog_width(page: Page) -> int:
    """A plain list of short buttons fits inside the well, with a sentence above it."""
    items = page.items[1:] if isinstance(page.items[0], Paragraph) else page.items
    is_list = all(
        isinstance(item, Button) and not item.inline and len(item.label) <= _NARROW_DIALOG - 4
        for item in items
    )
    return _NARROW_DIALOG if is_list else _WIDE_DIALOG


def _dialog(sheet: Sheet, skin: Skin, page: Page, middle: int) -> None:
    width = _dialog_width(page)
    draw_page(sheet, skin, page, Room(middle - width // 2, 2, width, sheet.medium.rows - 4))


def _menu(sheet: Sheet, skin: Skin, display: Display, page: Page) -> None:
    medium, field = sheet.medium, display.field
    width = (
        _WIDE_PAGE if any(isinstance(item, Table | Listing) for item in page.items) else _PAGE_WIDTH
    )
    well_width, well_height = wells.well_size(field.rules, 1) if field else (-3, 0)
    x = (medium.columns - width - 3 - well_width) // 2
    if field:
        place = wells.Place(x + width + 4, (medium.rows - well_height) // 2 + 2, 1)
        wells.draw_well(sheet, skin, field, place)
        sheet.fill(0, 0, medium.columns, 1, skin.ground)  # a piece may turn up into the header
    _header(sheet, skin, display)
    notices = display.notices if page.style == "front" else ()
    lines = _notice_lines(notices, _WIDE_PAGE)[:_FRONT_NOTICE_LINES]
    draw_page(sheet, skin, page, Room(x, 1, width, medium.rows - 2 - len(lines)))
    _hint_line(sheet, skin, display.hints)
    if lines:
        _notices(sheet, skin, lines, (medium.columns - _WIDE_PAGE) // 2, _WIDE_PAGE)
    else:
        _brief_notice(sheet, skin, display.notices)


def _hint_line(sheet: Sheet, skin: Skin, hints: tuple[Hint, ...]) -> None:
    columns, y = sheet.medium.columns, sheet.medium.rows - 1
    while (length := sum(len(keys) + 1 + len(does) for keys, does in hints)) + len(hints) > columns:
        hints = hints[:-2] + hints[1:][-1:]  # the last one is the way out, so it stays
    gap = min(3, (columns - length) // max(len(hints), 1))
    x = (columns - length - gap * (len(hints) - 1)) // 2
    sheet.fill(0, y, columns, 1, skin.ground)
    for keys, does in hints:
        x = sheet.write(x, y, keys, skin.text(bold=True))
        x = sheet.write(x + 1, y, does, skin.text("quiet")) + gap


def _notice_lines(notices: tuple[Notice, ...], width: int) -> list[Notice]:
    lines = [n._replace(text=line) for n in notices for line in wrap(n.text, width - 2)]
    return lines[:_NOTICE_LINES]


def _notices(sheet: Sheet, skin: Skin, lines: list[Notice], x: int, width: int) -> None:
    for y, (line, is_warning) in enumerate(lines, sheet.medium.rows - 1 - len(lines)):
        sheet.fill(x, y, width if is_warning else len(line) + 2, 1, skin.chosen.panel)
        sheet.write(x + 1, y, line, skin.chosen.text("warning" if is_warning else "plain"))


def _brief_notice(sheet: Sheet, skin: Skin, notices: tuple[Notice, ...]) -> None:
    """A full page spares only the header. Warnings are printed whole when the game leaves."""
    if notices:
        (text, is_warning), room = notices[-1], sheet.medium.columns - 2
        sheet.fill(0, 0, room + 2, 1, skin.chosen.panel)
        style = skin.chosen.text("warning" if is_warning else "plain")
        sheet.write_centred(1, room, 0, clipped(text, room), style)


def _too_small(sheet: Sheet, skin: Skin, display: Display) -> None:
    columns, rows, _, _ = sheet.medium
    page, needs = display.page, _needs(display)
    has_menu = _shows_only_a_dialog(display, sheet.medium)
    remedy = "Enlarge it" if needs == wells.SMALLEST else "Enlarge it, choose a smaller board"
    text = "Too small: this needs {}×{}, not {}×{}.".format(*needs, columns, rows)
    way_out = "quit with Ctrl+C" if page else "press Esc"
    lines = wrap(f"{text} {remedy}, or {way_out}.", max(columns - 2, 1))
    if page and has_menu:
        _dialog(sheet, skin, page, columns // 2)
        _hint_line(sheet, skin, display.hints)
    for y, line in enumerate(lines, 0 if has_menu else max((rows - len(lines)) // 2, 0)):
        sheet.write_centred(0, columns, y, line, skin.text("warning", bold=True))
