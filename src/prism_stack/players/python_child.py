"""The child process of a `PythonPlayer`. It loads the player, and answers each game with a move."""

import inspect
import json
import os
import pickle
import sys
import sysconfig
import traceback
from base64 import b64decode
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from queue import SimpleQueue
from threading import Thread, Timer, main_thread
from typing import Any, BinaryIO, NoReturn

from prism_stack.bot.bot import Bot
from prism_stack.engine.game import Game
from prism_stack.engine.pieces import in_reading_order
from prism_stack.engine.placement import Placement
from prism_stack.players.player import Player, illegal_move
from prism_stack.schema.quoting import printable

_MAX_ERROR_LENGTH = 200
_INSTALLED_CODE = (
    str(Path(__file__).parents[1]),
    sysconfig.get_path("stdlib"),
    sysconfig.get_path("purelib"),
)


class _Child:
    def __init__(self, name: str, file: str, move_seconds: float) -> None:
        self._name, self._file, self._move_seconds = name, file, move_seconds
        # The pipes are kept private, so that the player's own `print` and `input` cannot use them.
        requests, self._answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        self._requests: SimpleQueue[dict[str, Any]] = SimpleQueue()
        Thread(target=self._read_requests, args=[requests], daemon=True).start()

    def run(self) -> None:
        try:
            player = self._load() if self._file else Bot(self._name)
        except BaseException as error:
            self._fail(f"cannot be loaded: {self._file} raised {self._describe(error)}")
        self._send(type="ready")
        while (request := self._requests.get())["type"] != "quit":
            game = pickle.loads(b64decode(request["pickle"]))
            self._send(type="move", index=self._move_index(player, game))

    def _read_requests(self, requests: BinaryIO) -> None:
        for line in requests:
            self._requests.put(request := json.loads(line))
            if request["type"] == "quit":
                return
        os._exit(1)  # the game has died, and a player that is stuck must not outlive it

    def _load(self) -> Player:
        """Import the file as a script would be run: beside its neighbours, but not as __main__."""
        path = Path(self._file).resolve()
        sys.path.insert(0, str(path.parent))
        name = f"{path.stem}_player" if path.stem in sys.modules else path.stem
        loader = SourceFileLoader(name, str(path))
        spec = spec_from_loader(name, loader)
        assert spec, "a loader was given"
        module = sys.modules[name] = module_from_spec(spec)
        loader.exec_module(module)
        player: Player | None = getattr(module, self._name, None)
        if not callable(player):
            own = inspect.getmembers(module, lambda each: getattr(each, "__module__", "") == name)
            found = ", ".join(each for each, value in own if inspect.isfunction(value)) or "none"
            self._fail(f"is not a function in {self._file}. Its functions: {found}")
        return player

    def _move_index(self, player: Player, game: Game) -> int:
        """Return the place of the player's move among the game's placements."""
        legal = game.placements(hold=True)
        timer = Timer(self._move_seconds, self._fail_for_being_late)
        timer.start()
        try:
            answer = player(game)
        except BaseException as error:
            # A function with the wrong arguments fails before any of its lines has run.
            self._fail(f"raised {self._describe(error, f', at {self._definition_of(player)}')}")
        timer.cancel()
        try:
            cells = in_reading_order(tuple((x, y) for x, y in answer.cells))
            return legal.index(Placement(answer.kind, cells, answer.spin))
        except (AttributeError, TypeError, ValueError):
            self._fail(f"({self._definition_of(player)}) {illegal_move(answer)}")

    def _definition_of(self, player: Player) -> str:
        code = getattr(player, "__code__", None)
        return f"{self._file}, line {code.co_firstlineno}" if code else self._file

    def _fail_for_being_late(self) -> None:
        stack = traceback.extract_stack(sys._current_frames()[main_thread().ident or 0])
        self._fail(f"took {self._move_seconds:g} seconds over a move{self._place_in(stack)}")

    def _describe(self, error: BaseException, otherwise: str = "") -> str:
        text = printable(str(error), _MAX_ERROR_LENGTH)
        place = self._place_in(traceback.extract_tb(error.__traceback__)) or otherwise
        return type(error).__name__ + (f": {text}" if text else "") + place

    def _place_in(self, stack: traceback.StackSummary) -> str:
        """Name the innermost line that is the user's: in the player's folder, and not installed."""
        folder = Path(self._file).resolve().parent
        for frame in reversed(stack):
            source = Path(frame.filename)
            is_installed = any(map(source.is_relative_to, _INSTALLED_CODE))
            if self._file and source.is_relative_to(folder) and not is_installed:
                shown = Path(self._file).parent / source.relative_to(folder)
                return f", at {shown}, line {frame.lineno}, in {frame.name}"
        return ""

    def _send(self, **message: object) -> None:
        self._answers.write(json.dumps(message).encode() + b"\n")
        self._answers.flush()

    def _fail(self, cause: str) -> NoReturn:
        sys.stderr.flush()
        self._send(type="fault", cause=cause)
        os._exit(1)


if __name__ == "__main__":
    _, player_name, player_file, seconds = sys.argv
    del sys.argv[1:]  # the player's file may read its own arguments
    _Child(player_name, player_file, float(seconds)).run()
