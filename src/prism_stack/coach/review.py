"""The coach's review of a recorded game. It works in slices, so that a screen stays responsive."""

from collections.abc import Generator, Iterator, Sequence
from typing import TypeVar

from prism_stack.coach.covered_cells import follow_covers
from prism_stack.coach.findings import Finding, accuracy_of, judge, ranked
from prism_stack.coach.harms import Harm, lasting_covers, start_of_the_slide, wasted_chances
from prism_stack.coach.highlights import Highlight, highlights_of
from prism_stack.coach.stats import GameStats
from prism_stack.coach.turns import Turn, read_turns
from prism_stack.replay.replay import Replay

# Raise this with any change to how games are judged, so that stored figures are worked out again.
COACH_VERSION = 2
LEAST_PIECES_TO_JUDGE = 10

_READING_SHARE = 0.6  # of the progress bar
_Result = TypeVar("_Result")


class Review:
    """The turns, statistics, findings and highlights of one game, or of one seat's round.

    `turns` and `stats` fill in while `work` runs. The rest is set once, at the end.
    """

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self.turns: list[Turn] = []
        self.stats = GameStats(replay.start.rules)
        self.findings: list[Finding] = []  # worst first
        self.highlights: list[Highlight] = []  # best first
        self.is_done = False

    @property
    def accuracy(self) -> int:
        return accuracy_of(len(self.turns), self.findings)

    @property
    def is_too_short(self) -> bool:
        return len(self.turns) < LEAST_PIECES_TO_JUDGE

    def work(self) -> Iterator[float]:
        """Do the review, yielding the share done. A bad replay raises `ReplayError`."""
        turns = self.turns
        for share_done in read_turns(self._replay, turns, self.stats):
            yield _READING_SHARE * share_done
        if turns:
            covers = yield from _with_progress(_READING_SHARE, follow_covers(turns))
            harms = [*lasting_covers(turns, covers), *wasted_chances(turns)]
            if turns[-1].loses:
                harms.append(Harm("top_out", turns[-1], turns[-1]))
            findings = []
            for done, harm in enumerate(harms):
                progress = _READING_SHARE + (1 - _READING_SHARE) * done / len(harms)
                if finding := (yield from _with_progress(progress, judge(harm))):
                    findings.append(finding)
            findings += yield from _with_progress(1.0, _judge_the_slide(turns, findings))
            self.findings, self.highlights = ranked(findings), highlights_of(turns, covers)
        self.is_done = True
        yield 1.0


def _judge_the_slide(
    turns: Sequence[Turn], findings: Sequence[Finding]
) -> Generator[None, None, list[Finding]]:
    """Find the first avoidable step toward a loss, unless a finding already names it."""
    named = {finding.piece for finding in findings}
    for harm in start_of_the_slide(turns):
        if harm.turn.number in named:
            break
        if finding := (yield from judge(harm)):
            return [finding]
    return []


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
