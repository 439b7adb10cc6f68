"""The screen on which the player plays."""

from prism_stack.app.context import Context, Screen
from prism_stack.app.frame import Field, Music
from prism_stack.app.keys import Command
from prism_stack.app.page import Hint
from prism_stack.app.readouts import Scoreboard
from prism_stack.app.screens.pause import Pause
from prism_stack.app.screens.result import Result
from prism_stack.app.session import Session
from prism_stack.app.setup import Setup, handling_for
from prism_stack.app.signals import Signal
from prism_stack.app.steering import Steering
from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game

_COUNT_US = 500_000
_COUNTDOWN_US = 3 * _COUNT_US
_TUNE_KEYS = {"A": Command.TUNE_A, "B": Command.TUNE_B, "C": Command.TUNE_C}


class Play(Screen):
    is_play = True

    def __init__(self, context: Context, setup: Setup) -> None:
        super().__init__(context)
        self.setup = setup
        self.look, self.caption = setup.mode.look, setup.mode.name
        self._handling = handling_for(setup.rules, context.profile.settings)
        game = Game(
            setup.rules,
            seed=context.options.seed,
            level=setup.level,
            handling=self._handling,
            goal=setup.goal,
        )
        self.session = Session(game, context.emit)
        self._steering = Steering(context.keys, self.session, _COUNTDOWN_US * setup.mode.is_race)
        self._scoreboard = Scoreboard(setup, context.profile)
        context.games_started += 1

    def restart(self) -> None:
        """Start again. A direction that is held through a restart charges in the countdown."""
        held, again = self._steering.repeating_keys, Play(self.context, self.setup)
        self.context.go_home()
        self.context.open(again)
        for key in held:
            again.key_down(key)

    def come_back(self) -> None:
        handling = handling_for(self.setup.rules, self.context.profile.settings)
        if handling != self._handling:
            self._handling = handling
            self.session.set_handling(handling)

    def advance(self, elapsed_us: int) -> None:
        count = self._count()
        self._steering.advance(elapsed_us)
        if self._count() != count:
            self.context.emit(Signal.MENU_MOVE if self._count() else Signal.MENU_CONFIRM)
        self._show_result_if_over()

    def _count(self) -> int:
        return -(-self._steering.countdown_us // _COUNT_US)

    def key_down(self, key: str) -> None:
        context = self.context
        if context.keys.means(key, Command.PAUSE):
            self.interrupt()
        elif context.keys.action(key):
            self._steering.key_down(key)
            self._show_result_if_over()
        elif context.keys.means(key, Command.RESTART) and self.setup.mode.is_race:
            self.restart()
        elif tune := next((t for t, c in _TUNE_KEYS.items() if context.keys.means(key, c)), None):
            context.profile.change(tune=tune)
            context.remark(f"Tune {tune}")

    def key_up(self, key: str) -> None:
        self._steering.key_up(key)

    def let_go(self) -> None:
        self._steering.let_go()

    def interrupt(self) -> None:
        self.context.open(Pause(self.context, self))

    def _show_result_if_over(self) -> None:
        if self.session.is_over:
            self.context.open(Result(self.context, self))

    def field(self) -> Field:
        field = self.session.field()
        readout = self._scoreboard.readout(field.view, self.session.splits)
        return field._replace(readout=readout, countdown=str(self._count() or ""))

    def music(self) -> Music | None:
        return self.context.music(self.look, paused=False)

    def hints(self) -> tuple[Hint, ...]:
        hint = self.context.hint
        return (
            hint("Move", Action.LEFT, Action.RIGHT),
            hint("Soft drop", Action.SOFT_DROP),
            hint("Hard drop", Action.HARD_DROP),
            hint("Turn", Action.ROTATE_CCW, Action.ROTATE_CW),
            *([hint("Hold", Action.HOLD)] if self.setup.rules.has_hold else []),
            *([hint("Half turn", Action.ROTATE_180)] if self.setup.rules.has_half_turns else []),
            *([hint("Restart", Command.RESTART)] if self.setup.mode.is_race else []),
            hint("Pause", Command.PAUSE),
        )
