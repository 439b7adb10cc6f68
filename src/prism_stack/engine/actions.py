"""The eight buttons of the game."""

from enum import StrEnum


class Action(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    SOFT_DROP = "soft_drop"
    HARD_DROP = "hard_drop"
    ROTATE_CW = "rotate_cw"
    ROTATE_CCW = "rotate_ccw"
    ROTATE_180 = "rotate_180"
    HOLD = "hold"


DIRECTIONS = {Action.LEFT: -1, Action.RIGHT: 1}
QUARTERS = {Action.ROTATE_CW: 1, Action.ROTATE_CCW: 3, Action.ROTATE_180: 2}  # clockwise
