"""The draw list: the few kinds of shape that a front end must be able to paint.

Lengths are design units. Colours are `#RRGGBB` or `#RRGGBBAA`; an empty one paints nothing.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

Point = tuple[float, float]
Align = Literal["left", "center", "right"]
ALIGNMENTS: dict[Align, float] = {"left": 0, "center": 0.5, "right": 1}
FINGER = 44  # the least side of a target on a phone


class Box(NamedTuple):
    """A rectangle, perhaps rounded. Its edge lies inside it."""

    x: float
    y: float
    width: float
    height: float
    fill: str
    radius: float = 0
    edge: str = ""
    edge_width: float = 1


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    fill: str


class Text(NamedTuple):
    """One line of DejaVu Sans. `y` is its baseline; `spacing` is added between letters."""

    x: float
    y: float
    text: str
    size: float
    color: str
    bold: bool = False
    align: Align = "left"
    spacing: float = 0


class Gradient(NamedTuple):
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

    __slots__ = ("height", "shapes", "width")

    def __init__(self, width: float, height: float, shapes: Iterable["Shape"]) -> None:
        self.width = width
        self.height = height
        self.shapes = tuple(shapes)


class Stamp(NamedTuple):
    sprite: Sprite
    x: float
    y: float
    alpha: float = 1


Shape = Box | Polygon | Text | Gradient | Glow | Stamp


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center_x(self) -> float:
        return self.x + self.width / 2

    @property
    def center_y(self) -> float:
        return self.y + self.height / 2

    def grown(self, margin: float) -> "Area":
        x, y, width, height = self
        return Area(x - margin, y - margin, width + 2 * margin, height + 2 * margin)

    def overlaps(self, other: "Area") -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom


class Target(NamedTuple):
    """Where a pointer finds a page's item: the item itself, an arrow of it, or its slider."""

    area: Area
    item: int
    step: int = 0
    track: Area | None = None


class Drawn(NamedTuple):
    """A part of a scene."""

    shapes: tuple[Shape, ...] = ()
    targets: tuple[Target, ...] = ()


class Scene(NamedTuple):
    """An opaque backdrop, whose size is the design's, under the live shapes."""

    backdrop: Sprite
    shapes: Sequence[Shape]
    targets: Sequence[Target] = ()
    bars: str = "#05040F"  # the colour of what the design leaves spare
    pixel_art: bool = False  # whether to scale by whole numbers where there is room
    column: float = 0  # the width of one on the board, which is how far a finger drags to move
    hold: Area | None = None  # the hold box, which a finger can tap


class Canvas(NamedTuple):
    """The design's shape, and how wide the front end paints a text of some size and weight."""

    width: float
    height: float
    measure: Callable[[str, float, bool], float]

    @property
    def is_upright(self) -> bool:
        return self.height > self.width

    @property
    def area(self) -> Area:
        return Area(0, 0, self.width, self.height)


WIDE, UPRIGHT = (1280, 800), (390, 844)
_SHORTEST_UPRIGHT = 664  # what a browser's bars leave of a common phone


def design_for(width: float, height: float) -> tuple[int, int]:
    """Choose the design's shape for a screen that can be turned. Upright, its height adapts."""
    if height <= width:
        return WIDE
    across, tallest = UPRIGHT
    return across, min(max(round(across * height / max(width, 1)), _SHORTEST_UPRIGHT), tallest)
