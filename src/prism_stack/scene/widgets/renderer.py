"""The base class of the code that measures and paints one type of widget."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from prism_stack.app.outputs.page import Tone
from prism_stack.app.outputs.widgets import TextAlign
from prism_stack.scene.geometry import Area, Size, Target
from prism_stack.scene.theme import Mark, Surface, TextStyle, Theme

Widget = TypeVar("Widget")


class State(NamedTuple):
    """Whether a widget is the selected one, and how far it has grown into that, from 0 to 1."""

    selected: bool = False
    growth: float = 1


class Renderer(ABC, Generic[Widget]):
    """Measures and paints one type of widget with the operations of any theme."""

    def outline(self, widget: Widget) -> Any:
        """Return what decides the widget's size. `size` is given only this.

        Values that change are left out of it. So a control cannot move as its value changes, and
        the tree is laid out again only when some outline differs.
        """
        return widget

    @abstractmethod
    def size(self, outline: Any, theme: Theme[Any], room: Size) -> Size: ...

    def paint(self, widget: Widget, theme: Theme[Mark], area: Area, state: State) -> Iterable[Mark]:
        return ()

    def targets(self, widget: Widget, theme: Theme[Any], area: Area, item: int) -> Iterable[Target]:
        """Return where a pointer finds the widget. A later target lies over an earlier one."""
        return [Target(area, item)]


class Line(NamedTuple):
    """One of several lines of text that stand below each other."""

    text: str
    style: TextStyle
    tone: Tone = "plain"


def paint_lines(
    theme: Theme[Mark], area: Area, lines: Sequence[Line], align: TextAlign, on: Surface = "ground"
) -> Iterator[Mark]:
    """Paint lines as one block in the middle of the area's height."""
    heights = [theme.line_height(line.style) for line in lines]
    y = area.y + max(area.height - sum(heights), 0) // 2
    for line, height in zip(lines, heights, strict=True):
        if line.text:
            yield from theme.text(Area(area.x, y, area.width, height), *line, align, on)
        y += height
