"""Tests of the menus, records and music of Marathon, Classic and Pocket."""

from pathlib import Path

import pytest

from prism_stack.app.inputs.events import Key
from prism_stack.app.outputs.page import Figures
from support.player import Player
from support.stores import MemoryStore

MODES = ("marathon", "classic", "pocket")


def clear_one_line(player):
    """On a board four wide, drop pieces until an I lands flat, which fills its row."""
    start = player.view.lines
    while player.view.lines == start:
        assert player.view.phase != "over"
        player.tap("space")
        player.wait(0.3)


def test_classics_menu_sets_the_level_and_the_size(player):
    player.choose("Classic")
    for label, key, times in (("Level", "left", 1), ("Width", "right", 2), ("Height", "left", 5)):
        player.select(label)
        player.tap(*[key] * times)
    player.choose("Play")
    assert (player.view.level, player.view.lines) == (15, 45)
    assert (len(player.view.rows[0]), len(player.view.rows)) == (12, 15)
    assert player.display.look == "classic"


def test_classics_record_is_kept_for_each_size_without_the_credited_lines():
    # Seed 3 is the first whose Classic game opens with an I.
    player = Player(mode="classic", seed=3, level=4, board=(4, 8))
    assert player.view.piece.kind == "I"
    clear_one_line(player)
    player.lose()
    cleared = player.view.lines - 12
    assert player.saved["records"] == {"classic/4x8": cleared}
    assert (player.saved["high_score"], player.saved["best_lines"]) == (0, 0)
    card = Player(player.store, board=(4, 8)).item("Classic")
    assert (card.value.split()[0], card.value_note) == (str(cleared), "4×8")
    assert Player(player.store).item("Classic").value == ""


def test_classic_never_shows_a_score():
    player = Player(mode="classic")
    player.lose()
    player.wait(2)
    items = player.page.aside + player.page.items
    labels = [f.label for item in items if isinstance(item, Figures) for f in item.figures]
    assert "Lines cleared" in labels
    assert "Score" not in labels


def test_pocket_opens_on_its_card_and_then_a_menu_of_level_and_tune(player):
    player.choose("Pocket")
    assert (player.display.look, player.page.style) == ("pocket", "front")
    player.tap("enter")
    player.tap("down", "right", "right", "down", "right", "enter")
    assert (player.view.level, player.frame.music.tune, player.frame.music.look) == (
        2,
        "B",
        "pocket",
    )


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("over", [False, True])
def test_q_quits_from_pause_and_game_over_but_not_from_play(mode, over):
    player = Player(mode=mode)
    player.tap("q")
    assert player.app.running
    if over:
        player.lose()
    else:
        player.tap("escape")
    player.tap("q")
    assert not player.app.running


def test_function_keys_pick_a_tune_that_is_kept(playing):
    assert playing.frame.music.tune == "A"
    for key, tune in (("f3", "C"), ("f1", "A"), ("f2", "B")):
        playing.tap(key)
        assert playing.frame.music.tune == playing.saved["settings"]["tune"] == tune


def test_music_waits_in_pause_starts_afresh_with_a_game_and_ends_with_it(playing):
    first = playing.frame.music
    playing.tap("escape")
    assert playing.frame.music == first._replace(paused=True)
    playing.choose("Settings")
    assert playing.frame.music.paused
    playing.select("Music volume")
    assert playing.frame.music == first
    playing.tap("escape", "r")
    assert playing.frame.music.game_number != first.game_number
    playing.lose()
    assert playing.frame.music is None


def test_the_tune_can_be_off(player):
    player.choose("Settings")
    player.select("Tune")
    player.tap("left", "escape")
    player.choose("Marathon")
    assert player.frame.music is None


def test_mashing_a_pads_turn_button_does_not_leave_the_result(playing):
    playing.lose()
    for _ in range(6):
        playing.wait(0.2)
        playing.send(Key("pad b", True), Key("pad b", False))
    assert playing.screen == "New record"


def test_a_file_from_before_there_was_music_opens_whole_and_keeps_its_records():
    sample = Path(__file__).parent.parent / "storage" / "samples" / "settings-v1.json"
    player = Player(MemoryStore({"settings.json": sample.read_bytes()}), mode="marathon")
    player.tap("f2")
    assert not player.warnings
    assert (player.saved["high_score"], player.saved["settings"]["master_volume"]) == (48200, 0.25)
