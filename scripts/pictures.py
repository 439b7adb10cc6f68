"""Makes the icons, and the README's pictures. For those the bot presses the keys of the real game.

uv run --group pictures python scripts/pictures.py
"""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pygame
from PIL import Image

import prism_stack
from prism_stack import Action, Game
from prism_stack.app.app import App
from prism_stack.app.framework.options import Options
from prism_stack.app.gameplay.modes import MODES
from prism_stack.app.inputs.events import Key
from prism_stack.app.inputs.keymap import DEFAULT_KEYS
from prism_stack.app.outputs.formatting import call_out
from prism_stack.app.outputs.frame import SETTLED_MS, Display
from prism_stack.bot.autopilot import Autopilot
from prism_stack.engine.events import Attacked
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.frontends.window.fonts import measure
from prism_stack.frontends.window.painter import WindowPainter
from prism_stack.frontends.window.shape_cache import ShapeCache
from prism_stack.scene.draw import Stamp
from prism_stack.scene.gems import icon
from prism_stack.shell.shell import Shell
from prism_stack.storage.file_store import FileStore
from prism_stack.storage.profile import Profile

IMAGES = Path(__file__).parent.parent / "docs" / "images"
ICONS = Path(prism_stack.__file__).parent / "frontends" / "web" / "page"
PICTURE_SIZE = (1600, 900)
GIF_SIZE = (960, 540)
GIF_RATE = 20  # a GIF counts in hundredths of a second
GIF_SECONDS = 11


class BotKeyboard:
    """A keyboard that turns the bot's actions into keys for the app.

    `game` is a copy of the game on screen, kept in step for the bot to read.
    """

    def __init__(self, shell: Shell, game: Game) -> None:
        self.game = game
        self._shell = shell
        self._keys: list[Key] = []
        self._ticks = 0

    def press(self, action: Action) -> None:
        self.game.press(action)
        self._keys.append(Key(DEFAULT_KEYS[action][0], True))

    def release(self, action: Action) -> None:
        self.game.release(action)
        self._keys.append(Key(DEFAULT_KEYS[action][0], False))

    def tick(self, *taps: str) -> Display:
        keys = self._keys + [Key(key, down) for key in taps for down in (True, False)]
        now_us = ceil(self._ticks * 1_000_000 / TICKS_PER_SECOND)
        frame = self._shell.frame(now_us, keys)
        if not (frame.display.field and frame.display.field.countdown):
            self.game.tick()
        self._keys, self._ticks = [], self._ticks + 1
        return frame.display

    def bot_plays(self, strength: str) -> Iterator[Display]:
        autopilot = Autopilot(self, strength)
        while self.game.view().phase != "over":
            autopilot.step()
            yield self.tick()

    def picture(self, display: Display, painter: WindowPainter) -> Image.Image:
        surface = pygame.Surface(painter.size)
        settled = display._replace(age_ms=SETTLED_MS, selection_age_ms=SETTLED_MS)
        painter.invalidate()
        painter.paint(surface, self._shell.scene(painter.viewport, measure, settled))
        return Image.frombytes("RGB", painter.size, pygame.image.tobytes(surface, "RGB"))

    def save(self, display: Display, name: str) -> None:
        self.picture(display, WindowPainter(PICTURE_SIZE)).save(
            IMAGES / f"{name}.png", optimize=True
        )


@contextmanager
def playing(mode: str, seed: int) -> Iterator[BotKeyboard]:
    with TemporaryDirectory() as folder, closing(FileStore(Path(folder))) as store:
        # A race from --seed sets no record, so the seed is given as if it had come by chance.
        with patch("prism_stack.app.gameplay.autosaver.urandom", seed.to_bytes):
            shell = Shell(App(Profile(store), Options(mode)))
        yield BotKeyboard(shell, Game(MODES[mode].rules, seed=seed, goal=MODES[mode].goals[0]))


def is_in_mid_game(display: Display) -> bool:
    view = display.field.view
    falling = view.piece and 0 <= view.piece.cells[0][1] <= 5
    return view.lines >= 4 and falling and view.rows[-6].strip(".") != ""


def follows_a_quad(display: Display) -> bool:
    view = display.field.view
    lines, age_ms = call_out(display.field.recent)
    quad = any(line.role == "quad" for line in lines)
    return view.lines > 20 and quad and age_ms > 900 and view.rows[-4].strip(".") != ""


def up_to(is_last: Callable[[Display], bool], displays: Iterable[Display]) -> Iterator[Display]:
    for display in displays:
        yield display
        if is_last(display):
            return


def save_screenshot(mode: str, seed: int) -> None:
    with playing(mode, seed) as keyboard:
        keyboard.save(next(filter(is_in_mid_game, keyboard.bot_plays("novice"))), mode)


def save_animation() -> None:
    """Save the seconds before a quad as a GIF, and its last frame as Marathon's picture."""
    with playing("marathon", seed=7) as keyboard:
        played = up_to(follows_a_quad, keyboard.bot_plays("strong"))
        displays = list(deque(played, GIF_SECONDS * TICKS_PER_SECOND))
        keyboard.save(displays[-1], "marathon")
        painter = WindowPainter(GIF_SIZE)
        frames = [
            keyboard.picture(each, painter) for each in displays[:: TICKS_PER_SECOND // GIF_RATE]
        ]
    palette = palette_for(frames[::GIF_RATE])
    # With one palette and no dither, a frame stores only the pixels that changed.
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    first.save(IMAGES / "play.gif", append_images=rest, duration=1000 // GIF_RATE, loop=0)


def palette_for(frames: list[Image.Image]) -> Image.Image:
    """Return a palette that is half common colours, against banding, and half rare, bright ones."""
    width, height = GIF_SIZE
    strip = Image.new("RGB", (width, height * len(frames)))
    for number, frame in enumerate(frames):
        strip.paste(frame, (0, number * height))
    methods = Image.Quantize.MEDIANCUT, Image.Quantize.MAXCOVERAGE
    palette = Image.new("P", (1, 1))
    palette.putpalette(
        [part for each in methods for part in strip.quantize(127, each).getpalette()]
    )
    return palette


def save_review() -> None:
    """Play a Sprint with a few mistakes, and save its result, the title and its review."""
    with playing("sprint", seed=7) as keyboard:
        while keyboard.tick().field.countdown:
            pass
        for mistake_at in (14, 15, 38, 39, 40, 66, 67):
            for _ in keyboard.bot_plays("strong"):
                if keyboard.game.view().pieces >= mistake_at:
                    break
            for action in Action:
                keyboard.release(action)
            keyboard.press(Action.HARD_DROP)
            keyboard.release(Action.HARD_DROP)
            keyboard.tick()
        for _ in keyboard.bot_plays("strong"):
            pass
        for _ in range(4 * TICKS_PER_SECOND):
            display = keyboard.tick()
        keyboard.save(display, "result")
        keyboard.tick("escape")
        for _ in range(9 * TICKS_PER_SECOND):
            display = keyboard.tick()
        keyboard.save(display, "title")
        keyboard.tick("up", "up", "up", "up", "enter")  # History, which opens on this game
        while not (display := keyboard.tick()).page.items[3].rows:
            time.sleep(0.001)
        display = keyboard.tick("v")
        while display.page.items[0].figures[0].label != "Accuracy":
            display = keyboard.tick()
        keyboard.save(display, "review")


def save_lesson() -> None:
    with TemporaryDirectory() as folder, closing(FileStore(Path(folder))) as store:
        shell = Shell(App(Profile(store), Options(lesson="find-the-slot")))
        keyboard = BotKeyboard(shell, Game(MODES["marathon"].rules))
        for _ in range(TICKS_PER_SECOND):
            display = keyboard.tick()
        keyboard.save(display, "lesson")


def shows_an_attack(display: Display) -> bool:
    left, right = (side.field for side in display.field.match.sides)
    is_in_flight = any(
        isinstance(event, Attacked) and event.sent >= 4 and 270 < age_ms < 320
        for event, age_ms in left.recent
    )
    return is_in_flight and all("X" in side.view.rows[-3] for side in (left, right))


def save_match() -> None:
    """Watch two bots, and save the moment at which an attack is in the air."""
    with TemporaryDirectory() as folder, closing(FileStore(Path(folder))) as store:
        options = Options(seed=7, clock=lambda: 0)  # on this clock the bots think to the end
        keyboard = BotKeyboard(Shell(App(Profile(store), options)), Game(prism_stack.VERSUS))
        display = keyboard.tick("tab", "down", "down", "enter", "enter")
        while not shows_an_attack(display):
            display = keyboard.tick("r") if display.page else keyboard.tick()
        keyboard.save(display, "versus")


def save_icons() -> None:
    for side in (192, 512):
        surface = ShapeCache(side / icon().width).render(Stamp(icon(), 0, 0)).surface
        pygame.image.save(surface, ICONS / f"icon-{side}.png")


if __name__ == "__main__":
    save_icons()
    save_animation()
    save_screenshot("classic", seed=5)
    save_screenshot("pocket", seed=3)
    save_review()
    save_match()
    save_lesson()
