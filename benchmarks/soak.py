"""Checks that memory and frame cost stay flat through two hours of bot play in the window.

`watch` leaves the Watch screen running. `record` has the bot play each mode in turn as a player
would, with saves and replays, and `matches` has it play on the ladder. `room` has it play in one
room, whose server runs in the same process. `lessons` goes through the course. A frame moves the
clock on by a tenth of a second, and so holds twelve ticks of the bot's thinking; music plays at its
real speed.
"""

import gc
import re
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import repeat
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from time import process_time
from typing import NamedTuple

from bench import DESIGN, own_screen
from window_harness import RecordingApp, WindowHarness, temporary_profile

from prism_stack.app.framework.options import Options
from prism_stack.app.inputs.events import Key
from prism_stack.app.outputs.frame import Frame
from prism_stack.engine.placement import placement_at
from prism_stack.frontends.speakers import Speakers
from prism_stack.frontends.window.keyboard import KEY_NAMES
from prism_stack.frontends.window.window import Window

import pygame  # isort: skip - after the front end, which hides its banner

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.network import FakeNetwork
from support.player import Player
from support.soak import lessons, matches, record, room, watch

PLAYS = {play.__name__: play for play in (watch, record, matches, room, lessons)}
SCANCODES = {name: code for code, name in KEY_NAMES.items()}
PERIODS = 12
EARLY, LATE = slice(2, 5), slice(-3, None)  # caches fill in the first periods


class SoakReading(NamedTuple):
    """The measurements at the end of one period."""

    megabytes: float
    objects: int
    frame_ms: float


MAX_GROWTH = SoakReading(megabytes=1.05, objects=1.05, frame_ms=1.25)


class PlayerAtTheWindow(Player):
    """A player whose keys go through SDL's queue, and whose frames go through the real loop."""

    def __init__(self, harness: WindowHarness, network: FakeNetwork) -> None:
        self.app, self._harness, self.network = harness.app, harness, network
        self.events = []
        self.frames = self.frames_with_music = self._now_us = 0

    @property
    def frame(self) -> Frame:
        return self.app.last_frame

    def step(self, elapsed_us: int, *keys: Key) -> None:
        for key in keys:
            kind = pygame.KEYDOWN if key.down else pygame.KEYUP
            pygame.event.post(pygame.Event(kind, scancode=SCANCODES[key.name], key=0, mod=0))
        self._now_us += elapsed_us
        self.network.step(elapsed_us / 1000)
        self._harness.step(elapsed_us)
        self.frames += 1
        self.frames_with_music += bool(self.frame.music and not self.frame.music.paused)


def resident_megabytes() -> float:
    resident = re.search(r"VmRSS:\s*(\d+) kB", Path("/proc/self/status").read_text())
    assert resident
    return int(resident[1]) * 1024 / 1e6


def stays_flat(play: Callable[[Player, int], None], minutes: int) -> bool:
    print(f"{play.__name__}\nminutes  resident MB  Python objects  processor ms a frame")
    readings = []
    with (
        temporary_profile() as profile,
        closing(Window()) as window,
        closing(Speakers()) as speakers,
    ):
        network = FakeNetwork()
        app = RecordingApp(profile, Options(network=network.access()))
        player = PlayerAtTheWindow(WindowHarness(app, window, speakers, DESIGN), network)
        for period in range(1, PERIODS + 1):
            began, frames = process_time(), player.frames
            play(player, minutes * 60 // PERIODS)
            frame_ms = 1000 * (process_time() - began) / (player.frames - frames)
            # The bot takes hours to fill this bounded cache, and a small leak could hide behind it.
            placement_at.cache_clear()
            gc.collect()
            readings.append(SoakReading(resident_megabytes(), sys.getallocatedblocks(), frame_ms))
            row = "{:7}{:13.1f}{:16,}{:22.2f}".format(period * minutes // PERIODS, *readings[-1])
            print(row, flush=True)
            if player.warnings:
                raise SystemExit(f"The figures would mislead: {player.warnings[0]}")
    print(
        f"{player.app.event_counts['Locked']:,} pieces, "
        f"{player.app.event_counts['Ended']} games ended, "
        f"{player.frames:,} frames, {player.frames_with_music / player.frames:.0%} with music"
    )
    flat = True
    for name, limit, *figures in zip(SoakReading._fields, MAX_GROWTH, *readings, strict=True):
        growth = median(figures[LATE]) / median(figures[EARLY])
        flat &= growth <= limit
        verdict = "flat" if growth <= limit else "GROWS"
        print(f"{name:<10} late / early {growth:.3f}   target <= {limit}   {verdict}", flush=True)
    return flat


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PLAYS, default=list(PLAYS))
    parser.add_argument("--minutes", type=int, default=120, help="of game time, for each")
    asked = parser.parse_args()
    # Each has a process of its own, so that none inherits another's memory.
    pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with own_screen(DESIGN), pool:
        verdicts = list(pool.map(stays_flat, map(PLAYS.get, asked.only), repeat(asked.minutes)))
    sys.exit(not all(verdicts))
