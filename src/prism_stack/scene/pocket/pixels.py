"""The four tones, and pixel art as sprites of plain boxes."""

from collections.abc import Sequence
from itertools import groupby

from prism_stack.scene.draw import Box, Shape, Sprite
from prism_stack.scene.geometry import Area

INK, SHADE, LILAC, PAPER = "#29223D", "#67598F", "#B4A7D6", "#ECEAF0"
_TONES = {"#": INK, "+": SHADE, "-": LILAC, "o": PAPER}


def picture(rows: Sequence[str], zoom: int = 1, ink: str = INK) -> Sprite:
    """Draw rows of `#`, `+`, `-` and `o`, from dark to light. A dot is left clear."""
    tones = _TONES | {"#": ink}
    boxes = []
    for y, row in enumerate(rows):
        x = 0
        for mark, run in groupby(row):
            length = len(list(run))
            if mark != ".":
                boxes.append(Box(x * zoom, y * zoom, length * zoom, zoom, tones[mark]))
            x += length
    return Sprite(max(map(len, rows)) * zoom, len(rows) * zoom, boxes)


def slab(area: Area, tone: str) -> list[Shape]:
    """A rectangle without its corner pixels."""
    x, y, width, height = area
    return [Box(x + 1, y, width - 2, height, tone), Box(x, y + 1, width, height - 2, tone)]


def card(area: Area) -> list[Shape]:
    """A sheet of paper with a dark edge and a shadow."""
    return [
        *slab(area._replace(x=area.x + 2, y=area.y + 2), SHADE),
        *slab(area, INK),
        *slab(area.grown(-1), PAPER),
    ]


def stitches(x: float, y: float, width: float, tone: str) -> list[Shape]:
    return [Box(x + along, y, 2, 1, tone) for along in range(0, int(width) - 1, 4)]
