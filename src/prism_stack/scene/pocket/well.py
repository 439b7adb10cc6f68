"""The well and what happens in it. `left` and `top` are the corner of its visible rows."""

from collections.abc import Iterator
from functools import lru_cache

from prism_stack.app.outputs.frame import Field
from prism_stack.engine.events import Cleared, HardDropped
from prism_stack.engine.pieces import EMPTY
from prism_stack.scene.blocks import rows_ended
from prism_stack.scene.draw import Box, Shape, Sprite, Stamp
from prism_stack.scene.geometry import Area
from prism_stack.scene.pixel_theme import Device
from prism_stack.scene.pocket.pixels import INK, LILAC, PAPER, SHADE, picture, slab
from prism_stack.scene.pocket.tiles import CELL, FILLER, block, ghost, row_of

COLUMNS, ROWS, ROWS_ABOVE = 10, 20, 3
_WIDTH = COLUMNS * CELL + 1
_HEIGHT = (ROWS + ROWS_ABOVE) * CELL + 1
HEADROOM = ROWS_ABOVE * CELL
WALL = 5
_FILL_MS = 1000
_STREAK_MS = 110
_SPARKLE_MS = 360
_SPARKLES = ("..+.. ..+.. ++o++ ..+.. ..+..", "+...+ ..... ..+.. ..... +...+", ". . ..+")


@lru_cache(maxsize=2)
def frame(high_contrast: bool) -> Sprite:
    """The well with the room above it. The walls reach only as high as the visible rows."""
    left, top = WALL, HEADROOM + 2
    inside = Area(left, 2, _WIDTH, _HEIGHT)
    rope = picture(["#-o-#", "#o-+#", "#-++#", "#++-#"] * (ROWS * 2))
    dots = picture([("+" if high_contrast else "-").ljust(CELL, ".") * (COLUMNS - 1)])
    shapes = [
        *slab(inside.grown(2), SHADE),
        *slab(inside.grown(1), PAPER),
        *(Stamp(dots, left + CELL, top + y * CELL) for y in range(1, ROWS)),
        Stamp(picture(["++.." * 20 + "+"]), left, top),
        *(Stamp(rope, x, top + 1) for x in (0, inside.right)),
        *(Box(x, top - 1, WALL, 2, INK) for x in (0, inside.right)),
        Box(0, inside.bottom, _WIDTH + 2 * WALL, 2, INK),
    ]
    return Sprite(_WIDTH + 2 * WALL, inside.bottom + 2, shapes)


@lru_cache(maxsize=1)
def _stripes() -> Sprite:
    weave = "++++--oooooo--++"
    tile = picture([(weave * 7)[y : y + _WIDTH] for y in range(len(weave))])
    return Sprite(_WIDTH, _HEIGHT, [Stamp(tile, 0, y) for y in range(0, _HEIGHT, len(weave))])


def covered(left: int, top: int) -> Stamp:
    return Stamp(_stripes(), left, top - HEADROOM)


def contents(field: Field, left: int, top: int, device: Device) -> Iterator[Shape]:
    view, contrast = field.view, device.high_contrast
    if not device.reduced_motion:
        yield from _streaks(field, left, top)
    filled = _filled_rows(field, device.reduced_motion)
    rows = view.hidden_rows[-ROWS_ABOVE:] + view.rows
    for y, row in enumerate(rows, -ROWS_ABOVE):
        if y >= ROWS - filled:
            yield Stamp(row_of(FILLER * COLUMNS, contrast), left, top + y * CELL)
        elif EMPTY not in row and view.phase == "clearing":
            # One flash, dark and then light: quicker blinking could hurt.
            lit = not device.reduced_motion and _clear_age_ms(field) >= 50
            yield Box(left, top + y * CELL, _WIDTH, CELL + 1, LILAC if lit else INK)
        elif row.strip(EMPTY):
            yield Stamp(row_of(row, contrast), left, top + y * CELL)
    if view.piece and view.phase != "over":
        tiles = (ghost(contrast), view.ghost), (block(view.piece.kind, contrast), view.piece.cells)
        for tile, cells in tiles:
            yield from (
                Stamp(tile, left + x * CELL, top + y * CELL) for x, y in cells if y >= -ROWS_ABOVE
            )
    if not device.reduced_motion:
        yield from _sparkles(field, left, top)


def _clear_age_ms(field: Field) -> int:
    return min((age for event, age in field.recent if isinstance(event, Cleared)), default=0)


def _filled_rows(field: Field, at_once: bool) -> int:
    if field.view.phase != "over" or field.is_final:
        return 0
    return rows_ended(() if at_once else field.recent, ROWS + ROWS_ABOVE, _FILL_MS)


def _streaks(field: Field, left: int, top: int) -> Iterator[Box]:
    for event, age_ms in field.recent:
        if isinstance(event, HardDropped) and age_ms < _STREAK_MS:
            length = min(event.rows, 6) * CELL * (_STREAK_MS - age_ms) // _STREAK_MS
            for x, y in dict(reversed(event.cells)).items():
                start = max(top + y * CELL - length, top - HEADROOM)
                if (height := top + y * CELL - start) > 0:
                    yield Box(left + x * CELL + 3, start, 3, height, LILAC)


@lru_cache(maxsize=4)
def _sparkle(stage: int) -> Sprite:
    return picture(_SPARKLES[stage].split())


def _sparkles(field: Field, left: int, top: int) -> Iterator[Stamp]:
    for event, age_ms in field.recent:
        if isinstance(event, Cleared) and age_ms < _SPARKLE_MS:
            sparkle = _sparkle(len(_SPARKLES) * age_ms // _SPARKLE_MS)
            for y in event.rows:
                for x in range(y % 2, COLUMNS, 2):
                    rise = age_ms * (2 + x % 3) // 100
                    yield Stamp(sparkle, left + x * CELL + 2, top + y * CELL - rise)
