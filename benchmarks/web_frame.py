"""Measures our Python and JavaScript in each frame of a busy game in Chromium.

Given the path of another checkout, it plays the same game in each by turns, and compares them.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from bench import DESIGN, percentile
from playwright.sync_api import Page, sync_playwright
from window_harness import plan_keys

from prism_stack import MARATHON, Game
from prism_stack.frontends.web.runtime import Files
from prism_stack.frontends.web.server import SiteServer

PIECES = 100
ROUNDS = 2
LIMIT_MS = 8
LIMIT_RATIO = 0.8
THIS_CHECKOUT = Path(__file__).parents[1]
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
if hasattr(current.app, "_services"):
    services, title = current.app._services, current.app._navigation.top
else:  # as in version 0.1.0
    services, title = current.app._context, current.app._context.screens[0]
services.options = services.options._replace(seed=424242)
if mode == "versus":
    services.options = services.options._replace(bot="quartz")
title.start(mode)

def look():
    field = current.frame.display.field
    view = field.view
    is_waiting = field.countdown or getattr(field, "banner", "")
    kind = view.piece.kind if view.piece and not is_waiting else None
    page = current.frame.display.page
    screen = page.title if page else "play" if current.frame.playing else "ended"
    return json.dumps([screen, view.rows, kind, view.lines])
"""


def exported_site(checkout: Path) -> Files:
    """Return the site that a checkout's own code builds."""
    if not (checkout / "src" / "prism_stack").is_dir():
        raise SystemExit(f"{checkout} is not a checkout of Prism Stack.")
    with TemporaryDirectory() as folder:
        subprocess.run(
            [sys.executable, "-m", "prism_stack", "web", "--export", folder],
            env=os.environ | {"PYTHONPATH": str(checkout / "src")},
            stdout=subprocess.DEVNULL,
            check=True,
        )
        paths = (path for path in Path(folder).rglob("*") if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@contextmanager
def game_page(files: Files | None = None) -> Iterator[Page]:
    chromium = shutil.which("chromium")
    if not chromium:
        raise SystemExit("This benchmark needs Chromium. On Debian: apt install chromium")
    files = files or exported_site(THIS_CHECKOUT)
    with SiteServer(files, 0) as server, sync_playwright() as playwright:
        Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=chromium, args=_FLAGS)
        page = browser.new_page(viewport={"width": DESIGN[0], "height": DESIGN[1]})
        page.goto(server.address)
        page.wait_for_selector("body[data-state=playing]", state="attached")
        yield page
        server.shutdown()


def start_game(page: Page, mode: str = "marathon") -> None:
    page.evaluate("code => pyodide.runPython(code)", f"mode = {mode!r}{_START}")
    page.evaluate("window.look = pyodide.globals.get('look'), null")
    while True:
        screen, _, kind, _ = json.loads(page.evaluate("look()"))
        if screen == "Paused":  # a busy machine has stalled the countdown
            page.keyboard.press("Escape")
        elif kind:
            return
        page.wait_for_timeout(50)


def play(page: Page) -> int:
    """Place about four pieces a second on a tall stack, with music, and return the lines made."""
    placed = 0
    while placed < PIECES:
        if place_piece(page):
            placed += 1
            continue
        screen, *_ = json.loads(page.evaluate("look()"))
        if screen == "Paused":  # a busy machine has stalled the game
            page.keyboard.press("Escape")
        elif screen != "play":
            raise SystemExit("The benchmark's game ended early, so its figures would mislead.")
    *_, lines = json.loads(page.evaluate("look()"))
    return lines


def place_piece(page: Page) -> bool:
    """Place the active piece, and tell whether there was one."""
    page.wait_for_timeout(_KEY_GAP_MS)
    screen, rows, kind, _ = json.loads(page.evaluate("look()"))
    if screen != "play" or not kind:
        return False
    view = Game(MARATHON, seed=0, board=rows, queue=kind).view()
    for key in plan_keys(view) if view.piece else ["space"]:
        page.keyboard.press(_CODES[key])
        page.wait_for_timeout(_KEY_GAP_MS)
    return True


def frame_times(name: str, files: Files) -> list[float]:
    """Play one game, and return the processor time of each frame in milliseconds."""
    with game_page(files) as page:
        start_game(page)
        browser = page.context.browser
        assert browser
        browser.start_tracing(page=page, categories=["devtools.timeline"])
        lines = play(page)
        times = frames_in_trace(browser.stop_tracing())
    print(f"  {name:<6} {summary(times)}   {len(times)} frames, {lines} lines", flush=True)
    return times


def frames_in_trace(trace: bytes) -> list[float]:
    # The game does all its work in this callback. Processor time leaves out other programs' turns.
    events = json.loads(trace)["traceEvents"]
    frames = [each for each in events if each["name"] == "FireAnimationFrame" and "tdur" in each]
    return [frame["tdur"] / 1000 for frame in frames]


def summary(times: list[float]) -> str:
    median, p99 = percentile(times, 50), percentile(times, 99)
    return f"median {median:4.1f}   p99 {p99:4.1f}   worst {max(times):5.1f} ms"


def measure(other: Path | None) -> bool:
    print(f"busy page frame: processor time, in games of {PIECES} hard drops")
    our_site = exported_site(THIS_CHECKOUT)
    if other is None:
        met = percentile(frame_times("this", our_site), 99) < LIMIT_MS
        print(f"  target: p99 < {LIMIT_MS} ms   {'met' if met else 'MISSED'}")
        return met
    other_site = exported_site(other)
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours += frame_times("this", our_site)
        theirs += frame_times("other", other_site)
    ratio = percentile(ours, 99) / percentile(theirs, 99)
    met = ratio <= LIMIT_RATIO
    print(f"all rounds\n  this   {summary(ours)}\n  other  {summary(theirs)}")
    print(f"  p99 ratio {ratio:.2f}; target: at most {LIMIT_RATIO}   {'met' if met else 'MISSED'}")
    return met


if __name__ == "__main__":
    sys.exit(not measure(Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else None))
