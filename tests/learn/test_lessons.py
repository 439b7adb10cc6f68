"""Every lesson is solved by real presses, and failed by dropping its pieces without thought."""

import re
from string import Formatter

import pytest

from prism_stack import Action
from prism_stack.learn.course import CHAPTERS, all_lessons, lessons_in
from prism_stack.learn.objectives import move_played
from support.boards import locked_by

LESSONS = all_lessons()
KEY_NAMES = {
    *("move", "to_wall", "turn", "turn_left", "turn_right", "half_turn"),
    *("soft_drop", "hard_drop", "hold"),
}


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
    assert {name for _, name, _, _ in Formatter().parse(lesson.text) if name} <= KEY_NAMES
    assert max(len(each.goal_words) for each in lesson.exercises) <= 90


@pytest.mark.parametrize("lesson_id", LESSONS)
def test_the_answer_wins_and_dropping_without_thought_fails(lesson_id):
    for exercise in LESSONS[lesson_id].exercises:
        assert all("." in row for row in exercise.position.board)
        solved, pieces = verdict_after(exercise, lambda game, n: game.keys_for(exercise.answer[n]))  # noqa: B023
        assert (solved, pieces) == (("won", ""), len(exercise.answer))
        failed, _ = verdict_after(exercise, lambda game, n: [Action.HARD_DROP])
        assert failed.status == "failed" and failed.reason.endswith(".")
