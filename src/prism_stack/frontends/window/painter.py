"""Painting of scenes on a pygame surface."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from math import ceil
from typing import NamedTuple

from pygame import Rect, Surface
from pygame.transform import smoothscale

from prism_stack.frontends.window.shape_cache import RenderedShape, ShapeCache
from prism_stack.scene.draw import WIDE, Canvas, Glow, Gradient, Scene, Shape, Sprite

DESIGN_SIZE = WIDE
_BACKGROUND_DOWNSCALE = 4


class _PlacedShape(NamedTuple):
    """A rendered shape, and the pixels that it covers."""

    rendered: RenderedShape
    rect: Rect


class WindowPainter:
    """A painter for one size of surface, which repaints only the rectangles that changed.

    A scene is laid out in design units. It is scaled to fit the surface whole, and bars fill the
    spare sides.
    """

    def __init__(self, size: tuple[int, int], design: tuple[int, int] = WIDE) -> None:
        self.size = size
        self._fit(*design, pixel_art=False)
        self.canvas = Canvas(*design, self._shape_cache.fonts.measure)
        self._backdrop = lru_cache(maxsize=2)(self._paint_backdrop)
        self._shown: Scene | None = None

    def _fit(self, width: float, height: float, pixel_art: bool) -> None:
        self._design = width, height, pixel_art
        scale = min(self.size[0] / width, self.size[1] / height)
        if pixel_art and scale > 1:
            scale = int(scale)
        self._shape_cache = ShapeCache(scale)
        self._view = Rect(0, 0, round(width * scale), round(height * scale))
        self._view.center = self.size[0] // 2, self.size[1] // 2
        self._placed: dict[Shape, _PlacedShape] = {}

    def to_design(self, x: float, y: float) -> tuple[float, float]:
        """Convert a pixel to the design units of the scene that was painted last."""
        return (x - self._view.x) / self._shape_cache.scale, (
            y - self._view.y
        ) / self._shape_cache.scale

    def invalidate(self) -> None:
        """Make the next `paint` repaint everything, because the surface has lost its picture."""
        self._shown = None

    def needs_full_repaint(self, scene: Scene) -> bool:
        """Tell whether this scene needs the whole surface painted, which may take a while."""
        return self._shown is None or self._shown.backdrop is not scene.backdrop

    def paint(self, surface: Surface, scene: Scene) -> bool:
        """Paint a scene, and return whether any pixel may have changed."""
        if scene is self._shown:
            return False
        design = scene.backdrop.width, scene.backdrop.height, scene.pixel_art
        if design != self._design:
            self._fit(*design)
        placed, changed = self._place(scene.shapes)
        is_full_repaint = self.needs_full_repaint(scene)
        self._shown = scene
        if is_full_repaint:
            surface.fill(scene.bars)
            dirty = [Rect((0, 0), self._view.size)]
        else:
            dirty = _merged(changed)
        if dirty:
            self._repaint(
                surface.subsurface(self._view), self._backdrop(scene.backdrop), placed, dirty
            )
        return bool(dirty)

    def _place(self, shapes: Sequence[Shape]) -> tuple[list[_PlacedShape], list[Rect]]:
        """Return the rendered shapes, and the rectangles that differ from the last scene."""
        previous, self._placed = self._placed, {}
        placed = []
        added: dict[RenderedShape, Rect] = {}
        for shape in shapes:
            entry = previous.pop(shape, None) or self._placed.get(shape)
            if entry is None:
                rendered = self._shape_cache.render(shape)
                rect = Rect((rendered.x, rendered.y), rendered.surface.size)
                added[rendered] = rect
                entry = _PlacedShape(rendered, rect)
            self._placed[shape] = entry
            placed.append(entry)
        vacated = []
        for old in previous.values():
            if old.rendered in added:  # it moved by less than a pixel, so no pixel changes
                del added[old.rendered]
            else:
                vacated.append(old.rect)
        return placed, [*vacated, *added.values()]

    def _repaint(
        self, view: Surface, backdrop: Surface, placed: list[_PlacedShape], dirty: list[Rect]
    ) -> None:
        rects = [rect for _, rect in placed]
        for area in dirty:
            view.set_clip(area)
            view.blit(backdrop, (0, 0))
            for index in area.collidelistall(rects):
                rendered, rect = placed[index]
                rendered.surface.set_alpha(rendered.alpha)
                view.blit(rendered.surface, rect)

    def _paint_backdrop(self, backdrop: Sprite) -> Surface:
        size, scale = self._view.size, self._shape_cache.scale
        smooth = _smooth_background(backdrop)
        # A smooth background has no edges, so it is painted small and enlarged, which is faster.
        if smooth:
            small = Surface([ceil(side / _BACKGROUND_DOWNSCALE) for side in size], depth=32)
            shrink = max(small.width / self._view.width, small.height / self._view.height)
            ShapeCache(scale * shrink).paint(small, smooth)
            surface = smoothscale(small, size)
        else:
            surface = Surface(size, depth=32)
        # A temporary cache is used, so that these large shapes do not fill the main one.
        ShapeCache(scale).paint(surface, backdrop.shapes[len(smooth) :])
        return surface


def _smooth_background(backdrop: Sprite) -> list[Shape]:
    """Return the full-size gradient and the glows with which a backdrop begins, if any."""
    match backdrop.shapes:
        case [Gradient(0, 0, backdrop.width, backdrop.height) as gradient, *others]:
            return [gradient, *takewhile(lambda shape: isinstance(shape, Glow), others)]
    return []


def _merged(rects: list[Rect]) -> list[Rect]:
    """Join rectangles that overlap, so that no pixel is painted twice."""
    joined: list[Rect] = []
    for rect in rects:
        while (index := rect.collidelist(joined)) >= 0:
            rect = rect.union(joined.pop(index))
        joined.append(rect)
    return joined
