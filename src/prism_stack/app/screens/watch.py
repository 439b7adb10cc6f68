"""The screens for watching the bot: a menu, its game and its result. Nothing here is saved."""

from collections.abc import Iterator, Sequence
from functools import partial

from prism_stack.app.framework.clock import SECOND_US
from prism_stack.app.framework.menu import Menu, step_through
from prism_stack.app.framework.screen import Context, Screen
from prism_stack.app.gameplay.match_choices import first_to
from prism_stack.app.gameplay.mode_choices import ModeChoices
from prism_stack.app.gameplay.modes import MODES
from prism_stack.app.gameplay.scoreboard import Scoreboard
from prism_stack.app.gameplay.seats import seat_for
from prism_stack.app.gameplay.session import Session
from prism_stack.app.gameplay.setup import Setup
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.formatting import without_repeats
from prism_stack.app.outputs.frame import Field, Music
from prism_stack.app.outputs.page import (
    Button,
    Choice,
    Figure,
    Figures,
    Hint,
    Item,
    Page,
    Paragraph,
)
from prism_stack.app.screens.game_over_menu import GameOverMenu
from prism_stack.app.screens.match import MatchScreen
from prism_stack.app.screens.pause import GamePauseMenu
from prism_stack.bot.autopilot import Autopilot
from prism_stack.bot.ladder import LADDER
from prism_stack.bot.search import STRENGTHS
from prism_stack.engine.game import Game
from prism_stack.players.player import Forfeit
from prism_stack.players.player_pilot import AskedPlayer, PlayerPilot

_END_ANIMATION_US = 3 * SECOND_US // 2  # how long the end is shown before the figures cover it


def watch_match(context: Context, bots: Sequence[str | AskedPlayer]) -> None:
    services = context.services
    seats = [seat_for(bot, services.options.clock, bots=len(bots)) for bot in bots]
    context.navigation.open(MatchScreen(context, seats, first_to(services.profile)))


class WatchMenu(Menu):
    """The menu in which the bot's mode and strength are chosen, or the two bots of a match."""

    caption = "Watch"

    def __init__(self, context: Context, opens_on_versus: bool = False) -> None:
        super().__init__(context)
        solo = [ModeChoices(mode, context.services.options) for mode in MODES.values()]
        self._choices_by_mode = [*solo, None]  # None stands for Versus
        self._choices = None if opens_on_versus else solo[0]
        self._strength = "strong"
        self._rungs = [LADDER["quartz"], LADDER["topaz"]]
        self.default_action = self._start

    def compose(self) -> Page:
        choices = self._choices
        return Page(
            "sheet",
            "Watch the bot" if choices else "Watch two bots",
            (
                Button("Start", self._start),
                Choice("Mode", choices.setup.mode.name if choices else "Versus", self._step_mode),
                *(self._solo_rows(choices) if choices else self._versus_rows()),
                Button("Back", self.back),
                Paragraph("These games stay out of your records and history."),
            ),
        )

    def _solo_rows(self, choices: ModeChoices) -> Iterator[Item]:
        has_levels = len(choices.setup.rules.levels.starts) > 1
        option = choices.level_choice() if has_levels else choices.card_option()
        yield Choice("Strength", self._strength.title(), self._step_strength)
        yield option or Button("No options", self._start, enabled=False)  # it keeps the row

    def _versus_rows(self) -> Iterator[Item]:
        for seat, label in enumerate(("Left bot", "Right bot")):
            yield Choice(label, self._rungs[seat].name, partial(self._step_rung, seat))

    def _start(self) -> None:
        if self._choices:
            self.navigation.open(BotGameScreen(self.context, self._choices.setup, self._strength))
        else:
            watch_match(self.context, [rung.key for rung in self._rungs])

    def _step_rung(self, seat: int, step: int) -> None:
        self._rungs[seat] = step_through(list(LADDER.values()), self._rungs[seat], step)

    def _step_mode(self, step: int) -> None:
        self._choices = step_through(self._choices_by_mode, self._choices, step)

    def _step_strength(self, step: int) -> None:
        self._strength = step_through(list(STRENGTHS), self._strength, step)


class BotGameScreen(Screen):
    """A game played with real button presses, by the bot at a strength or by an outside player."""

    corner = "pause"

    def __init__(self, context: Context, setup: Setup, bot: str | AskedPlayer) -> None:
        super().__init__(context)
        game = Game(
            setup.rules, seed=context.services.options.seed, level=setup.level, goal=setup.goal
        )
        self.setup, self.session = setup, Session(game, context.services.emit)
        self.look, self.caption = setup.mode.look, f"Bot · {setup.mode.name}"
        self.tint = setup.mode.icon
        self._bot = bot
        self._pilot = (
            Autopilot(self.session, bot) if isinstance(bot, str) else PlayerPilot(self.session, bot)
        )
        self.forfeit = ""  # why an outside player has given up, if it has
        self._scoreboard = Scoreboard(setup, context.services.profile)
        self._over_us = 0
        context.services.restart_music()

    def restart(self) -> None:
        self.navigation.close(self)
        self.navigation.open(BotGameScreen(self.context, self.setup, self._bot))

    def advance(self, elapsed_us: int) -> None:
        self.tint = self.setup.tint(self.session.level)
        try:
            self._play(elapsed_us)
        except Forfeit as forfeit:
            self.forfeit = str(forfeit)
        if self.session.is_over:
            self._over_us += elapsed_us
        if self.forfeit or self._over_us >= _END_ANIMATION_US:
            self.navigation.open(_BotResultScreen(self.context, self))

    def _play(self, elapsed_us: int) -> None:
        """Time stands still while an outside player thinks, so that its moves alone are seen."""
        if isinstance(self._pilot, PlayerPilot) and not self._pilot.has_move():
            self.session.recent.advance(elapsed_us)
        else:
            self.session.advance(elapsed_us, self._pilot.step)

    def key_down(self, key: str) -> None:
        means = self.keys.means
        if means(key, Command.PAUSE) or means(key, Command.BACK):
            self.navigation.open(
                (_BotResultScreen if self.session.is_over else GamePauseMenu)(self.context, self)
            )

    def field(self) -> Field:
        field = self.session.field()
        readout = self._scoreboard.readout(field.view, ())
        # The player's best is not the bot's to beat.
        name = f"{self._bot.title()} bot" if isinstance(self._bot, str) else self._bot.name
        headline = readout.headline._replace(note=name, tone="plain")
        return field._replace(readout=readout._replace(headline=headline, to_best=None))

    def music(self) -> Music | None:
        if self.session.is_over:
            return None
        return self.services.music(
            self.look, paused=False, intensity=self.session.tension.intensity
        )

    def hints(self) -> tuple[Hint, ...]:
        return (self.keys.hint("Pause", Command.PAUSE),)


class _BotResultScreen(GameOverMenu[BotGameScreen]):
    """The result of the bot's game."""

    def compose(self) -> Page:
        setup, view = self.play.setup, self.play.session.game.view()
        record = setup.main_record
        headline, *others = without_repeats(
            record.figure(view),
            Figure("Lines", f"{view.lines:,}", quantity="lines"),
            Figure("Pieces", f"{view.pieces:,}"),
            Figure("Time", setup.time(view.ticks), quantity="time"),
        )
        forfeit = self.play.forfeit
        return Page(
            "result",
            "Forfeit" if forfeit else "Finished" if view.finished else "Game over",
            (
                Figures(tuple(others)),
                *([Paragraph(f"Forfeit: {forfeit}")] if forfeit else []),
                Button("Watch again", self.play.restart, inline=True),
                Button("Title", self.back, inline=True),
            ),
            aside=(Figures((headline,)),),
        )
