"""What a player is, and how one that runs in another process is started and can forfeit."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from reprlib import Repr

from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game
from prism_stack.engine.placement import Placement
from prism_stack.replay.recorded_match import MAX_NAME_LENGTH
from prism_stack.schema.quoting import printable

Player = Callable[[Game], Placement]

MAX_ARENA_ROUNDS = 100_000
MOVE_SECONDS = 10
START_SECONDS = 30  # a player may have a large model to load
OUTSIDE_BOT = "outside"  # what a replay calls any bot that is not one of the ladder's


class Forfeit(Exception):
    """A player in another process has failed. The message says how, and is safe to print."""


class OutsidePlayer(ABC):
    """A player that runs in a process of its own. It can be pickled, since `open` starts that."""

    name: str

    @abstractmethod
    def open(self, log: int | None = None) -> AbstractContextManager[Player]:
        """Start the process, for one round or more. This and the player may raise `Forfeit`.

        What it prints goes to the file descriptor `log`, or else to standard error.
        """


def opened(player: Player | OutsidePlayer) -> AbstractContextManager[Player]:
    return player.open() if isinstance(player, OutsidePlayer) else nullcontext(player)


def check_player(argument: str, player: object) -> None:
    if not callable(player) and not isinstance(player, OutsidePlayer):
        raise ValueError(
            f"{argument} must be a function from a Game to a Placement, such as Bot().choose"
        )


def name_of(player: Player | OutsidePlayer) -> str:
    """Return a name that a replay can hold."""
    if isinstance(player, OutsidePlayer):
        name = player.name
    else:
        owner = getattr(player, "__self__", player)  # that of a method, such as `Bot.choose`
        name = str(getattr(owner, "name", getattr(player, "__name__", type(player).__name__)))
    return printable(name).strip()[:MAX_NAME_LENGTH] or "Bot"


def keys_for_answer(game: Game, answer: Placement, name: str) -> tuple[Action, ...]:
    """Return the keys for what a player answered, or raise a `ValueError` that names the player."""
    try:
        return game.keys_for(answer)
    except ValueError:
        raise ValueError(f"{name} {illegal_move(answer)}") from None


def illegal_move(answer: object) -> str:
    brief = Repr()
    brief.maxother = 100
    return (
        f"returned {brief.repr(answer)}, which is an illegal move here. "
        "Return one of game.placements(hold=True)"
    )
