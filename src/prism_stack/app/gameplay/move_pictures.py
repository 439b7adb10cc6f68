"""Pictures of one move: the piece in colour on a grey stack, with what it covers and clears."""

from dataclasses import replace

from prism_stack.app.outputs.frame import Field, Mark
from prism_stack.app.outputs.page import Diagram
from prism_stack.coach.boards import cells_of, effect_of
from prism_stack.engine.game import Game
from prism_stack.engine.pieces import EMPTY, KINDS, RUBBLE
from prism_stack.engine.placement import Placement
from prism_stack.engine.view import Piece

DIAGRAM_ROWS, DIAGRAM_COLUMNS = 6, 10
BLANK_DIAGRAM = Diagram((EMPTY * DIAGRAM_COLUMNS,) * DIAGRAM_ROWS)
_TO_GREY = str.maketrans(KINDS, RUBBLE * len(KINDS))


def move_field(game: Game, move: Placement, caption: str) -> Field:
    view, state = game.view(), game.search_state()
    effect = effect_of(state.grid, state.board, move)
    columns = range(game.rules.well.width)
    cleared = tuple(
        (x, y) for y in effect.cleared_rows for x in columns if (x, y) not in move.cells
    )
    marks = Mark(cleared, "cleared", ""), Mark(cells_of(state.grid, effect.covered), "covered", "")
    greyed = replace(
        view,
        rows=tuple(row.translate(_TO_GREY) for row in view.rows),
        hidden_rows=tuple(row.translate(_TO_GREY) for row in view.hidden_rows),
        piece=Piece(move.kind, 0, move.cells),
        ghost=(),
    )
    return Field(game.rules, greyed, (), caption=caption, marks=marks)


def stack_field(game: Game, caption: str) -> Field:
    view = replace(game.view(), piece=None, ghost=())
    return Field(game.rules, view, (), caption=caption, is_final=True)


def move_diagram(game: Game, move: Placement) -> Diagram:
    """Return the part of the board around a move, in a frame of the usual size."""
    field, well = move_field(game, move, ""), game.rules.well
    letters = {
        (x, y): letter
        for y, row in enumerate(field.view.hidden_rows + field.view.rows, -well.hidden)
        for x, letter in enumerate(row)
    }
    letters |= dict.fromkeys(move.cells, move.kind)
    letters |= {cell: Diagram.COVERED for mark in field.marks[1:] for cell in mark.cells}
    x, y = move.cells[0]
    top = min(y - 1, well.height - DIAGRAM_ROWS)
    left = max(min(x - DIAGRAM_COLUMNS // 2, well.width - DIAGRAM_COLUMNS), 0)
    columns = range(left, min(left + DIAGRAM_COLUMNS, well.width))
    rows = range(top, top + DIAGRAM_ROWS)
    return Diagram(tuple("".join(letters.get((x, y), EMPTY) for x in columns) for y in rows))
