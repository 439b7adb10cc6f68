"""How each kind of item on a page is written. The chosen one is marked, not only coloured."""

from textwrap import wrap
from typing import NamedTuple, assert_never

from prism_stack.app.outputs.page import (
    Button,
    Chart,
    Choice,
    Figures,
    Item,
    Listing,
    Paragraph,
    Slider,
    Table,
    Toggle,
    Tone,
)
from prism_stack.frontends.terminal.cells import CellGrid, truncated
from prism_stack.frontends.terminal.layout import chart
from prism_stack.frontends.terminal.layout.skins import Skin

_TRACK = 20
_ICON = 3
_TABLE_COLUMN = 7
_FIRST_LISTED = 20  # the width of a listing's first column


class Spot(NamedTuple):
    """Where an item goes. Details take a line of their own only where there is room."""

    x: int
    y: int
    width: int
    chosen: bool
    detailed: bool


def height_of(item: Item, width: int, detailed: bool) -> int:
    match item:
        case Button(icon=""):
            return 1
        case Button(detail=detail):
            return 1 + detailed * len(_detail_lines(detail, width - _ICON))
        case Toggle(detail=detail):
            return 1 + detailed * len(_detail_lines(detail, width))
        case Slider() | Choice():
            return 1
        case Figures(figures):
            return 3 if any(figure.note for figure in figures) else 2
        case Table(rows=rows):
            return 1 + len(rows)
        case Chart():
            return chart.height_of(item)
        case Listing(room=room):
            return 1 + room
        case Paragraph(text):
            return len(wrap(text, width))
        case _:
            assert_never(item)


def draw_item(grid: CellGrid, skin: Skin, item: Item, spot: Spot) -> None:
    x, y, width, _, _ = spot
    skin = skin.chosen if spot.chosen else skin
    right, plain, quiet = x + width - 1, skin.text(), skin.text("quiet")
    match item:
        case Button(enabled=False):
            grid.write_centred(x, width, y, item.label, quiet)
        case Button(icon="", value=value) if value:
            _entry(grid, skin, item, spot)
        case Button(icon=""):
            _plate(grid, skin, spot, 1)
            grid.write_centred(x, width, y, item.label, skin.text(bold=spot.chosen))
        case Button():
            _captioned(grid, skin, spot, item.label, item.detail, _ICON, item.tone)
            tile = skin.block(item.icon)
            grid.write(x + 2, y, tile.low, tile.style)
            start = grid.write_right(right, y, item.value, plain if spot.chosen else quiet)
            if item.option and spot.chosen:
                draw_stepper(grid, skin, start - 2 * bool(item.value), y, item.option.value)
        case Toggle():
            _captioned(grid, skin, spot, item.label, item.detail)
            style = skin.text("good", bold=True) if item.on else quiet
            grid.write_right(right, y, "● On " if item.on else "○ Off", style)
        case Slider():
            _captioned(grid, skin, spot, item.label)
            done = round(_TRACK * item.position / item.steps)
            start = grid.write_right(right - 8, y, "─" * (_TRACK - done), quiet)
            grid.write_right(start, y, "━" * done + "●", skin.text("accent"))
            grid.write_right(right, y, item.value, plain)
        case Choice():
            _captioned(grid, skin, spot, item.label)
            draw_stepper(grid, skin, right, y, item.value.center(3))
        case Figures(figures):
            each = width // len(figures)
            for number, (label, value, note, tone, _) in enumerate(figures):
                left = x + number * each + width % each // 2
                grid.write_centred(left, each, y, label.upper(), quiet)
                grid.write_centred(left, each, y + 1, value, skin.text(tone, bold=True))
                grid.write_centred(
                    left, each, y + 2, note, quiet if tone == "plain" else skin.text(tone)
                )
        case Table():
            _table(grid, skin, item, spot)
        case Chart():
            chart.draw_chart(grid, skin, item, x, y, width)
        case Listing():
            _listing(grid, skin, item, spot)
        case Paragraph(text, tone):
            for row, line in enumerate(wrap(text, width), y):
                grid.write_centred(x, width, row, line, skin.text(tone))
        case _:
            assert_never(item)


def _plate(grid: CellGrid, skin: Skin, spot: Spot, height: int) -> None:
    grid.fill(spot.x, spot.y, spot.width, height, skin.panel)
    if spot.chosen:
        grid.write(spot.x, spot.y, "▶", skin.text("accent"))


def _captioned(
    grid: CellGrid,
    skin: Skin,
    spot: Spot,
    label: str,
    detail: str = "",
    indent: int = 0,
    tone: Tone = "plain",
) -> None:
    lines = _detail_lines(detail, spot.width - indent) if spot.detailed else []
    _plate(grid, skin, spot, 1 + len(lines))
    grid.write(spot.x + 2 + indent, spot.y, label, skin.text(tone, bold=True))
    for y, line in enumerate(lines, spot.y + 1):
        grid.write(spot.x + 2 + indent, y, line, skin.text("quiet"))


def _detail_lines(detail: str, width: int) -> list[str]:
    return wrap(detail, width - 2)


def _entry(grid: CellGrid, skin: Skin, entry: Button, spot: Spot) -> None:
    """A line of a list, whose detail is a word of warning."""
    _captioned(grid, skin, spot, entry.label)
    left, right = spot.x + len(entry.label) + 3, spot.x + spot.width - 1
    left = grid.write(left, spot.y, entry.detail, skin.text("warning", bold=True))
    value = truncated(entry.value, right - left - 1)
    grid.write_right(right, spot.y, value, skin.text("plain" if spot.chosen else "quiet"))


def draw_stepper(grid: CellGrid, skin: Skin, right: int, y: int, value: str) -> None:
    start = grid.write_right(right, y, f"‹ {value} ›", skin.text("accent"))
    grid.write(start + 2, y, value, skin.text())


def _listing(grid: CellGrid, skin: Skin, listing: Listing, spot: Spot) -> None:
    x, top, width, _, _ = spot
    lines = (tuple(name.upper() for name in listing.heading), *listing.rows)
    _, *widest = (max(map(len, column)) for column in zip(*lines, strict=True))
    usual = (width - 3 - _FIRST_LISTED) // len(widest)
    rooms = [max(length + 2, usual) for length in widest]
    grid.fill(x, top, width, 1 + listing.room, skin.panel)
    for number, (first, *cells) in enumerate(lines, -1):
        y, chosen = top + 1 + number, number == listing.chosen
        row_skin = skin.chosen if chosen else skin
        style = skin.text("quiet", bold=True) if y == top else row_skin.text(bold=chosen)
        _plate(grid, row_skin, spot._replace(y=y, chosen=chosen), 1)
        grid.write(x + 2, y, first, style)
        right = x + width - 1
        for cell, room in zip(reversed(cells), reversed(rooms), strict=True):
            grid.write_right(right, y, cell, style)
            right -= room
    if not listing.rows:
        middle = top + listing.room // 2
        grid.write_centred(x, width, middle, listing.when_empty, skin.text("quiet"))


def _table(grid: CellGrid, skin: Skin, table: Table, spot: Spot) -> None:
    left, right = spot.x + 1, spot.x + spot.width - 1
    grid.fill(spot.x, spot.y, spot.width, 1 + len(table.rows), skin.panel)
    for y, (name, *cells) in enumerate((table.heading, *table.rows), spot.y):
        style = skin.text("accent", bold=True) if y == spot.y else skin.text()
        grid.write(left, y, name, style)
        if table.keycaps:
            grid.write_right(right, y, " ".join(cells), skin.text(bold=True))
        else:
            grid.write_right(right, y, "".join(cell.rjust(_TABLE_COLUMN) for cell in cells), style)
