"""The arrangements of an exercise, of the Learn tab's preview, and of Practice's editor."""

from collections.abc import Sequence

from prism_stack.app.arrangements.chrome import Chrome
from prism_stack.app.arrangements.game_parts import (
    call_out,
    controls,
    hold_box,
    next_box,
    well_with_headroom,
    with_headroom,
)
from prism_stack.app.inputs.events import CANVAS
from prism_stack.app.outputs.frame import Brief, Field
from prism_stack.app.outputs.page import Item, Note, Paragraph
from prism_stack.app.outputs.tree import (
    SPACER,
    Align,
    Lazy,
    Node,
    Responsive,
    Sized,
    Slot,
    column,
    fill,
    optional,
    panel,
    row,
    scroll,
    shrink,
)
from prism_stack.app.outputs.widgets import Heading, WellView

_STATUS_LINES = 3


def exercise_tree(field: Field, brief: Brief, chrome: Chrome) -> Node:
    arguments = field, brief, chrome
    wide, upright, low = (Lazy(each, arguments) for each in (_wide, _upright, _low))
    return Responsive(wide, upright, low, needs_design_size=True)


def _title(brief: Brief) -> Node:
    label = Heading(brief.label, "label", "accent", "left")
    return column(Slot(label), Slot(Heading(brief.title, "heading", align="left")), gap=0)


def _text(brief: Brief) -> Slot:
    return Slot(Paragraph(brief.text, "plain", align="left"))


def _goal(brief: Brief) -> Slot:
    return Slot(Paragraph(brief.goal, "warning", align="left"))


def _status(brief: Brief) -> Slot:
    return Slot(Paragraph(brief.status, brief.tone, _STATUS_LINES, "left"))


def _pieces(field: Field) -> Node:
    return with_headroom(column(hold_box(field), shrink(next_box(field)), SPACER))


def _wide(field: Field, brief: Brief, chrome: Chrome) -> Node:
    goal = column(Slot(Heading("Goal", "label", "quiet", "left")), _goal(brief), gap=0)
    words = column(
        panel(column(_title(brief), _text(brief), goal)),
        panel(_status(brief)),
        controls(field),
        SPACER,
        optional(Slot(call_out(field, is_paused=False))),
    )
    board = row(shrink(well_with_headroom(field, chrome.tint)), _pieces(field), gap=0)
    return chrome.around(Align(row(Sized(with_headroom(words), "pair"), shrink(board), gap=3)))


def _upright(field: Field, brief: Brief, chrome: Chrome) -> Node:
    board = row(shrink(well_with_headroom(field, chrome.tint)), _pieces(field), gap=0)
    return column(
        row(fill(_title(brief)), chrome.corner_button()),
        _text(brief),
        _goal(brief),
        fill(Align(board)),
        _status(brief),
        controls(field),
        chrome.key_bar(),
        gap=0,
    )


def _low(field: Field, brief: Brief, chrome: Chrome) -> Node:
    words = column(
        row(fill(_title(brief)), chrome.corner_button()),
        fill(panel(scroll(column(_text(brief), _goal(brief), _status(brief), gap=0)))),
        controls(field),
        chrome.key_bar(as_list=True),
    )
    board = row(shrink(well_with_headroom(field, chrome.tint)), _pieces(field), gap=0)
    return Align(Sized(row(shrink(Align(board)), fill(words), gap=2), "page"), down="stretch")


def preview_panel(items: Sequence[Item]) -> Node:
    """A lesson's words over its first board, and its goal below that."""
    note, goal = items
    assert isinstance(note, Note) and note.diagram, "a preview starts with a note that has a board"
    return panel(
        column(
            Slot(Heading(note.label, "label", "accent", "left")),
            Slot(Heading(note.title, "title", align="left")),
            Slot(Paragraph(note.text, "plain", note.lines, "left")),
            fill(Align(Slot(note.diagram))),
            Slot(Heading("Goal", "label", "quiet", "left")),
            Slot(goal),
        )
    )


def editor_tree(field: Field, rows: Sequence[Node], chrome: Chrome) -> Node:
    well = Align(Slot(WellView(field, chrome.tint), CANVAS), down="start")
    pieces = column(hold_box(field), shrink(next_box(field)), SPACER)
    board, menu = row(shrink(well), pieces, gap=0), scroll(column(*rows))
    beside = row(shrink(Align(board)), fill(Align(Sized(menu, "dialog"))), gap=2)
    return Responsive(
        chrome.around(Align(Sized(beside, "page"))),
        chrome.beside(
            Align(Sized(column(shrink(menu), fill(Align(board))), "menu"), down="stretch")
        ),
        chrome.beside(Align(Sized(beside, "page"))),
        needs_design_size=True,
    )
