"""Where a piece can come to rest, by a flood fill over every position at once.

For each orientation one integer has a bit for each place of the piece's origin. A move is then a
shift, and a kick is a shift of those places from which no earlier offset fitted.
"""

from typing import NamedTuple

from prism_stack.engine.events import Spin
from prism_stack.engine.grid import PROMOTING_OFFSET, Grid

# Some places, all in one orientation and with one spin. No two hold the same cells and spin.
Rests = list[tuple[int, Spin, int]]


class Pose(NamedTuple):
    """A piece in play, and the spin that it would have if it locked as it is."""

    kind: str
    orientation: int
    place: int
    spin: Spin = "none"


def rests(grid: Grid, solid: int, pose: Pose, has_spins: bool, sinks: bool = False) -> Rests:
    """Follow moves, turns and soft drops, time aside. A piece that `sinks` is never in the air."""
    kind, stride = pose.kind, grid.stride
    free = grid.inside & ~solid
    fits = [free >> a & free >> b & free >> c & free >> d for a, b, c, d in grid.offsets[kind]]
    reach = [0] * 4
    air = 0 if sinks else grid.open_air(solid, kind, pose.place)
    if air:  # above the stack every position can be reached, so start just over it
        fits = [fit & -(air & -air) for fit in fits]
        reach = [_spread(fit & air, fit, stride) for fit in fits]
    else:
        start = pose.orientation
        reach[start] = (_slide if sinks else _spread)(1 << pose.place, fits[start], stride)

    judges_spins = has_spins and kind == "T"
    turned, promoted = [0] * 4, [0] * 4
    untried = reach.copy()
    while any(untried):
        for start, end, offsets in grid.turns[kind]:
            left, fit = untried[start], fits[end]
            if not left or (fit == reach[end] and not judges_spins):
                continue
            for number, offset in enumerate(offsets):
                hit = (left << offset if offset >= 0 else left >> -offset) & fit
                if hit:
                    left ^= hit >> offset if offset >= 0 else hit << -offset
                    hit = _sunk(hit, fit, stride) if sinks else hit
                    if number == PROMOTING_OFFSET and (end - start) % 2:
                        promoted[end] |= hit
                    else:
                        turned[end] |= hit
                    if not left:
                        break
        for end, fit in enumerate(fits):
            untried[end] = 0
            if new := (turned[end] | promoted[end]) & ~reach[end]:
                untried[end] = (_slide if sinks else _spread)(new, fit, stride) & ~reach[end]
                reach[end] |= untried[end]

    resting = [places & ~(fit >> stride) for places, fit in zip(reach, fits, strict=True)]
    if judges_spins:
        return _by_spin(grid, solid, pose, reach, resting, turned, promoted)
    for orientation, twin, offset in grid.twins[kind]:
        places, resting[orientation] = resting[orientation], 0
        resting[twin] |= places << offset if offset >= 0 else places >> -offset
    return [(orientation, "none", places) for orientation, places in enumerate(resting) if places]


def _spread(places: int, fit: int, stride: int) -> int:
    while (wider := (places | places << stride | places << 1 | places >> 1) & fit) != places:
        places = wider
    return places


def _sunk(places: int, fit: int, stride: int) -> int:
    while (lower := (places | places << stride) & fit) != places:
        places = lower
    return places & ~(fit >> stride)


def _slide(places: int, fit: int, stride: int) -> int:
    while (wider := _sunk((places | places << 1 | places >> 1) & fit, fit, stride)) != places:
        places = wider
    return places


def _by_spin(
    grid: Grid,
    solid: int,
    pose: Pose,
    reach: list[int],
    resting: list[int],
    turned: list[int],
    promoted: list[int],
) -> Rests:
    """Sort a T's resting places by what its last action can have been."""
    stride = grid.stride
    corners = a, b, c, d = solid, solid >> 2, solid >> 2 * stride + 2, solid >> 2 * stride
    three_corners = a & b & (c | d) | c & d & (a | b)
    found: Rests = []
    for orientation, places in enumerate(resting):
        front = corners[orientation] & corners[orientation - 3]
        spun, kicked, near = turned[orientation], promoted[orientation], reach[orientation]
        by_spin: dict[Spin, int] = {
            "none": near << stride | near << 1 | near >> 1 | ~three_corners,
            "mini": three_corners & spun & ~front,
            "full": three_corners & (spun & front | kicked),
        }
        if orientation == pose.orientation:
            by_spin[pose.spin] |= 1 << pose.place
        found += [
            (orientation, spin, places & some) for spin, some in by_spin.items() if places & some
        ]
    return found
