"""Watching the bot: a menu, its game and its result. Nothing here is kept."""

from prism_stack.app.framework.clock import SECOND_US
from prism_stack.app.framework.menu import Menu, step_through
from prism_stack.app.framework.screen import Context, Screen
from prism_stack.app.gameplay.mode_choices import ModeChoices
from prism_stack.app.gameplay.modes import MODES
from prism_stack.app.gameplay.scoreboard import Scoreboard
from prism_stack.app.gameplay.session import Session
from prism_stack.app.gameplay.setup import Setup
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.formatting import distinct
from prism_stack.app.outputs.frame import Field, Music
from prism_stack.app.outputs.page import Button, Choice, Figure, Figures, Hint, Page, Paragraph
from prism_stack.app.screens.game_over_menu import GameOverMenu
from prism_stack.app.screens.pause import GamePauseMenu
from prism_stack.bot.pilot import Pilot
from prism_stack.bot.search import STRENGTHS
from prism_stack.engine.game import Game

_CURTAIN_US = 3 * SECOND_US // 2  # how long the end is shown before the figures cover it


class WatchMenu(Menu):
    caption = "Watch"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._plans = [ModeChoices(mode, context.services.options) for mode in MODES.values()]
        self._plan = self._plans[0]
        self._strength = "strong"
        self.default_action = self._start

    def compose(self) -> Page:
        plan = self._plan
        has_levels = len(plan.setup.rules.levels.starts) > 1
        option = plan.level_choice() if has_levels else plan.card_option()
        return Page(
            "sheet",
            "Watch the bot",
            (
                Button("Start", self._start),
                Choice("Mode", plan.setup.mode.name, self._step_mode),
                Choice("Strength", self._strength.title(), self._step_strength),
                *([option] if option else []),
                Button("Back", self.back),
                Paragraph("Its games stay out of your records and history."),
            ),
        )

    def _start(self) -> None:
        self.navigation.open(BotGameScreen(self.context, self._plan.setup, self._strength))

    def _step_mode(self, step: int) -> None:
        self._plan = step_through(self._plans, self._plan, step)

    def _step_strength(self, step: int) -> None:
        self._strength = step_through(list(STRENGTHS), self._strength, step)


class BotGameScreen(Screen):
    corner = "pause"

    def __init__(self, context: Context, setup: Setup, strength: str) -> None:
        super().__init__(context)
        game = Game(
            setup.rules, seed=context.services.options.seed, level=setup.level, goal=setup.goal
        )
        self.setup, self.session = setup, Session(game, context.services.emit)
        self.look, self.caption = setup.mode.look, f"Bot · {setup.mode.name}"
        self._strength = strength
        self._pilot = Pilot(self.session, strength)
        self._scoreboard = Scoreboard(setup, context.services.profile)
        self._over_us = 0
        context.services.restart_music()

    def restart(self) -> None:
        self.navigation.close(self)
        self.navigation.open(BotGameScreen(self.context, self.setup, self._strength))

    def advance(self, elapsed_us: int) -> None:
        self.session.advance(elapsed_us, self._pilot.step)
        self._over_us += elapsed_us * self.session.is_over
        if self._over_us >= _CURTAIN_US:
            self.navigation.open(_Outcome(self.context, self))

    def key_down(self, key: str) -> None:
        means = self.keys.means
        if means(key, Command.PAUSE) or means(key, Command.BACK):
            self.navigation.open(
                (_Outcome if self.session.is_over else GamePauseMenu)(self.context, self)
            )

    def field(self) -> Field:
        field = self.session.field()
        readout = self._scoreboard.readout(field.view, ())
        # The player's best is not the bot's to beat.
        headline = readout.headline._replace(note=f"{self._strength.title()} bot", tone="plain")
        return field._replace(readout=readout._replace(headline=headline))

    def music(self) -> Music | None:
        return None if self.session.is_over else self.services.music(self.look, paused=False)

    def hints(self) -> tuple[Hint, ...]:
        return (self.keys.hint("Pause", Command.PAUSE),)


class _Outcome(GameOverMenu):
    def compose(self) -> Page:
        setup, view = self.play.setup, self.play.session.game.view()
        record = setup.records[0]
        headline, *others = distinct(
            Figure(record.label, record.plain(record.of(view))),
            Figure("Lines", f"{view.lines:,}"),
            Figure("Pieces", f"{view.pieces:,}"),
            Figure("Time", setup.time(view.ticks)),
        )
        return Page(
            "dialog",
            "Finished" if view.finished else "Game over",
            (
                Figures((headline,), large=True),
                Figures(tuple(others)),
                Button("Watch again", self.play.restart, inline=True),
                Button("Title", self.back, inline=True),
            ),
        )
