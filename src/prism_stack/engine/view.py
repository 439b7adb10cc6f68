"""What a player can see of a game, as frozen values."""

from dataclasses import dataclass
from typing import Literal

from prism_stack.engine.pieces import EMPTY, Cells

Phase = Literal["falling", "clearing", "over"]


@dataclass(frozen=True, slots=True)
class Piece:
    """The active piece: its letter, its orientation from 0 to 3, and the cells that it covers."""

    kind: str
    orientation: int
    cells: Cells


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """A snapshot of a game. x runs right from 0, and y runs down from 0 in the top visible row."""

    rows: tuple[str, ...]
    hidden_rows: tuple[str, ...]
    piece: Piece | None
    ghost: Cells
    hold: str | None
    can_hold: bool
    next: tuple[str, ...]
    score: int
    lines: int
    level: int
    pieces: int
    ticks: int
    grounded_ticks: int
    phase: Phase
    finished: bool
    remaining: int | None  # the lines, rubble rows or ticks left to the goal, if there is one
    combo: int = 0  # how many locks in a row have just cleared rows
    back_to_back: int = 0  # how many quads and T-spin clears the running chain holds
    incoming: tuple[int, ...] = ()  # the rows of each attack that waits to rise, oldest first
    incoming_ready: int = 0  # how many of those rows are ready
    attack: int = 0  # all rows attacked so far, before cancelling


def board_text(view: View) -> str:
    """Draw the board, with the active piece in lower case and hidden rows only if in use."""
    rows = [list(row) for row in view.hidden_rows + view.rows]
    if view.piece:
        for x, y in view.piece.cells:
            rows[y + len(view.hidden_rows)][x] = view.piece.kind.lower()
    while len(rows) > len(view.rows) and set(rows[0]) == {EMPTY}:
        del rows[0]
    return "\n".join(map("".join, rows))
