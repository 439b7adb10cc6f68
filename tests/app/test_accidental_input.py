"""Tests that no single key or tap gives up a game, and that messages state only what happened."""

import pytest

from prism_stack.app.inputs.events import Click, KeyboardLimits, PadUnplugged, System
from prism_stack.app.outputs.page import Listing, Paragraph, Table
from support.player import Player
from support.stacker import stack
from support.stores import MemoryStore


def game_of(pieces, store=None, mode="marathon"):
    player = Player(store, mode=mode)
    player.wait(1.6)  # a race counts down
    stack(player, until=lambda view: view.pieces >= pieces)
    return player


def store_with_saved_game(pieces):
    player = game_of(pieces)
    player.send(System.QUIT)
    return player.store


def offered_pieces(store):
    """The length of the Marathon that is offered to be continued, or None."""
    player = Player(MemoryStore(store.blobs))
    player.tap("enter")
    if player.screen == "play":
        return None
    player.choose("Continue")
    player.wait(0.2)
    return player.view.pieces


def paragraph_text(player):
    return " ".join(item.text for item in player.page.items if isinstance(item, Paragraph))


@pytest.mark.parametrize("slip", [("r",), ("down", "enter")])
def test_restart_asks_from_ten_pieces_and_the_first_answer_keeps_the_game(slip):
    player = game_of(10)
    player.tap("escape", *slip)
    assert player.screen == "Give up?"
    player.tap("enter")
    assert (player.screen, player.view.pieces) == ("Paused", 10)
    player.tap("r", "r")
    assert (player.screen, player.view.pieces) == ("play", 0)


@pytest.mark.parametrize(("mode", "pieces"), [("marathon", 9), ("sprint", 12)])
def test_a_short_game_or_a_race_restarts_at_once(mode, pieces):
    player = game_of(pieces, mode=mode)
    player.tap("escape", "r")
    assert (player.screen, player.view.pieces) == ("play", 0)


def test_new_game_asks_and_the_game_that_was_given_up_is_not_offered_again():
    player = Player(store_with_saved_game(12))
    player.choose("Marathon", "New game")
    assert (player.screen, offered_pieces(player.store)) == ("Give up?", 12)
    player.choose("Give up")
    player.wait(5)
    player.send(System.QUIT)
    assert offered_pieces(player.store) is None
    assert len(player.store.stamps("replays")) == 1


def test_a_restarted_game_with_no_press_is_not_offered():
    player = game_of(3)
    player.tap("escape", "r")
    player.wait(5)
    player.send(System.QUIT)
    assert offered_pieces(player.store) is None


@pytest.mark.parametrize("ending", [("escape", "q"), ("escape", "r", "escape", "q")])
def test_a_few_pieces_from_the_command_line_leave_the_waiting_game(ending):
    player = game_of(2, store_with_saved_game(12))
    player.tap(*ending)
    assert offered_pieces(player.store) == 12


@pytest.mark.parametrize(
    ("cause", "expected_word"),
    [
        (lambda player: player.step(300_000), "froze"),
        (lambda player: player.send(System.INTERRUPTED), "focus"),
        (lambda player: player.send(System.SCREEN_ROTATED), "turned"),
        (lambda player: player.send(PadUnplugged(0)), "unplugged"),
    ],
)
def test_an_unasked_pause_says_why_and_briefly_ignores_game_keys(playing, cause, expected_word):
    cause(playing)
    assert expected_word in paragraph_text(playing)
    playing.wait(0.4)
    playing.tap("down", "pad a")
    assert (playing.screen, playing.selected.label) == ("Paused", "Resume")
    playing.wait(0.2)
    playing.tap("down")
    assert playing.selected.label == "Restart"


@pytest.mark.parametrize("mode", ["sprint", "marathon"])
def test_a_game_cut_off_by_a_reload_is_in_the_history(mode):
    player = game_of(16, mode=mode)
    player.send(System.INTERRUPTED)
    reloaded = Player(MemoryStore(player.store.blobs))
    reloaded.choose("History")
    reloaded.tap("n")
    [row] = next(item for item in reloaded.page.items if isinstance(item, Listing)).rows
    assert ("unfinished" in row[0], row[3]) == (True, "16")
    reloaded.tap("d")
    assert ("no longer continue" in paragraph_text(reloaded)) == (mode == "marathon")


def test_a_game_lost_without_a_press_sets_no_record_and_has_no_finesse():
    player = Player(mode="marathon", level=15)
    while player.screen == "play":
        player.wait(1)
    assert (player.screen, player.figure("Finesse").value) == ("Game over", "-")
    assert "settings.json" not in player.store.blobs


def test_a_record_that_could_not_be_stored_says_so(playing):
    playing.store.save_failure = "the disk is full"
    playing.lose()
    playing.wait(2)
    assert "could not be saved" in paragraph_text(playing)


def test_the_review_of_a_lost_race_shows_no_finishing_time():
    player = game_of(0, mode="sprint")
    player.lose()
    player.tap("v")
    assert player.figure("Lost at").tone == "bad"


def test_the_review_of_classic_names_the_lines_that_it_counts():
    player = Player(mode="classic", level=5)
    player.lose()
    player.tap("v")
    assert player.figure("Lines cleared").value == "0"


@pytest.mark.parametrize(
    ("mode", "has"), [("marathon", {"Hold"}), ("sprint", {"Hold", "Half turn"}), ("classic", set())]
)
def test_help_lists_the_keys_of_the_rules_in_play(mode, has):
    player = Player(mode=mode)
    player.tap("escape")
    player.choose("Help")
    keys = next(item for item in player.page.items if isinstance(item, Table))
    assert {row[0] for row in keys.rows} & {"Hold", "Half turn"} == has


def test_an_empty_history_disables_what_needs_a_game():
    player = Player()
    player.choose("History")
    enabled = [player.item(label).enabled for label in ("Replay", "Review", "Delete", "Back")]
    assert enabled == [False, False, False, True]


def test_a_key_that_cannot_be_bound_says_so():
    player = Player()
    player.choose("Settings", "Keys", "Hold")
    player.tap("caps lock")
    assert [notice.text for notice in player.display.notices] == ["That key cannot be bound"]


def test_redo_brings_back_an_undone_hold():
    player = Player(mode="practice")
    player.tap("space", "c")
    held = player.view
    player.tap("u", "u", "y")
    assert player.view.hold is None
    player.tap("y")
    assert (player.view.hold, player.view.piece) == (held.hold, held.piece)


@pytest.mark.parametrize(("presses", "pieces"), [(1, 0), (2, 12), (30, 12)])
def test_where_keys_have_no_release_a_held_restart_key_never_confirms(presses, pieces):
    player = game_of(12)
    player.send(KeyboardLimits(only_taps=True))
    player.tap("escape", "r")
    player.wait(0.4)
    for _ in range(presses):
        player.tap("r")
        player.wait(0.04)
    player.wait(1)
    assert player.view.pieces == pieces


def test_a_game_is_given_up_at_the_answer_even_if_a_menu_comes_next():
    player = game_of(12, mode="pocket")
    player.tap("escape")
    player.choose("Title", "Pocket", "New game", "Give up")
    player.tap("escape")
    assert player.screen == "Prism Stack"
    player.send(System.QUIT)
    assert player.store.stamps("saves") == {}


def test_a_game_with_a_press_but_no_piece_placed_is_not_offered(playing):
    playing.tap("left", "escape")
    playing.send(System.QUIT)
    assert offered_pieces(playing.store) is None


def test_the_gesture_tip_returns_only_for_a_gesture_that_it_has_not_named(player):
    tips = []
    for mode in ("Marathon", "Sprint", "Ultra"):
        player.select(mode)
        player.send(System.TOUCH_SCREEN, Click(player.page.selected))
        tips.append(" ".join(notice.text for notice in player.display.notices))
        player.tap("escape")
        player.choose("Title")
        player.wait(9)
    assert ["half turn" in tip for tip in tips] == [False, True, False]
    assert tips[2] == ""
