"""A meter for the contrast of each text in a scene, by WCAG 2, measured from painted pixels.

A text is painted as a solid bar of its colour and alpha, between all that lies under and over it.
Each pixel of that is compared with the same pixel painted without it.
"""

from functools import cache
from itertools import chain, compress
from typing import NamedTuple

import pygame

from prism_stack.frontends.window.shape_cache import ShapeCache
from prism_stack.scene.draw import Stamp, Text
from prism_stack.scene.pocket.font import write
from prism_stack.scene.pocket.glyphs import GLYPHS


class Reading(NamedTuple):
    """The lowest contrast ratio of one text."""

    ratio: float
    words: str


class _Layer(NamedTuple):
    """A rendered shape, or the bounds and colour of a text."""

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
    """A contrast meter, which measures a text only once if it recurs among the same shapes."""

    def __init__(self):
        self._shape_cache = ShapeCache(1)
        self._render = cache(self._shape_cache.render)
        self._cache = {}

    def readings(self, scene, from_layer=0):
        """Return the lowest contrast of each text that shows, in this layer and those over it."""
        layers = [*self._layers([Stamp(scene.backdrop, 0, 0), *chain(*scene.layers[:from_layer])])]
        first = len(layers)
        layers += self._layers(chain(*scene.layers[from_layer:]))
        rects = [pygame.Rect(layer.rect) for layer in layers]
        readings = []
        for index, text in enumerate(layers[first:], first):
            if text.words:
                near = rects[index].collidelistall(rects)
                under = tuple(layers[n] for n in near if n < index)
                key = under, text, tuple(layers[n] for n in near if n > index)
                if key not in self._cache:
                    self._cache[key] = _lowest_contrast(*key)
                if self._cache[key]:
                    readings.append(Reading(self._cache[key], text.words))
        return readings

    def _layers(self, shapes, left=0, top=0):
        for shape in shapes:
            words, color = _text_of(shape)
            if not words and isinstance(shape, Stamp) and _contains_text(shape.sprite):
                x, y = left + round(shape.x), top + round(shape.y)
                window = pygame.Rect(x, y, shape.sprite.width, shape.sprite.height)
                for layer in self._layers(shape.sprite.shapes, x, y):
                    if window.contains(layer.rect):
                        yield layer
                    elif part := window.clip(layer.rect):  # a sprite cuts off what is outside it
                        inside = part.move(-layer.rect[0], -layer.rect[1])
                        surface = layer.surface and layer.surface.subsurface(inside)
                        yield layer._replace(surface=surface, rect=tuple(part))
                continue
            surface, x, y, alpha, _ = self._render(shape)
            if words:
                surface.set_alpha(255)
                bounds = surface.get_bounding_rect().move(left + x, top + y)
                yield _Layer(None, tuple(bounds), alpha, words, color)
            else:
                yield _Layer(surface, (left + x, top + y, *surface.size), alpha)


def _outline(sprite):
    return sprite.width, sprite.height, tuple(box[:4] for box in sprite.shapes)


_PIXEL_LETTERS = {
    _outline(write(0, 0, letter, zoom=zoom).sprite.shapes[0].sprite): letter
    for letter in GLYPHS
    for zoom in (1, 2, 3)
    if letter.strip()
}


def _text_of(shape):
    """Return the words and colour of a text, or of a letter of Pocket's font."""
    if isinstance(shape, Text):
        return shape.text.strip(), shape.color[:7]
    return _pixel_letter(shape.sprite) if isinstance(shape, Stamp) else ("", "")


@cache
def _pixel_letter(sprite):
    letter = _PIXEL_LETTERS.get(_outline(sprite))
    return (letter, sprite.shapes[0].fill) if letter else ("", "")


@cache
def _contains_text(sprite):
    return any(
        _text_of(shape)[0] or (isinstance(shape, Stamp) and _contains_text(shape.sprite))
        for shape in sprite.shapes
    )


def _painted(area, layers, base=None):
    picture = base.copy() if base else pygame.Surface(area.size, pygame.SRCALPHA)
    for surface, (x, y, *size), alpha, words, color in layers:
        if words:
            surface = pygame.Surface(size)
            surface.fill(color)
        surface.set_alpha(alpha)
        picture.blit(surface, (x - area.x, y - area.y))
    return picture


def _lowest_contrast(under, text, over):
    """Return None for a text that solid shapes hide wholly."""
    area = pygame.Rect(text.rect)
    base = _painted(area, under)
    pictures = _painted(area, (text, *over), base), _painted(area, over, base)
    foreground, background = (
        memoryview(pygame.image.tobytes(each, "RGBX")).cast("I") for each in pictures
    )
    solid = pygame.mask.from_surface(_painted(area, over), 250)
    # The smoothed rim of a solid shape is part of it.
    hidden = solid.convolve(pygame.Mask((5, 5), fill=True), pygame.Mask(area.size), (-2, -2))
    shows = pygame.image.tobytes(hidden.to_surface(setcolor=0, unsetcolor="white"), "RGB")[::3]
    pairs = set(compress(zip(foreground, background, strict=True), shows))
    return min((ratio(*(n.to_bytes(4, "little") for n in pair)) for pair in pairs), default=None)
