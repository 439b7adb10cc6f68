"""The result screen: the figures of a game that has ended, and the records that it set."""

from collections.abc import Callable
from functools import partial

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context, Screen
from prism_stack.app.gameplay import explanations
from prism_stack.app.gameplay.game_outcome import GameOutcome
from prism_stack.app.gameplay.result_coach import ResultCoach
from prism_stack.app.inputs.events import Pointing
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.formatting import clears_by_kind
from prism_stack.app.outputs.frame import Field
from prism_stack.app.outputs.page import Button, Definition, Figure, Figures, Hint, Page, Paragraph
from prism_stack.app.outputs.ui_events import UiEvent
from prism_stack.app.screens.game_over_menu import GameOverMenu, GameScreen
from prism_stack.app.screens.replay import open_replay
from prism_stack.app.screens.replay_actions import download_replay, open_review
from prism_stack.replay.replay import Replay

# How long each look takes to show that the game has ended, before the figures cover it.
_END_ANIMATION_US = {"prism": 700_000, "classic": 700_000, "pocket": 1_200_000}
_INPUT_LOCKOUT_US = 1_500_000
_LOCKOUT_EXTENSION_US = 400_000
_LONGEST_LOCKOUT_US = 4_000_000
_UNSAVED = Paragraph("The record could not be saved.", "bad")


class ResultScreen(GameOverMenu[GameScreen]):
    """Stores any new record, and shows the result once the end of the game has been animated."""

    def __init__(
        self,
        context: Context,
        play: GameScreen,
        replay: Callable[[], Replay],
        no_record_because: str,
    ) -> None:
        super().__init__(context, play)
        self._replay = replay
        profile = self.services.profile
        self._no_record_because = no_record_because
        was_played = play.session.stats.presses > 0
        counts = was_played and not no_record_because
        self._outcome = GameOutcome(play.setup, play.session, profile, counts)
        if was_played:
            profile.change(games_finished=profile.settings.games_finished + 1)
        self._coach = ResultCoach(replay(), self.services)
        self._age_us = 0
        self._animation_us = _END_ANIMATION_US[self.look]
        self._locked_until_us = _INPUT_LOCKOUT_US

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        self.play.session.advance(elapsed_us)
        if self._outcome.beaten and self._age_us < self._animation_us <= self._age_us + elapsed_us:
            medal = [UiEvent.MEDAL] if self._outcome.is_new_medal else []
            self.play.session.recent.add([UiEvent.RECORD, *medal])
        self._age_us += elapsed_us
        self._coach.advance()

    def key_down(self, key: str) -> None:
        """Ignore keys that were meant for the game, and for a little longer if they keep coming."""
        keys = self.keys
        leaves = keys.means(key, Command.BACK) and self._age_us >= self._animation_us
        deliberate = not keys.action(key) and (
            leaves or keys.means(key, Command.RESTART) or keys.means(key, Command.QUIT)
        )
        wants_review = keys.means(key, Command.REVIEW)
        deliberate |= wants_review and not keys.action(key)
        if wants_review and (deliberate or self._age_us >= self._locked_until_us):
            self._review()
        elif deliberate or self._age_us >= min(self._locked_until_us, _LONGEST_LOCKOUT_US):
            if keys.means(key, Command.SHOW_BOARD):
                self._show_board()
            else:
                super().key_down(key)
        else:
            self._locked_until_us = max(self._locked_until_us, self._age_us + _LOCKOUT_EXTENSION_US)

    def _review(self) -> None:
        open_review(self.context, self._replay)

    def hints(self) -> tuple[Hint, ...]:
        *others, back = super().hints()
        return (
            *others,
            self.keys.hint("Review", Command.REVIEW),
            self.keys.hint("Board", Command.SHOW_BOARD),
            back,
        )

    def point(self, pointing: Pointing) -> None:
        # A finger that was still playing as the game ended must not land on a button.
        if self._age_us >= (_INPUT_LOCKOUT_US if self.services.by_touch else self._animation_us):
            super().point(pointing)

    def page(self) -> Page | None:
        return super().page() if self._age_us >= self._animation_us else None

    def compose(self) -> Page:
        outcome, stats = self._outcome, self.play.session.stats
        ending = "Finished" if self.play.session.game.view().finished else "Game over"
        title = "New record" if outcome.beaten else ending
        combo = f" · Best combo {stats.longest_combo}" if stats.longest_combo else ""
        download = Button(
            "Download", partial(download_replay, self.context, self._replay), inline=True
        )
        return Page(
            "result",
            title,
            (
                Figures(tuple(outcome.others)),
                Figures((*outcome.technique, self._coach.accuracy)),
                outcome.chart,
                self._coach.note,
                Paragraph(clears_by_kind(stats.clears, stats.perfect_clears) + combo),
                *([_UNSAVED] if outcome.beaten and self.services.profile.is_unsaved else []),
                *([Paragraph(self._no_record_because)] if self._no_record_because else []),
                *self.first_buttons(),
                Button("Review", self._review, inline=True),
                Button("Replay", lambda: open_replay(self.context, self._replay), inline=True),
                Button("Board", self._show_board, inline=True),
                Button("Explain", self._explain, inline=True),
                *([download] if self.services.options.in_browser else []),
                Button("Title", self.back, inline=True),
            ),
            tone="warning" if outcome.beaten else "plain",
            aside=outcome.hero(ending),
        )

    def first_buttons(self) -> list[Button]:
        return [Button("Play again", self.play.restart, inline=True)]

    def _show_board(self) -> None:
        self.navigation.open(FinalBoardScreen(self.context, self.field()))

    def _explain(self) -> None:
        outcome = self._outcome
        figures = (outcome.headline, *outcome.others, *outcome.technique, self._coach.accuracy)
        self.navigation.open(FiguresExplained(self.context, figures))


class FinalBoardScreen(Screen):
    """The board as the game left it, with the result put aside."""

    animates_background = False
    corner = "back"

    def __init__(self, context: Context, field: Field) -> None:
        super().__init__(context)
        result = context.navigation.top
        self.look, self.caption, self.tint = result.look, result.caption, result.tint
        self._field = field._replace(recent=(), is_final=True)

    def key_down(self, key: str) -> None:
        ways_back = (Command.BACK, Command.CONFIRM, Command.SHOW_BOARD)
        if any(self.keys.means(key, command) for command in ways_back):
            self.navigation.close()

    def field(self) -> Field:
        return self._field

    def hints(self) -> tuple[Hint, ...]:
        return (self.keys.hint("Result", Command.BACK),)


class FiguresExplained(Menu):
    """Says in a sentence what each figure of a result means."""

    def __init__(self, context: Context, figures: tuple[Figure, ...]) -> None:
        super().__init__(context)
        self._figures = figures

    def compose(self) -> Page:
        entries = (
            Definition(f"{each.label} {each.value}", each.explanation) for each in self._figures
        )
        combo = Definition("Best combo", explanations.COMBO)
        medals = Definition("Medals", explanations.MEDALS)
        chart = Definition("Chart", explanations.CHART)
        back = Button("Back", self.back, inline=True)
        return Page("sheet", "Your figures", (*entries, combo, medals, chart, back))

    def hints(self) -> tuple[Hint, ...]:
        return (self.keys.hint("Back", Command.BACK),)
