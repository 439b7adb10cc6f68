"""The draw list: the few kinds of shape that a front end must be able to paint.

Lengths are design units. Colours are `#RRGGBB` or `#RRGGBBAA`; an empty one paints nothing.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

Point = tuple[float, float]
Align = Literal["left", "center", "right"]
ALIGNMENTS: dict[Align, float] = {"left": 0, "center": 0.5, "right": 1}
Font = Literal["text", "display", "heavy"]  # DejaVu Sans, and Oxanium in two weights
MeasureText = Callable[[str, float, Font], float]  # the width of a text of some size, as painted


class Box(NamedTuple):
    """A rectangle, perhaps with rounded or cut corners. Its edge lies inside it."""

    x: float
    y: float
    width: float
    height: float
    fill: str
    radius: float = 0
    edge: str = ""
    edge_width: float = 1
    cut: float = 0  # how much is cut off the top left and the bottom right corner
    fill_right: str = ""  # the colour toward which the fill changes from left to right


class Polygon(NamedTuple):
    """A filled polygon."""

    points: tuple[Point, ...]
    fill: str


class Text(NamedTuple):
    """One line of text. `y` is its baseline, and `spacing` is added between its letters."""

    x: float
    y: float
    text: str
    size: float
    color: str
    font: Font = "text"
    align: Align = "left"
    spacing: float = 0


class Gradient(NamedTuple):
    """A rectangle whose colour changes from top to bottom."""

    x: float
    y: float
    width: float
    height: float
    top: str
    bottom: str


class Glow(NamedTuple):
    """An ellipse about (x, y) whose alpha at a fraction r of its radius is (1 - r) squared."""

    x: float
    y: float
    radius_x: float
    radius_y: float
    color: str


class Sprite:
    """A draw list that is painted once for each scale. Sprites compare by identity: cache them."""

    __slots__ = ("height", "is_soft", "shapes", "width")

    def __init__(
        self, width: float, height: float, shapes: Iterable["Shape"], is_soft: bool = False
    ) -> None:
        self.is_soft = is_soft  # whether it has no fine detail, so that it may be painted coarsely
        self.width = width
        self.height = height
        self.shapes = tuple(shapes)


class Stamp(NamedTuple):
    """A sprite at a position, perhaps partly transparent."""

    sprite: Sprite
    x: float
    y: float
    alpha: float = 1


Shape = Box | Polygon | Text | Gradient | Glow | Stamp
Layer = tuple[Shape, ...]


class Viewport(NamedTuple):
    """The window or the page, in the pixels that a finger or a mouse counts in."""

    width: float
    height: float
    pixel_ratio: float = 1  # the screen's own pixels in each of those
    insets: tuple[float, float, float, float] = (0, 0, 0, 0)  # notches: top, right, bottom, left


class Scene(NamedTuple):
    """A whole picture: an opaque backdrop that fills the viewport, under a layer for each widget.

    A layer that has not changed is the very same object as in the scene before.
    """

    backdrop: Sprite
    layers: Sequence[Layer]

    @property
    def shapes(self) -> list[Shape]:
        return [shape for layer in self.layers for shape in layer]
