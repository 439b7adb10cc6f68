"""The screen that charts how well a series of games was played, and names the commonest habit."""

from functools import partial

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context
from prism_stack.app.gameplay.history_coach import HistoryCoach
from prism_stack.app.gameplay.progress_charts import progress_charts
from prism_stack.app.gameplay.series import Series
from prism_stack.app.outputs.page import Button, Page, Paragraph
from prism_stack.app.screens.lesson import open_lesson


class ProgressScreen(Menu):
    """The charts fill in as the coach gets through the recent games."""

    caption = "History"

    def __init__(self, context: Context, series: Series, coach: HistoryCoach) -> None:
        super().__init__(context)
        self._series, self._coach = series, coach
        self._charts = progress_charts(series, coach.cache)

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        reviewed = self._coach.games_reviewed
        self._coach.advance()
        if self._coach.games_reviewed != reviewed:
            self._charts = progress_charts(self._series, self._coach.cache)

    def compose(self) -> Page:
        lesson = self._coach.lesson
        link = (
            Button(f"Lesson: {lesson.title}", partial(open_lesson, self.context, lesson), True)
            if lesson
            else None
        )
        return Page(
            "sheet",
            f"Progress in {self._series.name}",
            (
                *self._charts,
                Paragraph(self._coach.summary(), "plain", lines=2),
                *([link] if link else []),
                Button("Back", self.back, inline=True),
            ),
        )
