"""Tests of navigation from screen to screen."""

import pytest

from prism_stack.app.inputs.events import System
from prism_stack.app.outputs.frame import Request
from prism_stack.app.outputs.page import Table
from support.player import Player

TITLE = "Prism Stack"


def test_enter_on_the_title_starts_marathon_at_once(player):
    assert player.screen == TITLE
    player.tap("enter")
    assert (player.screen, player.display.caption) == ("play", "Marathon")
    assert (player.view.phase, player.view.level, player.view.ticks) == ("falling", 1, 0)


def test_the_start_level_goes_round_from_1_to_20(player):
    player.tap("left", "enter")
    assert player.view.level == 20


@pytest.mark.parametrize("key", ["escape", "p"])
def test_one_key_pauses_resumes_and_returns_from_settings(playing, key):
    playing.tap("left", key)
    paused = playing.view
    assert playing.screen == "Paused"
    playing.choose("Settings")
    assert playing.screen == "Settings"
    playing.wait(2)
    playing.tap(key)
    assert playing.screen == "Paused"
    playing.wait(2)
    playing.tap(key)
    assert (playing.screen, playing.view) == ("play", paused)


@pytest.mark.parametrize(("label", "screen"), [("Settings", "Settings"), ("Help", "How to play")])
def test_a_page_opened_from_the_title_returns_to_it(player, label, screen):
    player.choose(label)
    assert player.screen == screen
    player.choose("Back")
    assert player.screen == TITLE


@pytest.mark.parametrize(
    ("label", "screen", "pieces"), [("Resume", "play", 1), ("Restart", "play", 0)]
)
def test_pause_resumes_or_restarts(playing, label, screen, pieces):
    playing.tap("space", "escape")
    playing.choose(label)
    assert (playing.screen, playing.view.pieces) == (screen, pieces)


def test_pause_leads_to_the_title_where_escape_does_not_quit(playing):
    playing.tap("escape")
    playing.choose("Title")
    playing.tap("escape", "escape")
    assert (playing.screen, playing.app.running) == (TITLE, True)
    playing.choose("Quit")
    assert not playing.app.running


def test_closing_the_window_ends_the_program(playing):
    playing.send(System.QUIT)
    assert not playing.app.running


def test_r_restarts_from_pause_and_game_over_but_not_in_play():
    player = Player(mode="marathon", level=7)
    fresh = player.view
    player.tap("space", "r")
    assert player.view.pieces == 1
    player.tap("escape", "r")
    assert (player.screen, player.view) == ("play", fresh)
    player.lose()
    player.wait(2)
    player.tap("r")
    assert (player.screen, player.view, player.view.level) == ("play", fresh, 7)


def test_without_a_seed_every_game_is_new():
    player = Player(mode="marathon", seed=None)
    deals = set()
    for _ in range(8):
        deals.add(player.view.next)
        player.tap("escape", "r")
    assert len(deals) > 1


def test_the_result_outlasts_mashing_and_then_obeys(playing):
    playing.lose()
    for _ in range(30):
        playing.tap("space", "enter")
        playing.wait(0.1)
        assert playing.view.phase == "over"
    assert playing.screen == "New record"
    playing.wait(1)
    playing.choose("Play again")
    assert (playing.screen, playing.view.pieces) == ("play", 0)


def test_help_lists_keys_and_scoring(player):
    player.choose("Help")
    rows = [row for item in player.page.items if isinstance(item, Table) for row in item.rows]
    assert ("Hard drop", "Space") in rows
    assert ("Single", "100", "200", "800") in rows


def test_f11_asks_once_for_full_screen(playing):
    playing.press("f11")
    assert playing.frame.requests == (Request.TOGGLE_FULL_SCREEN,)
    playing.press("f11")
    assert playing.frame.requests == ()


def test_the_result_does_not_ignore_an_impatient_player_for_ever(playing):
    playing.lose()
    for _ in range(15):
        playing.tap("enter")
        playing.wait(0.3)
    assert playing.view.phase == "falling"
