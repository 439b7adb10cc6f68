"""Small parts that pages, hints and the play field all use."""

from prism_stack.scene.draw import Area, Box, Canvas, Shape, Text
from prism_stack.scene.lettering import baseline
from prism_stack.scene.palette import ACCENT, PANEL, PANEL_EDGE, WELL, Theme

PAD = 20  # between a panel's side and what it holds


def panel(area: Area) -> Box:
    return Box(*area, PANEL, 14, PANEL_EDGE)


def progress_bar(x: float, y: float, width: float, share: float) -> list[Shape]:
    groove = Box(x, y, width, 6, WELL, 3)
    return [groove, Box(x, y, max(width * share, 6), 6, ACCENT, 3)] if share else [groove]


def keycap_width(canvas: Canvas, name: str) -> float:
    return max(canvas.measure(name, 13, False) + 16, 26)


def keycap(canvas: Canvas, x: float, middle: float, name: str, theme: Theme) -> list[Shape]:
    """Draw a key from `x` rightward."""
    width = keycap_width(canvas, name)
    return [
        Box(x, middle - 11.5, width, 23, theme.panel, theme.radius / 2, theme.edge),
        Text(x + width / 2, baseline(middle, 13), name, 13, theme.text, align="center"),
    ]
