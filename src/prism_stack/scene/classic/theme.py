"""The Classic theme: red lettering on black, shaded blocks and riveted steel."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from prism_stack.app.outputs.frame import Display, Field
from prism_stack.app.outputs.page import Tone
from prism_stack.app.outputs.widgets import WellView
from prism_stack.engine.events import Cleared, Locked
from prism_stack.engine.pieces import EMPTY
from prism_stack.scene.blocks import piece_at
from prism_stack.scene.classic import art, colors
from prism_stack.scene.draw import Box, Glow, Gradient, Shape, Sprite, Stamp, Text
from prism_stack.scene.geometry import Area, Size
from prism_stack.scene.marks import draw_marks
from prism_stack.scene.palette import BLACK, WHITE, faded, mix
from prism_stack.scene.pixel_theme import Device
from prism_stack.scene.presenter import ShownBox
from prism_stack.scene.smooth_theme import RIM, SmoothTheme
from prism_stack.scene.theme import Surface

_FLASH_MS = 160
_LARGEST_CELL = 72
_LOGO_ASPECT = 0.66  # its height as a share of its width


class ClassicTheme(SmoothTheme):
    """The look of Classic's games, menus and replays."""

    tones = SmoothTheme.tones | {
        "plain": colors.TEXT,
        "quiet": colors.SECONDARY,
        "accent": colors.RED,
    }
    sunken = colors.SUNKEN

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self.largest_cell = _LARGEST_CELL

    def text_color(self, tone: Tone, on: Surface) -> str:
        return BLACK if on == "lit" else self.tones[tone]

    def surface(self, area: Area, kind: Surface, tint: str = "T") -> Iterable[Shape]:
        match kind:
            case "chosen":
                return [Box(*area, colors.CHOSEN, 3, colors.RED, 2)]
            case "lit":
                return [Box(*area, colors.TEXT, 3, mix(colors.TEXT, WHITE, 0.4), 2)]
            case "disabled":
                return [Box(*area, BLACK, 3, colors.SUNKEN)]
            case "dialog" | "notice":
                return [Box(*area, colors.PANEL, 3, colors.STEEL, 3 if kind == "dialog" else 1)]
            case "scrim":
                return [Box(*area, faded(BLACK, 0.65))]
        return [Box(*area, colors.PANEL, 3, colors.EDGE)]

    def piece(self, area: Area, letter: str, is_spent: bool = False) -> Iterable[Shape]:
        cell = min((area.width - 6) // 4.2, area.height // 2.4)
        contrast = self.device.high_contrast and cell >= 20  # a smaller letter could not be read
        color = colors.COLORS["X" if is_spent else letter]
        color = mix(color, WHITE, 0.2) if contrast else color
        return [piece_at(letter, area.center_x, area.center_y, cell, contrast, color)]

    def wall(self, area: Area) -> Iterable[Shape]:
        return [Stamp(_wall(Size(area.width, area.height)), area.x, area.y)]

    def logo_size(self, is_small: bool, room: Size) -> Size:
        width = min(room.width, self.metrics.widths["side"]) * 0.9
        return Size(width, width * _LOGO_ASPECT)

    def logo(self, area: Area, is_small: bool) -> Iterator[Shape]:
        """Our name above and below a row of blocks."""
        width = area.height / _LOGO_ASPECT
        cell, size = width // 7, int(width * 0.27)
        row = area.centered(7 * cell, cell)
        yield Stamp(art.row_of("ZTOISJL", cell, False), row.x, row.y)
        for word, y in (("PRISM", row.y - size * 0.16), ("STACK", row.bottom + size * 0.86)):
            yield Text(area.center_x, y, word, size, colors.RED, "heavy", "center")

    def well(self, area: Area, view: WellView) -> Iterator[Shape]:
        field, contrast = view.field, self.device.high_contrast
        well, piece = field.rules.well, field.view.piece
        board = self.cells_area(area, well)
        cell = board.width / well.width
        yield Stamp(_frame(well.width, well.height, cell, contrast), board.x - RIM, board.y - RIM)
        for y, row in enumerate(field.view.rows):
            if row.strip(EMPTY):
                yield Stamp(art.row_of(row, cell, contrast), board.x, board.y + y * cell)
        if piece:
            sprite = art.shaded(piece.kind, cell, contrast)
            yield from (
                Stamp(sprite, board.x + x * cell, board.y + y * cell) for x, y in piece.cells
            )
        if not self.device.reduced_motion:
            yield from _flashes(field, board, cell)
        if field.marks:
            yield from draw_marks(self.device.measure, field.marks, board, field.view.rows)

    def backdrop(self, display: Display, boxes: Sequence[ShownBox]) -> Sprite:
        return _ground(self.size, self.device.high_contrast)


@lru_cache(maxsize=2)
def _wall(size: Size) -> Sprite:
    return Sprite(*size, art.wall(Area(0, 0, *size), max(size.width // 2, 12)))


@lru_cache(maxsize=4)
def _frame(columns: int, rows: int, cell: float, high_contrast: bool) -> Sprite:
    width, height = columns * cell, rows * cell
    grid = "#707070" if high_contrast else "#0C1016"
    uprights = (Box(RIM + x * cell, RIM, 1, height, grid) for x in range(1, columns))
    levels = (Box(RIM, RIM + y * cell, width, 1, grid) for y in range(1, rows))
    outside = Size(width + 2 * RIM, height + 2 * RIM)
    return Sprite(*outside, [Box(0, 0, *outside, BLACK, 0, colors.STEEL, RIM), *uprights, *levels])


@lru_cache(maxsize=1)
def _ground(size: Size, high_contrast: bool) -> Sprite:
    """Black, with a faint steel light at the top and a red one from below."""
    width, height = size
    if high_contrast:
        return Sprite(*size, [Box(0, 0, *size, BLACK)])
    sky = Gradient(0, 0, *size, "#0D1622", BLACK)
    embers = Glow(width / 2, height * 1.1, width * 0.8, height * 0.7, faded(colors.RED, 0.22))
    return Sprite(*size, [sky, embers], is_soft=True)


def _flashes(field: Field, board: Area, cell: float) -> list[Box]:
    flashes: list[Box] = []
    for event, age_ms in field.recent:
        light = faded(WHITE, 0.45 * (1 - age_ms / _FLASH_MS))
        if isinstance(event, Locked) and age_ms < _FLASH_MS:
            corners = ((board.x + x * cell, board.y + y * cell) for x, y in event.cells)
            flashes = [Box(x, y, cell, cell, light) for x, y in corners]
        elif isinstance(event, Cleared) and age_ms < _FLASH_MS:
            tops = (board.y + y * cell for y in event.rows)
            flashes = [Box(board.x, top, board.width, cell, light) for top in tops]
    return flashes
