"""A short game in the Windows build of Python and SDL, which .ci/platforms installs."""

import json
import os
import time

import pygame
import pytest

from prism_stack.commands import verify
from support.desktop import wait_until
from support.player import SEED
from support.programs import require

pytestmark = pytest.mark.wine


def test_a_whole_game_verifies_on_linux_and_closing_gives_status_0(desktop, tmp_path, capsys):
    require("wine")
    python = os.environ.get("WINDOWS_PYTHON") or pytest.fail("run this through .ci/platforms")
    data = tmp_path / "data é"
    flags = ("--mode", "marathon", "--seed", SEED, "--data-dir", f"Z:{data}")
    with_pipes = ("bash", "-o", "pipefail", "-c", ': | "$@" 2>&1 | cat', "-")  # Wine needs them
    command = ("wine", python, "-m", "prism_stack", *flags)
    game = desktop.open(*with_pipes, *command, SDL_VIDEODRIVER="windows")

    def title():
        assert game.poll() is None, "the game has stopped; see programs.log"
        return desktop.xdotool("getactivewindow", "getwindowname", check=False)

    def replay_after_a_drop():
        desktop.tap("left", "x", "right", "space")
        return next(data.glob("replays/*.prism"), None)

    wait_until(lambda: title() == "Prism Stack", "the game's window", seconds=90)
    replay = wait_until(replay_after_a_drop, "a finished game")
    time.sleep(2)  # for the result to appear in the screenshot
    pygame.image.save(desktop.screenshot(), tmp_path / "screenshot.png")
    desktop.xdotool("key", "alt+F4")
    assert game.wait(timeout=20) == 0

    assert verify.run(replay, as_json=True) == 0
    facts = json.loads(capsys.readouterr().out)
    assert facts["rules"] == "marathon/1"
    assert facts["pieces"] >= 5  # the fewest that can fill twenty rows
    assert json.loads((data / "settings.json").read_bytes())["high_score"] == facts["score"] > 0
