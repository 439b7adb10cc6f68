"""The cells that the coach points at: crosses if covered, a glow if cleared, rings for a hint."""

from functools import lru_cache
from math import ceil

from prism_stack.app.outputs.frame import Mark
from prism_stack.engine.pieces import EMPTY
from prism_stack.scene.draw import Box, MeasureText, Polygon, Shape, Text
from prism_stack.scene.geometry import Area
from prism_stack.scene.palette import BAD, GOOD, WELL, WHITE, faded

_TAG_SIZE, _TAG_HEIGHT, _TAG_GAP = 13, 20, 3
_NEAR = range(-96, 97, 12)


@lru_cache(maxsize=4)
def draw_marks(
    measure: MeasureText, marks: tuple[Mark, ...], well: Area, rows: tuple[str, ...]
) -> tuple[Shape, ...]:
    cell = well.width / len(rows[0])
    places = [
        [Area(well.x + x * cell, well.y + y * cell, cell - 1, cell - 1) for x, y in mark.cells]
        for mark in marks
    ]
    taken = [square for squares in places for square in squares]
    shapes: list[Shape] = []
    for mark, squares in zip(marks, places, strict=True):
        symbol = {"covered": cross, "cleared": _glow, "better": _ring}[mark.role]
        shapes += [shape for square in squares for shape in symbol(square)]
        if mark.label:
            width = measure(mark.label, _TAG_SIZE, "display") + 12
            tag = _tag_area(width, squares, taken, well, rows)
            taken.append(tag)
            y = tag.center_y + _TAG_SIZE * 0.35
            shapes.append(Box(*tag, WELL, cut=5))
            shapes.append(Text(tag.center_x, y, mark.label, _TAG_SIZE, GOOD, "display", "center"))
    return tuple(shapes)


def cross(square: Area) -> list[Shape]:
    x, y, reach = square.center_x, square.center_y, square.width * 0.2
    half = max(square.width * 0.06, 1)
    shapes: list[Shape] = [Box(*square.grown(-0.5), faded(BAD, 0.22), square.width / 8, BAD)]
    for arm in (-reach, reach):
        top, bottom = x + arm, x - arm
        upper = (top - half, y - reach), (top + half, y - reach)
        lower = (bottom + half, y + reach), (bottom - half, y + reach)
        shapes.append(Polygon((*upper, *lower), BAD))
    return shapes


def _glow(square: Area) -> list[Shape]:
    return [Box(*square, WHITE, square.width / 8)]


def _ring(square: Area) -> list[Shape]:
    ring = square.grown(-square.width * 0.06)
    return [Box(*ring, faded(GOOD, 0.16), ring.width / 2, GOOD, max(ring.width / 10, 1.5))]


def _tag_area(
    width: float, squares: list[Area], taken: list[Area], well: Area, rows: tuple[str, ...]
) -> Area:
    """The place near the squares that hides least: no mark or tag, and then no block."""
    cell = well.width / len(rows[0])
    left = sum(square.center_x for square in squares) / len(squares) - width / 2
    top = min(square.y for square in squares) - _TAG_GAP - _TAG_HEIGHT

    def cost(tag: Area) -> tuple[int, int, float]:
        first, last = int((tag.x - well.x) / cell), ceil((tag.right - well.x) / cell)
        upper, lower = (max(y - well.y, 0) / cell for y in (tag.y, tag.bottom))
        under = rows[int(upper) : ceil(lower)]
        blocks = sum(letter != EMPTY for row in under for letter in row[first:last])
        return sum(map(tag.overlaps, taken)), blocks, abs(tag.x - left) + abs(tag.y - top)

    xs = {max(min(left + by, well.right - width), well.x) for by in _NEAR}
    highest = min(well.y, well.bottom - 10 * _TAG_HEIGHT)  # a low well has room above it
    ys = {max(min(top + by, well.bottom - _TAG_HEIGHT), highest) for by in _NEAR}
    return min((Area(x, y, width, _TAG_HEIGHT) for y in sorted(ys) for x in sorted(xs)), key=cost)
