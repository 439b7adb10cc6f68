"""Finesse: the fewest presses that steer a new piece to each placement on an empty board."""

from collections import deque
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from prism_stack.engine.actions import DIRECTIONS, QUARTERS, Action
from prism_stack.engine.bitboard import Grid, grid_for
from prism_stack.engine.pieces import SRS, Cells, in_reading_order
from prism_stack.engine.rules import Rules

STEERING_ACTIONS = frozenset({*DIRECTIONS, *QUARTERS})


class Press(NamedTuple):
    """A tap of a button, or a direction held until the piece meets the wall."""

    action: Action
    to_wall: bool = False


class _Location(NamedTuple):
    """Where a piece is in the search for the shortest routes."""

    orientation: int
    origin: int


PressSequence = tuple[Press, ...]


def has_finesse(rules: Rules) -> bool:
    """Tell whether finesse is counted, which it is only under the Super Rotation System."""
    return [shape.orientations for shape in rules.shapes] == [shape.orientations for shape in SRS]


def fewest_presses(rules: Rules, kind: str, cells: Cells) -> PressSequence:
    """Return a shortest way to steer a new piece over `cells`, at whatever height they lie."""
    return finesse_table(rules, kind)[_without_height(cells)]


@lru_cache(maxsize=64)
def finesse_table(rules: Rules, kind: str) -> Mapping[Cells, PressSequence]:
    """Return a shortest way to each placement, given as its cells with their top in row 0."""
    grid = grid_for(rules.well, rules.shapes)
    repeats = rules.handling.repeat_delay_ms is not None
    routes: dict[_Location, PressSequence] = {_Location(0, grid.spawn): ()}
    frontier = deque(routes)
    table: dict[Cells, PressSequence] = {}
    while frontier:
        location = frontier.popleft()
        table.setdefault(_without_height(grid.cells(kind, *location)), routes[location])
        for press, reached in _next_locations(grid, kind, location, repeats):
            if reached not in routes:
                routes[reached] = (*routes[location], press)
                frontier.append(reached)
    return table


def _next_locations(
    grid: Grid, kind: str, location: _Location, repeats: bool
) -> Iterator[tuple[Press, _Location]]:
    """Yield each press that moves the piece, with where it leads."""

    def fits(orientation: int, origin: int) -> bool:
        return not (grid.walls >> origin) & grid.masks[kind][orientation]

    for action, step in DIRECTIONS.items():
        origin = location.origin
        while fits(location.orientation, origin + step):
            origin += step
        if origin != location.origin:
            yield Press(action), _Location(location.orientation, location.origin + step)
            if repeats:
                yield Press(action, to_wall=True), _Location(location.orientation, origin)
    for action, quarters in QUARTERS.items():
        kicks = grid.kicks.get((kind, location.orientation, quarters))
        if kicks is None:
            continue
        for offset in kicks.offsets:
            if fits(kicks.end, location.origin + offset):
                yield Press(action), _Location(kicks.end, location.origin + offset)
                break


def _without_height(cells: Cells) -> Cells:
    """Move cells up or down so that their top is in row 0."""
    top = min(y for _, y in cells)
    return in_reading_order(tuple((x, y - top) for x, y in cells))
