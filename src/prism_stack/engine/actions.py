"""The eight buttons of the game."""

from enum import StrEnum


class Action(StrEnum):
    """A button of the game, whichever key or gesture presses it."""

    LEFT = "left"
    RIGHT = "right"
    SOFT_DROP = "soft_drop"
    HARD_DROP = "hard_drop"
    ROTATE_CW = "rotate_cw"
    ROTATE_CCW = "rotate_ccw"
    ROTATE_180 = "rotate_180"
    HOLD = "hold"


# The columns by which each button moves a piece, and the clockwise quarters by which it rotates it.
DIRECTIONS = {Action.LEFT: -1, Action.RIGHT: 1}
QUARTERS = {Action.ROTATE_CW: 1, Action.ROTATE_CCW: 3, Action.ROTATE_180: 2}
