"""Firefox and WebKitGTK as they are installed, on a private desktop and played with real keys.

Playwright drives only its own builds of these two. So the test's host adds a script to the page,
which asks the host for JavaScript to evaluate and posts back each result.
"""

import json
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Empty, Queue
from threading import Thread

from support.browser import Tab
from support.programs import require

_TIMEOUT_SECONDS = 90  # the first answer waits for the browser to start
_SCRIPT = """<script>
window.faults = [];
window.downloads = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
for (const level of ["error", "warn"]) console[level] = (...said) => faults.push(said.join(" "));
const { createObjectURL } = URL;
URL.createObjectURL = (blob) => downloads.push(blob) && createObjectURL(blob);

(async () => {
  let body = "";
  for (;;) {
    const task = await (await fetch("/next-task", { method: "POST", body })).text();
    try {
      body = task && JSON.stringify({ value: (await window.eval(task)) ?? null });
    } catch (error) {
      body = JSON.stringify({ error: String(error) });
    }
  }
})();
</script>"""
# The names of keys in a browser, and in X.
_X_KEYS = {"Enter": "Return", "Space": "space"}


class _Host(SimpleHTTPRequestHandler):
    """A file host that also hands the page its tasks and collects their results."""

    def do_POST(self):
        if self.path != "/next-task":
            self.send_error(404)
            return
        if result := self.rfile.read(int(self.headers["Content-Length"])):
            self.server.results.put(json.loads(result))
        try:
            task = self.server.tasks.get(timeout=1).encode()
        except Empty:
            task = b""
        with suppress(ConnectionError):  # the browser has closed
            self.send_response(200)
            self.send_header("Content-Length", str(len(task)))
            self.end_headers()
            self.wfile.write(task)

    def log_message(self, *_):
        pass


class RemotePage:
    """The page that has loaded from `address`, with the `evaluate` of a Playwright page."""

    def __init__(self, server):
        self._server = server
        self.port = server.server_port
        self.address = f"http://127.0.0.1:{self.port}/"

    def evaluate(self, source, *arguments):
        if arguments:
            source = f"({source})(...{json.dumps(arguments)})"
        self._server.tasks.put(source)
        try:
            result = self._server.results.get(timeout=_TIMEOUT_SECONDS)
        except Empty:
            raise AssertionError(f"the page gave no answer to {source}") from None
        assert "error" not in result, result["error"]
        return result["value"]


@contextmanager
def remote_page(site):
    """Add the script to an exported site, and serve it."""
    index = site / "index.html"
    index.write_bytes(index.read_bytes().replace(b"</title>", b"</title>" + _SCRIPT.encode()))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Host, directory=site)) as server:
        server.socket.listen(64)
        server.tasks, server.results = Queue(), Queue()
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield RemotePage(server)
        finally:
            server.shutdown()


class DesktopTab(Tab):
    """A tab whose keys come through the X server."""

    has_touch_screen = False

    def __init__(self, page, desktop):
        self.page = page
        self._desktop = desktop

    def tap(self, *keys):
        for key in keys:
            name = key.removeprefix("Key").lower() if key.startswith("Key") else key
            self._desktop.xdotool("key", _X_KEYS.get(name, name.removeprefix("Arrow")))
        self.wait_two_frames()


def open_firefox(desktop, page, home):
    require("firefox-esr")
    preferences = {
        # Firefox's own requests go to the test's host, which refuses them.
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": page.port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": page.port,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        # Nothing may cover the page on a first start.
        "browser.aboutwelcome.enabled": False,
        "browser.preonboarding.enabled": False,
        "browser.shell.checkDefaultBrowser": False,
        "browser.startup.homepage_override.mstone": "ignore",
        "datareporting.policy.dataSubmissionEnabled": False,
        "termsofuse.bypassNotification": True,
    }
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    (home / "user.js").write_text("".join(lines))
    desktop.open("firefox-esr", "--no-remote", "--profile", home, page.address, HOME=str(home))


def open_webkit(desktop, page, home):
    found = sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    program = str(found[-1]) if found else "MiniBrowser"
    require(program)
    desktop.open(program, page.address, HOME=str(home), WEBKIT_DISABLE_COMPOSITING_MODE="1")
