"""A monkey test: seeded random input of every kind, on every screen."""

import random
from collections import Counter
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch

from pygame import Surface

from prism_stack import MARATHON, Game, to_fumen
from prism_stack.app.inputs.events import (
    CORNER,
    Click,
    Invitation,
    Key,
    KeyLabels,
    OpenedFile,
    OpenedLink,
    PadState,
    PadUnplugged,
    Pasted,
    Scroll,
    System,
)
from prism_stack.app.outputs.page import Control
from prism_stack.frontends.terminal.cells import TerminalInfo
from prism_stack.frontends.terminal.keyboard import WITH_RELEASES, WITHOUT_RELEASES
from prism_stack.network.protocol import AddBot, Ready, SetLength
from prism_stack.replay.recorded_game import StartConfig
from prism_stack.replay.recorder import Recorder
from prism_stack.shell.pointer import Pointer
from prism_stack.shell.touch import Touch
from prism_stack.storage.bindings import KNOWN_KEYS, PAD_PREFIX, is_pad_button
from prism_stack.storage.replay_files import replay_name
from support import invariants
from support.fuzzed_files import exported
from support.learning import open_puzzles, solve_lesson
from support.network import LINK, PlayerWithServer, host_a_room, lose_online, start_against_talc
from support.past_games import past_game
from support.stacker import stack
from support.terminal_text import draw
from support.versus import lose_match

KEYS = sorted(key for key in KNOWN_KEYS if not is_pad_button(key))
USUAL_KEYS = [
    *["left", "right", "up", "down"] * 4,
    *["enter", "space"] * 3,
    *("escape", "backspace", "home", "end", "page up", "page down", "left shift", "f2", "tab"),
    *"xzacprmuyhgkvtfdiwsjl",
]
BUTTONS = sorted(key.removeprefix(PAD_PREFIX) for key in KNOWN_KEYS if is_pad_button(key))
WINDOWS = [(1280, 800), (640, 400), (1900, 300), (390, 844), (300, 1000), (33, 21), (1, 1), (1, 9)]
TERMINALS = [(80, 24), (200, 70), (60, 20), (79, 23), (20, 60), (3, 2), (1, 1)]
SMALLEST_BOARD = (4, 3)
BOARDS = [None, None, SMALLEST_BOARD, (4, 60), (7, 9), (40, 3), (40, 60)]
JUMPS_US = [250_001, 5 * 10**6, 10**11, 2**62, -1, -(10**6), -(10**11)]
TEXTS = [str(LINK), LINK.server, LINK.code, "Sam", "", "\x1b[2J\0 雪\n" * 50]
_TESTS = Path(__file__).parents[1]


@cache
def sample_files():
    """Return files to drop: games, matches, a false replay, a backup, and broken ones."""
    idle = Game(MARATHON, seed=1)
    idle.tick(16_000)
    start = StartConfig("marathon", MARATHON, 1, 1, None, None)
    long = Recorder(start, "1d1e", "2026-01-02T03:04:05Z").replay(idle.view())
    wrong_result = Recorder(start._replace(seed=2), "0bad", long.date).replay(
        past_game().game_at(999).view()
    )
    valid = [game.to_bytes() for game in (past_game(1, 200), past_game(2, 0), long, wrong_result)]
    matches = [path.read_bytes() for path in sorted(_TESTS.glob("*/samples/*-v2.prism"))]
    progress = (_TESTS / "storage/samples/learn-v1.json").read_bytes()
    backup = exported({"learn.json": progress, "replays/match.prism": matches[0]})
    return [*valid, *matches, backup, backup[:-40], valid[0][:-40], b""]


def dropped(data):
    return OpenedFile("dropped.prism", lambda: data)


def lose(player):
    player.lose()
    player.wait(2, frame_us=200_000)


def until_game_over(player):
    while not player.page:
        player.wait(1, frame_us=200_000)


def join_a_match_late(player):
    """Arrive in a room in which six are playing, and so watch."""
    owner = player.network.raw()
    owner.send(SetLength(1), *[AddBot("talc")] * 5, Ready(True))
    player.network.wait(1, step_ms=100)
    player.send(Invitation(LINK))
    player.wait(0.2)


def lose_the_server(player):
    player.network.is_up = False
    until_game_over(player)


# The paths to the screens on which runs start, since random input would seldom reach them. A step
# with a capital letter is a label to choose, any other text is a key to tap, and a function is
# called with the player.
START_PATHS = [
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
    ("History", "l"),
    ("History", "enter"),
    ("History", "enter", lambda player: player.send(System.TOUCH_SCREEN, Click(CORNER))),
    (lambda player: player.send(dropped(sample_files()[2])),),
    (
        "tab",
        "tab",
        "Practice",
    ),
    ("tab", "tab", "Practice", "escape"),
    ("tab", "tab", "Practice", "e"),
    ("tab", "tab", "Practice", "e", "enter"),
    ("Help", "Terms"),
    ("tab", "tab"),
    ("tab", "tab", "enter"),
    ("tab", "tab", "enter", "escape"),
    ("tab", "tab", "enter", solve_lesson),
    ("tab", "tab", lambda player: player.send(System.TOUCH_SCREEN) or player.click("Digging")),
    ("tab", "tab", "Your puzzles"),
    ("Marathon", lose, "Title", "tab", "tab", open_puzzles),
    ("tab", "tab", "Daily"),
    ("tab", "tab", "Daily", "Play"),
    ("tab", "tab", "Daily", "Play", lose),
    ("Marathon",),
    ("Marathon", "escape"),
    ("Marathon", "space", "escape", "Title", "Marathon"),
    ("Marathon", lose),
    ("Marathon", lose, "Board"),
    ("Marathon", lose, "Explain"),
    ("Marathon", lambda player: stack(player, lambda view: view.pieces >= 10), "escape", "r"),
    ("Settings", "Your data"),
    ("Sprint",),
    ("Ultra",),
    ("Dig",),
    ("Classic",),
    ("Classic", "Play"),
    ("Pocket",),
    ("Pocket", "Start", "Play"),
    ("tab",),
    ("tab", "Ladder"),
    ("tab", "Ladder", "Talc"),
    ("tab", "Ladder", "Quartz", "escape"),
    ("tab", "Ladder", "Talc", lose_match),
    ("tab", "Ladder", "Talc", lose_match, "Replay"),
    ("tab", "Ladder", "Talc", lose_match, "Review"),
    ("tab", "Bot match", "Start"),
    ("tab", "Two players"),
    ("tab", "Two players", "a", "left", "enter"),
    ("tab", "Two players", "a", "left", "Player 2 controls"),
    ("tab", "Two players", "a", "left", "Player 1 controls", "Keys"),
    ("tab", "Host"),
    ("tab", "Join"),
    (host_a_room,),
    (host_a_room, "Invite"),
    (host_a_room, "Add bot"),
    (host_a_room, "Name"),
    (partial(host_a_room, guests=8), "Remove"),
    (partial(host_a_room, guests=1), "Leave"),
    (start_against_talc,),
    (start_against_talc, "escape"),
    (start_against_talc, lose_online),
    (start_against_talc, lose_the_server),
    (join_a_match_late,),
]
# The bot soon loses on the smallest board.
BOT_LOSES = ("Watch", "down", "left", "left", "left", "enter", until_game_over)
START_PATHS.append(BOT_LOSES)


class Monkey:
    """One run of random input. The same seed and length always give the same run."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.start_path = START_PATHS[seed % len(START_PATHS)]
        self.events = Counter()  # by the class of the screen that was on top
        self.checks = Counter()
        past = past_game(pieces=200)
        self.store = invariants.CheckedStore({replay_name(past): past.to_bytes()})
        # Each action, with its weight in the random choice.
        self.actions = {
            self.press: 24,
            self.release: 22,
            self.tap: 30,
            self.chord: 8,
            self.use_a_menu_item: 4,
            self.drop_many_pieces: 0.5,
            self.use_a_pad: 12,
            self.unplug: 0.5,
            self.point: 3,
            self.click_or_drag: 3,
            self.wheel: 2,
            self.paste: 0.7,
            self.drop_a_file: 0.2,
            self.open_a_link: 0.1,
            self.cut_the_line: 0.5,
            self.change_keyboard: 0.3,
            self.wait: 16,
            self.jump_the_clock: 1,
            self.resize: 0.4,
            self.paint: 0.1,
            self.lay_out_a_terminal: 1,
            self.release_keys: 1,
            self.lose_focus: 0.8,
            self.go_to_title: 0.2,
            self.restart_the_program: 0.1,
        }

    def run(self, events):
        with self._seeded_environment():
            self._launch(
                SMALLEST_BOARD if self.start_path is BOT_LOSES else self.rng.choice(BOARDS)
            )
            self._follow_start_path()
            # Each run scales the weights differently, so that some never pause and some hardly
            # type.
            weights = [weight * self.rng.choice((0.1, 1, 1, 2)) for weight in self.actions.values()]
            self.send(self._key(down=True))
            while self.events.total() < events:
                [action] = self.rng.choices(list(self.actions), weights)
                action()
            self.release_keys()
            self.go_to_title()
            self.restart_the_program()
        self.checks["files verified"] += self.store.verified

    @contextmanager
    def _seeded_environment(self):
        """Make the app's own random seeds, ids and dates depend only on the run's seed."""
        dates = (datetime(2026, 5, 1) + timedelta(minutes=n) for n in range(10**6))
        with (
            patch("prism_stack.engine.arguments.urandom", self.rng.randbytes),
            patch("prism_stack.app.gameplay.autosaver.urandom", self.rng.randbytes),
            patch("prism_stack.replay.recorder.urandom", self.rng.randbytes),
            patch("prism_stack.replay.recorder.datetime", now=lambda _: next(dates)),
        ):
            yield

    def _launch(self, board):
        pick = self.rng.choice
        self.player = PlayerWithServer(
            self.store,
            seed=pick([None, 7]),
            board=board,
            level=pick([None, None, 1, 15]),
            in_browser=pick([False, True]) and "Host" not in self.start_path,
        )
        self.held = []
        self.pads = {}

    def _follow_start_path(self):
        for step in self.start_path:
            if callable(step):
                step(self.player)
            elif step[0].isupper():
                self.player.choose(step)
            else:
                self.player.tap(step)
            self.store.run_jobs()
            self.player.send()

    def send(self, *inputs, after_us=None):
        """Run one frame. Each input is an event, and so is a frame without any."""
        self.events[type(invariants.screens(self.player)[-1])] += len(inputs) or 1
        if after_us is None:
            after_us = self.rng.choice((0, 0, 1, 4_000, 8_333, 17_000))
        self.player.step(after_us, *inputs)
        self.player.events.clear()
        if self.rng.random() < 0.3:
            self.store.run_jobs()
        if not self.player.app.running:
            self._relaunch()

    def _relaunch(self):
        self.player.app.close()
        self.store.run_jobs()
        self._launch(self.rng.choice(BOARDS))

    def _key(self, down):
        """Return a random key event, which may repeat a press or release a key that is not down."""
        pick = self.rng.choice
        name = pick(pick([USUAL_KEYS] * 5 + [KEYS]))
        if not down and self.held and self.rng.random() < 0.95:
            name = pick(self.held)
        self.held = [key for key in self.held if key != name]
        if down:
            self.held.append(name)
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
        self.send(*[self._key(self.rng.random() < 0.5) for _ in range(self.rng.randint(2, 6))])

    def _taps(self, *keys):
        self.held = [key for key in self.held if key not in keys]
        self.send(*(Key(key, down) for key in keys for down in (True, False)))

    def use_a_menu_item(self):
        """Go to any control of a menu and use it."""
        items = self.player.page.items if self.player.page else ()
        controls = sum(isinstance(item, Control) for item in items)
        self._taps(*["down"] * self.rng.randint(0, controls), "enter")

    def drop_many_pieces(self):
        self._taps(*["space"] * 10)

    def use_a_pad(self):
        rng = self.rng
        pad = rng.randrange(2)
        held = self.pads.get(pad, ())
        button = rng.choice(rng.choice([BUTTONS, held or BUTTONS]))
        if button in held:
            self.pads[pad] = tuple(other for other in held if other != button)
        else:
            self.pads[pad] = (*held, button)
        x, y = (rng.choice((0, 0, 0, rng.uniform(-1, 1))) for _ in "xy")
        self.send(PadState(pad, self.pads[pad], x, y, in_focus=rng.random() < 0.95))

    def unplug(self):
        pad = self.rng.randrange(2)
        self.pads.pop(pad, None)
        self.send(PadUnplugged(pad))

    def _random_position(self):
        """Return a position that is usually on a target, and sometimes outside the picture."""
        scene, uniform = self.player.scene(), self.rng.uniform
        if self.player.targets and self.rng.random() < 0.7:
            x, y, width, height = self.rng.choice(self.player.targets).area
            return uniform(x, x + width), uniform(y, y + height)
        return scene.backdrop.width * uniform(-0.2, 1.2), scene.backdrop.height * uniform(-0.2, 1.2)

    def _random_pointer_type(self):
        return self.rng.choice([Pointer, Touch, partial(Touch, finger=1)])

    def point(self):
        """Send half of a click or touch. The other half may come much later, or never."""
        pointer_type = self._random_pointer_type()
        phases = ["move", "press", "release"]
        if pointer_type is not Pointer:
            phases.append("cancel")
        self.send(pointer_type(self.rng.choice(phases), *self._random_position()))

    def click_or_drag(self):
        """A click, a double click or a drag, with keys pressed while the picture is stale."""
        rng, pointer_type, (x, y) = self.rng, self._random_pointer_type(), self._random_position()
        for _ in range(rng.choice((1, 1, 2))):
            self.send(pointer_type("press", x, y))
            for _ in range(rng.choice((0, 0, 1, 4))):
                x, y = x + rng.uniform(-90, 90), y + rng.uniform(-90, 90)
                self.send(pointer_type("move", x, y))
            if rng.random() < 0.2:
                self.tap()
            self.send(pointer_type("release", x, y))

    def wheel(self):
        self.send(Scroll(self.rng.choice((-1, 1, 0, 3, -500, 500))))

    def _fumen(self):
        rng = self.rng
        rows = ["".join(rng.choices("XXXT.", k=10)) for _ in range(rng.choice((0, 4, 19, 22)))]
        text = to_fumen(Game(MARATHON, seed=1, board=rows))
        cut = rng.randrange(len(text))
        return rng.choice([text, text, text[:cut], text[:cut] + "/" + text[cut + 1 :]])

    def paste(self):
        self.send(Pasted(self.rng.choice([self._fumen(), self.rng.choice(TEXTS)])))

    def open_a_link(self):
        self.send(self.rng.choice([OpenedLink(self._fumen()), Invitation(LINK)]))

    def cut_the_line(self):
        """Cut the player or a bot off from the server, for a moment or until they give up."""
        if sockets := self.player.network.sockets:
            self.rng.choice(sockets).line.cut(self.rng.choice((0.1, 3, 30)))

    def drop_a_file(self):
        self.send(dropped(self.rng.choice(sample_files())))

    def change_keyboard(self):
        layout = KeyLabels({"z": "Я", "x": "Ч", "c": "ß", "p": "雪"})
        self.send(self.rng.choice([layout, KeyLabels({}), WITHOUT_RELEASES, WITH_RELEASES]))

    def wait(self):
        frame_us = self.rng.choice((8_333, 16_667, 100_000, 250_000))
        for _ in range(self.rng.choice((1, 1, 2, 7))):
            self.send(after_us=frame_us)

    def jump_the_clock(self):
        stopped = [System.CLOCK_STOPPED] if self.rng.random() < 0.3 else []
        self.send(*stopped, after_us=self.rng.choice(JUMPS_US))

    def resize(self):
        self.player.resize(self.rng.choice(WINDOWS))
        self.player.scene()
        self.send(System.CLOCK_STOPPED)

    def paint(self):
        painter = self.player.painter
        painter.paint(Surface(painter.size), self.player.scene())
        self.checks["pictures painted"] += 1

    def lay_out_a_terminal(self):
        pick = self.rng.choice
        terminal = TerminalInfo(*pick(TERMINALS), pick((0, 16, 256, 2**24)), pick((False, True)))
        draw(self.player.display, terminal)
        self.checks["terminals laid out"] += 1

    def release_keys(self):
        ups = [Key(key, False) for key in self.held]
        pads = [self.rng.choice((PadState, PadUnplugged))(pad) for pad in self.pads]
        self.held, self.pads = [], {}
        self.send(*self.rng.sample(ups + pads, len(ups + pads)))
        self._check_invariants()

    def lose_focus(self):
        """The keys are let go in another program, and the pads stay as they are."""
        self.held = []
        self.send(System.INTERRUPTED)
        self._check_invariants()

    def _check_invariants(self):
        invariants.assert_no_key_is_stuck(self.player)
        self.checks["checks for stuck keys"] += 1
        self.checks["games in play verified"] += invariants.verify_open_games(self.player)

    def go_to_title(self):
        self.release_keys()
        go_back = self.rng.choice(invariants.WAYS_TO_GO_BACK)
        invariants.assert_title_is_reachable(self.player, go_back)
        self.checks["returns to the title"] += 1

    def restart_the_program(self):
        """Close the window, or be killed with saves under way, and start the game again."""
        if self.rng.random() < 0.5:
            self.send(System.QUIT, self._key(down=True))
        else:
            self.store.jobs.clear()
            self._launch(self.rng.choice(BOARDS))
