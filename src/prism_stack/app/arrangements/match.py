"""The arrangements of a match: two wells, and the score between them."""

from prism_stack.app.arrangements.chrome import Chrome
from prism_stack.app.arrangements.game_parts import (
    call_out,
    controls,
    hold_box,
    next_box,
    well_with_headroom,
    well_with_meter,
    with_headroom,
)
from prism_stack.app.outputs.frame import Field, MatchView, Side
from prism_stack.app.outputs.page import Comparison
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
    grow,
    optional,
    row,
    shrink,
    twin,
)
from prism_stack.app.outputs.widgets import (
    FigureRow,
    Gutter,
    Heading,
    KeyBar,
    MatchScore,
    NameLine,
    TextAlign,
)

_GUTTER = Slot(Gutter())
_NAME_LINE = Slot(NameLine("", "", "plain"))


def match_tree(field: Field, match: MatchView, chrome: Chrome, is_paused: bool = False) -> Node:
    if is_paused:
        sides = (
            side._replace(field=side.field._replace(countdown="", banner="", recent=()), hints=())
            for side in match.sides
        )
        match = match._replace(sides=tuple(sides))
    is_by_touch = chrome.hints is None
    upright = _upright_for_two if match.is_shared and not is_by_touch else _upright
    arguments = match, chrome, controls(field)
    wide, upright_tree, low = (Lazy(arrange, arguments) for arrange in (_wide, upright, _low))
    return Responsive(wide, upright_tree, low, needs_design_size=True)


def _wide(match: MatchView, chrome: Chrome, replay_controls: Node | None) -> Node:
    left, right = match.sides
    button = chrome.corner_button()  # in a corner it would take width from the wells
    middle = column(
        _score(match),
        optional(chrome.sound_mark("center")),
        SPACER,
        button and Align(button),
        _clock(match, "center"),
    )
    wells = row(twin(_wide_side(left)), Sized(middle, "score"), twin(_wide_side(right)), gap=0)
    if match.others:
        rivals = _small_wells((right, *match.others))
        wells = row(shrink(_wide_side(left)), Sized(middle, "score"), rivals, gap=2)
    keys = chrome.key_bar()
    if keys and left.hints:
        keys = row(*(grow(Slot(KeyBar(side.hints))) for side in match.sides), gap=4)
    below = replay_controls and Align(Sized(replay_controls, "menu"))
    return column(fill(Align(wells)), below, keys, gap=0)


def _wide_side(side: Side) -> Node:
    field = side.field
    call = optional(Slot(call_out(field, is_paused=False)))
    return row(
        _level_with_well(column(hold_box(field), call, SPACER, gap=2)),
        shrink(_named_well(side)),
        _level_with_well(Align(next_box(field), down="start")),
        gap=0,
    )


def _small_wells(sides: tuple[Side, ...]) -> Node:
    def small_well(side: Side) -> Node:
        well = well_with_meter(side.field, side.tint, is_thumbnail=True)
        state = "Out" if side.is_out else f"{side.wins} won"
        name = Slot(Heading(side.name, "label", "bad" if side.in_danger else "plain"))
        return Sized(column(name, well, Slot(Heading(state, "label", "quiet")), gap=0), "thumbnail")

    half = max((len(sides) + 1) // 2, 2)
    lines = (row(*map(small_well, part), gap=2) for part in (sides[:half], sides[half:]) if part)
    return Align(column(*map(Align, lines), gap=2))


def _standing(side: Side) -> Node:
    """Give a player's wins, or say that they are out, in the least space."""
    return Slot(NameLine(side.name, "Out" if side.is_out else str(side.wins), "quiet"))


def _level_with_well(node: Node) -> Node:
    return column(_NAME_LINE, fill(with_headroom(node)), gap=0)


def _named_well(side: Side) -> Node:
    name = NameLine(side.name, side.note, "quiet")
    return column(
        Slot(name._replace(note=_danger(side), tone="bad") if side.in_danger else name),
        shrink(well_with_headroom(side.field, side.tint)),
        Slot(FigureRow(side.figures)),
        gap=0,
    )


def _upright(match: MatchView, chrome: Chrome, replay_controls: Node | None) -> Node:
    own, other = match.sides
    field = own.field
    thumbnail = well_with_meter(other.field, other.tint, is_thumbnail=True)
    pieces = column(hold_box(field), shrink(next_box(field)), SPACER, Sized(thumbnail, "thumbnail"))
    well = well_with_headroom(field, own.tint)
    own_name = _names(own, "left", f"Level {match.level}")
    other_name = _names(other, "right", match.time)
    top = row(fill(own_name), Sized(_score(match), "score"), fill(other_name))
    return column(
        row(fill(top), chrome.corner_button()),
        optional(_rivals_in_a_line((other, *match.others))) if match.others else None,
        fill(Align(row(shrink(well), with_headroom(pieces), gap=0))),
        optional(Slot(call_out(field, is_paused=False)._replace(is_compact=True))),
        optional(chrome.sound_mark("center")) if chrome.is_muted else None,
        replay_controls,
        chrome.key_bar(),
    )


def _rivals_in_a_line(sides: tuple[Side, ...]) -> Node:
    still_in, best = sum(not side.is_out for side in sides), max(sides, key=lambda side: side.wins)
    leader = f" · {best.name} has {best.wins}" if best.wins else ""
    return Slot(Heading(f"{still_in} of {len(sides)} rivals in{leader}", "label", "quiet"))


def _upright_for_two(match: MatchView, chrome: Chrome, replay_controls: Node | None) -> Node:
    """Both players need a well of the same size, so their pieces stand below the wells."""

    def half(side: Side) -> Node:
        pieces = row(
            Align(column(hold_box(side.field)), down="start"), shrink(next_box(side.field))
        )
        return twin(column(Align(_named_well(side)), shrink(Align(pieces))))

    top = row(fill(_clock(match, "left")), Sized(_score(match), "score"), SPACER)
    return column(
        row(fill(top), chrome.corner_button()),
        fill(Align(row(*map(half, match.sides)))),
        replay_controls,
        chrome.key_bar(),
    )


def _low(match: MatchView, chrome: Chrome, replay_controls: Node | None) -> Node:
    """There is no height above or below the wells, so all the words stand between them."""
    left, right = match.sides
    figures = (
        optional(Slot(Comparison(one.label, one.value, other.value)))
        for one, other in zip(left.figures, right.figures, strict=True)
    )
    middle = column(
        chrome.corner_button(),
        optional(row(grow(_names(left, "left")), grow(_names(right, "right")))),
        optional(_score(match)),
        optional(Slot(call_out(left.field, is_paused=False)._replace(is_compact=True))),
        optional(chrome.sound_mark("center")) if chrome.is_muted else None,
        *(map(optional, map(_standing, match.others)) if match.others else figures),
        optional(_clock(match, "center")),
        SPACER,
        replay_controls and shrink(replay_controls),
        chrome.key_bar(as_list=True),
        gap=0,
    )
    body = row(
        twin(well_with_headroom(left.field, left.tint)),
        _pieces(left),
        Sized(row(_GUTTER, fill(middle), _GUTTER, gap=0), "between"),
        twin(well_with_headroom(right.field, right.tint)),
        gap=0,
    )
    return Align(body)


def _pieces(side: Side) -> Node:
    return with_headroom(column(hold_box(side.field), shrink(next_box(side.field)), SPACER))


def _names(side: Side, align: TextAlign, note: str = "") -> Node:
    name = Heading(side.name, "heading", align=align)
    below = Heading(note, "label", "quiet", align)
    if side.in_danger:
        below = Heading(_danger(side), "label", "bad", align)
    return column(Slot(name), Slot(below), gap=0)


def _score(match: MatchView) -> Slot:
    left, right = match.sides
    note = f"First to {match.first_to}"
    best_rival = max(side.wins for side in (right, *match.others))
    return Slot(MatchScore((left.wins, best_rival), (left.tint, right.tint), note))


def _clock(match: MatchView, align: TextAlign) -> Node:
    level = Heading(f"Level {match.level}", "label", "quiet", align)
    return column(Slot(level), Slot(Heading(match.time, "heading", "quiet", align)), gap=0)


def _danger(side: Side) -> str:
    """Give the number of incoming rows too, if it is more than the meter can show."""
    view = side.field.view
    if sum(view.incoming) > len(view.rows):
        return f"{sum(view.incoming):,} incoming"
    return "Danger"
