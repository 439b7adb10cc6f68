"""A replay's controls, and the buttons being pressed in it."""

from prism_stack.app.outputs.frame import ReplayControls
from prism_stack.engine.actions import Action
from prism_stack.frontends.terminal.cells import CellGrid
from prism_stack.frontends.terminal.layout.items import draw_stepper
from prism_stack.frontends.terminal.layout.skins import Skin
from prism_stack.scene.buttons import SIGNS

CONTROL_ROWS = 3
_KEY_WIDTH = 7
# Words, as many terminal fonts lack these arrows.
_SIGNS = SIGNS | {Action.HARD_DROP: "Drop", Action.ROTATE_CCW: "CCW", Action.ROTATE_CW: "CW"}


def draw_controls(
    grid: CellGrid, skin: Skin, replay_controls: ReplayControls, x: int, y: int, width: int
) -> None:
    done = round((width - 1) * replay_controls.done)
    grid.write(x, y, "─" * width, skin.edge)
    grid.write(x, y, "━" * done + "●", skin.text("accent"))
    state = "Paused" if replay_controls.paused else "Playing"
    grid.write(
        x, y + 1, state, skin.text("warning" if replay_controls.paused else "good", bold=True)
    )
    grid.write_right(x + width, y + 1, replay_controls.time, skin.text())
    draw_stepper(grid, skin, x + len(replay_controls.piece) + 4, y + 2, replay_controls.piece)
    draw_stepper(grid, skin, x + width, y + 2, grid.spell_fractions(replay_controls.speed))


def draw_buttons(
    grid: CellGrid,
    skin: Skin,
    buttons: tuple[Action, ...],
    pressed: frozenset[Action],
    x: int,
    y: int,
) -> None:
    """Two to a row. A pressed one stands in brackets."""
    for number, action in enumerate(buttons):
        row, column = divmod(number, 2)
        left, sign = x + column * (_KEY_WIDTH + 1), _SIGNS[action].center(_KEY_WIDTH - 2)
        is_down = action in pressed
        grid.fill(left, y + row, _KEY_WIDTH, 1, (skin.chosen if is_down else skin).panel)
        style = skin.chosen.text(bold=True) if is_down else skin.text("quiet")
        grid.write(left, y + row, f"[{sign}]" if is_down else f" {sign} ", style)
