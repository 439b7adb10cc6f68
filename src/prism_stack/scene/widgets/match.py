"""The widgets of Versus: the score, the players' names and figures, and the ladder's rungs."""

from collections.abc import Iterable, Iterator
from typing import Any

from prism_stack.app.outputs.page import Comparison, RungCard, Tone
from prism_stack.app.outputs.widgets import (
    FigureRow,
    IncomingMeter,
    MatchScore,
    NameLine,
    TextAlign,
)
from prism_stack.scene.geometry import Area, Size
from prism_stack.scene.theme import Mark, Surface, Theme
from prism_stack.scene.widgets.renderer import Line, Renderer, State, paint_lines


class IncomingMeterRenderer(Renderer[IncomingMeter]):
    """The column beside a well that shows the rows that wait to rise."""

    def outline(self, widget: IncomingMeter) -> bool:
        return widget.is_thumbnail

    def size(self, outline: bool, theme: Theme[Any], room: Size) -> Size:
        width = theme.metrics.incoming_meter
        return Size(width // 2 if outline else width, 0)

    def paint(
        self, widget: IncomingMeter, theme: Theme[Mark], area: Area, state: State
    ) -> Iterable[Mark]:
        return theme.incoming_meter(area, widget)


class MatchScoreRenderer(Renderer[MatchScore]):
    """The rounds that each side has won, in its colour, over the length of the match."""

    def outline(self, widget: MatchScore) -> None:
        return None

    def size(self, outline: None, theme: Theme[Any], room: Size) -> Size:
        return Size(1, theme.line_height("large") + theme.line_height("label"))

    def paint(
        self, widget: MatchScore, theme: Theme[Mark], area: Area, state: State
    ) -> Iterator[Mark]:
        score, note = area.split_at_y(theme.line_height("large"))
        dash = score.centered(theme.text_width(" - ", "large"), score.height)
        left, right = score.split_at_x(dash.x - area.x)[0], score.split_at_x(dash.right - area.x)[1]
        (left_wins, right_wins), (left_tint, right_tint) = widget.wins, widget.tints
        yield from theme.tinted_text(left, str(left_wins), "large", left_tint, "right")
        yield from theme.text(dash, "−", "figure", "quiet", "center")
        yield from theme.tinted_text(right, str(right_wins), "large", right_tint, "left")
        yield from theme.text(note, widget.note, "label", "quiet", "center")


class NameLineRenderer(Renderer[NameLine]):
    """A player's name over a well, with a note at the right."""

    def outline(self, widget: NameLine) -> None:
        return None

    def size(self, outline: None, theme: Theme[Any], room: Size) -> Size:
        return Size(0, theme.line_height("heading"))

    def paint(
        self, widget: NameLine, theme: Theme[Mark], area: Area, state: State
    ) -> Iterator[Mark]:
        if widget.name:
            over_well = area.split_at_x(theme.metrics.incoming_meter)[1]
            name, note = over_well.split_at_x(-theme.text_width(f" {widget.note}", "label"))
            if name.width < 0.8 * theme.text_width(widget.name, "heading"):
                name = over_well  # the note gives way
            else:
                yield from theme.text(note, widget.note, "label", widget.tone, "right")
            yield from theme.text(name, widget.name, "heading")


class FigureRowRenderer(Renderer[FigureRow]):
    """Figures under a well, which share its width as their labels need."""

    def outline(self, widget: FigureRow) -> None:
        return None

    def size(self, outline: None, theme: Theme[Any], room: Size) -> Size:
        lines = theme.line_height("label") + theme.line_height("heading")
        return Size(1, lines + int(2 * theme.metrics.space.height * 0.9))

    def paint(
        self, widget: FigureRow, theme: Theme[Mark], area: Area, state: State
    ) -> Iterator[Mark]:
        widths = [theme.text_width(figure.label, "label") for figure in widget.figures]
        rest = area.split_at_x(theme.metrics.incoming_meter)[1]
        scale, last = rest.width / sum(widths), len(widths) - 1
        for number, (figure, width) in enumerate(zip(widget.figures, widths, strict=True)):
            place, rest = rest.split_at_x(rest.width if number == last else round(width * scale))
            align: TextAlign = "left" if number == 0 else "right" if number == last else "center"
            lines = [Line(figure.label, "label", "quiet"), Line(figure.value, "heading")]
            yield from paint_lines(theme, place, lines, align)


class ComparisonRenderer(Renderer[Comparison]):
    """A label between two players' values. The better one stands out."""

    def outline(self, widget: Comparison) -> None:
        return None

    def size(self, outline: None, theme: Theme[Any], room: Size) -> Size:
        return Size(1, theme.line_height("heading") + int(theme.metrics.space.height))

    def paint(
        self, widget: Comparison, theme: Theme[Mark], area: Area, state: State
    ) -> Iterator[Mark]:
        inside = area.inset(theme.metrics.space.width // 2)
        label = inside.centered(theme.text_width(widget.label, "label"), area.height)
        left = inside.split_at_x(label.x - inside.x)[0]
        right = inside.split_at_x(label.right - inside.x)[1]
        left_tone: Tone = "good" if widget.better == 0 else "plain"
        right_tone: Tone = "good" if widget.better == 1 else "plain"
        yield from theme.text(left, widget.left, "heading", left_tone)
        yield from theme.text(label, widget.label, "label", "quiet", "center")
        yield from theme.text(right, widget.right, "heading", right_tone, "right")


class RungCardRenderer(Renderer[RungCard]):
    """A bot's gem and name, how it plays, and the player's record against it.

    A narrow card has its description on a line of its own, and leaves out the pace.
    """

    def outline(self, widget: RungCard) -> None:
        return None

    def _is_narrow(self, theme: Theme[Any], width: float) -> bool:
        return width < theme.text_width("0" * 76, "note")

    def size(self, outline: None, theme: Theme[Any], room: Size) -> Size:
        height = theme.metrics.control_height
        if self._is_narrow(theme, room.width):
            lines = theme.line_height("heading") + theme.line_height("note")
            height = max(height, lines + theme.metrics.padding.height)
        return Size(room.width, height)

    def paint(
        self, widget: RungCard, theme: Theme[Mark], area: Area, state: State
    ) -> Iterator[Mark]:
        metrics, tag = theme.metrics, "Next" if widget.is_suggested else ""
        on: Surface = "chosen" if state.selected else "button"
        gem, rest = area.inset(metrics.padding.width).split_at_x(metrics.gem)
        rest = rest.split_at_x(max(metrics.padding.width * 0.8 // 1, 1))[1]
        yield from theme.surface(area, on)
        yield from theme.gem(gem.centered(metrics.gem, metrics.gem), widget.mineral)
        if self._is_narrow(theme, area.width):
            heights = theme.line_height("heading"), theme.line_height("note")
            rest, description = rest.centered(rest.width, sum(heights)).split_at_y(heights[0])
            name, rest = rest.split_at_x(theme.text_width("FELDSPAR ", "heading"))
            tag_area, record = rest.split_at_x(theme.text_width("Next ", "label"))
        else:
            name, rest = rest.split_at_x(theme.text_width("FELDSPAR  ", "heading"))
            rest, record = rest.split_at_x(-theme.text_width("00 won, 00 lost", "note"))
            rest, tag_area = rest.split_at_x(-theme.text_width("Next ", "label"))
            description, pace = rest.split_at_x(theme.text_width("0" * 40, "note"))
            if pace.width > theme.text_width(f"{widget.pace} ", "note"):
                yield from theme.text(pace, widget.pace, "note", "quiet", "center", on)
        yield from theme.text(name, widget.label, "heading", on=on)
        yield from theme.text(tag_area, tag, "label", "warning", on=on)
        yield from theme.text(description, widget.detail, "note", "quiet", on=on)
        yield from theme.text(record, widget.value, "note", widget.tone, "right", on)
