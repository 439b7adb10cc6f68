"""A child process that exchanges lines of JSON with this one, within limits of time and size."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Timer
from typing import Any, Self

from prism_stack.players.player import Forfeit
from prism_stack.schema.quoting import printable

MAX_LINE_BYTES = 1_000_000
_SECONDS_TO_QUIT = 1

_running: set["Program"] = set()


class Program:
    """One child process. Leaving its `with` block ends it, and any process that it started."""

    def __init__(self, name: str, command: Sequence[str], log: int | None) -> None:
        self._name = name
        self._is_late = False
        self._seconds_allowed = 0.0  # by the latest `time_limit`
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                start_new_session=True,  # so that its whole group can be killed
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise self.forfeit(f"cannot be started ({cause}). Check its command") from None
        assert self._process.stdin and self._process.stdout, "both were asked for as pipes"
        self._input, self._output = self._process.stdin, self._process.stdout
        _running.add(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_class: object, *details: object) -> None:
        if error_class is None:
            with self.time_limit(_SECONDS_TO_QUIT):
                self.send({"type": "quit"})
                with suppress(OSError):
                    self._input.close()
                self._process.wait()
        self.kill()
        self._process.wait()
        _running.discard(self)
        self._output.close()
        with suppress(OSError):
            self._input.close()

    def forfeit(self, cause: str) -> Forfeit:
        return Forfeit(printable(f"{self._name} {cause}."))

    @contextmanager
    def time_limit(self, seconds: float) -> Iterator[None]:
        """Kill the process if this block takes too long. That ends any wait for it."""
        self._seconds_allowed = seconds
        timer = Timer(seconds, self._kill_for_being_late)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def send(self, message: dict[str, Any]) -> None:
        with suppress(OSError):  # if it has ended, the next `receive` says so
            self._input.write(json.dumps(message).encode() + b"\n")
            self._input.flush()

    def receive(self, *types: str) -> dict[str, Any]:
        """Return the next message of one of these types, skipping all else. Needs a time limit."""
        while line := self._output.readline(MAX_LINE_BYTES):
            if len(line) == MAX_LINE_BYTES:
                raise self.forfeit(f"wrote a line of over {MAX_LINE_BYTES:,} bytes")
            with suppress(ValueError, RecursionError):
                message = json.loads(line)
                if isinstance(message, dict) and message.get("type") in types:
                    return message
        status = self._process.wait()
        if self._is_late:
            raise self.forfeit(f'sent no "{types[0]}" within {self._seconds_allowed:g} seconds')
        raise self.forfeit(f'ended with status {status} before it sent "{types[0]}"')

    def kill(self) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)

    def _kill_for_being_late(self) -> None:
        self._is_late = True
        self.kill()


def kill_all_programs() -> None:
    for program in list(_running):
        program.kill()
