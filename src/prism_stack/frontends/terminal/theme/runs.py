"""What the terminal's theme paints with."""

from collections.abc import Iterator
from typing import NamedTuple

from prism_stack.frontends.terminal.cells import Style
from prism_stack.scene.geometry import Area


class Run(NamedTuple):
    """Some characters in one style, from a column of a row."""

    x: float
    y: float
    text: str
    style: Style


def filled(area: Area, style: Style, character: str = " ") -> Iterator[Run]:
    for row in range(int(area.height)):
        yield Run(area.x, area.y + row, character * int(area.width), style)


def centered(area: Area, row: float, text: str, style: Style) -> Run:
    return Run(area.x + (area.width - len(text)) // 2, area.y + row, text, style)
