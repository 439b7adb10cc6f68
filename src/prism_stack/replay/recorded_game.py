"""The data of a recorded game: its start configuration, its input log and its result."""

from dataclasses import dataclass, field
from typing import Annotated, NamedTuple, Self

from prism_stack.engine.game import Game
from prism_stack.engine.garbage import handicap_board
from prism_stack.engine.goals import Goal
from prism_stack.engine.handling import Handling
from prism_stack.engine.rules import Rules
from prism_stack.engine.view import View
from prism_stack.replay.input_log import InputLog
from prism_stack.schema.constraints import Between

# A score or other count in a stored file. Every value in this range converts to a float exactly.
Count = Annotated[int, Between(0, 2**53)]


class StartConfig(NamedTuple):
    """The configuration that a game starts from: everything that decides it except the inputs."""

    mode: str
    rules: Rules
    seed: int
    level: int
    goal: Goal | None
    handling: Handling | None  # None means the rule set's own handling.
    handicap: int = 0  # the rows of garbage on which a seat of a match starts
    has_gravity: bool = True  # the arena has none

    def game(self) -> Game:
        """Return a new game with this configuration."""
        game = Game(
            self.rules,
            seed=self.seed,
            level=self.level,
            board=handicap_board(self.handicap, self.seed, self.rules.well.width),
            goal=self.goal,
            handling=self.handling,
        )
        game.set_gravity(self.has_gravity)
        return game


class GameResult(NamedTuple):
    """The score and other counts of a game at the point where it ended or was left."""

    score: Count
    lines: Count
    level: Count
    pieces: Count
    ticks: Count
    over: bool  # This is false for a game that the player left.
    finished: bool  # This is true once the game's goal has been met.

    @classmethod
    def from_view(cls, view: View) -> Self:
        return cls(
            score=view.score,
            lines=view.lines,
            level=view.level,
            pieces=view.pieces,
            ticks=view.ticks,
            over=view.phase == "over",
            finished=view.finished,
        )


@dataclass(frozen=True)
class RecordedGame:
    """One player's game and its log. The subclass `Replay` adds loading and playing.

    `result` is how the game ended, and `log_result` is how it stood at the end of the log. They
    differ only if the game went on after its log was full.
    """

    start: StartConfig
    id: str
    date: str
    result: GameResult
    log_result: GameResult
    log: InputLog = field(repr=False)
    name: str = field(default="The replay", compare=False)  # Error messages use this name.

    @property
    def is_cut(self) -> bool:
        """Whether the game went on after its log was full."""
        return self.log_result != self.result
