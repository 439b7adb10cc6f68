"""A seeded monkey at the controls: any input, on any screen, at any time."""

import random
from collections import Counter
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cache, partial
from unittest.mock import patch

from pygame import Surface

from prism_stack import MARATHON, Game, to_fumen
from prism_stack.app.inputs.events import (
    CORNER,
    Click,
    Key,
    KeyLabels,
    OpenedFile,
    PadState,
    PadUnplugged,
    Pasted,
    Scroll,
    System,
)
from prism_stack.app.outputs.page import Control
from prism_stack.frontends.terminal.cells import TerminalInfo
from prism_stack.frontends.terminal.keyboard import WITH_RELEASES, WITHOUT_RELEASES
from prism_stack.frontends.terminal.layout.screen import draw
from prism_stack.frontends.window.painter import WindowPainter
from prism_stack.replay.recorded_game import StartConfig
from prism_stack.replay.recorder import Recorder
from prism_stack.scene.draw import design_for
from prism_stack.shell import Pointer, Touch
from prism_stack.storage.bindings import KNOWN_KEYS, PAD_PREFIX, is_pad_button
from prism_stack.storage.replay_files import replay_name
from support import promises
from support.past_games import past_game
from support.player import Player
from support.stacker import stack

KEYS = sorted(key for key in KNOWN_KEYS if not is_pad_button(key))
USUAL_KEYS = [
    *["left", "right", "up", "down"] * 4,
    *["enter", "space"] * 3,
    *("escape", "backspace", "home", "end", "page up", "page down", "left shift", "f2"),
    *"xzacprmuyhgkvtfdi",
]
BUTTONS = sorted(key.removeprefix(PAD_PREFIX) for key in KNOWN_KEYS if is_pad_button(key))
WINDOWS = [(1280, 800), (640, 400), (1900, 300), (390, 844), (300, 1000), (33, 21), (1, 1), (1, 9)]
TERMINALS = [(80, 24), (200, 70), (60, 20), (79, 23), (20, 60), (3, 2), (1, 1)]
BOARDS = [None, None, (4, 3), (4, 60), (7, 9), (40, 3), (40, 60)]
JUMPS_US = [250_001, 5 * 10**6, 10**11, 2**62, -1, -(10**6), -(10**11)]


@cache
def files():
    """Two short replays, one that takes a while to load, one that lies, and two that are none."""
    idle = Game(MARATHON, seed=1)
    idle.tick(16_000)
    start = StartConfig("marathon", MARATHON, 1, 1, None, None)
    long = Recorder(start, "1d1e", "2026-01-02T03:04:05Z").replay(idle.view())
    lying = Recorder(start._replace(seed=2), "0bad", long.date).replay(
        past_game().game_at(999).view()
    )
    sound = [game.to_bytes() for game in (past_game(1, 200), past_game(2, 0), long, lying)]
    return [*sound, sound[0][:-40], b""]


def dropped(data):
    return OpenedFile("dropped.prism", lambda: data)


def lose(player):
    player.lose()
    player.wait(2, frame_us=200_000)


def until_game_over(player):
    while not player.page:
        player.wait(1, frame_us=200_000)


# Where the monkey is put down, since chance alone would seldom get there. A capital begins a
# label to choose, any other word is a key to tap, and a function is called with the player.
OPENINGS = [
    (),
    ("Help",),
    ("Settings",),
    ("Settings", "Keys"),
    ("Settings", "Keys", "Hold"),
    ("Settings", "Handling"),
    ("Settings", "Handling", "Try it"),
    ("Watch",),
    ("Watch", "Start"),
    ("History",),
    ("History", "d"),
    ("History", "v"),
    ("History", "enter"),
    ("History", "enter", lambda player: player.send(System.TOUCH_SCREEN, Click(CORNER))),
    (lambda player: player.send(dropped(files()[2])),),
    ("Practice",),
    ("Practice", "escape"),
    ("Marathon",),
    ("Marathon", "escape"),
    ("Marathon", "space", "escape", "Title", "Marathon"),
    ("Marathon", lose),
    ("Marathon", lambda player: stack(player, lambda view: view.pieces >= 10), "escape", "r"),
    ("Settings", "Your data"),
    ("Sprint",),
    ("Ultra",),
    ("Dig",),
    ("Classic",),
    ("Classic", "Play"),
    ("Pocket",),
    ("Pocket", "Start", "Play"),
]
# The bot is never long in losing on the smallest board.
BOT_LOSES = ("Watch", "down", "left", "left", "enter", until_game_over)
OPENINGS.append(BOT_LOSES)


class Monkey:
    """One run, from an empty data directory. The same seed and length give the same run."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.opening = OPENINGS[seed % len(OPENINGS)]
        self.events = Counter()  # by the class of the screen that was on top
        self.checks = Counter()
        past = past_game(pieces=200)
        self.store = promises.CheckedStore({replay_name(past): past.to_bytes()})
        self.deeds = {
            self.press: 24,
            self.release: 22,
            self.tap: 30,
            self.chord: 8,
            self.pick: 4,
            self.hurry: 0.5,
            self.use_a_pad: 12,
            self.unplug: 0.5,
            self.point: 3,
            self.stroke: 3,
            self.wheel: 2,
            self.paste: 0.7,
            self.drop: 0.2,
            self.change_keyboard: 0.3,
            self.wait: 16,
            self.jump: 1,
            self.resize: 0.4,
            self.paint: 0.1,
            self.lay_out_a_terminal: 1,
            self.release_keys: 1,
            self.lose_focus: 0.8,
            self.go_home: 0.2,
            self.leave: 0.1,
        }

    def run(self, events):
        with self._own_luck():
            self._launch(BOARDS[2] if self.opening is BOT_LOSES else self.chance.choice(BOARDS))
            self._open()
            # Each run has habits of its own: some never pause, and some hardly type.
            weights = [
                weight * self.chance.choice((0.1, 1, 1, 2)) for weight in self.deeds.values()
            ]
            self.send(self._key(down=True))
            while self.events.total() < events:
                self.chance.choices(list(self.deeds), weights)[0]()
            self.release_keys()
            self.go_home()
            self.leave()
        self.checks["files verified"] += self.store.verified

    @contextmanager
    def _own_luck(self):
        """Take the seeds, ids and dates that the app draws for itself from the run's seed."""
        dates = (datetime(2026, 5, 1) + timedelta(minutes=n) for n in range(10**6))
        with (
            patch("prism_stack.engine.playfield.urandom", self.chance.randbytes),
            patch("prism_stack.app.gameplay.autosaver.urandom", self.chance.randbytes),
            patch("prism_stack.app.gameplay.autosaver.datetime", now=lambda _: next(dates)),
        ):
            yield

    def _launch(self, board):
        pick = self.chance.choice
        self.player = Player(
            self.store,
            seed=pick([None, 7]),
            board=board,
            level=pick([None, None, 1, 15]),
            in_browser=pick([False, True]),
        )
        self.held = []
        self.pads = {}

    def _open(self):
        for step in self.opening:
            if callable(step):
                step(self.player)
            else:
                (self.player.choose if step[0].isupper() else self.player.tap)(step)
            self.store.run_jobs()
            self.player.send()

    def send(self, *inputs, after_us=None):
        """Run one frame. Each input is an event, and so is a frame without any."""
        self.events[type(promises.screens(self.player)[-1])] += len(inputs) or 1
        if after_us is None:
            after_us = self.chance.choice((0, 0, 1, 4_000, 8_333, 17_000))
        self.player.step(after_us, *inputs)
        self.player.events.clear()
        if self.chance.random() < 0.3:
            self.store.run_jobs()
        if not self.player.app.running:
            self._relaunch()

    def _relaunch(self):
        self.player.app.close()
        self.store.run_jobs()
        self._launch(self.chance.choice(BOARDS))

    def _key(self, down):
        """A key that is down may go down again, as the system repeats it; and so may one go up."""
        pick = self.chance.choice
        name = pick(pick([USUAL_KEYS] * 5 + [KEYS]))
        if not down and self.held and self.chance.random() < 0.95:
            name = pick(self.held)
        self.held = [key for key in self.held if key != name] + [name] * down
        return Key(name, down)

    def press(self):
        self.send(self._key(down=True))

    def release(self):
        self.send(self._key(down=False))

    def tap(self):
        self.press()
        if self.held:
            self.send(Key(self.held.pop(), False))

    def chord(self):
        self.send(
            *[self._key(self.chance.random() < 0.5) for _ in range(self.chance.randint(2, 6))]
        )

    def _taps(self, *keys):
        self.held = [key for key in self.held if key not in keys]
        self.send(*(Key(key, down) for key in keys for down in (True, False)))

    def pick(self):
        """Go to any control of a menu and use it."""
        items = self.player.page.items if self.player.page else ()
        controls = sum(isinstance(item, Control) for item in items)
        self._taps(*["down"] * self.chance.randint(0, controls), "enter")

    def hurry(self):
        self._taps(*["space"] * 10)

    def use_a_pad(self):
        chance = self.chance
        pad = chance.randrange(2)
        held = self.pads.get(pad, ())
        button = chance.choice(chance.choice([BUTTONS, held or BUTTONS]))
        self.pads[pad] = tuple(b for b in held if b != button) + (button,) * (button not in held)
        x, y = (chance.choice((0, 0, 0, chance.uniform(-1, 1))) for _ in "xy")
        self.send(PadState(pad, self.pads[pad], x, y, in_focus=chance.random() < 0.95))

    def unplug(self):
        pad = self.chance.randrange(2)
        self.pads.pop(pad, None)
        self.send(PadUnplugged(pad))

    def _place(self):
        """Mostly on something that can be clicked, and sometimes outside the picture."""
        scene, uniform = self.player.scene(), self.chance.uniform
        if scene.targets and self.chance.random() < 0.7:
            x, y, width, height = self.chance.choice(scene.targets).area
            return uniform(x, x + width), uniform(y, y + height)
        return scene.backdrop.width * uniform(-0.2, 1.2), scene.backdrop.height * uniform(-0.2, 1.2)

    def _hand(self):
        return self.chance.choice([Pointer, Touch, partial(Touch, finger=1)])

    def point(self):
        """Half of a click or touch, whose other half may come much later or never."""
        hand = self._hand()
        deeds = ["move", "press", "release"] + ["cancel"] * (hand is not Pointer)
        self.send(hand(self.chance.choice(deeds), *self._place()))

    def stroke(self):
        """A click, a double click or a drag, with keys pressed while the picture is stale."""
        chance, hand, (x, y) = self.chance, self._hand(), self._place()
        for _ in range(chance.choice((1, 1, 2))):
            self.send(hand("press", x, y))
            for _ in range(chance.choice((0, 0, 1, 4))):
                x, y = x + chance.uniform(-90, 90), y + chance.uniform(-90, 90)
                self.send(hand("move", x, y))
            if chance.random() < 0.2:
                self.tap()
            self.send(hand("release", x, y))

    def wheel(self):
        self.send(Scroll(self.chance.choice((-1, 1, 0, 3, -500, 500))))

    def paste(self):
        chance = self.chance
        rows = [
            "".join(chance.choices("XXXT.", k=10)) for _ in range(chance.choice((0, 4, 19, 22)))
        ]
        text = to_fumen(Game(MARATHON, seed=1, board=rows))
        cut = chance.randrange(len(text))
        spoilt = [text[:cut], text[:cut] + "/" + text[cut + 1 :], "", "\x1b[2J\0 雪\n" * 50]
        self.send(Pasted(chance.choice([text, chance.choice(spoilt)])))

    def drop(self):
        self.send(dropped(self.chance.choice(files())))

    def change_keyboard(self):
        layout = KeyLabels({"z": "Я", "x": "Ч", "c": "ß", "p": "雪"})
        self.send(self.chance.choice([layout, KeyLabels({}), WITHOUT_RELEASES, WITH_RELEASES]))

    def wait(self):
        frame_us = self.chance.choice((8_333, 16_667, 100_000, 250_000))
        for _ in range(self.chance.choice((1, 1, 2, 7))):
            self.send(after_us=frame_us)

    def jump(self):
        stopped = [System.CLOCK_STOPPED] * (self.chance.random() < 0.3)
        self.send(*stopped, after_us=self.chance.choice(JUMPS_US))

    def resize(self):
        size = self.chance.choice(WINDOWS)
        self.player.painter = WindowPainter(size, design_for(*size))
        self.player.scene()
        self.send(System.CLOCK_STOPPED)

    def paint(self):
        painter = self.player.painter
        painter.paint(Surface(painter.size), self.player.scene())
        self.checks["pictures painted"] += 1

    def lay_out_a_terminal(self):
        pick = self.chance.choice
        terminal = TerminalInfo(*pick(TERMINALS), pick((0, 16, 256, 2**24)), pick((False, True)))
        draw(self.player.display, terminal)
        self.checks["terminals laid out"] += 1

    def release_keys(self):
        ups = [Key(key, False) for key in self.held]
        pads = [self.chance.choice((PadState, PadUnplugged))(pad) for pad in self.pads]
        self.held, self.pads = [], {}
        self.send(*self.chance.sample(ups + pads, len(ups + pads)))
        self._check_all_is_still()

    def lose_focus(self):
        """The keys are let go in another program, and the pads stay as they are."""
        self.held = []
        self.send(System.INTERRUPTED)
        self._check_all_is_still()

    def _check_all_is_still(self):
        promises.no_key_is_stuck(self.player)
        self.checks["stuck keys sought"] += 1
        self.checks["games in play verified"] += promises.open_games_verify(self.player)

    def go_home(self):
        self.release_keys()
        device = self.chance.choice(promises.DEVICES)
        promises.there_is_a_way_home(self.player, device)
        self.checks["ways home found"] += 1

    def leave(self):
        """Close the window, or be killed with saves under way, and start the game again."""
        if self.chance.random() < 0.5:
            self.send(System.QUIT, self._key(down=True))
        else:
            self.store.jobs.clear()
            self._launch(self.chance.choice(BOARDS))
