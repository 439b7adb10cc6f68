"""Draws a display on a grid of characters, or says that the terminal is too small for it."""

from textwrap import wrap

from prism_stack.app.arrangements.chrome import Chrome
from prism_stack.app.arrangements.pages import standard_tree
from prism_stack.app.outputs.frame import SETTLED_MS, Display
from prism_stack.frontends.terminal.cells import CellGrid, TerminalInfo
from prism_stack.frontends.terminal.theme.runs import Run
from prism_stack.frontends.terminal.theme.skins import Skin, skin_for
from prism_stack.frontends.terminal.theme.theme import TerminalTheme
from prism_stack.frontends.terminal.theme.well import HEADROOM
from prism_stack.scene.geometry import Size
from prism_stack.scene.presenter import Presenter
from prism_stack.storage.bindings import ALWAYS_PAUSES

SMALLEST = Size(80, 24)
_ROOM_FOR_A_DIALOG = Size(60, 20)
_COLUMNS_BESIDE_WELL = 52


def needed_size(display: Display) -> Size:
    if not (display.field and display.field.readout):
        return SMALLEST
    well = display.field.rules.well
    columns = 2 * well.width + _COLUMNS_BESIDE_WELL
    rows = well.height + 1 + (HEADROOM if well.hidden else 1)
    return Size(max(columns, SMALLEST.width), max(rows, SMALLEST.height))


def fits(display: Display, terminal: TerminalInfo) -> bool:
    columns, rows = needed_size(display)
    return terminal.columns >= columns and terminal.rows >= rows


def accepts_key(key: str, display: Display, terminal: TerminalInfo) -> bool:
    """Keys do nothing on a screen that cannot be seen, unless they lead out of it."""
    if fits(display, terminal) or _shows_only_a_menu(display, terminal):
        return True
    return key == ALWAYS_PAUSES and not display.page


def _shows_only_a_menu(display: Display, terminal: TerminalInfo) -> bool:
    """A game that does not fit may still leave room for its pause menu or its result."""
    columns, rows = _ROOM_FOR_A_DIALOG
    is_over_a_game = display.page is not None and display.page.style in ("dialog", "result")
    return is_over_a_game and terminal.columns >= columns and terminal.rows >= rows


def without_motion(display: Display) -> Display:
    """A terminal shows no drift and no slides, so they must not make it repaint."""
    return display._replace(drift_ms=0, age_ms=SETTLED_MS, selection_age_ms=SETTLED_MS)


class TerminalScreen:
    """Draws one display after another, and keeps the layout from each to the next."""

    def __init__(self) -> None:
        self.presenter: Presenter[Run] | None = None
        self._made_for: tuple[TerminalInfo, Skin] | None = None

    def draw(self, display: Display, terminal: TerminalInfo) -> CellGrid:
        contrast = display.settings.high_contrast
        skin = skin_for(display.look, terminal.colors > 0, terminal.ascii_only, contrast)
        if not self.presenter or self._made_for != (terminal, skin):
            self.presenter, self._made_for = (
                Presenter(TerminalTheme(terminal, skin)),
                (terminal, skin),
            )
        grid = CellGrid(terminal, skin.ground)
        is_too_small, has_menu = not fits(display, terminal), _shows_only_a_menu(display, terminal)
        shown = without_motion(display)
        if is_too_small and has_menu:
            chrome = Chrome(display.look, display.caption, display.tint, "", display.hints)
            shown = shown._replace(tree=standard_tree(display.page, None, chrome), notices=())
        if has_menu or not is_too_small:
            for layer in self.presenter.present(shown):
                for x, y, text, style in layer:
                    grid.write(int(x), int(y), text, style)
        if is_too_small:
            _say_too_small(grid, skin, display, at_the_top=has_menu)
        return grid


def _say_too_small(grid: CellGrid, skin: Skin, display: Display, at_the_top: bool) -> None:
    columns, rows, _, _ = grid.terminal
    needs = needed_size(display)
    remedy = "Enlarge it" if needs == SMALLEST else "Enlarge it, choose a smaller board"
    way_out = "quit with Ctrl+C" if display.page else "press Esc"
    text = f"Too small: this needs {needs.width}×{needs.height}, not {columns}×{rows}."
    lines = wrap(f"{text} {remedy}, or {way_out}.", max(columns - 2, 1))
    for y, line in enumerate(lines, 0 if at_the_top else max((rows - len(lines)) // 2, 0)):
        grid.write((columns - len(line)) // 2, y, line, skin.text("warning", bold=True))
