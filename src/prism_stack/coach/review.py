"""The coach's review of a recorded game, worked out in slices so that a screen stays live."""

from collections.abc import Generator, Iterator
from heapq import nlargest
from math import ceil, exp
from typing import TypeVar

from prism_stack.bot.search import Effort
from prism_stack.coach.moment import Finding, Moment, Verdict
from prism_stack.coach.tally import Tally
from prism_stack.coach.turns import Turn, read_turns
from prism_stack.replay.replay import Replay

__all__ = ["Finding", "Review", "Turn"]

_APART = 10  # pieces; nearer than this, a second error may only be the first one's sequel
_GLANCE, _STUDY, _GAUGE = Effort(1, 2), Effort(4, 5), Effort(4, 4)
_GLANCES, _SUSPECTS, _SAMPLES = 24, 60, 150
_SHORTFALL_SCALE = 120  # a sample that falls this far short for each piece scores 1/e
_READ, _SCANNED, _STUDIED = 0.05, 0.15, 0.65  # the progress at the end of each stage

_Result = TypeVar("_Result")


class Review:
    """Its fields fill in while `work` runs. Until `is_done`, `findings` may still change."""

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self.turns: list[Turn] = []
        self.tally = Tally(replay.start.rules)
        self.accuracy: int | None = None
        self.findings: list[Finding] = []
        self.is_done = False
        self._verdicts: dict[int, Verdict | None] = {}

    def work(self) -> Iterator[float]:
        """Yield the share done, after each slice. A bad replay raises `ReplayError`."""
        for share in read_turns(self._replay, self.turns, self.tally):
            yield share * _READ
        suspicions = []
        for index in range(len(self.turns)):
            suspicions.append(self._moment(index).suspicion())
            yield _READ + (_SCANNED - _READ) * index / len(self.turns)
        suspects = [index for index, suspicion in enumerate(suspicions) if suspicion]
        suspects = nlargest(_SUSPECTS, suspects, key=suspicions.__getitem__)

        for index in suspects[:_GLANCES]:
            if len(self.findings) < 3 and _is_apart(index + 1, self.findings):
                yield from self._judge(index, _GLANCE, _SCANNED)
        for done, index in enumerate(suspects):
            progress = _SCANNED + (_STUDIED - _SCANNED) * done / len(suspects)
            yield from self._judge(index, _STUDY, progress)

        samples = range(0, len(self.turns), ceil(len(self.turns) / _SAMPLES) or 1)
        marks = []
        for done, index in enumerate(samples):
            progress = _STUDIED + (1 - _STUDIED) * done / len(samples)
            shortfall = yield from _at(progress, self._moment(index).shortfall(_GAUGE))
            marks.append(exp(-shortfall / _SHORTFALL_SCALE))
        self.accuracy = round(100 * sum(marks) / len(marks)) if marks else 100
        self.is_done = True
        yield 1.0

    def _moment(self, index: int) -> Moment:
        return Moment(self.turns[index : index + self._replay.start.rules.previews + 3])

    def _judge(self, index: int, effort: Effort, progress: float) -> Iterator[float]:
        self._verdicts[index] = yield from _at(progress, self._moment(index).verdict(effort))
        findings: list[Finding] = []
        for _, finding in sorted(filter(None, self._verdicts.values()), key=self._rank):
            if _is_apart(finding.piece, findings):
                findings.append(finding)
        self.findings = findings

    def _rank(self, verdict: Verdict) -> tuple[bool, bool, int, int]:
        """The lock that ends a game is the last of the blunders: the others built its stack."""
        cost, finding = verdict
        return finding.grade != "blunder", self.turns[finding.piece - 1].loses, -cost, finding.piece


def _is_apart(piece: int, findings: list[Finding]) -> bool:
    return all(abs(piece - finding.piece) >= _APART for finding in findings)


def _at(progress: float, work: Generator[None, None, _Result]) -> Generator[float, None, _Result]:
    """Run sliced work, reporting the same progress before each slice."""
    while True:
        yield progress
        try:
            next(work)
        except StopIteration as end:
            result: _Result = end.value
            return result
