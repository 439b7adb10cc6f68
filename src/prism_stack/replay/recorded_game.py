"""The two ends of a recorded game: how it was set up, and what came of it."""

from typing import NamedTuple

from prism_stack.engine.game import Game
from prism_stack.engine.goals import Goal
from prism_stack.engine.handling import Handling
from prism_stack.engine.rules import Rules
from prism_stack.engine.view import View


class StartConfig(NamedTuple):
    """Everything that decides a game besides its inputs. No `handling` means the rule set's."""

    mode: str
    rules: Rules
    seed: int
    level: int
    goal: Goal | None
    handling: Handling | None

    def game(self) -> Game:
        return Game(
            self.rules, seed=self.seed, level=self.level, goal=self.goal, handling=self.handling
        )


class GameResult(NamedTuple):
    """`over` is false for a game that was left; `finished` is true once a goal has been met."""

    score: int
    lines: int
    level: int
    pieces: int
    ticks: int
    over: bool
    finished: bool

    @staticmethod
    def of(view: View) -> "GameResult":
        counts = view.score, view.lines, view.level, view.pieces, view.ticks
        return GameResult(*counts, view.phase == "over", view.finished)
