"""The one layout of all pages: a heading over a column of rows."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from prism_stack.app.page import Button, Item, Page, Table
from prism_stack.scene.blocks import block
from prism_stack.scene.draw import Area, Box, Canvas, Shape, Stamp, Target, Text
from prism_stack.scene.palette import PANEL, SPECTRUM, TEXT, TONES, WELL_EDGE
from prism_stack.scene.widgets import Widgets, height_of

_GAP = 8
_DIALOG_MARGIN = 28
_HEADING_HEIGHTS = {"front": 130, "sheet": 58, "dialog": 58}

_Row = list[tuple[int, Item]]


class DrawnPage(NamedTuple):
    shapes: tuple[Shape, ...]
    targets: tuple[Target, ...]


def aside_area(canvas: Canvas) -> Area:
    """Where the cells of a well go that is shown beside a page."""
    return Area(canvas.width / 2 + 160, 152, 280, 560)


@lru_cache(maxsize=4)
def draw_page(canvas: Canvas, page: Page, beside_a_well: bool, high_contrast: bool) -> DrawnPage:
    width = _width(page, beside_a_well)
    x = canvas.width / 2 - (440 if beside_a_well else width / 2)
    rows = _rows(page.items)
    heights = [max(height_of(canvas, item, width / len(row)) for _, item in row) for row in rows]
    gaps = [_GAP + 12 * _shares_a_row(row[0][1]) * (number > 0) for number, row in enumerate(rows)]
    height = _HEADING_HEIGHTS[page.style] + sum(heights) + sum(gaps) - _GAP
    area = Area(x, round((canvas.height - height) / 2), width, height)

    widgets = Widgets(canvas, page.selected)
    y = area.y + _HEADING_HEIGHTS[page.style] - _GAP
    for row, row_height, gap in zip(rows, heights, gaps, strict=True):
        y += gap
        for (index, item), place in zip(row, _places(row, x, y, width, row_height), strict=True):
            widgets.add(index, item, place)
        y += row_height
    shapes = _heading(page, area, high_contrast) + widgets.shapes
    return DrawnPage(tuple(shapes), tuple(widgets.targets))


def _width(page: Page, beside_a_well: bool) -> float:
    if page.style == "dialog":
        return 236 if all(isinstance(item, Button) for item in page.items) else 420
    return 500 if beside_a_well else 940


def _shares_a_row(item: Item) -> bool:
    return isinstance(item, Table) or (isinstance(item, Button) and item.inline)


def _rows(items: tuple[Item, ...]) -> list[_Row]:
    def row_key(numbered: tuple[int, Item]) -> object:
        return type(numbered[1]) if _shares_a_row(numbered[1]) else numbered[0]

    return [list(row) for _, row in groupby(enumerate(items), row_key)]


def _places(row: _Row, x: float, y: float, width: float, height: float) -> list[Area]:
    first = row[0][1]
    gap = 20 if isinstance(first, Table) else _GAP
    each = (width + gap) / len(row) - gap
    if isinstance(first, Button) and first.inline:
        each = min(each, 240)
    x += (width + gap - len(row) * (each + gap)) / 2
    return [Area(x + number * (each + gap), y, each, height) for number in range(len(row))]


def _heading(page: Page, area: Area, high_contrast: bool) -> list[Shape]:
    title = page.title.upper()
    if page.style == "front":
        blocks = [
            Stamp(block(letter, 28, high_contrast), area.x + number * 30, area.y)
            for number, letter in enumerate(SPECTRUM)
        ]
        return [*blocks, Text(area.x - 4, area.y + 92, title, 52, TEXT, True, spacing=5)]
    if page.style == "sheet":
        return [Text(area.x, area.y + 30, title, 30, TEXT, True, spacing=3)]
    edge = WELL_EDGE if page.tone == "plain" else TONES[page.tone]
    return [
        Box(*area.grown(_DIALOG_MARGIN), PANEL, 18, edge, 2),
        Text(area.center_x, area.y + 28, title, 28, TONES[page.tone], True, "center", 3),
    ]
