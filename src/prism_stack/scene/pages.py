"""The one layout of all pages: a heading over a column of rows."""

from functools import lru_cache

from prism_stack.app.outputs.page import Button, Item, Listing, Page, Paragraph, Table
from prism_stack.scene.blocks import block
from prism_stack.scene.column import Column
from prism_stack.scene.draw import Area, Box, Canvas, Drawn, Shape, Stamp, Text
from prism_stack.scene.lettering import fitted
from prism_stack.scene.palette import PRISM, SPECTRUM, TEXT, Theme, mix
from prism_stack.scene.widgets import Widgets

_HEADING_HEIGHTS = {"front": 130, "sheet": 54, "dialog": 58}
_LEAST_MARGIN = 22


def aside_area(canvas: Canvas) -> Area:
    """Where the cells of a well go that is shown beside a page."""
    return Area(canvas.width / 2 + 160, 152, 280, 560)


@lru_cache(maxsize=4)
def has_room_for(canvas: Canvas, page: Page) -> bool:
    return _column(canvas, page, with_prose=True).fits


@lru_cache(maxsize=4)
def draw_page(
    canvas: Canvas, page: Page, middle: float, high_contrast: bool, theme: Theme = PRISM
) -> Drawn:
    """Draw a page about the upright line at `middle`. Prose gives way if the rest needs it to."""
    column = _column(canvas, page, with_prose=True)
    if not column.fits:
        column = _column(canvas, page, with_prose=False)
    heading = _heading_height(canvas, page)
    height, (top, bottom) = heading + column.height, _limits(canvas, page)
    y = max(min((canvas.height - height) // 2, bottom - height), top)
    x = max(middle - column.width / 2, min(_LEAST_MARGIN, (canvas.width - column.width) / 2))
    area = Area(x, y, column.width, height)
    widgets = Widgets(canvas, page.selected, theme)
    widgets.shapes += _heading(canvas, page, area, high_contrast, theme)
    column.add_to(widgets, area.x, area.y + heading)
    return widgets.drawn()


def _column(canvas: Canvas, page: Page, with_prose: bool) -> Column:
    items = (row for row in enumerate(page.items) if with_prose or type(row[1]) is not Paragraph)
    top, bottom = _limits(canvas, page)
    return Column(canvas, items, _width(canvas, page), bottom - top - _heading_height(canvas, page))


def _heading_height(canvas: Canvas, page: Page) -> int:
    return _HEADING_HEIGHTS[page.style] - 10 * canvas.is_upright


def _dialog_margin(canvas: Canvas) -> int:
    return 16 if canvas.is_upright else 28


def _limits(canvas: Canvas, page: Page) -> tuple[float, float]:
    """A wide page keeps clear of the hints, and of the header that all but a front page have."""
    top, below = (10, 10) if canvas.is_upright else (32 if page.style == "front" else 76, 68)
    margin = _dialog_margin(canvas) * (page.style == "dialog")
    return top + margin, canvas.height - below - margin


def _width(canvas: Canvas, page: Page) -> float:
    if page.style != "dialog":
        return min(940 if any(map(_needs_width, page.items)) else 500, canvas.width - 24)
    if all(isinstance(item, Button) for item in page.items):
        return 200 if canvas.is_upright else 236
    return min(560, canvas.width - 2 * _LEAST_MARGIN)


def _needs_width(item: Item) -> bool:
    is_an_entry = isinstance(item, Button) and not item.icon and bool(item.value)
    return is_an_entry or isinstance(item, Table | Listing)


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
    words = Text(area.center_x, area.y + 28, title, 28, theme.color(page.tone), True, "center", 3)
    card = area.grown(_dialog_margin(canvas))
    return [Box(*card, theme.panel, theme.radius * 1.5, edge, 2), fitted(canvas, words, area.width)]
