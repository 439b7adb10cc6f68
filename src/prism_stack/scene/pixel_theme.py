"""The base class of the themes that paint shapes, and the scaling of a viewport for them."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

from prism_stack.app.outputs.frame import Display
from prism_stack.app.outputs.tree import Arrangement, Slot
from prism_stack.scene.draw import Layer, MeasureText, Shape, Sprite, Stamp, Viewport
from prism_stack.scene.geometry import Area, Size
from prism_stack.scene.presenter import ShownBox
from prism_stack.scene.theme import Theme

DESIGN_SIZE = Size(1280, 800)
FINGER = 44  # the least side of a target on a touch screen, in the viewport's pixels
_LEAST_WIDE = Size(960, 600)


class Device(NamedTuple):
    """Everything that a theme is made for. A change in any of it makes a new theme."""

    viewport: Viewport
    measure: MeasureText
    by_touch: bool
    high_contrast: bool
    reduced_motion: bool
    # Pocket's well cannot shrink, so its whole picture must be smaller to make room for these.
    has_replay_controls: bool = False
    has_long_notice: bool = False

    @property
    def arrangement(self) -> Arrangement:
        """A mouse usually gets the wide arrangement. A finger gets what suits its screen."""
        width, height, _, _ = self.viewport
        if not self.by_touch:
            return "wide"
        if height > width:
            return "upright"
        return "wide" if width >= _LEAST_WIDE.width and height >= _LEAST_WIDE.height else "low"

    def scaled(self, scale: float) -> tuple[Size, Area]:
        """Return the viewport's size, and its part that is clear of notches, in scaled units."""
        width, height, _, insets = self.viewport
        top, right, bottom, left = (ceil(inset / scale) for inset in insets)
        size = Size(width / scale, height / scale)
        whole_width, whole_height = int(size.width + 1e-6), int(size.height + 1e-6)
        return size, Area(left, top, whole_width - left - right, whole_height - top - bottom)


class PixelTheme(Theme[Shape]):
    """A theme for the window and the browser, which also paints around the boxes."""

    scale: float  # the viewport's pixels in one unit

    def __init__(self, device: Device) -> None:
        self.device = device

    def clipped(self, marks: Iterable[Shape], window: Area) -> Iterable[Shape]:
        return [Stamp(Sprite(window.width, window.height, marks), window.x, window.y)]

    @abstractmethod
    def backdrop(self, display: Display, boxes: Sequence[ShownBox]) -> Sprite:
        """Return the ground. It should be the same object for as long as it looks the same."""

    def behind(self, display: Display, boxes: Sequence[ShownBox]) -> Layer:
        """Return what moves between the ground and the boxes."""
        return ()

    def in_front(self, display: Display, boxes: Sequence[ShownBox]) -> Layer:
        """Return the celebrations that fly over the boxes."""
        return ()


def area_of(boxes: Iterable[ShownBox], kind: type) -> Area | None:
    """Return the area of the first widget of this type that is in view."""
    for content, area, _, in_view in boxes:
        if in_view and isinstance(content, Slot) and type(content.widget) is kind:
            return area
    return None
