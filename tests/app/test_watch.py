"""Tests of watching the bot, on the Watch screen and behind the title."""

import pytest

from prism_stack.app.gameplay.modes import MODES
from support.player import Player, store_with


def watching(mode):
    player = Player()
    player.choose("Watch")
    player.tap("down", *["right"] * list(MODES).index(mode), "down", "right", "enter")
    return player


@pytest.mark.parametrize("mode", MODES)
def test_each_mode_is_watched_in_its_look_and_leaves_no_trace(mode):
    player = watching(mode)
    stored = dict(player.store.blobs)
    player.wait(5)
    assert player.display.look == MODES[mode].look
    assert player.display.field.readout.headline.note == "Steady bot"
    assert player.view.pieces >= 3
    player.tap("escape")
    paused = player.view
    player.wait(1)
    assert (player.screen, player.view) == ("Paused", paused)
    player.choose("Title")
    assert (player.screen, player.store.blobs) == ("Prism Stack", stored)


def test_a_finished_race_sets_no_record_and_can_be_watched_again():
    player = Player()
    player.choose("Watch")
    player.tap("down", *["right"] * 3, "down", "right", "down", "left", "enter")  # Dig 10, steady
    stored = dict(player.store.blobs)
    while not player.page:
        player.wait(1, frame_us=200_000)
    assert (player.view.phase, player.store.blobs) == ("over", stored)
    player.choose("Watch again")
    assert (player.screen, player.view.pieces) == ("play", 0)


def test_the_bot_plays_behind_the_title():
    player = Player()
    player.wait(5)
    assert player.display.field.caption == "The bot is playing"
    assert player.view.pieces >= 5


def test_under_reduced_motion_the_well_is_still_and_not_empty():
    player = Player(store_with(reduced_motion=True))
    before = player.view
    player.wait(2)
    assert player.view == before
    assert before.rows[-1].strip(".")
