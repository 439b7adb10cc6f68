"""The Pocket look on a touch screen, upright and square."""

from itertools import combinations

import pygame
import pytest

from prism_stack.app.inputs.events import CORNER, System
from prism_stack.app.outputs.frame import Notice
from prism_stack.app.outputs.page import Button, Figure, Figures, Page, Paragraph
from prism_stack.scene.draw import Stamp
from prism_stack.scene.pocket.look import draw_display
from support.player import Player

PHONE = (390, 844)


def touching(size=PHONE, **options):
    player = Player(size=size, **options)
    player.send(System.TOUCH_SCREEN)
    return player


def every_screen(player):
    player.choose("Pocket")
    yield
    player.tap("enter")
    yield
    player.choose(next(item.label for item in player.page.items if isinstance(item, Button)))
    for keys in (("space", "c", "m"), ("escape",)):
        player.tap(*keys)
        yield
    player.tap("escape")
    player.lose()
    player.wait(3)
    yield
    player.choose("Replay")
    player.wait(0.2)
    yield


def test_every_screen_has_whole_targets_that_a_finger_can_hit():
    player, picture = touching(), pygame.Rect(0, 0, 130, 281)
    for _ in every_screen(player):
        player.send(System.TOUCH_SCREEN)  # a key brings the hints back
        scene = player.scene()
        assert (scene.backdrop.width, scene.backdrop.height) == picture.size
        assert scene.targets
        for target in scene.targets:
            assert min(target.area.width, target.area.height) >= 15
            assert picture.contains(target.area)
        for one, other in combinations(scene.targets, 2):
            assert one.item == other.item or not pygame.Rect(one.area).colliderect(other.area)


@pytest.mark.parametrize("size", [PHONE, (844, 390)])
def test_the_corner_button_pauses(size):
    player = touching(size, mode="pocket")
    corner = next(target.area for target in player.scene().targets if target.item == CORNER)
    for did in ("press", "release"):
        player.point(did, corner.center_x, corner.center_y)
    assert player.screen == "Paused"


def test_a_drag_counts_in_columns_of_eight_pixels():
    assert touching(mode="pocket").scene().column == 8


@pytest.mark.parametrize(("size", "bottom"), [(PHONE, 281), ((256, 256), 256)])
def test_a_long_result_wraps_four_buttons_into_two_rows(size, bottom):
    player = touching(size, mode="pocket")
    labels = ("Play again", "Replay", "Download", "Title")
    figures = Figures((Figure("Pieces", "1,234"),) * 11)
    items = (Figures((Figure("Score", "9"),), True), figures, Paragraph("Not saved."))
    page = Page("dialog", "Game over", (*items, *(Button(s, print, True) for s in labels)))
    scene = draw_display(player.painter.canvas, player.display._replace(page=page))
    areas = [target.area for target in scene.targets if target.item != CORNER]
    assert len(areas) == 4
    assert len({area.y for area in areas}) == 2
    assert max(area.bottom for area in areas) <= bottom


def test_a_long_warning_stays_in_the_picture():
    player = touching(mode="pocket")
    warning = Notice("Could not save the settings: the storage is full. " * 3, True)
    scene = draw_display(player.painter.canvas, player.display._replace(notices=(warning,)))
    for stamp in (shape for shape in scene.shapes if isinstance(shape, Stamp)):
        area = stamp.x, stamp.y, stamp.sprite.width, stamp.sprite.height
        assert pygame.Rect(0, 0, 130, 281).contains(area)
