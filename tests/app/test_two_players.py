"""Two players at one machine: joining, their own keys and handling, pads and handicaps."""

import json

import pytest

from prism_stack import Replay
from prism_stack.app.inputs.events import PadState, PadUnplugged
from prism_stack.app.outputs.page import Table
from support.player import Player, store_with
from support.versus import (
    COUNTDOWN_SECONDS,
    at_one_keyboard,
    lose_round,
    sides,
    top_out,
    two_players,
    views,
)


def columns(player):
    return [min(x for x, _ in view.piece.cells) for view in views(player)]


def tap_pad(player, pad, button):
    player.send(PadState(pad, (button,)), PadState(pad))


def joined(player):
    return [item.heading[0].partition(": ")[2] for item in player.page.items if type(item) is Table]


def start(player):
    player.choose("Start")
    player.wait(COUNTDOWN_SECONDS)
    return columns(player)


def test_a_match_starts_only_when_both_have_joined():
    player = two_players()
    player.tap("down", "enter")
    assert joined(player) == ["press a button to join", "ready, on the keyboard"]
    assert player.selected.label == "Start"  # the press that joined did not work the menu
    assert "Both players must join first" in [notice.text for notice in player.display.notices]
    player.tap("g", "enter")
    assert [side.name for side in sides(player)] == ["Player 1", "Player 2"]


def test_each_half_of_the_keyboard_moves_only_its_own_piece():
    player = at_one_keyboard()
    left, right = columns(player)
    player.tap("a", "right", "right", "space", "c")
    assert columns(player) == [left - 1, right + 2]
    player.tap("w", "j")
    assert [(view.pieces, bool(view.hold)) for view in views(player)] == [(1, False), (0, True)]


def test_two_pads_are_told_apart_even_while_both_hold_the_same_button():
    player = two_players()
    for pad in (7, 3):
        tap_pad(player, pad, "b")  # which would otherwise leave the screen
    assert joined(player) == ["ready, on a gamepad"] * 2
    left, right = start(player)
    player.send(PadState(7, ("left",)), PadState(3, ("left",)), PadState(3))
    player.wait(0.5)
    player.tap("right", "d")
    assert columns(player) == [0, right - 1]
    assert left > 0


def test_a_pad_moves_over_for_a_player_on_the_left_half_of_the_keyboard():
    player = two_players()
    tap_pad(player, 0, "a")
    player.tap("s")
    assert joined(player) == ["ready, on the keyboard", "ready, on a gamepad"]
    left, right = start(player)
    tap_pad(player, 0, "right")
    tap_pad(player, 5, "left")  # a pad that has not joined
    player.tap("a")
    assert columns(player) == [left - 1, right + 1]


@pytest.mark.parametrize("goes_on_with", ["another pad", "the keyboard"])
def test_a_player_whose_pad_is_unplugged_can_go_on(goes_on_with):
    player = two_players()
    tap_pad(player, 0, "a")
    player.tap("left")
    left, right = start(player)
    player.send(PadUnplugged(0))
    assert player.screen == "Paused"
    player.tap("escape")
    player.wait(COUNTDOWN_SECONDS)
    if goes_on_with == "another pad":
        tap_pad(player, 1, "right")
    else:
        player.tap("d")
    assert columns(player) == [left + 1, right]


def test_each_player_has_handling_of_their_own_which_is_saved():
    player = two_players()
    player.tap("a", "left")
    player.choose("Player 2 controls", "Handling", "Instant")
    player = at_one_keyboard(player.store)
    player.tap("s", "down")
    assert [view.piece.cells == view.ghost for view in views(player)] == [False, True]
    assert player.saved["settings"]["soft_drop_interval_ms"] is None
    assert "player_1" not in player.saved["settings"]


def test_each_player_has_keys_of_their_own_even_one_that_mutes_elsewhere():
    player = two_players()
    player.tap("a", "left")
    player.choose("Player 2 controls", "Keys", "Hard drop")
    player.tap("m")
    player = at_one_keyboard(player.store)
    player.tap("m")
    assert [view.pieces for view in views(player)] == [0, 1]
    assert not player.display.settings.muted


def test_the_other_players_key_cannot_be_taken():
    player = two_players()
    player.tap("a", "left")
    player.choose("Player 2 controls", "Keys", "Hold")
    player.tap("w")
    assert [notice.text for notice in player.display.notices] == ["Player 1 uses that key"]
    assert not player.store.blobs


def test_a_bad_key_of_a_player_in_the_settings_file_is_named():
    player = Player(store_with(player_2={"keys": {"hold": ["nose"]}}))
    assert 'player_2.keys.hold has "nose"' in player.warnings[0]


def test_a_handicap_starts_one_player_on_garbage_in_every_round():
    player = two_players()
    player.tap("a", "left")
    player.select("Player 2 handicap")
    player.tap("right", "right", "right", "right")
    start(player)
    assert [side.note for side in sides(player)] == ["", "Handicap 4"]
    assert ["".join(view.rows).count("X") for view in views(player)] == [0, 4 * 9]
    lose_round(player, seat=1, drop="up")
    assert ["".join(view.rows).count("X") for view in views(player)] == [0, 4 * 9]


def test_a_drawn_round_counts_for_nobody_and_the_whole_match_verifies():
    player = at_one_keyboard()
    top_out(player, 0, "w")
    top_out(player, 1, "up")
    player.wait(1)
    assert [(side.wins, side.field.banner) for side in sides(player)] == [(0, "Draw")] * 2
    player.wait(3.2)
    for _ in range(2):
        lose_round(player, 0, "w")
    assert player.screen == "Player 2 wins"
    [data] = [data for name, data in player.store.blobs.items() if name.endswith(".prism")]
    replay = Replay.from_bytes(data, "match.prism")
    assert replay.game_at(10, round=2, seat=1).view().phase == "falling"
    assert (replay.round_count, replay.match.wins) == (3, (0, 2))
    assert "records" not in json.loads(player.store.blobs.get("settings.json", "{}"))


def test_a_match_of_nothing_but_draws_is_stopped_after_a_hundred_rounds():
    player = at_one_keyboard()
    for _ in range(100):
        player.tap(*["w", "up"] * 15)
        player.wait(4.5, frame_us=250_000)
    assert player.screen == "No winner"


def test_help_in_a_pause_lists_each_players_own_keys():
    player = at_one_keyboard()
    player.tap("escape")
    player.choose("Help")
    first, second = player.page.items[:2]
    assert ("Hard drop", "W") in first.rows
    assert ("Hard drop", "↑") in second.rows


def test_a_stray_restart_key_at_the_end_does_not_skip_the_result():
    player = at_one_keyboard()
    lose_round(player, drop="w")
    top_out(player, drop="w")
    player.wait(0.1)
    player.tap("r")
    player.wait(3)
    assert player.screen == "Player 2 wins"
    player.tap("v", "r")
    assert player.display.caption == "Two players"
