"""An exercise: a position, what to achieve in it, and one answer. Any other answer counts too."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from prism_stack.coach.sentences import counted
from prism_stack.engine.game import Game
from prism_stack.engine.placement import Placement
from prism_stack.engine.position import Position
from prism_stack.engine.rules import Rules
from prism_stack.learn.objectives import FewestPresses, Move, Objective, Restriction, move_played


class Verdict(NamedTuple):
    status: Literal["playing", "won", "failed"]
    reason: str = ""  # of a failure


class Exercise(NamedTuple):
    """One board of a lesson, or one puzzle."""

    rules: Rules
    position: Position
    objectives: tuple[Objective, ...]
    pieces: int  # how many may be played
    answer: tuple[Placement, ...]

    @property
    def counts_presses(self) -> bool:
        return any(isinstance(objective, FewestPresses) for objective in self.objectives)

    def game(self) -> Game:
        game = self.position.game(self.rules, seed=0)
        game.set_gravity(False)
        return game

    @property
    def goal_words(self) -> str:
        """Return a sentence such as "With 2 pieces, make a T-spin double"."""
        *first, last = (objective.words for objective in self.objectives)
        aims = f"{', '.join(first)} and {last}" if first else last
        return f"With {counted(self.pieces, 'piece')}, {aims}."

    def judge(self, moves: Sequence[Move]) -> Verdict:
        """Judge an attempt after its latest move. It must have been playing until then."""
        if not moves:
            return Verdict("playing")
        for objective in self.objectives:
            if reason := objective.broken(moves):
                return Verdict("failed", reason)
        missing = [reason for each in self.objectives if (reason := each.missing(moves))]
        is_last = len(moves) >= self.pieces
        needs_every_piece = all(isinstance(each, Restriction) for each in self.objectives)
        if not missing and (is_last or not needs_every_piece):
            return Verdict("won")
        if is_last:
            return Verdict("failed", missing[0])
        if moves[-1].after.is_over:
            return Verdict("failed", "The stack reached the top.")
        return Verdict("playing")

    def attempt(self, placements: Sequence[Placement]) -> tuple[list[Move], Verdict]:
        """Play some placements, until they end or the exercise is decided."""
        moves: list[Move] = []
        verdict = self.judge(moves)
        for placement in placements:
            moves.append(move_played(moves[-1].after if moves else self.game(), placement))
            if (verdict := self.judge(moves)).status != "playing":
                break
        return moves, verdict
