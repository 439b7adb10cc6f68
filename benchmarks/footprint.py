"""Measures processor use on still screens and peak memory in play, beside a bare window's.

Each figure is measured in a new process. The game is imported inside the functions, so that the
bare window's memory does not include it.
"""

import re
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from bench import DESIGN, own_screen, report

SCREEN = (1440, 900)  # on which the game opens at 1280x800
SETTLING_SECONDS = 4  # for the confetti to fall
STILL_SECONDS = 4
FRAMES = 1200


class CpuMeter:
    """A meter of the percentage of a core that all threads use, once the screen has settled."""

    def __init__(self) -> None:
        self._begins = time.perf_counter() + SETTLING_SECONDS
        self._used_before = self.percent = 0.0

    def done(self) -> bool:
        elapsed = time.perf_counter() - self._begins
        if elapsed <= 0:
            self._used_before = time.process_time()
        else:
            self.percent = 100 * (time.process_time() - self._used_before) / elapsed
        return elapsed >= STILL_SECONDS


def peak_megabytes() -> float:
    peak = re.search(r"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_text())
    assert peak
    return int(peak[1]) * 1024 / 1e6


def bare() -> tuple[float, float]:
    import prism_stack.frontends  # noqa: F401 - hides pygame's banner

    import pygame  # isort: skip

    pygame.display.init()
    window = pygame.Window("Bare", DESIGN)
    window.get_surface().fill("navy")
    window.flip()
    meter = CpuMeter()
    while not meter.done():
        pygame.event.get()
        time.sleep(1 / 60)
    return meter.percent, peak_megabytes()


def still(key: str) -> float:
    """Run the game's own loop, pressing `key` until play stops."""
    from unittest.mock import patch

    from window_harness import RecordingApp, tap, temporary_profile

    from prism_stack.app.inputs.events import Input, System
    from prism_stack.app.outputs.frame import Frame
    from prism_stack.frontends.speakers import Speakers
    from prism_stack.frontends.window import loop

    speakers = Speakers()

    class Metered(RecordingApp):
        """An app that stops play, and quits once the still screen has been measured."""

        meter: CpuMeter

        def frame(self, now_us: int, inputs: Sequence[Input] = ()) -> Frame:
            frame = super().frame(now_us, inputs)
            if frame.playing:
                tap(key)
            if frame.playing or speakers.busy:
                self.meter = CpuMeter()
            elif self.meter.done():
                super().frame(now_us, [System.QUIT])
            return frame

    with temporary_profile() as profile, patch.object(loop, "Speakers", lambda: speakers):
        app = Metered(profile)
        loop.run(app, on_open=lambda: None)
    if (app.view.phase == "over") != (key == "space"):
        raise RuntimeError("The game stopped on the wrong screen.")
    return app.meter.percent


def memory() -> float:
    """Play a busy game, then lose it."""
    from window_harness import busy_game, playing, tap

    with playing(DESIGN) as harness:
        for _ in busy_game(harness, FRAMES):
            harness.step()
            harness.step()
        while harness.app.last_frame.playing:
            tap("space")
            harness.step()
        for _ in range(240):
            harness.step()
    return peak_megabytes()


def measure() -> bool:
    # Each figure gets a new process, which imports only what it needs.
    with (
        own_screen(SCREEN),
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        bare_percent, bare_megabytes = pool.submit(bare).result()
        results = [
            report("pause, of a core", pool.submit(still, "p").result(), bare_percent, 5, "%"),
            report(
                "game over, of a core", pool.submit(still, "space").result(), bare_percent, 5, "%"
            ),
            report("peak memory", pool.submit(memory).result(), bare_megabytes, 150, "MB"),
        ]
    return all(results)


if __name__ == "__main__":
    sys.exit(not measure())
