"""The end of a game: its figures, and the records that it set."""

from prism_stack.app.context import Context
from prism_stack.app.inputs import Pointing
from prism_stack.app.keys import Command
from prism_stack.app.modes import Record
from prism_stack.app.page import Button, Figure, Figures, Page, Paragraph
from prism_stack.app.screens.dialog import Dialog, GameScreen
from prism_stack.app.signals import Signal
from prism_stack.app.wording import clock_time, distinct

# How long each look takes to show that the game has ended, before the figures cover it.
_CURTAINS_US = {"prism": 700_000, "classic": 700_000, "pocket": 1_200_000}
_DEAF_US = 1_500_000
_MASHING_US = 400_000
_LONGEST_DEAF_US = 4_000_000
_UNSAVED = Paragraph("The record could not be saved.", "bad")


class Result(Dialog):
    back_does = "Title"

    def __init__(self, context: Context, play: GameScreen) -> None:
        super().__init__(context, play)
        self._view = play.session.game.view()
        records = play.setup.records
        self._before = {record.name: context.profile.record(record.name) for record in records}
        self._beaten = context.profile.offer_records(
            {record.name: record.of(self._view) for record in records}
        )
        self._is_credited = play.setup.rules.levels.credit(play.setup.level) > 0
        self._age_us = 0
        self._curtain_us = _CURTAINS_US[self.look]
        self._deaf_until_us = _DEAF_US

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        self.play.session.advance(elapsed_us)
        if self._beaten and self._age_us < self._curtain_us <= self._age_us + elapsed_us:
            self.play.session.report([Signal.RECORD])
        self._age_us += elapsed_us

    def key_down(self, key: str) -> None:
        """Ignore keys meant for the game that has just ended, a little longer if more come."""
        keys = self.context.keys
        leaves = keys.means(key, Command.BACK) and self._age_us >= self._curtain_us
        deliberate = not keys.action(key) and (
            leaves or keys.means(key, Command.RESTART) or keys.means(key, Command.QUIT)
        )
        if deliberate or self._age_us >= min(self._deaf_until_us, _LONGEST_DEAF_US):
            super().key_down(key)
        else:
            self._deaf_until_us = max(self._deaf_until_us, self._age_us + _MASHING_US)

    def point(self, pointing: Pointing) -> None:
        if self._age_us >= self._curtain_us:
            super().point(pointing)

    def back(self) -> None:
        self.context.go_home()

    def page(self) -> Page | None:
        return super().page() if self._age_us >= self._curtain_us else None

    def compose(self) -> Page:
        view = self._view
        lines = Figure("Lines", f"{view.lines:,}", "With credit" * self._is_credited)
        headline, *others = distinct(*map(self._figure, self.play.setup.records), lines)
        return Page(
            "dialog",
            "New record" if self._beaten else "Game over",
            (
                Figures((headline,), large=True),
                Figures(
                    (
                        *others,
                        Figure("Level", str(view.level)),
                        Figure("Time", clock_time(view.ticks)),
                    )
                ),
                *([_UNSAVED] if self._beaten and self.context.profile.is_unsaved else []),
                Button("Play again", self.play.restart, inline=True),
                Button("Title", self.back, inline=True),
            ),
            tone="warning" if self._beaten else "plain",
        )

    def _figure(self, record: Record) -> Figure:
        value, before = f"{record.of(self._view):,}", self._before[record.name]
        if record.name not in self._beaten:
            best = self.context.profile.record(record.name)
            return Figure(record.label, value, f"Best {best:,}" if best else "")
        return Figure(record.label, value, f"Beat {before:,}" if before else "First record", "good")
