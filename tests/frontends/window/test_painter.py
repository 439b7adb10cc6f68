"""Tests of the pixels that the window's painter produces."""

import pygame
import pytest

from prism_stack.frontends.window.painter import WindowPainter
from prism_stack.scene.draw import Gradient, Scene, Sprite
from support.pictures import differing_pixels, lit_cells, painted
from support.player import Player, store_with, tour


@pytest.mark.parametrize("size", [(1280, 800), (960, 640)])
def test_x_runs_right_and_y_runs_down(size):
    player = Player(mode="marathon", size=size)
    player.tap("down", "down")
    start = set(player.view.piece.cells)
    assert lit_cells(painted(player), player) == start
    player.tap("right", "right")
    assert lit_cells(painted(player), player) == {(x + 2, y) for x, y in start}
    player.tap("down", "down", "down")
    assert lit_cells(painted(player), player) == {(x + 2, y + 3) for x, y in start}


@pytest.mark.parametrize("size", [(1280, 800), (960, 640), (1920, 1080), (320, 1000), (16, 16)])
def test_the_design_is_shown_at_one_scale_and_the_ground_leaves_no_bars(size):
    player = Player(size=size)
    surface = painted(player)
    assert pygame.mask.from_threshold(surface, "black", (1, 1, 1)).count() < max(size)
    width, height = (600, 1060) if size[1] > size[0] else (1280, 800)
    scale = min(size[0] / width, size[1] / height)
    assert player.painter.to_design(*size) == pytest.approx((size[0] / scale, size[1] / scale))


@pytest.mark.parametrize("size", [(1, 1), (2, 1), (1, 500), (500, 1), (7, 5), (33, 21), (161, 99)])
def test_every_screen_covers_a_tiny_window(size):
    player = Player(size=size)
    for _ in tour(player):
        surface = pygame.Surface(size, depth=32)
        surface.fill("green")
        player.painter.invalidate()
        player.painter.paint(surface, player.scene())
        assert pygame.mask.from_threshold(surface, "green", (1, 1, 1)).count() == 0


@pytest.mark.parametrize(("size", "high_contrast"), [((640, 400), False), ((517, 391), True)])
def test_painting_only_the_changes_equals_painting_afresh(size, high_contrast):
    player = Player(store_with(high_contrast=high_contrast), size=size)
    kept, painter = pygame.Surface(size, depth=32), WindowPainter(size)
    for _ in tour(player):
        for _ in range(3):
            player.wait(0.06)
            painter.paint(kept, player.scene())
            assert differing_pixels(kept, painted(player)) == 0, player.screen


def test_a_still_screen_is_not_painted_again(playing):
    surface = pygame.Surface(playing.painter.size, depth=32)
    playing.tap("escape")
    assert playing.painter.paint(surface, playing.scene())
    playing.wait(1)
    assert not playing.painter.paint(surface, playing.scene())


@pytest.mark.parametrize(("size", "zoom"), [((1280, 800), 3), ((511, 600), 1), ((300, 120), 0.5)])
def test_pixel_art_is_scaled_by_whole_numbers_where_there_is_room(size, zoom):
    player = Player(mode="pocket", size=size)
    painted(player)
    assert player.painter.to_design(60, 60) == pytest.approx((60 / zoom, 60 / zoom))


@pytest.mark.parametrize("size", [(1280, 800), (642, 401)])
def test_a_background_painted_small_is_still_the_gradient_that_it_describes(size):
    ground = Sprite(1280, 800, [Gradient(0, 0, 1280, 800, "#000000", "#C86400")])
    surface = pygame.Surface(size, depth=32)
    WindowPainter(size).paint(surface, Scene(ground, []))
    for share in (0, 0.25, 0.5, 0.99):
        painted_color = surface.get_at((size[0] // 2, int(size[1] * share)))[:3]
        assert painted_color == pytest.approx((200 * share, 100 * share, 0), abs=4)
