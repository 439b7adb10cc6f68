"""The real command in a real window, with real keys and clicks."""

import json
import signal
import time
from datetime import date

import pytest

from prism_stack import Replay
from prism_stack.app.inputs.events import KeyLabels, System
from support.desktop import SCREEN, wait_until
from support.pictures import lit_cells, locked_cells
from support.player import SEED, Player, store_with

MARATHON = ("--mode", "marathon", "--seed", SEED)


def wait_for_stack(window, reference):
    expected = locked_cells(reference.view)
    wait_until(
        lambda: lit_cells(window.screenshot(), reference, range(12, 20)) == expected,
        "the same stack",
    )


@pytest.fixture
def player():
    """A player with the real date, since the command's title names today's challenge."""
    return Player(today=date.today)


def test_a_whole_game_leaves_a_record_for_the_next_start(desktop, tmp_path, player):
    window = desktop.launch("--seed", SEED, "--data-dir", tmp_path)
    assert window.title == "Prism Stack"
    # The window opens under the pointer, which must not take the choice away from Marathon.
    window.tap(player, "right")
    window.wait_to_show(player, "Level 2")
    window.tap(player, "left")
    window.click(player, "Marathon")
    window.wait_to_show(player, "Hard drop")
    # Holding brings in a fresh piece, so the time until now does not count.
    window.tap(player, "c", *["left"] * 3, "space", "up", *["right"] * 3, "space", "z", "space")
    desktop.tap(*["space"] * player.lose())
    score = player.view.score
    player.wait(3)
    window.click(player, "Title")
    window.click(player, "Quit")
    status, output, errors = window.finish()
    assert (status, errors) == (0, "")
    assert "Space hard drop" in output
    assert 1 <= len(output.splitlines()) <= 2
    assert json.loads((tmp_path / "settings.json").read_text())["high_score"] == score > 0

    window = desktop.launch("--data-dir", tmp_path)
    window.wait_to_show(Player(store_with(high_score=score), today=date.today), str(score))


@pytest.mark.parametrize(
    ("layout", "caps_lock", "printed"),
    [("us", True, "ZX"), ("de", False, "YX"), ("fr", False, "WX"), ("ru", False, "ЯЧ")],
)
def test_turn_keys_keep_their_place_and_hints_name_them_as_printed(
    desktop, tmp_path, playing, layout, caps_lock, printed
):
    desktop.set_layout(layout)
    if caps_lock:
        desktop.tap("caps lock")
    window = desktop.launch(*MARATHON, "--data-dir", tmp_path)
    # The hint bar is centred, so the place of one hint depends on all the others.
    hold = "\N{CYRILLIC CAPITAL LETTER ES}" if layout == "ru" else "C"
    playing.send(KeyLabels(dict(zip("zxc", printed + hold, strict=True))))
    window.wait_to_show(playing, " ".join(printed))
    window.tap(playing, "z", *["left"] * 3, "space", "x", *["right"] * 3, "space", "x", "space")
    wait_for_stack(window, playing)


def test_a_key_released_in_another_window_does_not_slide_the_piece(desktop, tmp_path, playing):
    other = desktop.launch("--data-dir", tmp_path)
    window = desktop.launch(*MARATHON, "--data-dir", tmp_path)
    window.wait_to_show(playing, "Hard drop")
    desktop.xdotool("mousemove", 0, 0)  # where it points at no button of the pause menu
    desktop.press("right")
    other.activate()
    playing.send(System.INTERRUPTED)
    desktop.release("right")
    window.activate()
    window.wait_to_show(playing, "Resume")
    window.tap(playing, "escape", "c")
    time.sleep(0.3)  # twice the delay after which a held key repeats
    window.tap(playing, "space")
    wait_for_stack(window, playing)


def test_clicks_land_in_full_screen_and_back_and_after_a_resize(desktop, tmp_path, player):
    window = desktop.launch("--data-dir", tmp_path)
    first_size = window.size
    assert first_size[0] < SCREEN[0]
    assert first_size[1] < SCREEN[1]
    window.wait_to_show(player, "Settings")

    desktop.tap("f11")
    wait_until(lambda: window.size == SCREEN, "full screen")
    player.send(System.HAS_FULL_SCREEN)
    window.click(player, "Settings")
    window.click(player, "High contrast")

    desktop.tap("f11")
    wait_until(lambda: window.size == first_size, "the first size")
    window.click(player, "Mute")

    window.resize((400, 700))
    window.click(player, "Reduced motion")
    window.resize((1000, 300))
    window.click(player, "Back")
    window.click(player, "Quit")
    assert window.finish()[0] == 0
    saved = json.loads((tmp_path / "settings.json").read_text())["settings"]
    assert saved["high_contrast"] is saved["muted"] is saved["reduced_motion"] is True


def test_with_no_sound_device_it_says_so_once_and_plays_on(desktop, tmp_path, playing):
    nowhere = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(tmp_path / "absent" / "out")}
    window = desktop.launch(*MARATHON, "--data-dir", tmp_path, **nowhere)
    window.wait_to_show(playing, "Hard drop")
    window.tap(playing, "space")
    wait_for_stack(window, playing)
    window.tap(playing, "escape")
    window.click(playing, "Title")
    window.click(playing, "Quit")
    status, _, errors = window.finish()
    assert status == 0
    assert errors.count("No sound device") == 1


def test_a_key_held_while_focus_returns_does_not_resume(desktop, tmp_path, playing):
    window = desktop.launch("--mode", "marathon", "--seed", SEED, "--data-dir", tmp_path)
    window.wait_to_show(playing, "Hard drop")
    desktop.xdotool("mousemove", 0, 0)  # where it points at no button of the pause menu
    desktop.xdotool("getactivewindow", "windowminimize", "--sync")
    wait_until(lambda: not desktop.xdotool("getactivewindow", check=False), "focus to leave")
    playing.send(System.INTERRUPTED)
    playing.wait(1)
    desktop.press("enter")
    window.activate()
    window.wait_to_show(playing, "PAUSED")
    desktop.release("enter")
    time.sleep(0.6)  # an unasked pause ignores the arrows at first
    window.tap(playing, "down", "down", "enter")
    window.wait_to_show(playing, "High contrast")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_in_mid_game_keeps_the_game(desktop, tmp_path, playing, ending):
    window = desktop.launch("--mode", "marathon", "--seed", SEED, "--data-dir", tmp_path)
    window.wait_to_show(playing, "Hard drop")
    window.tap(playing, "space", "m")
    window.wait_to_show(playing, "Sound off")
    window.signal(ending)
    assert window.finish()[0] == 0
    assert Replay.load(tmp_path / "saves" / "marathon.prism").result.pieces == 1
