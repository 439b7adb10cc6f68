"""A few moves played over and over beside a menu, to show the look as it is set."""

from prism_stack.app.frame import Field
from prism_stack.app.session import Session
from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game
from prism_stack.engine.rulesets import MARATHON

_BOARD = (
    "J.........",
    "JJJ....OO.",
    "LLL....OO.",
    "LSS...ZZI.",
    "SSOO.ZZJI.",
    "TTOOZLLJI.",
    "IIIIZZLJJ.",
)
_LEFT, _RIGHT, _CW, _DROP = Action.LEFT, Action.RIGHT, Action.ROTATE_CW, Action.HARD_DROP
_WAIT = (None,) * 4
_SCRIPT = (
    *(*_WAIT, _CW, _CW, *_WAIT, _DROP),
    *(*_WAIT, _CW, _RIGHT, _RIGHT, _RIGHT, _RIGHT, *_WAIT, _DROP),
    *(*_WAIT, *_WAIT, _LEFT, _LEFT, _LEFT, *_WAIT, _DROP),
    *(*_WAIT, *_WAIT),
)
_STEP_US = 190_000


class Demo:
    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        self._session = Session(Game(MARATHON, seed=1, board=_BOARD, queue="TIOL"))
        self._session.game.tap(*[Action.SOFT_DROP] * 3)
        self._clock_us = self._step = 0

    def advance(self, elapsed_us: int) -> None:
        self._clock_us += elapsed_us
        self._session.advance(elapsed_us)
        if self._step == len(_SCRIPT):
            self._start()
        elif self._clock_us >= self._step * _STEP_US:
            if action := _SCRIPT[self._step]:
                self._session.press(action)
                self._session.release(action)
            self._step += 1

    def field(self) -> Field:
        return self._session.field()
