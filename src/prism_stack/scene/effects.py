"""Motion that tells what just happened. Each effect is a pure function of an event's age."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import cos, pi, sin

from prism_stack.app.outputs.frame import Field, RecentEvent
from prism_stack.app.outputs.ui_events import UiEvent
from prism_stack.engine.events import Cleared, Ended, HardDropped, Levelled, Locked
from prism_stack.engine.rng import next_random
from prism_stack.scene.draw import Area, Box, Gradient, Shape, Sprite, Stamp
from prism_stack.scene.palette import ACCENT, PIECES, SPECTRUM, WHITE, faded, mix
from prism_stack.storage.settings import Settings

_NUDGE_MS = 110
_STREAK_MS = 200
_FLASH_MS = 140
_WIPE_MS = 150
_SPARK_MS = 650
_SWEEP_MS = 600
_CONFETTI_MS = 2600
_LONGEST_STREAK = 9


@lru_cache(maxsize=1024)
def scatter(number: int) -> tuple[float, float, float]:
    """Return three fractions that look random and are always the same for one number."""
    value = next_random(number)[0]
    return (value & 1023) / 1023, (value >> 10 & 1023) / 1023, (value >> 20 & 1023) / 1023


def nudge(recent: Sequence[RecentEvent]) -> int:
    """Return how far the last hard drop has pushed the well down."""
    for what, age_ms in reversed(recent):
        if isinstance(what, HardDropped) and age_ms < _NUDGE_MS:
            return 3 if age_ms < _NUDGE_MS / 2 else 1
    return 0


def rows_ended(recent: Sequence[RecentEvent], rows: int, over_ms: int) -> int:
    """Return how many rows the end of a game has reached, as it works up from the floor."""
    age_ms = next((age for what, age in recent if isinstance(what, Ended)), over_ms)
    return min(rows * age_ms // over_ms, rows)


def under_the_stack(field: Field, area: Area, settings: Settings) -> Iterator[Shape]:
    """The wipe goes here too: where rows vanish at once, it must not hide those that settle."""
    cell = area.width / field.rules.well.width
    for what, age_ms in field.recent:
        if isinstance(what, Cleared) and age_ms < _WIPE_MS:
            yield from _wipe(what, age_ms / _WIPE_MS, area, cell)
        elif (
            isinstance(what, HardDropped)
            and age_ms < _STREAK_MS
            and what.rows
            and not settings.reduced_motion
        ):
            yield from _streak(what, age_ms / _STREAK_MS, area, cell)


def over_the_stack(field: Field, area: Area, settings: Settings) -> Iterator[Shape]:
    cell = area.width / field.rules.well.width
    flashes: list[Shape] = []
    for what, age_ms in field.recent:
        match what:
            case Locked(cells=cells) if age_ms < _FLASH_MS:
                light = faded(WHITE, 0.6 * (1 - age_ms / _FLASH_MS))
                flashes += [
                    Box(area.x + x * cell, area.y + y * cell, cell - 1, cell - 1, light)
                    for x, y in cells
                ]
            case Cleared(rows=rows) if rows and age_ms < _SPARK_MS:
                flashes.clear()  # those cells are about to move
                yield from _sparks(what, age_ms, area, cell, settings.reduced_motion)
            case Levelled() if age_ms < _SWEEP_MS and not settings.reduced_motion:
                yield _sweep(age_ms / _SWEEP_MS, area)
    yield from flashes


@lru_cache(maxsize=128)
def _trail(kind: str, width: float, height: float) -> Sprite:
    color = PIECES[kind]
    return Sprite(width, height, [Gradient(0, 0, width, height, faded(color, 0), color)])


def _streak(drop: HardDropped, done: float, area: Area, cell: float) -> Iterator[Stamp]:
    trail = _trail(drop.kind, cell - 1, min(drop.rows, _LONGEST_STREAK) * cell)
    tops = dict(reversed(drop.cells))
    for x, y in tops.items():
        yield Stamp(trail, area.x + x * cell, area.y + y * cell - trail.height, 0.4 * (1 - done))


def _wipe(clear: Cleared, done: float, area: Area, cell: float) -> Iterator[Box]:
    gone = max(done - 0.25, 0) / 0.75  # the rows stand white for a moment first
    width = area.width / 2 * (1 - gone)
    for y in clear.rows:
        for x in (area.x, area.right - width):
            yield Box(x, area.y + y * cell, width, cell - 1, WHITE)


@lru_cache(maxsize=32)
def _spark(letter: str, side: int) -> Sprite:
    return Sprite(side, side, [Box(0, 0, side, side, mix(PIECES[letter], WHITE, 0.15), 1.5)])


def _sparks(clear: Cleared, age_ms: int, area: Area, cell: float, few: bool) -> Iterator[Stamp]:
    for y, letters in zip(clear.rows, clear.letters, strict=True):
        half = len(letters) / 2
        for x in (0, len(letters) - 1) if few else range(len(letters)):
            outward = (x + 0.5 - half) / half
            # A block sheds its spark when the wipe reaches it.
            done = (age_ms - abs(outward) * _WIPE_MS) / (_SPARK_MS - _WIPE_MS)
            if 0 <= done < 1:
                across, up, bulk = scatter(y % 4 * 64 + x)
                dx = 0.4 + (outward * 1.6 + across * 2 - 1) * done
                dy = 0.4 - (2 + up * 5) * done + 4.5 * done * done
                yield Stamp(
                    _spark(letters[x], 6 + 2 * round(2 * bulk)),
                    area.x + (x + dx) * cell,
                    area.y + (y + dy) * cell,
                    min(2 - 2 * done, 1),
                )


@lru_cache(maxsize=4)
def _band(width: float) -> Sprite:
    clear, light = faded(ACCENT, 0), mix(ACCENT, WHITE, 0.4)
    halves = Gradient(0, 0, width, 24, clear, light), Gradient(0, 24, width, 72, light, clear)
    return Sprite(width, 96, halves)


def _sweep(done: float, area: Area) -> Stamp:
    band = _band(area.width)
    y = area.y + (area.height - band.height) * (1 - done)
    return Stamp(band, area.x, y, 0.45 * sin(done * pi) ** 0.5)


def confetti(recent: Sequence[RecentEvent], area: Area, reduced_motion: bool) -> Iterator[Box]:
    """Celebrate a record with a fountain from the middle of `area`."""
    for what, age_ms in recent:
        if what is UiEvent.RECORD and age_ms < _CONFETTI_MS and not reduced_motion:
            done = age_ms / _CONFETTI_MS
            flown = 1 - (1 - done) ** 4
            for number in range(98):
                turn, speed, bulk = scatter(number)
                reach = (0.45 + speed * 0.55) * flown * area.width / 2
                x = area.center_x + cos(turn * 2 * pi) * reach
                y = area.center_y + sin(turn * 2 * pi) * reach * 0.65 + (120 + 200 * bulk) * done**2
                side = 8 + 3 * round(2 * bulk)
                color = faded(PIECES[SPECTRUM[number % 7]], min(3 - 3 * done, 1))
                yield Box(x, y - 60 * flown, side, side, color, 2)
