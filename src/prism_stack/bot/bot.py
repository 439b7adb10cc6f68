"""The library's `Bot`, which plays a piece at once, without button presses or ticks."""

from prism_stack.bot.decision import Decision
from prism_stack.bot.ladder import LADDER
from prism_stack.bot.search import STRENGTHS, Move, rank_moves, run_to_end
from prism_stack.engine.actions import Action
from prism_stack.engine.events import Event
from prism_stack.engine.game import Game
from prism_stack.engine.placement import Placement

_LARGE_PRIME = 2**64 - 59


class Bot:
    """A player for any rule set and goal. The same position always gives the same choice.

    `strength` is `"strong"`, `"steady"` or `"novice"`, or else a bot of the ladder, from
    `"talc"` to `"diamond"`. Those play for attack in Versus, and the lower ones make mistakes.
    """

    def __init__(self, strength: str = "strong") -> None:
        names = (*STRENGTHS, *LADDER)
        if not isinstance(strength, str) or strength not in names:
            raise ValueError(f"strength must be one of {', '.join(map(repr, names))}")
        self._strength = strength

    @property
    def name(self) -> str:
        """What the arena's replays call it."""
        return self._strength.title()

    def __repr__(self) -> str:
        return f"Bot({self._strength!r})"

    def choose(self, game: Game) -> Placement:
        """Return the placement that it would play, and leave the game unchanged.

        This makes the bot a player. The game must have an active piece.
        """
        if not isinstance(game, Game):
            raise ValueError("game must be a Game")
        if (phase := game.view().phase) != "falling":
            raise ValueError(f"game has no piece to place: its phase is {phase!r}")
        return self._choose(game).placement

    __call__ = choose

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
        return events + play_move(game, self._choose(game))

    def _choose(self, game: Game) -> Move:
        if self._strength in STRENGTHS:
            return run_to_end(rank_moves(game, self._strength))[0]
        decision = Decision(game, LADDER[self._strength].style, _seed_from_position(game))
        run_to_end(decision.work())
        return decision.moves()[0]


def play_move(game: Game, move: Move) -> tuple[Event, ...]:
    """Hold if the move says so, lock its placement, and return the events."""
    events: tuple[Event, ...] = ()
    if move.uses_hold:
        game.release(Action.HOLD)  # in case the caller left it down
        events = game.tap(Action.HOLD)
    return events + game.play(move.placement)


def _seed_from_position(game: Game) -> int:
    """Return a seed for a bot's errors that depends only on what a player sees."""
    state = game.search_state()
    pieces = f"{state.pose.kind}{state.previews}{state.hold or ''}"
    return (state.board + int.from_bytes(pieces.encode())) % _LARGE_PRIME
