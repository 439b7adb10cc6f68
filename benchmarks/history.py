"""Opening a history of 10,000 games, and what saving a six-hour game costs a frame."""

import sys
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from bench import percentile, report

from prism_stack import MARATHON, Action, Game
from prism_stack.replay.recorded_game import StartConfig
from prism_stack.replay.recorder import Recorder
from prism_stack.storage.archive import Archive
from prism_stack.storage.file_store import FileStore

GAMES = 10_000
SIX_HOURS = 6 * 3600 * 120
TICKS_A_PRESS = 24  # five presses a second
FRAME_MS = 1000 / 60
DRAWING_MS = 4
VIEW = Game(MARATHON, seed=1).view()


def recorder_of(number: int, ticks: int) -> Recorder:
    """Storage never plays a replay through, so these inputs need not make a real game."""
    start = StartConfig("marathon", MARATHON, number, 1, None, None)
    recorder = Recorder(start, f"{number:016x}", "2026-03-01T10:20:30Z")
    for tick, action in zip(range(0, ticks, TICKS_A_PRESS), cycle(Action)):
        recorder.press(tick, action)
        recorder.release(tick + 9, action)
    return recorder


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def open_history(folder: Path) -> float:
    """Return the milliseconds until the list of games is ready."""
    start = time.perf_counter()
    with closing(FileStore(folder)) as store:
        archive = Archive(store)
        archive.refresh_history()
        while archive.history is None:
            time.sleep(0.002)
        elapsed = time.perf_counter() - start
        wait_for_jobs(store)  # the index is saved after the list is shown
    assert len(archive.history) == GAMES
    return elapsed * 1000


def wait_for_jobs(store: FileStore) -> None:
    done = Event()
    store.submit_steps(done.set() for _ in range(1))
    done.wait()


def frame() -> float:
    """Wait for a frame's turn and draw it. Return how long after its turn it was ready."""
    due = time.perf_counter() + (FRAME_MS - DRAWING_MS) / 1000
    time.sleep((FRAME_MS - DRAWING_MS) / 1000)
    drawn = time.thread_time() + DRAWING_MS / 1000
    while time.thread_time() < drawn:
        pass
    return (time.perf_counter() - due) * 1000


def worst_frame(store: FileStore) -> float:
    done = Event()
    store.submit(done.set)
    worst = frame()
    while not done.is_set():
        worst = max(worst, frame())
    return worst


def measure(folder: Path) -> bool:
    (folder / "replays").mkdir()
    for number in range(GAMES):
        data = recorder_of(number, 0).replay(VIEW).to_bytes()
        (folder / f"replays/{number}.prism").write_bytes(data)
    rebuild = open_history(folder)
    opening = percentile([open_history(folder) for _ in range(5)], 50)
    recorder, view = recorder_of(GAMES, SIX_HOURS), replace(VIEW, ticks=SIX_HOURS, pieces=20_000)
    idle = max(frame() for _ in range(60))
    with closing(FileStore(folder)) as store:
        archive = Archive(store)
        archive.refresh_history()
        wait_for_jobs(store)
        calls, keeping = [], []
        for _ in range(5):
            calls.append(milliseconds(lambda: archive.save_game(recorder.replay(view))))
            keeping.append(worst_frame(store))
        archive.add_to_history(recorder.replay(view))
        filing = worst_frame(store)
    assert not archive.take_warnings()
    results = [
        report("history opens (base: rebuilt)", opening, rebuild, 200, "ms"),
        report("keep, for the caller, worst", max(calls), 0, FRAME_MS - DRAWING_MS, "ms"),
        report("worst frame while keeping", max(keeping), idle, FRAME_MS, "ms"),
        report("worst frame while filing", filing, idle, FRAME_MS, "ms"),
    ]
    return all(results)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(not measure(Path(scratch)))
