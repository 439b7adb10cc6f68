"""Practice's editor, in which cells are painted, and the held piece and the queue are set."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from prism_stack.app.framework.menu import Menu, step_through
from prism_stack.app.framework.screen import Context
from prism_stack.app.inputs.events import Hover, Paint, Pointing
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.frame import Field, Mark
from prism_stack.app.outputs.page import Button, Choice, Hint, Page, Paragraph
from prism_stack.engine.events import Cell
from prism_stack.engine.game import Game
from prism_stack.engine.pieces import EMPTY, KINDS, RUBBLE
from prism_stack.engine.position import Position

MAX_QUEUE = 14


class EditorScreen(Menu):
    """A stroke that starts on a cell of the brush's own colour rubs out, and any other paints."""

    caption, tint = "Editor", "J"

    def __init__(self, context: Context, game: Game, play: Callable[[Game], None]) -> None:
        super().__init__(context)
        self._rules, self._play = game.rules, play
        self._blank_view = Game(game.rules, seed=0).view()
        _, self._hold, queue, _ = Position.with_whole_queue(game)
        self._queue = queue[:MAX_QUEUE]
        self._rows = [list(row) for row in game.at_next_turn().view().rows]
        self._brush, self._stroke = RUBBLE, RUBBLE
        self._cursor: Cell | None = None  # while the keys paint
        self._last_painted: Cell = 0, 0
        self._paint_key = ""  # the key that is held down to paint

    def compose(self) -> Page:
        letters = (Button(kind, partial(self._add_piece, kind), inline=True) for kind in KINDS)
        hold = Choice("Hold", self._hold or "Empty", self._step_hold, widest="Empty")
        brush = "Grey" if self._brush == RUBBLE else self._brush
        return Page(
            "editor",
            "Editor",
            (
                *([] if self.services.by_touch else [Button("Paint with keys", self._take_keys)]),
                Choice("Colour", brush, self._step_brush, widest="Empty"),
                *([hold] if self._rules.has_hold else []),
                Paragraph(f"Queue: {' '.join(self._queue) or 'random'}", "plain", lines=1),
                *letters,
                Button("Delete", self._remove_piece, inline=True),
                Paragraph("Paint a cell twice to rub it out.", "plain"),
                Button("Play", self._finish, inline=True, tone="accent"),
                Button("Clear board", self._clear_board, inline=True),
                Button("Clear queue", self._clear_queue, inline=True),
                Button("Cancel", self.back, inline=True),
            ),
        )

    def page(self) -> Page | None:
        return self.compose() if self._cursor else super().page()

    def _step_brush(self, step: int) -> None:
        self._brush = step_through(RUBBLE + KINDS, self._brush, step)

    def _step_hold(self, step: int) -> None:
        self._hold = step_through([None, *KINDS], self._hold, step)

    def _add_piece(self, kind: str) -> None:
        if len(self._queue) < MAX_QUEUE:
            self._queue += kind
        else:
            self.notices.inform(f"The queue holds {MAX_QUEUE} pieces at most")

    def _remove_piece(self) -> None:
        self._queue = self._queue[:-1]

    def _clear_queue(self) -> None:
        self._queue = ""

    def _clear_board(self) -> None:
        self._rows = [[EMPTY] * len(row) for row in self._rows]

    def _finish(self) -> None:
        if any(EMPTY not in row for row in self._rows):
            self.notices.warn("A row is full. Rub out one of its cells.")
            return
        position = Position(tuple(map("".join, self._rows)), self._hold, self._queue)
        game = position.game(self._rules, self.services.options.seed)
        if game.is_over:
            self.notices.warn("The first piece has no room. Rub out the cells at the top.")
        else:
            self.back()
            self._play(game)

    # Painting.

    def _paint(self, cell: Cell, is_start: bool) -> None:
        """Paint every cell on the way here, since a quick stroke skips some."""
        x, y = cell
        if is_start:
            self._stroke = EMPTY if self._rows[y][x] == self._brush else self._brush
            self._last_painted = cell
        (from_x, from_y), self._last_painted = self._last_painted, cell
        steps = max(abs(x - from_x), abs(y - from_y), 1)
        for step in range(1, steps + 1):
            row = self._rows[from_y + round((y - from_y) * step / steps)]
            row[from_x + round((x - from_x) * step / steps)] = self._stroke

    def _within_well(self, x: int, y: int) -> Cell:
        well = self._rules.well
        return min(max(x, 0), well.width - 1), min(max(y, 0), well.height - 1)

    def point(self, pointing: Pointing) -> None:
        if isinstance(pointing, Paint):
            well = self._rules.well
            x, y = int(pointing.across * well.width), int(pointing.down * well.height)
            self._paint(self._within_well(x, y), pointing.is_start)
        else:
            self._cursor = self._cursor if isinstance(pointing, Hover) else None
            super().point(pointing)

    def _take_keys(self) -> None:
        self._cursor = 0, self._rules.well.height - 1

    def key_down(self, key: str) -> None:
        keys = self.keys
        across = keys.step(key, Command.LEFT, Command.RIGHT)
        down = keys.step(key, Command.UP, Command.DOWN)
        if len(key) == 1 and (letter := keys.label(key).upper()) in tuple(KINDS):
            self._add_piece(letter)
        elif key == "backspace":
            self._remove_piece()
        elif not self._cursor:
            super().key_down(key)
        elif across or down:
            self.repeat(key, partial(self._move_cursor, across, down))
        elif keys.means(key, Command.PLAY):
            self._paint_key = key
            self._paint(self._cursor, is_start=True)
        elif keys.means(key, Command.BACK):
            self._cursor = None

    def key_up(self, key: str) -> None:
        super().key_up(key)
        if key == self._paint_key:
            self._paint_key = ""

    def release_keys(self) -> None:
        super().release_keys()
        self._paint_key = ""

    def _move_cursor(self, across: int, down: int) -> None:
        if self._cursor:
            x, y = self._cursor
            self._cursor = self._within_well(x + across, y + down)
            if self._paint_key:
                self._paint(self._cursor, is_start=False)

    def field(self) -> Field:
        view = replace(
            self._blank_view,
            rows=tuple(map("".join, self._rows)),
            piece=None,
            ghost=(),
            hold=self._hold,
            next=tuple(self._queue[: self._rules.previews]),
        )
        marks = (Mark((self._cursor,), "better", ""),) if self._cursor else ()
        return Field(self._rules, view, (), marks=marks)

    def hints(self) -> tuple[Hint, ...]:
        if not self._cursor:
            return super().hints()
        hint = self.keys.hint
        return (
            hint("Across", Command.LEFT, Command.RIGHT),
            hint("Up and down", Command.UP, Command.DOWN),
            hint("Paint", Command.PLAY),
            hint("Done", Command.BACK),
        )
