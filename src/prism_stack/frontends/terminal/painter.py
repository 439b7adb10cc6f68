"""Conversion of a grid of cells into the escape codes that show it."""

from functools import cache

from prism_stack.frontends.terminal.cells import Cell, CellGrid, Color, Style, TerminalInfo

_BEGIN_UPDATE, _END_UPDATE = "\x1b[?2026h", "\x1b[?2026l"
_CLEAR = "\x1b[0m\x1b[2J"
_BLANK: Cell = (" ", Style())
_FOREGROUND_BASE, _BACKGROUND_BASE = 30, 40
_BRIGHT_OFFSET = 60
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_CUBE_START, _GREY_START, _GREYS = 16, 232, 24


class TerminalPainter:
    """A painter that writes only the cells that differ from the last grid.

    Line wrapping must be off, or writing the bottom right cell would scroll the screen.
    """

    def __init__(self) -> None:
        self._terminal: TerminalInfo | None = None
        self._rows: list[list[Cell]] = []
        self._style = Style()
        self._cursor: tuple[int, int] | None = None

    def paint(self, grid: CellGrid) -> str:
        """Return the text to write to show the grid, which is empty if nothing has changed."""
        terminal = grid.terminal
        codes = []
        if terminal != self._terminal:
            self._terminal, self._style, self._cursor = terminal, Style(), None
            self._rows = [[_BLANK] * terminal.columns] * terminal.rows
            codes.append(_CLEAR)
        for style, cells in self._changes_by_style(grid).items():
            shown = _supported_style(style, terminal.colors)
            codes.append(_style_code(self._style, shown, terminal.colors))
            self._style = shown
            for x, y, character in cells:
                codes.append(self._move_code(x, y) + character)
                self._cursor = (x + 1, y) if x + 1 < terminal.columns else None
        self._rows = [row.copy() for row in grid.rows]
        return f"{_BEGIN_UPDATE}{''.join(codes)}{_END_UPDATE}" if codes else ""

    def _changes_by_style(self, grid: CellGrid) -> dict[Style, list[tuple[int, int, str]]]:
        """Group the changed cells by style, since a colour code is longer than a cursor move."""
        changes: dict[Style, list[tuple[int, int, str]]] = {}
        for y, (old, new) in enumerate(zip(self._rows, grid.rows, strict=True)):
            if old != new:
                for x, (character, style) in enumerate(new):
                    if (character, style) != old[x]:
                        changes.setdefault(style, []).append((x, y, character))
        return changes

    def _move_code(self, x: int, y: int) -> str:
        """Return the code that moves the cursor to a cell."""
        if self._cursor:
            cursor_x, cursor_y = self._cursor
            if (cursor_x, cursor_y) == (x, y):
                return ""
            if cursor_y == y and cursor_x < x:
                return f"\x1b[{x - cursor_x}C"
        return f"\x1b[{y + 1};{x + 1}H"


def _supported_style(style: Style, colors: int) -> Style:
    """Drop bold from black text in sixteen colours, where bold black would show as grey."""
    is_black = colors < 256 and style.foreground and style.foreground.ansi == 0
    return style._replace(bold=False) if is_black else style


def _style_code(old: Style, new: Style, colors: int) -> str:
    """Return the code that changes the current style from `old` to `new`."""
    codes = []
    if (
        (old.bold and not new.bold)
        or (old.foreground and not new.foreground)
        or (old.background and not new.background)
    ):
        codes.append("0")
        old = Style()
    if new.bold and not old.bold:
        codes.append("1")
    if new.foreground and new.foreground != old.foreground:
        codes.append(_color_code(new.foreground, _FOREGROUND_BASE, colors))
    if new.background and new.background != old.background:
        codes.append(_color_code(new.background, _BACKGROUND_BASE, colors))
    return f"\x1b[{';'.join(codes)}m" if codes else ""


@cache
def _color_code(color: Color, base: int, colors: int) -> str:
    if colors < 256:
        is_bright = color.ansi >= 8
        return str(base + color.ansi % 8 + (_BRIGHT_OFFSET if is_bright else 0))
    rgb = bytes.fromhex(color.rgb.removeprefix("#"))
    if colors == 256:
        return f"{base + 8};5;{_nearest_of_256(rgb)}"
    return f"{base + 8};2;{';'.join(map(str, rgb))}"


def _nearest_of_256(rgb: bytes) -> int:
    """Return the nearest colour in xterm's 6x6x6 cube or its ramp of greys.

    The first sixteen colours are left out, because they vary with the terminal's theme.
    """
    candidates = {_GREY_START + step: [8 + 10 * step] * 3 for step in range(_GREYS)}
    red, green, blue = (_nearest_cube_step(channel) for channel in rgb)
    cube_index = _CUBE_START + 36 * red + 6 * green + blue
    candidates[cube_index] = [_CUBE_LEVELS[step] for step in (red, green, blue)]

    def squared_distance(index: int) -> int:
        return sum((a - b) ** 2 for a, b in zip(candidates[index], rgb, strict=True))

    return min(candidates, key=squared_distance)


def _nearest_cube_step(channel: int) -> int:
    return min(range(len(_CUBE_LEVELS)), key=lambda step: abs(_CUBE_LEVELS[step] - channel))
