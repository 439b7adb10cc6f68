"""The one layout of all pages: a heading over a column of rows."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from prism_stack.app.page import (
    Button,
    Item,
    Listing,
    Page,
    Paragraph,
    Row,
    Table,
    rows_of,
    shares_a_row,
)
from prism_stack.scene.blocks import block
from prism_stack.scene.draw import Area, Box, Canvas, Shape, Stamp, Target, Text
from prism_stack.scene.lettering import fitted
from prism_stack.scene.palette import PRISM, SPECTRUM, TEXT, Theme, mix
from prism_stack.scene.widgets import Widgets, height_of

_GAP, _UPRIGHT_GAP = 8, 5
_DIALOG_MARGIN = 28
_HEADING_HEIGHTS = {"front": 130, "sheet": 58, "dialog": 58}


class DrawnPage(NamedTuple):
    shapes: tuple[Shape, ...]
    targets: tuple[Target, ...]


def aside_area(canvas: Canvas) -> Area:
    """Where the cells of a well go that is shown beside a page."""
    return Area(canvas.width / 2 + 160, 152, 280, 560)


class Column:
    """Some of a page's items, laid out in rows of one width."""

    def __init__(self, canvas: Canvas, items: Iterable[tuple[int, Item]], width: float) -> None:
        self._canvas = canvas
        self.width = width
        self.height = 0.0
        self._rows: list[tuple[Row, float, float]] = []
        gap = _UPRIGHT_GAP if canvas.is_upright else _GAP
        for number, row in enumerate(rows_of(items)):
            self.height += 12 * shares_a_row(row[0][1]) * (number > 0)
            for part in _wrapped(row) if canvas.is_upright else [row]:
                self.height += gap * bool(self._rows)
                height = max(height_of(canvas, item, width / len(part)) for _, item in part)
                self._rows.append((part, self.height, height))
                self.height += height

    def add_to(self, widgets: Widgets, x: float, y: float) -> None:
        for row, top, height in self._rows:
            places = _places(self._canvas, row, Area(x, y + top, self.width, height))
            for (index, item), place in zip(row, places, strict=True):
                widgets.add(index, item, place)


@lru_cache(maxsize=4)
def draw_page(
    canvas: Canvas, page: Page, beside_a_well: bool, high_contrast: bool, theme: Theme = PRISM
) -> DrawnPage:
    beside_a_well &= not canvas.is_upright
    column = Column(canvas, enumerate(page.items), _width(canvas, page))
    heading = _HEADING_HEIGHTS[page.style] - 10 * canvas.is_upright
    if canvas.is_upright and heading + column.height > canvas.height:  # prose gives way first
        essentials = (pair for pair in enumerate(page.items) if not isinstance(pair[1], Paragraph))
        column = Column(canvas, essentials, column.width)
    height = heading + column.height
    x = canvas.width / 2 - (440 if beside_a_well else column.width / 2)
    area = Area(x, round((canvas.height - height) / 2), column.width, height)
    widgets = Widgets(canvas, page.selected, theme)
    column.add_to(widgets, area.x, area.y + heading)
    shapes = _heading(canvas, page, area, high_contrast, theme) + widgets.shapes
    return DrawnPage(tuple(shapes), tuple(widgets.targets))


def _width(canvas: Canvas, page: Page) -> float:
    if page.style != "dialog":
        return min(940 if any(map(_needs_width, page.items)) else 500, canvas.width - 24)
    if all(isinstance(item, Button) for item in page.items):
        return 236
    return min(560, canvas.width - 44)


def _needs_width(item: Item) -> bool:
    is_an_entry = isinstance(item, Button) and not item.icon and bool(item.value)
    return is_an_entry or isinstance(item, Table | Listing)


def _wrapped(row: Row) -> list[Row]:
    """On a phone, tables stand one under another, and buttons two or three abreast."""
    abreast = 1 if isinstance(row[0][1], Table) else 2 if len(row) in (2, 4) else 3
    return [row[start : start + abreast] for start in range(0, len(row), abreast)]


def side_by_side(canvas: Canvas, row: Row, area: Area) -> list[Area]:
    """Give each button the width of its label, and an equal share of what is left."""
    words = [canvas.measure(item.label, 16, False) for _, item in row if isinstance(item, Button)]
    share = (area.width + _GAP - sum(words)) / len(words)
    places, x = [], area.x
    for width in words:
        places.append(area._replace(x=x, width=width + share - _GAP))
        x += width + share
    return places


def _places(canvas: Canvas, row: Row, area: Area) -> list[Area]:
    x, y, width, height = area
    first = row[0][1]
    gap = 20 if isinstance(first, Table) else _GAP
    each = (width + gap) / len(row) - gap
    if isinstance(first, Button) and first.inline:
        labels = (item.label for _, item in row if isinstance(item, Button))
        if any(canvas.measure(words, 16, False) > each - 16 for words in labels):
            return side_by_side(canvas, row, area)
        each = min(each, 240)
    x += (width + gap - len(row) * (each + gap)) / 2
    return [Area(x + number * (each + gap), y, each, height) for number in range(len(row))]


def _heading(
    canvas: Canvas, page: Page, area: Area, high_contrast: bool, theme: Theme
) -> list[Shape]:
    title = page.title.upper()
    if page.style == "front":
        blocks = [
            Stamp(block(letter, 28, high_contrast), area.x + number * 30, area.y)
            for number, letter in enumerate(SPECTRUM)
        ]
        logo = Text(area.x - 3, area.y + 92, title, 52, TEXT, True, spacing=5)
        return [*blocks, fitted(canvas, logo, area.width)]
    if page.style == "sheet":
        return [Text(area.x, area.y + 30, title, 30, TEXT, True, spacing=3)]
    edge = mix(theme.edge, theme.accent, 0.5) if page.tone == "plain" else theme.color(page.tone)
    return [
        Box(
            *area.grown(16 if canvas.is_upright else _DIALOG_MARGIN),
            theme.panel,
            theme.radius * 1.5,
            edge,
            2,
        ),
        fitted(
            canvas,
            Text(area.center_x, area.y + 28, title, 28, theme.color(page.tone), True, "center", 3),
            area.width,
        ),
    ]
