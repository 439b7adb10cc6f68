"""Loads a real server with two-player rooms, and measures it beside a bare echo server.

Every room plays the same recorded round, in which each side locks two pieces a second. On Linux.
With --nginx, two servers stand behind the manual's own nginx configuration instead.
"""

import argparse
import asyncio
import os
import re
import socket
import ssl
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import product
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import monotonic, sleep
from typing import NamedTuple
from unittest.mock import patch
from urllib.request import urlopen

import aiohttp
from aiohttp import web
from bench import report

from prism_stack.bot.ladder import LADDER
from prism_stack.network import protocol
from prism_stack.network.client import new_secret

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.network import FakeNetwork, Line, ready_up

SEED, ROUND_SECONDS = 1, 30
CODES = ["LOAD" + "".join(pair) for pair in product("BCDFGHJKLMNPQ", repeat=2)]
Script = list[tuple[protocol.Log, bool]]  # each log, and whether it has an attack


def record_scripts() -> list[Script]:
    """Play a round on a slow line, so that each arrival is logged well after its attack."""
    network, scripts = FakeNetwork(seed=SEED), [[], []]
    with patch.dict(LADDER, topaz=LADDER["topaz"]._replace(pieces_per_second=2.05)):
        bots = [network.bot("topaz", Line(network, delay=400)) for _ in scripts]
        ready_up(network, *bots)
        for bot, script in zip(bots, scripts, strict=True):
            bot.connection.send = _recording(bot, script)
        network.wait(ROUND_SECONDS + 2, step_ms=10)
    pieces = [bot.match.round.own_game.game.view().pieces for bot in bots]
    print(f"The round has {pieces} pieces in {ROUND_SECONDS} s.")
    last_tick = max(script[-1][0].tick for script in scripts)
    scripts[0].append((protocol.Log(0, "", last_tick + 6), False))
    scripts[1].append((protocol.Log(0, "", last_tick + 12), False))
    return scripts


def _recording(bot, script: Script):
    send, rows_sent = bot.connection.send, 0

    def record(message: protocol.ClientMessage) -> None:
        nonlocal rows_sent
        if isinstance(message, protocol.Log):
            before, rows_sent = rows_sent, bot.match.round.own_game.game.rows_sent
            script.append((message, rows_sent > before))
        send(message)

    return record


class Load:
    """Plays the scripts in many rooms, and times each attack from its sender to its receiver."""

    def __init__(self, address: str, scripts: list[Script], is_echo: bool = False) -> None:
        self._address, self._is_echo = address, is_echo
        self._scripts = [
            [(log.tick, protocol.encode(log), attacks) for log, attacks in each] for each in scripts
        ]
        self.trips: list[float] = []
        self.finished = 0

    async def run(self, rooms: int, tls: ssl.SSLContext | bool = True) -> None:
        connector = aiohttp.TCPConnector(limit=0, ssl=tls)
        async with aiohttp.ClientSession(connector=connector) as session:
            await asyncio.gather(*(self._room(session, n, 2 * n / rooms) for n in range(rooms)))

    async def _room(self, session: aiohttp.ClientSession, number: int, delay: float) -> None:
        await asyncio.sleep(delay)
        links, address = [], {"X-Forwarded-For": f"198.51.100.{number}"}
        for _ in self._scripts:
            link = await session.ws_connect(
                f"{self._address}rooms/{CODES[number]}", headers=address
            )
            links.append(link)
            if not self._is_echo:
                hello = protocol.Hello(new_secret(), may_create=True)
                for message in (hello, protocol.SetLength(1), protocol.Ready(True)):
                    await link.send_str(protocol.encode(message))
                await link.receive()
        while not self._is_echo and "RoundStarted" not in await links[0].receive_str():
            pass
        starts_at, sent_at = monotonic() + 2.5, {}
        listening = [
            asyncio.create_task(self._listen(link, seat, sent_at))
            for seat, link in enumerate(links)
        ]
        await asyncio.gather(
            *(self._play(link, seat, starts_at, sent_at) for seat, link in enumerate(links))
        )
        await links[0].send_str(protocol.encode(protocol.Leave()))
        if not self._is_echo:
            ended = await asyncio.wait_for(listening[1], 10)
            # Any other fault would have ended a log sooner.
            self.finished += ended.is_last and ended.logs[0].result.ticks == self._scripts[0][-1][0]
            await links[1].send_str(protocol.encode(protocol.Leave()))
        for link in links:
            await link.close()

    async def _play(self, link, seat: int, starts_at: float, sent_at: dict) -> None:
        for number, (tick, text, attacks) in enumerate(self._scripts[seat]):
            await asyncio.sleep(starts_at + tick / 120 - monotonic())
            if attacks:
                sent_at[seat, tick] = monotonic()
                text = text.replace("Log", "Attack") if self._is_echo else text
            await link.send_str(text)
            if not number % 20:
                await link.send_str(protocol.encode(protocol.Ping(0, 0)))

    async def _listen(self, link, seat: int, sent_at: dict) -> protocol.RoundEnded | None:
        async for message in link:
            if message.data.startswith('{"type":"Attack"'):
                tick = int(re.search(r'"tick":(\d+)', message.data)[1])
                self.trips.append(1000 * (monotonic() - sent_at[1 - seat, tick]))
            elif message.data.startswith('{"type":"RoundEnded"'):
                return protocol.decode_from_server(message.data)
        return None


def run_echo_server(port: int) -> None:
    """Pass each message to the other socket of its room, and do nothing else."""
    rooms: dict[str, list[web.WebSocketResponse]] = {}

    async def serve(request: web.Request) -> web.WebSocketResponse:
        link, room = web.WebSocketResponse(compress=False), rooms.setdefault(request.path, [])
        await link.prepare(request)
        room.append(link)
        async for message in link:
            for other in room:
                if other is not link:
                    with suppress(ConnectionError):
                        await other.send_str(message.data)
        room.remove(link)
        return link

    application = web.Application()
    application.router.add_get("/{path:.*}", serve)
    web.run_app(application, host="127.0.0.1", port=port, print=None)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def started(command: list, port: int) -> Iterator[subprocess.Popen]:
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None and socket.socket().connect_ex(("127.0.0.1", port)):
                sleep(0.1)
            yield process
        finally:
            process.terminate()


@contextmanager
def game_server(port: int) -> Iterator[subprocess.Popen]:
    flags = "--port", port, "--seed", SEED, "--proxy", "127.0.0.1"
    with started([sys.executable, "-m", "prism_stack", "serve", *flags], port) as process:
        urlopen(f"http://127.0.0.1:{port}/").close()  # which waits until the site is built
        yield process


def usage(pid: int) -> tuple[float, float]:
    """Return a process's processor seconds so far, and its megabytes now."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return seconds, int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 1e6


class Cost(NamedTuple):
    processor_seconds: float
    megabytes: float
    slow_trip_ms: float  # the 99th percentile


def measure(name: str, pid: int, load: Load, rooms: int) -> Cost:
    os.sched_setaffinity(pid, {0})
    before, _ = usage(pid)
    asyncio.run(load.run(rooms))
    seconds, megabytes = usage(pid)
    cuts = quantiles(load.trips, n=100)
    print(
        f"{name}, {rooms} rooms: {load.finished} finished, {seconds - before:.1f} s of processor, "
        f"{megabytes:.0f} MB; {len(load.trips)} attacks, "
        f"median {cuts[49]:.1f} ms, 99th {cuts[98]:.1f} ms",
        flush=True,
    )
    return Cost(seconds - before, megabytes, cuts[98])


def beside_an_echo(scripts: list[Script], repeats: int) -> bool:
    with started([sys.executable, __file__, "--echo", port := free_port()], port) as echo:
        os.sched_setaffinity(0, {1})
        bare = measure(
            "Echo", echo.pid, Load(f"http://127.0.0.1:{port}/", scripts, is_echo=True), 100
        )
    with game_server(port := free_port()) as server:
        few, *many = [
            measure("Server", server.pid, Load(f"http://127.0.0.1:{port}/", scripts), rooms)
            for rooms in (10, *[100] * repeats)
        ]
    seconds, megabytes, trip_ms = map(max, zip(*many, strict=True))
    met = [
        report("attack's trip, p99", trip_ms, bare.slow_trip_ms, bare.slow_trip_ms + 30, "ms"),
        report("processor time", seconds, few.processor_seconds, 12 * few.processor_seconds, "s"),
        report("memory", megabytes, bare.megabytes, 300, "MB"),
    ]
    return all(met)


def behind_nginx(scripts: list[Script]) -> bool:
    manual = (Path(__file__).parents[1] / "docs/network.md").read_text("utf-8")
    ports = {
        "8417": free_port(),
        "8418": free_port(),
        "listen 443": f"listen 127.0.0.1:{(front := free_port())}",
    }
    with TemporaryDirectory() as folder, ExitStack() as stack:
        site = re.search(r"```nginx\n(.*?)```", manual, re.S)[1].replace(
            "/etc/ssl/example.org", folder
        )
        site = re.sub("|".join(ports), lambda found: str(ports[found[0]]), site)
        Path(folder, "nginx.conf").write_text(
            f"daemon off; pid {folder}/pid; events {{}} http {{ access_log off; {site} }}"
        )
        certificate = (
            "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        )
        files = "-keyout", "privkey.pem", "-out", "fullchain.pem"
        subprocess.run(
            ["openssl", *certificate.split(), *files], cwd=folder, check=True, capture_output=True
        )
        servers = [stack.enter_context(game_server(ports[each])) for each in ("8417", "8418")]
        stack.enter_context(started(["nginx", "-e", "stderr", "-c", f"{folder}/nginx.conf"], front))
        before, load = (
            [usage(each.pid)[0] for each in servers],
            Load(f"https://127.0.0.1:{front}/", scripts),
        )
        asyncio.run(load.run(20, ssl.create_default_context(cafile=f"{folder}/fullchain.pem")))
        used = [
            round(usage(each.pid)[0] - start, 1)
            for each, start in zip(servers, before, strict=True)
        ]
    print(f"Behind nginx with TLS: {load.finished} of 20 rooms finished; processor seconds {used}")
    return load.finished == 20


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nginx", action="store_true")
    parser.add_argument("--repeats", type=int, default=3, help="of the run with 100 rooms")
    parser.add_argument("--echo", type=int, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.echo:
        run_echo_server(args.echo)
    elif args.nginx:
        sys.exit(not behind_nginx(record_scripts()))
    else:
        sys.exit(not beside_an_echo(record_scripts(), args.repeats))
