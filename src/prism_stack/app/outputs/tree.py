"""The tree that says what a screen shows, and how its parts stand to each other.

The leaves are slots, which each hold a widget. The other nodes are containers. None has a position
or a size: `scene/layout.py` works those out for the viewport and the theme.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

Alignment = Literal["start", "center", "end", "stretch"]
# A theme gives the sizes. A "pair" is two small wells. The "front" holds a "menu", a "narrow" and
# a "side", with the gaps between them. The last three are for a match: its score, all that stands
# between two low wells, and an opponent's small well.
Width = Literal[
    "narrow",
    "dialog",
    "menu",
    "page",
    "side",
    "controls",
    "pair",
    "front",
    "score",
    "between",
    "thumbnail",
]
Arrangement = Literal["wide", "upright", "low"]


class Slot(NamedTuple):
    """A widget in the tree. Clicks name a control by its `id`."""

    widget: object
    id: int | None = None
    selected: bool = False
    appears_at_ms: int = 0  # how long after its screen the widget is first shown


class Stack(NamedTuple):
    """Nodes side by side or one below the other. The gap is in the theme's units of space."""

    axis: Literal["row", "column"]
    children: tuple["Node", ...]
    gap: int


class Flow(NamedTuple):
    """Nodes side by side that share the width, and wrap onto more lines where they must."""

    children: tuple["Node", ...]
    gap: int = 1


class Flex(NamedTuple):
    """How a child of a stack adapts to the room that there is.

    One that `grows` takes a share of the spare room. One that `shrinks` is measured after the
    others, in what they leave. One that `is_optional` drops out when room is short, the last first.
    One that `is_twin` shrinks too, but gets no room that an earlier twin has left over.
    """

    child: "Node"
    grows: bool = False
    shrinks: bool = False
    is_optional: bool = False
    is_twin: bool = False


class Align(NamedTuple):
    """A node at its own size within a larger space."""

    child: "Node"
    across: Alignment = "center"
    down: Alignment = "center"


class Sized(NamedTuple):
    """A node that has one of the theme's standard widths, or less if there is no room for it."""

    child: "Node"
    width: Width


class Wrapper(NamedTuple):
    """A node on a panel or a dialog, or one that scrolls or that only a pointer needs."""

    child: "Node"
    kind: Literal["panel", "dialog", "scroll", "for_pointer"]


class Overlay(NamedTuple):
    """A node that lies over another, which is dimmed and takes no input."""

    below: "Node"
    above: "Node"


class Responsive(NamedTuple):
    """Three arrangements of the same content, of which the viewport picks one.

    A wide one that needs all of 1280 by 800 sets `needs_design_size`. A tablet or a terminal, which
    is not scaled to that size, then gets the low one.
    """

    wide: "Node"
    upright: "Node"
    low: "Node"
    needs_design_size: bool = False


@dataclass(frozen=True)
class Lazy:
    """A node that is built only if it is drawn, by calling a function with these arguments.

    The window makes several frames for each picture, and each picture uses one arrangement.
    """

    build: Callable[..., "Node"]
    arguments: tuple[object, ...]

    @cached_property
    def child(self) -> "Node":
        return self.build(*self.arguments)


Node = Lazy | Slot | Stack | Flow | Flex | Align | Sized | Wrapper | Overlay | Responsive

NOTHING = Stack("row", (), 0)
SPACER = Flex(NOTHING, grows=True)


def row(*children: Node | None, gap: int = 1) -> Stack:
    return Stack("row", tuple(filter(None, children)), gap)


def column(*children: Node | None, gap: int = 1) -> Stack:
    return Stack("column", tuple(filter(None, children)), gap)


def grow(child: Node) -> Flex:
    return Flex(child, grows=True)


def shrink(child: Node) -> Flex:
    return Flex(child, shrinks=True)


def twin(child: Node) -> Flex:
    """Shrink to the same size as the other twins of the stack."""
    return Flex(child, shrinks=True, is_twin=True)


def fill(child: Node) -> Flex:
    """Take exactly the room that the other children of the stack leave."""
    return Flex(child, grows=True, shrinks=True)


def optional(child: Node) -> Flex:
    return Flex(child, is_optional=True)


def lowered(child: Node, gap: int) -> Stack:
    """Leave a gap above a node."""
    return column(shrink(NOTHING), fill(child), gap=gap)


def panel(child: Node) -> Wrapper:
    return Wrapper(child, "panel")


def scroll(child: Node) -> Wrapper:
    return Wrapper(child, "scroll")


def for_pointer(child: Node) -> Wrapper:
    """Show a node only where there is a mouse or a finger, which a terminal lacks."""
    return Wrapper(child, "for_pointer")
