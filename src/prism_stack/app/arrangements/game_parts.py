"""The widgets that show the parts of a game: its well, pieces, call-outs and controls."""

from dataclasses import replace

from prism_stack.app.inputs.keymap import has_action
from prism_stack.app.outputs import formatting
from prism_stack.app.outputs.frame import Field, Readout, ReplayControl, ReplayControls
from prism_stack.app.outputs.page import Button, Choice, Figure, Slider
from prism_stack.app.outputs.tree import (
    Align,
    Flow,
    Node,
    Slot,
    column,
    fill,
    for_pointer,
    optional,
    row,
    shrink,
)
from prism_stack.app.outputs.widgets import (
    CALL_OUT_SLIDE_MS,
    CallOut,
    Heading,
    Headroom,
    IncomingMeter,
    Keypad,
    Mood,
    PieceBox,
    WellView,
)
from prism_stack.engine.actions import Action
from prism_stack.engine.events import Attacked, Cleared
from prism_stack.engine.pieces import EMPTY
from prism_stack.engine.view import Piece

_HEADROOM = Slot(Headroom())
_COUNT_UP_MS = 400
_CANCELLED_MS = 350
_DANGER_ROWS = 5
_TIMELINE_STEPS = 1000


def with_headroom(node: Node) -> Node:
    """Lower a node to the top of the well that it stands beside."""
    return column(_HEADROOM, fill(node), gap=0)


def well_with_headroom(field: Field, tint: str, is_paused: bool = False) -> Node:
    well = well_with_meter(field, tint, is_paused)
    return column(_HEADROOM if field.rules.well.hidden else None, shrink(well), gap=0)


def captioned_well(field: Field, tint: str) -> Node:
    caption = Slot(Heading(field.caption, "label", "accent"))  # it stands in the floor's glow
    return column(shrink(well_with_headroom(field, tint)), caption)


def well_with_meter(
    field: Field, tint: str, is_paused: bool = False, is_thumbnail: bool = False
) -> Node:
    """Return a well. Under rules with garbage, the incoming rows stand at its left."""
    view = field.view
    if is_thumbnail:  # which has no room above it, and is too small for words and effects
        view = replace(view, ghost=(), hidden_rows=(), piece=_visible_part(view.piece))
        field = Field(field.rules, view, ())
    well = Slot(WellView(field, tint, is_paused, is_thumbnail))
    if not field.rules.garbage:
        return Align(well, down="start")
    cancelled = sum(
        event.rows - event.sent
        for event, age_ms in field.recent
        if isinstance(event, Attacked) and age_ms < _CANCELLED_MS
    )
    meter = IncomingMeter(
        view.incoming, view.incoming_ready, cancelled, len(view.rows), is_thumbnail
    )
    return Align(row(Slot(meter), shrink(well), gap=0), down="start")


def _visible_part(piece: Piece | None) -> Piece | None:
    return piece and replace(piece, cells=tuple((x, y) for x, y in piece.cells if y >= 0))


def hold_box(field: Field) -> Node | None:
    if not field.rules.has_hold:
        return None
    view = field.view
    held = (view.hold,) if view.hold else ()
    return Slot(PieceBox("Hold", held, 1, is_hold=True, is_spent=not view.can_hold))


def next_box(field: Field) -> Node:
    return Slot(PieceBox("Next", field.view.next, field.rules.previews))


def headline(field: Field, readout: Readout) -> Figure:
    """Return the mode's own figure. A score counts up to the points of a clear."""
    if readout.headline.quantity != "score" or field.view.phase == "over":
        return readout.headline
    still_to_count = sum(
        event.points * (_COUNT_UP_MS - age_ms) // _COUNT_UP_MS
        for event, age_ms in field.recent
        if isinstance(event, Cleared) and age_ms < _COUNT_UP_MS
    )
    if not still_to_count:
        return readout.headline
    return readout.headline._replace(value=f"{field.view.score - still_to_count:,}")


def call_out(field: Field, is_paused: bool) -> CallOut:
    view = field.view
    lines, age_ms = ((), 0) if is_paused else formatting.call_out(field.recent)
    streaks = []
    if view.back_to_back > 1:
        streaks.append(f"BACK-TO-BACK ×{view.back_to_back - 1}")
    if view.combo > 1:
        streaks.append(f"COMBO ×{view.combo - 1}")
    left_out = ("streak", "points", "level") if field.rules.garbage else ("streak",)
    lines = tuple(line for line in lines if line.role not in left_out)
    return CallOut(
        lines, min(age_ms, CALL_OUT_SLIDE_MS), tuple(streaks), _mood(field, is_paused, bool(lines))
    )


def _mood(field: Field, is_paused: bool, has_cleared: bool) -> Mood:
    if is_paused:
        return "asleep"
    if field.view.phase == "over":
        return "glad" if field.view.finished else "sad"
    if has_cleared:
        return "glad"
    is_high = any(row.strip(EMPTY) for row in field.view.rows[:_DANGER_ROWS])
    return "worried" if is_high else "awake"


def controls(field: Field) -> Node | None:
    """Return the controls of a replay or the tools of Practice, if the game has either."""
    if field.replay_controls:
        return _replay_controls(field, field.replay_controls)
    if not field.tools:
        return None
    buttons = (
        Slot(Button(tool.label, _handled_by_screen, inline=True, enabled=tool.on), index)
        for index, tool in enumerate(field.tools)
    )
    return for_pointer(Flow(tuple(buttons)))


def _replay_controls(field: Field, state: ReplayControls) -> Node:
    position = round(state.done * _TIMELINE_STEPS)
    timeline = Slider(
        "Time", state.time, position, _TIMELINE_STEPS, _handled_by_screen, widest="00:00 / 00:00"
    )
    play = Button(
        "Play" if state.paused else "Pause", _handled_by_screen, inline=True, widest="Pause"
    )
    buttons = tuple(action for action in Action if has_action(field.rules, action))
    return column(
        Slot(timeline, ReplayControl.TIMELINE),
        Flow(
            (
                Slot(
                    Choice("Piece", state.piece, _handled_by_screen, widest="000 / 000"),
                    ReplayControl.PIECE,
                ),
                Slot(play, ReplayControl.PLAY),
                Slot(
                    Choice("Speed", state.speed, _handled_by_screen, widest="1/4×"),
                    ReplayControl.SPEED,
                ),
            )
        ),
        optional(Slot(Keypad(buttons, state.pressed))),
    )


def _handled_by_screen(*_: object) -> None:
    """These controls are not on a page, so their screen acts on the id of each click."""
