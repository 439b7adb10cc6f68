"""The screen on which a lesson's boards or some puzzles are played, one after another."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from prism_stack.app.framework.screen import Context
from prism_stack.app.gameplay.controller import GameController, GameplayScreen
from prism_stack.app.gameplay.exercise_guide import ExerciseGuide
from prism_stack.app.gameplay.exercise_session import ExerciseSession
from prism_stack.app.gameplay.key_words import press_in_words, presses_in_words, with_own_keys
from prism_stack.app.gameplay.move_demo import MoveDemo
from prism_stack.app.gameplay.setup import handling_for
from prism_stack.app.inputs.events import Click, Pointing
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.frame import Brief, Field, Music, RecentEvent, Tool
from prism_stack.app.outputs.page import Button, Hint, Item, Tone
from prism_stack.app.outputs.ui_events import AppEvent, UiEvent
from prism_stack.app.screens.game_over_menu import dialog_hints
from prism_stack.app.screens.help import HelpScreen
from prism_stack.app.screens.pause import PauseMenu
from prism_stack.app.screens.settings import SettingsMenu
from prism_stack.engine.actions import Action
from prism_stack.engine.events import Cleared, Ended
from prism_stack.learn.exercise import Exercise

_WIN_SHOWN_US = 1_400_000
_FAILURE_SHOWN_US = 600_000  # before a drop means "again", since it may be a stray second press

Help = Literal["keys", "outline", "none"]


class Stage(NamedTuple):
    """One exercise, with its words and the help that it gives unasked."""

    exercise: Exercise
    label: str
    title: str
    text: str  # it may name keys, as a lesson's file does
    help: Help


class ExerciseScreen(GameplayScreen):
    """A subclass is told of each miss and each success, and of the end."""

    def __init__(self, context: Context, stages: Sequence[Stage]) -> None:
        super().__init__(context)
        self._stages = stages
        self.tools: dict[str, tuple[Command, Callable[[], None]]] = {
            "Retry": (Command.RESTART, self.retry),
            "Undo": (Command.UNDO, self._undo),
            "Hint": (Command.HINT, self._hint),
            "Show me": (Command.SHOW_ME, self._show_me),
        }
        self._begin(0)
        context.services.restart_music()

    def on_miss(self, stage: int) -> None:
        """The player has failed a stage or asked for help. It is called once for a stage."""

    def on_solved(self, stage: int, was_missed: bool) -> None:
        pass

    def on_finished(self) -> None:
        raise NotImplementedError

    def _begin(self, number: int) -> None:
        self._number, self._stage = number, self._stages[number]
        self.session = ExerciseSession(
            self._stage.exercise,
            self.services.emit,
            lambda rules: handling_for(rules, self.services.profile.settings),
        )
        self.controller = GameController(self.keys, self.session)
        self._guide: ExerciseGuide | None = None
        self._demo: MoveDemo | None = None
        self._is_hinted = self._was_missed = False
        self._decided_us: int | None = None  # the time since the verdict

    # The tools.

    def retry(self) -> None:
        self._demo = None
        if self.session.verdict.status != "won":
            self.session.retry()

    def _undo(self) -> None:
        self._demo = None
        if self.session.verdict.status != "won":
            self.session.undo()

    def _hint(self) -> None:
        if self.session.verdict.status == "won":
            return
        if self._demo or self.session.verdict.status == "failed":
            self.retry()
        self._miss()
        self._guide, self._is_hinted = self._new_guide(), True

    def _show_me(self) -> None:
        if self.session.verdict.status != "won":
            self.retry()
            self._miss()
            exercise = self._stage.exercise
            self._demo = MoveDemo(
                exercise.game(), exercise.answer, self._hear_demo, exercise.counts_presses
            )

    def _hear_demo(self, event: AppEvent) -> None:
        if not isinstance(event, Ended):
            self.services.emit(event)

    def _miss(self) -> None:
        if not self._was_missed:
            self._was_missed = True
            self.on_miss(self._number)

    def _new_guide(self) -> ExerciseGuide:
        return ExerciseGuide(self.session, self.services.options.clock)

    # Time and input.

    def advance(self, elapsed_us: int) -> None:
        self.controller.advance(elapsed_us)
        if self._demo:
            self._demo.advance(elapsed_us)
            self._demo = None if self._demo.is_done else self._demo
        if self.session.verdict.status == "playing":
            self._decided_us = None
            self._update_guide()
        else:
            self._follow_verdict(elapsed_us)

    def _update_guide(self) -> None:
        if self._guide and not self._guide.applies:
            self._guide = None
            # A hint outlasts a hold, because that may be just what it asked for.
            self._is_hinted &= not self.session.game.view().can_hold
        if not self._guide and (self._is_hinted or self._stage.help != "none"):
            self._guide = self._new_guide()
        if self._guide:
            self._guide.advance()

    def _follow_verdict(self, elapsed_us: int) -> None:
        is_won = self.session.verdict.status == "won"
        if self._decided_us is None:
            self._decided_us, self._guide, self._is_hinted = 0, None, False
            self.services.emit(UiEvent.ROUND_WON if is_won else UiEvent.DANGER)
            if is_won:
                self.on_solved(self._number, self._was_missed)
            else:
                self._miss()
        self._decided_us += elapsed_us
        if is_won and self._decided_us >= _WIN_SHOWN_US:
            if self._number + 1 < len(self._stages):
                self._begin(self._number + 1)
            else:
                self.on_finished()

    def _wants_to_go_on(self, is_confirming: bool) -> bool:
        """Let a press end a demonstration, or start again after a failure."""
        has_failed = self.session.verdict.status == "failed"
        is_ready = has_failed and (self._decided_us or 0) >= _FAILURE_SHOWN_US
        if self._demo or (is_ready and is_confirming):
            self.retry()
            return True
        return False

    def key_down(self, key: str) -> None:
        keys, action = self.keys, self.keys.action(key)
        if keys.means(key, Command.PAUSE):
            self.navigation.open(_ExerciseMenu(self.context, self))
        elif action or keys.means(key, Command.CONFIRM):
            if not self._wants_to_go_on(action in (None, Action.HARD_DROP)):
                self.session.only_taps = keys.limits.only_taps
                self.controller.key_down(key)
        else:
            for command, use in self.tools.values():
                if keys.means(key, command):
                    use()

    def gesture(self, action: Action) -> None:
        if not self._wants_to_go_on(action in (Action.ROTATE_CW, Action.ROTATE_CCW)):
            self.session.only_taps = True
            super().gesture(action)

    def point(self, pointing: Pointing) -> None:
        if isinstance(pointing, Click) and 0 <= pointing.item < len(self.tools):
            _, use = list(self.tools.values())[pointing.item]
            use()

    def on_resume(self) -> None:
        self.session.update_handling()

    # What is shown.

    def field(self) -> Field:
        stage, status = self._stage, self.session.verdict.status
        field = (self._demo.session if self._demo else self.session).field()
        if status != "playing":
            recent = tuple(map(_without_perfect_clear, field.recent))
            field = field._replace(view=replace(field.view, piece=None, ghost=()), recent=recent)
        text = with_own_keys(self.services, stage.text)
        can_use = {"Undo": self.session.can_undo and not self._demo}
        return field._replace(
            brief=Brief(stage.label, stage.title, text, stage.exercise.goal_words, *self._status()),
            banner={"won": "Well done", "failed": "Not yet", "playing": ""}[status],
            marks=self._guide.marks if self._guide and not self._demo else (),
            tools=tuple(
                Tool(name, status != "won" and can_use.get(name, True)) for name in self.tools
            ),
            is_final=True,
        )

    def _status(self) -> tuple[str, Tone]:
        services, verdict, guide = self.services, self.session.verdict, self._guide
        if self._demo:
            keys, press = presses_in_words(services, self._demo.presses), self._demo.pressing
            now = f"Now: {press_in_words(services, press)}. " if press else ""
            return f"{now}In all: {keys}.", "accent"
        if verdict.status == "failed":
            key = self.keys.first_labels(Command.RESTART) or self.keys.first_labels(
                Action.HARD_DROP
            )
            return (
                f"{verdict.reason} {'Tap' if services.by_touch else f'Press {key}'} to retry.",
                "bad",
            )
        if guide and guide.is_lost:
            return "The goal looks out of reach from here. Undo, or retry.", "warning"
        if guide and guide.presses and (self._is_hinted or self._stage.help == "keys"):
            return f"To the rings: {presses_in_words(services, guide.presses)}.", "good"
        if guide and guide.presses:
            return "The rings show where the piece can go.", "quiet"
        if verdict.status == "won":
            return "You met the goal.", "good"
        return (
            "Looking..." if guide else "Find the move yourself. Ask for a hint if you need one.",
            "quiet",
        )

    def music(self) -> Music | None:
        return self.services.music(self.look, paused=False)

    def hints(self) -> tuple[Hint, ...]:
        tools = (self.keys.hint(name, command) for name, (command, _) in self.tools.items())
        moves = (hint for hint in self.control_hints() if hint.does != "Half turn")
        return *moves, *tools, self.keys.hint("Pause", Command.PAUSE)


def _without_perfect_clear(recent: RecentEvent) -> RecentEvent:
    """Its celebration would lie across the verdict."""
    if isinstance(recent.event, Cleared):
        return recent._replace(event=replace(recent.event, perfect=False))
    return recent


class _ExerciseMenu(PauseMenu):
    """The pause menu, which has the tools too, for a gamepad."""

    def __init__(self, context: Context, screen: ExerciseScreen) -> None:
        super().__init__(context, None)
        self._screen = screen

    def items(self) -> tuple[Item, ...]:
        context, screen = self.context, self._screen
        help_screen = partial(HelpScreen, context, screen.session.game.rules)
        return (
            *(
                Button(name, partial(self.back_and_then, use), inline=True)
                for name, (_, use) in screen.tools.items()
            ),
            Button("Settings", lambda: self.navigation.open(SettingsMenu(context))),
            Button("Help", lambda: self.navigation.open(help_screen())),
            Button("Leave", partial(self.navigation.close, screen)),
        )

    def restart(self) -> None:
        self.back_and_then(self._screen.retry)

    def hints(self) -> tuple[Hint, ...]:
        return dialog_hints(self, restart_does="Retry", back_does="Resume")
