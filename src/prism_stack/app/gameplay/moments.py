"""The moments of a review as a screen lists them: mistakes, best moments, and lost time."""

from typing import NamedTuple

from prism_stack.app.framework.services import Services
from prism_stack.app.gameplay import explanations
from prism_stack.app.gameplay.key_words import finesse_in_words
from prism_stack.app.outputs.page import Figure, Tone
from prism_stack.coach.findings import Finding
from prism_stack.coach.finesse import fewest_presses
from prism_stack.coach.highlights import Highlight
from prism_stack.coach.review import Review
from prism_stack.coach.sentences import counted
from prism_stack.coach.time_spent import finesse_faults, slowest_turns, usual_ticks
from prism_stack.coach.turns import Turn
from prism_stack.engine.handling import TICKS_PER_SECOND

GRADE_TONES: dict[str, Tone] = {"blunder": "bad", "mistake": "warning"}


class Moment(NamedTuple):
    """A row in a list, and what is said when its piece is on show."""

    piece: int
    name: str
    value: str
    text: str
    tone: Tone = "plain"


class MomentList(NamedTuple):
    """One tab of the review."""

    name: str
    moments: list[Moment]
    when_empty: str


def moment_lists(services: Services, review: Review, is_race: bool) -> list[MomentList]:
    """Return the same tabs before the review is done as after, but with nothing in them."""
    turns = review.turns if review.is_done else []
    lists = [
        MomentList("Mistakes", list(map(_mistake, review.findings)), "No mistakes found."),
        MomentList("Best", list(map(_best, review.highlights)), "Nothing stands out yet."),
    ]
    if is_race:
        slowest = [_slow(turn, usual_ticks(turns)) for turn in slowest_turns(turns)]
        lists.append(MomentList("Slow", slowest, "No piece was played."))
    if review.stats.has_finesse:
        lists.append(MomentList("Finesse", _finesse(services, turns), "No wasted presses."))
    return lists


def plain_moment(turn: Turn) -> Moment:
    """Describe a piece that the coach has nothing to say about."""
    cleared = f", and cleared {counted(turn.rows_cleared, 'row')}" if turn.clear else ""
    text = f"The {turn.lock.kind} took {_seconds(turn.ticks)}{cleared}."
    return Moment(turn.number, "No mistake here", "", text)


def accuracy_figure(review: Review) -> Figure:
    """Return a dash until the review is done, and for a game that is too short to judge."""
    figure = Figure("Accuracy", "-", explanation=explanations.ACCURACY)
    if not review.is_done or review.is_too_short:
        return figure
    percent = review.accuracy
    tone: Tone = "good" if percent >= 85 else "warning" if percent >= 60 else "bad"
    return figure._replace(value=f"{percent}%", tone=tone)


def _mistake(finding: Finding) -> Moment:
    advice = finding.advice[0].lower() + finding.advice[1:]
    text, tone = f"{finding.reason} Better: {advice}", GRADE_TONES[finding.grade]
    return Moment(finding.piece, finding.summary, finding.grade.title(), text, tone)


def _best(highlight: Highlight) -> Moment:
    return Moment(highlight.piece, highlight.name, "", highlight.reason, "good")


def _slow(turn: Turn, usual: int) -> Moment:
    kind, took = turn.lock.kind, _seconds(turn.ticks)
    text = f"The {kind} took {took}. Your usual piece in this game took {_seconds(usual)}."
    return Moment(turn.number, f"Slow {kind}", took, text, "accent")


def _finesse(services: Services, turns: list[Turn]) -> list[Moment]:
    moments = []
    for pieces, extra_presses, worst in finesse_faults(turns):
        kind = worst.lock.kind
        keys = finesse_in_words(
            services, fewest_presses(worst.before.rules, kind, worst.lock.cells)
        )
        text = (
            f"You pressed {counted(extra_presses, 'key')} too many on "
            f"{counted(pieces, f'{kind} piece')}, {worst.extra_presses} of them here. "
            f"Shortest: {keys}."
        )
        moments.append(
            Moment(worst.number, f"{kind} pieces", f"{extra_presses:,} extra", text, "accent")
        )
    return moments


def _seconds(ticks: int) -> str:
    return f"{ticks / TICKS_PER_SECOND:.1f} s"
