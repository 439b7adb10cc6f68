"""Painting of scenes on a pygame surface."""

from typing import NamedTuple

from pygame import Rect, Surface

from prism_stack.frontends.window.shape_cache import RenderedShape, ShapeCache
from prism_stack.scene.draw import Layer, Scene, Shape, Sprite, Viewport

_MERGE_WASTE = 3000  # pixels that may be repainted needlessly to save one rectangle


class _PlacedShape(NamedTuple):
    """A rendered shape, and the pixels that it covers."""

    rendered: RenderedShape
    rect: Rect


class _PlacedLayer(NamedTuple):
    """A layer whose shapes have been rendered."""

    layer: Layer
    placed: list[_PlacedShape]


class WindowPainter:
    """A painter for one size of surface, which repaints only the rectangles that changed.

    A scene has the proportions of the surface, and is scaled to fill it.
    """

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.viewport = Viewport(*size)
        self._shape_cache = ShapeCache(1)
        self._backdrop: Sprite | None = None
        self._backdrop_surface = Surface((0, 0))
        self._layers: list[_PlacedLayer] = []
        self._shown: Scene | None = None

    def to_design(self, x: float, y: float) -> tuple[float, float]:
        """Convert a pixel to the units of the scene that was painted last."""
        scale = self._shape_cache.scale
        return x / scale, y / scale

    def invalidate(self) -> None:
        """Make the next `paint` repaint everything, because the surface has lost its picture."""
        self._shown = None

    def will_be_slow(self, scene: Scene) -> bool:
        """Tell whether every shape of this scene has yet to be rendered, which takes a while."""
        return self._shown is None or self._scale_of(scene) != self._shape_cache.scale

    def paint(self, surface: Surface, scene: Scene) -> bool:
        """Paint a scene, and return whether any pixel may have changed."""
        if scene is self._shown:
            return False
        if self._scale_of(scene) != self._shape_cache.scale:
            self._shape_cache, self._layers = ShapeCache(self._scale_of(scene)), []
        dirty = _merged(self._place_layers(scene))
        if scene.backdrop is not self._backdrop:
            self._backdrop, self._shown = scene.backdrop, None
            self._backdrop_surface = self._shape_cache.painted(scene.backdrop)
        if self._shown is None:
            dirty = [surface.get_rect()]
        self._shown = scene
        if dirty:
            self._repaint(surface, dirty)
        return bool(dirty)

    def _scale_of(self, scene: Scene) -> float:
        return round(self.size[0] / scene.backdrop.width, 9)

    def _place_layers(self, scene: Scene) -> list[Rect]:
        """Render what is new, and return the rectangles that differ from the last scene."""
        old_layers, self._layers = self._layers, []
        changed = [each.rect for old in old_layers[len(scene.layers) :] for each in old.placed]
        for number, layer in enumerate(scene.layers):
            old = old_layers[number] if number < len(old_layers) else _PlacedLayer((), [])
            self._layers.append(old if layer is old.layer else self._place(layer, old, changed))
        return changed

    def _place(self, layer: Layer, old: _PlacedLayer, changed: list[Rect]) -> _PlacedLayer:
        known: dict[Shape, _PlacedShape] = dict(zip(old.layer, old.placed, strict=True))
        placed = []
        for shape in layer:
            entry = known.pop(shape, None)
            if entry is None:
                rendered = self._shape_cache.render(shape)
                entry = _PlacedShape(
                    rendered, Rect((rendered.x, rendered.y), rendered.surface.size)
                )
                changed.append(entry.rect)
            placed.append(entry)
        changed += [entry.rect for entry in known.values()]
        return _PlacedLayer(layer, placed)

    def _repaint(self, surface: Surface, dirty: list[Rect]) -> None:
        placed = [entry for layer in self._layers for entry in layer.placed]
        rects = [entry.rect for entry in placed]
        for area in dirty:
            surface.set_clip(area)
            shapes = [placed[index] for index in area.collidelistall(rects)]
            if not any(shape.is_opaque and rect.contains(area) for shape, rect in shapes):
                surface.blit(self._backdrop_surface, (0, 0))
            for shape, _ in shapes:
                shape.blit_on(surface)
        surface.set_clip(None)


def _merged(rects: list[Rect]) -> list[Rect]:
    """Join rectangles that overlap, where that repaints little more than they do apart."""
    joined: list[Rect] = []
    for rect in rects:
        for index in rect.collidelistall(joined):
            other = joined[index]
            union = rect.union(other)
            if union.w * union.h <= rect.w * rect.h + other.w * other.h + _MERGE_WASTE:
                joined[index] = union
                break
        else:
            joined.append(rect)
    return joined
