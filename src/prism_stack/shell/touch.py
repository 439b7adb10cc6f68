"""Turns fingers into gestures in a game, and into clicks, slides and scrolling in a menu."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import dist
from typing import Literal, NamedTuple

from prism_stack.app.inputs.events import Gesture, Input, Scroll, System
from prism_stack.app.inputs.gestures import TouchStroke
from prism_stack.app.outputs.page import Listing
from prism_stack.app.outputs.tree import Slot
from prism_stack.app.outputs.widgets import PieceBox, WellView
from prism_stack.engine.actions import Action
from prism_stack.scene.geometry import Area, Target
from prism_stack.scene.stage import Stage
from prism_stack.shell.pointer import ClickTracker, Pointer, target_at

_LOCKOUT_US = 500_000  # a new screen ignores fingers that were meant for the one before
_DOUBLE_TAP_RADIUS = 0.05  # of the picture's longer side
_TWO_FINGER_US = 80_000  # fingers that land within this time have landed together
_SLOP = 0.25  # of a target's least side: a finger that moves less than this is still tapping


class Touch(NamedTuple):
    """A finger on the screen, in the units of the scene that was last drawn."""

    phase: Literal["move", "press", "release", "cancel"]
    x: float
    y: float
    finger: int = 0


@dataclass
class _MenuDrag:
    """A finger that landed on a menu or a button. What it does shows only once it moves."""

    landed: Touch
    scrolled_to: float
    targets: list[Target]  # as they stood when it landed
    does: Literal["tap", "slide", "scroll"] = "tap"


class TouchTracker:
    """Follows every finger. In play a finger moves the piece, unless it lands on a button."""

    def __init__(self, clicks: ClickTracker) -> None:
        self.is_playing = False
        self.strokes: dict[int, TouchStroke] = {}
        self._clicks = clicks
        self._drag: _MenuDrag | None = None
        self._locked_out_until_us = 0
        self._scale_at_landing: dict[int, float] = {}

    def forget_fingers(self) -> None:
        self.strokes.clear()
        self._drag = None

    def start_new_screen(self, now_us: int) -> None:
        self._locked_out_until_us = now_us + _LOCKOUT_US
        self._drag = None

    def track(self, touch: Touch, stage: Stage, now_us: int) -> Iterator[Input]:
        touch = self._in_units_of_landing(touch, stage.theme.scale)
        if touch.phase == "cancel":
            self.strokes.pop(touch.finger, None)
            self._drag = None
        elif touch.phase == "press":
            yield System.TOUCH_SCREEN
            self._land(touch, stage, now_us)
            if self._drag and self._clicks.pressed and self._clicks.pressed.is_canvas:
                self._drag.does = "slide"
                pointer = Pointer("press", touch.x, touch.y)
                yield from self._clicks.track(pointer, self._drag.targets, now_us)
        elif touch.finger in self.strokes and touch.phase == "move":
            yield from map(Gesture, self.strokes[touch.finger].move(touch.x, touch.y, now_us))
        elif touch.finger in self.strokes:
            yield from map(Gesture, self.strokes.pop(touch.finger).lift(touch.x, touch.y, now_us))
        elif self._drag and self._drag.landed.finger == touch.finger:
            yield from self._follow_drag(self._drag, touch, stage, now_us)

    def _in_units_of_landing(self, touch: Touch, scale: float) -> Touch:
        """The first touch after a key changes the picture's scale, which is not a movement."""
        if touch.phase == "press":
            self._scale_at_landing[touch.finger] = scale
        ratio = scale / self._scale_at_landing.get(touch.finger, scale)
        if touch.phase in ("release", "cancel"):
            self._scale_at_landing.pop(touch.finger, None)
        return touch._replace(x=touch.x * ratio, y=touch.y * ratio)

    def _land(self, touch: Touch, stage: Stage, now_us: int) -> None:
        self._drag = None
        if self._is_locked_out(touch, stage, now_us):
            return
        targets = stage.presenter.targets()
        if self.is_playing and not target_at(targets, touch.x, touch.y):
            self._begin_stroke(touch, stage, now_us)
        else:
            self._drag = _MenuDrag(touch, touch.y, targets)
            # Nothing reacts yet, since the finger may be about to scroll.
            self._clicks.pressed = target_at(targets, touch.x, touch.y)

    def _is_locked_out(self, touch: Touch, stage: Stage, now_us: int) -> bool:
        """Play must answer at once, so there only the second half of a double tap is ignored."""
        if now_us >= self._locked_out_until_us:
            return False
        if not self.is_playing:
            return True
        if not self._clicks.last_click:
            return False
        click = self._clicks.last_click.pointer
        radius = _DOUBLE_TAP_RADIUS * max(stage.theme.size)
        return dist((click.x, click.y), (touch.x, touch.y)) < radius

    def _begin_stroke(self, touch: Touch, stage: Stage, now_us: int) -> None:
        size = stage.theme.size
        tap = Action.ROTATE_CW if touch.x >= size.width / 2 else Action.ROTATE_CCW
        column, has_half_turns = 0.0, False
        for widget, area in _widgets(stage):
            if isinstance(widget, WellView) and not column:  # the player's own well comes first
                rules = widget.field.rules
                column, has_half_turns = area.width // rules.well.width, rules.has_half_turns
            elif isinstance(widget, PieceBox) and widget.is_hold and area.holds(touch.x, touch.y):
                tap = Action.HOLD
        if not column:
            return
        stroke = TouchStroke(touch.x, touch.y, now_us, column, size, tap)
        for other in self.strokes.values():
            if has_half_turns and other.is_tap and now_us - other.landed_us <= _TWO_FINGER_US:
                other.partner, stroke.partner = stroke, other
        self.strokes[touch.finger] = stroke

    def _follow_drag(
        self, drag: _MenuDrag, touch: Touch, stage: Stage, now_us: int
    ) -> Iterator[Input]:
        side, pressed = stage.theme.metrics.target, self._clicks.pressed
        across, down = abs(touch.x - drag.landed.x), abs(touch.y - drag.landed.y)
        if drag.does == "tap" and max(across, down) > _SLOP * side:
            if pressed and pressed.track and across > down:
                drag.does = "slide"
            elif down > across:
                drag.does, self._clicks.pressed = "scroll", None
        if drag.does == "scroll":
            yield from self._scroll(drag, touch.y, stage)
        elif touch.phase == "release" or drag.does == "slide":
            pointer = Pointer("release" if touch.phase == "release" else "move", touch.x, touch.y)
            yield from self._clicks.track(pointer, drag.targets, now_us)

    def _scroll(self, drag: _MenuDrag, y: float, stage: Stage) -> Iterator[Input]:
        """Scroll the page, unless it fits or the finger landed on a list that scrolls itself."""
        landed = drag.landed
        is_on_list = any(
            isinstance(widget, Listing) and widget.has_more and area.holds(landed.x, landed.y)
            for widget, area in _widgets(stage)
        )
        is_page = stage.presenter.can_scroll and not is_on_list
        step = 1 if is_page else stage.theme.metrics.list_row
        if steps := int((drag.scrolled_to - y) / step):
            drag.scrolled_to -= steps * step
            if is_page:
                stage.presenter.scroll(steps)
            else:
                yield Scroll(steps)


def _widgets(stage: Stage) -> Iterator[tuple[object, Area]]:
    for content, area, _, in_view in stage.presenter.boxes:
        if in_view and isinstance(content, Slot):
            yield content.widget, area
