"""Each look's colours and blocks. A skin paints its own ground, so it suits any terminal theme."""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import NamedTuple

from prism_stack.app.outputs.frame import SPECTRUM, Look
from prism_stack.app.outputs.page import Tone
from prism_stack.engine.pieces import RUBBLE
from prism_stack.frontends.terminal.cells import Color, Style
from prism_stack.scene import palette
from prism_stack.scene.classic import colors as classic
from prism_stack.scene.pocket import pixels as pocket

_BLACK, _RED, _GREEN, _BROWN, _BLUE, _MAGENTA, _CYAN, _GREY = range(8)
_BRIGHT = 8
_DARK_GREY, _WHITE = _BLACK + _BRIGHT, _GREY + _BRIGHT


class Tile(NamedTuple):
    """Two characters for a cell's lowest row, and two for any row above it."""

    low: str
    high: str
    style: Style


class _Colors(NamedTuple):
    """The colours of one look."""

    ground: Color
    panel: Color
    chosen: Color
    well: Color
    grid: Color
    edge: Color
    faint: Color  # for figures behind the pieces
    tones: Mapping[Tone, Color]
    chosen_tones: Mapping[Tone, Color]  # where those above cannot be read on `chosen`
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
    yellow_to_purple = (hue + _BRIGHT for hue in (_BROWN, _GREEN, _CYAN, _BLUE, _MAGENTA))
    ansi = (_RED + _BRIGHT, _BROWN, *yellow_to_purple, _DARK_GREY)
    return {k: Color(colors[k], n) for k, n in zip(red_to_purple + "X", ansi, strict=True)}


_PAPER, _LILAC = Color(pocket.PAPER, _WHITE), Color(pocket.LILAC, _GREY)
_SHADE, _INK = Color(pocket.SHADE, _BLUE), Color(pocket.INK, _BLACK)
_COLORS: dict[Look, _Colors] = {
    "prism": _Colors(
        ground=Color("#12103A", _BLACK),
        panel=Color("#1A1947", _BLACK),
        chosen=Color(palette.CHOSEN, _BLUE),
        well=Color(palette.WELL, _BLACK),
        grid=Color(palette.PANEL_EDGE, _DARK_GREY),
        edge=Color(palette.WELL_EDGE, _BLUE + _BRIGHT),
        faint=Color("#7E7AD8", _GREY),
        tones=_tones(
            Color(palette.TEXT, _WHITE),
            Color(palette.SECONDARY, _GREY),
            Color("#A696FF", _MAGENTA + _BRIGHT),
        ),
        chosen_tones={"accent": Color("#A696FF", _WHITE), "bad": Color("#FF87A0", _WHITE)},
        pieces=_pieces(palette.PIECES, SPECTRUM),
    ),
    "classic": _Colors(
        ground=Color(palette.BLACK, _BLACK),
        panel=Color(classic.PANEL, _BLACK),
        chosen=Color("#3A0D0B", _RED),
        well=Color(palette.BLACK, _BLACK),
        grid=Color(classic.SUNKEN, _DARK_GREY),
        edge=Color(classic.STEEL, _BLUE + _BRIGHT),
        faint=Color("#5F87AF", _BLUE + _BRIGHT),
        tones=_tones(
            Color(classic.TEXT, _RED + _BRIGHT),
            Color(classic.SECONDARY, _RED + _BRIGHT),
            Color(classic.RED, _RED + _BRIGHT),
        ),
        chosen_tones=dict.fromkeys(("plain", "quiet", "accent"), Color("#FF9A92", _WHITE)),
        pieces=_pieces(classic.COLORS, "ZTOISJL"),
    ),
    "pocket": _Colors(
        ground=_LILAC,
        panel=_PAPER,
        chosen=_SHADE,
        well=_PAPER,
        grid=_LILAC,
        edge=_SHADE,
        faint=_SHADE,
        tones=dict.fromkeys(palette.TONES, _INK),
        chosen_tones=dict.fromkeys(palette.TONES, _PAPER),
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


_MARKS: dict[str, tuple[str, Tone]] = {
    "better": ("()", "good"),
    "covered": ("><", "bad"),
    "cleared": ("==", "plain"),
}


class Skin:
    """The styles of one look.

    Without colour, every style is the terminal's own and blocks are letters.
    """

    def __init__(
        self, look: Look, colors: _Colors, colored: bool, ascii_only: bool, high_contrast: bool
    ) -> None:
        self.look = look
        self._colors = colors
        self._colored, self.ascii_only = colored, ascii_only
        self._lettered = high_contrast or not colored
        self.ground, self.panel = self._style(None, colors.ground), self._style(None, colors.panel)
        self.edge = self._style(colors.edge)
        # In ASCII, large figures are thin strokes, which a faint colour would lose in the grid.
        self.faint = self.text(bold=True) if ascii_only else self._style(colors.faint)
        dots = colors.tones["quiet"] if high_contrast else colors.grid
        self.empty = Tile(" ·", "  ", self._style(dots, colors.well))
        self.black_on_white = self._style(Color(palette.BLACK, _BLACK), Color(palette.WHITE, 15))
        self.light = Tile("██", "██", self._style(colors.tones["plain"], colors.well))

    @cached_property
    def chosen(self) -> "Skin":
        """The skin of what stands out, whose panel is another colour."""
        colors = self._colors
        colors = colors._replace(panel=colors.chosen, tones={**colors.tones, **colors.chosen_tones})
        return Skin(self.look, colors, self._colored, self.ascii_only, self._lettered)

    def _style(
        self, foreground: Color | None, background: Color | None = None, bold: bool = False
    ) -> Style:
        return Style(foreground, background, bold) if self._colored else Style(bold=bold)

    def text(self, tone: Tone = "plain", bold: bool = False) -> Style:
        return self._style(self._colors.tones[tone], bold=bold)

    def colored(self, rgb: str, letter: str) -> Style:
        """Lettering in any colour. With sixteen colours it takes that of a piece."""
        if self._colors.patterns:
            return self.text(bold=True)
        return self._style(self._colors.pieces[letter]._replace(rgb=rgb), bold=True)

    def block(self, letter: str, greyed: bool = False) -> Tile:
        colors, shown_as = self._colors, RUBBLE if greyed else letter
        color = colors.pieces[shown_as]
        if colors.patterns:
            mark = letter * 2 if self._lettered else colors.patterns[shown_as]
            return Tile(mark, mark, self._style(_INK if color == _LILAC else _PAPER, color))
        if self._lettered:
            light = color._replace(rgb=palette.mix(color.rgb, palette.WHITE, 0.3))
            return Tile(letter * 2, letter * 2, self._style(Color(palette.BLACK, _BLACK), light))
        shade = self._style(Color(palette.mix(color.rgb, palette.BLACK, 0.45), _BLACK), color)
        return Tile("[]", "  ", shade) if self.ascii_only else Tile("▁▁", "  ", shade)

    def mark(self, role: str) -> Tile:
        """A cell that the coach points at."""
        sign, tone = _MARKS[role]
        return Tile(sign, sign, self._style(self._colors.tones[tone], self._colors.well, True))

    def ghost(self, letter: str) -> Tile:
        colors = self._colors
        mark = "::" if self._lettered or self.ascii_only or colors.patterns else "[]"
        foreground = _SHADE if colors.patterns else colors.pieces[letter]
        return Tile(mark, mark, self._style(foreground, colors.well))


@cache
def skin_for(look: Look, colored: bool, ascii_only: bool, high_contrast: bool) -> Skin:
    return Skin(look, _COLORS[look], colored, ascii_only, high_contrast)
