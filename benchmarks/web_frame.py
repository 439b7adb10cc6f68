"""Measures our Python and JavaScript in each frame of a busy game in Chromium."""

import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

from bench import DESIGN, percentile
from platformdirs import user_cache_path
from playwright.sync_api import Page, sync_playwright
from window_harness import plan_keys

from prism_stack import MARATHON, Game
from prism_stack.frontends.web import runtime, site
from prism_stack.frontends.web.server import SiteServer

PIECES = 100
LIMIT_MS = 8
_KEY_GAP_MS = 45
_CODES = {"left": "ArrowLeft", "right": "ArrowRight", "up": "ArrowUp", "space": "Space"}
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",  # or an imitation of one takes the processor
]

_START = """
import json
from prism_stack.frontends.web.bridge import current
services = current.app._services
services.options = services.options._replace(seed=424242)
current.app._navigation.top.start("marathon")

def look():
    field = current.frame.display.field
    view = field.view
    kind = view.piece.kind if view.piece and not field.countdown else None
    return json.dumps([current.frame.playing, view.rows, kind, view.lines])
"""


@contextmanager
def game_page() -> Iterator[Page]:
    chromium = shutil.which("chromium")
    if not chromium:
        raise SystemExit("This benchmark needs Chromium. On Debian: apt install chromium")
    cache = user_cache_path("prism-stack", appauthor=False)
    files = site.build(runtime.cached_runtime(cache), cache)
    with SiteServer(files, 0) as server, sync_playwright() as playwright:
        Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=chromium, args=_FLAGS)
        page = browser.new_page(viewport={"width": DESIGN[0], "height": DESIGN[1]})
        page.goto(server.address)
        page.wait_for_selector("body[data-state=playing]", state="attached")
        yield page
        server.shutdown()


def start_game(page: Page) -> None:
    page.evaluate("code => pyodide.runPython(code)", _START)
    page.evaluate("window.look = pyodide.globals.get('look'), null")
    page.wait_for_function("JSON.parse(look())[2]")


def play(page: Page) -> int:
    """Place about four pieces a second on a tall stack, with music, and return the lines made."""
    placed = lines = 0
    while placed < PIECES:
        page.wait_for_timeout(_KEY_GAP_MS)
        playing, rows, kind, lines = json.loads(page.evaluate("look()"))
        if not playing:
            raise SystemExit("The benchmark's game ended early, so its figures would mislead.")
        if not kind:
            continue
        for key in plan_keys(Game(MARATHON, seed=0, board=rows, queue=kind).view()):
            page.keyboard.press(_CODES[key])
            page.wait_for_timeout(_KEY_GAP_MS)
        placed += 1
    return lines


def measure() -> bool:
    with game_page() as page:
        start_game(page)
        browser = page.context.browser
        assert browser
        browser.start_tracing(page=page, categories=["devtools.timeline"])
        lines = play(page)
        events = json.loads(browser.stop_tracing())["traceEvents"]
    # The game does all its work in this callback. Processor time leaves out other programs' turns.
    frames = [each for each in events if each["name"] == "FireAnimationFrame" and "tdur" in each]
    worked, elapsed = ([frame[clock] / 1000 for frame in frames] for clock in ("tdur", "dur"))
    met = percentile(worked, 99) < LIMIT_MS
    print(f"busy page frame: {len(frames)} frames, {PIECES} hard drops, {lines} lines")
    for name, times in (("processor", worked), ("elapsed", elapsed)):
        median, p99 = percentile(times, 50), percentile(times, 99)
        print(f"  {name:<10} median {median:4.1f}   p99 {p99:4.1f}   worst {max(times):5.1f} ms")
    print(f"  target: processor p99 < {LIMIT_MS} ms   {'met' if met else 'MISSED'}")
    return met


if __name__ == "__main__":
    sys.exit(not measure())
