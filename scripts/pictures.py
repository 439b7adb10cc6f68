"""Makes the README's pictures from real play: the bot presses the keys of the whole game.

uv run --group pictures python scripts/pictures.py
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from prism_stack import Action, Game
from prism_stack.app.app import App
from prism_stack.app.framework.options import Options
from prism_stack.app.gameplay.modes import MODES
from prism_stack.app.inputs.events import Key
from prism_stack.app.inputs.keymap import DEFAULT_KEYS
from prism_stack.app.outputs.formatting import call_out
from prism_stack.app.outputs.frame import Display
from prism_stack.bot.autopilot import Autopilot
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.frontends.window.painter import DESIGN_SIZE, WindowPainter
from prism_stack.shell import Shell
from prism_stack.storage.file_store import FileStore
from prism_stack.storage.profile import Profile

IMAGES = Path(__file__).parent.parent / "docs" / "images"
FILM_SIZE = (880, 550)
FILM_RATE = 20  # a GIF counts in hundredths of a second
FILM_SECONDS = 11


class Hands:
    """Types what the bot presses. `game` follows the one on screen, for the bot to look at."""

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
        frame = self._shell.frame(-(-self._ticks * 1_000_000 // TICKS_PER_SECOND), keys)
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
        painter.invalidate()
        painter.paint(surface, self._shell.scene(painter.canvas, display))
        return Image.frombytes("RGB", painter.size, pygame.image.tobytes(surface, "RGB"))

    def save(self, display: Display, name: str) -> None:
        self.picture(display, WindowPainter(DESIGN_SIZE)).save(
            IMAGES / f"{name}.png", optimize=True
        )


@contextmanager
def playing(mode: str, seed: int) -> Iterator[Hands]:
    with TemporaryDirectory() as folder, closing(FileStore(Path(folder))) as store:
        shell = Shell(App(Profile(store), Options(mode, seed)))
        yield Hands(shell, Game(MODES[mode].rules, seed=seed, goal=MODES[mode].goals[0]))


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


def take_a_look(mode: str, seed: int) -> None:
    with playing(mode, seed) as hands:
        hands.save(next(filter(is_in_mid_game, hands.bot_plays("novice"))), mode)


def take_the_film() -> None:
    """The seconds that lead up to a quad. Its last frame is also Marathon's picture."""
    with playing("marathon", seed=7) as hands:
        played = up_to(follows_a_quad, hands.bot_plays("strong"))
        displays = list(deque(played, FILM_SECONDS * TICKS_PER_SECOND))
        hands.save(displays[-1], "marathon")
        painter = WindowPainter(FILM_SIZE)
        frames = [
            hands.picture(each, painter) for each in displays[:: TICKS_PER_SECOND // FILM_RATE]
        ]
    palette = palette_for(frames[::FILM_RATE])
    # With one palette and no dither, a frame stores only the pixels that changed.
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    first.save(IMAGES / "play.gif", append_images=rest, duration=1000 // FILM_RATE, loop=0)


def palette_for(frames: list[Image.Image]) -> Image.Image:
    """Half for the common colours, or the ground bands, and half for the rare, bright ones."""
    width, height = FILM_SIZE
    strip = Image.new("RGB", (width, height * len(frames)))
    for number, frame in enumerate(frames):
        strip.paste(frame, (0, number * height))
    methods = Image.Quantize.MEDIANCUT, Image.Quantize.MAXCOVERAGE
    palette = Image.new("P", (1, 1))
    palette.putpalette(
        [part for each in methods for part in strip.quantize(127, each).getpalette()]
    )
    return palette


def take_a_review() -> None:
    """Run a Sprint with a few slips, and ask the coach about it."""
    with playing("sprint", seed=7) as hands:
        while hands.tick().field.countdown:
            pass
        for slip in (14, 15, 38, 39, 40, 66, 67):
            for _ in hands.bot_plays("strong"):
                if hands.game.view().pieces >= slip:
                    break
            for action in Action:
                hands.release(action)
            hands.press(Action.HARD_DROP)
            hands.release(Action.HARD_DROP)
            hands.tick()
        for _ in hands.bot_plays("strong"):
            pass
        display = hands.tick("v")
        while display.page.items[0].figures[0].label != "Accuracy":
            display = hands.tick()
        hands.save(display, "review")


if __name__ == "__main__":
    take_the_film()
    take_a_look("classic", seed=5)
    take_a_look("pocket", seed=3)
    take_a_review()
