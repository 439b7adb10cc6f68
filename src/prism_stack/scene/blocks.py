"""Blocks, ghosts and whole pieces, as sprites."""

from functools import lru_cache

from prism_stack.engine.pieces import SRS, Cells
from prism_stack.scene.draw import Box, Gradient, Polygon, Shape, Sprite, Stamp, Text
from prism_stack.scene.lettering import baseline
from prism_stack.scene.palette import BLACK, GROUND_TOP, PIECES, WELL_EDGE, WHITE, faded, mix

_BEVEL = 0.14


@lru_cache(maxsize=16)
def lying(letter: str) -> Cells:
    """The cells of a piece as it appears, from its own top left."""
    cells = next(shape.orientations[0] for shape in SRS if shape.kind == letter)
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return tuple((x - left, y - top) for x, y in cells)


def bevelled(color: str, side: float, inset: float) -> list[Shape]:
    """Draw a square lit from the top left, `inset` from the corner of its cell."""
    near, far = inset, inset + side
    inner_near, inner_far = near + side * _BEVEL, far - side * _BEVEL
    outer = ((near, near), (far, near), (far, far), (near, far))
    inner = (
        (inner_near, inner_near),
        (inner_far, inner_near),
        (inner_far, inner_far),
        (inner_near, inner_far),
    )
    shades = ((WHITE, 0.5), (BLACK, 0.22), (BLACK, 0.42), (WHITE, 0.24))
    return [
        Gradient(near, near, side, side, mix(color, WHITE, 0.2), mix(color, BLACK, 0.1)),
        *(
            Polygon((outer[n], outer[n - 3], inner[n - 3], inner[n]), mix(color, *shade))
            for n, shade in enumerate(shades)
        ),
    ]


@lru_cache(maxsize=256)
def block(letter: str, cell: float, high_contrast: bool, color: str = "") -> Sprite:
    """A block that fills a cell but for a hairline, in its piece's colour unless given one."""
    color = color or PIECES[letter]
    if not high_contrast:
        return Sprite(cell, cell, bevelled(color, cell - 1, 0))
    middle, size = (cell - 1) / 2, round(cell * 0.62)
    face = Box(0, 0, cell - 1, cell - 1, mix(color, WHITE, 0.2), 0, WHITE, cell / 13)
    mark = Text(middle, baseline(middle, size), letter, size, BLACK, True, "center")
    return Sprite(cell, cell, [face, mark])


@lru_cache(maxsize=64)
def ghost(letter: str, cell: float, high_contrast: bool) -> Sprite:
    color = mix(PIECES[letter], WHITE, 0.3) if high_contrast else PIECES[letter]
    side, edge = cell - 4, 5 if high_contrast else 2
    return Sprite(cell, cell, [Box(2, 2, side, side, faded(color, 0.14), 4, color, edge)])


@lru_cache(maxsize=256)
def _piece(letter: str, cell: float, high_contrast: bool, spent: bool) -> Sprite:
    sprite = block(letter, cell, high_contrast, PIECES["X"] if spent else "")
    stamps = [Stamp(sprite, x * cell, y * cell) for x, y in lying(letter)]
    return Sprite(max(s.x for s in stamps) + cell, max(s.y for s in stamps) + cell, stamps)


def piece_at(
    letter: str, x: float, y: float, cell: float, high_contrast: bool, spent: bool = False
) -> Stamp:
    """A whole piece centred on (x, y). A held one that must wait is `spent`, and grey."""
    sprite = _piece(letter, cell, high_contrast, spent)
    return Stamp(sprite, x - sprite.width / 2, y - sprite.height / 2)


@lru_cache(maxsize=16)
def outline(letter: str, cell: float, color: str) -> Sprite:
    side = cell - 3
    boxes = [Box(x * cell, y * cell, side, side, "", 4, color) for x, y in lying(letter)]
    return Sprite(4 * cell, 2 * cell, boxes)


def icon() -> Sprite:
    """The program's icon: a T of four colours on a dark tile, 64 units square."""
    cells = zip("ZOIT", ((5, 14), (23, 14), (41, 14), (23, 32)), strict=True)
    blocks = [Stamp(block(letter, 19, False), x, y) for letter, (x, y) in cells]
    return Sprite(64, 64, [Box(0, 0, 64, 64, GROUND_TOP, 14, WELL_EDGE, 2), *blocks])
