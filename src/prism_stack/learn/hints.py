"""Finds a way to finish an exercise from wherever an attempt has got to."""

from collections.abc import Callable, Generator, Iterable, Sequence

from prism_stack.engine.game import Game
from prism_stack.engine.placement import Placement
from prism_stack.learn.drawn_answer import as_drawn, placement_drawn_at
from prism_stack.learn.exercise import Exercise
from prism_stack.learn.objectives import Move, move_played

_MOST_POSITIONS = 6_000  # this is enough for every way to play two pieces with hold
_POSITIONS_PER_SLICE = 8

Way = tuple[Placement, ...]
_Choices = Callable[[Game, Sequence[Move]], Iterable[Placement]]


def way_to_finish(
    exercise: Exercise, game: Game, moves: Sequence[Move]
) -> Generator[None, None, Way | None]:
    """Try the pieces of the known answer, in any order, and then any moves for a while."""
    answer, _ = exercise.attempt(exercise.answer)
    drawn = as_drawn(answer)

    def of_the_answer(game: Game, earlier: Sequence[Move]) -> Iterable[Placement]:
        return filter(None, (placement_drawn_at(game, earlier, cells) for cells in drawn))

    def any_placement(game: Game, earlier: Sequence[Move]) -> Iterable[Placement]:
        return game.placements(hold=True)

    for choices in (of_the_answer, any_placement):
        if way := (yield from _Search(exercise, choices).way_from(game, list(moves))):
            return way
    return None


class _Search:
    """A depth-first search that gives up after a fixed number of positions."""

    def __init__(self, exercise: Exercise, choices: _Choices) -> None:
        self._exercise, self._choices = exercise, choices
        self._positions = 0

    def way_from(self, game: Game, moves: list[Move]) -> Generator[None, None, Way | None]:
        for placement in self._choices(game, moves):
            self._positions += 1
            if self._positions > _MOST_POSITIONS:
                break
            if not self._positions % _POSITIONS_PER_SLICE:
                yield
            longer = [*moves, move_played(game, placement)]
            status = self._exercise.judge(longer).status
            if status == "won":
                return (placement,)
            if status == "playing":
                rest = yield from self.way_from(longer[-1].after, longer)
                if rest:
                    return placement, *rest
        return None
