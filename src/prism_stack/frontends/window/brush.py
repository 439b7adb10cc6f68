"""Turns the shapes of a draw list into surfaces at one scale, and keeps those that recur."""

from collections import OrderedDict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, assert_never

from pygame import SRCALPHA, Surface

from prism_stack.frontends.window import raster
from prism_stack.frontends.window.fonts import Fonts
from prism_stack.scene.draw import Box, Glow, Gradient, Polygon, Shape, Sprite, Stamp, Text

_KEPT_DESIGN_AREA = 3 * 1280 * 800
_KEPT_SURFACES = 1500
_ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}


class Dab(NamedTuple):
    """A surface, where it goes in pixels, and how opaque it is there."""

    surface: Surface
    x: int
    y: int
    alpha: int = 255


class Brush:
    def __init__(self, scale: float) -> None:
        self.scale = scale
        self.fonts = Fonts(scale)
        self._kept: OrderedDict[tuple[object, ...], Dab] = OrderedDict()
        self._pixels_free = _KEPT_DESIGN_AREA * max(scale, 1) ** 2

    def dab(self, shape: Shape) -> Dab:
        """Place and alpha are no part of what is kept, so moving and fading cost nothing."""
        scale = self.scale
        alpha = 255
        match shape:
            case Stamp():  # the common kinds are unpacked, as a pattern's captures are far slower
                sprite, x, y, opacity = shape
                made, alpha = self._keep(self._sprite, sprite), round(opacity * 255)
            case Box():
                x, y, width, height, fill, radius, edge, edge_width = shape
                if not edge:
                    fill, alpha = _split(fill)
                size = self._size(x, y, width, height)
                edging = edge, max(round(edge_width * scale), 1)
                made = self._keep(_box, *size, fill, round(radius * scale), *edging)
            case Text(x, y, text, text_size, color, bold, align, spacing):
                color, alpha = _split(color)
                made = self._keep(self._text, text, text_size, color, bold, align, spacing)
            case Glow(x, y, radius_x, radius_y, color):
                size = self._size(0, 0, 2 * radius_x, 2 * radius_y)
                made = self._keep(_glow, *size, color)
            case Gradient(x, y, width, height, upper, lower):
                made = self._keep(_gradient, *self._size(x, y, width, height), upper, lower)
            case Polygon(points, fill):
                return Dab(*raster.polygon([(x * scale, y * scale) for x, y in points], fill))
            case _:
                assert_never(shape)
        surface, left, top, _ = made
        return Dab(surface, left + round(x * scale), top + round(y * scale), alpha)

    def paint(self, target: Surface, shapes: Iterable[Shape]) -> None:
        for surface, x, y, alpha in map(self.dab, shapes):
            surface.set_alpha(alpha)
            target.blit(surface, (x, y))

    def _size(self, x: float, y: float, width: float, height: float) -> tuple[int, int]:
        """Round edges rather than lengths, so that shapes that touch leave no seam."""
        return self._length(x, width), self._length(y, height)

    def _length(self, start: float, length: float) -> int:
        if length <= 1:  # hairlines must all be equally thick
            start = 0
        return max(round((start + length) * self.scale) - round(start * self.scale), 1)

    def _keep(self, make: Callable[..., Dab], *arguments: Any) -> Dab:
        key = (make.__name__, *arguments)
        if made := self._kept.get(key):
            self._kept.move_to_end(key)
            return made
        made = self._kept[key] = make(*arguments)
        self._pixels_free -= made.surface.width * made.surface.height
        while self._pixels_free < 0 or len(self._kept) > _KEPT_SURFACES:
            oldest = self._kept.popitem(last=False)[1].surface
            self._pixels_free += oldest.width * oldest.height
        return made

    def _sprite(self, sprite: Sprite) -> Dab:
        surface = Surface(self._size(0, 0, sprite.width, sprite.height), SRCALPHA)
        self.paint(surface, sprite.shapes)
        return Dab(surface, 0, 0)

    def _text(
        self, text: str, size: float, color: str, bold: bool, align: str, spacing: float
    ) -> Dab:
        line, ascent = self.fonts.render(text or " ", size, bold, spacing, color)
        return Dab(line, -round(line.width * _ALIGNMENTS[align]), -ascent)


def _split(color: str) -> tuple[str, int]:
    return color[:7], int(color[7:] or "FF", 16)


def _box(width: int, height: int, fill: str, radius: int, edge: str, edge_width: int) -> Dab:
    return Dab(raster.box(width, height, fill, radius, edge, edge_width), 0, 0)


def _gradient(width: int, height: int, top: str, bottom: str) -> Dab:
    return Dab(raster.gradient(width, height, top, bottom), 0, 0)


def _glow(width: int, height: int, color: str) -> Dab:
    return Dab(raster.glow(width, height, color), -width // 2, -height // 2)
