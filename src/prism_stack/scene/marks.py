"""The cells that the coach points at: crosses for what was played, rings for what is better."""

from functools import lru_cache

from prism_stack.app.frame import Mark
from prism_stack.scene.draw import Area, Box, Canvas, Polygon, Shape, Text
from prism_stack.scene.lettering import baseline
from prism_stack.scene.palette import BAD, GOOD, WELL, faded

_COLORS = {"played": BAD, "better": GOOD}
_TAG_SIZE, _TAG_HEIGHT, _TAG_GAP = 13, 20, 3


@lru_cache(maxsize=2)
def draw_marks(
    canvas: Canvas, marks: tuple[Mark, ...], well: Area, cell: float
) -> tuple[Shape, ...]:
    places = [
        [Area(well.x + x * cell, well.y + y * cell, cell - 1, cell - 1) for x, y in mark.cells]
        for mark in marks
    ]
    taken = [square for squares in places for square in squares]
    shapes: list[Shape] = []
    for mark, squares in zip(marks, places, strict=True):
        color, symbol = _COLORS[mark.role], _cross if mark.role == "played" else _ring
        shapes += [shape for square in squares for shape in symbol(square, color)]
        if mark.label:
            tag = _tag_area(canvas.measure(mark.label, _TAG_SIZE, True) + 12, squares, taken, well)
            taken.append(tag)
            y = baseline(tag.center_y, _TAG_SIZE)
            shapes.append(Box(*tag, WELL, 6))
            shapes.append(Text(tag.center_x, y, mark.label, _TAG_SIZE, color, True, "center"))
    return tuple(shapes)


def _cross(square: Area, color: str) -> list[Shape]:
    x, y, reach = square.center_x, square.center_y, square.width * 0.2
    half = max(square.width * 0.06, 1)
    shapes: list[Shape] = [Box(*square.grown(-0.5), faded(color, 0.22), square.width / 8, color)]
    for arm in (-reach, reach):
        top, bottom = x + arm, x - arm
        upper = (top - half, y - reach), (top + half, y - reach)
        lower = (bottom + half, y + reach), (bottom - half, y + reach)
        shapes.append(Polygon((*upper, *lower), color))
    return shapes


def _ring(square: Area, color: str) -> list[Shape]:
    """Wide enough to go round a cross in the same cell."""
    ring = square.grown(-square.width * 0.06)
    return [Box(*ring, faded(color, 0.16), ring.width / 2, color, max(ring.width / 10, 1.5))]


def _tag_area(width: float, squares: list[Area], taken: list[Area], well: Area) -> Area:
    """The nearest place that hides no mark or tag: above the squares if the well has room."""
    middle = sum(square.center_x for square in squares) / len(squares)
    x = max(min(middle - width / 2, well.right - width), well.x)
    tag = Area(x, min(square.y for square in squares) - _TAG_GAP - _TAG_HEIGHT, width, _TAG_HEIGHT)
    while hidden := [area.y for area in taken if area.overlaps(tag)]:
        tag = tag._replace(y=min(hidden) - _TAG_GAP - _TAG_HEIGHT)
    if tag.y < well.y:
        tag = tag._replace(y=max(area.bottom for area in squares) + _TAG_GAP)
        while hidden := [area.bottom for area in taken if area.overlaps(tag)]:
            tag = tag._replace(y=max(hidden) + _TAG_GAP)
    return tag
