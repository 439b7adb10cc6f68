"""The objectives of an exercise, such as "clear 2 lines" or "cover nothing".

Unlike a mode's goal, an objective sees each move that was made, and can say what went wrong.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from prism_stack.coach.boards import effect_of, holes_in, t_slots
from prism_stack.coach.sentences import counted
from prism_stack.coach.turns import name_of_clear
from prism_stack.engine.events import Cleared
from prism_stack.engine.game import Game
from prism_stack.engine.pieces import RUBBLE
from prism_stack.engine.placement import Placement
from prism_stack.schema.quoting import quoted


class Move(NamedTuple):
    """One piece of an attempt."""

    before: Game
    lock: Placement
    after: Game
    clear: Cleared | None  # if it cleared rows
    extra_presses: int = 0

    @property
    def rows_cleared(self) -> int:
        return len(self.clear.rows) if self.clear else 0

    @property
    def clear_name(self) -> str:
        return name_of_clear(self.rows_cleared, self.lock.spin) if self.clear else ""

    @property
    def cells_covered(self) -> int:
        state = self.before.search_state()
        return effect_of(state.grid, state.board, self.lock).covered.bit_count()

    @property
    def holes_after(self) -> int:
        state = self.after.search_state()
        return holes_in(state.grid, state.board).bit_count()

    @property
    def height_after(self) -> int:
        state = self.after.search_state()
        return state.grid.stack_height(state.board)


def move_played(before: Game, lock: Placement) -> Move:
    after = before.copy()
    clears = (event for event in after.play(lock) if isinstance(event, Cleared) and event.rows)
    return Move(before, lock, after, next(clears, None))


class Objective:
    """Something to achieve, or to avoid. `moves` always holds at least one."""

    @property
    def words(self) -> str:
        raise NotImplementedError

    def broken(self, moves: Sequence[Move]) -> str:
        """Say how the last move has spoiled it for good, if it has."""
        return ""

    def missing(self, moves: Sequence[Move]) -> str:
        """Say what is still missing, if anything."""
        return ""


@dataclass(frozen=True)
class ClearLines(Objective):
    lines: int

    @property
    def words(self) -> str:
        return f"clear {counted(self.lines, 'line')}"

    def missing(self, moves: Sequence[Move]) -> str:
        cleared = sum(move.rows_cleared for move in moves)
        if cleared >= self.lines:
            return ""
        if not cleared:
            return "No line was cleared: a line goes only when it has no gap."
        return f"You cleared {counted(cleared, 'line')} of {self.lines}."


@dataclass(frozen=True)
class MakeClears(Objective):
    """Some named clears, in order. Others may come between them."""

    names: tuple[str, ...]

    @property
    def words(self) -> str:
        return "make " + ", then ".join(f"a {name}" for name in self.names)

    def missing(self, moves: Sequence[Move]) -> str:
        wanted, since = list(self.names), 0
        for number, move in enumerate(moves, 1):
            if wanted and move.clear_name.lower() == wanted[0].lower():
                del wanted[0]
                since = number
        return _why_not_made(wanted[0], moves[since:]) if wanted else ""


def _why_not_made(wanted: str, moves: Sequence[Move]) -> str:
    """Explain by the last other clear, or else by the last T, why a named clear was not made."""
    if clears := [move for move in moves if move.clear]:
        made, tip = clears[-1], ""
        if made.lock.spin == "mini" and "mini" not in wanted:
            tip = " Try turning the other way."
        elif "T-spin" in wanted and made.lock.kind == "T" and made.lock.spin == "none":
            tip = " A T-spin's last move must be a turn."
        return f"That was a {made.clear_name}, not a {wanted}.{tip}"
    t_moves = [move for move in moves if move.lock.kind == "T"]
    if "T-spin" not in wanted or not t_moves:
        return f"The pieces ran out before the {wanted}."
    if t_moves[-1].lock.spin != "none":
        return "The T spun, but its rows were not full."
    state = t_moves[-1].before.search_state()
    if t_slots(state.grid, state.board):
        return "The T did not spin. Soft drop it to the slot, and then turn it in."
    return "The T went down without a spin. It needs a slot that is ready for it."


class PerfectClear(Objective):
    words = "make a perfect clear"

    def missing(self, moves: Sequence[Move]) -> str:
        if any(move.clear and move.clear.perfect for move in moves):
            return ""
        view = moves[-1].after.view()
        cells = sum(map(str.isalpha, "".join(view.hidden_rows + view.rows)))
        return f"A perfect clear leaves nothing, and the board still has {counted(cells, 'cell')}."


class ClearGreyRows(Objective):
    words = "clear every grey row"

    def missing(self, moves: Sequence[Move]) -> str:
        left = sum(RUBBLE in row for row in moves[-1].after.view().rows)
        return f"The pieces ran out with {counted(left, 'grey row')} left." if left else ""


@dataclass(frozen=True)
class Combo(Objective):
    clears: int

    @property
    def words(self) -> str:
        return f"clear with {self.clears} pieces in a row"

    def missing(self, moves: Sequence[Move]) -> str:
        longest = max(move.after.view().combo for move in moves)
        if longest >= self.clears:
            return ""
        return f"Your longest run was {longest}. A piece that clears nothing ends a combo."


class BackToBack(Objective):
    words = "make two big clears back-to-back"

    def missing(self, moves: Sequence[Move]) -> str:
        if any(move.after.view().back_to_back >= 2 for move in moves):
            return ""
        for move in moves:
            if move.before.view().back_to_back and not move.after.view().back_to_back:
                return f"The {move.clear_name} broke the chain. Only quads and T-spins keep it."
        return "That takes two quads or T-spins, with no small clear between them."


class Restriction(Objective):
    """An objective that is met by using all the pieces without breaking it."""


class CoverNothing(Restriction):
    words = "cover no empty cell"

    def broken(self, moves: Sequence[Move]) -> str:
        kind, covered = moves[-1].lock.kind, moves[-1].cells_covered
        return f"The {kind} covered {counted(covered, 'empty cell')}." if covered else ""


class LeaveNoHoles(Restriction):
    words = "end with no holes"

    def missing(self, moves: Sequence[Move]) -> str:
        holes = moves[-1].holes_after
        return f"You ended with {counted(holes, 'hole')}." if holes else ""


@dataclass(frozen=True)
class KeepColumnOpen(Restriction):
    """Only a quad may go into a column, which is counted from 1."""

    column: int

    @property
    def words(self) -> str:
        return f"keep column {self.column} for a quad"

    def broken(self, moves: Sequence[Move]) -> str:
        move = moves[-1]
        if move.rows_cleared < 4 and any(x + 1 == self.column for x, _ in move.lock.cells):
            return f"The {move.lock.kind} went into column {self.column}, which is your well."
        return ""


@dataclass(frozen=True)
class StayLow(Restriction):
    rows: int

    @property
    def words(self) -> str:
        return f"stay within {counted(self.rows, 'row')}"

    def broken(self, moves: Sequence[Move]) -> str:
        kind, height = moves[-1].lock.kind, moves[-1].height_after
        return f"The {kind} took the stack to {height} rows." if height > self.rows else ""


class FewestPresses(Restriction):
    words = "use the fewest presses"

    def broken(self, moves: Sequence[Move]) -> str:
        extra = moves[-1].extra_presses
        return f"That took more presses than it needed: {extra} too many." if extra else ""


# How each objective is written in a lesson's file and in a stored puzzle.
_FIXED_PHRASES: dict[str, Objective] = {
    "perfect clear": PerfectClear(),
    "clear grey rows": ClearGreyRows(),
    "back-to-back": BackToBack(),
    "cover nothing": CoverNothing(),
    "no holes": LeaveNoHoles(),
    "fewest presses": FewestPresses(),
}
_PATTERNS_WITH_A_NUMBER: dict[str, Callable[[int], Objective]] = {
    "clear ([1-9][0-9]?) lines?": ClearLines,
    "combo of ([2-9])": Combo,
    "keep column ([1-9]|10) open": KeepColumnOpen,
    "stay within ([1-9][0-9]?) rows?": StayLow,
}
_CLEAR_NAME = re.compile("((mini )?T-spin )?(single|double|triple)|quad")


def parse_objective(phrase: str) -> Objective:
    words = " ".join(phrase.lower().split())
    if words in _FIXED_PHRASES:
        return _FIXED_PHRASES[words]
    for pattern, make in _PATTERNS_WITH_A_NUMBER.items():
        if found := re.fullmatch(pattern, words):
            return make(int(found[1]))
    names = tuple(words.replace("t-spin", "T-spin").split(" then "))
    if all(_CLEAR_NAME.fullmatch(name) for name in names):
        return MakeClears(names)
    raise ValueError(
        f'the goal {quoted(phrase)} is unknown; write one such as "clear 2 lines" or "quad"'
    )
