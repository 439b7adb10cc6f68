"""The screen on which the player plays."""

from prism_stack.app.framework.screen import Context, Interruption
from prism_stack.app.gameplay.autosaver import Autosaver
from prism_stack.app.gameplay.controller import (
    COUNTDOWN_US,
    GameController,
    GameplayScreen,
    countdown_number,
    sound_countdown,
)
from prism_stack.app.gameplay.scoreboard import Scoreboard
from prism_stack.app.gameplay.setup import Setup
from prism_stack.app.inputs.gestures import descriptions, gesture_tip
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.frame import Field, Music
from prism_stack.app.outputs.page import Hint
from prism_stack.app.screens.give_up import ask_before_giving_up
from prism_stack.app.screens.pause import GamePauseMenu
from prism_stack.app.screens.result import ResultScreen
from prism_stack.engine.actions import Action
from prism_stack.engine.rules import Rules

_TIP_US = 8_000_000


def show_gestures_once(context: Context, rules: Rules) -> None:
    """Tell a player by touch of any gestures that this run of the program has not yet shown."""
    gestures, services = set(descriptions(rules)), context.services
    if services.by_touch and not gestures <= services.gestures_shown:
        services.gestures_shown |= gestures
        context.notices.inform(gesture_tip(rules), _TIP_US)


class PlayScreen(GameplayScreen):
    """The player's own game, which is recorded and may set records."""

    hides_key_bar = True

    def __init__(self, context: Context, autosaver: Autosaver) -> None:
        super().__init__(context)
        self.autosaver = autosaver
        self.setup, self.session = autosaver.setup, autosaver.session
        mode = self.setup.mode
        self.look, self.caption = mode.look, mode.name
        self.tint = self.setup.tint(self.session.level)
        countdown_us = COUNTDOWN_US if mode.is_race else 0
        self.controller = GameController(self.keys, self.session, countdown_us)
        self._scoreboard = Scoreboard(self.setup, context.services.profile)
        show_gestures_once(context, self.setup.rules)
        context.services.restart_music()

    @staticmethod
    def begin(context: Context, setup: Setup) -> "PlayScreen":
        play = PlayScreen(context, Autosaver.begin(context, setup))
        context.navigation.open(play)
        context.services.profile.change(last_mode=setup.mode.key)
        return play

    @staticmethod
    def begin_new_game(context: Context, setup: Setup) -> None:
        """Begin a new game, and give up any saved game of its mode."""
        if waiting := context.services.archive.saved_game(setup.mode.key):
            context.services.archive.add_to_history(waiting)
            context.services.archive.discard_saved_game(waiting)
        PlayScreen.begin(context, setup)

    def restart(self) -> None:
        if self.session.is_over or self.setup.mode.is_race:
            self._start_again()
        else:
            ask_before_giving_up(self.context, self.session.game.view().pieces, self._start_again)

    def _start_again(self) -> None:
        """Start the same setup again.

        A direction that is being held stays held in the countdown.
        """
        held = self.controller.repeating_keys
        self.autosaver.close()
        self.navigation.go_to_title()
        again = self.begin_again()
        for key in held:
            again.key_down(key)

    def begin_again(self) -> "PlayScreen":
        return PlayScreen.begin(self.context, self.setup)

    def no_record_because(self) -> str:
        is_seeded_race = self.services.options.seed is not None and self.setup.mode.is_race
        return "A game from --seed sets no record." if is_seeded_race else ""

    def result_screen(self) -> ResultScreen:
        return ResultScreen(self.context, self, self.autosaver.replay, self.no_record_because())

    def on_resume(self) -> None:
        self.autosaver.update_handling()

    def on_leave(self) -> None:
        self.autosaver.leave()

    def advance(self, elapsed_us: int) -> None:
        self.tint = self.setup.tint(self.session.level)
        countdown_us = self.controller.countdown_us
        self.controller.advance(elapsed_us)
        self.autosaver.advance(elapsed_us)
        sound_countdown(self.services, countdown_us, self.controller.countdown_us)
        self._show_result_if_over()

    def key_down(self, key: str) -> None:
        context = self.context
        if context.services.keys.means(key, Command.PAUSE):
            self.pause()
        elif context.services.keys.action(key):
            self.controller.key_down(key)
            self._show_result_if_over()
        elif context.services.keys.means(key, Command.RESTART) and self.setup.mode.is_race:
            self.restart()

    def gesture(self, action: Action) -> None:
        super().gesture(action)
        self._show_result_if_over()

    def interrupt(self, reason: Interruption) -> None:
        self.pause(reason)

    def pause(self, reason: Interruption | None = None) -> None:
        self.navigation.open(GamePauseMenu(self.context, self, reason, self.cost_of_leaving()))
        self.autosaver.save()

    def cost_of_leaving(self) -> str:
        """Say what leaving now would lose, if that is worth a question."""
        return ""

    def _show_result_if_over(self) -> None:
        if self.session.is_over:
            self.autosaver.close()
            self.navigation.open(self.result_screen())

    def field(self) -> Field:
        field = self.session.field()
        readout = self._scoreboard.readout(field.view, self.session.splits)
        number = countdown_number(self.controller.countdown_us)
        return field._replace(readout=readout, countdown=str(number or ""))

    def music(self) -> Music | None:
        return self.services.music(
            self.look, paused=False, intensity=self.session.tension.intensity
        )

    def hints(self) -> tuple[Hint, ...]:
        hint = self.keys.hint
        return (
            *self.control_hints(),
            *([hint("Restart", Command.RESTART)] if self.setup.mode.is_race else []),
            hint("Pause", Command.PAUSE),
        )
