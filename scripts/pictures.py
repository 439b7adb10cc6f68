"""Takes the README's pictures from real play: `uv run python scripts/pictures.py`."""

from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import pairwise, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from prism_stack import Action, Game
from prism_stack.app.app import App
from prism_stack.app.context import Options
from prism_stack.app.frame import Display, Field
from prism_stack.app.inputs import Key
from prism_stack.app.keys import DEFAULT_KEYS
from prism_stack.app.wording import call_out
from prism_stack.frontends.window.painter import DESIGN_SIZE, Painter
from prism_stack.shell import Shell
from prism_stack.storage.files import FileStore
from prism_stack.storage.profile import Profile

IMAGES = Path(__file__).parent.parent / "docs" / "images"
STEP_US = 110_000


def untidiness(game: Game) -> float:
    """Dislike holes and bumps, and filling the last column with anything but four lines."""
    view = game.view()
    columns = ["".join(column).lstrip(".") for column in zip(*view.rows, strict=True)]
    heights = [len(column) for column in columns]
    holes = sum(column.count(".") for column in columns)
    bumps = sum(abs(a - b) for a, b in pairwise(heights[:-1]))
    full = sum("." not in row for row in view.rows)
    well = -50 if full == 4 else 20 * (heights[-1] > 0 and max(heights) < 11)
    if not view.hidden_rows:  # no time to save up for four lines in Classic
        well = 3 * abs(heights[-1] - heights[-2])
    return 25 * holes + bumps + max(heights) / 2 + well


def best_presses(field: Field) -> list[Action]:
    view = field.view

    def cost(presses: list[Action]) -> float:
        game = Game(field.rules, seed=0, board=view.rows, queue=view.piece.kind)
        game.tap(*[Action.SOFT_DROP] * 3, *presses, Action.HARD_DROP)
        while not game.view().pieces:  # in Classic only time locks a piece
            game.tick(2)
        return untidiness(game)

    shifts = [[side] * n for side in (Action.LEFT, Action.RIGHT) for n in range(6)]
    return min(([Action.ROTATE_CW] * n + shift for n in range(4) for shift in shifts), key=cost)


def play(shell: Shell, slips: tuple[int, ...] = ()) -> Iterator[Display]:
    """Play by keys until the game ends, and yield each display on the way."""
    now_us, planned = 0, -1
    presses: list[Action | None] = [Action.HOLD]
    while True:
        now_us += STEP_US
        key = DEFAULT_KEYS[action][0] if (action := presses.pop(0)) else ""
        frame = shell.frame(now_us, [Key(key, True), Key(key, False)] if key else [])
        if not frame.playing:
            return
        yield frame.display
        field = frame.display.field
        if not presses and field.view.piece and field.view.pieces > planned:
            planned = field.view.pieces
            steering = [] if planned in slips else best_presses(field)
            presses = [*[Action.SOFT_DROP] * 3, *steering, Action.HARD_DROP]
        presses = presses or [None]


def is_in_mid_game(display: Display) -> bool:
    view = display.field.view
    falling = view.piece and 0 <= view.piece.cells[0][1] <= 5
    return view.lines >= 4 and falling and view.rows[-7].strip(".") != ""


def follows_a_quad(display: Display) -> bool:
    view = display.field.view
    lines, age_ms = call_out(display.field.recent)
    quad = any(line.role == "quad" for line in lines)
    return view.lines > 20 and quad and age_ms > 600 and view.rows[-4].strip(".") != ""


def take(name: str, options: Options, is_a_good_moment: Callable[[Display], bool]) -> None:
    with TemporaryDirectory() as folder, closing(FileStore(Path(folder))) as store:
        shell = Shell(App(Profile(store), options))
        display = next(filter(is_a_good_moment, play(shell)))
    save(name, shell, display)


def take_a_review() -> None:
    """Play with a few slips, throw the game away, and ask the coach about it."""
    with TemporaryDirectory() as folder, closing(FileStore(Path(folder))) as store:
        shell = Shell(App(Profile(store), Options("marathon", seed=7)))
        shown = enumerate(play(shell, slips=(14, 33, 47)), 1)
        steps = max(step for step, _ in takewhile(lambda s: s[1].field.view.pieces < 58, shown))
        for step, key in enumerate(["space"] * 30 + ["v"] + [""] * 2000 + ["down"], steps):
            frame = shell.frame(step * STEP_US, [Key(key, True), Key(key, False)] if key else [])
    save("review", shell, frame.display)


def save(name: str, shell: Shell, display: Display) -> None:
    painter, surface = Painter(DESIGN_SIZE), pygame.Surface(DESIGN_SIZE)
    painter.paint(surface, shell.scene(painter.canvas, display))
    pygame.image.save(surface, IMAGES / f"{name}.png")


if __name__ == "__main__":
    take("marathon", Options("marathon", seed=7), follows_a_quad)
    take("classic", Options("classic", seed=5), is_in_mid_game)
    take("pocket", Options("pocket", seed=3), is_in_mid_game)
    take_a_review()
