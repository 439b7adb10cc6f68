"""A Python player that runs in a child process, where it can neither hang nor crash the game."""

import pickle
import sys
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from prism_stack.engine.game import Game
from prism_stack.engine.placement import Placement
from prism_stack.players.player import MOVE_SECONDS, START_SECONDS, OutsidePlayer, Player
from prism_stack.players.program import Program

# The child keeps the time itself, so as to tell where its player is stuck. This is for a child
# that cannot even do that.
_SECONDS_OF_GRACE = 1


class PythonPlayer(OutsidePlayer):
    """The function `name` in a file or, with no file, the built-in bot of that name."""

    def __init__(self, name: str, file: str = "") -> None:
        self.name = name if file else name.title()
        self._function, self._file = name, file

    @contextmanager
    def open(self, log: int | None = None) -> Iterator[Player]:
        # With -P, a stray random.py in the current folder cannot replace Python's.
        module = "prism_stack.players.python_child"
        command = [
            sys.executable,
            "-P",
            "-m",
            module,
            self._function,
            self._file,
            str(MOVE_SECONDS),
        ]
        with Program(self.name, command, log) as program:
            with program.time_limit(START_SECONDS):
                _answer(program, "ready")
            yield partial(_choose, program)


def _choose(program: Program, game: Game) -> Placement:
    with program.time_limit(MOVE_SECONDS + _SECONDS_OF_GRACE):
        program.send({"type": "game", "pickle": b64encode(pickle.dumps(game)).decode()})
        index: int = _answer(program, "move")["index"]
    return game.placements(hold=True)[index]


def _answer(program: Program, expected: str) -> dict[str, Any]:
    message = program.receive(expected, "fault")
    if message["type"] == "fault":
        raise program.forfeit(message["cause"])
    return message
