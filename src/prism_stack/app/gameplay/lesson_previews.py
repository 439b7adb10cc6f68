"""How a lesson is shown before it is opened, and which lesson mends which habit."""

from functools import cache

from prism_stack.app.framework.services import Services
from prism_stack.app.gameplay.key_words import with_own_keys
from prism_stack.app.outputs.medal import ChapterGem
from prism_stack.app.outputs.page import Diagram, Note
from prism_stack.coach.sentences import Habit
from prism_stack.engine.pieces import EMPTY
from prism_stack.learn.course import Chapter, Lesson, lessons_in
from prism_stack.learn.drawn_answer import as_drawn

LESSON_FOR_HABIT: dict[Habit, str] = {
    "holes": "no-holes",
    "flat_s_z": "s-and-z",
    "well": "keep-a-well",
    "rubble": "keep-the-gap-open",
    "chain": "back-to-back",
    "t_spin": "t-spin-double",
    "height": "stay-low",
}
_LARGE_ROWS, _LEAST_ROWS = 10, 6


def chapter_gem(chapter: Chapter) -> ChapterGem:
    return ChapterGem(chapter.title, chapter.icon)


def lesson_preview(services: Services, lesson: Lesson, is_large: bool) -> Note:
    in_chapter = lessons_in(lesson.chapter)
    label = f"{lesson.chapter.title} · {in_chapter.index(lesson) + 1} of {len(in_chapter)}"
    text = with_own_keys(services, lesson.text)
    return Note(label, lesson.title, text, _first_board(lesson, is_large), lines=4 * is_large)


@cache
def _first_board(lesson: Lesson, is_large: bool) -> Diagram:
    """Draw the first board, with the pieces of its answer as outlines."""
    exercise = lesson.exercises[0]
    rows = [list(row) for row in exercise.game().view().rows]
    moves, _ = exercise.attempt(exercise.answer)
    for move, cells in zip(moves, as_drawn(moves), strict=True):
        for x, y in cells:
            rows[y][x] = move.lock.kind.lower()
    used = sum(set(row) != {EMPTY} for row in rows)
    shown = rows[-(_LARGE_ROWS if is_large else max(used, _LEAST_ROWS)) :]
    return Diagram(tuple(map("".join, shown)), is_large)
