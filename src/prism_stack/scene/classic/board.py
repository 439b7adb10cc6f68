"""Classic's play field: the board, the wall and the status area."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from prism_stack.app.outputs.frame import Field, Readout
from prism_stack.engine.events import Cleared, Locked
from prism_stack.engine.pieces import EMPTY
from prism_stack.engine.rules import Well
from prism_stack.scene.classic import art
from prism_stack.scene.classic.colors import RED, STEEL
from prism_stack.scene.draw import Area, Box, Canvas, Shape, Sprite, Stamp, Text
from prism_stack.scene.lettering import baseline, fitted
from prism_stack.scene.palette import BLACK, WHITE, faded, mix
from prism_stack.storage.settings import Settings

_UNIT = 40  # a block of the usual board; the wall and the status keep to it on any other
_WALL_WIDTH, _STATUS_WIDTH = 1.5 * _UNIT, 6 * _UNIT
_LARGEST_CELL = 104
_LEAST_MARGIN = 180  # on each side, for hints and notices
_FLASH_MS = 160
_UPRIGHT_STATUS = 92


class ClassicLayout(NamedTuple):
    board: Area
    wall: Area
    status: Area
    cell: float


@lru_cache(maxsize=4)
def layout_for(canvas: Canvas, well: Well, has_controls: bool) -> ClassicLayout:
    if canvas.is_upright:
        return _upright_layout(canvas, well, has_controls)
    beside = _WALL_WIDTH + _STATUS_WIDTH
    room = canvas.width - 2 * _LEAST_MARGIN - beside
    cell = min(canvas.height / well.height, room / well.width, _LARGEST_CELL)
    width, height = well.width * cell, well.height * cell
    above_the_banner = canvas.height * 7 / 16
    top = ((above_the_banner if height < above_the_banner else canvas.height) - height) / 2
    board = Area((canvas.width - width - beside) / 2, top, width, height)
    wall = Area(board.right, 0, _WALL_WIDTH, canvas.height)
    return ClassicLayout(board, wall, Area(wall.right, 0, _STATUS_WIDTH, canvas.height), cell)


def _upright_layout(canvas: Canvas, well: Well, has_controls: bool) -> ClassicLayout:
    """The status goes above the board, and walls take what is left on both its sides."""
    status = Area(0, 0, canvas.width, _UPRIGHT_STATUS)
    room = canvas.height - status.height - (220 if has_controls else 16)
    cell = min(room / well.height, (canvas.width - 24) / well.width)
    width, height = well.width * cell, well.height * cell
    board = Area((canvas.width - width) / 2, status.bottom + 6, width, height)
    wall = Area(0, status.bottom, canvas.width, canvas.height - status.height)
    return ClassicLayout(board, wall, status, cell)


@lru_cache(maxsize=2)
def backdrop(canvas: Canvas, layout: ClassicLayout, well: Well, high_contrast: bool) -> Sprite:
    board, wall, status, cell = layout
    course, rim = 24 if canvas.is_upright else 30, 4
    shapes: list[Shape] = [Box(*canvas.area, BLACK)]
    shapes += art.wall(wall, course)
    if canvas.is_upright:
        shapes += [Box(*board, BLACK), *art.logo(Area(10, 6, 98, 80))]
    else:
        if board.y >= 1:  # masonry fills what a short board leaves of the height
            for top, bottom in ((0, board.y), (board.bottom, canvas.height)):
                shapes += art.wall(Area(board.x, top, board.width, bottom - top), course)
        # On black, the board's left side would otherwise be invisible.
        shapes.append(Box(board.x - rim, 0, rim, canvas.height, mix(STEEL, BLACK, 0.2)))
        shapes += art.logo(
            Area(status.x + status.width / 20, 0, status.width * 0.9, status.height / 5)
        )
    if high_contrast:
        grid = "#707070"
        shapes += [
            Box(board.x + x * cell, board.y, 1, board.height, grid) for x in range(well.width)
        ]
        shapes += [
            Box(board.x, board.y + y * cell, board.width, 1, grid) for y in range(well.height)
        ]
    return Sprite(canvas.width, canvas.height, shapes)


def draw_field(
    canvas: Canvas, layout: ClassicLayout, field: Field, readout: Readout, settings: Settings
) -> Iterator[Shape]:
    view = field.view
    board, cell, contrast = layout.board, layout.cell, settings.high_contrast
    for y, row in enumerate(view.rows):
        if row.strip(EMPTY):
            yield Stamp(art.row_of(row, cell, contrast), board.x, board.y + y * cell)
    if view.piece:
        sprite = art.shaded(view.piece.kind, cell, contrast)
        for x, y in view.piece.cells:
            yield Stamp(sprite, board.x + x * cell, board.y + y * cell)
    if not settings.reduced_motion:
        yield from _flashes(field, board, cell)
    if canvas.is_upright:
        yield from _upright_status(canvas, readout, view.next[0], contrast)
    else:
        yield from _status(canvas, layout.status, readout, view.next[0], contrast)


def _upright_status(
    canvas: Canvas, readout: Readout, upcoming: str, contrast: bool
) -> Iterator[Shape]:
    for y, figure in zip((30, 56), readout.pair, strict=True):
        yield fitted(canvas, Text(124, y, f"{figure.label} {figure.value}", 20, RED, True), 118)
    yield Text(124, 78, readout.headline.note, 13, RED)
    yield from art.piece(upcoming, 250, 22, 17, contrast)


def _flashes(field: Field, board: Area, cell: float) -> list[Box]:
    flashes: list[Box] = []
    for what, age_ms in field.recent:
        light = faded(WHITE, 0.45 * (1 - age_ms / _FLASH_MS))
        if isinstance(what, Locked) and age_ms < _FLASH_MS:
            flashes = [
                Box(board.x + x * cell, board.y + y * cell, cell, cell, light)
                for x, y in what.cells
            ]
        elif isinstance(what, Cleared) and age_ms < _FLASH_MS:
            flashes = [
                Box(board.x, board.y + y * cell, board.width, cell, light) for y in what.rows
            ]
    return flashes


@lru_cache(maxsize=2)
def _status(
    canvas: Canvas, status: Area, readout: Readout, upcoming: str, contrast: bool
) -> tuple[Shape, ...]:
    width, tenth = status.width * 0.9, status.height / 10
    texts = [
        Text(status.center_x, 0, f"{figure.label} {figure.value}", 44, RED, True, "center")
        for figure in readout.pair
    ]
    # Both lines share the size at which the usual longest fits, so that it does not keep changing.
    size = min(
        fitted(canvas, text, width).size for text in (*texts, texts[0]._replace(text="Lines 88"))
    )
    shapes: list[Shape] = [
        text._replace(y=baseline(tenth * middle, size), size=size)
        for text, middle in zip(texts, (3, 4), strict=True)
    ]
    shapes += art.piece(upcoming, status.x + 2 * _UNIT, tenth * 4.5, _UNIT, contrast)
    best = Text(
        status.center_x, status.bottom - 28, readout.headline.note, 20, RED, False, "center"
    )
    return (*shapes, fitted(canvas, best, width))
