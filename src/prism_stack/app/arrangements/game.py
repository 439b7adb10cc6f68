"""The arrangements of a game in play: the well, and what stands around it in each look."""

from dataclasses import replace
from typing import NamedTuple

from prism_stack.app.arrangements.chrome import Chrome
from prism_stack.app.arrangements.game_parts import (
    call_out,
    controls,
    headline,
    hold_box,
    next_box,
    well_with_headroom,
    with_headroom,
)
from prism_stack.app.arrangements.match import match_tree
from prism_stack.app.outputs.formatting import without_repeats
from prism_stack.app.outputs.frame import Field, Readout
from prism_stack.app.outputs.page import Figure
from prism_stack.app.outputs.tree import (
    SPACER,
    Align,
    Flow,
    Lazy,
    Node,
    Responsive,
    Sized,
    Slot,
    column,
    fill,
    grow,
    optional,
    panel,
    row,
    shrink,
)
from prism_stack.app.outputs.widgets import (
    CallOut,
    Gutter,
    Heading,
    Logo,
    Meter,
    Stat,
    TextAlign,
    Wall,
)

_GUTTER = Slot(Gutter())


class _Parts(NamedTuple):
    """The parts that every arrangement of one game shares."""

    chrome: Chrome
    readout: Readout
    well: Node
    hold: Node | None
    next: Node
    headline: Figure
    call_out: CallOut
    controls: Node | None

    def pair(self, align: TextAlign) -> tuple[Slot, Slot]:
        first, second = self.readout.pair
        return Slot(Stat(first, align=align)), Slot(Stat(second, align=align))

    def meter(self, align: TextAlign) -> Slot:
        readout = self.readout
        return Slot(Meter(readout.progress, readout.progress_note, readout.progress_steps, align))

    def clock(self, align: TextAlign) -> Slot:
        """A race already has its time as the headline, so it shows the pace here."""
        if self.headline.quantity == "time":
            return Slot(Stat(Figure("Pieces/s", self.readout.pace), align=align))
        return Slot(Stat(Figure("Time", self.readout.time), align=align))

    def boxed(self, figures: Node) -> Node:
        """Pocket's wallpaper is too busy for lettering, so its figures stand on a card."""
        return panel(figures) if self.chrome.look == "pocket" else figures


def game_tree(field: Field, readout: Readout, chrome: Chrome, is_paused: bool = False) -> Node:
    if field.match:
        return match_tree(field, field.match, chrome, is_paused)
    if is_paused and chrome.look == "pocket":  # whose pause gives nothing of the game away
        field = field._replace(view=replace(field.view, hold=None, next=()))
    parts = _Parts(
        chrome=chrome,
        readout=readout,
        well=well_with_headroom(field, chrome.tint, is_paused),
        hold=hold_box(field),
        next=next_box(field),
        headline=headline(field, readout),
        call_out=call_out(field, is_paused),
        controls=controls(field),
    )
    low = _classic_low if chrome.look == "classic" else _low
    return Responsive(Lazy(_wide, (parts,)), Lazy(_upright, (parts,)), Lazy(low, (parts,)))


def _wide(parts: _Parts) -> Node:
    chrome = parts.chrome
    if chrome.look == "pocket":  # whose well cannot shrink to leave room below it
        return chrome.around(Align(_pocket(parts), "stretch"))
    body = Align(_classic(parts)) if chrome.look == "classic" else Align(_prism(parts), "stretch")
    return chrome.around(column(fill(body), _below(parts)))


def _classic_low(parts: _Parts) -> Node:
    return Align(row(shrink(_classic(parts)), _side_controls(parts), gap=2))


def _below(parts: _Parts) -> Node | None:
    return parts.controls and Align(Sized(parts.controls, "menu"))


def _around_well(left: Node, parts: _Parts, right: Node) -> Node:
    """Both sides grow equally, which keeps the well in the middle."""
    return row(
        grow(Align(with_headroom(left), "end", "stretch")),
        shrink(parts.well),
        grow(Align(with_headroom(right), "start", "stretch")),
        gap=0,
    )


def _prism(parts: _Parts) -> Node:
    first, second = parts.pair("left")
    to_best = parts.readout.to_best
    score = column(
        Slot(Stat(parts.headline, "large", "right", has_note=to_best is None)),
        None if to_best is None else Slot(Meter(to_best, parts.headline.note, align="right")),
    )
    left = column(
        parts.hold and Align(parts.hold, "end"),
        optional(Slot(parts.call_out)),
        SPACER,
        row(fill(column(score, parts.clock("right"), gap=3)), _GUTTER),
        gap=2,
    )
    figures = column(column(first, parts.meter("left")), optional(second), gap=3)
    right = column(shrink(Align(parts.next, "start")), SPACER, row(_GUTTER, fill(figures)), gap=2)
    return _around_well(Sized(left, "side"), parts, Sized(right, "side"))


def _pocket(parts: _Parts) -> Node:
    pair = tuple(Slot(Stat(figure, "large", "right")) for figure in parts.readout.pair)
    score = Slot(Stat(parts.headline, "large", "right", has_note=True))
    left = column(panel(column(Flow(pair), score)), SPACER, optional(Slot(parts.call_out)))
    pieces = column(shrink(parts.next), parts.hold, gap=2)
    buttons = parts.controls and row(
        _GUTTER, Sized(Align(parts.controls, "stretch", "end"), "controls")
    )
    return _around_well(row(Sized(left, "side"), _GUTTER), parts, row(_GUTTER, pieces, buttons))


def _classic(parts: _Parts) -> Node:
    level, lines = (Slot(Stat(figure, "large")) for figure in parts.readout.pair)
    status = column(
        optional(Slot(Logo(is_small=True))),
        level,
        lines,
        Align(parts.next),
        SPACER,
        optional(Slot(Heading(parts.headline.note, "label"))),
        gap=2,
    )
    board = shrink(Align(parts.well))
    return row(board, Slot(Wall()), Sized(status, "side"), gap=1)


def _upright(parts: _Parts) -> Node:
    score = Slot(Stat(parts.headline, "figure", "left", has_note=True))
    others = without_repeats(parts.headline, *parts.readout.pair)[1:]
    figures = parts.boxed(row(fill(score), *(Slot(Stat(figure)) for figure in others)))
    pieces: Node = column(parts.hold, shrink(parts.next), SPACER)
    if parts.chrome.look != "classic":  # whose pieces appear inside the well
        pieces = with_headroom(pieces)
    return column(
        row(fill(figures), parts.chrome.corner_button()),
        fill(Align(row(shrink(parts.well), pieces, gap=0))),
        optional(Align(Sized(parts.meter("center"), "narrow"))),
        optional(Slot(parts.call_out._replace(is_compact=True))),
        optional(parts.chrome.sound_mark("center")) if parts.chrome.is_muted else None,
        parts.controls,
        parts.chrome.key_bar(),
    )


def _low(parts: _Parts) -> Node:
    figures = column(
        Slot(Stat(parts.headline, align="left", has_note=True)),
        optional(parts.clock("left")),
        Flow(parts.pair("left")),
        gap=2,
    )
    left = column(
        parts.hold and Align(parts.hold, "end"),
        SPACER,
        panel(figures),
        optional(parts.meter("center")),
    )
    queue = with_headroom(Align(parts.next, down="start"))
    body = row(Sized(with_headroom(left), "side"), shrink(parts.well), queue, _side_controls(parts))
    return Align(body, down="stretch")


def _side_controls(parts: _Parts) -> Node:
    chrome = parts.chrome
    call_out = optional(Slot(parts.call_out._replace(is_compact=True)))
    mark = optional(chrome.sound_mark("right")) if chrome.is_muted else None
    keys = chrome.key_bar(as_list=True)
    caption = optional(Slot(Heading(chrome.caption, "label", "quiet")))
    side = column(chrome.corner_button(), caption, mark, call_out, SPACER, parts.controls, keys)
    return Sized(side, "controls")
