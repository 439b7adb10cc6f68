"""A small board that illustrates a lesson, a term or one of the coach's moments."""

from functools import lru_cache

from prism_stack.app.outputs.page import Diagram
from prism_stack.engine.pieces import EMPTY
from prism_stack.scene.blocks import block, ghost
from prism_stack.scene.draw import Box, Shape, Sprite, Stamp
from prism_stack.scene.geometry import Area
from prism_stack.scene.marks import cross
from prism_stack.scene.palette import ACCENT, GRID, WELL

DIAGRAM_RIM = 2


@lru_cache(maxsize=16)
def diagram_sprite(rows: tuple[str, ...], cell: float) -> Sprite:
    inside = Area(DIAGRAM_RIM, 0, len(rows[0]) * cell, len(rows) * cell)
    width, height = inside.width + 2 * DIAGRAM_RIM, inside.height + DIAGRAM_RIM
    shapes: list[Shape] = [Box(0, 0, width, height, ACCENT), Box(*inside, WELL)]
    shapes += [
        Box(inside.x + x * cell - 1, 0, 1, inside.height, GRID) for x in range(1, len(rows[0]))
    ]
    shapes += [Box(inside.x, y * cell - 1, inside.width, 1, GRID) for y in range(1, len(rows))]
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            square = Area(inside.x + x * cell, y * cell, cell - 1, cell - 1)
            if letter == Diagram.COVERED:
                shapes += cross(square)
            elif letter != EMPTY:
                draw = ghost if letter.islower() else block
                shapes.append(Stamp(draw(letter.upper(), cell, False), square.x, square.y))
    return Sprite(width, height, shapes)
