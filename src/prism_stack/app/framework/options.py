"""What the player asked for when starting the program."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from prism_stack.app.framework.network_access import NetworkAccess
from prism_stack.app.inputs.events import Invitation
from prism_stack.players.player_pilot import AskedPlayer
from prism_stack.replay.replay import Replay


class Options(NamedTuple):
    """The command's flags, and the facts about the platform that never change in a run."""

    mode: str | None = None
    seed: int | None = None
    level: int | None = None
    size: tuple[int, int] | None = None
    replay: Replay | None = None
    in_browser: bool = False  # a page cannot quit, and its files come and go by request
    backup_folder: Path | None = None  # where a desktop exports the player's data
    # A bot here is an outside player, or else a name: a rung for a match, a strength for a game.
    bot: str | AskedPlayer | None = None  # the opponent, if the mode is Versus
    watched: tuple[str | AskedPlayer, ...] = ()  # one bot to play the mode, or two to fight
    lesson: str | None = None  # the id of one to open at once
    address: str = ""  # of the page in a browser, to which a link adds a position
    network: NetworkAccess | None = None  # a static site may have none
    invitation: Invitation | None = None
    today: Callable[[], date] = date.today  # in the player's own calendar
    clock: Callable[[], float] = perf_counter  # in seconds; it limits how long a bot thinks
