"""Functions that draw one anti-aliased shape on a new surface. All sizes are in pixels."""

from functools import cache
from math import ceil, floor

import pygame
from pygame import SRCALPHA, Color, Rect, Surface
from pygame.transform import smoothscale

from prism_stack.scene.draw import Point

_OVERSAMPLING = 4
_LARGEST_OVERSAMPLED = 40_000  # pixels
_GLOW_RADIUS = 128


def _transparent(size: tuple[int, int], color: str) -> Surface:
    """A clear surface that already has `color`, so that smoothed edges get no dark fringe."""
    surface = Surface(size, SRCALPHA)
    surface.fill(f"{color[:7]}00")
    return surface


def box(width: int, height: int, fill: str, radius: int, edge: str, edge_width: int) -> Surface:
    """Return a rectangle with an optional fill, border and rounded corners."""
    surface = _transparent((width, height), fill or edge)
    whole = surface.get_rect()
    inner = whole.inflate(-2 * edge_width, -2 * edge_width) if edge else whole
    inside = Color(fill or f"{edge[:7]}00")
    surface.fill(edge or fill)
    surface.fill(inside, inner)
    if radius := min(radius, width // 2, height // 2):
        # Only the corners are curved, so only they are oversampled, as one disc.
        large = radius * _OVERSAMPLING
        disc = _transparent((2 * large, 2 * large), edge or fill)
        pygame.draw.circle(disc, edge or fill, (large, large), large)
        if edge:
            pygame.draw.circle(disc, inside, (large, large), large - edge_width * _OVERSAMPLING)
        disc = smoothscale(disc, (2 * radius, 2 * radius))
        for right in (0, 1):
            for bottom in (0, 1):
                corner = Rect(right * (width - radius), bottom * (height - radius), radius, radius)
                surface.fill((0, 0, 0, 0), corner)
                surface.blit(disc, corner, (right * radius, bottom * radius, radius, radius))
    return surface


def cut_box(
    size: tuple[int, int], fill: str, fill_right: str, edge: str, edge_width: int, cut: int
) -> Surface:
    """Return a rectangle without its top left and bottom right corners, shaded left to right."""
    width, height = size
    ends = Surface((2, 1), SRCALPHA)
    ends.set_at((0, 0), fill)
    ends.set_at((1, 0), fill_right or fill)
    surface = pygame.transform.scale(smoothscale(ends, (width, 1)), size)
    if edge:
        pygame.draw.rect(surface, edge, surface.get_rect(), edge_width)
    corners = [(cut + round(edge_width * 1.4), edge)] if edge else []
    for side, color in [*corners, (cut, f"{fill[:7]}00")]:
        for row in range(min(side, height)):  # `fill` replaces pixels and does not blend
            surface.fill(color, (0, row, side - row, 1))
            surface.fill(color, (width - side + row, height - 1 - row, side - row, 1))
    return surface


def polygon(
    points: list[Point], fill: str, oversampling: int = _OVERSAMPLING
) -> tuple[Surface, int, int]:
    """Return the polygon's surface and where its top left corner belongs."""
    xs, ys = zip(*points, strict=True)
    left, top = floor(min(xs)), floor(min(ys))
    width, height = max(ceil(max(xs)) - left, 1), max(ceil(max(ys)) - top, 1)
    if width * height > _LARGEST_OVERSAMPLED:
        oversampling = min(oversampling, 2)
    large = _transparent((width * oversampling, height * oversampling), fill)
    corners = [
        (round((x - left) * oversampling), round((y - top) * oversampling)) for x, y in points
    ]
    pygame.draw.polygon(large, fill, corners)
    return large if oversampling == 1 else smoothscale(large, (width, height)), left, top


def gradient(width: int, height: int, top: str, bottom: str) -> Surface:
    """Return a vertical gradient between two colours."""
    ends = Surface((1, 2), SRCALPHA)
    ends.set_at((0, 0), top)
    ends.set_at((0, 1), bottom)
    return pygame.transform.scale(smoothscale(ends, (1, height)), (width, height))


@cache
def _white_glow() -> Surface:
    surface = _transparent((2 * _GLOW_RADIUS, 2 * _GLOW_RADIUS), "#FFFFFF")
    for radius in range(_GLOW_RADIUS, 0, -1):
        alpha = round(255 * (1 - radius / _GLOW_RADIUS) ** 2)
        pygame.draw.circle(surface, (255, 255, 255, alpha), surface.get_rect().center, radius)
    return surface


def glow(width: int, height: int, color: str) -> Surface:
    """Return an ellipse of colour that fades out from its centre."""
    tinted = _white_glow().copy()
    tinted.fill(color, special_flags=pygame.BLEND_RGBA_MULT)
    return smoothscale(tinted, (width, height))
