"""The title's Learn tab: a card for each chapter, and the ways to the puzzles and the daily."""

from functools import partial

from prism_stack.app.framework.screen import Context
from prism_stack.app.gameplay.lesson_previews import chapter_gem, lesson_preview
from prism_stack.app.outputs.page import Button, ChapterCard, Choice, Item, Paragraph, Tone
from prism_stack.app.screens.daily import DailyScreen
from prism_stack.app.screens.lesson import ChapterScreen, open_lesson
from prism_stack.app.screens.practice import open_practice
from prism_stack.app.screens.puzzles import open_puzzles
from prism_stack.learn.course import CHAPTERS, Chapter, Lesson, lessons_in
from prism_stack.learn.puzzles import due_keys


class LearnTab:
    """Each chapter offers its first lesson that is not done, until the player picks another."""

    def __init__(self, context: Context) -> None:
        self._context, self._services = context, context.services
        self._picked: dict[Chapter, int] = {}
        self.featured = CHAPTERS[0]

    def forget_picks(self) -> None:
        self._picked.clear()

    def items(self) -> list[Item]:
        context, services = self._context, self._services
        due = len(due_keys(services.learning.state.puzzles, services.options.today()))
        puzzles = f"Your puzzles · {due} due" if due else "Your puzzles"
        return [
            *map(self._card, CHAPTERS),
            Button(puzzles, partial(open_puzzles, context), inline=True, tone=_tone(due > 0)),
            Button(
                "Daily",
                lambda: context.navigation.open(DailyScreen(context)),
                inline=True,
                tone=_tone(str(services.options.today()) not in services.learning.state.daily),
            ),
            Button("Practice", partial(open_practice, context), inline=True),
        ]

    def preview(self) -> tuple[Item, ...]:
        lesson = self._lesson(self.featured)
        goal = Paragraph(lesson.exercises[0].goal_words, "accent", lines=2, align="left")
        return lesson_preview(self._services, lesson, is_large=True), goal

    def _place(self, chapter: Chapter) -> int:
        done = self._services.learning.state.lessons
        waiting = (n for n, lesson in enumerate(lessons_in(chapter)) if lesson.id not in done)
        return self._picked.get(chapter, next(waiting, 0))

    def _lesson(self, chapter: Chapter) -> Lesson:
        return lessons_in(chapter)[self._place(chapter)]

    def _card(self, chapter: Chapter) -> ChapterCard:
        done, lesson = self._services.learning.state.lessons, self._lesson(chapter)
        return ChapterCard(
            chapter.title,
            partial(self._open, chapter),
            detail=lesson.title,
            icon=chapter.icon,
            option=Choice("Lesson", lesson.title, partial(self._step, chapter)),
            gem=chapter_gem(chapter),
            done=tuple(each.id in done for each in lessons_in(chapter)),
            place=self._place(chapter),
        )

    def _step(self, chapter: Chapter, step: int) -> None:
        self._picked[chapter] = (self._place(chapter) + step) % len(lessons_in(chapter))

    def _open(self, chapter: Chapter) -> None:
        if self._services.by_touch:
            self._context.navigation.open(ChapterScreen(self._context, chapter))
        else:
            open_lesson(self._context, self._lesson(chapter))


def _tone(is_waiting: bool) -> Tone:
    return "good" if is_waiting else "plain"
