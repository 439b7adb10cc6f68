"""Setting text: labels, fitting and wrapping."""

from collections.abc import Callable
from functools import lru_cache

from prism_stack.scene.draw import ALIGNMENTS, Align, Area, Canvas, Text
from prism_stack.scene.palette import SECONDARY

SMALLEST = 12
_CAP_HEIGHT = 0.73  # of DejaVu Sans, as a share of its size


def baseline(middle: float, size: float) -> float:
    """Return the baseline that centres capitals of this size on `middle`."""
    return middle + size * _CAP_HEIGHT / 2


def label(x: float, y: float, text: str, align: Align = "left", color: str = SECONDARY) -> Text:
    return Text(x, y, text.upper(), SMALLEST, color, True, align, spacing=2)


def width_of(canvas: Canvas, text: Text) -> float:
    return canvas.measure(text.text, text.size, text.bold) + text.spacing * (len(text.text) - 1)


@lru_cache(maxsize=256)
def area_of(canvas: Canvas, text: Text) -> Area:
    """The room that a text's capitals take."""
    width, height = width_of(canvas, text), text.size * _CAP_HEIGHT
    return Area(text.x - width * ALIGNMENTS[text.align], text.y - height, width, height)


@lru_cache(maxsize=256)
def fitted(canvas: Canvas, text: Text, width: float) -> Text:
    """Shrink a text until it is no wider than `width`, but never below the smallest size."""
    while text.size > SMALLEST and width_of(canvas, text) > width:
        text = text._replace(size=text.size - 1)
    return text


def wrapped(canvas: Canvas, text: str, size: float, width: float) -> list[str]:
    return broken(text, lambda line: canvas.measure(line, size, False) <= width)


def broken(text: str, fits: Callable[[str], bool]) -> list[str]:
    """Break a text into lines at spaces, and inside a word, such as a path, that is too long."""
    lines = [""]
    for word in text.split():
        joined = f"{lines[-1]} {word}".lstrip()
        if fits(joined):
            lines[-1] = joined
        elif fits(word):
            lines.append(word)
        else:
            lines[-1] += " " * bool(lines[-1])
            for letter in word:
                if not fits(lines[-1] + letter):
                    lines[-1:] = _after_a_slash(lines[-1])
                lines[-1] += letter
    return lines


def _after_a_slash(line: str) -> tuple[str, str]:
    cut = max(line.rfind(mark, 1) for mark in "/\\ ") + 1 or len(line)
    return line[:cut].rstrip(), line[cut:]


def at_most(lines: list[str], count: int) -> list[str]:
    """End with dots if lines are left out."""
    if len(lines) <= count:
        return lines
    return [*lines[: count - 1], lines[count - 1][:-3] + "..."]
