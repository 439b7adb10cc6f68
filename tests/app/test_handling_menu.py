"""Tests of the Handling screen, which sets the timing of held keys."""

import pytest

from prism_stack import CLASSIC, MARATHON, MODERN, POCKET
from prism_stack.app.gameplay.setup import handling_for
from prism_stack.storage.profile import Profile
from support.player import Player, store_with


@pytest.mark.parametrize("rules", [MARATHON, MODERN, CLASSIC, POCKET])
def test_looking_at_handling_or_resetting_it_leaves_each_rule_sets_own(player, rules):
    player.choose("Settings", "Handling")
    assert handling_for(rules, player.display.settings) == rules.handling
    player.choose("Fast", "Reset")
    assert handling_for(rules, Profile(player.store).settings) == rules.handling


def test_values_are_milliseconds_in_steps_of_a_tick_down_to_instant(player):
    player.choose("Settings", "Handling")
    player.select("Repeat interval")
    shown = []
    for _ in range(5):
        shown.append(player.selected.value)
        player.tap("left")
    assert shown == ["33 ms", "25 ms", "17 ms", "8 ms", "Instant"]
    assert player.saved["settings"]["repeat_interval_ms"] == 0
    assert player.saved["settings"]["repeat_delay_ms"] is None


def test_the_trial_well_takes_the_keys_with_the_new_timing_and_gives_them_back(player):
    player.choose("Settings", "Handling", "Instant", "Try it")
    player.press("left")
    player.wait(0.1)
    assert player.column == 0
    player.release("left")
    player.tap(*["space"] * 30, "escape")
    assert player.selected.label == "Try it"
    assert player.saved["high_score"] == 0


def test_a_change_made_in_pause_holds_for_the_rest_of_that_game(playing):
    playing.tap("escape")
    playing.choose("Settings", "Handling", "Instant")
    playing.tap("escape", "escape", "escape", "down")
    assert playing.view.piece.cells == playing.view.ghost


@pytest.mark.parametrize(("settings", "column"), [({}, 2), ({"repeat_interval_ms": 17}, 0)])
def test_pocket_repeats_only_for_a_player_who_asks(settings, column):
    player = Player(store_with(**settings), mode="pocket")
    player.press("left")
    player.wait(0.5)
    assert player.column == column


def test_the_ghost_can_be_turned_off(player):
    player.choose("Settings", "Ghost")
    assert player.view.ghost == ()
    player.tap("escape")
    player.choose("Marathon")
    assert player.view.ghost == ()
