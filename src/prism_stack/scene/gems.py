"""The medals and minerals as gems, and the striped prism that is the game's emblem."""

from functools import lru_cache
from math import cos, pi, sin

from prism_stack.app.outputs.frame import SPECTRUM
from prism_stack.app.outputs.medal import Gem, Medal, Mineral
from prism_stack.scene.draw import Box, Glow, Point, Polygon, Shape, Sprite, Stamp
from prism_stack.scene.palette import (
    ACCENT,
    BLACK,
    GROUND_TOP,
    PANEL,
    PIECES,
    WHITE,
    faded,
    gem_color,
    mix,
)

_SETTING_EDGE = "#5C58B8"
# The light on each facet, clockwise from the upper right.
_FACET_LIGHT = (
    (WHITE, 0.25),
    (BLACK, 0.15),
    (BLACK, 0.4),
    (BLACK, 0.25),
    (WHITE, 0.1),
    (WHITE, 0.55),
)


def _polygon(side: float, radius: float, corners: int = 6) -> tuple[Point, ...]:
    angles = (number * 2 * pi / corners for number in range(corners))
    return tuple((side / 2 + radius * sin(each), side / 2 - radius * cos(each)) for each in angles)


@lru_cache(maxsize=32)
def gem(medal: Gem | None, side: float) -> Sprite:
    """A medal has six sides. A mineral has from four to eight: the harder, the finer its cut."""
    corners = (medal.hardness + 7) // 2 if isinstance(medal, Mineral) else 6
    outer = _polygon(side, side / 2, corners)
    if medal is None:
        hollow = _polygon(side, side / 2 - max(side / 40, 1.3))
        return Sprite(side, side, [Polygon(outer, _SETTING_EDGE), Polygon(hollow, PANEL)])
    color, inner = gem_color(medal), _polygon(side, side * 0.27, corners)
    shapes: list[Shape] = [Polygon(outer, color)]
    for number in range(corners):
        after = (number + 1) % corners
        light = _FACET_LIGHT[round(number * (len(_FACET_LIGHT) - 1) / (corners - 1))]
        facet = mix(color, *light)
        if medal is Medal.PRISM:
            shade, amount = light
            facet = mix(PIECES["ZLOSIT"[number]], shade, amount / 2)
        shapes.append(Polygon((outer[number], outer[after], inner[after], inner[number]), facet))
    return Sprite(side, side, [*shapes, Polygon(inner, color)])


@lru_cache(maxsize=4)
def emblem(width: float) -> Sprite:
    """A triangle of seven stripes, red at the tip."""
    height = width * 0.88
    stripe = height / len(SPECTRUM)

    def edge(y: float) -> tuple[Point, Point]:
        half = width / 2 * y / height
        return (width / 2 - half, y), (width / 2 + half, y)

    stripes = []
    for number, letter in enumerate(SPECTRUM):
        top_left, top_right = edge(number * stripe)
        bottom_left, bottom_right = edge((number + 0.82) * stripe)
        stripes.append(Polygon((top_left, top_right, bottom_right, bottom_left), PIECES[letter]))
    return Sprite(width, height, stripes)


def icon() -> Sprite:
    """The program's icon: the emblem on a dark tile, 64 units square."""
    ground = Box(0, 0, 64, 64, GROUND_TOP, cut=10), Glow(32, 36, 30, 26, faded(ACCENT, 0.7))
    return Sprite(64, 64, [*ground, Stamp(emblem(46), 9, 11)])
