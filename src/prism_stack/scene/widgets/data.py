"""The widgets that show figures: stats, meters, tables, lists, charts and medals."""

from collections.abc import Iterable, Iterator
from typing import Any

from prism_stack.app.outputs.medal import Medal
from prism_stack.app.outputs.page import Award, Chart, Figure, Listing, Medals, Tone
from prism_stack.app.outputs.widgets import Meter, Stat, TableRow
from prism_stack.scene.geometry import Area, Size, Target
from prism_stack.scene.theme import Mark, Surface, Theme
from prism_stack.scene.widgets.renderer import Line, Renderer, State, paint_lines
from prism_stack.scene.widgets.text import keycap_pitch, keycap_width, paint_keycap


class StatRenderer(Renderer[Stat]):
    """A label, a value and perhaps a note, one below the other."""

    def outline(self, widget: Stat) -> Stat:
        """A figure at the side of a game changes often, and has a column of fixed width."""
        figure, style, align, has_note = widget
        digits = max(len(figure.value), 3) if align == "center" else 0
        return Stat(Figure(figure.label, "0" * digits), style, align, has_note)

    def _lines(self, stat: Stat) -> list[Line]:
        figure = stat.figure
        note_tone: Tone = "quiet" if figure.tone == "plain" else figure.tone
        value_tone: Tone = "plain" if stat.has_note and figure.note else figure.tone
        label_tone: Tone = "plain" if stat.style == "hero" else "quiet"  # a medal's glow is bright
        lines = [
            Line(figure.label, "label", label_tone),
            Line(figure.value, stat.style, value_tone),
        ]
        if stat.has_note:
            is_prominent = stat.style == "hero" and figure.tone != "plain"
            lines.append(Line(figure.note, "heading" if is_prominent else "note", note_tone))
        return lines

    def size(self, outline: Stat, theme: Theme[Any], room: Size) -> Size:
        lines = self._lines(outline)
        width = max(theme.text_width(line.text, line.style) for line in lines)
        height = sum(theme.line_height(line.style) for line in lines)
        if outline.style == "hero":
            height += theme.line_height("heading") - theme.line_height("note")
        return Size(min(width + 2 * theme.metrics.space.width, room.width), height)

    def paint(self, widget: Stat, theme: Theme[Mark], area: Area, state: State) -> Iterable[Mark]:
        return paint_lines(theme, area, self._lines(widget), widget.align)


class MeterRenderer(Renderer[Meter]):
    """A thin bar, or a row of segments, over a note."""

    def outline(self, widget: Meter) -> None:
        return None

    def size(self, outline: None, theme: Theme[Any], room: Size) -> Size:
        return Size(1, max(theme.metrics.space.height, 1) // 1 + theme.line_height("note"))

    def paint(self, widget: Meter, theme: Theme[Mark], area: Area, state: State) -> Iterator[Mark]:
        bar, note = area.split_at_y(-theme.line_height("note"))
        yield from theme.text(note, widget.note, "note", "quiet", widget.align)
        if widget.fraction is None:
            return
        if widget.segments and (pitch := bar.width // widget.segments) >= 4:
            pitch = min(pitch, 2 * theme.metrics.space.width + 1)
            length = pitch * widget.segments
            bar = bar.centered(length, bar.height) if widget.align == "center" else bar
            for number in range(widget.segments):
                segment = Area(bar.x + number * pitch, bar.y, pitch * 0.8 // 1, bar.height)
                is_full = number < round(widget.fraction * widget.segments)
                yield from theme.bar(segment, is_full, "meter", "ground")
        else:
            yield from theme.bar(bar, widget.fraction, "meter", "ground")


class TableRowRenderer(Renderer[TableRow]):
    """A name at the left, and the other cells in columns or as keycaps at the right."""

    def _widths(self, row: TableRow, theme: Theme[Any]) -> list[float]:
        gap = theme.metrics.space.width
        if row.style == "keycaps":
            return [keycap_width(theme, cell) + gap for cell in row.cells[1:]]
        cells = row.widest if len(row.cells) > len(row.widest) else row.cells[1:]
        return [theme.text_width(cell, "note") + 2 * gap for cell in cells]

    def size(self, outline: TableRow, theme: Theme[Any], room: Size) -> Size:
        width = theme.text_width(outline.cells[0], "note") + sum(self._widths(outline, theme))
        return Size(min(width, room.width), keycap_pitch(theme))

    def paint(
        self, widget: TableRow, theme: Theme[Mark], area: Area, state: State
    ) -> Iterator[Mark]:
        widths = self._widths(widget, theme)
        tone = widget.tone
        name, rest = area.split_at_x(area.width - sum(widths))
        yield from theme.text(name, widget.cells[0], "note", tone)
        for text, width in zip(widget.cells[1:], widths, strict=True):
            cell, rest = rest.split_at_x(width)
            if widget.style == "keycaps":
                yield from paint_keycap(theme, cell.split_at_x(theme.metrics.space.width)[1], text)
            else:
                yield from theme.text(cell, text, "note", tone, "right")


class ListingRenderer(Renderer[Listing]):
    """A heading over rows of text. The last columns drop out where the list is narrow."""

    def outline(self, widget: Listing) -> int:
        return widget.room

    def size(self, outline: int, theme: Theme[Any], room: Size) -> Size:
        return Size(room.width, keycap_pitch(theme) + outline * theme.metrics.list_row)

    def _rows(self, listing: Listing, theme: Theme[Any], area: Area) -> list[Area]:
        height, top = theme.metrics.list_row, area.y + keycap_pitch(theme)
        count = len(listing.rows)
        return [Area(area.x, top + number * height, area.width, height) for number in range(count)]

    def paint(
        self, widget: Listing, theme: Theme[Mark], area: Area, state: State
    ) -> Iterator[Mark]:
        heading, body = area.split_at_y(keycap_pitch(theme))
        yield from theme.surface(area, "panel")
        yield from self._paint_row(theme, heading, widget.heading, "accent", "panel")
        for number, row in enumerate(self._rows(widget, theme, area)):
            on: Surface = "chosen" if number == widget.chosen else "panel"
            if on == "chosen":
                yield from theme.surface(row, on)
            yield from self._paint_row(theme, row, widget.rows[number], "plain", on)
        if not widget.rows:
            yield from theme.text(body, widget.when_empty, "body", "quiet", "center")

    def _paint_row(
        self, theme: Theme[Mark], area: Area, cells: tuple[str, ...], tone: Tone, on: Surface
    ) -> Iterator[Mark]:
        inside = area.inset(theme.metrics.padding.width)
        least = theme.text_width(" 0,000,000 ", "note")
        first_width = theme.text_width("0000-00-00 00:00 unfinished", "note")
        if len(cells) == 2:  # there are no columns to keep in line
            least, first_width = theme.text_width(f" {cells[1]}", "note"), inside.width
        first, rest = inside.split_at_x(min(first_width, inside.width - least))
        count = min(max(int(rest.width // least), 1), len(cells) - 1)
        yield from theme.text(first, cells[0], "note", tone, on=on)
        for number, text in enumerate(cells[1 : count + 1]):
            width = rest.width // count
            cell = Area(rest.x + number * width, rest.y, width, rest.height)
            yield from theme.text(cell, text, "note", tone, "right", on)

    def targets(self, widget: Listing, theme: Theme[Any], area: Area, item: int) -> list[Target]:
        rows = self._rows(widget, theme, area)
        return [Target(row, item, number) for number, row in enumerate(rows, 1)]


class ChartRenderer(Renderer[Chart]):
    """A panel with a label, a plot, and the highest and lowest values beside it."""

    def outline(self, widget: Chart) -> None:
        return None

    def size(self, outline: None, theme: Theme[Any], room: Size) -> Size:
        return Size(room.width, theme.metrics.chart_height)

    def _parts(self, chart: Chart, theme: Theme[Any], area: Area) -> tuple[Area, Area, Area]:
        """Return the areas of the label, the plot and the scale."""
        across, down = theme.metrics.padding
        label, rest = area.inset(across, down // 2).split_at_y(theme.line_height("label"))
        scale_width = theme.text_width(f"0{max(chart.highest, chart.lowest, key=len)}", "note")
        return label, *rest.inset(0, down // 4).split_at_x(-scale_width)

    def paint(self, widget: Chart, theme: Theme[Mark], area: Area, state: State) -> Iterator[Mark]:
        label, plot, scale = self._parts(widget, theme, area)
        yield from theme.surface(area, "panel")
        if widget.rival:
            label, rival = label.split_at_x(theme.text_width(f"{widget.label} ", "label"))
            yield from theme.text(rival, widget.rival_label, "label", "quiet", "right")
        yield from theme.text(
            label, widget.label, "label", widget.tone if widget.rival else "quiet"
        )
        if widget.values:
            line = theme.line_height("note")
            yield from theme.plot(plot, widget)
            highest = "" if widget.highest == widget.lowest else widget.highest
            yield from theme.text(scale.split_at_y(line)[0], highest, "note", "quiet", "right")
            yield from theme.text(
                scale.split_at_y(-line)[1], widget.lowest, "note", "quiet", "right"
            )

    def targets(self, widget: Chart, theme: Theme[Any], area: Area, item: int) -> list[Target]:
        _, plot, _ = self._parts(widget, theme, area)
        return [Target(area, item, track=plot)] if widget.steps else []


def shares_of(chart: Chart, values: tuple[int, ...]) -> list[float]:
    """Return each value's height in the chart, from 0 to 1."""
    low, high = min(chart.values + chart.rival), max(chart.values + chart.rival)
    if high == low:
        return [0.5 if high else 0] * len(values)
    return [(value - low) / (high - low) for value in values]


class AwardRenderer(Renderer[Award]):
    """A large gem over its caption."""

    def size(self, outline: Award, theme: Theme[Any], room: Size) -> Size:
        side = theme.metrics.award
        return Size(side, side + theme.line_height("title"))

    def paint(self, widget: Award, theme: Theme[Mark], area: Area, state: State) -> Iterator[Mark]:
        side = theme.metrics.award
        gem, caption = area.split_at_y(side)
        yield from theme.award(gem.centered(side, side), widget.medal)
        tone: Tone = "warning" if widget.medal else "quiet"
        yield from theme.text(caption, widget.caption, "heading", tone, "center")


class MedalsRenderer(Renderer[Medals]):
    """A row of gems, the next target, and a bar that shows how near it is."""

    def outline(self, widget: Medals) -> None:
        return None

    def size(self, outline: None, theme: Theme[Any], room: Size) -> Size:
        return Size(room.width, theme.metrics.gem + 2 * keycap_pitch(theme))

    def paint(self, widget: Medals, theme: Theme[Mark], area: Area, state: State) -> Iterator[Mark]:
        side = theme.metrics.gem
        width = max(theme.metrics.widths["side"], theme.text_width(widget.next_target, "note"))
        area = area.centered(min(area.width, width), area.height)
        gems, rest = area.split_at_y(side)
        pitch = gems.width // len(Medal)
        for number, medal in enumerate(Medal):
            place = Area(gems.x + number * pitch, gems.y, pitch, side).centered(side, side)
            yield from theme.gem(place, medal if widget.best and medal <= widget.best else None)
        words, bar = rest.split_at_y(keycap_pitch(theme) * 1.3 // 1)
        yield from theme.text(words, widget.next_target, "note", "plain", "center")
        yield from theme.bar(bar, widget.progress, "meter", "panel")
