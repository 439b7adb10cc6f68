"""Helpers that play the exported site in a real Chromium, with real keys and touches."""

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

TIMEOUT_SECONDS = 20
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    # This replaces Playwright's own list. The first rows keep Chromium off the network, and the
    # last stop it drawing a toolbar for each profile, which costs seconds.
    "--disable-features=MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,"
    "PreconnectToSearch,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,PaintHolding,"
    "DestroyProfileOnBrowserClose,SpareRendererForSitePerProcess,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI",
    # Optimising Pyodide's WebAssembly takes longer than it saves in a short test.
    "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering",
]

_EVAL_PYTHON = """(expression) => pyodide.runPython(`
import json
from prism_stack.frontends.web.bridge import current
display = current.frame.display
page, view = display.page, display.field and display.field.view
json.dumps(${expression})
`)"""
# Each visible piece of HTML text, with its box and its colour.
_VISIBLE_TEXTS = r"""() => [...document.querySelectorAll("#overlay :is(h1, span, p, a, button)")]
  .filter((element) => element.checkVisibility() && element.textContent)
  .map((element) => {
    const { color } = getComputedStyle(element);
    const range = new Range();
    range.selectNodeContents(element);
    const { x, y, width, height } = range.getBoundingClientRect();
    return [element.textContent, [x, y, width, height], color.match(/\d+/g)];
  })"""
_HIDE_TEXT_CSS = "* { color: transparent !important }"
_TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


_stalled = {}  # a file's name, and the events of its being asked for and of its release


class _FileHandler(SimpleHTTPRequestHandler):
    """A static file handler that can be made to stall on one file."""

    def do_GET(self):
        if events := _stalled.get(self.path.rpartition("/")[2]):
            was_asked, is_released = events
            was_asked.set()
            is_released.wait()
        super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def stall_requests_for(name):
    """Make the host leave requests for a file unanswered. The event tells if there was one."""
    was_asked, is_released = _stalled[name] = Event(), Event()
    try:
        yield was_asked
    finally:
        del _stalled[name]
        is_released.set()


@contextmanager
def static_host(folder):
    """Serve a folder as any file host would, and give its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_FileHandler, directory=folder)) as server:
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


class BrowserProfile:
    """A fresh browser profile. `faults` collects console errors and requests to other hosts."""

    def __init__(self, browser, address, script="", **device):
        self.address = address
        self.faults = []
        self.context = browser.new_context(**{"viewport": {"width": 640, "height": 400}} | device)
        self.context.set_default_timeout(TIMEOUT_SECONDS * 1000)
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
    """One tab with the game in it. A test can play there and read the Python state."""

    def __init__(self, page):
        self.page = page
        self.devtools = page.context.new_cdp_session(page)

    def wait_for_state(self, state="playing"):
        self.page.wait_for_selector(f"body[data-state={state}], body[data-state=failed]")
        assert self.page.get_attribute("body", "data-state") == state, self.page.inner_text("body")
        return self

    def reload(self):
        self.page.reload()
        self.wait_for_state()

    def eval_python(self, expression):
        """Evaluate Python in the page, where `display`, `page` and `view` are the last frame's."""
        return json.loads(self.page.evaluate(_EVAL_PYTHON, expression))

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            assert time.monotonic() < deadline, f"stuck on {self.screen!r} with {self.warnings}"
            self.wait_two_frames()

    def wait_two_frames(self):
        self.page.evaluate(_TWO_FRAMES)

    def tap(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.wait_two_frames()

    def select(self, label):
        self.wait_until(lambda: label in self.labels)
        chosen = "page.items[page.selected].label"
        self.wait_until(lambda: self.eval_python(chosen) == label or self.tap("ArrowDown"))

    def choose(self, *labels):
        for label in labels:
            self.select(label)
            self.tap("Enter")

    def choose_practice(self):
        self.wait_until(lambda: "Practice" in self.labels or self.tap("PageDown"))
        self.choose("Practice")

    def resume_if_paused(self):
        """Resume, if a busy machine has stalled the game into a pause."""
        if self.screen != "Paused":
            return
        if self.has_touch_screen:
            self.press("Resume")
        else:
            self.tap("Escape")

    def lose(self, drop):
        """Call `drop` until the game ends and its result shows."""

        def is_over():
            self.resume_if_paused()
            drop()
            return self.eval_python("view.phase") == "over"

        self.wait_until(is_over)
        self.wait_until(lambda: "Play again" in self.labels)

    def swipe(self, *path, seconds=0.05):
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
        self.wait_two_frames()

    def press(self, label):
        self.page.wait_for_timeout(550)  # a new screen ignores fingers at first
        self.swipe(self.place_of(label))

    def place_of(self, label):
        """The middle of an item, in the viewport."""
        item = self.labels.index(label)
        targets = "current._shell.stage.presenter.targets()"
        areas = f"(t.area for t in {targets} if (t.item, t.step) == ({item}, 0))"
        middle = self.eval_python(f"next((area.center_x, area.center_y) for area in {areas})")
        return [self.zoom * part for part in middle]

    def download(self, folder):
        self.page.wait_for_timeout(1000)  # a result ignores keys for longer if they keep coming
        with self.page.expect_download() as started:
            self.choose("Download")
        path = folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def contrasts(self):
        """The lowest contrast of each HTML text. One that is not wholly in view is an error."""
        screenshot = pygame.image.load(BytesIO(self.page.screenshot(style=_HIDE_TEXT_CSS)))
        lowest = {}
        for text, box, color in self.page.evaluate(_VISIBLE_TEXTS):
            pixels = pygame.image.tobytes(screenshot.subsurface(box), "RGB")
            backgrounds = set(zip(*[iter(pixels)] * 3, strict=True))
            lowest[text] = min(ratio([*map(int, color)], background) for background in backgrounds)
        return lowest

    def go_to_title(self):
        self.wait_until(lambda: self.screen == "Prism Stack" or self.tap("Escape", "KeyQ"))
        self.wait_until(lambda: "Marathon" in self.labels or self.tap("PageDown"))

    @property
    def zoom(self):
        """The viewport's pixels in one unit of the scene."""
        return self.eval_python("current._shell.stage.theme.scale")

    @property
    def column_width(self):
        """The width of one column of the well, in the viewport."""
        boxes = "current._shell.stage.presenter.boxes"
        wells = f"(box.area for box in {boxes} if 'widget=WellView(' in repr(box.content))"
        return self.zoom * (
            self.eval_python(f"next({wells}).width") // len(self.outcome["rows"][0])
        )

    @property
    def has_touch_screen(self):
        return self.page.evaluate("navigator.maxTouchPoints > 0")

    @property
    def screen(self):
        return self.eval_python("page.title if page else 'play'")

    @property
    def labels(self):
        return self.eval_python(
            "[getattr(item, 'label', '') for item in page.items] if page else []"
        )

    @property
    def notices(self):
        return self.eval_python("[notice.text for notice in display.notices]")

    @property
    def warnings(self):
        return self.eval_python("[notice.text for notice in display.notices if notice.is_warning]")

    @property
    def outcome(self):
        """What is on the board, under the names that `verify --json` uses."""
        return self.eval_python(
            "{n: getattr(view, n) for n in ('score', 'lines', 'pieces', 'rows')}"
        )
