"""The server that the desktop game starts for Host, as a child process."""

import re
import socket
import subprocess
import sys
from contextlib import suppress
from threading import Thread

from prism_stack.network.links import DEFAULT_PORT


class ChildServer:
    """A `LocalServer`. It stops when its input closes, so it cannot outlive the game."""

    def __init__(self) -> None:
        self.address = self.failure = ""
        arguments = "serve", "--lan", "--port", str(_free_port()), "--stop-with-input"
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "prism_stack", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        Thread(target=self._read_output, daemon=True).start()

    def _read_output(self) -> None:
        assert self._process.stdout, "it was asked for"
        line = ""
        with self._process.stdout as output:
            for line in output:
                if not self.address and (found := re.search(r" is at (\S+)", line)):
                    self.address = found[1]
        self._process.wait()
        if self.address:
            self.failure = "Your server has stopped. Leave the room, and host a new one."
        else:
            cause = line.strip().removeprefix("prism-stack: ")
            self.failure = f"The server could not start: {cause or 'try prism-stack serve --lan'}"

    def stop(self) -> None:
        assert self._process.stdin, "it was asked for"
        with suppress(OSError):
            self._process.stdin.close()


def _free_port() -> int:
    """Prefer the usual port, at which a friend's browser has its settings."""
    try:
        socket.create_server(("", DEFAULT_PORT)).close()
    except OSError:
        return 0
    return DEFAULT_PORT
