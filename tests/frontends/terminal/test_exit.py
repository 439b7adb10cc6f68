"""Tests that the terminal is restored however the game ends."""

import re
import signal
import sys

import pytest

from support.pseudo_terminal import (
    ALTERNATE_SCREEN,
    GAME,
    KITTY,
    ORDINARY,
    PROMPT,
    SILENT,
    PseudoTerminal,
)

CRASHING = """
from prism_stack.app.screens.play import PlayScreen
from prism_stack.cli import main
PlayScreen.key_down = lambda self, key: 1 / 0
raise SystemExit(main())
"""


@pytest.fixture
def console(request):
    with PseudoTerminal(getattr(request, "param", KITTY)) as console:
        yield console


def play(console, folder, command=GAME):
    """Start a game, and return the state in which it found the terminal."""
    found = console.state()
    console.start(*command, "--mode", "marathon", "--data-dir", folder)
    console.wait_for("SCORE")
    assert console.modes[ALTERNATE_SCREEN]
    assert console.state()["termios"] != found["termios"]
    if console.kind == KITTY:
        console.wait_until(lambda: console.state()["keyboard"] != found["keyboard"], "releases")
    return found


def assert_left_cleanly(console, found):
    assert console.finish() == 0
    assert console.state() == found
    assert len(console.text.strip().splitlines()) <= 1


@pytest.mark.parametrize("console", [SILENT, KITTY], indirect=True)
def test_quit(console, tmp_path):
    console.keyboard_flags = [int(console.kind == KITTY)]  # some shells use the protocol too
    found = play(console, tmp_path)
    console.tap("p")
    console.wait_for("PAUSED")
    console.press("q")
    assert_left_cleanly(console, found)


@pytest.mark.parametrize("console", [ORDINARY, KITTY], indirect=True)
def test_ctrl_c(console, tmp_path):
    found = play(console, tmp_path)
    console.press("ctrl+c")
    assert_left_cleanly(console, found)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal(console, tmp_path, name):
    found = play(console, tmp_path)
    console.signal(signal.Signals[name])
    assert_left_cleanly(console, found)


def test_a_crash_says_where_its_log_is(console, tmp_path):
    found = play(console, tmp_path, (sys.executable, "-c", CRASHING, "--terminal"))
    console.press("x")
    assert console.finish() == 1
    assert console.state() == found
    assert str(tmp_path / "error.log") in console.text.replace("\n", "")
    assert "Traceback" not in console.text


@pytest.mark.parametrize("console", [ORDINARY, KITTY], indirect=True)
def test_ctrl_z_gives_the_terminal_back_and_fg_repaints_a_paused_game(console, tmp_path):
    found = play(console, tmp_path)
    in_play = console.state() | {"text style": None}
    console.press("ctrl+z")
    console.wait_for(re.escape(PROMPT))
    assert console.state() == found
    console.tap("enter")
    console.wait_for("(?s)(?=.*PAUSED)(?=.*SCORE)")
    console.wait_until(
        lambda: console.state() | {"text style": None} == in_play, "the game's modes"
    )
    console.press("q")
    assert console.finish() == 0
    assert console.state() == found


@pytest.mark.parametrize(
    "script",
    ['exec "$@" </dev/null', 'exec "$@" >/dev/null', 'TERM=dumb exec "$@"'],
    ids=["input", "output", "dumb"],
)
def test_what_cannot_show_the_game_is_refused(console, tmp_path, script):
    found = console.state()
    console.start("sh", "-c", script, "sh", *GAME, "--data-dir", tmp_path)
    assert console.finish() == 1
    assert re.match("(?s)prism-stack: .*terminal", console.text)
    assert b"\x1b" not in console.output
    assert console.state() == found
