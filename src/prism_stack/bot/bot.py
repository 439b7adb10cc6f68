"""The library's `Bot`, which plays a piece at once, without button presses or ticks."""

from prism_stack.bot.search import STRENGTHS, Move, rank_moves, run_to_end
from prism_stack.engine.actions import Action
from prism_stack.engine.events import Event
from prism_stack.engine.game import Game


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
        moves = run_to_end(rank_moves(game, self._strength))
        return events + play_move(game, moves[0])


def play_move(game: Game, move: Move) -> tuple[Event, ...]:
    """Hold if the move says so, lock its placement, and return the events."""
    events: tuple[Event, ...] = ()
    if move.uses_hold:
        game.release(Action.HOLD)  # in case the caller left it down
        events = game.tap(Action.HOLD)
    return events + game.play(move.placement)
