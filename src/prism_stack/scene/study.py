"""The layout of a study: a board, and beside or below it the page that speaks of it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from prism_stack.app.outputs.frame import Field
from prism_stack.app.outputs.page import Button, Chart, Figures, Page, Row, rows_of
from prism_stack.scene.blocks import piece_at
from prism_stack.scene.column import side_by_side
from prism_stack.scene.draw import FINGER, Area, Box, Canvas, Drawn, Shape, Text
from prism_stack.scene.lettering import fitted, label, wrapped
from prism_stack.scene.marks import draw_marks
from prism_stack.scene.palette import PRISM, SECONDARY, TEXT, WELL, WHITE, faded, mix
from prism_stack.scene.parts import PAD, panel
from prism_stack.scene.sidebar import draw_sidebar
from prism_stack.scene.tables import draw_figures
from prism_stack.scene.well import draw_well, well_within
from prism_stack.scene.widgets import Widgets
from prism_stack.storage.settings import Settings


class _StudyLayout(NamedTuple):
    well: Area
    side: Area
    figures: Area
    chart: Area
    moments: Area
    first_card: Area
    buttons: Area


_WIDE = _StudyLayout(
    well=Area(116, 80, 320, 640),
    side=Area(454, 74, 82, 652),
    figures=Area(560, 74, 610, 104),
    chart=Area(560, 192, 610, 172),
    moments=Area(560, 378, 610, 288),
    first_card=Area(574, 422, 582, 77),
    buttons=Area(560, 682, 610, FINGER),
)
_UPRIGHT = _StudyLayout(
    well=Area(18, 44, 190, 380),
    side=Area(219, 38, 54, 392),
    figures=Area(278, 38, 100, 392),
    chart=Area(12, 435, 366, 78),
    moments=Area(12, 518, 366, 218),
    first_card=Area(17, 548, 356, 61),
    buttons=Area(12, 741, 366, FINGER),
)


def _layout(canvas: Canvas) -> _StudyLayout:
    return _UPRIGHT if canvas.is_upright else _WIDE


def draw_board(canvas: Canvas, field: Field, settings: Settings) -> list[Shape]:
    layout, contrast = _layout(canvas), settings.high_contrast
    well = well_within(layout.well, field.rules.well)
    return [
        *draw_well(field, well, settings),
        *([] if contrast else [Box(*well, faded(WELL, 0.25))]),
        *draw_sidebar(field, layout.side, contrast),
        label(12, 26, field.caption)
        if canvas.is_upright
        else label(layout.side.right, 48, field.caption, "right"),
        *draw_marks(canvas, field.marks, well, field.view.rows),
    ]


@lru_cache(maxsize=2)
def draw_study(canvas: Canvas, page: Page) -> Drawn:
    """Each part has a fixed place, so that nothing moves while the findings come in."""
    layout, widgets = _layout(canvas), Widgets(canvas, page.selected, PRISM)
    slot, moments = layout.first_card, layout.moments
    heading = label(moments.x + PAD, (moments.y + slot.y) / 2 + 6, "Moments that mattered")
    widgets.shapes += [panel(moments), heading]
    for row in rows_of(enumerate(page.items)):
        index, item = row[0]
        match item:
            case Figures():
                widgets.shapes += _figures(canvas, item, layout.figures)
            case Chart():
                widgets.add(index, item, layout.chart)
            case Button(inline=True):
                _buttons(canvas, widgets, row)
            case _:
                if isinstance(item, Button):
                    widgets.plate(index, slot)
                    widgets.shapes += _card(canvas, item, slot, index == page.selected)
                else:
                    widgets.add(index, item, moments._replace(y=slot.y, height=2.6 * slot.height))
                slot = slot._replace(y=slot.bottom)
    return widgets.drawn()


def _figures(canvas: Canvas, item: Figures, area: Area) -> Iterator[Shape]:
    """On a phone they stand one under another."""
    yield panel(area)
    groups = [(each,) for each in item.figures] if canvas.is_upright else [item.figures]
    pitch, size = area.height / len(groups), 20 if canvas.is_upright else 30
    for number, group in enumerate(groups):
        place = area._replace(y=area.y + (number + 0.5) * pitch - 12 - size / 2)
        yield from draw_figures(canvas, Figures(group), place, PRISM, size)


def _buttons(canvas: Canvas, widgets: Widgets, row: Row) -> None:
    area = _layout(canvas).buttons
    for part in (row[:2], row[2:]) if canvas.is_upright else (row,):
        for (index, item), place in zip(part, side_by_side(canvas, part, area), strict=True):
            widgets.add(index, item, place)
        area = area._replace(y=area.bottom + 5)


def _card(canvas: Canvas, card: Button, area: Area, chosen: bool) -> list[Shape]:
    indent, size, pitch = (58, 13, 16) if canvas.is_upright else (84, 15, 21)
    x, width = area.x + indent, area.width - indent - 10
    lines = wrapped(canvas, card.detail, size, width)
    y = area.center_y + 5 - pitch * len(lines) / 2
    color = mix(PRISM.color(card.tone), WHITE, 0.2 * chosen)  # on the lighter plate
    heading = Text(x, y, card.label, size + 2, color, True)
    return [
        piece_at(
            card.icon, area.x + indent / 2, area.center_y, 11 if canvas.is_upright else 13, False
        ),
        fitted(canvas, heading, width),
        *(
            Text(x, y + number * pitch, line, size, TEXT if chosen else SECONDARY)
            for number, line in enumerate(lines, 1)
        ),
    ]
