"""Starts and stops the bots that `watch` and `--bot` name."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from threading import Thread

from prism_stack.bot.ladder import LADDER
from prism_stack.bot.search import STRENGTHS
from prism_stack.commands.output import print_error
from prism_stack.players.background_player import BackgroundPlayer
from prism_stack.players.player import OutsidePlayer
from prism_stack.players.python_player import PythonPlayer
from prism_stack.schema.quoting import printable

_LINES_KEPT = 40
_MAX_LINE_LENGTH = 1_000


@contextmanager
def started_bots(
    bots: Sequence[str | OutsidePlayer], is_match: bool, uses_terminal: bool
) -> Iterator[tuple[str | BackgroundPlayer, ...]]:
    """Give the app its bots. It runs the ladder in a match, and the strengths in other modes."""
    run_by_the_app = LADDER if is_match else STRENGTHS
    with ExitStack() as stack:
        log = stack.enter_context(_output_held_back()) if uses_terminal else None

        def start(bot: str | OutsidePlayer) -> str | BackgroundPlayer:
            if isinstance(bot, str) and bot in run_by_the_app:
                return bot
            player = BackgroundPlayer(PythonPlayer(bot) if isinstance(bot, str) else bot, log)
            if not is_match:  # in which a forfeit is a warning, and the front end prints those
                stack.callback(_print_forfeits, player)
            return stack.enter_context(closing(player))

        yield tuple(map(start, bots))


def _print_forfeits(player: BackgroundPlayer) -> None:
    for message in dict.fromkeys(player.forfeits):
        print_error(f"Forfeit: {message}")


@contextmanager
def _output_held_back() -> Iterator[int]:
    """Keep what bots print off the terminal game's screen, and show the end of it afterwards."""
    reading_end, writing_end = os.pipe()
    lines: deque[str] = deque(maxlen=_LINES_KEPT)

    def read() -> None:
        with os.fdopen(reading_end, errors="replace") as output:
            while line := output.readline(_MAX_LINE_LENGTH):
                lines.append(line.rstrip())

    reader = Thread(target=read, daemon=True)
    reader.start()
    try:
        yield writing_end
    finally:
        os.close(writing_end)
        reader.join(timeout=1)
        for line in list(lines):
            print_error(f"a bot printed: {printable(line.expandtabs())}")
