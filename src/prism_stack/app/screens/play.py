"""The screen on which the player plays."""

from prism_stack.app.context import Context, Screen
from prism_stack.app.frame import Field, Music
from prism_stack.app.keys import Command
from prism_stack.app.modes import Setup
from prism_stack.app.page import Hint
from prism_stack.app.screens.pause import Pause
from prism_stack.app.screens.result import Result
from prism_stack.app.session import Session
from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game

_TUNE_KEYS = {"A": Command.TUNE_A, "B": Command.TUNE_B, "C": Command.TUNE_C}


class Play(Screen):
    is_play = True

    def __init__(self, context: Context, setup: Setup) -> None:
        super().__init__(context)
        self.setup = setup
        self.look, self.caption = setup.mode.look, setup.mode.name
        game = Game(setup.rules, seed=context.options.seed, level=setup.level)
        self.session = Session(game, context.emit)
        context.games_started += 1
        self._best = context.profile.record(setup.records[0].name)
        # Only keys pressed since play began or resumed; any other is ignored until pressed anew.
        self._held: dict[str, Action] = {}

    def restart(self) -> None:
        self.context.go_home()
        self.context.open(Play(self.context, self.setup))

    def advance(self, elapsed_us: int) -> None:
        self.session.advance(elapsed_us)
        self._show_result_if_over()

    def key_down(self, key: str) -> None:
        for tune, command in _TUNE_KEYS.items():
            if self.context.keys.means(key, command):
                self.context.profile.change(tune=tune)
                self.context.remark(f"Tune {tune}")
        if self.context.keys.means(key, Command.PAUSE):
            self.interrupt()
        elif action := self.context.keys.action(key):
            already_down = action in self._held.values()
            self._held[key] = action
            if not already_down:
                self.session.press(action)
                self._show_result_if_over()

    def key_up(self, key: str) -> None:
        action = self._held.pop(key, None)
        if action and action not in self._held.values():
            self.session.release(action)

    def let_go(self) -> None:
        for key in list(self._held):
            self.key_up(key)

    def interrupt(self) -> None:
        self.context.open(Pause(self.context, self))

    def _show_result_if_over(self) -> None:
        if self.session.is_over:
            self.context.open(Result(self.context, self))

    def field(self) -> Field:
        field = self.session.field()
        return field._replace(readout=self.setup.readout(field.view, self._best))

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
            hint("Pause", Command.PAUSE),
        )
