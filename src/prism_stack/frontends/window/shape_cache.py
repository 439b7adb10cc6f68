"""A cache of the surfaces that show a scene's shapes."""

from collections import OrderedDict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, assert_never

from pygame import SRCALPHA, Surface
from pygame.transform import smoothscale

from prism_stack.frontends.window import rasterize
from prism_stack.frontends.window.fonts import Fonts
from prism_stack.scene.draw import Box, Font, Glow, Gradient, Polygon, Shape, Sprite, Stamp, Text

_MAX_DESIGN_AREA = 3 * 1280 * 800
_MAX_SURFACES = 1500
_COARSE_SCALE = 0.5
_ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}


class RenderedShape(NamedTuple):
    """A shape as a surface, with its position in pixels and its opacity."""

    surface: Surface
    x: int
    y: int
    alpha: int = 255
    is_opaque: bool = False

    def blit_on(self, target: Surface) -> None:
        # Any alpha but None makes SDL blend, which is ten times as slow as copying.
        self.surface.set_alpha(None if self.is_opaque else self.alpha)
        target.blit(self.surface, (self.x, self.y))


class ShapeCache:
    """A renderer of shapes at one scale, which keeps the surfaces that it used most recently."""

    def __init__(self, scale: float, is_coarse: bool = False) -> None:
        self._is_coarse = is_coarse
        self._oversampling = 2 if is_coarse else 4
        self._coarse: ShapeCache | None = None
        self.scale = scale
        self.fonts = Fonts(scale)
        self._cache: OrderedDict[tuple[object, ...], RenderedShape] = OrderedDict()
        self._pixels_free = _MAX_DESIGN_AREA * max(scale, 1) ** 2

    def render(self, shape: Shape) -> RenderedShape:
        """Return a shape's surface and where it goes.

        Position and opacity are not part of the cache's key, so a shape that moves or fades is not
        rendered again.
        """
        scale = self.scale
        alpha = 255
        match shape:
            # The two commonest shapes are unpacked, which is far faster than a pattern's captures.
            case Stamp():
                sprite, x, y, opacity = shape
                rendered, alpha = self._cached(self._sprite, sprite), round(opacity * 255)
            case Box():
                x, y, width, height, fill, radius, edge, edge_width, cut, fill_right = shape
                if not (edge or fill_right):
                    fill, alpha = _split_alpha(fill)
                size = self._size(x, y, width, height)
                border = edge, max(round(edge_width * scale), 1)
                if cut or fill_right:
                    rendered = self._cached(
                        _cut_box, size, fill, fill_right, *border, round(cut * scale)
                    )
                else:
                    rendered = self._cached(_box, *size, fill, round(radius * scale), *border)
            case Text(x, y, text, text_size, color, face, align, spacing):
                color, alpha = _split_alpha(color)
                rendered = self._cached(self._text, text, text_size, color, face, align, spacing)
            case Glow(x, y, radius_x, radius_y, color):
                size = self._size(0, 0, 2 * radius_x, 2 * radius_y)
                rendered = self._cached(_glow, *size, color)
            case Gradient(x, y, width, height, upper, lower):
                rendered = self._cached(_gradient, *self._size(x, y, width, height), upper, lower)
            case Polygon(points, fill):
                corners = [(x * scale, y * scale) for x, y in points]
                return RenderedShape(*rasterize.polygon(corners, fill, self._oversampling))
            case _:
                assert_never(shape)
        surface, left, top, _, is_opaque = rendered
        left, top = left + round(x * scale), top + round(y * scale)
        return RenderedShape(surface, left, top, alpha, is_opaque and alpha == 255)

    def paint(self, target: Surface, shapes: Iterable[Shape]) -> None:
        for shape in shapes:
            self.render(shape).blit_on(target)

    def _size(self, x: float, y: float, width: float, height: float) -> tuple[int, int]:
        """Round edges rather than lengths, so that shapes that touch leave no seam."""
        return self._length(x, width), self._length(y, height)

    def _length(self, start: float, length: float) -> int:
        if length <= 1:  # hairlines must all be equally thick
            start = 0
        return max(round((start + length) * self.scale) - round(start * self.scale), 1)

    def _cached(self, make: Callable[..., RenderedShape], *arguments: Any) -> RenderedShape:
        """Return `make(*arguments)` from the cache, evicting the oldest surfaces if it is full."""
        key = (make.__name__, *arguments)
        if rendered := self._cache.get(key):
            self._cache.move_to_end(key)
            return rendered
        rendered = self._cache[key] = make(*arguments)
        self._pixels_free -= rendered.surface.width * rendered.surface.height
        while self._pixels_free < 0 or len(self._cache) > _MAX_SURFACES:
            _, oldest = self._cache.popitem(last=False)
            self._pixels_free += oldest.surface.width * oldest.surface.height
        return rendered

    def _sprite(self, sprite: Sprite) -> RenderedShape:
        is_opaque = _is_opaque(sprite)
        return RenderedShape(
            self.painted(sprite, 0 if is_opaque else SRCALPHA), 0, 0, 255, is_opaque
        )

    def painted(self, sprite: Sprite, flags: int = 0) -> Surface:
        """Return a new surface that shows a sprite. A soft one is painted small and enlarged."""
        size = self._size(0, 0, sprite.width, sprite.height)
        if sprite.is_soft and not self._is_coarse:
            self._coarse = self._coarse or ShapeCache(min(self.scale, _COARSE_SCALE), True)
            return smoothscale(self._coarse.painted(sprite, flags), size)
        surface = Surface(size, flags, depth=32)
        self.paint(surface, sprite.shapes)
        return surface

    def _text(
        self, text: str, size: float, color: str, face: Font, align: str, spacing: float
    ) -> RenderedShape:
        line, ascent = self.fonts.render(text or " ", size, face, spacing, color)
        return RenderedShape(line, -round(line.width * _ALIGNMENTS[align]), -ascent)


def _is_opaque(sprite: Sprite) -> bool:
    """Whether a sprite begins with a plain box that covers it. It is then much faster to copy."""
    match sprite.shapes:
        case [Box(0, 0, sprite.width, sprite.height, fill, radius=0, edge="", cut=0), *_]:
            return len(fill) == len("#RRGGBB")
    return False


def _split_alpha(color: str) -> tuple[str, int]:
    """Split "#RRGGBB" or "#RRGGBBAA" into "#RRGGBB" and an alpha from 0 to 255."""
    return color[:7], int(color[7:] or "FF", 16)


def _box(
    width: int, height: int, fill: str, radius: int, edge: str, edge_width: int
) -> RenderedShape:
    return RenderedShape(rasterize.box(width, height, fill, radius, edge, edge_width), 0, 0)


def _cut_box(
    size: tuple[int, int], fill: str, fill_right: str, edge: str, edge_width: int, cut: int
) -> RenderedShape:
    return RenderedShape(rasterize.cut_box(size, fill, fill_right, edge, edge_width, cut), 0, 0)


def _gradient(width: int, height: int, top: str, bottom: str) -> RenderedShape:
    return RenderedShape(rasterize.gradient(width, height, top, bottom), 0, 0)


def _glow(width: int, height: int, color: str) -> RenderedShape:
    return RenderedShape(rasterize.glow(width, height, color), -width // 2, -height // 2)
