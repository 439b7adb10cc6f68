"""The rules that every layout must keep, as functions that name what breaks them."""

from itertools import combinations
from typing import NamedTuple
from unittest.mock import patch

from prism_stack.app.inputs.events import CORNER
from prism_stack.app.outputs.page import Control, Tab
from prism_stack.app.outputs.tree import Slot
from prism_stack.app.outputs.widgets import WellView
from prism_stack.frontends.terminal.cells import spelled
from prism_stack.frontends.window.fonts import measure
from prism_stack.scene.draw import Stamp, Text, Viewport
from prism_stack.scene.geometry import Area, Size
from prism_stack.scene.stage import stage_for
from prism_stack.scene.widgets.catalog import paint, targets_of
from prism_stack.scene.widgets.renderer import State
from support.player import text_area

FINGER = 44
SMALLEST_TEXT = 12
_POCKET_FONT_SIZE = 10  # its capitals are 7 pixels high, as are those of a font of this size

TOUCH_SCREENS = {
    "small phone": Viewport(320, 568, 2),
    "small phone, coarse": Viewport(320, 568, 1),
    "small phone on its side": Viewport(568, 320, 2),
    "small phone on its side, coarse": Viewport(568, 320, 1),
    "phone under a browser's bars": Viewport(360, 640, 3),
    "notched phone": Viewport(390, 844, 3, (47, 0, 34, 0)),
    "notched phone on its side": Viewport(844, 390, 3, (0, 47, 21, 47)),
    "phone on its side": Viewport(667, 375, 2),
    "small tablet": Viewport(600, 960, 1.5),
    "small tablet on its side": Viewport(960, 600, 1.5),
    "tablet": Viewport(768, 1024, 2),
    "tablet on its side": Viewport(1024, 768, 2, (24, 0, 20, 0)),
}
WINDOWS = {
    "design": Viewport(1280, 800),
    "16:9": Viewport(1920, 1080),
    "very wide": Viewport(2560, 800),
    "tall": Viewport(700, 1100),
    "small": Viewport(640, 480, 2),
}


class Lettering(NamedTuple):
    """A line of text that a widget paints, where it ended up, and whether it was cut short."""

    words: str
    area: Area
    is_cut: bool


def staged(display, viewport, current=None):
    """Return a stage that has just drawn this display."""
    stage = stage_for(display, viewport, measure, current)
    stage.scene(display)
    return stage


def slots(presenter, kind=object):
    """Return the boxes that hold widgets of this type."""
    return [
        box
        for box in presenter.boxes
        if isinstance(box.content, Slot) and isinstance(box.content.widget, kind)
    ]


def lies_within(area, whole, slack=0.0):
    whole = whole.grown(slack)
    across = whole.x <= area.x and area.right <= whole.right
    return across and whole.y <= area.y and area.bottom <= whole.bottom


def texts_in(shapes):
    """Yield the texts among some shapes, and among those of their sprites."""
    for shape in shapes:
        if isinstance(shape, Text):
            yield shape
        elif isinstance(shape, Stamp):
            yield from texts_in(shape.sprite.shapes)


def lettering_of(theme, box):
    """Paint a box again, and return each line that it asks its theme for."""
    lines, paint_text = [], theme.text

    def note(area, words, *rest, **options):
        marks = list(paint_text(area, words, *rest, **options))
        lines.extend(_lettering(theme, mark, area, words) for mark in marks if words)
        return marks

    with patch.object(theme, "text", note):
        list(paint(box.content.widget, theme, box.area, State()))
    return lines


def words_shown(presenter):
    """Return every line that the widgets in view show, in capitals."""
    boxes = (box for box in slots(presenter) if box.in_view)
    return [line.words.upper() for box in boxes for line in lettering_of(presenter.theme, box)]


def _lettering(theme, mark, room, words):
    if isinstance(mark, Text):
        return Lettering(words, text_area(mark), mark.text.upper() != words.upper())
    if isinstance(mark, Stamp):
        zoom = mark.sprite.height / _POCKET_FONT_SIZE
        area = Area(mark.x, mark.y, mark.sprite.width - zoom, 7 * zoom)
        return Lettering(words, area, len(mark.sprite.shapes) != len(words) or _ends_in_dots(mark))
    is_cut = mark.text.upper() != spelled(words, theme.terminal).upper()
    return Lettering(words, Area(mark.x, mark.y, len(mark.text), 1), is_cut)


def _ends_in_dots(line):
    last = line.sprite.shapes[-3:]
    is_dot = last[-1].sprite.width <= 3 and len(last[-1].sprite.shapes) == 1
    return is_dot and len(last) == 3 and len({stamp.sprite for stamp in last}) == 1


def faults(presenter, display, safe_area):
    """Name what is off the screen, overlaps, is cut short or cannot be reached, in any theme."""
    theme, boxes = presenter.theme, slots(presenter)
    solid = [box for box in boxes if box.in_view and box.area.width and box.area.height]
    for box in solid:
        if not lies_within(box.in_view, safe_area):
            yield f"{_name(box)} is outside the safe area"
    for one, other in combinations(solid, 2):
        if one.is_covered == other.is_covered and one.in_view.overlaps(other.in_view):
            yield f"{_name(one)} overlaps {_name(other)}"
    for box in boxes:
        widget = box.content.widget
        if isinstance(widget, WellView):
            room = Size(box.area.width, box.area.height)
            needed = theme.well_size(widget.field.rules.well, room)
            if needed.width > room.width or needed.height > room.height:
                yield "the well is larger than its box"
        elif not box.is_covered:
            yield from _faults_of_lettering(theme, box)
    yield from _out_of_reach(presenter, display)


def _faults_of_lettering(theme, box):
    lines = lettering_of(theme, box)
    slack = theme.metrics.space.width / 4
    for line in lines:
        if line.is_cut:
            yield f"{line.words!r} is cut short"
        if not lies_within(line.area, box.area, slack):
            yield f"{line.words!r} spills out of its {_name(box)}"
    for one, other in combinations(lines, 2):
        if one.area.overlaps(other.area):
            yield f"{one.words!r} runs into {other.words!r}"


def _out_of_reach(presenter, display):
    """Each control of the page must have a box, which scrolling can bring wholly into view."""
    boxes = {box.content.id: box for box in slots(presenter) if not box.is_covered}
    for index, item in enumerate(display.page.items if display.page else ()):
        if isinstance(item, Control | Tab) and index not in boxes:
            yield f"{item.label!r} is missing"
    if (
        display.corner
        and presenter.theme.metrics.target
        and not display.page
        and CORNER not in boxes
    ):
        yield "the corner button is missing"
    if scroller := presenter._layout.scroller:
        window, height = scroller
        whole = window._replace(y=window.y - presenter.scrolled_by, height=height)
        placed = zip(presenter._layout.boxes, presenter.boxes, strict=True)
        for box in (shown for laid_out, shown in placed if laid_out.scrolls):
            is_control = isinstance(box.content, Slot) and isinstance(box.content.widget, Control)
            if not lies_within(box.area, whole) or (is_control and box.area.height > window.height):
                yield f"{_name(box)} cannot be scrolled into view"


def pixel_faults(stage, display):
    """Name a stage's faults, and by touch whatever is too small for a finger or to be read."""
    theme, (width, height, _, insets) = stage.theme, stage.device.viewport
    top, right, bottom, left = insets
    safe_area = (left, top, width - left - right, height - top - bottom)
    scale = width / stage.scene(display).backdrop.width
    yield from faults(stage.presenter, display, Area(*(n / scale for n in safe_area)).grown(0.01))
    least_scale = scale if display.by_touch else 1  # a window shows the design at any scale
    for text in texts_in(stage.scene(display).shapes):
        if text.size * least_scale < SMALLEST_TEXT - 0.01:
            yield f"{text.text!r} is too small to read"
    if not display.by_touch:
        return
    if display.look == "pocket" and scale * _POCKET_FONT_SIZE < SMALLEST_TEXT:
        yield "Pocket's lettering is too small to read"
    for box in slots(stage.presenter):
        for target in () if box.is_covered else targets_of(box.content, theme, box.area):
            if min(target.area.width, target.area.height) * scale < FINGER - 0.01:
                yield f"{_name(box)} is too small for a finger"


def _name(box):
    widget = getattr(box.content, "widget", box.content)
    return f"{type(widget).__name__} {getattr(widget, 'label', '')}".strip()
