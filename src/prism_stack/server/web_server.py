"""The server of `prism-stack serve`: the browser game's files and its rooms, on one port."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from time import monotonic
from weakref import WeakKeyDictionary, WeakSet

from aiohttp import WSMsgType, hdrs, web

from prism_stack.network.links import SOCKET_FOLDER, is_code
from prism_stack.network.protocol import MAX_CLIENT_MESSAGE_BYTES
from prism_stack.network.rooms import Limits, Rooms
from prism_stack.server.room_bots import RoomBots
from prism_stack.server.socket_channel import SocketChannel
from prism_stack.server.visitors import Trust

Site = Mapping[str, tuple[bytes, str]]  # each file's content and type, by its path

_STEP_SECONDS, _STEPS_BETWEEN_CHECKS = 0.1, 10
_HEARTBEAT_SECONDS = 20  # A hidden tab sends nothing, but its browser still answers these.
_IDLE_HTTP_SECONDS = 15
_LONGEST_DOWNLOAD_MS = 10 * 60_000
_NO_SITE = "This server has rooms, but not the browser game. Join with the desktop game."


def now_ms() -> float:
    return monotonic() * 1000


class WebServer:
    """The site may still be in the making when the first request for it comes."""

    def __init__(
        self, site: Future[Site], new_seed: Callable[[], int], trust: Trust, limits: Limits
    ) -> None:
        self._site, self._trust, self._limits = site, trust, limits
        self._bots = RoomBots(lambda: self.rooms, now_ms)
        self.rooms: Rooms = Rooms(new_seed, self._bots.start, limits)
        self._channels: dict[web.RequestHandler, SocketChannel] = {}
        self._opened_at = WeakKeyDictionary[asyncio.Transport, float]()
        self._have_asked = WeakSet[asyncio.Transport]()
        application = web.Application()
        application.router.add_get(f"/{SOCKET_FOLDER}/{{code}}", self._serve_socket)
        application.router.add_get("/{path:.*}", self._serve_file)
        self._runner = web.AppRunner(
            application, access_log=None, keepalive_timeout=_IDLE_HTTP_SECONDS, shutdown_timeout=1
        )

    async def listen(self, host: str, port: int) -> int:
        """Return the port, or raise `OSError`."""
        await self._runner.setup()
        await web.TCPSite(self._runner, host, port, backlog=512).start()
        listening_port: int = self._runner.addresses[0][1]
        return listening_port

    async def run_until(self, stop: asyncio.Event) -> None:
        try:
            while not stop.is_set():
                for _ in range(_STEPS_BETWEEN_CHECKS):
                    await asyncio.sleep(_STEP_SECONDS)
                    self.rooms.advance(now_ms())
                self._drop_wasteful_connections(now_ms())
        finally:
            self.rooms.close()
            await asyncio.sleep(_STEP_SECONDS)  # in which everyone is told why
            await self._bots.close()
            await self._runner.cleanup()

    def _drop_wasteful_connections(self, now: float) -> None:
        """Rooms limit their own sockets. These limits are for all other connections."""
        for channel in self._channels.values():
            channel.cut_off_if_stuck(now)
        counts = Counter[str]()
        for handler in self._runner.server.connections if self._runner.server else ():
            if handler in self._channels or not (transport := handler.transport):
                continue
            peer, *_ = transport.get_extra_info("peername") or ("",)
            address = self._trust.address_of(peer, "")
            if not self._trust.is_proxy(peer):
                counts[address] += 1
            has_asked = transport in self._have_asked
            longest = _LONGEST_DOWNLOAD_MS if has_asked else _IDLE_HTTP_SECONDS * 1000
            is_too_old = now - self._opened_at.setdefault(transport, now) > longest
            if is_too_old or counts[address] > self._limits.connections_each:
                transport.abort()

    async def _serve_file(self, request: web.Request) -> web.Response:
        if request.transport:
            self._have_asked.add(request.transport)
        site = await asyncio.shield(asyncio.wrap_future(self._site))
        if not site:
            raise web.HTTPServiceUnavailable(text=_NO_SITE)
        if not (file := site.get(request.match_info["path"] or "index.html")):
            raise web.HTTPNotFound
        content, content_type = file
        # The tag lets a browser with no service worker keep its copy of Python.
        headers = {hdrs.CACHE_CONTROL: "no-cache", hdrs.ETAG: f'"{hash(content):x}"'}
        if request.headers.get(hdrs.IF_NONE_MATCH, "").removeprefix("W/") == headers[hdrs.ETAG]:
            return web.Response(status=304, headers=headers)
        return web.Response(body=content, headers={**headers, hdrs.CONTENT_TYPE: content_type})

    async def _serve_socket(self, request: web.Request) -> web.StreamResponse:
        code, peer = request.match_info["code"], request.remote or ""
        if not is_code(code) or not (transport := request.transport):
            raise web.HTTPNotFound
        if not self._trust.allows_page(request.headers.get(hdrs.ORIGIN), request.host, peer):
            raise web.HTTPForbidden(text="The host has not allowed this page: see --allow-origin.")
        socket = web.WebSocketResponse(
            timeout=2,
            heartbeat=_HEARTBEAT_SECONDS,
            max_msg_size=MAX_CLIENT_MESSAGE_BYTES,
            compress=False,
        )
        await socket.prepare(request)
        forwarded_for = ",".join(request.headers.getall(hdrs.X_FORWARDED_FOR, ()))
        address = self._trust.address_of(peer, forwarded_for)
        channel = self._channels[request.protocol] = SocketChannel(socket, transport)
        writing = asyncio.create_task(channel.write_until_closed())
        visit = self.rooms.connect(channel, code.upper(), address, now_ms())
        try:
            async for message in socket:
                text = message.data if message.type is WSMsgType.TEXT else ""
                self.rooms.receive(visit, text, now_ms())
        finally:
            self.rooms.disconnect(visit, now_ms())
            channel.close()
            await writing
            del self._channels[request.protocol]
        return socket
