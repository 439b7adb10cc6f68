"""The state from which the bot and the coach search. `Game.search_state` makes it."""

from typing import NamedTuple

from prism_stack.engine.bitboard import Grid
from prism_stack.engine.goals import Goal
from prism_stack.engine.movegen import Pose
from prism_stack.engine.rules import Rules


class SearchState(NamedTuple):
    """What a player knows of a game, in bitboard form. It has no pieces beyond the previews."""

    rules: Rules
    goal: Goal | None
    grid: Grid
    board: int
    pose: Pose  # of the active piece
    hold: str | None
    can_hold: bool
    previews: str
    back_to_back: bool  # whether the next quad or T-spin clear would earn the bonus
    rubble_rows: int  # how many are on the board
    remaining: int | None  # what is left of the goal
    instant_gravity: bool
    combo: int  # how many locks in a row have just cleared rows
    incoming: tuple[int, ...]  # as in `View`
    incoming_ready: int

    @property
    def landing(self) -> int:
        """The origin at which the active piece comes to rest if it falls straight down."""
        mask = self.grid.masks[self.pose.kind][self.pose.orientation]
        return self.grid.landing(self.board, mask, self.pose.origin)
