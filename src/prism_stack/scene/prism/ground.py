"""Prism's ground: faint facets, a tinted glow, and a beam that leaves the well as a spectrum."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product
from math import ceil, cos, pi, sin

from prism_stack.app.outputs.frame import SPECTRUM
from prism_stack.scene.blocks import scatter
from prism_stack.scene.draw import Box, Glow, Gradient, Layer, Point, Polygon, Shape, Sprite, Stamp
from prism_stack.scene.geometry import Area, Size
from prism_stack.scene.palette import (
    ACCENT,
    GROUND_BOTTOM,
    GROUND_GLOW,
    GROUND_TOP,
    PIECES,
    WHITE,
    faded,
    mix,
)
from prism_stack.scene.prism.effects import shard

_FACETS_ACROSS = 7  # on the longer side
_RAYS = 18
_MOTES = 7
_MOTE_ALPHA = 0.14  # faint, since they pass behind words
_LONGEST_CHAIN = 5  # the beam is brightest from this length on


@lru_cache(maxsize=1)
def plain(size: Size) -> Sprite:
    return Sprite(*size, [Box(0, 0, *size, GROUND_BOTTOM)])


@lru_cache(maxsize=1)
def _facets(size: Size) -> Sprite:
    """A grid of triangles whose corners are moved at random, each a little lighter or darker."""
    pitch = max(size) / _FACETS_ACROSS

    def corner(column: int, row: int) -> Point:
        across, down, _ = scatter(row * 31 + column)
        return (column + 0.8 * across - 0.9) * pitch, (row + 0.8 * down - 0.9) * pitch

    shapes: list[Shape] = [Gradient(0, 0, *size, GROUND_TOP, GROUND_BOTTOM)]
    columns, rows = (range(ceil(side / pitch) + 1) for side in size)
    for column, row in product(columns, rows):
        diagonal = corner(column, row), corner(column + 1, row + 1)
        for half, third in enumerate((corner(column + 1, row), corner(column, row + 1))):
            light, _, _ = scatter(1000 + row * 62 + column * 2 + half)
            if light > 0.35:
                shapes.append(Polygon((*diagonal, third), faded("#9C94FF", 0.075 * (light - 0.3))))
    return Sprite(*size, shapes)


def _spectrum(origin: Point, width: float, alpha: float) -> Iterator[Polygon]:
    """Seven bands that fan out to the right and downward from a narrow slit."""
    x, y = origin
    edges = [
        ((x, y + number * 11), (x + width, y + number * 11 + width * (0.04 + number * 0.075)))
        for number in range(len(SPECTRUM) + 1)
    ]
    for letter, (upper, lower) in zip(SPECTRUM, pairwise(edges), strict=True):
        yield Polygon((*upper, *reversed(lower)), faded(PIECES[letter], alpha))


def _beam_exit(well: Area) -> Point:
    return well.right, well.y + well.height * 0.42


@lru_cache(maxsize=2)
def _untinted(size: Size, well: Area | None) -> Sprite:
    """The facets and the beam. They are a sprite of their own, so that a new tint is cheap."""
    beam = list(_spectrum((0, size.height * 0.45), size.width, 0.06))
    if well:
        entry = well.y + well.height * 0.55
        start = entry + well.x * 0.4
        white = (0, start), (well.x, entry), (well.x, entry + 18), (0, start + 30)
        spectrum = _spectrum(_beam_exit(well), size.width - well.right, 0.17)
        beam = [Polygon(white, faded(WHITE, 0.09)), *spectrum]
    return Sprite(*size, [Stamp(_facets(size), 0, 0), *beam])


@lru_cache(maxsize=2)
def with_beam(size: Size, well: Area | None, tint: str) -> Sprite:
    width, height = size
    x, y = (well.center_x, well.center_y - height / 8) if well else (width / 2, height / 4)
    light = faded(mix(GROUND_GLOW, tint, 0.4), 0.36 if well else 0.3)  # words may stand there
    shapes: list[Shape] = [
        Stamp(_untinted(size, well), 0, 0),
        Glow(x, y, width * 0.55, height * 0.75, light),
    ]
    if well:
        shapes.append(
            Glow(x, well.bottom - 12, well.width * 0.9, well.width * 0.2, faded(tint, 0.6))
        )
    return Sprite(*size, shapes, is_soft=True)


@lru_cache(maxsize=1)
def with_glows(size: Size, wells: tuple[tuple[Area, str], ...]) -> Sprite:
    """The ground of a match, on which each well has a light of its own colour."""
    width, height = size
    middle = Glow(width / 2, height * 0.4, width * 0.5, height * 0.8, faded(GROUND_GLOW, 0.4))
    shapes: list[Shape] = [Stamp(_facets(size), 0, 0), middle]
    for well, tint in wells:
        x, y = well.center_x, well.y + well.height * 0.65
        shapes += [
            Glow(x, y, well.width * 1.7, well.height * 0.8, faded(tint, 0.3)),
            Glow(x, well.bottom - 12, well.width * 0.9, well.width * 0.2, faded(tint, 0.45)),
        ]
    return Sprite(*size, shapes, is_soft=True)


@lru_cache(maxsize=1)
def with_rays(size: Size, center: Point, color: str) -> Sprite:
    """The ground of a result that has a medal, which shines from `center`."""
    (x, y), reach = center, 2 * max(size)

    def tip(turns: float) -> Point:
        return x + reach * cos(2 * pi * turns), y + reach * sin(2 * pi * turns)

    rays = (
        Polygon((center, tip(number / _RAYS), tip((number + 0.4) / _RAYS)), faded(color, 0.035))
        for number in range(_RAYS)
    )
    near = min(size) * 0.34
    glows = (
        Glow(x, y, reach / 2, reach / 2, faded(color, 0.13)),
        Glow(x, y, near, near, faded(color, 0.42)),
    )
    return Sprite(*size, [Stamp(_facets(size), 0, 0), *rays, *glows], is_soft=True)


@lru_cache(maxsize=1)
def _bright_spectrum(width: float, height: float) -> Sprite:
    return Sprite(width, height, _spectrum((0, 0), width, 0.13), is_soft=True)


@lru_cache(maxsize=1)
def brighter_beam(size: Size, well: Area, chain: int) -> Layer:
    """A second spectrum over the ground's own, which grows stronger as a chain runs on."""
    x, y = _beam_exit(well)
    if not chain or size.width - x < 1:
        return ()
    sprite = _bright_spectrum(size.width - x, size.height - y)
    return (Stamp(sprite, x, y, min(chain / _LONGEST_CHAIN, 1)),)


def motes(size: Size, drift_ms: int) -> Layer:
    """A few splinters of glass that rise slowly behind a menu."""
    stamps = []
    for number in range(_MOTES):
        across, start, speed = scatter(500 + number)
        risen = (start + drift_ms * (1 + speed) / 90_000) % 1
        sprite = shard(ACCENT, 10 + number % 3 * 4, number % 4)
        stamps.append(
            Stamp(sprite, int(across * size.width), int((1 - risen) * size.height), _MOTE_ALPHA)
        )
    return tuple(stamps)
