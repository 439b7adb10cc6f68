"""Measures how long a player waits for the review of a 300-piece game in each front end."""

import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter, sleep

import pygame
from bench import DESIGN
from web_frame import game_page

from prism_stack import MARATHON, Replay
from prism_stack.app.app import App
from prism_stack.app.framework.options import Options
from prism_stack.app.outputs.frame import Display
from prism_stack.app.screens.replay_actions import open_review
from prism_stack.frontends.terminal.cells import TerminalInfo
from prism_stack.frontends.terminal.painter import TerminalPainter
from prism_stack.frontends.terminal.screen import TerminalScreen
from prism_stack.frontends.window import fonts
from prism_stack.frontends.window.painter import WindowPainter
from prism_stack.scene.pixel_theme import Device
from prism_stack.scene.stage import Stage
from prism_stack.storage.profile import Profile

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.simulated_players import bot, record
from support.stores import MemoryStore

_OPEN = """
from prism_stack.app.screens.replay_actions import open_review
from prism_stack.frontends.web.bridge import current
from prism_stack.replay.replay import Replay
open_review(current.app._context, lambda: Replay.from_bytes(text.encode(), "game"))

def is_done():
    return current.frame.display.page.items[0].figures[0].label == "Accuracy"
"""


def on_the_desktop(replay: Replay, paint: Callable[[Display], object]) -> float:
    """Run and paint 60 frames a second; return the seconds until the findings show."""
    app, start = App(Profile(MemoryStore()), Options()), perf_counter()
    open_review(app._context, lambda: replay)
    while True:
        now = perf_counter()
        display = app.frame(round(now * 1e6)).display
        paint(display)
        if display.page.items[0].figures[0].label == "Accuracy":
            return perf_counter() - start
        sleep(max(now + 1 / 60 - perf_counter(), 0))


def in_browser(replay: Replay) -> float:
    with game_page() as page:
        page.wait_for_timeout(5000)  # a player has been here for longer, so the sounds are ready
        page.evaluate("text => pyodide.globals.set('text', text)", replay.to_bytes().decode())
        start = perf_counter()
        page.evaluate("code => pyodide.runPython(code)", _OPEN)
        page.wait_for_function("pyodide.runPython('is_done()')", polling=50)
        return perf_counter() - start


def measure() -> bool:
    replay = record(MARATHON, 1, bot("novice"), 300)
    window, surface, terminal = WindowPainter(DESIGN), pygame.Surface(DESIGN), TerminalPainter()
    stage, screen = (
        Stage("prism", Device(window.viewport, fonts.measure, False, False, False)),
        TerminalScreen(),
    )
    painters = {
        "window": lambda shown: window.paint(surface, stage.scene(shown)),
        "terminal": lambda shown: terminal.paint(
            screen.draw(shown, TerminalInfo(80, 24, 256, False))
        ),
    }
    waits = {name: on_the_desktop(replay, paint) for name, paint in painters.items()}
    waits["browser"] = in_browser(replay)
    for name, seconds in waits.items():
        print(
            f"{name}: the findings on {replay.result.pieces} pieces in {seconds:.1f} s (target 3)"
        )
    return max(waits.values()) <= 3


if __name__ == "__main__":
    sys.exit(not measure())
