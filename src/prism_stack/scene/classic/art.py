"""Classic's blocks, wall and logo."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from prism_stack.engine.pieces import EMPTY
from prism_stack.scene.blocks import bevelled, block, lying
from prism_stack.scene.classic.colors import COLORS, RED, STEEL
from prism_stack.scene.draw import Area, Box, Gradient, Polygon, Shape, Sprite, Stamp, Text
from prism_stack.scene.effects import scatter
from prism_stack.scene.palette import BLACK, WHITE, faded, mix


@lru_cache(maxsize=64)
def shaded(letter: str, cell: float, high_contrast: bool) -> Sprite:
    color = COLORS[letter]
    if high_contrast:
        return block(letter, cell, True, mix(color, WHITE, 0.2))
    near, far = cell * 0.2, cell * 0.62
    gleam = Polygon(((near, near), (far, near), (near, far)), faded(WHITE, 0.2))
    return Sprite(cell, cell, [*bevelled(color, cell - cell / 32, 0), gleam])


@lru_cache(maxsize=128)
def row_of(letters: str, cell: float, high_contrast: bool) -> Sprite:
    blocks = [
        Stamp(shaded(letter, cell, high_contrast), x * cell, 0)
        for x, letter in enumerate(letters)
        if letter != EMPTY
    ]
    return Sprite(len(letters) * cell, cell, blocks)


def piece(letter: str, x: float, y: float, cell: float, high_contrast: bool) -> list[Stamp]:
    """A piece as it appears, with its top left at (x, y)."""
    sprite = shaded(letter, cell, high_contrast)
    return [Stamp(sprite, x + column * cell, y + row * cell) for column, row in lying(letter)]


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


def _plate(area: Area, seam: float, chance: tuple[float, float, float]) -> Iterator[Shape]:
    tint, scratch, length = chance
    color = mix(STEEL, BLACK, round(tint * 0.3, 2))
    yield Gradient(*area, mix(color, WHITE, 0.12), mix(color, BLACK, 0.16))
    yield Box(area.x, area.y, area.width, seam, faded(WHITE, 0.28))
    streak_y = area.y + area.height * (0.55 + scratch * 0.3)
    yield Box(area.x, streak_y, area.width * (0.3 + 0.6 * length), 1, faded(WHITE, 0.1))
    if area.width > 12 * seam and area.height > 8 * seam:
        for x in (area.x + 2.5 * seam, area.right - 5 * seam):
            yield Box(x, area.y + 3 * seam, 2.5 * seam, 2.5 * seam, mix(color, WHITE, 0.45), 9)


def logo(area: Area) -> Iterator[Shape]:
    """Our name above and below a row of blocks, centred in `area` at the width that it has."""
    cell, size = area.width / 7, area.width * 0.255
    top = area.center_y - cell / 2 - size
    for number, letter in enumerate("ZTOISJL"):
        yield Stamp(shaded(letter, cell, False), area.x + number * cell, top + size)
    for word, y in (("PRISM", top + size * 0.84), ("STACK", top + size * 1.88 + cell)):
        yield Text(area.center_x, y, word, size, RED, True, "center")
