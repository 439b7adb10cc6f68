"""The layout pass, which gives every widget of a tree its box.

It works in two steps. `measure` finds the size that a node wants within some room, and `place`
divides an area among a node's children. The units are those of the theme.
"""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

from prism_stack.app.outputs.tree import (
    Align,
    Alignment,
    Flex,
    Flow,
    Node,
    Overlay,
    Responsive,
    Sized,
    Slot,
    Stack,
    Wrapper,
)
from prism_stack.app.outputs.widgets import WellView
from prism_stack.scene.geometry import Area, Size
from prism_stack.scene.theme import Surface, Theme
from prism_stack.scene.widgets.catalog import size_of

_NO_SIZE = Size(0, 0)
_UNLIMITED = 100_000


class PlacedBox(NamedTuple):
    """The area of one slot, or of the surface behind some slots."""

    content: Slot | Surface
    area: Area
    is_covered: bool  # whether it lies under a dialog
    scrolls: bool


class Scroller(NamedTuple):
    """The window on a column that is too tall, and the height of that column."""

    window: Area
    content_height: float


class _Child(NamedTuple):
    """A child of a stack that has been measured."""

    flex: Flex
    size: Size


class Layout:
    """The boxes of one tree in one area, in the order in which they are painted.

    A tree may have only one part that scrolls, since a drag or the wheel does not choose one.
    """

    def __init__(self, theme: Theme[Any], tree: Node, area: Area) -> None:
        self.boxes: list[PlacedBox] = []
        self.scroller: Scroller | None = None
        self._theme = theme
        self._sizes: dict[tuple[int, Size], Size] = {}
        self._is_covered = self._scrolls = False
        self._place(tree, area)

    def _measure(self, node: Node, room: Size) -> Size:
        """Return the size that a node wants. It exceeds the room only if it cannot be smaller."""
        key = id(node), room
        if key not in self._sizes:
            self._sizes[key] = self._measure_anew(node, room)
        return self._sizes[key]

    def _measure_anew(self, node: Node, room: Size) -> Size:
        metrics = self._theme.metrics
        match node:
            case Slot():
                width, height = size_of(node.widget, self._theme, room)
                return Size(ceil(width), ceil(height))
            case Stack():
                children = self._measure_children(node, room)
                along = self._length(node, children)
                if node.axis == "row":
                    return Size(along, max((each.size.height for each in children), default=0))
                return Size(max((each.size.width for each in children), default=0), along)
            case Flow(children=()):
                return _NO_SIZE
            case Flow():
                lines = self._flow_lines(node, room)
                heights = [max(each.size.height for each in line) for line in lines]
                gap = self._gap(node.gap)
                natural = [self._measure(child, room).width for child in node.children]
                width = min(sum(natural) + gap.width * (len(natural) - 1), room.width)
                return Size(width, sum(heights) + gap.height * (len(lines) - 1))
            case Sized():
                width = min(metrics.widths[node.width], room.width)
                return Size(width, self._measure(node.child, Size(width, room.height)).height)
            case Wrapper(kind="panel" | "dialog"):
                across, down = self._padding(node)
                inner = Size(room.width - 2 * across, room.height - 2 * down)
                width, height = self._measure(node.child, inner)
                return Size(width + 2 * across, height + 2 * down)
            case Wrapper(kind="scroll"):
                width, height = self._measure(node.child, room)
                return Size(width, min(height, max(room.height, 3 * metrics.control_height)))
            case Wrapper(kind="for_pointer") if not metrics.target:
                return _NO_SIZE
            case Overlay():
                return room
            case Responsive():
                return self._measure(self._theme.choose(node), room)
        return self._measure(node.child, room)

    def _place(self, node: Node, area: Area) -> None:
        room = Size(area.width, area.height)
        match node:
            case Slot():
                self._add(node, area)
            case Stack():
                self._place_stack(node, area)
            case Flow():
                gap, y = self._gap(node.gap), area.y
                for line in self._flow_lines(node, room):
                    x, height = area.x, max(each.size.height for each in line)
                    for flex, size in line:
                        self._place(flex.child, Area(x, y, size.width, height))
                        x += size.width + gap.width
                    y += height + gap.height
            case Align():
                size = self._measure(node.child, room)
                x, width = _aligned(node.across, area.x, area.width, size.width)
                y, height = _aligned(node.down, area.y, area.height, size.height)
                self._place(node.child, Area(x, y, width, height))
            case Wrapper(kind="panel" | "dialog" as kind):
                self._add(kind, area)
                self._place(node.child, area.inset(*self._padding(node)))
            case Wrapper(kind="scroll") if self._measure(node.child, room).height > area.height:
                width = area.width - self._gap(2).width  # the scroll bar takes the rest
                height = self._measure(node.child, Size(width, _UNLIMITED)).height
                self.scroller, self._scrolls = Scroller(area, height), True
                self._place(node.child, Area(area.x, area.y, width, height))
                self._scrolls = False
            case Wrapper(kind="for_pointer") if not self._theme.metrics.target:
                pass
            case Overlay():
                self._is_covered = True
                self._place(node.below, area)
                self._is_covered = False
                self._add("scrim", Area(0, 0, *self._theme.size))
                self._place(node.above, self._centered_on_well(area))
            case Responsive():
                self._place(self._theme.choose(node), area)
            case _:
                self._place(node.child, area)

    def _centered_on_well(self, area: Area) -> Area:
        """Narrow an area so that its middle is that of the well, if a dialog then still fits."""
        for content, box, _, _ in self.boxes:
            if isinstance(content, Slot) and isinstance(content.widget, WellView):
                half = int(min(box.center_x - area.x, area.right - box.center_x))
                if 2 * half >= self._theme.metrics.widths["dialog"]:
                    return Area(int(box.center_x) - half, area.y, 2 * half, area.height)
        return area

    def _add(self, content: Slot | Surface, area: Area) -> None:
        self.boxes.append(PlacedBox(content, area, self._is_covered, self._scrolls))

    def _place_stack(self, stack: Stack, area: Area) -> None:
        children = self._measure_children(stack, Size(area.width, area.height))
        is_row = stack.axis == "row"
        spare = (area.width if is_row else area.height) - self._length(stack, children)
        lengths = _share_out(
            [each.size.width if is_row else each.size.height for each in children],
            [each.flex.grows for each in children],
            spare,
        )
        gap, x, y = self._gap(stack.gap), area.x, area.y
        for (flex, _), length in zip(children, lengths, strict=True):
            if is_row:
                self._place(flex.child, Area(x, y, length, area.height))
                x += length + gap.width
            else:
                self._place(flex.child, Area(x, y, area.width, length))
                y += length + gap.height

    def _measure_children(self, stack: Stack, room: Size) -> list[_Child]:
        """Measure the children that stay. Optional ones drop out, last first, until all fit."""
        flexes = [child if isinstance(child, Flex) else Flex(child) for child in stack.children]
        while True:
            children = self._share_room(stack, flexes, room)
            limit = room.width if stack.axis == "row" else room.height
            droppable = [index for index, flex in enumerate(flexes) if flex.is_optional]
            if not droppable or self._length(stack, children) <= limit:
                return children
            del flexes[droppable[-1]]

    def _share_room(self, stack: Stack, flexes: Sequence[Flex], room: Size) -> list[_Child]:
        """Measure the children that do not shrink, and then the others in what is left."""
        measured = [
            _Child(flex, _NO_SIZE if flex.shrinks else self._measure(flex.child, room))
            for flex in flexes
        ]
        children = [
            each
            for each in measured
            if each.flex.shrinks or each.flex.grows or each.size != _NO_SIZE
        ]
        shrinking = [index for index, each in enumerate(children) if each.flex.shrinks]
        is_row = stack.axis == "row"
        share = 0.0
        for number, index in enumerate(shrinking):
            flex = children[index].flex
            if not (number and flex.is_twin):
                left = (room.width if is_row else room.height) - self._length(stack, children)
                share = max(left // (len(shrinking) - number), 0)
            its_room = Size(share, room.height) if is_row else Size(room.width, share)
            children[index] = _Child(flex, self._measure(flex.child, its_room))
        return children

    def _length(self, stack: Stack, children: Sequence[_Child]) -> float:
        gaps = max(len(children) - 1, 0)
        if stack.axis == "row":
            return sum(each.size.width for each in children) + gaps * self._gap(stack.gap).width
        return sum(each.size.height for each in children) + gaps * self._gap(stack.gap).height

    def _flow_lines(self, flow: Flow, room: Size) -> list[list[_Child]]:
        """Split a flow evenly into as few lines as fit, and let each line fill the width."""
        gap, count = self._gap(flow.gap).width, len(flow.children)
        widths = [self._measure(child, room).width for child in flow.children]

        def spare(line: range) -> float:
            return room.width - sum(widths[index] for index in line) - gap * (len(line) - 1)

        lines: list[range] = []
        for line_count in range(1, count + 1):
            starts = [ceil(count * number / line_count) for number in range(line_count + 1)]
            lines = [range(starts[number], starts[number + 1]) for number in range(line_count)]
            if all(spare(line) >= 0 for line in lines):
                break
        result: list[list[_Child]] = []
        for line in lines:
            shares = _share_out([widths[index] for index in line], [True] * len(line), spare(line))
            result.append([])
            for index, width in zip(line, shares, strict=True):
                child, width = flow.children[index], min(width, room.width)
                height = self._measure(child, Size(width, room.height)).height
                result[-1].append(_Child(Flex(child), Size(width, height)))
        return result

    def _gap(self, units: int) -> Size:
        across, down = self._theme.metrics.space
        return Size(int(across * units), int(down * units))

    def _padding(self, wrapper: Wrapper) -> Size:
        across, down = self._theme.metrics.padding
        return Size(across, max(down, 1) if wrapper.kind == "dialog" else down)


def _aligned(alignment: Alignment, start: float, room: float, length: float) -> tuple[float, float]:
    """Return the start and the length of something that is aligned within some room."""
    if alignment == "stretch" or length >= room:
        return start, room
    share = {"start": 0, "center": 0.5, "end": 1}[alignment]
    return start + int((room - length) * share), length


def _share_out(lengths: list[float], grows: list[bool], spare: float) -> list[float]:
    """Give the spare room to the lengths that grow, so that they end as equal as they can."""
    growing = sorted((index for index, flag in enumerate(grows) if flag), key=lengths.__getitem__)
    total = max(spare, 0) + sum(lengths[index] for index in growing)
    shared = list(lengths)
    while growing:
        index = growing.pop()  # the longest keeps its length if that is more than its share
        shared[index] = max(lengths[index], total // (len(growing) + 1))
        total -= shared[index]
    return shared
