"""From one finger's path to the buttons of the game."""

from collections import deque
from collections.abc import Iterator

from prism_stack.engine.actions import Action

DESCRIPTIONS = (
    ("Move", "Drag sideways"),
    ("Turn clockwise", "Tap right half"),
    ("Turn the other way", "Tap left half"),
    ("Soft drop", "Drag down"),
    ("Hard drop", "Flick down"),
    ("Hold", "Flick up"),
)
TIP = "Drag to move, tap to turn, flick to drop"

# Lengths are in shares of the picture's height, so they suit any look and any size of board.
_FLICK_REACH = 0.04
_FLICK_SPEED = 0.7  # heights a second
_FLICK_US = 120_000  # only the end of a stroke decides whether it was a flick
_REST_US = 150_000


class Stroke:
    """A finger from when it lands until it lifts. `column` is the width of one on the board."""

    def __init__(
        self, x: float, y: float, now_us: int, column: float, picture: tuple[float, float]
    ) -> None:
        self._anchor = x, y
        self._column = column
        self._width, self._height = picture
        self._trail = deque([(now_us, x, y)])
        self._is_tap = True  # until it has gone a whole column or row

    def move(self, x: float, y: float, now_us: int) -> Iterator[Action]:
        last_us, *last = self._trail[-1]
        if [x, y] != last:
            if now_us - last_us > _REST_US:  # a finger at rest sends nothing: it has just set off
                self._trail = deque([(now_us - _REST_US // 2, last[0], last[1])])
            self._trail.append((now_us, x, y))
            while len(self._trail) > 2 and now_us - self._trail[1][0] >= _FLICK_US:
                self._trail.popleft()
        return self.follow(now_us)

    def follow(self, now_us: int) -> Iterator[Action]:
        """Bring the piece to the finger. Rows wait while it is quick, since it may be flicking."""
        (_, x, y), (left, top) = self._trail[-1], self._anchor
        columns, rows = int((x - left) / self._column), int((y - top) / self._column)
        self._is_tap &= not (columns or rows)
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
        if abs(reach) >= _FLICK_REACH:
            yield Action.HARD_DROP if reach > 0 else Action.HOLD
        elif self._is_tap:
            yield Action.ROTATE_CW if x >= self._width / 2 else Action.ROTATE_CCW
        else:
            yield from self.follow(now_us + _REST_US)

    def _quick_reach(self, now_us: int) -> float:
        """How far down the finger has just gone, or 0 if it went slowly or sideways."""
        earlier = [point for point in self._trail if now_us - point[0] >= _FLICK_US]
        (then_us, from_x, from_y), (_, x, y) = (earlier or [self._trail[0]])[-1], self._trail[-1]
        reach = (y - from_y) / self._height
        is_quick = abs(reach) * 1_000_000 >= _FLICK_SPEED * (now_us - then_us)
        return reach if is_quick and abs(y - from_y) > abs(x - from_x) else 0
