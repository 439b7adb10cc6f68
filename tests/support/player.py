"""A simulated player of the app, with a fake clock and no window or files."""

import json
from datetime import date
from itertools import count

from prism_stack.app.app import App
from prism_stack.app.framework.options import Options
from prism_stack.app.inputs.events import Key
from prism_stack.app.outputs.frame import SETTLED_MS
from prism_stack.app.outputs.page import Control, Figures
from prism_stack.frontends.window.fonts import measure
from prism_stack.frontends.window.painter import WindowPainter
from prism_stack.scene.draw import ALIGNMENTS, Text
from prism_stack.scene.geometry import Area
from prism_stack.scene.pixel_theme import area_of
from prism_stack.shell.pointer import Pointer
from prism_stack.shell.shell import Shell
from prism_stack.storage.profile import Profile
from support.stores import MemoryStore

SEED = 424242
TODAY = date(2026, 12, 30)  # so that the daily challenge is the same in every run
FRAME_US = 20_000


class Player:
    """A driver that sends input to the app and reads what it displays.

    Time passes only in `wait` and `step`. `size` is the window's size, `board` is the command's
    --size, and `options` are its other options.
    """

    def __init__(self, store=None, *, seed=SEED, size=(1280, 800), board=None, **options):
        self.store = store or MemoryStore()
        options.setdefault("clock", steady_clock())
        options.setdefault("today", lambda: TODAY)
        self.app = App(Profile(self.store), Options(seed=seed, size=board, **options))
        self.painter = WindowPainter(size)
        self.events = []
        self._shell = Shell(self.app)
        self._now_us = 0
        self.send()

    def step(self, elapsed_us, *inputs):
        """Run one frame."""
        self._now_us += elapsed_us
        self.frame = self._shell.frame(self._now_us, inputs)
        self.events += self.frame.events

    def send(self, *inputs):
        self.step(0, *inputs)

    def wait(self, seconds, frame_us=FRAME_US):
        end_us = self._now_us + round(seconds * 1_000_000)
        while self._now_us < end_us:
            self.step(min(frame_us, end_us - self._now_us))

    def press(self, *keys):
        self.send(*(Key(key, True) for key in keys))

    def release(self, *keys):
        self.send(*(Key(key, False) for key in keys))

    def tap(self, *keys):
        """Press and release each key in turn, all within one frame."""
        self.send(*(Key(key, down) for key in keys for down in (True, False)))

    def select(self, label):
        for _ in self.page.items:
            if self.selected.label == label:
                return
            self.tap("down")
        raise AssertionError(f"Down never reaches {label!r} on {self.screen!r}")

    def choose(self, *labels):
        for label in labels:
            self.select(label)
            self.tap("enter")

    def lose(self):
        """Drop pieces where they appear until the game ends, and return how many it took."""
        for dropped in range(1, 100):
            pieces = self.view.pieces
            self.tap("space")
            while self.view.pieces == pieces:  # in Classic only time locks a piece
                self.wait(0.1)
            if self.view.phase == "over":
                return dropped
        raise AssertionError("the game does not end")

    def resize(self, size):
        if size != self.painter.size:
            self.painter = WindowPainter(size)

    def scene(self):
        """The picture once any page has slid into place."""
        return self._shell.scene(self.painter.viewport, measure, settled(self.display))

    @property
    def stage(self):
        self.scene()
        return self._shell.stage

    @property
    def targets(self):
        return self.stage.presenter.targets()

    def box_of(self, kind):
        """The area of the first widget of this type that is in view."""
        return area_of(self.stage.presenter.boxes, kind)

    def area_of(self, words):
        """Where these words are drawn, in design units; a page comes before the hints below it."""
        texts = [shape for shape in self.scene().shapes if isinstance(shape, Text)]
        drawn = [text for text in texts if text.text in (words, words.upper())]
        assert drawn, f"{words!r} is not drawn on {self.screen!r}"
        return text_area(drawn[0])

    def place_of(self, words):
        area = self.area_of(words)
        return area.center_x, area.center_y

    def point(self, phase, x, y):
        self.scene()
        self.send(Pointer(phase, x, y))

    def hover(self, words):
        self.point("move", *self.place_of(words))

    def click(self, words):
        place = self.place_of(words)
        for phase in ("move", "press", "release"):
            self.point(phase, *place)

    def item(self, label):
        return next(i for i in self.page.items if isinstance(i, Control) and i.label == label)

    def figure(self, label):
        groups = (item for item in self.page.aside + self.page.items if isinstance(item, Figures))
        return next(each for group in groups for each in group.figures if each.label == label)

    @property
    def display(self):
        return self.frame.display

    @property
    def page(self):
        return self.display.page

    @property
    def screen(self):
        """The title of the page on show, or "play" if there is none."""
        return self.page.title if self.page else "play"

    @property
    def selected(self):
        return self.page.items[self.page.selected]

    @property
    def view(self):
        return self.display.field.view

    @property
    def column(self):
        """The leftmost column of the active piece."""
        return min(x for x, _ in self.view.piece.cells)

    @property
    def warnings(self):
        return [notice.text for notice in self.display.notices if notice.is_warning]

    @property
    def saved(self):
        return json.loads(self.store.blobs["settings.json"])


def steady_clock(seconds_a_reading=0.0002):
    """Return a clock on which every slice of a bot's thinking takes the same time."""
    return count(0, seconds_a_reading).__next__


def store_with(high_score=0, best_lines=0, **settings):
    """Return a store whose settings file holds these records and settings."""
    defaults = {"master_volume": 0.7, "muted": False}
    defaults |= {"reduced_motion": False, "high_contrast": False}
    document = {"schema_version": 1, "high_score": high_score, "best_lines": best_lines}
    document["settings"] = defaults | settings
    return MemoryStore({"settings.json": json.dumps(document).encode()})


def settled(display):
    return display._replace(age_ms=SETTLED_MS, selection_age_ms=SETTLED_MS)


def text_area(text):
    """The room that a text's capitals take."""
    width = measure(text.text, text.size, text.font) + text.spacing * (len(text.text) - 1)
    left = text.x - width * ALIGNMENTS[text.align]
    return Area(left, text.y - 0.7 * text.size, width, 0.7 * text.size)


def tour(player):
    """Lead a player from the title through every kind of screen, stopping at each."""
    yield
    for label in ("Help", "Settings"):
        player.choose(label)
        yield
        player.wait(2)  # until the preview clears rows
        yield
        player.tap("escape")
    player.choose("Settings", "Keys")
    yield
    player.choose("Hold")
    yield
    player.tap("z")
    yield
    player.choose("Reset")
    player.tap("escape", "escape")
    player.choose("Settings", "Your data")
    yield
    player.tap("escape", "escape")
    player.choose("Settings", "Handling")
    yield
    player.choose("Try it")
    yield
    player.tap("escape", "escape", "escape")
    player.choose("Watch")
    yield
    player.choose("Start")
    player.wait(1)
    yield
    player.tap("escape")
    yield
    player.choose("Title")
    player.tap("tab", "tab")
    player.choose("Practice")
    player.tap("space", "h")
    player.wait(1)
    yield
    player.tap("escape")
    yield
    player.choose("Leave practice")
    player.tap("tab")
    player.choose("Dig")
    yield
    player.wait(2)
    yield
    player.lose()
    player.wait(2)
    yield
    for label in ("Board", "Explain"):
        player.choose(label)
        yield
        player.tap("escape")
    player.tap("v")
    yield
    player.wait(3)
    yield
    player.tap("escape")
    player.choose("Replay")
    yield
    player.wait(1)
    yield
    player.tap("escape", "escape")
    player.choose("History")
    yield
    player.tap("d")
    yield
    player.tap("escape", "escape")
    player.choose("Marathon")
    yield
    for keys in (("left", "space"), ("c", "x"), ("m",), ("escape",), ("escape",)):
        player.tap(*keys)
        yield
    player.lose()
    for _ in range(3):
        yield
        player.wait(0.7)
