"""A window, a terminal, Chromium and a bot in one room. The page is served over plain HTTP."""

import shutil
import time
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from prism_stack import Replay
from support.browser import QUIET_FLAGS, BrowserProfile
from support.programs import require
from support.server import COMMAND, running, serving
from support.tmux import Tmux

# A browser trusts only localhost, so under this name it withholds locks and the clipboard.
HOST_NAME = "desk.local"


@pytest.fixture(scope="module")
def server():
    require("chromium", "npm")
    with serving(has_site=True) as process:
        yield process


@pytest.fixture
def profile(server):
    flags = [*QUIET_FLAGS, f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        profile = BrowserProfile(browser, f"http://{HOST_NAME}:{server.port}/")
        profile.context.set_default_timeout(120_000)  # The server may still be building the site.
        yield profile
        browser.close()
    assert profile.faults == []


def lobby_names(tab):
    return tab.eval_python("[row[0] for row in getattr(page.items[0], 'rows', ())] if page else []")


def kept_match(folder):
    [path] = (folder / "replays").iterdir()
    return Replay.load(path).match


def test_all_four_finish_one_match_and_agree_on_it(server, profile, desktop, tmp_path):
    link, tab = f"{server.address}#FOURUP", profile.open().wait_for_state()
    tab.page.goto(f"{profile.address}#fourup")
    tab.wait_until(lambda: lobby_names(tab) == ["Player 1 (you)"])
    tab.select("Match")
    tab.tap("ArrowLeft")

    def joining(name):
        return "join", link, "--name", name, "--data-dir", str(tmp_path / name)

    with ExitStack() as stack:
        terminal = stack.enter_context(Tmux())
        terminal.start(*COMMAND, *joining("Terminal"), "--terminal")
        desktop.launch(*joining("Window"))
        bot = stack.enter_context(running(*joining("Bot"), "--bot", "feldspar"))
        tab.wait_until(lambda: len(lobby_names(tab)) == 4)
        tab.reload()
        tab.wait_until(lambda: "Player 1 (you)" in lobby_names(tab))
        terminal.wait_for("Ready")
        terminal.tap("enter")
        desktop.tap("enter")
        tab.choose("Ready")
        deadline = time.monotonic() + 90
        while not tab.eval_python("page and page.style == 'result'"):
            assert time.monotonic() < deadline, terminal.text
            if tab.eval_python("bool(view and view.ticks and view.phase != 'over')"):
                tab.tap("Space")
            terminal.tap("space", "left")
            desktop.tap("space")
            time.sleep(0.2)
        assert tab.screen == "Bot wins" and bot.communicate(timeout=30)[0].startswith("Bot wins.")
        terminal.wait_for("(?i)Bot wins")
        terminal.wait_until((tmp_path / "Window" / "replays").exists, "the window's replay")
    tab.select("Download")
    matches = [kept_match(tmp_path / name) for name in ("Terminal", "Window", "Bot")]
    matches.append(Replay.load(tab.download(tmp_path)).match)
    assert len({match.rounds for match in matches}) == 1
    assert sorted(match.options.seat for match in matches) == [0, 1, 2, 3]
    assert all(each.result.pieces > 3 for each in matches[0].rounds[0])


def test_plain_http_keeps_settings_and_games_copies_and_lets_one_tab_play(profile):
    tab = profile.open().wait_for_state()
    assert tab.page.evaluate("[isSecureContext, 'locks' in navigator]") == [False, False]
    tab.tap("m")
    tab.choose("Marathon")
    tab.lose(lambda: tab.tap("Space"))
    newer = profile.open().wait_for_state()
    assert "another tab" in tab.wait_for_state("failed").page.inner_text("#message")
    assert newer.eval_python("display.settings.muted") and not newer.warnings
    newer.choose("History")
    newer.wait_until(
        lambda: newer.eval_python("any(getattr(i, 'chosen', None) == 0 for i in page.items)")
    )
    newer.tap("Escape", "PageDown")
    newer.choose("Host", "Invite", "Copy link")
    newer.wait_until(lambda: "Link copied" in str(newer.notices))
    newest = profile.open().wait_for_state()
    newest.page.goto(f"{profile.address}#{newer.eval_python('current.app.room.code')}")
    newest.wait_until(lambda: lobby_names(newest) == ["Player 1 (you)"])
