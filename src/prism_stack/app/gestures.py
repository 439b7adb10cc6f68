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
        left, top = self._anchor
        columns, rows = int((x - left) / self._column), int((y - top) / self._column)
        # Each step forgets the drift across it, so a drop never slips a column on its way down.
        if columns and abs(x - left) >= abs(y - top):
            self._anchor, self._is_tap = (left + columns * self._column, y), False
            yield from [Action.RIGHT if columns > 0 else Action.LEFT] * abs(columns)
        elif rows:
            self._anchor, self._is_tap = (x, top + rows * self._column), False
            yield from [Action.SOFT_DROP] * rows

    def lift(self, x: float, y: float, now_us: int) -> Iterator[Action]:
        yield from self.move(x, y, now_us)
        while len(self._trail) > 2 and now_us - self._trail[1][0] >= _FLICK_US:
            self._trail.popleft()
        then_us, from_x, from_y = self._trail[0]
        reach = abs(y - from_y) / self._height
        is_quick = reach * 1_000_000 >= _FLICK_SPEED * (now_us - then_us)
        if is_quick and reach >= _FLICK_REACH and abs(y - from_y) > abs(x - from_x):
            yield Action.HARD_DROP if y > from_y else Action.HOLD
        elif self._is_tap:
            yield Action.ROTATE_CW if x >= self._width / 2 else Action.ROTATE_CCW
