"""Puts a whole display together as characters."""

from textwrap import wrap

from prism_stack.app.frame import Display, Field, Notice, Readout
from prism_stack.app.page import Button, Hint, Listing, Page, Table
from prism_stack.frontends.terminal.cells import Medium, Sheet
from prism_stack.frontends.terminal.layout import field as fields
from prism_stack.frontends.terminal.layout.pages import Room, draw_page
from prism_stack.frontends.terminal.layout.skins import Skin, skin_for
from prism_stack.frontends.terminal.layout.study import draw_study

_PAGE_WIDTH, _WIDE_PAGE, _PAUSE_WIDTH, _RESULT_WIDTH = 50, 78, 14, 54
_NOTICE_LINES = 14


def _needs(display: Display) -> tuple[int, int]:
    field = display.field
    return fields.room_for(field.rules) if field and field.readout else fields.SMALLEST


def fits(display: Display, medium: Medium) -> bool:
    columns, rows = _needs(display)
    return medium.columns >= columns and medium.rows >= rows


def shows_the_controls(display: Display, medium: Medium) -> bool:
    """A game that does not fit may still leave room for its menu, which is the way out."""
    is_dialog = bool(display.page and display.page.style == "dialog")
    return fits(display, medium) or (is_dialog and medium.columns >= 60 and medium.rows >= 20)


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
    place = fields.place_in(medium, field.rules)
    well_width = 2 * place.zoom * field.rules.well.width
    is_pause = bool(page) and field.view.phase != "over"
    _header(sheet, skin, display)
    fields.draw_well(sheet, skin, field, place, covered=is_pause and skin.look == "pocket")
    if page and not is_pause:  # the result covers the figures, and says more than they did
        _dialog(sheet, skin, page, medium.columns // 2)
        _hint_line(sheet, skin, display.hints)
    else:
        fields.draw_beside(sheet, skin, field, readout, place, display.hints)
        if page:
            _dialog(sheet, skin, page, place.x + well_width // 2)
    if (page and not is_pause) or field.transport:
        _brief_notice(sheet, skin, display.notices)
    else:  # right of the well, so that it hides no piece
        left = place.x + well_width + 2
        width = min(medium.columns - left, 60)
        _notices(sheet, skin, _notice_lines(display.notices, width), left, width)


def _dialog(sheet: Sheet, skin: Skin, page: Page, middle: int) -> None:
    width = _PAUSE_WIDTH if all(isinstance(item, Button) for item in page.items) else _RESULT_WIDTH
    draw_page(sheet, skin, page, Room(middle - width // 2, 2, width, sheet.medium.rows - 4))


def _menu(sheet: Sheet, skin: Skin, display: Display, page: Page) -> None:
    medium, field = sheet.medium, display.field
    width = (
        _WIDE_PAGE if any(isinstance(item, Table | Listing) for item in page.items) else _PAGE_WIDTH
    )
    well_width, well_height = fields.well_size(field.rules, 1) if field else (-3, 0)
    x = (medium.columns - width - 3 - well_width) // 2
    _header(sheet, skin, display)
    if field:
        place = fields.Place(x + width + 4, (medium.rows - well_height) // 2 + 2, 1)
        fields.draw_well(sheet, skin, field, place)
    lines = _notice_lines(display.notices, _WIDE_PAGE)[:5] if page.style == "front" else []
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
        sheet.fill(x, y, width if is_warning else len(line) + 2, 1, skin.chosen)
        sheet.write(x + 1, y, line, skin.text("warning" if is_warning else "plain"))


def _brief_notice(sheet: Sheet, skin: Skin, notices: tuple[Notice, ...]) -> None:
    """A full page spares only the header. Warnings are printed whole when the game leaves."""
    if notices:
        (text, is_warning), room = notices[-1], sheet.medium.columns - 2
        sheet.fill(0, 0, room + 2, 1, skin.chosen)
        text = text if len(text) <= room else text[: room - 3] + "..."
        sheet.write_centred(1, room, 0, text, skin.text("warning" if is_warning else "plain"))


def _too_small(sheet: Sheet, skin: Skin, display: Display) -> None:
    columns, rows, _, _ = sheet.medium
    page, needs = display.page, _needs(display)
    has_menu = shows_the_controls(display, sheet.medium)
    remedy = "Enlarge it" if needs == fields.SMALLEST else "Enlarge it, choose a smaller board"
    text = "Too small: this needs {}×{}, not {}×{}.".format(*needs, columns, rows)
    lines = wrap(f"{text} {remedy}, or quit with Ctrl+C.", max(columns, 1))
    if page and has_menu:
        _dialog(sheet, skin, page, columns // 2)
        _hint_line(sheet, skin, display.hints)
    for y, line in enumerate(lines, 0 if has_menu else max((rows - len(lines)) // 2, 0)):
        sheet.write_centred(0, columns, y, line, skin.text("warning", bold=True))
