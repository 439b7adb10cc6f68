"""Turns the path of a finger into the buttons of the game."""

from collections import deque
from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from prism_stack.app.inputs.keymap import has_action
from prism_stack.engine.actions import Action
from prism_stack.engine.rules import Rules


class _GestureHelp(NamedTuple):
    """How Help and the first game's tip describe a gesture."""

    description: str
    how: str
    tip: str


class _Sample(NamedTuple):
    """Where a finger was at one moment."""

    at_us: int
    x: float
    y: float

    def distance_to(self, other: "_Sample") -> float:
        return dist((self.x, self.y), (other.x, other.y))


_HELP = {
    Action.LEFT: _GestureHelp("Move", "Drag sideways", "Drag to move or lower."),
    Action.ROTATE_CW: _GestureHelp("Turn right", "Tap right half", "Tap either side to turn."),
    Action.ROTATE_CCW: _GestureHelp("Turn left", "Tap left half", ""),
    Action.ROTATE_180: _GestureHelp("Half turn", "Two-finger tap", "Two fingers make a half turn."),
    Action.SOFT_DROP: _GestureHelp("Soft drop", "Drag down", ""),
    Action.HARD_DROP: _GestureHelp("Hard drop", "Flick down", "Flick down to drop."),
    Action.HOLD: _GestureHelp("Hold", "Flick up, tap box", "Flick up or tap HOLD to hold."),
}

# Lengths are fractions of the picture's height, so they suit any look and board size.
_FLICK_DISTANCE = 0.04
_FLICK_SPEED = 0.7  # heights a second
_FLICK_US = 120_000  # only the last of a stroke's movement decides whether it was a flick
_REST_US = 170_000  # a finger may stay still for this long between a flick and lifting
_TAP_RADIUS = 0.021  # of the picture's longer side: about 18 px on a phone


def descriptions(rules: Rules) -> tuple[tuple[str, str], ...]:
    """What each gesture does under these rules, and how it is made."""
    return tuple((entry.description, entry.how) for entry in _help_for(rules))


def gesture_tip(rules: Rules) -> str:
    return " ".join(entry.tip for entry in _help_for(rules) if entry.tip)


def _help_for(rules: Rules) -> list[_GestureHelp]:
    return [entry for action, entry in _HELP.items() if has_action(rules, action)]


class TouchStroke:
    """One finger, from when it lands until it lifts.

    `column` is the width of a column of the board, `picture` is the scene's width and height, and
    `tap` is the button that the finger presses if it lifts where it landed.
    """

    def __init__(
        self,
        x: float,
        y: float,
        now_us: int,
        column: float,
        picture: tuple[float, float],
        tap: Action,
    ) -> None:
        self.partner: TouchStroke | None = None  # a finger that landed together with this one
        self._tap = tap
        self._made_half_turn = False
        self.landed_us = now_us
        self._start = x, y
        self._anchor = x, y  # the point from which the next column or row of movement is measured
        self._column = column
        _, self._height = picture
        self._tap_radius = _TAP_RADIUS * max(picture)
        self._path = deque([_Sample(now_us, x, y)])
        self._has_moved_piece = self._has_left_tap_radius = False

    @property
    def is_tap(self) -> bool:
        return not (self._has_moved_piece or self._has_left_tap_radius)

    def move(self, x: float, y: float, now_us: int) -> Iterator[Action]:
        last = self._path[-1]
        if (x, y) != (last.x, last.y):
            # A still finger sends no events, so after a gap assume that it has only just moved.
            if now_us - last.at_us > _REST_US:
                self._path = deque([last._replace(at_us=now_us - _REST_US // 2)])
            self._path.append(_Sample(now_us, x, y))
            while len(self._path) > 2 and now_us - self._path[1].at_us >= _FLICK_US + _REST_US:
                self._path.popleft()
        self._has_left_tap_radius |= dist(self._start, (x, y)) > self._tap_radius
        return self.follow(now_us)

    def follow(self, now_us: int) -> Iterator[Action]:
        """Move the piece to the finger. It is not lowered while the finger may be flicking."""
        (_, x, y), (left, top) = self._path[-1], self._anchor
        columns, rows = int((x - left) / self._column), int((y - top) / self._column)
        self._has_moved_piece |= bool(columns or rows)
        # Each step resets the other axis, so that a drop does not slip into the next column.
        if columns and abs(x - left) >= abs(y - top):
            self._anchor = left + columns * self._column, y
            yield from [Action.RIGHT if columns > 0 else Action.LEFT] * abs(columns)
        elif rows and self._flick_distance(now_us) <= 0:
            self._anchor = x, top + rows * self._column
            yield from [Action.SOFT_DROP] * rows

    def lift(self, x: float, y: float, now_us: int) -> Iterator[Action]:
        yield from self.move(x, y, now_us)
        distance = self._flick_distance(now_us)
        start_x, start_y = self._start
        across, down = x - start_x, y - start_y
        if abs(distance) >= _FLICK_DISTANCE:
            yield Action.HARD_DROP if distance > 0 else Action.HOLD
        elif self.is_tap:
            yield from self._tapped()
        elif self._has_moved_piece:
            yield from self.follow(now_us + _REST_US)
        elif abs(across) > max(abs(down), self._column / 2):  # a nudge of nearly one column
            yield Action.RIGHT if across > 0 else Action.LEFT

    def _tapped(self) -> Iterator[Action]:
        """Of two fingers that tap together, the first to lift makes the half turn."""
        if self._made_half_turn:
            return
        if self.partner and self.partner.is_tap:
            self.partner._made_half_turn = True
            yield Action.ROTATE_180
        else:
            yield self._tap

    def _flick_distance(self, now_us: int) -> float:
        """How far down the finger has just gone, or 0 if it went slowly or sideways.

        A resting finger trembles, so the movement is taken to end where it came to rest.
        """
        last = self._path[-1]
        tremor = self._tap_radius / 6
        end = next(each for each in self._path if each.distance_to(last) <= tremor)
        if now_us - end.at_us >= _REST_US:
            return 0
        earlier = [each for each in self._path if end.at_us - each.at_us >= _FLICK_US]
        start = earlier[-1] if earlier else self._path[0]
        distance = (end.y - start.y) / self._height
        is_quick = abs(distance) * 1_000_000 >= _FLICK_SPEED * (end.at_us - start.at_us)
        return distance if is_quick and abs(end.y - start.y) > abs(end.x - start.x) else 0
