"""The course: six chapters of lessons, each read from a file in `lessons/`.

CONTRIBUTING.md describes such a file. Its name is a number for its place, and then its id.
"""

import tomllib
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib.resources import files
from string import ascii_lowercase
from typing import Annotated, NamedTuple

from prism_stack.engine.pieces import EMPTY, Cells
from prism_stack.engine.placement import Placement
from prism_stack.engine.position import Position
from prism_stack.engine.rulesets import MODERN
from prism_stack.learn.drawn_answer import placement_drawn_at
from prism_stack.learn.exercise import Exercise
from prism_stack.learn.objectives import Move, move_played, parse_objective
from prism_stack.schema.constraints import ListLength
from prism_stack.schema.reader import read_as

_ANSWER_MARKS = "123456789" + ascii_lowercase  # in a picture, for the first piece and so on
# A low well has larger cells on a phone, and a shorter way down for a soft drop.
_RULES = replace(MODERN, well=replace(MODERN.well, height=14))


class Chapter(NamedTuple):
    folder: str
    title: str
    icon: str  # a piece's letter


CHAPTERS = (
    Chapter("1-first-steps", "First steps", "O"),
    Chapter("2-clean-stacking", "Clean stacking", "J"),
    Chapter("3-digging", "Digging", "L"),
    Chapter("4-t-spins", "T-spins", "T"),
    Chapter("5-openers", "Openers", "S"),
    Chapter("6-perfect-clears", "Perfect clears", "I"),
)


@dataclass(frozen=True)
class _BoardSchema:
    picture: str
    queue: str
    hold: str | None = None
    goal: list[str] = field(default_factory=list)  # in place of the lesson's


@dataclass(frozen=True)
class _LessonSchema:
    title: str
    text: str
    goal: list[str]
    boards: Annotated[list[_BoardSchema], ListLength(2, 3, "two or three boards")]


class Lesson:
    """One idea, and the boards on which to try it. A faulty file raises `ValueError`."""

    def __init__(self, chapter: Chapter, file_name: str, source: str) -> None:
        self.chapter, self._file_name = chapter, file_name
        self.id = file_name.removesuffix(".toml").partition("-")[2]  # progress is stored under it
        try:
            self._stored = read_as(_LessonSchema, tomllib.loads(source))
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{file_name}: {error}") from None
        self.title, self.text = self._stored.title, " ".join(self._stored.text.split())

    @cached_property
    def exercises(self) -> tuple[Exercise, ...]:
        exercises = []
        for number, board in enumerate(self._stored.boards, 1):
            try:
                exercises.append(_exercise(board, board.goal or self._stored.goal))
            except ValueError as error:
                raise ValueError(f"{self._file_name}, board {number}: {error}") from None
        return tuple(exercises)


@cache
def lessons_in(chapter: Chapter) -> tuple[Lesson, ...]:
    folder = files(__package__) / "lessons" / chapter.folder
    paths = sorted(folder.iterdir(), key=lambda path: path.name)
    return tuple(
        Lesson(chapter, path.name, path.read_text("utf-8-sig"))
        for path in paths
        if path.name.endswith(".toml")
    )


@cache
def all_lessons() -> dict[str, Lesson]:
    """Return every lesson by its id, in the order of the course."""
    return {lesson.id: lesson for chapter in CHAPTERS for lesson in lessons_in(chapter)}


def lesson_after(lesson: Lesson) -> Lesson | None:
    lessons = list(all_lessons().values())
    following = lessons[lessons.index(lesson) + 1 :]
    return following[0] if following else None


def _exercise(stored: _BoardSchema, goal: list[str]) -> Exercise:
    rows = stored.picture.split()
    top = _RULES.well.height - len(rows)
    drawn: list[Cells] = [
        tuple(
            (x, y) for y, row in enumerate(rows, top) for x, each in enumerate(row) if each == mark
        )
        for mark in _ANSWER_MARKS
        if mark in stored.picture
    ]
    without_answer = str.maketrans(dict.fromkeys(_ANSWER_MARKS, EMPTY))
    board = tuple(row.translate(without_answer) for row in rows)
    queue = "".join(stored.queue.split())
    position = Position(board, stored.hold, queue, is_finite=True)
    if not (drawn and queue and goal):
        raise ValueError("it needs a queue, a goal, and an answer drawn in digits")
    exercise = Exercise(_RULES, position, tuple(map(parse_objective, goal)), len(drawn), ())
    return exercise._replace(answer=_answer(exercise, drawn))


def _answer(exercise: Exercise, drawn: list[Cells]) -> tuple[Placement, ...]:
    game = exercise.game()
    moves: list[Move] = []
    for number, cells in enumerate(drawn, 1):
        if not (placement := placement_drawn_at(game, moves, cells)):
            raise ValueError(f"piece {number} of the answer cannot be placed at its turn")
        moves.append(move_played(game, placement))
        game = moves[-1].after
    return tuple(move.lock for move in moves)
