"""Setting text: labels, fitting and wrapping."""

from prism_stack.scene.draw import Align, Canvas, Text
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


def fitted(canvas: Canvas, text: Text, width: float) -> Text:
    """Shrink a text until it is no wider than `width`, but never below the smallest size."""
    while text.size > SMALLEST and width_of(canvas, text) > width:
        text = text._replace(size=text.size - 1)
    return text


def wrapped(canvas: Canvas, text: str, size: float, width: float) -> list[str]:
    """Break a text into lines at spaces, and inside a word, such as a path, that is too long."""
    lines = [""]
    for word in text.split():
        joined = f"{lines[-1]} {word}".lstrip()
        if canvas.measure(joined, size, False) <= width:
            lines[-1] = joined
            continue
        if lines[-1]:
            lines.append("")
        for letter in word:
            if canvas.measure(lines[-1] + letter, size, False) > width:
                lines.append("")
            lines[-1] += letter
    return lines
