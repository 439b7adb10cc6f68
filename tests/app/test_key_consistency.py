"""Tests that a key means the same thing on every screen where it works."""

from collections import defaultdict

import pytest

from prism_stack.app.inputs.keymap import DEFAULT_KEYS, Command
from support.player import Player


def test_no_letter_has_two_meanings():
    meanings = defaultdict(set)
    for meaning, keys in DEFAULT_KEYS.items():
        for key in keys:
            meanings[key].add(meaning)
    shared = {key: each for key, each in meanings.items() if len(key) == 1 and len(each) > 1}
    assert shared == {"p": {Command.PAUSE, Command.BACK}}  # pausing, and going back from it


@pytest.mark.parametrize("way", [(), ("Marathon",), ("Watch", "Start"), ("Settings",), ("Help",)])
def test_a_function_key_picks_a_tune_anywhere(player, way):
    player.choose(*way)
    player.tap("f3")
    assert player.display.settings.tune == "C"


def test_r_restarts_from_the_pause_of_practice_too():
    player = Player(mode="practice")
    player.tap("space", "escape", "r")
    assert (player.screen, player.view.pieces) == ("play", 0)


def test_p_pauses_a_replay_and_esc_leaves_it(playing):
    playing.wait(1)
    playing.lose()
    playing.wait(2)
    playing.choose("Replay")
    playing.tap("p")
    assert playing.display.field.replay_controls.paused
    playing.tap("p")
    assert not playing.display.field.replay_controls.paused
    playing.tap("escape")
    assert playing.screen == "New record"


def test_space_watches_from_the_history_as_it_does_from_a_review(playing):
    playing.lose()
    playing.wait(2)
    playing.tap("escape")
    playing.choose("History")
    playing.tap("space")
    assert playing.display.caption == "Replay · Marathon"


@pytest.mark.parametrize("in_browser", [False, True])
def test_q_quits_at_the_title_where_there_is_a_program_to_quit(in_browser):
    player = Player(in_browser=in_browser)
    player.tap("q")
    assert player.app.running == in_browser


@pytest.mark.parametrize("way", [("Settings", "Keys"), ("History",), ("Watch", "Start")])
def test_q_quits_from_any_screen_that_is_not_being_played(player, way):
    player.choose(*way)
    player.tap("q")
    assert not player.app.running
