"""The real game in a real window, on a clock that the benchmark advances, and a simple bot."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import pairwise, product
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import Size

from prism_stack import MARATHON, Action, Game, View
from prism_stack.app.app import App
from prism_stack.app.framework.options import Options
from prism_stack.app.inputs.events import Input
from prism_stack.app.outputs.frame import Frame
from prism_stack.frontends.speakers import Speakers
from prism_stack.frontends.window.keyboard import KEY_NAMES
from prism_stack.frontends.window.loop import WindowLoop
from prism_stack.frontends.window.window import Window
from prism_stack.shell.shell import Shell
from prism_stack.storage.file_store import FileStore
from prism_stack.storage.profile import Profile

import pygame  # isort: skip - after the front end, which hides its banner

_SCANCODES = {name: code for code, name in KEY_NAMES.items()}
_KEYS = {Action.LEFT: "left", Action.RIGHT: "right", Action.ROTATE_CW: "up"}
_TALL_STACK_ROWS = 12
_IN_A_MARATHON = Options("marathon", seed=424242)


class RecordingApp(App):
    """An app that keeps its last frame, and counts its events by type."""

    last_frame: Frame

    def __init__(self, profile: Profile, options: Options = _IN_A_MARATHON) -> None:
        super().__init__(profile, options)
        self.event_counts: Counter[str] = Counter()

    def frame(self, now_us: int, inputs: Sequence[Input] = ()) -> Frame:
        self.last_frame = super().frame(now_us, inputs)
        self.event_counts.update(type(each).__name__ for each in self.last_frame.events)
        return self.last_frame

    @property
    def view(self) -> View:
        assert self.last_frame.display.field
        return self.last_frame.display.field.view


class WindowHarness:
    """The window's loop, which a benchmark runs one step at a time."""

    def __init__(self, app: RecordingApp, window: Window, speakers: Speakers, size: Size) -> None:
        self.app = app
        self.pygame_window = window._window
        self.pygame_window.size, self.pygame_window.position = size, (0, 0)
        self.shell = Shell(app)
        self._loop = WindowLoop(self.shell, window, speakers)
        self._now_us = self._wanted_us = 0
        while speakers.busy or window.painter.size != size:
            self.step()

    def step(self, elapsed_us: int | None = None) -> None:
        """Run one step after this much time, or by default after the time that the loop wants."""
        self._now_us += self._wanted_us if elapsed_us is None else elapsed_us
        self._wanted_us = 1_000_000 // self._loop.step(self._now_us)


@contextmanager
def temporary_profile() -> Iterator[Profile]:
    with TemporaryDirectory() as folder, closing(FileStore(Path(folder))) as store:
        yield Profile(store)


@contextmanager
def playing(size: Size, options: Options = _IN_A_MARATHON) -> Iterator[WindowHarness]:
    with (
        temporary_profile() as profile,
        closing(Window()) as window,
        closing(Speakers()) as speakers,
    ):
        yield WindowHarness(RecordingApp(profile, options), window, speakers, size)


def tap(key: str) -> None:
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.Event(kind, scancode=_SCANCODES[key], key=0, mod=0))


def busy_game(harness: WindowHarness, frames: int) -> Iterator[None]:
    """Press keys for about four pieces a second. The caller makes two passes at each yield."""
    keys: list[str] = []
    for number in range(frames):
        if not harness.app.last_frame.playing:
            raise SystemExit("The benchmark's game ended early, so its figures would mislead.")
        if number % 3 == 0 and harness.app.view.piece:
            keys = keys or plan_keys(harness.app.view)
            tap(keys.pop(0))
        yield


def plan_keys(view: View) -> list[str]:
    """Return the keys for one piece. The bot stacks high with the last column open, then clears."""
    assert view.piece
    start = Game(MARATHON, seed=0, board=view.rows, queue=view.piece.kind)
    filled = {(x, y) for y, row in enumerate(view.rows) for x in range(10) if row[x] != "."}
    building = sum(bool(row.strip(".")) for row in view.rows) < _TALL_STACK_ROWS

    def cost(actions: list[Action]) -> float:
        game = start.copy()
        game.tap(*actions)
        landed = game.view().ghost
        cells = filled.union(landed)
        rows = [y for y in range(-4, 20) if any((x, y) not in cells for x in range(10))]
        columns = [[(x, y) in cells for y in rows] + [True] for x in range(10)]
        tops = [column.index(True) for column in columns]
        holes = sum(c[top:].count(False) for c, top in zip(columns, tops, strict=True))
        bumps = sum(abs(a - b) for a, b in pairwise(tops[:9]))
        cells_in_well = building * sum(x == 9 for x, _ in landed)
        return (
            12 * holes + bumps + 8 * cells_in_well - sum(y for _, y in landed) / 2 + 2 * len(rows)
        )

    moves = [
        [Action.ROTATE_CW] * turns + [Action.LEFT if shift < 0 else Action.RIGHT] * abs(shift)
        for turns, shift in product(range(4), sorted(range(-5, 6), key=abs))
    ]
    return [*(_KEYS[action] for action in min(moves, key=cost)), "space"]
