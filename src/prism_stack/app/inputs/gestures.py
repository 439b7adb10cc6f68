"""From one finger's path to the buttons of the game."""

from collections import deque
from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from prism_stack.app.inputs.keymap import has_action
from prism_stack.engine.actions import Action
from prism_stack.engine.rules import Rules


class _Words(NamedTuple):
    """How Help and the first game's tip describe a gesture."""

    does: str
    how: str
    tip: str


class _Sample(NamedTuple):
    """Where a finger was at one moment."""

    at_us: int
    x: float
    y: float

    def distance_to(self, other: "_Sample") -> float:
        return dist((self.x, self.y), (other.x, other.y))


_WORDS = {
    Action.LEFT: _Words("Move", "Drag sideways", "Drag to move or lower."),
    Action.ROTATE_CW: _Words("Turn clockwise", "Tap right half", "Tap either side to turn."),
    Action.ROTATE_CCW: _Words("Turn the other way", "Tap left half", ""),
    Action.ROTATE_180: _Words("Half turn", "Two-finger tap", "Two fingers make a half turn."),
    Action.SOFT_DROP: _Words("Soft drop", "Drag down", ""),
    Action.HARD_DROP: _Words("Hard drop", "Flick down", "Flick down to drop."),
    Action.HOLD: _Words("Hold", "Flick up, tap box", "Flick up or tap HOLD to hold."),
}

# Lengths are in shares of the picture's height, so they suit any look and any size of board.
_FLICK_REACH = 0.04
_FLICK_SPEED = 0.7  # heights a second
_FLICK_US = 120_000  # only the last of a stroke's movement decides whether it was a flick
_REST_US = 170_000  # a finger may stay still for this long between a flick and lifting
_TAP_REACH = 0.021  # of the picture's longer side: about 18 px on a phone


def descriptions(rules: Rules) -> tuple[tuple[str, str], ...]:
    """What each gesture does under these rules, and how it is made."""
    return tuple((words.does, words.how) for words in _words_for(rules))


def gesture_tip(rules: Rules) -> str:
    return " ".join(words.tip for words in _words_for(rules) if words.tip)


def _words_for(rules: Rules) -> list[_Words]:
    return [words for action, words in _WORDS.items() if has_action(rules, action)]


class TouchStroke:
    """A finger from when it lands until it lifts. `column` is the width of one on the board.

    `tap` is the button that it presses if it lifts where it landed.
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
        self._landed = self._anchor = x, y
        self._column = column
        self._height = picture[1]
        self._tap_reach = _TAP_REACH * max(picture)
        self._trail = deque([_Sample(now_us, x, y)])
        self._has_stepped = self._has_strayed = False

    @property
    def is_tap(self) -> bool:
        return not (self._has_stepped or self._has_strayed)

    def move(self, x: float, y: float, now_us: int) -> Iterator[Action]:
        last = self._trail[-1]
        if (x, y) != (last.x, last.y):
            if now_us - last.at_us > _REST_US:  # a still finger sends nothing: it has just set off
                self._trail = deque([last._replace(at_us=now_us - _REST_US // 2)])
            self._trail.append(_Sample(now_us, x, y))
            while len(self._trail) > 2 and now_us - self._trail[1].at_us >= _FLICK_US + _REST_US:
                self._trail.popleft()
        self._has_strayed |= dist(self._landed, (x, y)) > self._tap_reach
        return self.follow(now_us)

    def follow(self, now_us: int) -> Iterator[Action]:
        """Bring the piece to the finger. Rows wait while it is quick, since it may be flicking."""
        (_, x, y), (left, top) = self._trail[-1], self._anchor
        columns, rows = int((x - left) / self._column), int((y - top) / self._column)
        self._has_stepped |= bool(columns or rows)
        # Each step forgets the drift across it, so a drop never slips a column on its way down.
        if columns and abs(x - left) >= abs(y - top):
            self._anchor = left + columns * self._column, y
            yield from [Action.RIGHT if columns > 0 else Action.LEFT] * abs(columns)
        elif rows and self._quick_reach(now_us) <= 0:
            self._anchor = x, top + rows * self._column
            yield from [Action.SOFT_DROP] * rows

    def lift(self, x: float, y: float, now_us: int) -> Iterator[Action]:
        yield from self.move(x, y, now_us)
        reach = self._quick_reach(now_us)
        across, down = x - self._landed[0], y - self._landed[1]
        if abs(reach) >= _FLICK_REACH:
            yield Action.HARD_DROP if reach > 0 else Action.HOLD
        elif self.is_tap:
            yield from self._tapped()
        elif self._has_stepped:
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

    def _quick_reach(self, now_us: int) -> float:
        """How far down the finger has just gone, or 0 if it went slowly or sideways.

        A resting finger trembles, so the movement is taken to end where it came to rest.
        """
        last = self._trail[-1]
        tremor = self._tap_reach / 6
        end = next(each for each in self._trail if each.distance_to(last) <= tremor)
        if now_us - end.at_us >= _REST_US:
            return 0
        earlier = [each for each in self._trail if end.at_us - each.at_us >= _FLICK_US]
        start = earlier[-1] if earlier else self._trail[0]
        reach = (end.y - start.y) / self._height
        is_quick = abs(reach) * 1_000_000 >= _FLICK_SPEED * (end.at_us - start.at_us)
        return reach if is_quick and abs(end.y - start.y) > abs(end.x - start.x) else 0
