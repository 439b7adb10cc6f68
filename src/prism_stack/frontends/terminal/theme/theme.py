"""The terminal's theme. Its unit is one character, and its colours follow the display's look."""

from collections.abc import Iterable, Iterator
from typing import Literal

from prism_stack.app.outputs.frame import SPECTRUM
from prism_stack.app.outputs.medal import ChapterGem, Gem, Medal, Mineral
from prism_stack.app.outputs.page import Chart, Diagram, QrCode, Tone
from prism_stack.app.outputs.widgets import IncomingMeter, TextAlign, WellView
from prism_stack.engine.rules import Well
from prism_stack.frontends.terminal.cells import Style, TerminalInfo, spelled
from prism_stack.frontends.terminal.theme.chart import draw_plot
from prism_stack.frontends.terminal.theme.runs import Run, centered, filled
from prism_stack.frontends.terminal.theme.skins import Skin
from prism_stack.frontends.terminal.theme.well import HEADROOM, CellArea, draw_diagram, draw_well
from prism_stack.scene.blocks import spawn_cells
from prism_stack.scene.draw import ALIGNMENTS
from prism_stack.scene.geometry import Area, Size
from prism_stack.scene.palette import PIECES, WHITE, gem_color, mix
from prism_stack.scene.theme import (
    IncomingRow,
    Metrics,
    Surface,
    TextStyle,
    Theme,
    incoming_rows,
    shortened,
)

_LETTERS = {
    "P": ("█▀▄", "█▀ "),
    "R": ("█▀▄", "█▀▄"),
    "I": ("█", "█"),
    "S": ("█▀▀", "▄▄█"),
    "M": ("█▄ ▄█", "█ ▀ █"),
    "T": ("▀█▀", " █ "),
    "A": ("▄▀▄", "█▀█"),
    "C": ("▄▀▀", "▀▄▄"),
    "K": ("█▄▀", "█ █"),
    "O": ("▄▀▄", "▀▄▀"),
    "E": ("██▀", "█▄▄"),
    " ": (" ", " "),
}
_LOGO_WORDS = "PRISM STACK"
_GEM = ("▗█▖", "▝█▘")
# The piece whose colour each medal takes where there are only sixteen colours.
_MEDAL_PIECES = {Medal.BRONZE: "L", Medal.SILVER: "I", Medal.GOLD: "O", Medal.PRISM: "T"}
_MINERAL_PIECES = "SOLTILZOJI"
# A row of the incoming meter: its character, the one for ASCII, and its colour.
_INCOMING_SIGNS: dict[IncomingRow, tuple[str, str, Tone]] = {
    "ready": ("█", "#", "bad"),
    "waiting": ("▒", "!", "warning"),
    "cancelled": ("×", "x", "good"),
}
_IN_CAPITALS = ("label", "heading", "title")
_LEAST_WIDE = Size(104, 32)
_ROWS_FOR_EACH_ZOOM = 26
_SELECTED = ("chosen", "lit")


class TerminalTheme(Theme[Run]):
    """Paints widgets as runs of characters."""

    def __init__(self, terminal: TerminalInfo, skin: Skin) -> None:
        self.terminal, self.skin = terminal, skin
        self.size = Size(terminal.columns, terminal.rows)
        self.area = Area(0, 0, *self.size)
        is_wide = terminal.columns >= _LEAST_WIDE.width and terminal.rows >= _LEAST_WIDE.height
        self.arrangement = "wide" if is_wide else "low"
        self._zoom = max(min(terminal.rows // _ROWS_FOR_EACH_ZOOM, terminal.columns // 60), 1)
        self.metrics = Metrics(
            space=Size(1, 1 if terminal.rows >= 46 else 0.5),
            padding=Size(2, 0),
            control_height=1,
            list_row=1,
            target=0,
            widths={
                "narrow": 22,
                "dialog": 44,
                "menu": 56,
                "page": 90,
                "side": 21,
                "controls": 22,
                "pair": 47,
                "front": 107,
                "score": 10,
                "between": 22,
                "thumbnail": 24,
            },
            headroom=HEADROOM * self._zoom,
            piece_box=Size(8 * self._zoom + 4, 2 * self._zoom + 1),
            card_icon=3,
            gem=1,
            award=2,
            chart_height=5,
            key_bar_lines=2,
            wall=2,
            incoming_meter=1,
        )

    def text_width(self, text: str, style: TextStyle) -> float:
        return len(spelled(text, self.terminal))

    def line_height(self, style: TextStyle) -> float:
        return 1

    def text(
        self,
        area: Area,
        text: str,
        style: TextStyle,
        tone: Tone = "plain",
        align: TextAlign = "left",
        on: Surface = "ground",
    ) -> Iterable[Run]:
        text = shortened(self, spelled(text, self.terminal), style, area.width) if text else ""
        text = text.upper() if style in _IN_CAPITALS else text
        skin = self.skin.chosen if on in _SELECTED else self.skin
        is_bold = style not in ("note", "body", "button") or on in ("key", "lit")
        x = area.x + int((area.width - len(text)) * ALIGNMENTS[align])
        return [Run(x, area.y + (area.height - 1) // 2, text, skin.text(tone, is_bold))]

    def surface(self, area: Area, kind: Surface, tint: str = "T") -> Iterator[Run]:
        skin = self.skin
        if kind in _SELECTED:
            yield from filled(area, skin.chosen.panel)
            if area.width > 4:  # the pointer shows the selection where there is no colour
                yield Run(area.x, area.y, "▶", skin.chosen.text(bold=True))
        elif kind == "dialog":
            inside = int(area.width) - 2
            yield from filled(area, skin.panel)
            yield Run(area.x, area.y, f"╭{'─' * inside}╮", skin.edge)
            for x in (area.x, area.right - 1):
                yield from filled(Area(x, area.y + 1, 1, area.height - 2), skin.edge, "│")
            yield Run(area.x, area.bottom - 1, f"╰{'─' * inside}╯", skin.edge)
        elif kind in ("panel", "button", "notice"):
            yield from filled(area, skin.panel)

    def bar(
        self, area: Area, fraction: float, kind: Literal["meter", "slider", "tab"], on: Surface
    ) -> Iterator[Run]:
        skin = self.skin.chosen if on in _SELECTED else self.skin
        width, y = int(area.width), area.y + (area.height - 1) // 2
        length = round(width * min(max(fraction, 0), 1))
        yield Run(area.x, y, "─" * width, skin.text("quiet") if on in _SELECTED else skin.edge)
        yield Run(area.x, y, "━" * length, skin.text("accent"))
        if kind == "slider":
            yield Run(area.x + min(length, width - 1), y, "●", skin.text(bold=True))

    def clipped(self, marks: Iterable[Run], window: Area) -> Iterable[Run]:
        visible = (run for run in marks if 0 <= run.y < window.height)
        return (run._replace(x=run.x + window.x, y=run.y + window.y) for run in visible)

    def scroll_bar(self, track: Area, thumb: Area) -> Iterable[Run]:
        return [*filled(track, self.skin.edge, "│"), *filled(thumb, self.skin.text("accent"), "█")]

    def wall(self, area: Area) -> Iterable[Run]:
        return filled(area, self.skin.edge, "#" if self.terminal.ascii_only else "▒")

    def piece(self, area: Area, letter: str, is_spent: bool = False) -> Iterable[Run]:
        tile = self.skin.block(letter, greyed=is_spent)
        if area.width < 8:  # one block stands for the piece
            return [Run(area.x, area.y, tile.low, tile.style)]
        cells = spawn_cells(letter)
        columns, rows = (max(axis) + 1 for axis in zip(*cells, strict=True))
        zoom = self._zoom
        return CellArea(area.centered(2 * zoom * columns, zoom * rows), zoom).stamp(cells, tile)

    def incoming_meter(self, area: Area, meter: IncomingMeter) -> Iterator[Run]:
        zoom = int(area.height) // meter.height
        for number, kind in enumerate(incoming_rows(meter), 1):
            sign, ascii_sign, tone = _INCOMING_SIGNS[kind]
            rows = Area(area.x, area.y + (meter.height - number) * zoom, area.width, zoom)
            style = self.skin.text(tone, bold=True)
            yield from filled(rows, style, ascii_sign if self.terminal.ascii_only else sign)

    def tinted_text(
        self, area: Area, text: str, style: TextStyle, tint: str, align: TextAlign
    ) -> Iterable[Run]:
        color = self.skin.colored(mix(PIECES[tint], WHITE, 0.4), tint)
        return [run._replace(style=color) for run in self.text(area, text, style, align=align)]

    def gem(self, area: Area, medal: Gem | None) -> Iterable[Run]:
        """A medal is its initial, so that it can be told apart without colour."""
        if not medal:
            return [Run(area.x, area.y, "·", self.skin.text("quiet"))]
        sign = medal.label[0] if isinstance(medal, Medal) else "◆"
        return [Run(area.x, area.y, sign, self._gem_style(medal))]

    def _gem_style(self, gem: Gem) -> Style:
        if isinstance(gem, ChapterGem):
            return self.skin.colored(mix(gem_color(gem), WHITE, 0.4), gem.letter)
        if isinstance(gem, Mineral):
            return self.skin.colored(gem_color(gem), _MINERAL_PIECES[gem.hardness - 1])
        return self.skin.colored(gem_color(gem), _MEDAL_PIECES[gem])

    def award(self, area: Area, medal: Gem | None) -> Iterator[Run]:
        if medal:
            lines = ("/^\\", "\\_/") if self.terminal.ascii_only else _GEM
            for row, line in enumerate(lines):
                yield centered(area, row, line, self._gem_style(medal))

    def plot(self, area: Area, chart: Chart) -> Iterable[Run]:
        return draw_plot(self.skin, chart, area)

    def _logo_lines(self, is_small: bool, width: float) -> list[str]:
        words = "POCKET" if self.skin.look == "pocket" else _LOGO_WORDS
        large = [" ".join(_LETTERS[letter][half] for letter in words) for half in (0, 1)]
        if is_small or self.terminal.ascii_only or len(large[0]) > width:
            return [" ".join(words)]
        return large

    def logo_size(self, is_small: bool, room: Size) -> Size:
        lines = self._logo_lines(is_small, room.width)
        return Size(len(lines[0]), len(lines) + 2)

    def logo(self, area: Area, is_small: bool) -> Iterator[Run]:
        lines = self._logo_lines(is_small, area.width)
        for row, line in enumerate(lines):
            yield centered(area, row, line, self.skin.text(bold=True))
        stripe = area.centered(3 * len(SPECTRUM), area.height)
        for number, letter in enumerate(SPECTRUM):
            style = self.skin.colored(PIECES[letter], letter)
            yield Run(stripe.x + 3 * number, area.y + len(lines), "━━━", style)

    def _well_zoom(self, well: Well, room: Size) -> int:
        fitting = min((room.width - 2) // (2 * well.width), (room.height - 2) // well.height)
        return int(min(max(fitting, 1), self._zoom))

    def well_size(self, well: Well, room: Size) -> Size:
        """A well without hidden rows is closed at the top, which takes one more row."""
        zoom = self._well_zoom(well, Size(room.width, room.height + bool(well.hidden)))
        return Size(2 * zoom * well.width + 2, zoom * well.height + (1 if well.hidden else 2))

    def diagram_size(self, columns: int, rows: int, room: Size) -> Size:
        return Size(2 * columns, rows)

    def diagram(self, area: Area, diagram: Diagram) -> Iterable[Run]:
        return draw_diagram(self.skin, diagram, area)

    def qr_code_size(self, modules: int) -> Size:
        can_show = self.skin.black_on_white.background and not self.skin.ascii_only
        return Size(modules, (modules + 1) // 2) if can_show else Size(0, 0)

    def qr_code(self, area: Area, code: QrCode) -> Iterable[Run]:
        for y, line in enumerate(code.in_half_blocks() if area.width else ()):
            yield Run(area.x, area.y + y, line, self.skin.black_on_white)

    def well(self, area: Area, view: WellView) -> Iterable[Run]:
        well = view.field.rules.well
        size = self.well_size(well, Size(area.width, area.height))
        zoom = int(size.width - 2) // (2 * well.width)
        left, top = area.centered(size.width, area.height).x + 1, area.y + (not well.hidden)
        cells = Area(left, top, size.width - 2, zoom * well.height)
        return draw_well(self.skin, view, CellArea(cells, zoom))
