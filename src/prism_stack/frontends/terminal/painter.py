"""Turning one sheet into the next with as few bytes as is simple."""

from functools import cache

from prism_stack.frontends.terminal.cells import Cell, Color, Medium, Sheet, Style

_BEGIN_UPDATE, _END_UPDATE = "\x1b[?2026h", "\x1b[?2026l"
_CLEAR = "\x1b[0m\x1b[2J"
_BLANK: Cell = (" ", Style())
_INK, _PAPER = 30, 40
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_CUBE_START, _GREY_START, _GREYS = 16, 232, 24


class Painter:
    """Remembers what the terminal shows. Wrapping must be off, or the last cell would scroll."""

    def __init__(self) -> None:
        self._medium: Medium | None = None
        self._rows: list[list[Cell]] = []
        self._style = Style()
        self._cursor: tuple[int, int] | None = None

    def paint(self, sheet: Sheet) -> str:
        """Return what to write to show the sheet: nothing if it is there already."""
        medium = sheet.medium
        codes = []
        if medium != self._medium:
            self._medium, self._style, self._cursor = medium, Style(), None
            self._rows = [[_BLANK] * medium.columns] * medium.rows
            codes.append(_CLEAR)
        for style, cells in self._changes(sheet).items():
            shown = _as_shown(style, medium.colors)
            codes.append(_restyle(self._style, shown, medium.colors))
            self._style = shown
            for x, y, letter in cells:
                codes.append(self._move(x, y) + letter)
                self._cursor = (x + 1, y) if x + 1 < medium.columns else None
        self._rows = [row.copy() for row in sheet.rows]
        return f"{_BEGIN_UPDATE}{''.join(codes)}{_END_UPDATE}" if codes else ""

    def _changes(self, sheet: Sheet) -> dict[Style, list[tuple[int, int, str]]]:
        """Group by style, since a change of colour costs several times a move."""
        changes: dict[Style, list[tuple[int, int, str]]] = {}
        for y, (old, new) in enumerate(zip(self._rows, sheet.rows, strict=True)):
            if old != new:
                for x, (letter, style) in enumerate(new):
                    if (letter, style) != old[x]:
                        changes.setdefault(style, []).append((x, y, letter))
        return changes

    def _move(self, x: int, y: int) -> str:
        if self._cursor == (x, y):
            return ""
        if self._cursor and self._cursor[1] == y and self._cursor[0] < x:
            return f"\x1b[{x - self._cursor[0]}C"
        return f"\x1b[{y + 1};{x + 1}H"


def _as_shown(style: Style, colors: int) -> Style:
    """Among sixteen colours bold also means bright, and bright black is grey."""
    is_black = colors < 256 and style.ink and style.ink.ansi == 0
    return style._replace(bold=False) if is_black else style


def _restyle(old: Style, new: Style, colors: int) -> str:
    codes = []
    if (old.bold and not new.bold) or (old.ink and not new.ink) or (old.paper and not new.paper):
        codes.append("0")
        old = Style()
    if new.bold and not old.bold:
        codes.append("1")
    if new.ink and new.ink != old.ink:
        codes.append(_color_code(new.ink, _INK, colors))
    if new.paper and new.paper != old.paper:
        codes.append(_color_code(new.paper, _PAPER, colors))
    return f"\x1b[{';'.join(codes)}m" if codes else ""


@cache
def _color_code(color: Color, base: int, colors: int) -> str:
    if colors < 256:
        return str(base + color.ansi if color.ansi < 8 else base + 60 + color.ansi - 8)
    rgb = bytes.fromhex(color.rgb.removeprefix("#"))
    if colors == 256:
        return f"{base + 8};5;{_nearest_of_256(rgb)}"
    return f"{base + 8};2;{';'.join(map(str, rgb))}"


def _nearest_of_256(rgb: bytes) -> int:
    """Choose from the colour cube and the greys; the first sixteen vary with the theme."""
    red, green, blue = (min(range(6), key=lambda n: abs(_CUBE_LEVELS[n] - part)) for part in rgb)
    shades = {_GREY_START + n: [8 + 10 * n] * 3 for n in range(_GREYS)}
    shades[_CUBE_START + 36 * red + 6 * green + blue] = [
        _CUBE_LEVELS[n] for n in (red, green, blue)
    ]
    return min(shades, key=lambda n: sum((a - b) ** 2 for a, b in zip(shades[n], rgb, strict=True)))
