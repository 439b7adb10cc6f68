"""Turns one display after another into painted layers, and redoes only what has changed."""

from collections.abc import Iterator
from typing import Any, Generic, NamedTuple

from prism_stack.app.outputs.frame import Display, Notice
from prism_stack.app.outputs.tree import Flow, Node, Overlay, Responsive, Slot, Stack
from prism_stack.scene.geometry import Area, Target
from prism_stack.scene.layout import Layout, PlacedBox
from prism_stack.scene.notices import free_place, notice_areas
from prism_stack.scene.theme import Mark, Surface, Theme
from prism_stack.scene.widgets.catalog import outline_of, paint, targets_of
from prism_stack.scene.widgets.renderer import State

_SLIDE_MS = 140
_GROW_MS = 110
_UNSELECTED = State()


class ShownBox(NamedTuple):
    """A box where it stands now, after any scrolling, with the slot as it is now."""

    content: Slot | Surface
    area: Area
    is_covered: bool
    is_in_view: bool


class _Painted(NamedTuple):
    """A layer, and everything that it was painted from."""

    inputs: tuple[object, ...]
    marks: tuple[Any, ...]


class Presenter(Generic[Mark]):
    """Keeps the layout, the scroll position and the painted layers from one frame to the next."""

    def __init__(self, theme: Theme[Mark]) -> None:
        self.theme = theme
        self.boxes: list[ShownBox] = []
        self._shape: list[object] = []
        self._slot_numbers: dict[int, int] = {}  # by the identity of the slot that was laid out
        self._layout = Layout(theme, Stack("row", (), 0), theme.area)
        self._notices: list[tuple[Notice, Area]] = []
        self.scrolled_by = 0.0
        self._page_number: int | None = None
        self._selected: int | None = None
        self._painted: dict[int, _Painted] = {}

    def present(self, display: Display) -> list[tuple[Mark, ...]]:
        """Return a layer for each box of the display, and one for what lies over them all."""
        slots: list[Slot] = []
        shape: list[object] = [display.notices]
        self._walk(display.tree, slots, shape)
        if shape != self._shape:
            self._shape = shape
            self._slot_numbers = {id(slot): number for number, slot in enumerate(slots)}
            self._lay_out(display)
        current = [self._with_current_slot(box, slots) for box in self._layout.boxes]
        self._follow_selection(display, current)
        self.boxes = [self._shown(box) for box in current]
        layers = [self._paint(number, box, display) for number, box in enumerate(self.boxes)]
        return [*layers, self._paint_on_top()]

    def targets(self) -> list[Target]:
        """Return where a pointer finds each control of the last display."""
        return [
            target
            for content, area, is_covered, is_in_view in self.boxes
            if isinstance(content, Slot) and is_in_view and not is_covered
            for target in targets_of(content, self.theme, area)
        ]

    @property
    def can_scroll(self) -> bool:
        return self._layout.scroller is not None

    def scroll(self, rows: int) -> None:
        """Scroll a page that is too long by some rows, downward."""
        stops = self._scroll_stops()
        index = max(number for number, stop in enumerate(stops) if stop <= self.scrolled_by)
        self.scrolled_by = stops[min(max(index + rows, 0), len(stops) - 1)]

    def _walk(self, node: Node, slots: list[Slot], shape: list[object]) -> None:
        """List the slots in order, and all that decides the layout."""
        if isinstance(node, Slot):
            slots.append(node)
            shape += type(node.widget), outline_of(node.widget), node.id
        elif isinstance(node, Stack | Flow):
            shape += type(node), len(node.children), node.gap, getattr(node, "axis", None)
            for child in node.children:
                self._walk(child, slots, shape)
        elif isinstance(node, Responsive):
            self._walk(getattr(node, self.theme.arrangement), slots, shape)
        elif isinstance(node, Overlay):
            shape.append(Overlay)
            self._walk(node.below, slots, shape)
            self._walk(node.above, slots, shape)
        else:
            child, *options = node
            shape += options
            self._walk(child, slots, shape)

    def _lay_out(self, display: Display) -> None:
        theme, notices = self.theme, display.notices
        self._layout = Layout(theme, display.tree, theme.area)
        areas = free_place(theme, notices, self._layout) if notices else []
        if areas is None:  # the screen is full, so it gives up a strip at the top
            areas = notice_areas(theme, notices, theme.area)
            rest = theme.area.split_at_y(areas[-1].bottom - theme.area.y)[1]
            self._layout = Layout(theme, display.tree, rest)
        self._notices = list(zip(notices, areas, strict=True))
        self.scrolled_by = max(stop for stop in self._scroll_stops() if stop <= self.scrolled_by)

    def _with_current_slot(self, box: PlacedBox, slots: list[Slot]) -> PlacedBox:
        if isinstance(box.content, str):
            return box
        slot = slots[self._slot_numbers[id(box.content)]]
        return PlacedBox(slot, box.area, box.is_covered, box.scrolls)

    def _scroll_stops(self) -> list[float]:
        """The positions at which a page can rest. Each has some widget at the very top."""
        if not self._layout.scroller:
            return [0]
        window, height = self._layout.scroller
        tops = sorted({box.area.y - window.y for box in self._layout.boxes if box.scrolls} | {0})
        end = height - window.height
        return [*(top for top in tops if top < end), end]

    def _follow_selection(self, display: Display, boxes: list[PlacedBox]) -> None:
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
            for content, area, _, scrolls in boxes:
                if scrolls and isinstance(content, Slot) and content.selected:
                    top = area.y - scroller.window.y
                    least = top + area.height - scroller.window.height
                    wanted = max(min(self.scrolled_by, top), least)
                    self.scrolled_by = min(s for s in self._scroll_stops() if s >= wanted)

    def _shown(self, box: PlacedBox) -> ShownBox:
        """A widget is shown only while all of it is in view. A panel is cut to the window."""
        content, area, is_covered, scrolls = box
        if not scrolls or not self._layout.scroller:
            return ShownBox(content, area, is_covered, True)
        window, area = self._layout.scroller.window, area.moved(0, -self.scrolled_by)
        top, bottom = max(area.y, window.y), min(area.bottom, window.bottom)
        if isinstance(content, str):
            cut = Area(area.x, top, area.width, bottom - top)
            return ShownBox(
                content, cut, is_covered, cut.height > self.theme.metrics.padding.height
            )
        is_whole = area.y >= window.y and area.bottom <= window.bottom
        return ShownBox(content, area, is_covered, is_whole)

    def _paint(self, number: int, box: ShownBox, display: Display) -> tuple[Mark, ...]:
        content, area, is_covered, is_in_view = box
        slot = content if isinstance(content, Slot) else Slot(content)
        age_ms = display.age_ms - slot.appears_at_ms
        if not is_in_view or age_ms < 0:
            return ()
        if age_ms < _SLIDE_MS and display.page and not is_covered and content != "scrim":
            distance = 2 * self.theme.metrics.space.height * (1 - age_ms / _SLIDE_MS) ** 2
            area = area.moved(0, int(distance))
        state = _UNSELECTED
        if slot.selected:
            state = State(True, min(display.selection_age_ms / _GROW_MS, 1))
        inputs = type(slot.widget), slot.widget, area, state
        last = self._painted.get(number)
        if last is None or last.inputs != inputs:
            if isinstance(content, Slot):
                marks = tuple(paint(content.widget, self.theme, area, state))
            else:
                marks = tuple(self.theme.surface(area, content))
            is_same = last is not None and last.marks == marks
            last = self._painted[number] = _Painted(
                inputs, last.marks if last and is_same else marks
            )
        return last.marks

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
