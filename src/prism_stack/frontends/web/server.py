"""The local web server. It serves a site from memory, so no request can reach the disk."""

import sys
import webbrowser
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from threading import Thread

from prism_stack.frontends import DeviceError
from prism_stack.frontends.web.runtime import Files

# `mimetypes` is not used: on Windows it reads the registry, whose type for scripts is often wrong.
_CONTENT_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}


def content_type_of(name: str) -> str:
    return _CONTENT_TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")


class SiteServer(ThreadingHTTPServer):
    """An HTTP server for one site, which only this computer can reach."""

    request_queue_size = 64  # A page asks for all its files at once.
    allow_reuse_address = sys.platform != "win32"  # Windows would share a port that is in use.

    def __init__(self, site: Files, port: int) -> None:
        self.site = site
        try:
            super().__init__(("127.0.0.1", port), _SiteRequestHandler)
        except OSError as error:
            raise DeviceError(
                f"port {port} cannot be used: {error.strerror}. Choose another with --port N."
            ) from error
        self.address = f"http://127.0.0.1:{self.server_port}/"


class _SiteRequestHandler(BaseHTTPRequestHandler):
    """The handler that answers GET and HEAD requests with the files of the server's site."""

    server: SiteServer

    def handle(self) -> None:
        with suppress(ConnectionError):  # The tab was closed.
            super().handle()

    def do_GET(self) -> None:
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        content = self.server.site.get(name)
        if content is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", content_type_of(name))
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, format: str, *args: object) -> None:
        """Log nothing, so that the site's address stays on the screen."""


def serve(site: Files, port: int, open_browser: bool) -> None:
    with SiteServer(site, port) as server:
        print(f"Prism Stack is at {server.address} (Ctrl+C stops serving it)", flush=True)
        if open_browser:  # Some browsers block the caller until they are closed.
            Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()
