"""Helpers that read painted surfaces. They compute positions without asking the painter."""

import pygame

from prism_stack.app.outputs.widgets import WellView
from prism_stack.scene.smooth_theme import RIM


def to_pixel(player, x, y):
    """Convert a point of a player's scene, which fills the window, to a pixel."""
    scale = player.painter.size[0] / player.scene().backdrop.width
    return round(x * scale), round(y * scale)


def painted(player):
    """Paint what a player sees, from nothing."""
    surface = pygame.Surface(player.painter.size, depth=32)
    player.painter.invalidate()
    player.painter.paint(surface, player.scene())
    return surface


def crop(surface, player, area):
    left, top = to_pixel(player, area.x, area.y)
    right, bottom = to_pixel(player, area.right, area.bottom)
    return surface.subsurface(
        pygame.Rect(left, top, right - left, bottom - top).clip(surface.get_rect())
    )


def differing_pixels(one, other, tolerance=0):
    limit = (tolerance + 1,) * 3
    alike = pygame.mask.from_threshold(one, (0, 0, 0), limit, other)
    return one.width * one.height - alike.count()


def lit_cells(surface, player, rows=range(20)):
    """The cells of Marathon's well that show a block, in a window that is like the player's."""
    player.resize(surface.size)
    well = player.box_of(WellView).inset(RIM)
    cell = well.width / 10

    def is_lit(x, y):
        middle = well.x + (x + 0.5) * cell, well.y + (y + 0.5) * cell
        return max(surface.get_at(to_pixel(player, *middle))[:3]) > 190

    return {(x, y) for y in rows for x in range(10) if is_lit(x, y)}


def locked_cells(view):
    return {(x, y) for y, row in enumerate(view.rows) for x, mark in enumerate(row) if mark != "."}
