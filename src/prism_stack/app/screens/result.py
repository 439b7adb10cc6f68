"""The result screen: the figures of a game that has ended, and the records that it set."""

from collections.abc import Callable

from prism_stack.app.framework.screen import Context
from prism_stack.app.gameplay.scoreboard import lines_figure, technique_figures
from prism_stack.app.gameplay.setup import Record
from prism_stack.app.inputs.events import Pointing
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.formatting import clears_by_kind, without_repeats
from prism_stack.app.outputs.page import Button, Figure, Figures, Hint, Page, Paragraph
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
_SEEDED = Paragraph("A game from --seed sets no record.")


class ResultScreen(GameOverMenu):
    """Stores any new record, and shows the result once the end of the game has been animated."""

    def __init__(self, context: Context, play: GameScreen, replay: Callable[[], Replay]) -> None:
        super().__init__(context, play)
        self._replay = replay
        self._view = play.session.game.view()
        self._is_seeded_race = context.services.options.seed is not None and play.setup.mode.is_race
        sets_records = play.session.stats.presses > 0 and not self._is_seeded_race
        self._previous_bests = {
            record: record.best(context.services.profile) for record in play.setup.records
        }
        self._beaten = [
            record
            for record in self._previous_bests
            if sets_records
            and record.offer(context.services.profile, self._view, play.session.splits)
        ]
        self._age_us = 0
        self._animation_us = _END_ANIMATION_US[self.look]
        self._locked_until_us = _INPUT_LOCKOUT_US

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        self.play.session.advance(elapsed_us)
        if self._beaten and self._age_us < self._animation_us <= self._age_us + elapsed_us:
            self.play.session.recent.add([UiEvent.RECORD])
        self._age_us += elapsed_us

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
            super().key_down(key)
        else:
            self._locked_until_us = max(self._locked_until_us, self._age_us + _LOCKOUT_EXTENSION_US)

    def _review(self) -> None:
        open_review(self.context, self._replay)

    def hints(self) -> tuple[Hint, ...]:
        *others, back = super().hints()
        return (*others, self.keys.hint("Review", Command.REVIEW), back)

    def point(self, pointing: Pointing) -> None:
        # A finger that was still playing as the game ended must not land on a button.
        if self._age_us >= (_INPUT_LOCKOUT_US if self.services.by_touch else self._animation_us):
            super().point(pointing)

    def page(self) -> Page | None:
        return super().page() if self._age_us >= self._animation_us else None

    def compose(self) -> Page:
        headline, *others = self._figures()
        stats = self.play.session.stats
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
                Figures(technique_figures(stats, self._view.ticks)),
                Paragraph(clears_by_kind(stats.clears)),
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

    def _figures(self) -> tuple[Figure, ...]:
        view, setup = self._view, self.play.setup
        records = [self._record_figure(record) for record in self._previous_bests]
        lines = lines_figure(setup, view.lines)
        time = Figure("Time", setup.time(view.ticks), quantity="time")
        if not setup.goal:
            return without_repeats(*records, lines, Figure("Level", str(view.level)), time)
        if view.remaining and setup.records[0].is_time:
            records.insert(0, Figure("Left to clear", str(view.remaining), tone="bad"))
        pieces, score = (
            Figure("Pieces", f"{view.pieces:,}"),
            Figure("Score", f"{view.score:,}", quantity="score"),
        )
        return without_repeats(*records, lines, pieces, score, time)

    def _record_figure(self, record: Record) -> Figure:
        figure, previous = record.figure(self._view), self._previous_bests[record]
        if record not in self._beaten:
            return figure._replace(note=record.best_note(self.services.profile))
        note = f"Beat {record.format(previous)}" if previous else "First record"
        return figure._replace(note=note, tone="good")
