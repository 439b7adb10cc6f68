"""The bot as the library offers it."""

from collections.abc import Generator
from typing import TypeVar

from prism_stack.bot.search import STRENGTHS, Choice, think
from prism_stack.engine.actions import Action
from prism_stack.engine.events import Event
from prism_stack.engine.game import Game

_Result = TypeVar("_Result")


class Bot:
    """A player for any rule set and goal. The same position always gives the same choice.

    `strength` is `"strong"`, `"steady"` or `"novice"`.
    """

    def __init__(self, strength: str = "strong") -> None:
        if not isinstance(strength, str) or strength not in STRENGTHS:
            raise ValueError(f"strength must be one of {', '.join(map(repr, STRENGTHS))}")
        self._strength = strength

    def play(self, game: Game) -> tuple[Event, ...]:
        """Choose and play one piece, using hold if it wishes, and return the events.

        It waits out a clear that is under way, and does nothing after the end.
        """
        if not isinstance(game, Game):
            raise ValueError("game must be a Game")
        events: tuple[Event, ...] = ()
        while (phase := game.view().phase) == "clearing":
            events += game.tick()
        if phase == "over":
            return events
        return events + carry_out(game, finished(think(game, self._strength))[0])


def carry_out(game: Game, choice: Choice) -> tuple[Event, ...]:
    events: tuple[Event, ...] = ()
    if choice.holds:
        game.release(Action.HOLD)  # in case the caller left it down
        events = game.tap(Action.HOLD)
    return events + game.play(choice.placement)


def finished(work: Generator[None, None, _Result]) -> _Result:
    """Run sliced work to its end at once."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: _Result = end.value
            return result
