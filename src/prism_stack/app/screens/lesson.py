"""A lesson: its boards, the page at its end, and a chapter's list of lessons."""

from functools import partial

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context
from prism_stack.app.gameplay.lesson_previews import chapter_gem, lesson_preview
from prism_stack.app.gameplay.mode_choices import ModeChoices
from prism_stack.app.gameplay.modes import MODES
from prism_stack.app.outputs.page import Award, Button, Card, Figure, Figures, Item, Page, Paragraph
from prism_stack.app.outputs.ui_events import UiEvent
from prism_stack.app.screens.exercise import ExerciseScreen, Help, Stage
from prism_stack.app.screens.play import PlayScreen
from prism_stack.app.screens.saved_game import offer_to_continue
from prism_stack.learn.course import CHAPTERS, Chapter, Lesson, lesson_after, lessons_in
from prism_stack.storage.learn_file import LearnState

_HELP: dict[int, tuple[Help, ...]] = {2: ("keys", "none"), 3: ("keys", "outline", "none")}


def open_lesson(context: Context, lesson: Lesson) -> None:
    context.navigation.open(LessonScreen(context, lesson))


class LessonScreen(ExerciseScreen):
    """Gives less help on each board."""

    caption = "Learn"

    def __init__(self, context: Context, lesson: Lesson) -> None:
        self._lesson, self.tint = lesson, lesson.chapter.icon
        count = len(lesson.exercises)
        stages = [
            Stage(exercise, f"Board {number + 1} of {count}", lesson.title, lesson.text, help)
            for number, (exercise, help) in enumerate(
                zip(lesson.exercises, _HELP[count], strict=True)
            )
        ]
        super().__init__(context, stages)
        self.caption = lesson.chapter.title

    def on_solved(self, stage: int, was_missed: bool) -> None:
        if stage + 1 == len(self._lesson.exercises):
            self.services.learning.add(LearnState(lessons=(self._lesson.id,)))

    def on_finished(self) -> None:
        self.navigation.close(self)
        self.navigation.open(_LessonDone(self.context, self._lesson))


class _LessonDone(Menu):
    """Gives the lesson's gem, and offers the next lesson."""

    def __init__(self, context: Context, lesson: Lesson) -> None:
        super().__init__(context)
        self._lesson = lesson
        self.caption, self.tint = lesson.chapter.title, lesson.chapter.icon
        self.services.emit(UiEvent.MEDAL)

    def compose(self) -> Page:
        lesson, following = self._lesson, lesson_after(self._lesson)
        in_chapter = lessons_in(lesson.chapter)
        done = sum(each.id in self.services.learning.state.lessons for each in in_chapter)
        items: list[Item] = [Paragraph("That was the last lesson of the course.", "plain")]
        if following:
            preview = lesson_preview(self.services, following, is_large=False)
            items = [
                preview._replace(label=f"Next: {following.chapter.title}"),
                Button("Next lesson", partial(self._open, following), inline=True),
            ]
        if following and lesson.chapter is CHAPTERS[0] is not following.chapter:
            items.insert(1, Button("Play Marathon", self._play_marathon, inline=True))
        return Page(
            "result",
            "Lesson done",
            (
                *items,
                Button("Play again", partial(self._open, lesson), inline=True),
                Button("Back", self.back, inline=True),
            ),
            aside=(
                Award(chapter_gem(lesson.chapter), "Lesson done"),
                Figures(
                    (Figure(lesson.chapter.title, f"{done} of {len(in_chapter)}", lesson.title),)
                ),
            ),
        )

    def _play_marathon(self) -> None:
        """The first chapter is all that a first game needs."""
        services, context, mode = self.services, self.context, MODES["marathon"]
        setup = ModeChoices(mode, services.options, services.profile).setup
        self.navigation.go_to_title()
        offer_to_continue(context, mode, partial(PlayScreen.begin_new_game, context, setup))

    def _open(self, lesson: Lesson) -> None:
        self.back()
        open_lesson(self.context, lesson)


class ChapterScreen(Menu):
    """Lists a chapter's lessons, for a finger, which is too large for the title's gems."""

    caption = "Learn"

    def __init__(self, context: Context, chapter: Chapter) -> None:
        super().__init__(context)
        self._chapter, self.tint = chapter, chapter.icon

    def compose(self) -> Page:
        done = self.services.learning.state.lessons
        cards = (
            Card(
                lesson.title,
                partial(open_lesson, self.context, lesson),
                detail=f"Lesson {number}" + (" · done" if lesson.id in done else ""),
                tone="good" if lesson.id in done else "plain",
                icon=self._chapter.icon,
            )
            for number, lesson in enumerate(lessons_in(self._chapter), 1)
        )
        return Page("sheet", self._chapter.title, (*cards, Button("Back", self.back, inline=True)))
