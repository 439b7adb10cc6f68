"""Pages as cards: a title over a column of rows."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from prism_stack.app.outputs.page import (
    Button,
    Choice,
    Figure,
    Figures,
    Item,
    Page,
    Paragraph,
    rows_of,
)
from prism_stack.scene.draw import Area, Shape, Sprite, Stamp, Target
from prism_stack.scene.pocket.font import LINE, lines_of, width_of, write, zoom_within
from prism_stack.scene.pocket.layout import FINGER
from prism_stack.scene.pocket.pixels import INK, LILAC, PAPER, SHADE, card, slab, stitches

_PAD = 5
_ROOMY, _TIGHT = 17, 13  # heights of a control
_Controls = list[tuple[int, Button | Choice]]


class Card(NamedTuple):
    stamp: Stamp
    targets: tuple[Target, ...]


@lru_cache(maxsize=4)
def draw_page(page: Page, space: Area, middle: int, by_finger: bool) -> Card:
    """Centre the card on `middle` as far as its space allows; a long page is set tighter."""
    left, width = space.x, int(space.width)
    column = _PocketColumn(page, width, _ROOMY)
    if column.y > space.height - 6:
        column = _PocketColumn(page, width, FINGER if by_finger else _TIGHT)
    height = column.y + _PAD - 1
    top = max(min(middle - height // 2, space.bottom - height), space.y)
    sprite = Sprite(width + 2, height + 2, card(Area(0, 0, width, height)) + column.shapes)
    targets = tuple(
        target._replace(area=target.area._replace(x=target.area.x + left, y=target.area.y + top))
        for target in column.targets
    )
    return Card(Stamp(sprite, left, top), targets)


class _PocketColumn:
    """Lays a page out downward from the card's corner."""

    def __init__(self, page: Page, width: int, control_height: int) -> None:
        self.shapes: list[Shape] = []
        self.targets: list[Target] = []
        self.y = _PAD
        self._selected = page.selected
        self._room = width - 2 * _PAD
        self._right = width - _PAD
        self._control_height = control_height
        self._gap = 2 if control_height == _ROOMY else 0
        if page.style != "front":
            self._title(page.title.upper())
        for row in rows_of(enumerate(page.items)):
            self._row(row)

    def _title(self, title: str) -> None:
        zoom = zoom_within(title, self._room) if self._gap else 1
        self.y += 5 * bool(self._gap)  # clear of the kitten's paws
        self.shapes.append(write(_PAD + self._room / 2, self.y + 1, title, INK, "center", zoom))
        self.y += 7 * zoom + 4
        self.shapes += stitches(_PAD, self.y, self._room, SHADE)
        self.y += 3 + self._gap

    def _row(self, row: list[tuple[int, Item]]) -> None:
        match row[0][1]:
            case Figures(figures, large):
                for figure in figures:
                    (self._headline if large else self._figure)(figure)
                self.y += self._gap
            case Paragraph(text):
                self.y += self._gap
                for line in lines_of(text, self._room):
                    self.shapes.append(write(_PAD + self._room / 2, self.y, line, INK, "center"))
                    self.y += LINE
                self.y += self._gap
            case _:
                controls = [(i, item) for i, item in row if isinstance(item, Button | Choice)]
                for part in self._wrapped(controls):
                    self._controls(part)

    def _wrapped(self, row: _Controls) -> Iterator[_Controls]:
        """Halve a row until its labels fit."""
        if len(row) == 1 or sum(width_of(item.label) + 8 for _, item in row) <= self._room:
            yield row
        else:
            yield from self._wrapped(row[: len(row) // 2])
            yield from self._wrapped(row[len(row) // 2 :])

    def _headline(self, figure: Figure) -> None:
        beside = max(width_of(figure.label.upper()), width_of(figure.note))
        zoom = zoom_within(figure.value, self._room - beside - 4)
        self.shapes += [
            write(_PAD, self.y, figure.label.upper()),
            write(_PAD, self.y + LINE, figure.note, SHADE),
            write(self._right, self.y + 1, figure.value, INK, "right", zoom),
        ]
        self.y += 2 * LINE + self._gap

    def _figure(self, figure: Figure) -> None:
        self.shapes.append(write(_PAD, self.y, figure.label))
        if width_of(f"{figure.label} {figure.value}") > self._room:
            self.y += LINE
        self.shapes.append(write(self._right, self.y, figure.value, INK, "right"))
        note_x = _PAD + width_of(figure.label) + 6
        if figure.note and note_x + width_of(f"{figure.note} {figure.value}") > self._right:
            note_x, self.y = _PAD, self.y + LINE
        self.shapes.append(write(note_x, self.y, figure.note, SHADE))
        self.y += LINE

    def _controls(self, row: _Controls) -> None:
        """Neighbours share the spare room equally, so a long label gets a wide button."""
        spare = self._room + 2 - sum(width_of(item.label) for _, item in row)
        x = _PAD
        for index, item in row:
            width = width_of(item.label) + spare // len(row) - 2
            self._control(index, item, Area(x, self.y, width, self._control_height))
            x += width + 2
        self.y += self._control_height + max(self._gap, 1)

    def _control(self, index: int, item: Button | Choice, area: Area) -> None:
        chosen = index == self._selected
        tone, y = PAPER if chosen else INK, area.y + (area.height - 7) // 2
        self.shapes += slab(area, INK if chosen else LILAC)
        self.targets.append(Target(area, index))
        if isinstance(item, Button):
            self.shapes.append(write(area.center_x, y, item.label, tone, "center"))
            if chosen and area.width >= width_of(item.label) + 18:
                self.shapes.append(write(area.x + 3, y, "▶", tone))
            return
        middle = area.right - 32
        self.shapes.append(write(area.x + 6, y, item.label, tone))
        self.shapes.append(write(middle, y, item.value, tone, "center"))
        for step, arrow in ((-1, "◀"), (1, "▶")):
            x = middle + 22 * step
            self.shapes.append(write(x, y, arrow, tone, "center"))
            self.targets.append(Target(Area(x - 10, area.y, 20, area.height), index, step))
