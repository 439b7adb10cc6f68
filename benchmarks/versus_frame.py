"""Measures a busy frame of a match against Quartz beside one of Marathon, by turns.

The same scripted player plays both, in the window and then in Chromium. The bot's thinking is part
of the frame. Frames of a countdown, or of the end of a round, are left out.
"""

import json
import sys
from collections.abc import Callable
from time import perf_counter

from bench import DESIGN, own_screen, percentile, report
from playwright.sync_api import Page
from web_frame import (
    THIS_CHECKOUT,
    exported_site,
    frames_in_trace,
    game_page,
    place_piece,
    start_game,
    summary,
)
from window_harness import plan_keys, playing, tap

from prism_stack.app.framework.options import Options

TURNS = 3
FRAMES = 2400
PIECES = 100
LIMIT_RATIO = 2
SEED = 424242


def in_window(mode: str) -> list[float]:
    times: list[float] = []
    keys: list[str] = []
    with playing(DESIGN, Options(mode, seed=SEED, bot="quartz")) as harness:
        while len(times) < FRAMES:
            display = harness.app.last_frame.display
            assert display.field
            is_busy = not (display.page or display.field.countdown or display.field.banner)
            if display.page:
                tap("r")
            elif not is_busy or not display.field.view.piece:
                keys = []
            elif len(times) % 3 == 0:
                keys = keys or plan_keys(display.field.view)
                tap(keys.pop(0))
            start = perf_counter()
            harness.step()
            harness.step()
            if is_busy:
                times.append((perf_counter() - start) * 1000)
        print(f"  {mode:<9}{summary(times)}   {harness.app.event_counts['GarbageRose']} rises")
    return times


def in_browser(page: Page, mode: str) -> list[float]:
    """Trace one round after another, until enough pieces have been placed."""
    start_game(page, mode)
    browser, times, placed = page.context.browser, [], 0
    assert browser
    while placed < PIECES:
        screen, _, kind, _ = json.loads(page.evaluate("look()"))
        if screen != "play":
            page.keyboard.press("Escape" if screen == "Paused" else "KeyR")
        if screen != "play" or not kind:
            page.wait_for_timeout(100)
            continue
        browser.start_tracing(page=page, categories=["devtools.timeline"])
        while placed < PIECES and place_piece(page):
            placed += 1
        times += frames_in_trace(browser.stop_tracing())
    print(f"  {mode:<9}{summary(times)}   {len(times)} frames")
    return times


def compare(name: str, measure: Callable[[str], list[float]]) -> bool:
    print(name)
    solo, versus = [], []
    for _ in range(TURNS):
        solo += measure("marathon")
        versus += measure("versus")
    baseline = percentile(solo, 99)
    return report(f"{name}: p99", percentile(versus, 99), baseline, LIMIT_RATIO * baseline, "ms")


def main() -> bool:
    with own_screen(DESIGN):
        window_met = compare("window", in_window)
    site = exported_site(THIS_CHECKOUT)

    def in_a_new_page(mode: str) -> list[float]:
        with game_page(site) as page:
            return in_browser(page, mode)

    return compare("browser", in_a_new_page) and window_met


if __name__ == "__main__":
    sys.exit(not main())
