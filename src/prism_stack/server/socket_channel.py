"""The server's end of a WebSocket, which never makes a room wait for a slow reader."""

import asyncio
from collections import deque
from contextlib import suppress

from aiohttp import web

from prism_stack.network.protocol import CATCH_UP_MS, MAX_SERVER_MESSAGE_BYTES

_MOST_WAITING_CHARACTERS = MAX_SERVER_MESSAGE_BYTES  # a latecomer is sent a whole match at once


class SocketChannel:
    """Text waits in a queue. A reader that lets too much wait, or for too long, is cut off."""

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self._socket, self._transport = socket, transport
        self._waiting: deque[str] = deque()
        self._waiting_characters = 0
        self._has_work = asyncio.Event()
        self._is_closing = False
        self._sent = self._sent_at_last_check = 0
        self._moved_at = 0.0

    def send(self, text: str) -> None:
        if self._is_closing:
            return
        self._waiting.append(text)
        self._waiting_characters += len(text)
        self._has_work.set()
        if self._waiting_characters > _MOST_WAITING_CHARACTERS:
            self._cut_off()

    def close(self) -> None:
        self._is_closing = True
        self._has_work.set()

    def cut_off_if_stuck(self, now: float) -> None:
        if not self._waiting or self._sent != self._sent_at_last_check:
            self._moved_at, self._sent_at_last_check = now, self._sent
        self._moved_at = self._moved_at or now
        if now - self._moved_at > CATCH_UP_MS:
            self._cut_off()

    def _cut_off(self) -> None:
        self.close()
        self._transport.abort()

    async def write_until_closed(self) -> None:
        with suppress(ConnectionError):
            while self._waiting or not self._is_closing:
                await self._has_work.wait()
                self._has_work.clear()
                while self._waiting:
                    await self._socket.send_str(self._waiting[0])
                    self._waiting_characters -= len(self._waiting.popleft())
                    self._sent += 1
            await self._socket.close()
