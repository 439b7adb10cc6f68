"""The move generator, which finds everywhere that a piece can come to rest.

It is a flood fill that tries every position at once. For each orientation, one integer has a bit
for each origin that the piece has reached. A move is then a shift of that integer, masked by the
origins at which the piece fits. See `bitboard` for the layout of the bits.
"""

from dataclasses import dataclass
from typing import NamedTuple

from prism_stack.engine.bitboard import FULL_SPIN_KICK, Grid
from prism_stack.engine.events import Spin


class Pose(NamedTuple):
    """A piece in play, and the spin that it would have if it locked as it is."""

    kind: str
    orientation: int
    origin: int
    spin: Spin = "none"


@dataclass(slots=True)
class RestingPlaces:
    """Origins, as bits, at which a piece can lock in one orientation and with one spin."""

    orientation: int
    spin: Spin
    origins: int


@dataclass(slots=True)
class _FloodFill:
    """The state of one search. Each list holds a set of origins for each orientation."""

    fits: list[int]  # where the piece overlaps nothing
    reached: list[int]
    rotated_into: list[int]  # reached by a rotation, with any kick but the one below
    full_spin_kicked: list[int]  # reached by the kick that makes any T-spin a full one


def spawned_pose(grid: Grid, board: int, kind: str, instant_gravity: bool) -> Pose | None:
    """Return a new piece as it appears, or None if it has no room."""
    mask, origin = grid.masks[kind][0], grid.spawn
    if (board >> origin) & mask:
        return None
    return Pose(kind, 0, grid.landing(board, mask, origin) if instant_gravity else origin)


def resting_places(
    grid: Grid, board: int, pose: Pose, has_spins: bool, instant_gravity: bool = False
) -> list[RestingPlaces]:
    """Return where moves, rotations and soft drops can bring a piece to rest, given enough time.

    No two results have the same cells and spin.
    """
    tracks_spins = has_spins and pose.kind == "T"
    fill = _start_fill(grid, board, pose, instant_gravity)
    _follow_rotations(grid, pose.kind, fill, tracks_spins, instant_gravity)

    # A piece is at rest where it would not fit one row lower.
    resting = [
        reached & ~(fits >> grid.stride)
        for reached, fits in zip(fill.reached, fill.fits, strict=True)
    ]
    if tracks_spins:
        return _split_by_spin(grid, board, pose, fill, resting)
    for orientation, same_as, offset in grid.duplicates[pose.kind]:
        origins = resting[orientation]
        resting[same_as] |= origins << offset if offset >= 0 else origins >> -offset
        resting[orientation] = 0
    return [
        RestingPlaces(orientation, "none", origins)
        for orientation, origins in enumerate(resting)
        if origins
    ]


def _start_fill(grid: Grid, board: int, pose: Pose, instant_gravity: bool) -> _FloodFill:
    """Find where the piece fits, and where it can go before any kick has to be tried.

    A piece fits at an origin if all four of its cells are free. Shifting the free cells back by
    each cell's offset lines the four tests up on the origin. For a 2 by 2 square, with `o` for
    each origin at which it fits:

        . . . .        o o o .
        . . . .        . o o .      free & free >> 1 & free >> stride & free >> (stride + 1)
        X . . .        . . . .
        X X . X        . . . .
    """
    stride = grid.stride
    free = grid.inside & ~board
    fits = [
        (free >> a) & (free >> b) & (free >> c) & (free >> d)
        for a, b, c, d in grid.cell_offsets[pose.kind]
    ]
    open_row = 0 if instant_gravity else grid.row_above_stack(board, pose.kind, pose.origin)
    if open_row:
        # Above the stack every column and orientation can be reached, so start just over it.
        from_open_row_down = -(open_row & -open_row)  # its lowest bit, and every higher bit
        fits = [origins & from_open_row_down for origins in fits]
        reached = [_move_and_drop(origins & open_row, origins, stride) for origins in fits]
    else:
        spread = _slide_along_stack if instant_gravity else _move_and_drop
        reached = [0] * 4
        reached[pose.orientation] = spread(1 << pose.origin, fits[pose.orientation], stride)
    return _FloodFill(fits, reached, [0] * 4, [0] * 4)


def _follow_rotations(
    grid: Grid, kind: str, fill: _FloodFill, tracks_spins: bool, instant_gravity: bool
) -> None:
    """Rotate from every origin reached, and move on from the results, until nothing is new.

    A rotation takes the first kick that fits. So each kick shifts all the origins that are still
    waiting, and those for which it fits wait no longer. With `o` for an origin:

        waiting            o o o o
        fits               o o o .
        kick 1, in place   o o o .      the first three have rotated
        waiting            . . . o
        kick 2, left       . . o .      and so has the fourth, one column to the left
    """
    stride, reached = grid.stride, fill.reached
    spread = _slide_along_stack if instant_gravity else _move_and_drop
    frontier = reached.copy()
    while any(frontier):
        for kicks in grid.useful_rotations[kind]:
            end = kicks.end
            waiting, fits = frontier[kicks.start], fill.fits[end]
            if not waiting or (fits == reached[end] and not tracks_spins):
                continue  # this rotation can show nothing new
            for number, offset in enumerate(kicks.offsets):
                arrived = (waiting << offset if offset >= 0 else waiting >> -offset) & fits
                if not arrived:
                    continue
                waiting ^= arrived >> offset if offset >= 0 else arrived << -offset
                if instant_gravity:
                    arrived = _drop(arrived, fits, stride)
                if number == FULL_SPIN_KICK and (end - kicks.start) % 2:  # quarter turns only
                    fill.full_spin_kicked[end] |= arrived
                else:
                    fill.rotated_into[end] |= arrived
                if not waiting:
                    break
        for end, fits in enumerate(fill.fits):
            new = (fill.rotated_into[end] | fill.full_spin_kicked[end]) & ~reached[end]
            frontier[end] = spread(new, fits, stride) & ~reached[end] if new else 0
            reached[end] |= frontier[end]


def _move_and_drop(origins: int, fits: int, stride: int) -> int:
    """Add every origin that steps left, right and down lead to.

    Each pass takes one step from all origins at once. With `X` where the piece does not fit:

        . o . X        o o o X        o o o X
        X . X .   ->   X o X .   ->   X o X .   ->   and so on, until nothing changes
        . . . .        . . . .        . o . .
    """
    while True:
        wider = (origins | origins << stride | origins << 1 | origins >> 1) & fits
        if wider == origins:
            return origins
        origins = wider


def _drop(origins: int, fits: int, stride: int) -> int:
    """Replace each origin with the one at which the piece lands from there."""
    while (lower := (origins | origins << stride) & fits) != origins:
        origins = lower
    return origins & ~(fits >> stride)


def _slide_along_stack(origins: int, fits: int, stride: int) -> int:
    """Add every origin that steps left and right lead to, if the piece lands after each step."""
    while True:
        wider = _drop((origins | origins << 1 | origins >> 1) & fits, fits, stride)
        if wider == origins:
            return origins
        origins = wider


def _split_by_spin(
    grid: Grid, board: int, pose: Pose, fill: _FloodFill, resting: list[int]
) -> list[RestingPlaces]:
    """Sort a T's resting origins by the spins with which it can lock there.

    This is `Grid.t_spin` for every origin at once. Each of `a` to `d` is the board shifted so
    that an origin's bit tells whether that corner of the T's box is blocked:

        a T b
        T T T       in orientation 0 the front corners are a and b
        d . c
    """
    stride = grid.stride
    a, b, c, d = board, board >> 2, board >> (2 * stride + 2), board >> (2 * stride)
    three_corners = (a & b & (c | d)) | (c & d & (a | b))
    front_corners = a & b, b & c, c & d, d & a
    found = []
    for orientation, origins in enumerate(resting):
        front, reached = front_corners[orientation], fill.reached[orientation]
        rotated, kicked = fill.rotated_into[orientation], fill.full_spin_kicked[orientation]
        moved = reached << stride | reached << 1 | reached >> 1
        by_spin: dict[Spin, int] = {
            "none": moved | ~three_corners,
            "mini": three_corners & rotated & ~front,
            "full": three_corners & ((rotated & front) | kicked),
        }
        if orientation == pose.orientation:  # the piece may also lock just as it is
            by_spin[pose.spin] |= 1 << pose.origin
        for spin, possible in by_spin.items():
            if origins & possible:
                found.append(RestingPlaces(orientation, spin, origins & possible))
    return found
