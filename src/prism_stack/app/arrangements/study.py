"""The arrangements of a study: two boards to compare, and what is said about them."""

from collections.abc import Sequence
from dataclasses import replace

from prism_stack.app.arrangements.chrome import Chrome
from prism_stack.app.arrangements.game_parts import (
    captioned_well,
    hold_box,
    next_box,
    well_with_meter,
    with_headroom,
)
from prism_stack.app.outputs.frame import Field
from prism_stack.app.outputs.tree import (
    SPACER,
    Align,
    Node,
    Responsive,
    Sized,
    Slot,
    column,
    fill,
    optional,
    row,
    scroll,
    shrink,
    twin,
)
from prism_stack.app.outputs.widgets import Heading
from prism_stack.engine.pieces import EMPTY, Cells

_CROPPED_COLUMNS, _CROPPED_ROWS = 10, 11


def study_tree(field: Field, chrome: Chrome, note: Node, chart: Node, rest: Sequence[Node]) -> Node:
    """Only a wide screen has room for whole wells. Others show the part around each move."""
    boards = field, field.beside or field
    figures, *others = rest

    left, right = (twin(captioned_well(each, chrome.tint)) for each in boards)
    moving = boards[1] if boards[1].view.ghost else field  # a move that is being played out
    pieces = with_headroom(column(hold_box(moving), shrink(next_box(moving)), SPACER))
    with_chart = column(shrink(Align(row(left, pieces, right))), chart)
    words = Sized(Align(scroll(column(figures, note, *others)), "stretch"), "dialog")
    wide = row(shrink(with_chart), words, gap=3)

    parts = row(*(fill(_cropped_well(each, chrome.tint)) for each in boards))
    pair = column(shrink(parts), _pieces_in_sight(moving), gap=0)
    upright = column(shrink(pair), fill(scroll(column(note, figures, *others, chart))))
    beside = Align(scroll(column(figures, *others, optional(chart))), "stretch")
    low = row(Sized(Align(column(shrink(pair), note), "stretch"), "pair"), fill(beside))
    return Responsive(
        chrome.around(Align(wide)),
        chrome.beside(Align(Sized(upright, "menu"), down="stretch")),
        chrome.beside(Align(Sized(low, "page"))),
        needs_design_size=True,
    )


def _pieces_in_sight(field: Field) -> Node:
    view = field.view
    hold = [f"Hold: {view.hold or 'none'}"] if field.rules.has_hold else []
    return Slot(Heading(" · ".join([*hold, f"Next: {' '.join(view.next)}"]), "label", "quiet"))


def _cropped_well(field: Field, tint: str) -> Node:
    caption = Slot(Heading(field.caption, "label", "accent"))
    return column(shrink(well_with_meter(_cropped(field), tint)), caption, gap=0)


def _cropped(field: Field) -> Field:
    """Return the part of a board around its placed piece, or else around the top of its stack."""
    view, well = field.view, field.rules.well
    width, height = min(well.width, _CROPPED_COLUMNS), min(well.height, _CROPPED_ROWS)
    rows = view.hidden_rows + view.rows
    surface = next((y for y, row in enumerate(rows, -well.hidden) if row.strip(EMPTY)), well.height)
    x, y = (view.ghost or view.piece.cells)[0] if view.piece else (well.width // 2, surface)
    top = max(min((surface if view.ghost else y) - 3, well.height - height), -well.hidden)
    left = max(min(x - width // 2, well.width - width), 0)

    # A piece above the part on show is drawn at its top edge, so that its moves can be followed.
    piece = view.piece.cells if view.piece else ()
    lowered = max(min(top - piece[0][1], view.ghost[0][1] - piece[0][1]), 0) if view.ghost else 0
    piece = tuple((x, y + lowered) for x, y in piece)

    def visible(cells: Cells) -> Cells:
        moved = ((x - left, y - top) for x, y in cells)
        return tuple((x, y) for x, y in moved if 0 <= x < width and 0 <= y < height)

    return field._replace(
        rules=replace(field.rules, well=replace(well, width=width, height=height, hidden=1)),
        view=replace(
            view,
            rows=tuple(row[left : left + width] for row in rows[top + well.hidden :][:height]),
            hidden_rows=(),
            piece=view.piece and replace(view.piece, cells=visible(piece)),
            ghost=visible(view.ghost),
        ),
        marks=tuple(mark._replace(cells=visible(mark.cells)) for mark in field.marks),
        recent=(),
    )
