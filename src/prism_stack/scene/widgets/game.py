"""The widgets of a game: the well, the boxes of pieces, call-outs and the replay's keypad."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from prism_stack.app.outputs.formatting import CallOutLine
from prism_stack.app.outputs.page import Diagram, Tone
from prism_stack.app.outputs.widgets import (
    CALL_OUT_SLIDE_MS,
    CallOut,
    Gutter,
    Headroom,
    Keypad,
    PieceBox,
    Wall,
    WellView,
)
from prism_stack.engine.actions import Action
from prism_stack.engine.rules import Well
from prism_stack.scene.geometry import Area, Size, Target
from prism_stack.scene.theme import Mark, TextStyle, Theme
from prism_stack.scene.widgets.renderer import Line, Renderer, State, paint_lines
from prism_stack.scene.widgets.text import keycap_pitch, paint_keycap

_BUTTON_SIGNS = dict(zip(Action, "←→↓⇓↻↺⇅H", strict=True))
_CALL_OUT_STYLES: dict[str, tuple[TextStyle, Tone]] = {
    "perfect": ("title", "good"),
    "spin": ("title", "accent"),
    "quad": ("large", "plain"),
    "clear": ("title", "plain"),
    "points": ("heading", "plain"),
    "level": ("heading", "good"),
    "sent": ("heading", "plain"),
    "cancelled": ("heading", "good"),
}
_TALLEST_CALL_OUT: tuple[TextStyle, ...] = (
    "title",
    "large",
    "heading",
    "heading",
    "heading",
    "heading",
)


class WellRenderer(Renderer[WellView]):
    """The well, which each theme draws in its own way."""

    def outline(self, widget: WellView) -> Well:
        return widget.field.rules.well

    def size(self, outline: Well, theme: Theme[Any], room: Size) -> Size:
        return theme.well_size(outline, room)

    def paint(
        self, widget: WellView, theme: Theme[Mark], area: Area, state: State
    ) -> Iterable[Mark]:
        return theme.well(area, widget)

    def targets(self, widget: WellView, theme: Theme[Any], area: Area, item: int) -> list[Target]:
        """Only the editor's well has an id."""
        return [
            Target(
                area, item, track=theme.cells_area(area, widget.field.rules.well), is_canvas=True
            )
        ]


class DiagramRenderer(Renderer[Diagram]):
    """A small board. Unless it is a large one, it leaves room for words beside it."""

    def outline(self, widget: Diagram) -> tuple[int, int, bool]:
        return len(widget.rows[0]), len(widget.rows), widget.is_large

    def size(self, outline: tuple[int, int, bool], theme: Theme[Any], room: Size) -> Size:
        columns, rows, is_large = outline
        width = room.width if is_large else min(room.width, theme.metrics.widths["side"] * 0.8)
        return theme.diagram_size(columns, rows, Size(width, room.height))

    def paint(
        self, widget: Diagram, theme: Theme[Mark], area: Area, state: State
    ) -> Iterable[Mark]:
        return theme.diagram(area, widget)


class PieceBoxRenderer(Renderer[PieceBox]):
    """A panel with a label, and a piece in each of its places."""

    def outline(self, widget: PieceBox) -> int:
        return widget.places

    def _label_height(self, theme: Theme[Any]) -> float:
        return theme.line_height("label") + theme.metrics.padding.height // 2

    def size(self, outline: int, theme: Theme[Any], room: Size) -> Size:
        place, label = theme.metrics.piece_box, self._label_height(theme)
        places = min(max((room.height - label) // place.height, 1), outline)
        return Size(place.width, label + places * place.height)

    def paint(
        self, widget: PieceBox, theme: Theme[Mark], area: Area, state: State
    ) -> Iterator[Mark]:
        height = theme.metrics.piece_box.height
        label, places = area.split_at_y(self._label_height(theme))
        yield from theme.surface(area, "panel")
        label = label.split_at_y(-theme.line_height("label"))[1]
        yield from theme.text(label, widget.label, "label", "quiet", "center", "panel")
        for number, letter in enumerate(widget.pieces[: int(places.height // height)]):
            place = Area(places.x, places.y + number * height, places.width, height)
            yield from theme.piece(place, letter, widget.is_spent)


class CallOutRenderer(Renderer[CallOut]):
    """The name of a clear, larger for a greater feat, over the running streaks."""

    def outline(self, widget: CallOut) -> bool:
        return widget.is_compact

    def size(self, outline: bool, theme: Theme[Any], room: Size) -> Size:
        styles = _TALLEST_CALL_OUT
        if outline:
            styles = (
                ("heading", "label", "label")
                if _is_narrow(theme, room.width)
                else ("heading", "label")
            )
        return Size(1, sum(map(theme.line_height, styles)))

    def paint(
        self, widget: CallOut, theme: Theme[Mark], area: Area, state: State
    ) -> Iterable[Mark]:
        if (mascot := theme.mascot(area, widget)) is not None:
            return mascot
        if widget.is_compact:
            return paint_lines(
                theme, area, compact_lines(widget, _is_narrow(theme, area.width)), "center"
            )
        roles = {line.role for line in widget.lines}
        lines = [_styled(line, roles) for line in widget.lines]
        lines += [Line(streak, "heading", "warning") for streak in widget.streaks]
        while sum(theme.line_height(line.style) for line in lines) > area.height:
            del lines[len(lines) - len(widget.streaks) - 1]
        gutter = 2 * theme.metrics.space.width
        area = area.split_at_x(-gutter)[0]
        if widget.lines:
            area = area.moved(-int(gutter * (1 - widget.age_ms / CALL_OUT_SLIDE_MS)), 0)
        return paint_lines(theme, area, lines, "right")


def _is_narrow(theme: Theme[Any], width: float) -> bool:
    return width < theme.text_width("BACK-TO-BACK ×00  COMBO ×00", "label")


def _styled(line: CallOutLine, roles: Collection[str]) -> Line:
    """The greatest feat gets the largest letters."""
    if "perfect" in roles and line.role != "perfect":
        return Line(line.text, "heading")
    role = "quad" if line.role == "clear" and "spin" in roles else line.role
    return Line(line.text, *_CALL_OUT_STYLES[role])


def compact_lines(call_out: CallOut, is_narrow: bool) -> list[Line]:
    """Return the clear's name, and below it the streaks or else the points."""
    by_role = {line.role: line.text for line in call_out.lines}
    names = [line.text for line in call_out.lines if line.role in ("spin", "quad", "clear")]
    rest = [line.text for line in call_out.lines if line.role in ("points", "level")]
    attack = [line.text for line in call_out.lines if line.role in ("cancelled", "sent")]
    details = [*attack, *call_out.streaks][:2] or rest
    lines = [*details, "", ""][:2] if is_narrow else ["  ".join(details)]
    name = Line(by_role.get("perfect") or " ".join(names), "heading")
    return [name, *(Line(line, "label", "warning") for line in lines)]


class KeypadRenderer(Renderer[Keypad]):
    """A keycap for each button of the game."""

    def outline(self, widget: Keypad) -> None:
        return None

    def size(self, outline: None, theme: Theme[Any], room: Size) -> Size:
        return Size(1, keycap_pitch(theme))

    def paint(self, widget: Keypad, theme: Theme[Mark], area: Area, state: State) -> Iterator[Mark]:
        count, gap = len(widget.buttons), theme.metrics.space.width // 2
        pitch = min(area.width // count, 2 * area.height + 1)
        left = area.x + (area.width - pitch * count) // 2
        for number, action in enumerate(widget.buttons):
            cap = Area(left + number * pitch, area.y, pitch - gap, area.height)
            yield from paint_keycap(theme, cap, _BUTTON_SIGNS[action], action in widget.pressed)


class HeadroomRenderer(Renderer[Headroom]):
    """Empty space above a well."""

    def size(self, outline: Headroom, theme: Theme[Any], room: Size) -> Size:
        return Size(0, theme.metrics.headroom)


class GutterRenderer(Renderer[Gutter]):
    """Empty space beside a well."""

    def size(self, outline: Gutter, theme: Theme[Any], room: Size) -> Size:
        return Size(theme.metrics.space.width, 0)


class WallRenderer(Renderer[Wall]):
    """Classic's wall, as high as its neighbours."""

    def size(self, outline: Wall, theme: Theme[Any], room: Size) -> Size:
        return Size(theme.metrics.wall, 0)

    def paint(self, widget: Wall, theme: Theme[Mark], area: Area, state: State) -> Iterable[Mark]:
        return theme.wall(area)
