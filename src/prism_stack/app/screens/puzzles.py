"""Your puzzles: positions from the player's own games, in which the coach found a better move."""

from datetime import date
from itertools import islice

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context
from prism_stack.app.outputs.page import Button, Figure, Figures, Page, Paragraph
from prism_stack.app.screens.exercise import ExerciseScreen, Stage
from prism_stack.coach.sentences import counted
from prism_stack.learn.exercise import Exercise
from prism_stack.learn.puzzles import after_missing, after_solving, due_keys, exercise_of
from prism_stack.storage.learn_file import LEARNT, LearnState, StoredPuzzle

_PUZZLES_AT_A_TIME = 8

_Puzzle = tuple[str, StoredPuzzle, Exercise]


def open_puzzles(context: Context) -> None:
    due = _due_puzzles(context)
    context.navigation.open(_PuzzleScreen(context, due) if due else _PuzzleSummary(context))


def _due_puzzles(context: Context) -> list[_Puzzle]:
    puzzles, today = context.services.learning.state.puzzles, context.services.options.today()
    playable = (
        (key, puzzles[key], exercise)
        for key in due_keys(puzzles, today)
        if (exercise := exercise_of(puzzles[key]))
    )
    return list(islice(playable, _PUZZLES_AT_A_TIME))


class _PuzzleScreen(ExerciseScreen):
    """A failure, a hint or a demonstration counts as a miss."""

    caption, tint = "Your puzzles", "L"

    def __init__(self, context: Context, due: list[_Puzzle]) -> None:
        self._due, self._solved = due, 0
        stages = [
            Stage(
                exercise,
                f"Puzzle {number} of {len(due)}",
                "Find a better move",
                _story(puzzle),
                "none",
            )
            for number, (_, puzzle, exercise) in enumerate(due, 1)
        ]
        super().__init__(context, stages)

    def on_miss(self, stage: int) -> None:
        key, puzzle, _ = self._due[stage]
        self._store(key, after_missing(puzzle, self.services.options.today()))

    def on_solved(self, stage: int, was_missed: bool) -> None:
        if not was_missed:
            key, puzzle, _ = self._due[stage]
            self._store(key, after_solving(puzzle, self.services.options.today()))
            self._solved += 1

    def _store(self, key: str, puzzle: StoredPuzzle) -> None:
        self.services.learning.add(LearnState(puzzles={key: puzzle}))

    def on_finished(self) -> None:
        self.navigation.close(self)
        news = f"You solved {self._solved} of {len(self._due)} at the first try."
        self.navigation.open(_PuzzleSummary(self.context, news))


def _story(puzzle: StoredPuzzle) -> str:
    return f"In your game, {puzzle.reason[0].lower()}{puzzle.reason[1:]}"


class _PuzzleSummary(Menu):
    """Says how the puzzles stand, and when the next ones are due."""

    caption, tint = "Learn", "L"

    def __init__(self, context: Context, news: str = "") -> None:
        super().__init__(context)
        self._news, self._has_more = news, bool(_due_puzzles(context))

    def compose(self) -> Page:
        puzzles, today = self.services.learning.state.puzzles, self.services.options.today()
        learnt = sum(puzzle.solved == LEARNT for puzzle in puzzles.values())
        figures = (
            Figure("Due", str(len(due_keys(puzzles, today)))),
            Figure("Kept", str(len(puzzles))),
            Figure("Learnt", str(learnt), tone="good" if learnt else "plain"),
        )
        more = [Button("Go on", self._go_on, inline=True)] if self._has_more else []
        text = Paragraph(f"{self._news} {self._outlook()}".strip(), "plain")
        back = Button("Back", self.back, inline=True)
        return Page("dialog", "Your puzzles", (Figures(figures), text, *more, back))

    def _outlook(self) -> str:
        puzzles, today = self.services.learning.state.puzzles, self.services.options.today()
        later = [
            each.due for each in puzzles.values() if each.solved < LEARNT and each.due > str(today)
        ]
        if self._has_more:
            return "A puzzle that you missed stays until you solve it without help."
        if later:
            days = (date.fromisoformat(min(later)) - today).days
            return f"The next returns in {counted(days, 'day')}."
        return "Play a game. Each clear mistake that the coach finds becomes a puzzle here."

    def _go_on(self) -> None:
        self.back()
        open_puzzles(self.context)
