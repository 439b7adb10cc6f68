"""The exported site in a real Chromium, played with real keys and touches."""

import json
import time
from base64 import b64encode
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Event, Thread

import pygame

from support.contrast import ratio

PATIENCE_SECONDS = 20
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
]

_ASK = """(expression) => pyodide.runPython(`
import json
from prism_stack.frontends.web.bridge import current
display = current.frame.display
page, view = display.page, display.field and display.field.view
json.dumps(${expression})
`)"""
# Each visible piece of HTML text, with its box and its colours, which may be a gradient's.
_WORDS = r"""() => [...document.querySelectorAll("h1, p, a, button")]
  .filter((element) => element.checkVisibility() && element.textContent)
  .map((element) => {
    const { color, backgroundImage, backgroundClip } = getComputedStyle(element);
    const inks = (backgroundClip === "text" ? backgroundImage : color).match(/rgb\(.*?\)/g);
    const range = new Range();
    range.selectNodeContents(element);
    const { x, y, width, height } = range.getBoundingClientRect();
    return [element.textContent, [x, y, width, height], inks.map((ink) => ink.match(/\d+/g))];
  })"""
_NO_INK = "* { color: transparent !important } h1 { background: none !important }"
_TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


_hung = {}  # a file's name, and the events of its being asked for and of its release


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        if events := _hung.get(self.path.rpartition("/")[2]):
            was_asked, is_released = events
            was_asked.set()
            is_released.wait()
        super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def hanging_on(name):
    """Make the host leave requests for a file unanswered. The event tells if there was one."""
    was_asked, is_released = _hung[name] = Event(), Event()
    try:
        yield was_asked
    finally:
        del _hung[name]
        is_released.set()


@contextmanager
def plain_host(folder):
    """Serve a folder as any file host would, and give its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as server:
        server.socket.listen(64)
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def publish(site, name, content):
    """Change one file of an export, and its hash in the list."""
    old, new = (b64encode(sha256(each).digest()) for each in ((site / name).read_bytes(), content))
    (site / name).write_bytes(content)
    (site / "contents.js").write_bytes((site / "contents.js").read_bytes().replace(old, new))


class Visitor:
    """A browser profile. `faults` gathers console complaints and requests to other places."""

    def __init__(self, browser, address, script="", **device):
        self.address = address
        self.faults = []
        self.context = browser.new_context(**{"viewport": {"width": 640, "height": 400}} | device)
        self.context.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.context.add_init_script(script)
        self.context.on("console", self._note_message)
        self.context.on("weberror", lambda thrown: self.faults.append(str(thrown.error)))
        self.context.on("request", self._note_request)

    def open(self):
        tab = Tab(self.context.new_page())
        tab.page.goto(self.address)
        return tab

    def _note_message(self, message):
        if message.type in ("error", "warning"):
            self.faults.append(message.text)

    def _note_request(self, request):
        if not request.url.startswith((self.address, "blob:", "data:")):
            self.faults.append(f"asked for {request.url}")


class Tab:
    def __init__(self, page):
        self.page = page
        self.devtools = page.context.new_cdp_session(page)

    def reach(self, state="playing"):
        self.page.wait_for_selector(f"body[data-state={state}], body[data-state=failed]")
        assert self.page.get_attribute("body", "data-state") == state, self.page.inner_text("body")
        return self

    def reload(self):
        self.page.reload()
        self.reach()

    def ask(self, expression):
        """Evaluate Python in the page, where `display`, `page` and `view` are the last frame's."""
        return json.loads(self.page.evaluate(_ASK, expression))

    def until(self, is_so):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_so():
            assert time.monotonic() < deadline, f"stuck on {self.screen!r} with {self.warnings}"
            self.settle()

    def settle(self):
        self.page.evaluate(_TWO_FRAMES)

    def tap(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def select(self, label):
        self.until(lambda: label in self.labels)
        chosen = "page.items[page.selected].label"
        self.until(lambda: self.ask(chosen) == label or self.tap("ArrowDown"))

    def choose(self, *labels):
        for label in labels:
            self.select(label)
            self.tap("Enter")

    def go_on(self):
        """Resume, if a busy machine has stalled the game into a pause."""
        if self.screen == "Paused":
            self.press("Resume") if self.is_touched else self.tap("Escape")

    def lose(self, drop):
        """Call `drop` until the game ends and its result shows."""

        def is_over():
            self.go_on()
            drop()
            return self.ask("view.phase") == "over"

        self.until(is_over)
        self.until(lambda: "Play again" in self.labels)

    def stroke(self, *path, seconds=0.05):
        """Draw a finger through these points. Their times are given, so lag changes nothing."""
        began = time.time()
        kinds = ["touchStart"] + ["touchMove"] * (len(path) - 1) + ["touchEnd"]
        for step, (kind, point) in enumerate(zip(kinds, [*path, None], strict=True)):
            touch = {
                "type": kind,
                "touchPoints": [{"x": point[0], "y": point[1]}] if point else [],
                "timestamp": began + seconds * step / len(path),
            }
            self.devtools.send("Input.dispatchTouchEvent", touch)
        self.settle()

    def press(self, label):
        self.page.wait_for_timeout(550)  # a new screen ignores fingers at first
        self.stroke(self.place_of(label))

    def place_of(self, label):
        """The middle of an item. Upright, the picture fills the phone's screen."""
        item = self.labels.index(label)
        areas = f"(t.area for t in current._shell._scene.targets if t[1:3] == ({item}, 0))"
        middle = self.ask(f"next((area.center_x, area.center_y) for area in {areas})")
        zoom = self.page.viewport_size["width"] / self.ask("current._shell._scene.backdrop.width")
        return [zoom * part for part in middle]

    def download(self, folder):
        self.page.wait_for_timeout(1000)  # a result ignores keys for longer if they keep coming
        with self.page.expect_download() as started:
            self.choose("Download")
        path = folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def contrasts(self):
        """The lowest contrast of each HTML text. One that is not wholly in view is an error."""
        ground = pygame.image.load(BytesIO(self.page.screenshot(style=_NO_INK)))
        lowest = {}
        for text, box, inks in self.page.evaluate(_WORDS):
            pixels = pygame.image.tobytes(ground.subsurface(box), "RGB")
            papers = set(zip(*[iter(pixels)] * 3, strict=True))
            lowest[text] = min(ratio([*map(int, ink)], paper) for ink in inks for paper in papers)
        return lowest

    def go_home(self):
        self.until(lambda: self.screen == "Prism Stack" or self.tap("Escape", "KeyQ"))

    @property
    def is_touched(self):
        return self.page.evaluate("navigator.maxTouchPoints > 0")

    @property
    def screen(self):
        return self.ask("page.title if page else 'play'")

    @property
    def labels(self):
        return self.ask("[getattr(item, 'label', '') for item in page.items] if page else []")

    @property
    def notices(self):
        return self.ask("[notice.text for notice in display.notices]")

    @property
    def warnings(self):
        return self.ask("[notice.text for notice in display.notices if notice.is_warning]")

    @property
    def outcome(self):
        """What is on the board, under the names that `verify --json` uses."""
        return self.ask("{n: getattr(view, n) for n in ('score', 'lines', 'pieces', 'rows')}")
