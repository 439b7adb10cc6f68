"""Blocks, ghosts and whole pieces as sprites, and other parts that the themes share."""

from collections.abc import Sequence
from functools import lru_cache

from prism_stack.app.outputs.frame import RecentEvent
from prism_stack.engine.events import Ended
from prism_stack.engine.pieces import SRS, Cells
from prism_stack.engine.rng import next_random
from prism_stack.scene.draw import Box, Gradient, Polygon, Shape, Sprite, Stamp, Text
from prism_stack.scene.palette import BLACK, PIECES, WHITE, faded, mix

_BEVEL = 0.14


@lru_cache(maxsize=16)
def spawn_cells(letter: str) -> Cells:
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
        Gradient(near, near, side, side, mix(color, WHITE, 0.08), mix(color, BLACK, 0.08)),
        Polygon((inner[0], inner[1], inner[3]), faded(WHITE, 0.2)),  # the glint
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
    mark = Text(middle, middle + size * 0.35, letter, size, BLACK, "heavy", "center")
    return Sprite(cell, cell, [face, mark])


@lru_cache(maxsize=64)
def ghost(letter: str, cell: float, high_contrast: bool) -> Sprite:
    color = mix(PIECES[letter], WHITE, 0.3) if high_contrast else PIECES[letter]
    side, edge = cell - 4, 5 if high_contrast else 2
    return Sprite(cell, cell, [Box(2, 2, side, side, faded(color, 0.14), 0, color, edge)])


@lru_cache(maxsize=256)
def _piece(letter: str, cell: float, high_contrast: bool, color: str) -> Sprite:
    sprite = block(letter, cell, high_contrast, color)
    stamps = [Stamp(sprite, x * cell, y * cell) for x, y in spawn_cells(letter)]
    return Sprite(max(s.x for s in stamps) + cell, max(s.y for s in stamps) + cell, stamps)


def piece_at(
    letter: str, x: float, y: float, cell: float, high_contrast: bool, color: str = ""
) -> Stamp:
    """Return a whole piece centred on (x, y), in its own colour unless it is given one."""
    sprite = _piece(letter, cell, high_contrast, color)
    return Stamp(sprite, x - sprite.width // 2, y - sprite.height // 2)


@lru_cache(maxsize=1024)
def scatter(number: int) -> tuple[float, float, float]:
    """Return three fractions that look random and are always the same for one number."""
    value, _ = next_random(number)
    return (value & 1023) / 1023, (value >> 10 & 1023) / 1023, (value >> 20 & 1023) / 1023


def rows_ended(recent: Sequence[RecentEvent], rows: int, over_ms: int) -> int:
    """Return how many rows the end of a game has reached, as it works up from the floor."""
    age_ms = next((age for event, age in recent if isinstance(event, Ended)), over_ms)
    return min(rows * age_ms // over_ms, rows)
