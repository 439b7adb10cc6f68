"""Turns one display after another into painted layers, and redoes only what has changed."""

from collections.abc import Iterator
from typing import Any, Generic, NamedTuple

from prism_stack.app.outputs.frame import Display, Notice
from prism_stack.app.outputs.tree import (
    Align,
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
from prism_stack.scene.geometry import Area, Target
from prism_stack.scene.layout import Layout, PlacedBox
from prism_stack.scene.notices import free_place, newest_notices, notice_areas
from prism_stack.scene.theme import Mark, Surface, Theme
from prism_stack.scene.widgets.catalog import outline_of, paint, targets_of
from prism_stack.scene.widgets.renderer import State

_SLIDE_MS = 140
_GROW_MS = 110
_UNSELECTED = State()
_WITH_ONE_CHILD = (Flex, Align, Sized, Wrapper)


class ShownBox(NamedTuple):
    """A box where it stands now, after any scrolling, with the slot as it is now."""

    content: Slot | Surface
    area: Area
    is_covered: bool
    in_view: Area | None  # the part of it that has not scrolled out of sight


class _Painted(NamedTuple):
    """A layer, and everything that it was painted from."""

    inputs: tuple[object, ...]
    marks: tuple[Any, ...]


class Presenter(Generic[Mark]):
    """Keeps the layout, the scroll position and the painted layers from one frame to the next."""

    def __init__(self, theme: Theme[Mark]) -> None:
        self.theme = theme
        self.boxes: list[ShownBox] = []
        self._structure: list[object] = []
        self._slot_numbers: dict[int, int] = {}  # each box's place among the tree's slots
        self._placed_for: object = None
        self._layers: list[tuple[Mark, ...]] = []
        self._layout = Layout(theme, Stack("row", (), 0), theme.area)
        self._notices: list[tuple[Notice, Area]] = []
        self.scrolled_by = 0.0
        self._page_number: int | None = None
        self._selected: int | None = None
        self._painted: dict[int, _Painted] = {}

    def present(self, display: Display) -> list[tuple[Mark, ...]]:
        """Return a layer for each box of the display, and one for what lies over them all."""
        slots: list[Slot] = []
        structure: list[object] = [display.notices]
        self._walk(display.tree, slots, structure)
        if structure != self._structure:
            self._structure = structure
            self._lay_out(display)
            numbers = {id(slot): number for number, slot in enumerate(slots)}
            self._slot_numbers = {
                box_number: numbers[id(box.content)]
                for box_number, box in enumerate(self._layout.boxes)
                if isinstance(box.content, Slot)
            }
        self._follow_selection(display, slots)
        # While the layout and the motion stand still, only a changed slot needs any work.
        placed_for = self._layout, self.scrolled_by, display.age_ms, display.selection_age_ms
        if placed_for != self._placed_for:
            self._placed_for = placed_for
            self.boxes = [self._shown(n, box, slots) for n, box in enumerate(self._layout.boxes)]
            self._layers = [self._paint(n, box, display) for n, box in enumerate(self.boxes)]
        for box_number, slot_number in self._slot_numbers.items():
            box, slot = self.boxes[box_number], slots[slot_number]
            if slot != box.content:
                box = self.boxes[box_number] = ShownBox(slot, box.area, box.is_covered, box.in_view)
                self._layers[box_number] = self._paint(box_number, box, display)
        return [*self._layers, self._paint_on_top()]

    def targets(self) -> list[Target]:
        """Return where a pointer finds each control of the last display."""
        return [
            target._replace(area=part)
            for content, area, is_covered, in_view in self.boxes
            if isinstance(content, Slot) and in_view and not is_covered
            for target in targets_of(content, self.theme, area)
            if (part := target.area.within_rows_of(in_view))
        ]

    @property
    def can_scroll(self) -> bool:
        return self._layout.scroller is not None

    def scroll(self, distance: float) -> None:
        """Scroll a page that is too long by this distance, downward."""
        scroller = self._layout.scroller
        furthest = scroller.content_height - scroller.window.height if scroller else 0
        self.scrolled_by = min(max(round(self.scrolled_by + distance), 0), furthest)

    def bring_into_view(self, area: Area) -> None:
        """Scroll as little as shows an area, which is given where it stands now."""
        if scroller := self._layout.scroller:
            margin, window = 2 * self.theme.metrics.space.height, scroller.window
            self.scroll(
                max(min(area.y - margin - window.y, 0), area.bottom + margin - window.bottom)
            )

    def _walk(self, node: Node, slots: list[Slot], structure: list[object]) -> None:
        """List the slots in order, and all that decides the layout."""
        if isinstance(node, Slot):
            slots.append(node)
            structure += type(node.widget), outline_of(node.widget), node.id
        elif isinstance(node, Stack):
            structure += node.axis, len(node.children), node.gap
            for child in node.children:
                self._walk(child, slots, structure)
        elif isinstance(node, _WITH_ONE_CHILD):
            structure += node[1:]
            self._walk(node.child, slots, structure)
        elif isinstance(node, Flow):
            structure += Flow, len(node.children), node.gap
            for child in node.children:
                self._walk(child, slots, structure)
        elif isinstance(node, Overlay):
            structure.append(Overlay)
            self._walk(node.below, slots, structure)
            self._walk(node.above, slots, structure)
        elif isinstance(node, Responsive):
            self._walk(self.theme.choose(node), slots, structure)
        else:
            self._walk(node.child, slots, structure)

    def _lay_out(self, display: Display) -> None:
        theme, notices = self.theme, newest_notices(display.notices)
        self._layout = Layout(theme, display.tree, theme.area)
        areas = free_place(theme, notices, self._layout) if notices else []
        if areas is None:  # the screen is full, so it gives up a strip at the top
            areas = notice_areas(theme, notices, theme.area)
            rest = theme.area.split_at_y(areas[-1].bottom - theme.area.y)[1]
            self._layout = Layout(theme, display.tree, rest)
        self._notices = list(zip(notices, areas, strict=True))
        self.scroll(0)

    def _follow_selection(self, display: Display, slots: list[Slot]) -> None:
        """Start each page at its top, and bring a control into view when it is selected."""
        scroller = self._layout.scroller
        selected = display.page.selected if display.page else None
        is_new_page = display.page_number != self._page_number
        if is_new_page:
            self.scrolled_by = 0
        # A finger has not chosen the control that happens to be selected on a new page.
        must_follow = not display.by_touch if is_new_page else selected != self._selected
        self._page_number, self._selected = display.page_number, selected
        if scroller and must_follow:
            for box_number, slot_number in self._slot_numbers.items():
                _, area, _, scrolls = self._layout.boxes[box_number]
                if scrolls and slots[slot_number].selected:
                    self.bring_into_view(area.moved(0, -self.scrolled_by))

    def _shown(self, number: int, box: PlacedBox, slots: list[Slot]) -> ShownBox:
        content, area, is_covered, scrolls = box
        if number in self._slot_numbers:
            content = slots[self._slot_numbers[number]]
        if not scrolls or not self._layout.scroller:
            return ShownBox(content, area, is_covered, area)
        area = area.moved(0, -self.scrolled_by)
        return ShownBox(
            content, area, is_covered, area.within_rows_of(self._layout.scroller.window)
        )

    def _paint(self, number: int, box: ShownBox, display: Display) -> tuple[Mark, ...]:
        content, area, is_covered, in_view = box
        slot = content if isinstance(content, Slot) else Slot(content)
        first = self.boxes[number + 1].content if content == "panel" else slot  # of a panel's slots
        age_ms = display.age_ms - getattr(first, "appears_at_ms", 0)
        if not in_view or age_ms < 0:
            return ()
        if age_ms < _SLIDE_MS and display.page and not is_covered and content != "scrim":
            distance = 2 * self.theme.metrics.space.height * (1 - age_ms / _SLIDE_MS) ** 2
            area = area.moved(0, int(distance))
        state = _UNSELECTED
        if slot.selected:
            state = State(selected=True, growth=min(display.selection_age_ms / _GROW_MS, 1))
        inputs = type(slot.widget), slot.widget, area, in_view, state
        last = self._painted.get(number)
        if last is None or last.inputs != inputs:
            if in_view.height < area.height:
                # The margin is for a chosen card, which is painted a little wider than its box.
                window = in_view.inset(-self.theme.metrics.space.width)
                inner = self._marks(content, area.moved(-window.x, -window.y), state)
                marks = tuple(self.theme.clipped(inner, window))
            else:
                marks = self._marks(content, area, state)
            is_same = last is not None and last.marks == marks
            last = self._painted[number] = _Painted(
                inputs, last.marks if last and is_same else marks
            )
        return last.marks

    def _marks(self, content: Slot | Surface, area: Area, state: State) -> tuple[Mark, ...]:
        if isinstance(content, Slot):
            return tuple(paint(content.widget, self.theme, area, state))
        return tuple(self.theme.surface(area, content))

    def _paint_on_top(self) -> tuple[Mark, ...]:
        inputs = self._notices, self._layout.scroller, self.scrolled_by
        last = self._painted.get(-1)
        if last is None or last.inputs != inputs:
            last = self._painted[-1] = _Painted(inputs, tuple(self._marks_on_top()))
        return last.marks

    def _marks_on_top(self) -> Iterator[Mark]:
        if self._layout.scroller:
            window, height = self._layout.scroller
            track = window.split_at_x(-max(self.theme.metrics.space.width // 2, 1))[1]
            scale = window.height / height
            top, length = round(self.scrolled_by * scale), max(int(window.height * scale), 1)
            thumb = Area(track.x, min(track.y + top, track.bottom - length), track.width, length)
            yield from self.theme.scroll_bar(track, thumb)
        for notice, area in self._notices:
            yield from paint(notice, self.theme, area, _UNSELECTED)
