"""The objectives of an exercise, such as "clear 2 lines" or "cover nothing".

Unlike a mode's goal, an objective sees each move that was made, and can say what went wrong.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from prism_stack.coach.boards import cells_of, effect_of, holes_in, stack_height, t_slots
from prism_stack.coach.sentences import counted
from prism_stack.engine.events import Cleared
from prism_stack.engine.game import Game
from prism_stack.engine.pieces import RUBBLE
from prism_stack.engine.placement import Placement
from prism_stack.schema.quoting import quoted

_CLEAR_NAMES = ("", "single", "double", "triple", "quad")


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
        spin = {"none": "", "mini": "mini T-spin ", "full": "T-spin "}[self.lock.spin]
        return spin + _CLEAR_NAMES[self.rows_cleared] if self.clear else ""


def move_played(before: Game, lock: Placement) -> Move:
    after = before.copy()
    clears = (event for event in after.play(lock) if isinstance(event, Cleared) and event.rows)
    return Move(before, lock, after, next(clears, None))


class Objective:
    """Something to achieve, or a rule to keep. `moves` always holds at least one."""

    is_rule = False  # a rule is met by using all the pieces without breaking it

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
        if not wanted:
            return ""
        rest = moves[since:]
        if made := next((move for move in reversed(rest) if move.clear), None):
            is_unspun = "T-spin" in wanted[0] and made.lock.kind == "T" and made.lock.spin == "none"
            tip = " A T-spin's last move must be a turn." if is_unspun else ""
            if made.lock.spin == "mini" and "mini" not in wanted[0]:
                tip = " Try turning the other way."
            return f"That was a {made.clear_name}, not a {wanted[0]}.{tip}"
        if "T-spin" in wanted[0] and (t_moves := [m for m in rest if m.lock.kind == "T"]):
            if t_moves[-1].lock.spin != "none":
                return "The T spun, but its rows were not full."
            state = t_moves[-1].before.search_state()
            if t_slots(state.grid, state.board):
                return "The T did not spin. Soft drop it to the slot, and then turn it in."
            return "The T went down without a spin. It needs a slot that is ready for it."
        return f"The pieces ran out before the {wanted[0]}."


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


class CoverNothing(Objective):
    words, is_rule = "cover no empty cell", True

    def broken(self, moves: Sequence[Move]) -> str:
        move, state = moves[-1], moves[-1].before.search_state()
        covered = cells_of(state.grid, effect_of(state.grid, state.board, move.lock).covered)
        if not covered:
            return ""
        return f"The {move.lock.kind} covered {counted(len(covered), 'empty cell')}."


class LeaveNoHoles(Objective):
    words, is_rule = "end with no holes", True

    def missing(self, moves: Sequence[Move]) -> str:
        state = moves[-1].after.search_state()
        holes = holes_in(state.grid, state.board).bit_count()
        return f"You ended with {counted(holes, 'hole')}." if holes else ""


@dataclass(frozen=True)
class KeepColumnOpen(Objective):
    """Only a quad may go into a column, which is counted from 1."""

    column: int
    is_rule = True

    @property
    def words(self) -> str:
        return f"keep column {self.column} for a quad"

    def broken(self, moves: Sequence[Move]) -> str:
        move = moves[-1]
        if move.rows_cleared < 4 and any(x + 1 == self.column for x, _ in move.lock.cells):
            return f"The {move.lock.kind} went into column {self.column}, which is your well."
        return ""


@dataclass(frozen=True)
class StayLow(Objective):
    rows: int
    is_rule = True

    @property
    def words(self) -> str:
        return f"stay within {counted(self.rows, 'row')}"

    def broken(self, moves: Sequence[Move]) -> str:
        state = moves[-1].after.search_state()
        height = stack_height(state.grid, state.board)
        if height <= self.rows:
            return ""
        return f"The {moves[-1].lock.kind} took the stack to {height} rows."


class FewestPresses(Objective):
    words, is_rule = "use the fewest presses", True

    def broken(self, moves: Sequence[Move]) -> str:
        extra = moves[-1].extra_presses
        return f"That took more presses than it needed: {extra} too many." if extra else ""


_A_CLEAR = "(?:(?:mini )?t-spin )?(?:single|double|triple)|quad"
# How each objective is written in a lesson's file and in a stored puzzle.
_PHRASES: dict[str, Callable[[str], Objective]] = {
    "clear ([1-9][0-9]?) lines?": lambda lines: ClearLines(int(lines)),
    f"((?:{_A_CLEAR})(?: then (?:{_A_CLEAR}))*)": lambda names: MakeClears(
        tuple(names.replace("t-spin", "T-spin").split(" then "))
    ),
    "(perfect clear)": lambda _: PerfectClear(),
    "(clear grey rows)": lambda _: ClearGreyRows(),
    "combo of ([2-9])": lambda clears: Combo(int(clears)),
    "(back-to-back)": lambda _: BackToBack(),
    "(cover nothing)": lambda _: CoverNothing(),
    "(no holes)": lambda _: LeaveNoHoles(),
    "keep column ([1-9]|10) open": lambda column: KeepColumnOpen(int(column)),
    "stay within ([1-9][0-9]?) rows?": lambda rows: StayLow(int(rows)),
    "(fewest presses)": lambda _: FewestPresses(),
}


def parse_objective(phrase: str) -> Objective:
    for pattern, make in _PHRASES.items():
        if found := re.fullmatch(pattern, " ".join(phrase.lower().split())):
            return make(found[1])
    raise ValueError(
        f'the goal {quoted(phrase)} is unknown; write one such as "clear 2 lines" or "quad"'
    )
