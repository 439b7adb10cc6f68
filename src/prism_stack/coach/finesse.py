"""The fewest presses that bring a new piece over each place on an empty board."""

from collections import deque
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from prism_stack.engine.actions import DIRECTIONS, QUARTERS, Action
from prism_stack.engine.grid import Grid, grid_for
from prism_stack.engine.pieces import SRS, Cells, in_reading_order
from prism_stack.engine.rules import Rules

STEERING = frozenset({*DIRECTIONS, *QUARTERS})


class Press(NamedTuple):
    """A tap of a button, or a direction held until the piece meets the wall."""

    action: Action
    to_wall: bool = False


class _Pose(NamedTuple):
    orientation: int
    place: int


Keys = tuple[Press, ...]


def has_finesse(rules: Rules) -> bool:
    """Tell whether the pieces are those of the Super Rotation System."""
    return [shape.orientations for shape in rules.shapes] == [shape.orientations for shape in SRS]


def fewest_presses(rules: Rules, kind: str, cells: Cells) -> Keys:
    """Return a shortest way to steer a new piece over `cells`, at whatever height they lie."""
    return finesse_table(rules, kind)[_footprint(cells)]


@lru_cache(maxsize=64)
def finesse_table(rules: Rules, kind: str) -> Mapping[Cells, Keys]:
    """Return a shortest way to each placement, given as its cells with their top in row 0."""
    grid = grid_for(rules.well, rules.shapes)
    repeats = rules.handling.repeat_delay_ms is not None
    routes: dict[_Pose, Keys] = {_Pose(0, grid.spawn): ()}
    frontier = deque(routes)
    table: dict[Cells, Keys] = {}
    while frontier:
        pose = frontier.popleft()
        table.setdefault(_footprint(grid.cells(kind, *pose)), routes[pose])
        for press, reached in _one_press_on(grid, kind, pose, repeats):
            if reached not in routes:
                routes[reached] = (*routes[pose], press)
                frontier.append(reached)
    return table


def _one_press_on(
    grid: Grid, kind: str, pose: _Pose, repeats: bool
) -> Iterator[tuple[Press, _Pose]]:
    def fits(orientation: int, place: int) -> bool:
        return not (grid.walls >> place) & grid.masks[kind][orientation]

    for action, step in DIRECTIONS.items():
        place = pose.place
        while fits(pose.orientation, place + step):
            place += step
        if place != pose.place:
            yield Press(action), _Pose(pose.orientation, pose.place + step)
            if repeats:
                yield Press(action, to_wall=True), _Pose(pose.orientation, place)
    for action, quarters in QUARTERS.items():
        orientation, offsets = grid.kicks.get((kind, pose.orientation, quarters), (0, ()))
        for offset in offsets:
            if fits(orientation, pose.place + offset):
                yield Press(action), _Pose(orientation, pose.place + offset)
                break


def _footprint(cells: Cells) -> Cells:
    top = min(y for _, y in cells)
    return in_reading_order(tuple((x, y - top) for x, y in cells))
