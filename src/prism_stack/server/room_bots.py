"""The server's side of its rooms' bots, which think in a worker process so that no room waits.

Each line to or from the worker is a JSON list: a bot's number, and then a message of the protocol,
or null to end that bot. A bot's first line has its room's code, its secret and its rung instead.
"""

import asyncio
import json
import sys
from collections.abc import Callable
from itertools import count

from prism_stack.network.rooms import Rooms, Visit

MAX_BOTS = 8  # about what one core can run at the top of the ladder


class _BotChannel:
    def __init__(self, number: int, write: Callable[[list[object]], None]) -> None:
        self._number, self._write = number, write

    def send(self, text: str) -> None:
        self._write([self._number, text])

    def close(self) -> None:
        self._write([self._number, None])


class RoomBots:
    """The worker starts with the first bot, and again if it has died."""

    def __init__(self, rooms: Callable[[], Rooms], clock: Callable[[], float]) -> None:
        self._rooms, self._clock = rooms, clock
        self._numbers = count()
        self._visits: dict[int, Visit] = {}
        self._lines = asyncio.Queue[list[object]]()
        self._worker: asyncio.Task[None] | None = None

    def start(self, code: str, secret: str, rung: str) -> bool:
        if len(self._visits) >= MAX_BOTS:
            return False
        if self._worker is None or self._worker.done():
            self._lines = asyncio.Queue()
            self._worker = asyncio.create_task(self._run_worker())
        number, write = next(self._numbers), self._lines.put_nowait
        write([number, code, secret, rung])
        channel = _BotChannel(number, write)
        address = f"the bots of {code}"  # so that no room uses up another's allowance
        self._visits[number] = self._rooms().connect(channel, code, address, self._clock())
        return True

    async def close(self) -> None:
        if self._worker:
            self._worker.cancel()
            await asyncio.wait([self._worker])

    async def _run_worker(self) -> None:
        command = sys.executable, "-P", "-m", "prism_stack.server.bot_worker"
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
        assert process.stdin and process.stdout, "both were asked for"
        writing = asyncio.create_task(self._write_lines(process.stdin))
        try:
            async for line in process.stdout:
                number, text = json.loads(line)
                if text is None:
                    self._rooms().disconnect(self._visits.pop(number), self._clock())
                else:
                    self._rooms().receive(self._visits[number], text, self._clock())
        finally:
            writing.cancel()
            process.stdin.close()  # which ends the worker
            await process.wait()
            while self._visits:
                self._rooms().disconnect(self._visits.popitem()[1], self._clock())

    async def _write_lines(self, worker: asyncio.StreamWriter) -> None:
        while True:
            worker.write(json.dumps(await self._lines.get()).encode() + b"\n")
