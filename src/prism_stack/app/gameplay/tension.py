"""How tense a game is: whether its stack is near the top, and how many layers its music has."""

from prism_stack.engine.pieces import EMPTY
from prism_stack.engine.view import View

_DANGER_ROWS = 6  # at the top of the well; a low well has a third of its rows instead
_LAYER_LEVELS = (5, 10)  # the music gains a layer at each


class Tension:
    """Follows the level and the height of the stack from lock to lock.

    Danger ends lower down than it begins, so that a stack at the limit does not warn repeatedly.
    """

    def __init__(self, view: View) -> None:
        self.in_danger = False
        self.intensity = 0  # for `Music`
        self._danger_rows = min(_DANGER_ROWS, len(view.rows) // 3)
        self._safe_rows = self._danger_rows + max(self._danger_rows // 2, 1)
        self.update(view)

    def update(self, view: View) -> bool:
        """Take in a change in the stack or the incoming rows. Tell whether danger has begun."""
        was_in_danger = self.in_danger
        # Full rows are about to go, and do not count.
        height = sum(1 for row in view.rows if EMPTY in row and row.strip(EMPTY))
        free_rows = len(view.rows) - height - sum(view.incoming)
        self.in_danger = free_rows < (self._safe_rows if was_in_danger else self._danger_rows)
        self.intensity = sum(view.level >= level for level in _LAYER_LEVELS) + self.in_danger
        return self.in_danger and not was_in_danger
