"""The `tbp` subcommand, which speaks the Tetris Bot Protocol on standard input and output."""

import json
import sys
from collections.abc import Iterator
from typing import Any

from prism_stack.bot.bot import Bot
from prism_stack.commands.output import print_error, print_output
from prism_stack.players.player import OutsidePlayer, name_of, opened
from prism_stack.players.program import MAX_LINE_BYTES
from prism_stack.players.tbp_server import TbpServer
from prism_stack.schema.quoting import quoted


def run(bot: str | OutsidePlayer, version: str) -> int:
    """Return the exit status. A player that fails raises `Forfeit`."""
    player = Bot(bot) if isinstance(bot, str) else bot
    with opened(player) as choose:
        server = TbpServer(choose)
        info = {"name": name_of(player), "version": version, "author": "Prism Stack"}
        print_output(json.dumps({"type": "info", **info, "features": []}))
        for message in _messages():
            if message.get("type") == "quit":
                break
            try:
                answer = server.answer(message)
            except ValueError as error:
                print_error(f"a {quoted(message['type'])} message was skipped: {error}.")
                continue
            if answer and print_output(json.dumps(answer)):
                return 1
    return 0


def _messages() -> Iterator[dict[str, Any]]:
    """Yield each JSON object on standard input, and warn of any other line that is not blank."""
    while sys.stdin and (line := sys.stdin.buffer.readline(MAX_LINE_BYTES)):
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            message = None
        if isinstance(message, dict):
            yield message
        elif line.strip():
            limit = f"of up to {MAX_LINE_BYTES:,} bytes"
            print_error(f"a line was skipped. Send one JSON object a line, {limit}.")
