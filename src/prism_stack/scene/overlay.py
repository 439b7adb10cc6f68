"""What lies over a screen, a dialog or a notice, leaves no word under it dim or cut in half."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from prism_stack.app.outputs.frame import Notice
from prism_stack.scene.draw import Area, Box, Canvas, Shape, Text
from prism_stack.scene.lettering import area_of, at_most, wrapped
from prism_stack.scene.palette import PRISM, TEXT, WARNING, Theme

_SIZE, _LINE, _PAD, _SIDE, _GAP = 13, 18, 7, 14, 6
_CLEARANCE = 3


def boxes_in(shapes: Iterable[Shape]) -> list[Area]:
    return [Area(*shape[:4]).grown(_CLEARANCE) for shape in shapes if isinstance(shape, Box)]


def is_cut(canvas: Canvas, shape: Shape, covers: Sequence[Area]) -> bool:
    return isinstance(shape, Text) and any(map(area_of(canvas, shape).overlaps, covers))


def with_notices(canvas: Canvas, shapes: list[Shape], cards: Sequence[Shape]) -> list[Shape]:
    if not cards:
        return shapes
    covers = boxes_in(cards)
    return [*(shape for shape in shapes if not is_cut(canvas, shape, covers)), *cards]


def _lines(canvas: Canvas, text: str, width: float) -> list[str]:
    return wrapped(canvas, text, _SIZE, width - 2 * _SIDE)


def take_one_line(canvas: Canvas, notices: tuple[Notice, ...], width: float) -> bool:
    return sum(len(_lines(canvas, notice.text, width)) for notice in notices) == 1


@lru_cache(maxsize=2)
def notice_cards(
    canvas: Canvas, notices: tuple[Notice, ...], area: Area, centred: bool, theme: Theme = PRISM
) -> tuple[Shape, ...]:
    """Stack the notices in `area`, the newest first, as far as they go. Each fits its text."""
    shapes: list[Shape] = []
    y = area.y
    for text, is_warning in reversed(notices):
        room = int(area.bottom - y - 2 * _PAD) // _LINE
        if room < 1:
            break
        lines = at_most(_lines(canvas, text, area.width), room)
        width = max(canvas.measure(line, _SIZE, False) for line in lines) + 2 * _SIDE
        height = len(lines) * _LINE + 2 * _PAD
        x = area.center_x - width / 2 if centred else area.x
        edge = WARNING if is_warning else theme.accent
        shapes.append(Box(x, y, width, height, theme.panel, theme.radius * 0.8, edge))
        shapes += [
            Text(x + _SIDE, y + _PAD + 14 + number * _LINE, line, _SIZE, TEXT)
            for number, line in enumerate(lines)
        ]
        y += height + _GAP
    return tuple(shapes)
