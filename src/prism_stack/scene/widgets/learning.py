"""The widgets of Learn: a chapter with a gem for each lesson, and the daily's calendar."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from prism_stack.app.outputs.medal import Medal
from prism_stack.app.outputs.page import Calendar, CalendarDay, ChapterCard, Tone
from prism_stack.scene.geometry import Area, Size, Target
from prism_stack.scene.theme import Mark, Surface, Theme
from prism_stack.scene.widgets.renderer import Line, Renderer, State, paint_lines

_MOST_LESSONS = 8  # in a chapter
_WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_MOST_WEEKS = 6


class ChapterCardRenderer(Renderer[ChapterCard]):
    """A piece, the chapter's name over that of its chosen lesson, and a row of gems."""

    def outline(self, widget: ChapterCard) -> None:
        return None

    def size(self, outline: None, theme: Theme[Any], room: Size) -> Size:
        height = theme.line_height("heading") + theme.line_height("note")
        metrics = theme.metrics
        return Size(room.width, max(height + metrics.padding.height, metrics.control_height))

    def _parts(
        self, card: ChapterCard, theme: Theme[Any], area: Area
    ) -> tuple[Area, Area, list[Area]]:
        """Return the areas of the piece, the words, and each gem."""
        metrics = theme.metrics
        inside, name = area.inset(metrics.padding.width), theme.text_width("0" * 23, "note")
        has_icon = inside.width >= name + _MOST_LESSONS * metrics.gem + metrics.card_icon
        icon, rest = inside.split_at_x(metrics.card_icon if has_icon else 0)
        name = max(name, theme.text_width("CLEAN STACKING ", "heading"))
        spare = rest.width - name - _MOST_LESSONS * metrics.gem
        words, gems = rest.split_at_x(name + max(spare // 8, 0))
        pitch = min(gems.width // _MOST_LESSONS, 3 * metrics.gem)
        places = range(len(card.done))
        return icon, words, [Area(gems.x + n * pitch, area.y, pitch, area.height) for n in places]

    def paint(
        self, widget: ChapterCard, theme: Theme[Mark], area: Area, state: State
    ) -> Iterator[Mark]:
        on: Surface = "chosen" if state.selected else "button"
        icon, words, places = self._parts(widget, theme, area)
        yield from theme.surface(area, on, widget.icon)
        if icon.width:
            yield from theme.piece(icon.split_at_x(-theme.metrics.space.width)[0], widget.icon)
        lines = [Line(widget.label, "heading"), Line(widget.detail, "note", "quiet")]
        yield from paint_lines(theme, words, lines, "left", on)
        side = max(min(theme.metrics.gem, places[0].width * 0.86 // 1), 1)
        gems = [place.centered(side, side) for place in places]
        for left, right in pairwise(gems):
            yield from theme.gem_link(Area(left.right, left.y, right.x - left.right, side))
        for number, (gem, is_done) in enumerate(zip(gems, widget.done, strict=True)):
            if state.selected and number == widget.place:
                lit = gem.grown(side // 8)
                yield from theme.gem(lit, Medal.SILVER)
                yield from theme.text(lit, str(number + 1), "button", "plain", "center", "lit")
            else:
                yield from theme.gem(gem, widget.gem if is_done else None)

    def targets(
        self, widget: ChapterCard, theme: Theme[Any], area: Area, item: int
    ) -> list[Target]:
        """A mouse can pick a gem. A finger cannot, and is given a list instead."""
        _, _, places = self._parts(widget, theme, area)
        gems = [Target(place, item, n - widget.place) for n, place in enumerate(places)]
        return [Target(area, item), *(gems if theme.has_design_size else [])]


class CalendarRenderer(Renderer[Calendar]):
    """A month. A day that was played has its medal, or an empty setting if it won none."""

    def outline(self, widget: Calendar) -> None:
        return None

    def _row_height(self, theme: Theme[Any]) -> float:
        return theme.metrics.gem + theme.metrics.space.height // 2

    def size(self, outline: None, theme: Theme[Any], room: Size) -> Size:
        rows = theme.line_height("label") + _MOST_WEEKS * self._row_height(theme)
        return Size(room.width, rows + theme.metrics.padding.height)

    def paint(
        self, widget: Calendar, theme: Theme[Mark], area: Area, state: State
    ) -> Iterator[Mark]:
        across, down = theme.metrics.padding
        heading, body = area.inset(across // 2, down // 2).split_at_y(theme.line_height("label"))
        width, height = body.width // len(_WEEKDAYS), self._row_height(theme)
        yield from theme.surface(area, "panel")
        for column, name in enumerate(_WEEKDAYS):
            place = Area(heading.x + column * width, heading.y, width, heading.height)
            yield from theme.text(place, name, "label", "quiet", "center", "panel")
        for row, week in enumerate(widget.weeks):
            for column, day in enumerate(week):
                if day:
                    cell = Area(body.x + column * width, body.y + row * height, width, height)
                    yield from self._paint_day(theme, cell, day)

    def _paint_day(self, theme: Theme[Mark], cell: Area, day: CalendarDay) -> Iterator[Mark]:
        on: Surface = "chosen" if day.is_today else "panel"
        tone: Tone = "plain" if day.was_played or day.is_today else "quiet"
        digits = theme.text_width("00", "note")
        side = max(min(theme.metrics.gem, cell.width - digits - 4) * 0.85 // 1, 1)
        gap = max(theme.metrics.space.width // 2, 1)
        number, gem = cell.centered(digits + gap + side, cell.height).split_at_x(digits + gap)
        if day.is_today:
            yield from theme.surface(cell, on)
        if day.was_played:
            yield from theme.text(number, str(day.number), "note", tone, on=on)
            yield from theme.gem(gem.centered(side, side), day.medal)
        else:
            yield from theme.text(cell, str(day.number), "note", tone, "center", on)
