"""Serves a site from memory, to this computer only. No request can reach the disk."""

import sys
import webbrowser
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from threading import Thread

from prism_stack.frontends import DeviceError
from prism_stack.frontends.web.runtime import Files

# Not from `mimetypes`: on Windows that reads the registry, which often has scripts wrong.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64  # a page asks for all its files at once
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is in use

    def __init__(self, site: Files, port: int) -> None:
        self.site = site
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise DeviceError(
                f"port {port} cannot be used: {error.strerror}. Choose another with --port N."
            ) from error
        self.address = f"http://127.0.0.1:{self.server_port}/"


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def handle(self) -> None:
        with suppress(ConnectionError):  # the tab was closed
            super().handle()

    def do_GET(self) -> None:
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        content = self.server.site.get(name)
        if content is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(HTTPStatus.OK)
        kind = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the address on screen."""


def serve(site: Files, port: int, open_browser: bool) -> None:
    with SiteServer(site, port) as server:
        print(f"Prism Stack is at {server.address} (Ctrl+C stops serving it)", flush=True)
        if open_browser:  # some browsers hold the caller until they are closed
            Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()
