"""The end of a game: its figures, and the records that it set."""

from collections.abc import Callable

from prism_stack.app.framework.screen import Context
from prism_stack.app.gameplay.scoreboard import lines_figure, technique_figures
from prism_stack.app.gameplay.setup import Record
from prism_stack.app.inputs.events import Pointing
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.formatting import clears_by_kind, distinct
from prism_stack.app.outputs.page import Button, Figure, Figures, Hint, Page, Paragraph
from prism_stack.app.outputs.ui_events import UiEvent
from prism_stack.app.screens.game_over_menu import GameOverMenu, GameScreen
from prism_stack.app.screens.replay import open_replay
from prism_stack.app.screens.replay_actions import download_replay, open_review
from prism_stack.replay.replay import Replay

# How long each look takes to show that the game has ended, before the figures cover it.
_CURTAINS_US = {"prism": 700_000, "classic": 700_000, "pocket": 1_200_000}
_DEAF_US = 1_500_000
_MASHING_US = 400_000
_LONGEST_DEAF_US = 4_000_000
_UNSAVED = Paragraph("The record could not be saved.", "bad")
_SEEDED = Paragraph("A game from --seed sets no record.")


class ResultScreen(GameOverMenu):
    def __init__(self, context: Context, play: GameScreen, replay: Callable[[], Replay]) -> None:
        super().__init__(context, play)
        self._replay = replay
        self._view = play.session.game.view()
        self._is_seeded_race = context.services.options.seed is not None and play.setup.mode.is_race
        sets_records = play.session.tally.presses > 0 and not self._is_seeded_race
        self._before = {
            record: record.best(context.services.profile) for record in play.setup.records
        }
        self._beaten = [
            record
            for record in self._before
            if sets_records
            and record.offer(context.services.profile, self._view, play.session.splits)
        ]
        self._age_us = 0
        self._curtain_us = _CURTAINS_US[self.look]
        self._deaf_until_us = _DEAF_US

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        self.play.session.advance(elapsed_us)
        if self._beaten and self._age_us < self._curtain_us <= self._age_us + elapsed_us:
            self.play.session.recent.add([UiEvent.RECORD])
        self._age_us += elapsed_us

    def key_down(self, key: str) -> None:
        """Ignore keys meant for the game that has just ended, a little longer if more come."""
        keys = self.keys
        leaves = keys.means(key, Command.BACK) and self._age_us >= self._curtain_us
        deliberate = not keys.action(key) and (
            leaves or keys.means(key, Command.RESTART) or keys.means(key, Command.QUIT)
        )
        wants_review = keys.means(key, Command.REVIEW)
        deliberate |= wants_review and not keys.action(key)
        if wants_review and (deliberate or self._age_us >= self._deaf_until_us):
            self._review()
        elif deliberate or self._age_us >= min(self._deaf_until_us, _LONGEST_DEAF_US):
            super().key_down(key)
        else:
            self._deaf_until_us = max(self._deaf_until_us, self._age_us + _MASHING_US)

    def _review(self) -> None:
        open_review(self.context, self._replay)

    def hints(self) -> tuple[Hint, ...]:
        *others, back = super().hints()
        return (*others, self.keys.hint("Review", Command.REVIEW), back)

    def point(self, pointing: Pointing) -> None:
        # A finger that was still playing as the game ended must not land on a button.
        if self._age_us >= (_DEAF_US if self.services.by_touch else self._curtain_us):
            super().point(pointing)

    def page(self) -> Page | None:
        return super().page() if self._age_us >= self._curtain_us else None

    def compose(self) -> Page:
        headline, *others = self._outcome()
        tally = self.play.session.tally
        download = Button(
            "Download", lambda: download_replay(self.context, self._replay), inline=True
        )
        title = "Finished" if self._view.finished else "Game over"
        return Page(
            "dialog",
            "New record" if self._beaten else title,
            (
                Figures((headline,), large=True),
                Figures(tuple(others)),
                Figures(technique_figures(tally, self._view.ticks)),
                Paragraph(clears_by_kind(tally.clears)),
                *([_UNSAVED] if self._beaten and self.services.profile.is_unsaved else []),
                *([_SEEDED] if self._is_seeded_race else []),
                Button("Play again", self.play.restart, inline=True),
                Button("Review", self._review, inline=True),
                Button("Replay", lambda: open_replay(self.context, self._replay), inline=True),
                *([download] if self.services.options.in_browser else []),
                Button("Title", self.back, inline=True),
            ),
            tone="warning" if self._beaten else "plain",
        )

    def _outcome(self) -> tuple[Figure, ...]:
        view, setup = self._view, self.play.setup
        records = [self._figure(record) for record in self._before]
        lines = lines_figure(setup, view.lines)
        time = Figure("Time", setup.time(view.ticks))
        if not setup.goal:
            return distinct(*records, lines, Figure("Level", str(view.level)), time)
        if view.remaining and setup.records[0].is_time:
            records.insert(0, Figure("Left to clear", str(view.remaining), tone="bad"))
        pieces, score = Figure("Pieces", f"{view.pieces:,}"), Figure("Score", f"{view.score:,}")
        return distinct(*records, lines, pieces, score, time)

    def _figure(self, record: Record) -> Figure:
        value, before = record.plain(record.of(self._view)), self._before[record]
        if record not in self._beaten:
            return Figure(record.label, value, record.best_note(self.services.profile))
        note = f"Beat {record.plain(before)}" if before else "First record"
        return Figure(record.label, value, note, "good")
