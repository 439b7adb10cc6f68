"""The coach's review of a recorded game. It works in slices, so that a screen stays responsive."""

from collections.abc import Generator, Iterator
from heapq import nlargest
from math import ceil, exp
from typing import NamedTuple, TypeVar

from prism_stack.bot.search import SearchLimits
from prism_stack.coach.analysis import Finding, TurnAnalysis, Verdict
from prism_stack.coach.stats import GameStats
from prism_stack.coach.turns import Turn, read_turns
from prism_stack.replay.replay import Replay

__all__ = ["Finding", "Review", "Turn"]

_MIN_PIECES_APART = 10  # a second error that comes sooner may only follow from the first
_MAX_SUSPECTS = 60
_MAX_QUICK_SEARCHES = 24
_FIRST_FINDINGS = 3  # the quick searches stop once there are this many to show
_MAX_ACCURACY_SAMPLES = 150
_LOSS_SCALE = 120  # a sample that loses this much for each piece scores 1/e

_QUICK_SEARCH = SearchLimits(beam_width=1, depth=2)
_DEEP_SEARCH = SearchLimits(beam_width=4, depth=5)
_ACCURACY_SEARCH = SearchLimits(beam_width=4, depth=4)

_Result = TypeVar("_Result")


class _Stage(NamedTuple):
    """The part of the progress bar, from 0 to 1, that one stage of a review fills."""

    start: float
    end: float

    def progress(self, share_done: float) -> float:
        return self.start + (self.end - self.start) * share_done


_READING = _Stage(0, 0.05)
_SCANNING = _Stage(0.05, 0.15)
_SEARCHING = _Stage(0.15, 0.65)
_MEASURING = _Stage(0.65, 1)


class Review:
    """The turns, statistics, findings and accuracy of one replay.

    The fields fill in while `work` runs. `findings` is worst first, and may change until `is_done`.
    """

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self.turns: list[Turn] = []
        self.stats = GameStats(replay.start.rules)
        self.accuracy: int | None = None
        self.findings: list[Finding] = []
        self.is_done = False
        self._verdicts: dict[int, Verdict | None] = {}  # by index in `turns`

    def work(self) -> Iterator[float]:
        """Do the review, yielding the share done. A bad replay raises `ReplayError`."""
        for share_done in read_turns(self._replay, self.turns, self.stats):
            yield _READING.progress(share_done)
        suspects = yield from self._find_suspects()
        yield from self._search_suspects(suspects)
        self.accuracy = yield from self._measure_accuracy()
        self.is_done = True
        yield 1.0

    def _find_suspects(self) -> Generator[float, None, list[int]]:
        """Return the indices of the turns that look worst without a search, worst first."""
        costs = {}
        for index in range(len(self.turns)):
            if cost := self._analysis(index).estimated_cost():
                costs[index] = cost
            yield _SCANNING.progress(index / len(self.turns))
        return nlargest(_MAX_SUSPECTS, costs, key=lambda index: costs[index])

    def _search_suspects(self, suspects: list[int]) -> Iterator[float]:
        """Search a few suspects quickly, to have something to show, and then all in depth."""
        for index in suspects[:_MAX_QUICK_SEARCHES]:
            needs_more = len(self.findings) < _FIRST_FINDINGS
            if needs_more and _is_apart(self.turns[index].number, self.findings):
                yield from self._analyse(index, _QUICK_SEARCH, _SEARCHING.start)
        for done, index in enumerate(suspects):
            yield from self._analyse(index, _DEEP_SEARCH, _SEARCHING.progress(done / len(suspects)))

    def _measure_accuracy(self) -> Generator[float, None, int]:
        """Return the mean score, from 0 to 100, of evenly spaced turns."""
        if not self.turns:
            return 100
        samples = range(0, len(self.turns), ceil(len(self.turns) / _MAX_ACCURACY_SAMPLES))
        scores = []
        for done, index in enumerate(samples):
            search = self._analysis(index).loss_per_piece(_ACCURACY_SEARCH)
            loss = yield from _with_progress(_MEASURING.progress(done / len(samples)), search)
            scores.append(exp(-loss / _LOSS_SCALE))
        return round(100 * sum(scores) / len(scores))

    def _analysis(self, index: int) -> TurnAnalysis:
        # The player could see the active piece, the held one and the previews. One more turn
        # shows the board that the last of them left.
        turns_in_sight = self._replay.start.rules.previews + 3
        return TurnAnalysis(self.turns[index : index + turns_in_sight])

    def _analyse(self, index: int, limits: SearchLimits, progress: float) -> Iterator[float]:
        """Reach a verdict on one turn, and bring `findings` up to date."""
        search = self._analysis(index).verdict(limits)
        self._verdicts[index] = yield from _with_progress(progress, search)
        verdicts = [verdict for verdict in self._verdicts.values() if verdict]
        findings: list[Finding] = []
        for verdict in sorted(verdicts, key=self._rank):
            if _is_apart(verdict.finding.piece, findings):
                findings.append(verdict.finding)
        self.findings = findings

    def _rank(self, verdict: Verdict) -> tuple[bool, bool, int, int]:
        """Return a sort key that puts blunders before mistakes, and the costliest first.

        The lock that lost the game is the last of the blunders, since the others built its stack.
        """
        finding = verdict.finding
        lost_the_game = self.turns[finding.piece - 1].loses
        return finding.grade != "blunder", lost_the_game, -verdict.cost, finding.piece


def _is_apart(piece: int, findings: list[Finding]) -> bool:
    """Tell whether a piece is far enough from every finding to be reported as well."""
    return all(abs(piece - finding.piece) >= _MIN_PIECES_APART for finding in findings)


def _with_progress(
    progress: float, work: Generator[None, None, _Result]
) -> Generator[float, None, _Result]:
    """Run a generator that works in slices, and yield the same progress before each slice."""
    while True:
        yield progress
        try:
            next(work)
        except StopIteration as end:
            result: _Result = end.value
            return result
