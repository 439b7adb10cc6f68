"""The real `prism-stack serve` on loopback, and a relay that makes the way to it slow."""

import asyncio
import re
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from random import Random
from threading import Thread

COMMAND = [sys.executable, "-m", "prism_stack"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@contextmanager
def running(*arguments):
    with subprocess.Popen([*COMMAND, *map(str, arguments)], **PIPES) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serving(*flags, has_site=False):
    """Yield the process, with its `address` and `port`. Building the site takes a while."""
    no_site = () if has_site else ("--runtime", "no such folder")
    with running("serve", "--port", 0, *no_site, *flags) as process:
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())
        process.address, process.port = found[0], int(found[1])
        yield process


class Relay:
    """Passes TCP on to a port after a delay. A cut breaks old connections and refuses new."""

    def __init__(self, port, delay, jitter):
        self._port, self._delay, self._jitter, self._rng = port, delay, jitter, Random(0)
        self._cut_until, self._writers = 0, set()
        self._loop = asyncio.new_event_loop()
        listening = asyncio.start_server(self._connect, "127.0.0.1", 0)
        self._server = self._loop.run_until_complete(listening)
        self.address = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/"
        self.connections = 0
        Thread(target=self._loop.run_forever, daemon=True).start()

    def cut(self, seconds):
        self._cut_until = time.monotonic() + seconds
        for writer in list(self._writers):
            self._loop.call_soon_threadsafe(writer.transport.abort)

    def close(self):
        self.cut(0)
        self._loop.call_soon_threadsafe(self._server.close)

    async def _connect(self, reader, writer):
        if time.monotonic() < self._cut_until:
            writer.transport.abort()
            return
        self.connections += 1
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers |= {writer, far_writer}
        await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))

    async def _carry(self, reader, writer):
        due = 0
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                delay = self._delay + self._rng.uniform(0, self._jitter)
                due = max(due + 1e-6, self._loop.time() + delay)
                self._loop.call_at(due, lambda data=data: writer.is_closing() or writer.write(data))
        self._loop.call_at(due + 0.001, writer.close)
