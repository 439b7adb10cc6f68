"""Tests that records and settings are saved, and that a failed save is reported."""

from prism_stack.app.inputs.events import WarningMessage
from prism_stack.app.outputs.ui_events import UiEvent
from support.player import Player, store_with
from support.stores import MemoryStore


def finish(store):
    player = Player(store, mode="marathon", level=3)
    player.lose()
    player.wait(2)
    return player


def test_a_record_is_saved_as_the_game_ends_and_shown_at_the_next_start(playing):
    playing.tap("space")
    assert playing.store.writes == 0
    playing.lose()
    score = playing.view.score
    assert playing.saved["high_score"] == score > 0
    assert Player(playing.store).item("Marathon").value == f"{score:,}"


def test_the_result_shows_the_figures_and_the_record_that_was_beaten():
    player = finish(store_with(high_score=10, best_lines=4))
    assert player.screen == "New record"
    score, lines = player.figure("Score"), player.figure("Lines")
    assert (score.value, score.note) == (
        f"{player.view.score:,}",
        f"New record +{player.view.score - 10:,}",
    )
    assert (lines.value, lines.note) == ("0", "Best 4")
    assert (player.figure("Level").value, player.figure("Time").value) == ("3", "0:00")
    assert player.events.count(UiEvent.RECORD) == 1
    assert player.saved["best_lines"] == 4


def test_equalling_a_record_does_not_beat_it():
    player = finish(finish(MemoryStore()).store)
    assert player.screen == "Game over"
    assert UiEvent.RECORD not in player.events


def test_a_damaged_file_is_named_and_kept_and_does_not_block_play():
    store = MemoryStore({"settings.json": b"{"})
    player = finish(store)
    [warning] = player.warnings
    assert "settings.json" in warning
    assert player.view.score > 0
    assert store.blobs["settings.json"] == b"{"
    assert player.area_of("The record could not be saved.")


def test_a_failed_save_warns_and_is_made_good_at_the_next_change():
    store = MemoryStore()
    store.save_failure = "the disk is full"
    player = finish(store)
    [warning] = [warning for warning in player.warnings if "settings.json" in warning]
    assert "the disk is full" in warning
    store.save_failure = None
    player.tap("m")
    assert player.saved["high_score"] == player.view.score


def test_a_front_ends_warning_is_shown_for_a_while_and_play_goes_on(playing):
    playing.send(WarningMessage("No sound."))
    playing.tap("m", "m")
    playing.wait(5)
    assert (playing.screen, playing.warnings) == ("play", ["No sound."])
    playing.wait(15)
    assert playing.warnings == []


def test_m_silences_and_restores_the_sound(playing):
    playing.tap("m")
    assert (playing.frame.volume, playing.saved["settings"]["muted"]) == (0, True)
    playing.tap("m")
    assert (playing.frame.volume, playing.saved["settings"]["muted"]) == (0.7, False)


def test_each_switch_is_saved_when_changed(player):
    player.choose("Settings")
    for label, name in (
        ("Mute", "muted"),
        ("Reduced motion", "reduced_motion"),
        ("High contrast", "high_contrast"),
    ):
        player.choose(label)
        assert player.item(label).on is player.saved["settings"][name] is True


def test_a_held_key_runs_the_volume_to_either_end(player):
    player.choose("Settings")
    player.select("Volume")
    for key, end in (("left", 0), ("right", 1)):
        player.press(key)
        player.wait(3)
        player.release(key)
        assert player.frame.volume == player.saved["settings"]["master_volume"] == end
