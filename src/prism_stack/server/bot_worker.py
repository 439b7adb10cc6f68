"""The process in which a server's bots think. room_bots.py describes its lines."""

import json
import os
import signal
import sys
from collections import deque
from queue import SimpleQueue
from threading import Thread
from time import monotonic, sleep
from typing import Any

from prism_stack.network.bot_client import BotClient
from prism_stack.network.links import RoomLink
from prism_stack.network.protocol import Hello

_FRAME_SECONDS = 1 / 60


class _PipeSocket:
    """One bot's share of the pipes. Once it has closed, that bot is gone."""

    def __init__(self, number: int) -> None:
        self._number = number
        self.received: deque[str] = deque()
        self.is_closed = False

    def send(self, text: str) -> None:
        _write(self._number, text)

    def receive(self) -> str | None:
        return self.received.popleft() if self.received else None

    def close(self) -> None:
        self.is_closed = True


class _Worker:
    def __init__(self) -> None:
        self._lines: SimpleQueue[list[Any]] = SimpleQueue()
        self._bots: dict[int, tuple[BotClient, _PipeSocket]] = {}

    def run(self) -> None:
        Thread(target=self._read_lines, daemon=True).start()
        while True:
            if not self._bots:
                self._take(*self._lines.get())
            while not self._lines.empty():
                self._take(*self._lines.get())
            frame_end = monotonic() + _FRAME_SECONDS
            for number, (bot, socket) in list(self._bots.items()):
                bot.advance(monotonic() * 1000)
                bot.think(monotonic() + _FRAME_SECONDS / len(self._bots), monotonic)
                if socket.is_closed:
                    del self._bots[number]
                    _write(number, None)
            sleep(max(frame_end - monotonic(), 0))

    def _read_lines(self) -> None:
        for line in sys.stdin:
            self._lines.put(json.loads(line))
        os._exit(0)  # the server has stopped

    def _take(self, number: int, *content: Any) -> None:
        match content:
            case [code, secret, rung]:
                socket, link = _PipeSocket(number), RoomLink("http://localhost/", code)
                self._bots[number] = BotClient(link, Hello(secret), lambda _: socket, rung), socket
            case [None] if number in self._bots:
                self._bots[number][1].close()
            case [text] if number in self._bots:
                self._bots[number][1].received.append(text)


def _write(number: int, text: str | None) -> None:
    try:
        print(json.dumps([number, text]), flush=True)
    except OSError:
        os._exit(0)  # the server has died


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    _Worker().run()
