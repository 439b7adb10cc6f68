"""Items in rows of one width, set closer together when the room is short."""

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from prism_stack.app.outputs.page import (
    Button,
    Chart,
    Choice,
    Figures,
    Item,
    Listing,
    Paragraph,
    Row,
    Slider,
    Table,
    Toggle,
    rows_of,
    shares_a_row,
)
from prism_stack.scene import tables
from prism_stack.scene.draw import FINGER, Area, Canvas
from prism_stack.scene.lettering import wrapped
from prism_stack.scene.widgets import Widgets

_GAP = 8
_WIDEST_BUTTON = 300  # of those that share a row of a wide page


class _Span(NamedTuple):
    usual: float
    least: float

    def squeezed(self, share: float) -> int:
        return int(self.usual - share * (self.usual - self.least))


class Column:
    """`fits` tells whether the rows could be brought within `room`."""

    def __init__(
        self, canvas: Canvas, items: Iterable[tuple[int, Item]], width: float, room: float
    ) -> None:
        self._canvas = canvas
        self.width = width
        planned: list[tuple[Row, _Span, _Span]] = []
        above: Item | None = None
        for row in rows_of(items):
            for part in _wrapped(row) if canvas.is_upright else [row]:
                height = max(_height(canvas, item, width) for _, item in part)
                planned.append((part, _gap(canvas, above, part[0][1]), height))
                above = part[0][1]
        usual = sum(gap.usual + height.usual for _, gap, height in planned)
        least = sum(gap.least + height.least for _, gap, height in planned)
        self.fits = least <= room
        squeeze = min(max(usual - room, 0) / max(usual - least, 1), 1)
        self.height = 0
        self._rows: list[tuple[Row, int, int]] = []
        for row, gap, height in planned:
            top = self.height + gap.squeezed(squeeze)
            self.height = top + height.squeezed(squeeze)
            self._rows.append((row, top, self.height - top))

    def add_to(self, widgets: Widgets, x: float, y: float) -> None:
        for row, top, height in self._rows:
            places = _places(self._canvas, row, Area(x, y + top, self.width, height))
            for (index, item), place in zip(row, places, strict=True):
                widgets.add(index, item, place)


def _gap(canvas: Canvas, above: Item | None, item: Item) -> _Span:
    """Buttons stand a little apart from the other kinds of item above them."""
    if above is None:
        return _Span(0, 0)
    apart = _is_a_plain_button(item) and not _is_a_plain_button(above)
    apart &= shares_a_row(item) or isinstance(above, Figures)
    usual, least = (5, 3) if canvas.is_upright else (_GAP, 5)
    return _Span(usual + 12 * apart, least + 4 * apart)


def _is_a_plain_button(item: Item) -> bool:
    return isinstance(item, Button) and not (item.icon or item.value)


def _height(canvas: Canvas, item: Item, width: float) -> _Span:
    match item:
        case Button(icon="", value=""):
            return _Span(FINGER, FINGER)
        case Button(icon=""):
            return _Span(50, FINGER) if canvas.is_upright else _Span(36, 30)
        case Button() | Toggle() | Choice():
            return _Span(56, FINGER)
        case Slider():
            return _Span(56, 52 if canvas.is_upright else FINGER)
        case Figures(figures, large):
            least = (78 if large else 54) + 20 * any(figure.note for figure in figures)
            return _Span(least + 10, least)
        case Table(rows=rows):
            pitches = (27, 25) if canvas.is_upright else (33, 27)
            return _Span(*(tables.TABLE_MARGINS + len(rows) * pitch for pitch in pitches))
        case Chart():
            return _Span(136, 90)
        case Listing(room=room):  # few rows are asked for when they are meant for fingers
            height = tables.LISTING_MARGINS + room * (28 if room > 5 else FINGER)
            return _Span(height, height)
        case Paragraph(text):
            height = len(wrapped(canvas, text, tables.PROSE_SIZE, width)) * tables.PROSE_LINE
            return _Span(height + 16, height + 4)
        case _:
            assert_never(item)


def _wrapped(row: Row) -> list[Row]:
    """On a phone, tables stand one under another, and buttons two or three abreast."""
    abreast = 1 if isinstance(row[0][1], Table) else 2 if len(row) in (2, 4) else 3
    return [row[start : start + abreast] for start in range(0, len(row), abreast)]


def side_by_side(canvas: Canvas, row: Row, area: Area) -> list[Area]:
    """Give each button the width of its label, and an equal share of what is left."""
    words = [
        canvas.measure(item.label, 16, item.tone == "accent")
        for _, item in row
        if isinstance(item, Button)
    ]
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
        each = each if canvas.is_upright else min(each, _WIDEST_BUTTON)
    x += (width + gap - len(row) * (each + gap)) / 2
    return [Area(x + number * (each + gap), y, each, height) for number in range(len(row))]
