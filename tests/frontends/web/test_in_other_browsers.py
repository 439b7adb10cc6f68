"""A short game in Firefox and in WebKitGTK."""

import json
import subprocess

import pygame
import pytest

from prism_stack.commands import verify
from support.desktop import COMMAND, wait_until
from support.other_browsers import DesktopTab, open_firefox, open_webkit, remote_page
from support.programs import require

STATE_ONCE_LOADED = """new Promise((done) => setInterval(() => {
  const state = document.body?.dataset.state;
  if (state === "playing" || state === "failed") done(state);
}, 100))"""


@pytest.fixture
def page(desktop, tmp_path):
    require("npm")
    subprocess.run([*COMMAND, "web", "--export", tmp_path / "site"], check=True, timeout=300)
    with remote_page(tmp_path / "site") as page:
        yield page


@pytest.mark.parametrize(
    "open_browser", [open_firefox, pytest.param(open_webkit, marks=pytest.mark.webkit)]
)
def test_a_whole_game_by_keys_verifies_on_the_desktop(
    open_browser, desktop, page, tmp_path, capsys
):
    (tmp_path / "home").mkdir()
    open_browser(desktop, page, tmp_path / "home")
    assert page.evaluate(STATE_ONCE_LOADED) == "playing", page.evaluate("faults")
    wait_until(lambda: page.evaluate("document.hasFocus()"), "the page to get the keyboard")
    tab = DesktopTab(page, desktop)
    tab.wait_two_frames()

    tab.choose("Marathon")
    tab.wait_until(lambda: tab.eval_python("view is not None"))
    tab.lose(lambda: tab.tap("ArrowLeft", "KeyX", "ArrowRight", "Space"))
    outcome = tab.outcome
    page.evaluate("new Promise((done) => setTimeout(done, 1000))")  # a result ignores early keys
    tab.select("Download")
    pygame.image.save(desktop.screenshot(), tmp_path / "screenshot.png")
    tab.tap("Enter")
    replay = wait_until(lambda: page.evaluate("downloads[0]?.text()"), "the replay")

    (tmp_path / "game.prism").write_text(replay, encoding="utf-8")
    assert verify.run(tmp_path / "game.prism", as_json=True) == 0
    facts = json.loads(capsys.readouterr().out)
    assert facts["rules"] == "marathon/1"
    assert facts["pieces"] >= 5  # the fewest that can fill twenty rows
    assert facts["score"] > 0
    assert outcome.items() <= facts.items()
    assert page.evaluate("faults") == []
