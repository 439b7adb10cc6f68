"""A match against a bot, from the title to the history."""

from pathlib import Path

import pytest

from prism_stack import Action, Replay
from prism_stack.app.inputs.events import OpenedFile, System
from prism_stack.app.outputs.page import Comparisons, Listing, RungCard
from prism_stack.app.outputs.ui_events import UiEvent
from prism_stack.engine.events import Ended, GarbageRose, Locked
from prism_stack.frontends.terminal.keyboard import WITH_RELEASES
from prism_stack.storage.profile import Profile
from support.player import Player, steady_clock, store_with
from support.stacker import stack
from support.stores import MemoryStore
from support.versus import (
    COUNTDOWN_SECONDS,
    ROUND_END_SECONDS,
    against,
    lose_match,
    lose_round,
    sides,
    top_out,
    views,
)

SAMPLE = Path(__file__).parents[1] / "replay" / "samples" / "match-v2.prism"
NAMES = "Talc Gypsum Calcite Fluorite Apatite Feldspar Quartz Topaz Sapphire Diamond"


def ladder(store=None):
    player = Player(store)
    player.tap("tab")
    player.choose("Ladder")
    return player


def rungs(player):
    return [item for item in player.page.items if isinstance(item, RungCard)]


def recorded(store):
    [name] = [name for name in store.blobs if name.endswith(".prism")]
    replay = Replay.from_bytes(store.blobs[name], name)
    replay.game_at(0)
    return name, replay


def make_the_bot_lose(player):
    match = player.app._navigation.top.match
    while not match.sessions[1].is_over:
        match.sessions[1].press(Action.HARD_DROP)
        match.sessions[1].release(Action.HARD_DROP)
    player.wait(ROUND_END_SECONDS + COUNTDOWN_SECONDS + 0.1)


def test_the_ladder_lists_ten_bots_and_suggests_the_first():
    player = ladder()
    assert [card.label for card in rungs(player)] == NAMES.split()
    assert [card.label for card in rungs(player) if card.is_suggested] == ["Talc"]
    assert player.selected.label == "Talc"


@pytest.mark.parametrize(("beaten", "suggested"), [("calcite", "Fluorite"), ("diamond", "Diamond")])
def test_the_ladder_suggests_the_bot_above_the_hardest_that_was_beaten(beaten, suggested):
    store = store_with()
    Profile(store).offer_records({f"versus/{beaten}/wins": 1, "versus/sapphire/losses": 4})
    assert ladder(store).selected.label == suggested


def test_any_bot_can_be_chosen_and_the_length_of_the_match_is_remembered():
    player = ladder()
    player.select("Match")
    player.tap("right")
    player = ladder(player.store)
    player.choose("Diamond")
    match = player.display.field.match
    assert ([side.name for side in match.sides], match.first_to) == (["You", "Diamond"], 3)


def test_nothing_moves_until_the_countdown_ends_and_a_held_direction_is_then_charged():
    player = Player(mode="versus")
    player.tap("space")
    player.press("left")
    player.wait(1.4)
    assert [side.field.countdown for side in sides(player)] == ["1", "1"]
    assert [(view.ticks, view.pieces) for view in views(player)] == [(0, 0), (0, 0)]
    player.wait(0.25)
    assert player.column == 0


def test_the_bots_attacks_arrive_are_heard_and_rise():
    player = against("sapphire")
    while not player.view.incoming_ready:
        player.wait(0.1)
    waiting = sum(player.view.incoming)
    assert UiEvent.INCOMING in player.events
    assert waiting == int(sides(player)[1].figures[2].value)
    assert sum(isinstance(event, Locked) for event in player.events) == player.view.pieces
    player.tap("space")
    assert any(isinstance(event, GarbageRose) for event in player.events)
    assert "X" in player.view.rows[-1]


def test_incoming_rows_that_would_reach_the_top_are_danger():
    player = against("diamond")
    while not sides(player)[0].in_danger:
        player.wait(0.1)
    assert sum(bool(row.strip(".")) for row in player.view.rows) < 15
    assert UiEvent.DANGER in player.events


def test_a_lost_round_is_shown_and_scored_and_the_next_has_new_pieces():
    player = against("talc")
    first_pieces = player.view.next
    top_out(player)
    player.wait(1)
    assert [(side.wins, side.field.banner) for side in sides(player)] == [
        (0, "Out"),
        (1, "Round won"),
    ]
    assert UiEvent.ROUND_LOST in player.events
    assert not any(isinstance(event, Ended) for event in player.events)
    player.wait(ROUND_END_SECONDS - 0.9)
    assert (player.display.field.banner, player.view.pieces) == ("Round 2", 0)
    assert player.view.next != first_pieces


def test_a_lost_match_is_counted_recorded_and_played_again_on_one_key():
    player = against("gypsum")
    lose_match(player)
    assert (player.screen, player.figure("Rounds").value) == ("Gypsum wins", "0-2")
    [figures] = [item for item in player.page.items if isinstance(item, Comparisons)]
    assert {"Pieces a second", "Attack a minute", "Rows sent"} < {row.label for row in figures.rows}
    name, replay = recorded(player.store)
    assert name.startswith("replays/") and replay.match.wins == (0, 2)
    player.tap("r")
    assert [(side.name, side.wins) for side in sides(player)] == [("You", 0), ("Gypsum", 0)]
    assert rungs(ladder(player.store))[1].value == "0 won, 1 lost"


def test_a_won_match_offers_the_next_bot_and_moves_the_suggestion_up():
    player = against("talc")
    for _ in range(2):
        make_the_bot_lose(player)
    assert (player.screen, player.selected.label) == ("You beat Talc", "Play Gypsum")
    assert {UiEvent.ROUND_WON, UiEvent.RECORD} <= set(player.events)
    player.tap("escape")
    assert (rungs(player)[0].value, player.selected.label) == ("1 won, 0 lost", "Gypsum")


def test_a_pause_stops_both_wells_and_play_goes_on_after_a_countdown():
    player = against("quartz")
    player.wait(3)
    player.send(System.INTERRUPTED)
    before = views(player)
    player.wait(5)
    player.tap("escape")
    player.wait(COUNTDOWN_SECONDS - 0.1)
    assert views(player) == before
    player.wait(1)
    assert views(player)[1].pieces > before[1].pieces


def test_a_match_that_is_left_is_unfinished_and_counts_for_nobody():
    player = against("talc")
    lose_round(player)
    player.wait(2)
    player.tap("escape")
    player.choose("Leave")
    _, replay = recorded(player.store)
    assert (replay.result.over, replay.round_count, replay.match.wins) == (False, 2, (0, 1))
    assert rungs(player)[0].value == "Not played"


def test_a_crash_leaves_the_match_so_far_in_the_history():
    player = against("talc")
    stack(player, until=lambda view: view.pieces >= 12)
    player.wait(4)
    after_the_crash = Player(MemoryStore(player.store.blobs))
    after_the_crash.choose("History")
    after_the_crash.tap("n")
    [listing] = [item for item in after_the_crash.page.items if isinstance(item, Listing)]
    assert [row[1:3] for row in listing.rows] == [("0-0", "Talc")]


def test_handling_that_is_changed_in_a_pause_applies_and_the_replay_still_verifies():
    player = against("talc")
    player.tap("escape")
    player.choose("Settings", "Handling", "Instant")
    player.tap("escape", "escape", "escape")
    player.wait(COUNTDOWN_SECONDS)
    player.tap("down")
    assert player.view.piece.cells == player.view.ghost
    lose_match(player)
    assert recorded(player.store)[1].match.winner == 1


def test_the_history_lists_a_match_and_plays_it_with_both_wells():
    player = Player(MemoryStore({"replays/match.prism": SAMPLE.read_bytes()}))
    player.choose("History")
    [listing] = [item for item in player.page.items if isinstance(item, Listing)]
    assert [row[1:3] for row in listing.rows] == [("Won 2-1", "Quartz")]
    assert (player.figure("Won").value, player.figure("Lost").value) == ("1", "0")
    player.tap("enter")
    while player.page:
        player.step(0)
    player.wait(10)
    replay = Replay.load(SAMPLE)
    assert views(player) == [replay.game_at(1200, seat=seat).view() for seat in (0, 1)]
    player.tap("end")
    assert [(side.wins, side.field.banner) for side in sides(player)] == [
        (2, "Match won"),
        (1, "Out"),
    ]


def test_a_replay_plays_on_and_steps_from_one_round_into_the_next():
    player = Player()
    player.send(OpenedFile("match.prism", SAMPLE.read_bytes))
    while player.page:
        player.step(0)
    player.tap(*["right"] * 116)
    assert ([side.wins for side in sides(player)], player.view.pieces) == ([0, 1], 1)
    assert len({view.ticks for view in views(player)}) == 1
    player.tap("left", "left")
    assert ([side.wins for side in sides(player)], player.view.pieces) == ([0, 0], 114)
    player.tap("space")
    player.wait(6)
    assert [side.wins for side in sides(player)] == [0, 1]
    assert 0 < player.view.pieces < 10


def test_two_bots_can_be_watched_and_nothing_is_stored():
    player = Player()
    player.choose("Watch")
    player.select("Mode")
    player.tap("left", "down", "left", "enter")
    player.tap("space")
    player.wait(8)
    assert [side.name for side in sides(player)] == ["Feldspar", "Topaz"]
    assert all(view.pieces > 3 for view in views(player))
    player.app.close()
    assert not player.store.blobs


def test_on_a_slow_device_the_bot_slows_down_and_its_share_of_a_frame_does_not_grow():
    def play(seconds_a_slice):
        clock = steady_clock(seconds_a_slice)
        player = against("diamond", clock=clock)
        before = clock()
        player.wait(6, frame_us=16_000)
        return views(player)[1].pieces, clock() - before

    (fast_pieces, _), (slow_pieces, thinking_seconds) = play(0.00005), play(0.001)
    assert 0 < slow_pieces < fast_pieces
    readings_that_are_not_slices = 2 * 0.001 * 6 / 0.016
    assert thinking_seconds - readings_that_are_not_slices < 6 / 3


@pytest.mark.parametrize("device", [WITH_RELEASES, System.TOUCH_SCREEN])
def test_a_terminal_and_a_phone_offer_only_the_bots(device):
    player = Player()
    player.tap("tab")
    assert player.item("Two players")
    player.send(device)
    assert "Two players" not in [item.label for item in player.page.items]
