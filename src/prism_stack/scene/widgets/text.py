"""The widgets that are mostly words: headings, paragraphs, notices, the key bar and the logo."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from prism_stack.app.outputs.frame import Notice
from prism_stack.app.outputs.page import Definition, Hint, Paragraph, Tone
from prism_stack.app.outputs.widgets import Heading, KeyBar, Logo
from prism_stack.scene.geometry import Area, Size
from prism_stack.scene.theme import Mark, TextStyle, Theme, wrap
from prism_stack.scene.widgets.renderer import Line, Renderer, State, paint_lines


class HeadingRenderer(Renderer[Heading]):
    """One line, which takes whatever width it is given. A title has a little room around it."""

    def outline(self, widget: Heading) -> TextStyle:
        return widget.style

    def size(self, outline: TextStyle, theme: Theme[Any], room: Size) -> Size:
        margin = int(2 * theme.metrics.space.height) if outline == "title" else 0
        return Size(1, theme.line_height(outline) + margin)

    def paint(
        self, widget: Heading, theme: Theme[Mark], area: Area, state: State
    ) -> Iterable[Mark]:
        return theme.text(area, widget.text, widget.style, widget.tone, widget.align)


class ParagraphRenderer(Renderer[Paragraph]):
    """Wrapped lines. One that keeps room for a changing text does not depend on that text."""

    def outline(self, widget: Paragraph) -> Paragraph:
        return Paragraph("0 " * 24 * widget.lines if widget.lines else widget.text)

    def size(self, outline: Paragraph, theme: Theme[Any], room: Size) -> Size:
        lines = wrap(theme, outline.text, "body", room.width)
        width = max((theme.text_width(line, "body") for line in lines), default=0)
        margin = int(theme.metrics.space.height)
        return Size(width, len(lines) * theme.line_height("body") + margin)

    def paint(
        self, widget: Paragraph, theme: Theme[Mark], area: Area, state: State
    ) -> Iterable[Mark]:
        lines = wrap(theme, widget.text, "body", area.width)
        if len(lines) > (most := int(area.height // theme.line_height("body"))):
            lines[most - 1 :] = [" ".join(lines[most - 1 :])]
        if widget.align == "left":  # it follows a heading, so it starts at the top
            area = area._replace(height=len(lines) * theme.line_height("body"))
        toned = [Line(each, "body", widget.tone) for each in lines]
        return paint_lines(theme, area, toned, widget.align)


class DefinitionRenderer(Renderer[Definition]):
    """A row with a term, and its meaning beside it or, where the row is narrow, below it."""

    def _term_width(self, theme: Theme[Any], width: float) -> float:
        """Return the width of the column of terms, or 0 if there is no room for one."""
        column = theme.text_width("0" * 18, "button")
        return column if width >= 3 * column else 0

    def _lines(self, definition: Definition, theme: Theme[Any], width: float) -> list[Line]:
        column = self._term_width(theme, width)
        meaning = wrap(theme, definition.meaning, "note", width - column)
        term = [] if column else [Line(definition.term, "button", "accent")]
        return [*term, *(Line(each, "note") for each in meaning)]

    def size(self, outline: Definition, theme: Theme[Any], room: Size) -> Size:
        across, down = theme.metrics.padding
        lines = self._lines(outline, theme, room.width - 2 * across)
        return Size(room.width, sum(theme.line_height(line.style) for line in lines) + down)

    def paint(
        self, widget: Definition, theme: Theme[Mark], area: Area, state: State
    ) -> Iterator[Mark]:
        inside = area.inset(theme.metrics.padding.width)
        term, rest = inside.split_at_x(self._term_width(theme, inside.width))
        yield from theme.surface(area, "button")
        if term.width:
            yield from theme.text(term, widget.term, "button", "accent", on="button")
        yield from paint_lines(
            theme, rest, self._lines(widget, theme, inside.width), "left", "button"
        )


class NoticeRenderer(Renderer[Notice]):
    """A message on a small panel."""

    def _lines(self, notice: Notice, theme: Theme[Any], width: float) -> list[str]:
        return wrap(theme, notice.text, "note", width - 2 * theme.metrics.padding.width)

    def size(self, outline: Notice, theme: Theme[Any], room: Size) -> Size:
        lines, padding = self._lines(outline, theme, room.width), theme.metrics.padding
        width = max((theme.text_width(line, "note") for line in lines), default=0)
        height = len(lines) * theme.line_height("note")
        return Size(width + 2 * padding.width, height + padding.height)

    def paint(self, widget: Notice, theme: Theme[Mark], area: Area, state: State) -> Iterator[Mark]:
        tone: Tone = "warning" if widget.is_warning else "plain"
        lines = [Line(line, "note", tone) for line in self._lines(widget, theme, area.width)]
        yield from theme.surface(area, "notice")
        inside = area.inset(theme.metrics.padding.width)
        yield from paint_lines(theme, inside, lines, "left", "notice")


def keycap_width(theme: Theme[Any], label: str) -> float:
    return theme.text_width(label, "note") + 2 * int(theme.metrics.space.width * 0.9)


def keycap_pitch(theme: Theme[Any]) -> float:
    """The height of a line of keycaps."""
    return theme.line_height("note") + int(theme.metrics.space.height * 0.9)


def paint_keycap(
    theme: Theme[Mark], area: Area, label: str, is_lit: bool = False
) -> Iterator[Mark]:
    cap = area.centered(area.width, theme.line_height("note") + theme.metrics.space.height // 2)
    yield from theme.surface(cap, "lit" if is_lit else "key")
    yield from theme.text(cap, label, "note", "plain", "center", "lit" if is_lit else "key")


class KeyBarRenderer(Renderer[KeyBar]):
    """Keys with what they do. Where they do not all fit, the last, which leads out, stays."""

    def outline(self, widget: KeyBar) -> int | None:
        return len(widget.hints) if widget.as_list else None

    def size(self, outline: int | None, theme: Theme[Any], room: Size) -> Size:
        lines = theme.metrics.key_bar_lines if outline is None else outline
        return Size(1, min(lines * keycap_pitch(theme), room.height))

    def paint(self, widget: KeyBar, theme: Theme[Mark], area: Area, state: State) -> Iterator[Mark]:
        pitch, gap = keycap_pitch(theme), theme.metrics.space.width
        hints, most = list(widget.hints), max(int(area.height // pitch), 1)
        while len(lines := self._lines(widget, hints, theme, area.width)) > most:
            del hints[-2]
        y = area.y + (area.height - len(lines) * pitch) // 2
        list_width = max((keycap_width(theme, hint.keys) for hint in hints), default=0)
        for line in lines:
            x = area.x
            if not widget.as_list:
                x += (area.width - _line_width(theme, line)) // 2
            for hint in line:
                cap = Area(x, y, keycap_width(theme, hint.keys), pitch)
                x += (list_width if widget.as_list else cap.width) + gap
                words = Area(x, y, area.right - x, pitch)
                yield from paint_keycap(theme, cap, hint.keys)
                yield from theme.text(words, hint.does, "note", "quiet")
                x += theme.text_width(hint.does, "note") + 2 * gap
            y += pitch

    def _lines(
        self, bar: KeyBar, hints: Sequence[Hint], theme: Theme[Any], width: float
    ) -> list[list[Hint]]:
        lines: list[list[Hint]] = []
        for hint in hints:
            if lines and not bar.as_list and _line_width(theme, [*lines[-1], hint]) <= width:
                lines[-1].append(hint)
            else:
                lines.append([hint])
        return lines


def _line_width(theme: Theme[Any], hints: Sequence[Hint]) -> float:
    widths = (
        keycap_width(theme, each.keys) + theme.text_width(each.does, "note") for each in hints
    )
    return sum(widths) + (3 * len(hints) - 2) * theme.metrics.space.width


class LogoRenderer(Renderer[Logo]):
    """The game's name, which each theme draws in its own way."""

    def size(self, outline: Logo, theme: Theme[Any], room: Size) -> Size:
        return theme.logo_size(outline.is_small, room)

    def paint(self, widget: Logo, theme: Theme[Mark], area: Area, state: State) -> Iterable[Mark]:
        return theme.logo(area, widget.is_small)
