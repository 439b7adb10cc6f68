"""The `serve` subcommand, which serves the browser game and its rooms until it is stopped."""

import asyncio
import errno
import logging
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from typing import NamedTuple

from prism_stack.app.outputs.page import QrCode
from prism_stack.commands.output import print_error, print_output
from prism_stack.network.links import RoomLink, new_code
from prism_stack.network.rooms import Limits
from prism_stack.server.addresses import lan_addresses, qr_code
from prism_stack.server.visitors import Trust
from prism_stack.server.web_server import Site, WebServer

_EVERY_ADDRESS = "0.0.0.0"
# On Windows, `os.strerror` has no words for a socket's errors.
_CAUSES = {errno.EADDRINUSE: "the port is in use", errno.EACCES: "the system forbids that port"}
_BLACK_ON_WHITE, _PLAIN = "\x1b[30;107m", "\x1b[0m"


class ServeOptions(NamedTuple):
    host: str | None
    port: int
    is_for_lan: bool
    trust: Trust
    seed: int | None
    stops_with_input: bool


def run(options: ServeOptions, build_site: Callable[[], Site]) -> int:
    # aiohttp would log a traceback, with the visitor's own text, for every malformed request.
    logging.getLogger("aiohttp.server").addFilter(_is_our_own_fault)
    return asyncio.run(_serve(options, build_site))


def _is_our_own_fault(record: logging.LogRecord) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    is_from_aiohttp = type(error).__module__.startswith("aiohttp")
    return not (is_from_aiohttp or isinstance(error, ConnectionError))


async def _serve(options: ServeOptions, build_site: Callable[[], Site]) -> int:
    def new_seed() -> int:
        return int.from_bytes(os.urandom(8)) if options.seed is None else options.seed

    host = options.host or (_EVERY_ADDRESS if options.is_for_lan else "127.0.0.1")
    site: Future[Site] = Future()
    server = WebServer(site, new_seed, options.trust, Limits())
    try:
        port = await server.listen(host, options.port)
    except (OSError, UnicodeError) as error:
        cause = _CAUSES.get(getattr(error, "errno", 0), "this computer has no such address")
        print_error(
            f"cannot listen on {host!r}, port {options.port}: {cause}. "
            "Choose another with --host ADDRESS or --port N."
        )
        return 1
    _announce(host, port, options.is_for_lan)
    Thread(target=lambda: site.set_result(build_site()), daemon=True).start()
    await server.run_until(_stop_event(options.stops_with_input))
    return 0


def _stop_event(stops_with_input: bool) -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    with suppress(NotImplementedError):  # as on Windows
        loop.add_signal_handler(signal.SIGTERM, stop.set)

    def wait_for_end_of_input() -> None:
        while os.read(0, 1024):
            pass
        loop.call_soon_threadsafe(stop.set)

    if stops_with_input:
        Thread(target=wait_for_end_of_input, daemon=True).start()
    return stop


def _announce(host: str, port: int, is_for_lan: bool) -> None:
    hosts = lan_addresses() if host == _EVERY_ADDRESS else [f"[{host}]" if ":" in host else host]
    address, *others = (f"http://{each}:{port}/" for each in hosts or ["127.0.0.1"])
    print_output(f"Prism Stack is at {address} (Ctrl+C stops serving it)")
    if not hosts:
        print_error("this computer is on no network, so nobody else can join. Connect it first.")
    elif is_for_lan:
        link = RoomLink(address, new_code())
        print_output(f"Anyone on your network can connect. To share a room, all open {link}")
        print_output(_qr_code_in_text(str(link)))
    if others:
        print_output(f"If friends cannot reach that address, try {' or '.join(others)}")


def _qr_code_in_text(text: str) -> str:
    before, after = (_BLACK_ON_WHITE, _PLAIN) if sys.stdout.isatty() else ("", "")
    return "\n".join(before + line + after for line in QrCode(qr_code(text)).in_half_blocks())
