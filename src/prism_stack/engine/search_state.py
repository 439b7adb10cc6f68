"""What a player knows of a game, in the engine's own terms, for those that search."""

from typing import NamedTuple

from prism_stack.engine.goals import Goal
from prism_stack.engine.grid import Grid
from prism_stack.engine.reach import Pose
from prism_stack.engine.rules import Rules


class SearchState(NamedTuple):
    rules: Rules
    goal: Goal | None
    grid: Grid
    solid: int
    pose: Pose
    hold: str | None
    can_hold: bool
    next: str
    in_a_chain: bool
    rubble_rows: int  # those on the board
    remaining: int | None
    sinks: bool  # whether gravity is instant

    @property
    def landing(self) -> int:
        """The place at which the piece comes to rest if it falls straight down."""
        kind, orientation, place, _ = self.pose
        return self.grid.landing(self.solid, self.grid.masks[kind][orientation], place)
