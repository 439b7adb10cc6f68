"""The contrast of each piece of lettering in a scene, by WCAG 2, from the painter's own pixels.

A text is painted as a solid bar of its colour and alpha, between all that lies under and over it.
Each pixel of that is compared with the same pixel painted without it.
"""

from functools import cache
from itertools import compress
from typing import NamedTuple

import pygame

from prism_stack.frontends.window.shape_cache import ShapeCache
from prism_stack.scene.draw import Stamp, Text
from prism_stack.scene.pocket.font import write
from prism_stack.scene.pocket.glyphs import GLYPHS


class Reading(NamedTuple):
    ratio: float
    words: str


class _Layer(NamedTuple):
    surface: pygame.Surface
    rect: tuple[int, int, int, int]
    alpha: int
    words: str = ""
    color: str = ""


@cache
def _luminance(rgb):
    parts = [part / 255 for part in rgb]
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def ratio(one, other):
    dark, light = sorted(_luminance(tuple(color[:3])) for color in (one, other))
    return (light + 0.05) / (dark + 0.05)


class Meter:
    """It reads lettering only once if it recurs with the same things under and over it."""

    def __init__(self):
        self._shape_cache = ShapeCache(1)
        self._render = cache(self._shape_cache.render)
        self._known = {}

    def readings(self, scene):
        """Return the lowest contrast of each text that shows."""
        backdrop = scene.backdrop
        layers = [*self._layers([Stamp(backdrop, 0, 0)]), *self._layers(scene.shapes)]
        rects = [pygame.Rect(layer.rect) for layer in layers]
        readings = []
        for place, text in enumerate(layers):
            if text.words:
                near = rects[place].collidelistall(rects)
                under = tuple(layers[n] for n in near if n < place)
                key = under, text, tuple(layers[n] for n in near if n > place)
                if key not in self._known:
                    self._known[key] = _lowest(*key)
                if self._known[key]:
                    readings.append(Reading(self._known[key], text.words))
        return readings

    def _layers(self, shapes, left=0, top=0):
        for shape in shapes:
            words, color = _lettering(shape)
            if not words and isinstance(shape, Stamp) and _holds_lettering(shape.sprite):
                x, y = left + round(shape.x), top + round(shape.y)
                yield from self._layers(shape.sprite.shapes, x, y)
                continue
            surface, x, y, alpha = self._render(shape)
            if words:
                surface.set_alpha(255)
                inked = surface.get_bounding_rect().move(left + x, top + y)
                yield _Layer(None, tuple(inked), alpha, words, color)
            else:
                yield _Layer(surface, (left + x, top + y, *surface.size), alpha)


def _outline(sprite):
    return sprite.width, sprite.height, tuple(box[:4] for box in sprite.shapes)


_PIXEL_LETTERS = {
    _outline(write(0, 0, letter, zoom=zoom).sprite.shapes[0].sprite): letter
    for letter in GLYPHS
    for zoom in (1, 2)
    if letter.strip()
}


def _lettering(shape):
    """Return the words and colour of a text, or of a letter of Pocket's font."""
    if isinstance(shape, Text):
        return shape.text.strip(), shape.color[:7]
    return _pixel_letter(shape.sprite) if isinstance(shape, Stamp) else ("", "")


@cache
def _pixel_letter(sprite):
    letter = _PIXEL_LETTERS.get(_outline(sprite))
    return (letter, sprite.shapes[0].fill) if letter else ("", "")


@cache
def _holds_lettering(sprite):
    return any(
        _lettering(shape)[0] or (isinstance(shape, Stamp) and _holds_lettering(shape.sprite))
        for shape in sprite.shapes
    )


def _painted(area, layers, ground=None):
    picture = ground.copy() if ground else pygame.Surface(area.size, pygame.SRCALPHA)
    for surface, (x, y, *size), alpha, words, color in layers:
        if words:
            surface = pygame.Surface(size)
            surface.fill(color)
        surface.set_alpha(alpha)
        picture.blit(surface, (x - area.x, y - area.y))
    return picture


def _lowest(under, text, over):
    """Return None for a text that solid shapes hide wholly."""
    area = pygame.Rect(text.rect)
    ground = _painted(area, under)
    pictures = _painted(area, (text, *over), ground), _painted(area, over, ground)
    ink, paper = (memoryview(pygame.image.tobytes(each, "RGBX")).cast("I") for each in pictures)
    solid = pygame.mask.from_surface(_painted(area, over), 250)
    # The smoothed rim of a solid shape is part of it.
    hidden = solid.convolve(pygame.Mask((5, 5), fill=True), pygame.Mask(area.size), (-2, -2))
    shows = pygame.image.tobytes(hidden.to_surface(setcolor=0, unsetcolor="white"), "RGB")[::3]
    pairs = set(compress(zip(ink, paper, strict=True), shows))
    return min((ratio(*(n.to_bytes(4, "little") for n in pair)) for pair in pairs), default=None)
