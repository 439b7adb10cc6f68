"""Tests that every game is recorded, and can be continued, listed and watched."""

import random
from dataclasses import replace

import pytest

from prism_stack import Action, Replay
from prism_stack.app.inputs.events import OpenedFile, Slide, System
from prism_stack.app.outputs.page import Chart, Listing
from support.player import Player
from support.stacker import stack
from support.stores import MemoryStore

PLAY_KEYS = ("left", "right", "down", "x", "z", "a", "c", "space")


def replays(store):
    names = [name for name in store.blobs if name.startswith("replays/")]
    return [Replay.from_bytes(store.blobs[name], name) for name in names]


def play_pieces(player, pieces):
    stack(player, until=lambda view: view.pieces >= pieces)


def item(player, kind):
    return next(each for each in player.page.items if isinstance(each, kind))


def continued(store, mode="Marathon"):
    player = Player(store)
    player.choose(mode)
    assert (player.selected.label, player.item("New game").label) == ("Continue", "New game")
    player.tap("enter")
    while player.screen == "Loading":
        player.wait(0.02)
    return player


@pytest.mark.parametrize("mode", ["marathon", "sprint", "dig", "classic", "pocket"])
@pytest.mark.parametrize("seed", range(3))
def test_random_play_with_pauses_and_changes_of_handling_replays_exactly(mode, seed):
    rng, player = random.Random(seed), Player(mode=mode, seed=seed)
    while player.view.phase != "over":
        rng.choice((player.press, player.release, player.tap))(rng.choice(PLAY_KEYS))
        player.wait(rng.choice((0, 0, 0.01, 0.2)))
        if rng.random() < 0.02 and player.view.phase != "over":
            player.release(*PLAY_KEYS)
            player.tap("escape")
            player.choose("Settings", "Handling", rng.choice(("Fast", "Instant", "Reset")))
            player.tap("escape", "escape", "escape")
    [replay] = replays(player.store)
    assert replay.game_at(player.view.ticks).view() == player.view


@pytest.mark.parametrize(("pieces", "kept"), [(9, 0), (10, 1)])
def test_a_game_that_is_left_is_kept_from_ten_pieces_and_sets_no_record(playing, pieces, kept):
    play_pieces(playing, pieces)
    playing.tap("escape", "r", "r")
    assert [replay.result.over for replay in replays(playing.store)] == [False] * kept
    assert "settings.json" not in playing.store.blobs


@pytest.mark.parametrize("mode", ["Marathon", "Classic", "Pocket"])
def test_a_game_comes_back_paused_where_it_stood_with_nothing_held(mode):
    player = Player(mode=mode.lower())
    player.tap("space")
    player.wait(0.7)
    player.press("left")
    before = player.view
    player.send(System.QUIT)

    player = continued(player.store, mode)
    assert (player.screen, player.view) == ("Paused", before)
    column = player.column
    player.tap("escape")
    player.wait(0.4)
    assert player.column == column


def test_a_crash_loses_less_than_five_seconds(playing):
    playing.tap("space")
    for _ in range(23):
        playing.wait(0.5)
        if playing.view.ticks > 5 * 120:
            survivor = continued(MemoryStore(playing.store.blobs))
            assert playing.view.ticks - survivor.view.ticks < 5 * 120


def test_a_game_is_in_the_history_once_however_often_it_was_continued(playing):
    player = playing
    for pieces in (12, 15):
        play_pieces(player, pieces)
        player.send(System.QUIT)
        player = continued(player.store)
        player.tap("escape")
    player.lose()
    [replay] = replays(player.store)
    assert replay.game_at(player.view.ticks).view() == player.view
    player.wait(2)
    assert float(player.figure("Keys/piece").value) > 1.5  # the earlier sittings count too
    player.choose("Title", "Marathon")
    assert (player.screen, player.view.pieces) == ("play", 0)


def test_a_new_game_files_the_one_that_it_replaces(playing):
    play_pieces(playing, 11)
    playing.wait(4)
    player = Player(MemoryStore(playing.store.blobs))
    player.choose("Marathon", "New game", "Give up")
    player.lose()
    assert sorted(replay.result.over for replay in replays(player.store)) == [False, True]
    player.wait(2)
    player.choose("Title", "Marathon")
    assert player.screen == "play"


def test_a_game_too_long_for_a_replay_goes_on_and_keeps_its_result(playing, monkeypatch):
    monkeypatch.setattr(
        "prism_stack.replay.recorder.Recorder.must_stop", lambda _, tick: tick >= 240
    )
    play_pieces(playing, 15)
    assert "replay stops here" in playing.warnings[0]
    playing.lose()
    [replay] = replays(playing.store)
    assert replay.result.score == playing.saved["high_score"] == playing.view.score
    assert replay.game_at(10_000).view().ticks == 240


@pytest.fixture
def with_history():
    """Two Marathons that ended and one that was given up, on the history screen."""
    player = Player(mode="marathon")
    for pieces in (0, 14):
        play_pieces(player, pieces)
        player.lose()
        player.tap("r")
    play_pieces(player, 10)
    player.tap("escape")
    player.choose("Title", "History")
    return player


def test_history_lists_a_modes_games_and_hides_the_unfinished_until_asked(with_history):
    player = with_history
    scores = sorted(replay.result.score for replay in replays(player.store) if replay.result.over)
    assert sorted(item(player, Chart).values) == scores
    assert player.figure("Record").value == f"{scores[-1]:,}"
    assert len(item(player, Listing).rows) == 2
    player.tap("n")
    assert sum("unfinished" in row[0] for row in item(player, Listing).rows) == 1
    player.tap("right")
    assert (player.item("Mode").value, item(player, Listing).rows) == ("Sprint 20", ())


def test_deleting_asks_first_and_keeps_the_record(with_history):
    player = with_history
    record = player.figure("Record")
    player.tap("d", "enter")
    assert len(replays(player.store)) == 3
    player.tap("d")
    player.choose("Delete")
    assert (len(replays(player.store)), len(item(player, Listing).rows)) == (2, 1)
    assert player.figure("Record") == record


def test_a_game_in_the_history_is_one_key_from_its_replay(with_history):
    shown = item(with_history, Listing).rows[0][1]
    with_history.tap("enter")
    with_history.wait(0.1)
    with_history.tap("end")
    assert f"{with_history.view.score:,}" == shown


@pytest.fixture
def watching(playing):
    play_pieces(playing, 12)
    playing.lose()
    playing.wait(2)
    playing.choose("Replay")
    while playing.screen == "Loading":
        playing.step(0)
    return playing


@pytest.mark.parametrize(("keys", "ticks"), [((), 24), (("down",) * 3, 6), (("up",) * 4, 192)])
def test_the_viewer_runs_from_a_quarter_to_eight_times_the_speed(watching, keys, ticks):
    watching.tap(*keys)
    watching.wait(0.2)
    assert watching.view.ticks == ticks
    watching.tap("space")
    watching.wait(0.2)
    assert watching.view.ticks == ticks


def test_the_viewer_steps_by_piece_both_ways_even_within_a_tick(watching):
    views = [watching.view]
    while watching.view.phase != "over":
        watching.tap("right")
        views.append(watching.view)
    assert [view.pieces for view in views] == list(range(len(views)))
    for view in reversed(views[:-1]):
        watching.tap("left")
        assert watching.view == view


def test_the_viewer_shows_presses_and_follows_the_timeline(watching):
    watching.wait(0.22)
    assert Action.HARD_DROP in watching.display.field.replay_controls.pressed
    watching.send(Slide(0, 1.2))
    length = watching.view.ticks
    watching.send(Slide(0, 0.5))
    assert watching.view.ticks == round(length / 2)


def test_a_dropped_file_pauses_the_game_and_opens_or_says_why_not(watching):
    [replay] = replays(watching.store)
    player = Player(mode="classic")

    def unreadable():
        raise PermissionError("Permission denied")

    player.send(OpenedFile("notes.txt", unreadable))
    player.send(
        OpenedFile("a.prism", replace(replay, start=replay.start._replace(seed=1)).to_bytes)
    )
    player.wait(0.2)
    assert (player.screen, len(player.warnings)) == ("Paused", 2)
    player.send(OpenedFile("b.prism", replay.to_bytes))
    player.wait(0.2)
    assert player.display.caption == "Replay · Marathon"
    player.tap("escape")
    assert player.screen == "Paused"


def test_a_deleted_game_cannot_be_continued_back_into_the_history(with_history):
    with_history.tap("n")
    while "unfinished" not in (listing := item(with_history, Listing)).rows[listing.chosen][0]:
        with_history.tap("down")
    with_history.tap("d")
    with_history.choose("Delete")
    player = Player(with_history.store)
    player.choose("Marathon")
    assert player.screen == "play"


def test_a_new_game_that_was_never_touched_leaves_the_waiting_one(playing):
    play_pieces(playing, 3)
    playing.send(System.QUIT)
    stray = Player(playing.store, mode="marathon")
    stray.wait(1)
    stray.send(System.QUIT)
    assert continued(playing.store).view.pieces == 3


def test_continuing_takes_up_what_another_copy_has_played_since(playing):
    play_pieces(playing, 2)
    playing.tap("escape")
    playing.choose("Title")
    other = continued(playing.store)
    other.tap("escape")
    play_pieces(other, 5)
    other.send(System.QUIT)
    playing.choose("Marathon", "Continue")
    assert playing.view.pieces == 5
