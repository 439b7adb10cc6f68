"""The layout of a study: a board, and beside or below it the page that speaks of it."""

from functools import lru_cache
from typing import NamedTuple

from prism_stack.app.frame import Field
from prism_stack.app.page import Button, Chart, Figures, Page, Row, rows_of
from prism_stack.scene.blocks import piece_at
from prism_stack.scene.draw import Area, Box, Canvas, Shape, Text
from prism_stack.scene.lettering import fitted, label, wrapped
from prism_stack.scene.marks import draw_marks
from prism_stack.scene.pages import DrawnPage, side_by_side
from prism_stack.scene.palette import PRISM, SECONDARY, TEXT, WELL, faded
from prism_stack.scene.play import panel
from prism_stack.scene.well import draw_well, well_within
from prism_stack.scene.widgets import Widgets
from prism_stack.storage.settings import Settings

_BUTTON_HEIGHT = 44


class _Layout(NamedTuple):
    well: Area
    figures: Area
    chart: Area
    first_card: Area
    gap: float


_WIDE = _Layout(
    well=Area(150, 80, 320, 640),
    figures=Area(540, 74, 610, 112),
    chart=Area(540, 198, 610, 200),
    first_card=Area(540, 410, 610, 78.5),
    gap=12,
)
_UPRIGHT = _Layout(
    well=Area(18, 44, 200, 400),
    figures=Area(234, 72, 144, 378),
    chart=Area(12, 456, 366, 86),
    first_card=Area(12, 547, 366, 60),
    gap=5,
)


def _layout(canvas: Canvas) -> _Layout:
    return _UPRIGHT if canvas.is_upright else _WIDE


def draw_board(canvas: Canvas, field: Field, settings: Settings) -> list[Shape]:
    space = _layout(canvas).well
    well = well_within(space, field.rules.well)
    return [
        *draw_well(field, well, settings),
        Box(*well, faded(WELL, 0.25)),
        label(12, 26, field.caption)
        if canvas.is_upright
        else label(space.right + 6, 49, field.caption, "right"),
        *draw_marks(canvas, field.marks, well, well.width / field.rules.well.width),
    ]


@lru_cache(maxsize=2)
def draw_study(canvas: Canvas, page: Page) -> DrawnPage:
    """Each part has a fixed place, so that nothing moves while the findings come in."""
    layout, widgets = _layout(canvas), Widgets(canvas, page.selected, PRISM)
    slot = layout.first_card
    for row in rows_of(enumerate(page.items)):
        index, item = row[0]
        match item:
            case Figures():
                widgets.shapes.append(panel(layout.figures))
                _figures(widgets, index, item, layout.figures)
            case Chart():
                widgets.add(index, item, layout.chart)
            case Button(inline=True):
                _buttons(canvas, widgets, row)
            case _:
                if isinstance(item, Button):
                    widgets.plate(index, slot)
                    widgets.shapes += _card(canvas, item, slot, index == page.selected)
                else:
                    widgets.add(index, item, slot)
                slot = slot._replace(y=slot.bottom + layout.gap)
    return DrawnPage(tuple(widgets.shapes), tuple(widgets.targets))


def _figures(widgets: Widgets, index: int, item: Figures, area: Area) -> None:
    """They stand one under another where the area is tall."""
    groups = [(each,) for each in item.figures] if area.height > area.width else [item.figures]
    pitch = area.height / len(groups)
    for number, group in enumerate(groups):
        y = area.y + (number + 0.5) * pitch - 26
        widgets.add(index, Figures(group), Area(area.x + 4, y, area.width - 8, 52))


def _buttons(canvas: Canvas, widgets: Widgets, row: Row) -> None:
    layout = _layout(canvas)
    x, y, width, height = layout.first_card
    y += 3 * (height + layout.gap)
    for part in (row[:2], row[2:]) if canvas.is_upright else (row,):
        places = side_by_side(canvas, part, Area(x, y, width, _BUTTON_HEIGHT))
        for (index, item), place in zip(part, places, strict=True):
            widgets.add(index, item, place)
        y += _BUTTON_HEIGHT + layout.gap


def _card(canvas: Canvas, card: Button, area: Area, chosen: bool) -> list[Shape]:
    indent, size, pitch = (58, 13, 16) if canvas.is_upright else (84, 15, 23)
    x, width = area.x + indent, area.width - indent - 10
    lines = wrapped(canvas, card.detail, size, width)
    y = area.center_y + 5 - pitch * len(lines) / 2
    heading = Text(x, y, card.label, size + 2, PRISM.color(card.tone), True)
    return [
        piece_at(card.icon, area.x + indent / 2, area.center_y, size - 2, False),
        fitted(canvas, heading, width),
        *(
            Text(x, y + number * pitch, line, size, TEXT if chosen else SECONDARY)
            for number, line in enumerate(lines, 1)
        ),
    ]
