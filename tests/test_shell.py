"""Tests of the mouse: hovering, clicking and dragging."""

import pytest

from prism_stack.app.inputs.events import System


def volume_track(player):
    player.click("Settings")
    index = player.page.items.index(player.item("Volume"))
    return next(t.track for t in player.targets if t.item == index and t.track)


def test_hovering_selects_and_clicking_acts(player):
    player.hover("Help")
    assert (player.screen, player.selected.label) == ("Prism Stack", "Help")
    player.click("Help")
    assert player.screen == "How to play"


def test_a_click_must_begin_and_end_on_the_same_item(player):
    player.point("press", *player.place_of("Help"))
    player.point("release", *player.place_of("Quit"))
    player.point("press", 1, 1)
    player.point("release", *player.place_of("Quit"))
    assert (player.screen, player.app.running) == ("Prism Stack", True)


@pytest.mark.parametrize(("step", "level"), [(1, 2), (-1, 20)])
def test_an_arrow_steps_the_level_without_starting_the_game(player, step, level):
    index = player.page.items.index(player.item("Marathon"))
    arrow = next(t.area for t in player.targets if (t.item, t.step) == (index, step))
    for phase in ("press", "release"):
        player.point(phase, arrow.center_x, arrow.center_y)
    assert player.item("Marathon").option.value == f"Level {level}"


def test_a_drag_keeps_its_slider_until_the_button_is_released(player):
    track = volume_track(player)
    player.point("press", track.x + track.width / 4, track.center_y)
    assert player.frame.volume == 0.25
    player.point("move", -50, 0)
    assert player.frame.volume == 0
    player.point("release", 2000, 790)
    assert player.frame.volume == 1
    player.point("move", track.center_x, track.center_y)
    assert player.frame.volume == 1


def test_losing_focus_ends_a_drag(player):
    track = volume_track(player)
    player.point("press", track.center_x, track.center_y)
    player.send(System.INTERRUPTED)
    player.point("move", track.x, track.center_y)
    assert player.frame.volume == 0.5


def test_clicks_do_nothing_in_play(player):
    place = player.place_of("Quit")
    player.click("Marathon")
    before = player.display
    for phase in ("press", "release"):
        player.point(phase, *place)
    assert (player.display, player.app.running) == (before, True)


def test_a_double_click_does_not_reach_the_next_screen(playing):
    playing.tap("escape")
    place = playing.place_of("Title")
    for phase in ("press", "release") * 2:
        playing.point(phase, *place)
        playing.wait(0.05)

    assert playing.app.running
    assert playing.screen == "Prism Stack"
