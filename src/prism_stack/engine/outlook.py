"""What a player knows of a game, in the engine's own terms, for those that search."""

from typing import NamedTuple

from prism_stack.engine.goals import Goal
from prism_stack.engine.grid import Grid
from prism_stack.engine.playfield import Playfield
from prism_stack.engine.reach import Pose
from prism_stack.engine.rules import Rules


class Outlook(NamedTuple):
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


def outlook_of(game: Playfield) -> Outlook:
    return Outlook(
        game._rules,
        game._goal,
        game._grid,
        game._solid,
        game._pose(),
        game._hold,
        game._can_hold,
        game._queue[: game._rules.previews],
        game._streak.chain,
        game._rubble.shown,
        game._remaining(),
        not game._gravity[1],
    )
