"""Classic's blocks and its wall of steel plates."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from prism_stack.engine.pieces import EMPTY
from prism_stack.scene.blocks import bevelled, block, scatter
from prism_stack.scene.classic.colors import COLORS, STEEL
from prism_stack.scene.draw import Box, Gradient, Shape, Sprite, Stamp
from prism_stack.scene.geometry import Area
from prism_stack.scene.palette import BLACK, WHITE, faded, mix


@lru_cache(maxsize=64)
def shaded(letter: str, cell: float, high_contrast: bool) -> Sprite:
    color = COLORS[letter]
    if high_contrast:
        return block(letter, cell, True, mix(color, WHITE, 0.2))
    return Sprite(cell, cell, bevelled(color, cell - cell / 32, 0))


@lru_cache(maxsize=128)
def row_of(letters: str, cell: float, high_contrast: bool) -> Sprite:
    blocks = [
        Stamp(shaded(letter, cell, high_contrast), x * cell, 0)
        for x, letter in enumerate(letters)
        if letter != EMPTY
    ]
    return Sprite(len(letters) * cell, cell, blocks)


def wall(area: Area, course: float) -> Iterator[Shape]:
    """Riveted steel plates, laid like bricks in courses of this height."""
    yield Box(*area, mix(STEEL, BLACK, 0.65))
    length, seam = course * 2, max(course / 16, 1)
    for row in range(ceil(area.height / course)):
        top = area.y + row * course
        height = min(course, area.bottom - top) - seam
        for column in range(ceil(area.width / length) + 1):
            start = area.x + (column - row % 2 / 2) * length
            left, right = max(start, area.x), min(start + length, area.right)
            if right - left > 2 * seam and height > seam:
                plate = Area(left, top, right - left - seam, height)
                yield from _plate(plate, seam, scatter(row * 97 + column))


def _plate(area: Area, seam: float, randoms: tuple[float, float, float]) -> Iterator[Shape]:
    tint, scratch, length = randoms
    color = mix(STEEL, BLACK, round(tint * 0.3, 2))
    yield Gradient(*area, mix(color, WHITE, 0.12), mix(color, BLACK, 0.16))
    yield Box(area.x, area.y, area.width, seam, faded(WHITE, 0.28))
    streak_y = area.y + area.height * (0.55 + scratch * 0.3)
    yield Box(area.x, streak_y, area.width * (0.3 + 0.6 * length), 1, faded(WHITE, 0.1))
    if area.width > 12 * seam and area.height > 8 * seam:
        for x in (area.x + 2.5 * seam, area.right - 5 * seam):
            yield Box(x, area.y + 3 * seam, 2.5 * seam, 2.5 * seam, mix(color, WHITE, 0.45), 9)
