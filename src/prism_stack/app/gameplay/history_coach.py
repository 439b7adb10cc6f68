"""Reviews the last twenty games a little in each frame, for History's charts and its habit."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from functools import partial

from prism_stack.app.framework.clock import work_for
from prism_stack.app.framework.services import Services
from prism_stack.app.gameplay.lesson_previews import LESSON_FOR_HABIT
from prism_stack.app.gameplay.result_coach import add_puzzles
from prism_stack.coach.findings import accuracy_of
from prism_stack.coach.review import COACH_VERSION, LEAST_PIECES_TO_JUDGE, Review
from prism_stack.coach.sentences import HABIT_NAMES, Habit, counted
from prism_stack.learn.course import Lesson, all_lessons
from prism_stack.replay.errors import ReplayError
from prism_stack.replay.replay import Replay
from prism_stack.storage.history_index import GameSummary
from prism_stack.storage.review_cache import ReviewCache, ReviewFigures
from prism_stack.storage.store import when_fetched

RECENT_GAMES = 20
_SECONDS_A_FRAME = 0.005


class HistoryCoach:
    """`cache` has the figures of every game that has been reviewed so, now or earlier."""

    def __init__(self, services: Services) -> None:
        self.cache = ReviewCache(services.profile.store, COACH_VERSION)
        self._services = services
        self._recent: Sequence[GameSummary] = ()
        self._work: Iterator[None] = iter(())
        self._is_working = False
        self.games_reviewed = 0

    def follow(self, history: Sequence[GameSummary]) -> None:
        """Take a new list of games, newest first."""
        self._recent = history[:RECENT_GAMES]
        missing = [game for game in self._recent if not self.cache.get(game)]
        self._work, self._is_working = self._review_all(missing), bool(missing)

    def advance(self) -> None:
        work_for(_SECONDS_A_FRAME, self._work, self._services.options.clock)

    @property
    def habit(self) -> tuple[Habit, int] | None:
        """The commonest kind of finding in the recent games, and how many there are of it."""
        counts: Counter[str] = Counter()
        for figures in filter(None, map(self.cache.get, self._recent)):
            counts.update(figures.habits)
        commonest = max(HABIT_NAMES, key=counts.__getitem__)
        return (
            (commonest, counts[commonest]) if counts[commonest] and not self._is_working else None
        )

    @property
    def lesson(self) -> Lesson | None:
        """The lesson that mends the commonest habit."""
        return all_lessons()[LESSON_FOR_HABIT[self.habit[0]]] if self.habit else None

    def summary(self) -> str:
        if not self._recent:
            return ""
        count = len(self._recent)
        games = "your last game" if count == 1 else f"your last {count} games"
        if self._is_working:
            return f"The coach is looking through {games}..."
        if not self.habit:
            return f"The coach found no bad habit in {games}."
        habit, times = self.habit
        return f"Commonest habit in {games}: {HABIT_NAMES[habit][1]}, {counted(times, 'time')}."

    def _review_all(self, games: Sequence[GameSummary]) -> Iterator[None]:
        for game in games:
            try:
                replay = yield from when_fetched(partial(self._services.archive.load_replay, game))
                self.cache.add(game, (yield from _figures_of(self._services, replay)))
            except ReplayError:
                continue  # the player is told on opening it
            self.games_reviewed += 1
            self.cache.save()
        self._is_working = False


def _figures_of(services: Services, replay: Replay) -> Generator[None, None, ReviewFigures]:
    """Review a game, or every round of the recording player's side of a match."""
    pieces = judged = faultless = 0
    findings = []
    for round_number in range(replay.round_count):
        review = Review(replay.side(round_number))
        for _ in review.work():
            yield
        add_puzzles(services, review)
        pieces += len(review.turns)
        judged += review.stats.judged_pieces
        faultless += review.stats.faultless_pieces
        findings += review.findings
    return ReviewFigures(
        accuracy=accuracy_of(pieces, findings) if pieces >= LEAST_PIECES_TO_JUDGE else None,
        finesse=round(100 * faultless / judged) if judged else None,
        habits=dict(Counter[str](finding.habit for finding in findings)),
    )
