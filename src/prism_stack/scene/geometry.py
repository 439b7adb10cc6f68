"""Sizes and rectangles, in the units of a theme: design units, Pocket's pixels or cells."""

from typing import NamedTuple


class Size(NamedTuple):
    """A width and a height."""

    width: float
    height: float


class Area(NamedTuple):
    """A rectangle, given by its top left corner and its size."""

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
        return self.inset(-margin, -margin)

    def inset(self, across: float, down: float = 0) -> "Area":
        x, y, width, height = self
        return Area(x + across, y + down, width - 2 * across, height - 2 * down)

    def moved(self, across: float, down: float) -> "Area":
        return Area(self.x + across, self.y + down, self.width, self.height)

    def centered(self, width: float, height: float) -> "Area":
        """Return a rectangle of this size in the middle of this one, at a whole position."""
        x, y = (self.width - width) // 2, (self.height - height) // 2
        return Area(self.x + x, self.y + y, width, height)

    def split_at_x(self, width: float) -> tuple["Area", "Area"]:
        """Return a left and a right part. A negative width is that of the right part."""
        left = width if width >= 0 else self.width + width
        x, y, whole, height = self
        return Area(x, y, left, height), Area(x + left, y, whole - left, height)

    def split_at_y(self, height: float) -> tuple["Area", "Area"]:
        """Return an upper and a lower part. A negative height is that of the lower part."""
        upper = height if height >= 0 else self.height + height
        x, y, width, whole = self
        return Area(x, y, width, upper), Area(x, y + upper, width, whole - upper)

    def within_rows_of(self, other: "Area") -> "Area | None":
        """Return the part that lies between the other's top and bottom, if there is any."""
        top, bottom = max(self.y, other.y), min(self.bottom, other.bottom)
        return Area(self.x, top, self.width, bottom - top) if bottom > top else None

    def overlaps(self, other: "Area") -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom


class Target(NamedTuple):
    """Where a pointer finds a control: the control itself, one of its arrows, or its track."""

    area: Area
    item: int
    step: int = 0
    track: Area | None = None
    is_canvas: bool = False  # whether a drag paints on the track, instead of sliding along it
