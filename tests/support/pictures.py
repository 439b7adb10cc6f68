"""Helpers that read painted surfaces. They compute positions without asking the painter."""

import pygame

DESIGN_WIDTH, DESIGN_HEIGHT = 1280, 800
WELL_LEFT, WELL_TOP, CELL = 480, 80, 32


def to_pixel(size, x, y):
    scale = min(size[0] / DESIGN_WIDTH, size[1] / DESIGN_HEIGHT)
    return (
        round(size[0] / 2 + (x - DESIGN_WIDTH / 2) * scale),
        round(size[1] / 2 + (y - DESIGN_HEIGHT / 2) * scale),
    )


def painted(player):
    """Paint what a player sees, from nothing."""
    surface = pygame.Surface(player.painter.size, depth=32)
    player.painter.invalidate()
    player.painter.paint(surface, player.scene())
    return surface


def crop(surface, area):
    left, top = to_pixel(surface.size, area.x, area.y)
    right, bottom = to_pixel(surface.size, area.right, area.bottom)
    return surface.subsurface(left, top, right - left, bottom - top)


def differing_pixels(one, other, tolerance=0):
    limit = (tolerance + 1,) * 3
    alike = pygame.mask.from_threshold(one, (0, 0, 0), limit, other)
    return one.width * one.height - alike.count()


def lit_cells(surface, rows=range(20)):
    """The cells of Marathon's well that show a block."""

    def is_lit(x, y):
        middle = WELL_LEFT + (x + 0.5) * CELL, WELL_TOP + (y + 0.5) * CELL
        return max(surface.get_at(to_pixel(surface.size, *middle))[:3]) > 190

    return {(x, y) for y in rows for x in range(10) if is_lit(x, y)}


def locked_cells(view):
    return {(x, y) for y, row in enumerate(view.rows) for x, mark in enumerate(row) if mark != "."}
