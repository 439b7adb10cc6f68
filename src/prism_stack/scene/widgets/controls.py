"""The controls: buttons, cards, tabs, switches, sliders and choices."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from prism_stack.app.outputs.page import Button, Card, Choice, Slider, Tab, Toggle, Tone
from prism_stack.app.outputs.widgets import CornerButton
from prism_stack.scene.geometry import Area, Size, Target
from prism_stack.scene.theme import Mark, Surface, Theme, wrap
from prism_stack.scene.widgets.renderer import Line, Renderer, State, paint_lines

_CORNER_SIGNS = {"pause": "II", "back": "←", "menu": "≡"}
_LABEL_SHARE = 0.4  # of a slider's width
_LEAST_TRACK = "0" * 9


def _row_surface(state: State) -> Surface:
    return "chosen" if state.selected else "button"


def _inside(theme: Theme[Any], area: Area) -> Area:
    return area.inset(theme.metrics.padding.width)


def _two_line_height(theme: Theme[Any]) -> float:
    lines = theme.line_height("button") + theme.line_height("note")
    return max(theme.metrics.control_height, lines + theme.metrics.padding.height // 2)


class ButtonRenderer(Renderer[Button]):
    """A label in the middle of a button, or at the left of a row that also has a value."""

    def outline(self, widget: Button) -> str:
        return widget.widest or widget.label

    def size(self, outline: str, theme: Theme[Any], room: Size) -> Size:
        metrics = theme.metrics
        width = theme.text_width(outline, "button") + 2 * metrics.padding.width
        return Size(max(width, metrics.target), metrics.control_height)

    def paint(self, widget: Button, theme: Theme[Mark], area: Area, state: State) -> Iterator[Mark]:
        inside = _inside(theme, area)
        if widget.value:
            on = _row_surface(state)
            label, value = inside.split_at_x(theme.text_width(f"{widget.label} ", "button"))
            yield from theme.surface(area, on)
            yield from theme.text(label, widget.label, "button", on=on)
            tone: Tone = "warning" if widget.detail else "quiet"
            yield from theme.text(value, widget.detail or widget.value, "note", tone, "right", on)
            return
        on = "lit" if state.selected else "button" if widget.enabled else "disabled"
        yield from theme.surface(area, on)
        tone = widget.tone if widget.enabled else "quiet"
        yield from theme.text(inside, widget.label, "button", tone, "center", on)

    def targets(self, widget: Button, theme: Theme[Any], area: Area, item: int) -> list[Target]:
        return [Target(area, item)] if widget.enabled else []


class _CardParts(NamedTuple):
    """The areas of a card, from left to right. Those that it lacks have no width."""

    icon: Area
    words: Area
    option: Area
    record: Area
    gem: Area


class CardRenderer(Renderer[Card]):
    """A piece, a name over a line of detail, an option, a record and a gem.

    A narrow card has no piece, and shows its record in place of the detail.
    """

    def outline(self, widget: Card) -> str:
        return "" if widget.has_medals else widget.detail  # a finding's reason is never cut short

    def size(self, outline: str, theme: Theme[Any], room: Size) -> Size:
        metrics = theme.metrics
        width = room.width - 2 * metrics.padding.width - self._icon_width(theme, room.width)
        lines = max(len(wrap(theme, outline, "note", width)), 1)
        height = theme.line_height("heading") + lines * theme.line_height("note")
        return Size(room.width, max(height + metrics.padding.height, metrics.control_height))

    def _icon_width(self, theme: Theme[Any], width: float) -> float:
        return theme.metrics.card_icon if width >= 6.5 * theme.metrics.card_icon else 0

    def _parts(self, card: Card, theme: Theme[Any], area: Area) -> _CardParts:
        icon, rest = _inside(theme, area).split_at_x(self._icon_width(theme, area.width))
        gem_width = theme.metrics.gem + theme.metrics.space.width if card.has_medals else 0
        rest, gem = rest.split_at_x(rest.width - gem_width)
        is_wide = area.width >= theme.text_width("0" * 46, "note") + 2 * icon.width
        record_width = theme.text_width("0,000,000", "button") if is_wide and card.has_medals else 0
        rest, record = rest.split_at_x(rest.width - record_width)
        option_width = _picker_width(theme, card.option.widest) if card.option else 0
        words, option = rest.split_at_x(rest.width - option_width)
        return _CardParts(icon, words, option, record, gem)

    def paint(self, widget: Card, theme: Theme[Mark], area: Area, state: State) -> Iterator[Mark]:
        parts, on = self._parts(widget, theme, area), _row_surface(state)
        across, down = theme.metrics.space
        growth = state.growth if state.selected else 0
        lit = area.inset(-int(across * growth * 0.9), -int(down * growth * 0.4))
        yield from theme.surface(lit, on, widget.icon)
        if parts.icon.width:
            yield from theme.piece(parts.icon.split_at_x(-across)[0], widget.icon)
        details = wrap(theme, widget.detail, "note", parts.words.width)
        tone: Tone = "good" if widget.is_waiting else "quiet"
        if widget.has_medals:
            shows_detail = parts.record.width or widget.is_waiting or not widget.value
            record_text = f"Best {widget.value} {widget.value_note}".strip()
            details = [widget.detail if shows_detail else record_text]
        lines = [Line(widget.label, "heading", widget.tone)]
        lines += [Line(detail, "note", tone) for detail in details]
        yield from paint_lines(theme, parts.words, lines, "left", on)
        if widget.option:
            yield from _paint_picker(theme, parts.option, widget.option.value, on)
        if parts.record.width:
            record = [Line(widget.value, "button", "quiet")]
            if widget.value_note:
                record.append(Line(widget.value_note, "note", "quiet"))
            yield from paint_lines(theme, parts.record, record, "right", on)
        if widget.has_medals:
            side = theme.metrics.gem
            yield from theme.gem(parts.gem.split_at_x(-side)[1].centered(side, side), widget.medal)

    def targets(self, widget: Card, theme: Theme[Any], area: Area, item: int) -> list[Target]:
        if not widget.option:
            return [Target(area, item)]
        return [Target(area, item), *_picker_targets(self._parts(widget, theme, area).option, item)]


def _arrow_width(theme: Theme[Any]) -> float:
    return theme.text_width("‹", "button") + 2 * theme.metrics.space.width


def _picker_width(theme: Theme[Any], widest: str) -> float:
    width = theme.text_width(widest, "button") + 2 * _arrow_width(theme)
    return max(width, 2 * theme.metrics.target)


def _paint_picker(theme: Theme[Mark], area: Area, value: str, on: Surface) -> Iterator[Mark]:
    """Paint a value between two arrows."""
    arrow = _arrow_width(theme)
    yield from theme.text(area.split_at_x(arrow)[0], "‹", "button", "accent", "center", on)
    yield from theme.text(area.inset(arrow), value, "button", "plain", "center", on)
    yield from theme.text(area.split_at_x(-arrow)[1], "›", "button", "accent", "center", on)


def _picker_targets(area: Area, item: int) -> list[Target]:
    """Each half of a picker is one arrow, so that a near miss starts nothing."""
    left, right = area.split_at_x(area.width / 2)
    return [Target(left, item, -1), Target(right, item, 1)]


class ChoiceRenderer(Renderer[Choice]):
    """A label and a value between arrows. The label gives way where there is no room for it."""

    def outline(self, widget: Choice) -> str:
        return widget.widest

    def size(self, outline: str, theme: Theme[Any], room: Size) -> Size:
        return Size(_picker_width(theme, outline), theme.metrics.control_height)

    def _parts(self, choice: Choice, theme: Theme[Any], area: Area) -> tuple[Area, Area]:
        padding = theme.metrics.padding.width
        label_width = theme.text_width(choice.label, "button") + padding
        picker_width = _picker_width(theme, choice.widest)
        if label_width + picker_width > area.width:
            return area.split_at_x(0)
        margin = min(area.width - label_width - picker_width, padding // 2)
        label, picker = area.split_at_x(area.width - margin)[0].split_at_x(-picker_width)
        return label.split_at_x(padding)[1], picker

    def paint(self, widget: Choice, theme: Theme[Mark], area: Area, state: State) -> Iterator[Mark]:
        on = _row_surface(state)
        label, picker = self._parts(widget, theme, area)
        yield from theme.surface(area, on)
        if label.width:
            yield from theme.text(label, widget.label, "button", on=on)
        yield from _paint_picker(theme, picker, widget.value, on)

    def targets(self, widget: Choice, theme: Theme[Any], area: Area, item: int) -> list[Target]:
        _, picker = self._parts(widget, theme, area)
        return [Target(area, item), *_picker_targets(picker, item)]


class ToggleRenderer(Renderer[Toggle]):
    """A label, perhaps over a line of detail, and a switch."""

    def outline(self, widget: Toggle) -> bool:
        return bool(widget.detail)

    def size(self, outline: bool, theme: Theme[Any], room: Size) -> Size:
        return Size(
            room.width, _two_line_height(theme) if outline else theme.metrics.control_height
        )

    def paint(self, widget: Toggle, theme: Theme[Mark], area: Area, state: State) -> Iterator[Mark]:
        on = _row_surface(state)
        words, switch = _inside(theme, area).split_at_x(-theme.text_width("00000", "button"))
        lines = [Line(widget.label, "button")]
        if widget.detail:
            lines.append(Line(widget.detail, "note", "quiet"))
        yield from theme.surface(area, on)
        yield from paint_lines(theme, words, lines, "left", on)
        yield from theme.switch(switch, widget.on, on)


class _SliderParts(NamedTuple):
    """The areas of a slider."""

    label: Area
    track: Area
    value: Area


class SliderRenderer(Renderer[Slider]):
    """A label, a track and a value. Where they do not fit in one line, the track has its own."""

    def outline(self, widget: Slider) -> tuple[str, str]:
        return widget.label, widget.widest

    def _in_one_line(
        self, theme: Theme[Any], label: str, widest: str, area: Area
    ) -> _SliderParts | None:
        inside, gap = _inside(theme, area), theme.metrics.space.width
        rest, value = inside.split_at_x(-theme.text_width(widest, "button") - 2 * gap)
        usual = min(inside.width * _LABEL_SHARE // 1, theme.text_width("0" * 15, "button"))
        name, track = rest.split_at_x(max(usual, theme.text_width(label, "button") + 2 * gap))
        has_room = track.width >= theme.text_width(_LEAST_TRACK, "button")
        return _SliderParts(name, track, value) if has_room else None

    def size(self, outline: tuple[str, str], theme: Theme[Any], room: Size) -> Size:
        height = theme.metrics.control_height
        if not self._in_one_line(theme, *outline, Area(0, 0, *room)):
            height += theme.line_height("button")
        return Size(room.width, height)

    def _parts(self, slider: Slider, theme: Theme[Any], area: Area) -> _SliderParts:
        if parts := self._in_one_line(theme, slider.label, slider.widest, area):
            return parts
        words, track = _inside(theme, area).split_at_y(theme.line_height("button"))
        words = words.moved(0, theme.metrics.padding.height // 2)
        label, value = words.split_at_x(theme.text_width(f"{slider.label} ", "button"))
        return _SliderParts(label, track, value)

    def paint(self, widget: Slider, theme: Theme[Mark], area: Area, state: State) -> Iterator[Mark]:
        parts, on = self._parts(widget, theme, area), _row_surface(state)
        yield from theme.surface(area, on)
        yield from theme.text(parts.label, widget.label, "button", on=on)
        yield from theme.bar(parts.track, widget.position / widget.steps, "slider", on)
        yield from theme.text(parts.value, widget.value, "button", "quiet", "right", on)

    def targets(self, widget: Slider, theme: Theme[Any], area: Area, item: int) -> list[Target]:
        track = self._parts(widget, theme, area).track
        ends = theme.metrics.space.width  # the knob reaches this far beyond the track
        return [Target(area, item), Target(track.inset(-ends), item, track=track)]


class TabRenderer(Renderer[Tab]):
    """A name, with a bar under it while its tab is open."""

    def outline(self, widget: Tab) -> str:
        return widget.label

    def size(self, outline: str, theme: Theme[Any], room: Size) -> Size:
        width = max(theme.text_width(outline, "heading"), theme.metrics.target)
        return Size(width, max(theme.metrics.control_height, 2 * theme.line_height("note")))

    def paint(self, widget: Tab, theme: Theme[Mark], area: Area, state: State) -> Iterator[Mark]:
        name, bar = area.split_at_y(-max(area.height // 4, 1))
        yield from theme.text(name, widget.label, "heading", "plain" if widget.is_open else "quiet")
        if widget.is_open:
            yield from theme.bar(bar, 1, "tab", "ground")


class CornerButtonRenderer(Renderer[CornerButton]):
    """A square button with a sign. Its place is kept on a screen that has no such button."""

    def outline(self, widget: CornerButton) -> None:
        return None

    def size(self, outline: None, theme: Theme[Any], room: Size) -> Size:
        return Size(theme.metrics.target, theme.metrics.target)

    def paint(
        self, widget: CornerButton, theme: Theme[Mark], area: Area, state: State
    ) -> Iterator[Mark]:
        if widget.does:
            yield from theme.surface(area, "button")
            yield from theme.text(area, _CORNER_SIGNS[widget.does], "heading", align="center")

    def targets(
        self, widget: CornerButton, theme: Theme[Any], area: Area, item: int
    ) -> list[Target]:
        return [Target(area, item)] if widget.does else []
