"""The Pocket look, as painted."""

import string
from dataclasses import replace
from itertools import combinations

import pygame
import pytest

from prism_stack.app.outputs.frame import Notice, RecentEvent
from prism_stack.app.outputs.page import Button
from prism_stack.app.outputs.widgets import WellView
from prism_stack.engine.events import Cleared
from prism_stack.frontends.window.painter import WindowPainter
from prism_stack.scene.pocket.glyphs import GLYPHS, MISSING
from prism_stack.scene.pocket.pixels import INK, LILAC, PAPER, SHADE
from prism_stack.scene.pocket.well import WALL
from support.gallery import rearranged
from support.layout_faults import staged
from support.pictures import differing_pixels, painted
from support.player import Player, settled, store_with

SIZE = (256, 256)
_BOX = Player(mode="pocket", size=SIZE).box_of(WellView)
WELL = pygame.Rect(_BOX.x + WALL, _BOX.y - 24, 81, 185)  # with the three rows above it


def shot(display):
    surface, painter = pygame.Surface(SIZE, depth=32), WindowPainter(SIZE)
    display = rearranged(settled(display))
    painter.paint(surface, staged(display, painter.viewport).scene(display))
    return surface


def pixels(surface, area):
    return pygame.image.tobytes(surface.subsurface(area), "RGB")


def cell(surface, x, y):
    return pixels(surface, (WELL.x + 1 + 8 * x, WELL.y + 25 + 8 * y, 7, 7))


def with_view(display, **changes):
    field = display.field
    return display._replace(field=field._replace(view=replace(field.view, **changes)))


def at_the_title_card(size=SIZE, **settings):
    player = Player(store_with(**settings), size=size)
    player.choose("Pocket")
    return player


def playing(**settings):
    return Player(store_with(**settings), mode="pocket", size=SIZE)


def every_screen(player):
    yield
    player.tap("enter")
    yield
    player.choose(next(item.label for item in player.page.items if isinstance(item, Button)))
    for key in ("space", "c", "m", "escape", "escape"):
        player.tap(key)
        yield
    player.lose()
    for _ in range(3):
        player.wait(0.5)
        yield


@pytest.mark.parametrize("high_contrast", [False, True])
def test_every_screen_has_four_tones_and_no_others(high_contrast):
    player = at_the_title_card((700, 530), high_contrast=high_contrast)
    for _ in every_screen(player):
        surface = painted(player)
        counts = [
            pygame.mask.from_threshold(surface, tone, (1, 1, 1)).count()
            for tone in (INK, SHADE, LILAC, PAPER)
        ]
        assert all(counts)
        assert sum(counts) == 700 * 530


def test_each_character_has_a_glyph_of_its_own():
    needed = string.ascii_letters + string.digits + string.punctuation + " ←→↑↓×−·"
    assert len({MISSING, *(GLYPHS[letter] for letter in needed)}) == len(needed) + 1
    assert all(len(set(map(len, glyph.split()))) == 1 for glyph in GLYPHS.values())


@pytest.mark.parametrize("high_contrast", [False, True])
def test_seven_blocks_the_ghost_and_a_hole_all_differ(high_contrast):
    display = playing(high_contrast=high_contrast).display
    rows = ("." * 10,) * 19 + ("IOTSZJL...",)
    surface = shot(with_view(display, rows=rows, ghost=((7, 19),)))
    for one, other in combinations(range(9), 2):
        assert cell(surface, one, 19) != cell(surface, other, 19)


def test_three_hidden_rows_show_and_no_more():
    display = with_view(playing().display, piece=None)

    def with_a_block(y):
        hidden = tuple(("T" if row == y else ".") + "." * 9 for row in range(-20, 0))
        return shot(with_view(display, hidden_rows=hidden))

    assert cell(with_a_block(-3), 0, -3) != cell(shot(display), 0, -3)
    assert differing_pixels(with_a_block(-4), shot(display)) == 0


@pytest.mark.parametrize(("reduced_motion", "looks"), [(False, 2), (True, 1)])
def test_a_full_row_flashes_unless_motion_is_reduced(reduced_motion, looks):
    display = playing(reduced_motion=reduced_motion).display
    display = with_view(display, rows=("." * 10,) * 19 + ("I" * 10,), piece=None)
    standing = cell(shot(display), 0, 19)
    display = with_view(display, phase="clearing")
    clear = Cleared((19,), ("I" * 10,), "none", 1, False, 0)
    seen = {
        cell(shot(display._replace(field=display.field._replace(recent=(moment,)))), 0, 19)
        for moment in (RecentEvent(clear, 0), RecentEvent(clear, 60))
    }
    assert len(seen - {standing}) == looks


def test_pause_gives_nothing_of_the_game_away():
    early, late = playing(), playing()
    late.tap("space", "c", "space")
    assert pixels(painted(early), WELL) != pixels(painted(late), WELL)
    early.tap("escape")
    late.tap("escape")
    assert differing_pixels(painted(early), painted(late)) == 0


def test_the_well_fills_from_the_bottom_before_the_result():
    player = playing()
    player.lose()
    empty = cell(painted(player), 0, 2)
    player.wait(0.5)
    filler = cell(painted(player), 0, 19)
    assert filler != empty
    assert cell(painted(player), 0, 2) == empty
    player.wait(0.6)
    surface = painted(player)
    assert {cell(surface, x, y) for x in range(10) for y in range(-3, 20)} == {filler}


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_the_title_card_moves_unless_motion_is_reduced(reduced_motion):
    player = at_the_title_card(reduced_motion=reduced_motion)
    before = painted(player)
    player.wait(1.1)
    assert (differing_pixels(before, painted(player)) == 0) == reduced_motion


@pytest.mark.parametrize(("size", "scale"), [((1280, 800), 3), ((300, 120), 0.5)])
def test_a_click_lands_on_an_arrow_of_the_menu(size, scale):
    player = at_the_title_card(size)
    player.tap("enter")
    painted(player)
    level = player.page.items.index(player.item("Level"))
    arrow = next(t.area for t in player.targets if (t.item, t.step) == (level, 1))
    pixel = arrow.center_x * scale, arrow.center_y * scale
    for did in ("move", "press", "release"):
        player.point(did, *player.painter.to_design(*pixel))
    assert player.item("Level").value == "1"


def test_there_are_letters_for_every_speed_of_a_replay():
    assert set("¼½1248×") <= set(GLYPHS)


def test_a_long_warning_in_any_script_leaves_the_well_clear():
    display = playing().display
    warning = Notice("Could not save /home/ユーザー/settings.json: the disk is full. " * 3, True)
    plain, warned = shot(display), shot(display._replace(notices=(warning,)))
    assert differing_pixels(plain, warned) > 0
    assert pixels(plain, WELL) == pixels(warned, WELL)
