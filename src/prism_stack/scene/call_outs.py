"""The name and points of a clear, which appear near the well and fade."""

from collections.abc import Iterable
from functools import lru_cache

from prism_stack.app.outputs.formatting import CALL_OUT_MS, CallOutLine, call_out
from prism_stack.app.outputs.frame import Field
from prism_stack.scene.draw import Area, Canvas, Text
from prism_stack.scene.lettering import SMALLEST, fitted, width_of
from prism_stack.scene.palette import GOOD, PIECES, SECONDARY, TEXT, WARNING, WHITE, faded, mix

_FADE_MS, _SLIDE_MS = 500, 140
# size, colour, letter spacing
_STYLES = {
    "perfect": (22, WARNING, 1),
    "streak": (13, WARNING, 1.5),
    "spin": (30, mix(PIECES["T"], WHITE, 0.2), 1),
    "quad": (34, PIECES["I"], 1),
    "clear": (22, TEXT, 1),
    "points": (17, SECONDARY, 0),
    "level": (15, GOOD, 1.5),
}
_ASIDES = ("streak", "level")


def draw_call_out(canvas: Canvas, field: Field, area: Area, still: bool) -> Iterable[Text]:
    lines, age_ms = call_out(field.recent)
    texts = (_in_two_rows if canvas.is_upright else _stacked)(canvas, lines, area)
    alpha = (CALL_OUT_MS - age_ms) / _FADE_MS
    slide = 0 if still else 14 * max(1 - age_ms / _SLIDE_MS, 0) ** 2
    if alpha >= 1 and not slide:
        return texts
    return (text._replace(x=text.x - slide, color=faded(text.color, alpha)) for text in texts)


def _styled(line: CallOutLine, right: float, y: float) -> Text:
    size, color, spacing = _STYLES[line.role]
    return Text(right, y, line.text, size, color, line.role != "points", "right", spacing)


@lru_cache(maxsize=2)
def _stacked(canvas: Canvas, lines: tuple[CallOutLine, ...], area: Area) -> tuple[Text, ...]:
    pitches = [_STYLES[line.role][0] + 9 for line in lines]
    y, texts = area.center_y - sum(pitches) / 2 - 6, []
    for line, pitch in zip(lines, pitches, strict=True):
        y += pitch
        texts.append(fitted(canvas, _styled(line, area.right, y), area.width + 20))
    return tuple(texts)


@lru_cache(maxsize=2)
def _in_two_rows(canvas: Canvas, lines: tuple[CallOutLine, ...], area: Area) -> tuple[Text, ...]:
    """The asides end at the area's top right, and the rest at its bottom right."""
    rights, texts = {area.y: area.right, area.bottom: area.right}, []
    for line in reversed(lines):
        y, size = (area.y, SMALLEST) if line.role in _ASIDES else (area.bottom, 18)
        texts.append(_styled(line, rights[y], y)._replace(size=size, spacing=0))
        rights[y] -= width_of(canvas, texts[-1]) + 7
    return tuple(texts)
