"""Reads a BOT from the command line: a built-in name, FILE.py:FUNCTION or tbp:COMMAND."""

import os

from prism_stack.bot.ladder import LADDER
from prism_stack.bot.search import STRENGTHS
from prism_stack.players.player import OutsidePlayer
from prism_stack.players.python_player import PythonPlayer
from prism_stack.players.tbp_client import TbpPlayer
from prism_stack.schema.quoting import printable

BUILT_IN = (*LADDER, *STRENGTHS)
_TBP_PREFIX = "tbp:"
_MAX_LENGTH = 4_000


def parse_bot(text: str) -> str | OutsidePlayer:
    """Return a built-in name or an outside player, or raise `ValueError`. Nothing is started."""
    text = text.strip()
    if len(text) > _MAX_LENGTH:
        raise ValueError(f"a bot is named in at most {_MAX_LENGTH:,} characters")
    if text.lower() in BUILT_IN:
        return text.lower()
    if text.lower().startswith(_TBP_PREFIX):
        return TbpPlayer(text[len(_TBP_PREFIX) :])
    shown = printable(text, 80)
    if text.lower().endswith(".py"):
        raise ValueError(f"name the function too, such as {shown}:choose")
    file, _, function = (part.strip() for part in text.rpartition(":"))
    if not file.lower().endswith(".py") or not function.isidentifier():
        raise ValueError(
            f"'{shown}' is not a bot. Give FILE.py:FUNCTION, tbp:COMMAND, "
            f"or one of {', '.join(BUILT_IN)}"
        )
    if not os.path.isfile(path := os.path.expanduser(file)):  # noqa: PTH111, PTH113 - these never raise
        raise ValueError(f"there is no file {printable(file, 80)}. Check the path")
    return PythonPlayer(function, path)
