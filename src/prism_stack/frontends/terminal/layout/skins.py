"""Each look's colours and blocks. A skin paints its own ground, so it suits any terminal theme."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from prism_stack.app.frame import Look
from prism_stack.app.page import Tone
from prism_stack.frontends.terminal.cells import Color, Style
from prism_stack.scene import palette
from prism_stack.scene.classic import colors as classic
from prism_stack.scene.pocket import pixels as pocket

_BLACK, _RED, _GREEN, _BROWN, _BLUE, _MAGENTA, _CYAN, _GREY = range(8)
_BRIGHT = 8
_WHITE = _GREY + _BRIGHT


class Tile(NamedTuple):
    """Two characters for a cell's lowest row, and two for any row above it."""

    low: str
    high: str
    style: Style


class _Colors(NamedTuple):
    ground: Color
    panel: Color
    chosen: Color
    well: Color
    grid: Color
    edge: Color
    tones: Mapping[Tone, Color]
    pieces: Mapping[str, Color]
    patterns: Mapping[str, str] | None = None  # for pieces that colour does not tell apart


def _tones(plain: Color, quiet: Color, accent: Color) -> dict[Tone, Color]:
    return {
        "plain": plain,
        "quiet": quiet,
        "accent": accent,
        "good": Color(palette.GOOD, _GREEN + _BRIGHT),
        "warning": Color(palette.WARNING, _BROWN + _BRIGHT),
        "bad": Color(palette.BAD, _RED + _BRIGHT),
    }


def _pieces(colors: Mapping[str, str], red_to_purple: str) -> dict[str, Color]:
    ansi = (_RED + _BRIGHT, _BROWN, 11, 10, 14, 12, 13, _BRIGHT)
    return {k: Color(colors[k], n) for k, n in zip(red_to_purple + "X", ansi, strict=True)}


_PAPER, _LILAC = Color(pocket.PAPER, _WHITE), Color(pocket.LILAC, _GREY)
_SHADE, _INK = Color(pocket.SHADE, _MAGENTA), Color(pocket.INK, _BLACK)
_COLORS: dict[Look, _Colors] = {
    "prism": _Colors(
        ground=Color("#12103A", _BLACK),
        panel=Color(palette.PANEL, _BLACK),
        chosen=Color(palette.CHOSEN, _BLUE),
        well=Color(palette.WELL, _BLACK),
        grid=Color(palette.PANEL_EDGE, _BRIGHT),
        edge=Color(palette.WELL_EDGE, _BLUE + _BRIGHT),
        tones=_tones(
            Color(palette.TEXT, _WHITE), Color(palette.SECONDARY, _GREY), Color("#A696FF", 13)
        ),
        pieces=_pieces(palette.PIECES, palette.SPECTRUM),
    ),
    "classic": _Colors(
        ground=Color(palette.BLACK, _BLACK),
        panel=Color(classic.THEME.panel, _BLACK),
        chosen=Color("#3A0D0B", _BLACK),
        well=Color(palette.BLACK, _BLACK),
        grid=Color(classic.THEME.sunken, _BRIGHT),
        edge=Color(classic.STEEL, _BLUE + _BRIGHT),
        tones=_tones(
            Color(classic.THEME.text, 9), Color(classic.THEME.secondary, 9), Color(classic.RED, 9)
        ),
        pieces=_pieces(classic.COLORS, "ZTOISJL"),
    ),
    "pocket": _Colors(
        ground=_LILAC,
        panel=_PAPER,
        chosen=_LILAC,
        well=_PAPER,
        grid=_LILAC,
        edge=_SHADE,
        tones=dict.fromkeys(palette.TONES, _INK),
        pieces=dict(
            zip(
                "IOTSZJLX",
                (_SHADE, _LILAC, _INK, _SHADE, _LILAC, _INK, _LILAC, _SHADE),
                strict=True,
            )
        ),
        patterns=dict(
            zip("IOTSZJLX", ("==", "[]", "<>", "//", "\\\\", "()", "##", "><"), strict=True)
        ),
    ),
}


class Skin:
    """Without colour, every style is the terminal's own and blocks are letters."""

    def __init__(self, look: Look, colored: bool, ascii_only: bool, high_contrast: bool) -> None:
        self.look = look
        self._colors = colors = _COLORS[look]
        self._colored, self._ascii_only = colored, ascii_only
        self._lettered = high_contrast or not colored
        self.ground, self.panel = self._style(None, colors.ground), self._style(None, colors.panel)
        self.chosen = self._style(None, colors.chosen)
        self.edge = self._style(colors.edge)
        dots = colors.tones["quiet"] if high_contrast else colors.grid
        self.empty = Tile(" ·", "  ", self._style(dots, colors.well))
        self.light = Tile("██", "██", self._style(colors.tones["plain"], colors.well))

    def _style(self, ink: Color | None, paper: Color | None = None, bold: bool = False) -> Style:
        return Style(ink, paper, bold) if self._colored else Style(bold=bold)

    def text(self, tone: Tone = "plain", bold: bool = False) -> Style:
        return self._style(self._colors.tones[tone], bold=bold)

    def piece_text(self, letter: str) -> Style:
        """Lettering in a piece's colour, in the looks where that can be read."""
        if self._colors.patterns:
            return self.text(bold=True)
        return self._style(self._colors.pieces[letter], bold=True)

    def block(self, letter: str, as_letter: str = "") -> Tile:
        """A block of one piece, in the colour of another if `as_letter` names one."""
        colors = self._colors
        color = colors.pieces[as_letter or letter]
        if colors.patterns:
            mark = letter * 2 if self._lettered else colors.patterns[as_letter or letter]
            return Tile(mark, mark, self._style(_INK if color == _LILAC else _PAPER, color))
        if self._lettered:
            light = color._replace(rgb=palette.mix(color.rgb, palette.WHITE, 0.3))
            return Tile(letter * 2, letter * 2, self._style(Color(palette.BLACK, _BLACK), light))
        shade = self._style(Color(palette.mix(color.rgb, palette.BLACK, 0.45), _BLACK), color)
        return Tile("[]", "  ", shade) if self._ascii_only else Tile("▁▁", "  ", shade)

    def mark(self, *roles: str) -> Tile:
        """A cell that the coach points at. One with both roles has half of each sign."""
        sign = "(x" if len(roles) > 1 else "xx" if "played" in roles else "()"
        tone: Tone = "warning" if len(roles) > 1 else "bad" if "played" in roles else "good"
        return Tile(sign, sign, self._style(self._colors.tones[tone], self._colors.well, True))

    def ghost(self, letter: str) -> Tile:
        colors = self._colors
        mark = "::" if self._lettered or self._ascii_only or colors.patterns else "[]"
        ink = _SHADE if colors.patterns else colors.pieces[letter]
        return Tile(mark, mark, self._style(ink, colors.well))


skin_for = cache(Skin)
