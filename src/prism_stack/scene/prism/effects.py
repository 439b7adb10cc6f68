"""Motion in the well that tells what just happened. Each effect depends only on an event's age."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import pi, sin

from prism_stack.app.outputs.frame import Field, RecentEvent
from prism_stack.engine.events import Cleared, GarbageRose, HardDropped, Levelled, Locked
from prism_stack.scene.blocks import scatter
from prism_stack.scene.draw import Box, Gradient, Polygon, Shape, Sprite, Stamp
from prism_stack.scene.geometry import Area
from prism_stack.scene.palette import ACCENT, BAD, PIECES, WHITE, faded, mix

_NUDGE_MS = 110
_STREAK_MS = 160
_FLASH_MS = 140
_WIPE_MS = 150
_SHARD_MS = 650
_SWEEP_MS = 600
_RISE_MS = 260
_LONGEST_STREAK = 6
# The corners of four different splinters, in a unit square.
_SHARD_SHAPES = (
    ((0.5, 0), (1, 0.9), (0, 1)),
    ((0.2, 0), (0.8, 0.6), (0.1, 1)),
    ((0, 0.3), (1, 0), (0.6, 1)),
    ((0.7, 0), (0.9, 1), (0.3, 0.8)),
)


@lru_cache(maxsize=256)
def shard(color: str, side: int, shape: int) -> Sprite:
    corners = tuple((x * side, y * side) for x, y in _SHARD_SHAPES[shape])
    return Sprite(side, side, [Polygon(corners, color)])


def nudge(recent: Sequence[RecentEvent]) -> int:
    """Return how far the last hard drop has pushed the well's floor down."""
    for event, age_ms in reversed(recent):
        if isinstance(event, HardDropped) and age_ms < _NUDGE_MS:
            return 4 if age_ms < _NUDGE_MS / 2 else 2
    return 0


def under_the_stack(field: Field, area: Area, reduced_motion: bool) -> Iterator[Shape]:
    """The wipe goes here too: where rows vanish at once, it must not hide those that settle."""
    cell = area.width / field.rules.well.width
    for event, age_ms in field.recent:
        if isinstance(event, Cleared) and age_ms < _WIPE_MS:
            yield from _wipe(event, age_ms / _WIPE_MS, area, cell)
        elif isinstance(event, HardDropped) and age_ms < _STREAK_MS and not reduced_motion:
            yield from _streak(event, age_ms / _STREAK_MS, area, cell)


def over_the_stack(field: Field, area: Area, reduced_motion: bool) -> Iterator[Shape]:
    cell = area.width / field.rules.well.width
    flashes: list[Shape] = []
    for event, age_ms in field.recent:
        if isinstance(event, Locked) and age_ms < _FLASH_MS:
            light = faded(WHITE, round(0.6 * (1 - age_ms / _FLASH_MS), 1))
            flashes += [
                Box(area.x + x * cell, area.y + y * cell, cell - 1, cell - 1, light)
                for x, y in event.cells
            ]
        elif isinstance(event, Cleared) and event.rows and age_ms < _SHARD_MS:
            flashes.clear()  # those cells are about to move
            yield from _shards(event, age_ms, area, cell, reduced_motion)
        elif isinstance(event, GarbageRose) and age_ms < _RISE_MS:
            flashes.clear()  # those cells have moved
            height, alpha = event.rows * cell, round(0.5 * (1 - age_ms / _RISE_MS), 1)
            yield Box(area.x, area.bottom - height, area.width, height, faded(BAD, alpha))
        elif isinstance(event, Levelled) and age_ms < _SWEEP_MS and not reduced_motion:
            yield _sweep(age_ms / _SWEEP_MS, area)
    yield from flashes


@lru_cache(maxsize=128)
def _trail(kind: str, width: float, height: float, strength: float) -> Sprite:
    color = PIECES[kind]
    return Sprite(
        width, height, [Gradient(0, 0, width, height, faded(color, 0), faded(color, strength))]
    )


def _streak(drop: HardDropped, done: float, area: Area, cell: float) -> Iterator[Stamp]:
    if not drop.rows:
        return
    height = min(drop.rows, _LONGEST_STREAK) * cell
    trail = _trail(drop.kind, cell - 1, height, 0.4 if done < 0.5 else 0.15)
    tops = dict(reversed(drop.cells))
    for x, y in tops.items():
        yield Stamp(trail, area.x + x * cell, area.y + y * cell - height)


def _wipe(clear: Cleared, done: float, area: Area, cell: float) -> Iterator[Box]:
    """The rows turn to light, which then draws back to the walls."""
    gone = max(done - 0.25, 0) / 0.75
    width = area.width / 2 * (1 - gone)
    core = PIECES["T"] if clear.spin != "none" else PIECES["I"] if len(clear.rows) == 4 else ACCENT
    for y in clear.rows:
        top = area.y + y * cell
        yield Box(area.x, top, area.width, cell, faded(core, 0.6))
        yield from (Box(x, top, width, cell, WHITE) for x in (area.x, area.right - width))


def _shards(clear: Cleared, age_ms: int, area: Area, cell: float, few: bool) -> Iterator[Stamp]:
    """A single only glints at its ends. A quad or a T-spin throws glass well beyond the walls."""
    is_feat = len(clear.rows) == 4 or clear.spin != "none"
    for y, letters in zip(clear.rows, clear.letters, strict=True):
        half = len(letters) / 2
        if few or (len(clear.rows) == 1 and not is_feat):
            columns = range(0, len(letters), len(letters) - 1)
        else:
            columns = range(len(letters)) if is_feat else range(y % 2, len(letters), 2)
        for x in columns:
            outward = (x + 0.5 - half) / half
            # A block sheds its shard when the wipe reaches it.
            done = (age_ms - abs(outward) * _WIPE_MS) / (_SHARD_MS - _WIPE_MS)
            if 0 <= done < 1:
                across, up, bulk = scatter(y % 4 * 64 + x)
                dx = 0.4 + (outward * (5 if is_feat else 1.6) + across * 2 - 1) * done
                dy = 0.4 - (2 + up * 5) * done + 4.5 * done * done
                side = int(cell * (0.55 if bulk > 0.5 and is_feat else 0.35))
                sprite = shard(PIECES[letters[x]], side, x % 4)
                left, top = int(area.x + (x + dx) * cell), int(area.y + (y + dy) * cell)
                yield Stamp(sprite, left, top, 1 if done < 0.7 else 0.5)


@lru_cache(maxsize=4)
def _band(width: float) -> Sprite:
    clear, light = faded(ACCENT, 0), mix(ACCENT, WHITE, 0.4)
    halves = Gradient(0, 0, width, 16, clear, light), Gradient(0, 16, width, 48, light, clear)
    return Sprite(width, 64, halves)


def _sweep(done: float, area: Area) -> Stamp:
    band = _band(area.width)
    y = area.y + (area.height - band.height) * (1 - done)
    return Stamp(band, area.x, y, 0.45 * sin(done * pi) ** 0.5)
