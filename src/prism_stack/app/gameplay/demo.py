"""The games that run beside a menu: a few fixed moves in Settings, and the bot on the title."""

from collections.abc import Callable

from prism_stack.app.gameplay.session import Session
from prism_stack.app.outputs.frame import Field
from prism_stack.bot.autopilot import Autopilot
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
_LAST_CALM_LEVEL = 8


def _opening(seed: int | None) -> Session:
    game = Game(MARATHON, seed=seed, board=_BOARD, queue="TIOL")
    game.tap(*[Action.SOFT_DROP] * 3)
    return Session(game)


class ScriptedDemo:
    """Plays the same three pieces again and again, to preview the settings."""

    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        self._session = _opening(seed=1)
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


class BotDemo:
    """The bot's game on the title. It starts again when it is lost or becomes too fast."""

    def __init__(self, seed: int | None) -> None:
        self._seed = seed
        self._session = _opening(seed)
        self._steer: Callable[[], None] | None = None

    def advance(self, elapsed_us: int) -> None:
        if self._session.is_over or self._session.game.view().level > _LAST_CALM_LEVEL:
            self._session, self._steer = _opening(self._seed), None
        if not self._steer:
            self._steer = Autopilot(self._session, "steady").step
        self._session.advance(elapsed_us, self._steer)

    def field(self) -> Field:
        return self._session.field()
