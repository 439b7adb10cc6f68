"""An outside program that speaks the Tetris Bot Protocol, as a player."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from time import sleep
from typing import Any

from prism_stack.engine.game import Game
from prism_stack.engine.pieces import EMPTY, RUBBLE
from prism_stack.engine.placement import Placement
from prism_stack.players.player import MOVE_SECONDS, START_SECONDS, OutsidePlayer, Player
from prism_stack.players.program import Program
from prism_stack.players.tbp_moves import GARBAGE, HEIGHT, WIDTH, Move
from prism_stack.schema.quoting import printable, quoted
from prism_stack.schema.reader import read_as

_CELLS = {EMPTY: None, RUBBLE: GARBAGE}
# A bot that thinks in the background may have no move yet when it is first asked.
_PAUSES_IN_SECONDS = (0, 0.1, 0.4)


class TbpPlayer(OutsidePlayer):
    """The program that `command` starts. The command is split into words, and no shell runs it."""

    def __init__(self, command: str) -> None:
        lexer = shlex.shlex(command, posix=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        if sys.platform == "win32":
            lexer.escape = ""  # Its paths have backslashes.
        try:
            words = list(lexer)
        except ValueError:
            raise ValueError("the command after tbp: has a quote that is not closed") from None
        if not words:
            raise ValueError("give a command after tbp:, such as tbp:./my-bot")
        self._command = words
        self.name = Path(words[0]).stem  # until the program gives its own

    @contextmanager
    def open(self, log: int | None = None) -> Iterator[Player]:
        with Program(f"tbp:{shlex.join(self._command)}", self._command, log) as program:
            with program.time_limit(START_SECONDS):
                name = program.receive("info").get("name")
                program.send({"type": "rules"})
                answer = program.receive("ready", "error")
            if answer["type"] == "error":
                raise program.forfeit(f"refuses to play: {quoted(answer.get('reason'))}")
            if isinstance(name, str) and name.strip():
                self.name = printable(name, 40)
            yield partial(_choose, program)


def _choose(program: Program, game: Game) -> Placement:
    """Start afresh for each piece, because no message tells a bot of garbage."""
    if game.rules.well.width != WIDTH:
        raise program.forfeit(f"can play only on a board {WIDTH} wide")
    with program.time_limit(MOVE_SECONDS):
        program.send(_start_message(game))
        for pause in _PAUSES_IN_SECONDS:
            sleep(pause)
            program.send({"type": "suggest"})
            if moves := program.receive("suggestion").get("moves"):
                break
        program.send({"type": "stop"})
    if not moves or not isinstance(moves, list):
        raise program.forfeit("suggested no move")
    legal = game.placements(hold=True)
    for suggestion in moves:
        with suppress(ValueError):
            move: Move = read_as(Move, suggestion)
            if placement := _matching(move, legal, game.rules.well.height):
                return placement
    raise program.forfeit(f"suggested only illegal moves, such as {printable(str(moves[0]), 120)}")


def _start_message(game: Game) -> dict[str, Any]:
    view = game.view()
    assert view.piece, "a player is asked only while a piece is active"
    rows = list(reversed(view.hidden_rows + view.rows))[:HEIGHT]
    rows += [EMPTY * WIDTH] * (HEIGHT - len(rows))
    return {
        "type": "start",
        # A bot cannot be told that hold is barred, but holding a twin would change nothing.
        "hold": view.hold if view.can_hold else view.piece.kind,
        "queue": [view.piece.kind, *view.next],
        "combo": view.combo,
        "back_to_back": view.back_to_back > 0,
        "board": [[_CELLS.get(letter, letter) for letter in row] for row in rows],
    }


def _matching(move: Move, legal: tuple[Placement, ...], well_height: int) -> Placement | None:
    """Match a move by its cells. Bots label spins loosely, so the spin is only a wish."""
    cells = move.location.cells(well_height)
    same = [each for each in legal if (each.kind, each.cells) == (move.location.type, cells)]
    return max(same, key=lambda each: (each.spin == move.spin, each.spin != "none"), default=None)
