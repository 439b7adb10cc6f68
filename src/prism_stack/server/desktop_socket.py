"""A WebSocket for the window, the terminal and `join --bot`. It runs on a thread of its own."""

import asyncio
import atexit
from collections import deque
from contextlib import suppress
from threading import Thread

from prism_stack.network.protocol import MAX_SERVER_MESSAGE_BYTES

_MOST_WAITING_MESSAGES = 50_000  # which a game that is suspended, or flooded, has not read
_SECONDS_TO_CLOSE = 1


class DesktopSocket:
    """A `Socket`. Whatever goes wrong, it only closes."""

    def __init__(self, address: str) -> None:
        self.is_closed = False
        self._received: deque[str] = deque()
        self._outgoing = asyncio.Queue[str | None]()
        self._loop = asyncio.new_event_loop()
        self._is_open = False
        self._talking = self._loop.create_task(self._talk(address))
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()
        atexit.register(self._wait_for_last_message)

    def send(self, text: str) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._outgoing.put_nowait, text)

    def receive(self) -> str | None:
        return self._received.popleft() if self._received else None

    def close(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._outgoing.put_nowait, None)
            self._loop.call_soon_threadsafe(self._cancel_soon)

    def _cancel_soon(self) -> None:
        self._loop.call_later(_SECONDS_TO_CLOSE if self._is_open else 0, self._talking.cancel)

    def _wait_for_last_message(self) -> None:
        self._thread.join(_SECONDS_TO_CLOSE)

    def _run(self) -> None:
        try:
            with suppress(asyncio.CancelledError):
                self._loop.run_until_complete(self._talking)
        finally:
            self.is_closed = True
            self._loop.close()
            atexit.unregister(self._wait_for_last_message)

    async def _talk(self, address: str) -> None:
        import aiohttp  # It is slow to load, so it is loaded here, while frames go on.

        async def write(socket: aiohttp.ClientWebSocketResponse) -> None:
            with suppress(ConnectionError):
                while (text := await self._outgoing.get()) is not None:
                    await socket.send_str(text)
                await socket.close()

        with suppress(aiohttp.ClientError, OSError, ValueError):
            async with (
                aiohttp.ClientSession() as session,
                session.ws_connect(address, max_msg_size=MAX_SERVER_MESSAGE_BYTES) as socket,
                asyncio.TaskGroup() as tasks,
            ):
                self._is_open = True
                writing = tasks.create_task(write(socket))
                async for message in socket:
                    is_text = message.type is aiohttp.WSMsgType.TEXT
                    if not is_text or len(self._received) > _MOST_WAITING_MESSAGES:
                        break
                    self._received.append(message.data)
                writing.cancel()
