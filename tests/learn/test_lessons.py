"""Every lesson is solved by real presses, and failed by dropping its pieces without thought."""

import re
from string import Formatter

import pytest

from prism_stack import Action
from prism_stack.app.gameplay.key_words import KEY_PHRASES
from prism_stack.app.gameplay.lesson_previews import LESSON_FOR_HABIT
from prism_stack.coach.sentences import HABIT_NAMES
from prism_stack.learn.course import CHAPTERS, Lesson, all_lessons, lessons_in
from prism_stack.learn.objectives import move_played
from support.boards import locked_by

LESSONS = all_lessons()


def verdict_after(exercise, keys_for):
    """Tap the keys that `keys_for(game, number)` gives for each piece, until it is decided."""
    game, moves = exercise.game(), []
    while (verdict := exercise.judge(moves)).status == "playing":
        before = game.copy()
        moves.append(move_played(before, locked_by(game, keys_for(before, len(moves)))))
    return verdict, len(moves)


def test_the_course_has_35_lessons_or_more_in_six_chapters_with_ids_of_their_own():
    counts = [len(lessons_in(chapter)) for chapter in CHAPTERS]
    assert (len(counts), sum(counts)) == (6, len(LESSONS))
    assert sum(counts) >= 35
    assert min(counts) >= 4 and max(counts) <= 8


@pytest.mark.parametrize("lesson_id", LESSONS)
def test_a_lesson_is_two_short_sentences(lesson_id):
    lesson = LESSONS[lesson_id]
    assert len(re.findall(r"[.!?](?: |$)", lesson.text)) == 2
    assert len(lesson.text) <= 170 and len(lesson.title) <= 22
    assert {name for _, name, _, _ in Formatter().parse(lesson.text) if name} <= KEY_PHRASES.keys()
    assert max(len(each.goal_words) for each in lesson.exercises) <= 90


@pytest.mark.parametrize("lesson_id", LESSONS)
def test_the_answer_wins_and_dropping_without_thought_fails(lesson_id):
    for exercise in LESSONS[lesson_id].exercises:
        assert all("." in row for row in exercise.position.board)
        solved, pieces = verdict_after(exercise, lambda game, n: game.keys_for(exercise.answer[n]))  # noqa: B023
        assert (solved, pieces) == (("won", ""), len(exercise.answer))
        failed, _ = verdict_after(exercise, lambda game, n: [Action.HARD_DROP])
        assert failed.status == "failed" and failed.reason.endswith(".")


def test_every_habit_has_a_lesson():
    assert LESSON_FOR_HABIT.keys() == HABIT_NAMES.keys()
    assert set(LESSON_FOR_HABIT.values()) <= LESSONS.keys()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (("clear 2 lines", "win"), 'board 1: the goal "win" is unknown'),
        (('"O"', '"I"'), "board 1: piece 1 of the answer cannot be placed"),
        (("title", "name"), "it has no title"),
    ],
)
def test_a_faulty_lesson_names_its_file_and_the_fault(change, cause):
    board = '[[boards]]\nqueue = "O"\npicture = "11XXXXXXXX 11XXXXXXXX"\n'
    source = f'title = "A"\ntext = "B"\ngoal = ["clear 2 lines"]\n{board * 2}'.replace(*change)
    with pytest.raises(ValueError, match=f"01-a.toml.* {cause}"):
        assert Lesson(CHAPTERS[0], "01-a.toml", source).exercises
