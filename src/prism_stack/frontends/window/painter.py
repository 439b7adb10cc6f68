"""Paints scenes on a surface, touching only what changed since the last one."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from math import ceil

from pygame import Rect, Surface
from pygame.transform import smoothscale

from prism_stack.frontends.window.brush import Brush, Dab
from prism_stack.scene.draw import WIDE, Canvas, Glow, Gradient, Scene, Shape, Sprite

DESIGN_SIZE = WIDE
_SOFTNESS = 4
_Placed = tuple[Dab, Rect]


class Painter:
    """Serves one size of surface. The design is shown whole, with bars on the spare sides."""

    def __init__(self, size: tuple[int, int], design: tuple[int, int] = WIDE) -> None:
        self.size = size
        self._fit(*design, pixel_art=False)
        self.canvas = Canvas(*design, self._brush.fonts.measure)
        self._backdrop = lru_cache(maxsize=2)(self._paint_backdrop)
        self._shown: Scene | None = None

    def _fit(self, width: float, height: float, pixel_art: bool) -> None:
        self._design = width, height, pixel_art
        scale = min(self.size[0] / width, self.size[1] / height)
        if pixel_art and scale > 1:
            scale = int(scale)
        self._brush = Brush(scale)
        self._view = Rect(0, 0, round(width * scale), round(height * scale))
        self._view.center = self.size[0] // 2, self.size[1] // 2
        self._dabs: dict[Shape, _Placed] = {}

    def to_design(self, x: float, y: float) -> tuple[float, float]:
        """Find a pixel in the design of the scene that was painted last."""
        return (x - self._view.x) / self._brush.scale, (y - self._view.y) / self._brush.scale

    def forget(self) -> None:
        """The surface no longer holds what was painted on it."""
        self._shown = None

    def starts_afresh(self, scene: Scene) -> bool:
        """Tell whether this scene needs the whole surface painted, which may take a while."""
        return self._shown is None or self._shown.backdrop is not scene.backdrop

    def paint(self, surface: Surface, scene: Scene) -> bool:
        """Return whether any pixel may have changed."""
        if scene is self._shown:
            return False
        design = scene.backdrop.width, scene.backdrop.height, scene.pixel_art
        if design != self._design:
            self._fit(*design)
        placed, changed = self._place(scene.shapes)
        afresh = self.starts_afresh(scene)
        self._shown = scene
        if afresh:
            surface.fill(scene.bars)
            stale = [Rect((0, 0), self._view.size)]
        else:
            stale = _merged(changed)
        if stale:
            self._repaint(
                surface.subsurface(self._view), self._backdrop(scene.backdrop), placed, stale
            )
        return bool(stale)

    def _place(self, shapes: Sequence[Shape]) -> tuple[list[_Placed], list[Rect]]:
        """Return each shape in pixels, and where those differ from the last scene's."""
        gone, self._dabs = self._dabs, {}
        placed = []
        arrived: dict[Dab, Rect] = {}
        for shape in shapes:
            if not (entry := gone.pop(shape, None) or self._dabs.get(shape)):
                dab = self._brush.dab(shape)
                rect = arrived[dab] = Rect(dab[1:3], dab.surface.size)
                entry = dab, rect
            self._dabs[shape] = entry
            placed.append(entry)
        # A shape that moved by less than a pixel both went and arrived, and changes nothing.
        vacated = [rect for dab, rect in gone.values() if arrived.pop(dab, None) is None]
        return placed, [*vacated, *arrived.values()]

    def _repaint(
        self, view: Surface, backdrop: Surface, placed: list[_Placed], stale: list[Rect]
    ) -> None:
        rects = [rect for _, rect in placed]
        for area in stale:
            view.set_clip(area)
            view.blit(backdrop, (0, 0))
            for index in area.collidelistall(rects):
                (surface, _, _, alpha), rect = placed[index]
                surface.set_alpha(alpha)
                view.blit(surface, rect)

    def _paint_backdrop(self, backdrop: Sprite) -> Surface:
        size, scale, soft = self._view.size, self._brush.scale, _soft_ground(backdrop)
        if soft:  # it has no edges, so it is painted small, in a fraction of the time
            small = Surface([ceil(side / _SOFTNESS) for side in size], depth=32)
            Brush(scale * max(small.width / size[0], small.height / size[1])).paint(small, soft)
            surface = smoothscale(small, size)
        else:
            surface = Surface(size, depth=32)
        # A brush of its own, so that these large shapes are not kept.
        Brush(scale).paint(surface, backdrop.shapes[len(soft) :])
        return surface


def _soft_ground(backdrop: Sprite) -> list[Shape]:
    """The gradient that fills a backdrop and the glows on it, if that is how it begins."""
    match backdrop.shapes:
        case [Gradient(0, 0, backdrop.width, backdrop.height) as ground, *others]:
            return [ground, *takewhile(lambda shape: isinstance(shape, Glow), others)]
    return []


def _merged(rects: list[Rect]) -> list[Rect]:
    """Join rectangles that overlap, so that no pixel is painted twice."""
    joined: list[Rect] = []
    for rect in rects:
        while (index := rect.collidelist(joined)) >= 0:
            rect = rect.union(joined.pop(index))
        joined.append(rect)
    return joined
