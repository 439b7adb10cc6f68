"""What a finished game came to: its figures, and the records, medal and chart that go with them."""

from prism_stack.app.gameplay import explanations
from prism_stack.app.gameplay.explanations import explained
from prism_stack.app.gameplay.medals import medal_for, medal_progress, medal_targets
from prism_stack.app.gameplay.progress import (
    ProgressCurve,
    best_curve,
    progress_curve,
    progress_label,
    store_best_curve,
)
from prism_stack.app.gameplay.scoreboard import lines_figure, technique_figures
from prism_stack.app.gameplay.session import Session
from prism_stack.app.gameplay.setup import Record, Setup
from prism_stack.app.outputs.formatting import lead_or_lag, without_repeats
from prism_stack.app.outputs.page import Award, Chart, Figure, Figures, Item
from prism_stack.storage.profile import Profile

_CHART_POINTS = 33


class GameOutcome:
    """Offers an ended game's figures as records, and describes the game against the old bests."""

    def __init__(self, setup: Setup, session: Session, profile: Profile, counts: bool) -> None:
        self._setup, self._profile = setup, profile
        view = self._view = session.game.view()
        main, curve = setup.main_record, progress_curve(setup, session)
        self.chart = _chart(progress_label(setup), curve, best_curve(setup, profile))
        self._old_bests = {record.name: record.best(profile) for record in setup.records}
        self.beaten = [
            record.name
            for record in setup.records
            if counts and record.offer(profile, view, session.splits)
        ]
        if main.name in self.beaten:
            store_best_curve(setup, profile, curve)
        has_result = counts and (view.finished or not main.is_time)
        self.medal = medal_for(setup, main.value_of(view)) if has_result else None
        old_medal = medal_for(setup, self._old_bests[main.name])
        self.is_new_medal = (self.medal or 0) > (old_medal or 0)
        self.headline, *self.others = map(explained, self._figures())
        self.technique = technique_figures(session.stats, view.ticks)

    def hero(self, ending: str) -> tuple[Item, ...]:
        """Return the medal, the main figure and the next target."""
        setup = self._setup
        caption = f"{ending} · {self.medal.label}" if self.medal else ending
        award = [Award(self.medal, caption)] if medal_targets(setup) else []
        best = setup.main_record.best(self._profile)
        return *award, Figures((self.headline,)), *medal_progress(setup, best)

    def _figures(self) -> tuple[Figure, ...]:
        view, setup = self._view, self._setup
        records = [self._record_figure(record) for record in setup.records]
        lines = lines_figure(setup, view.lines)
        time = Figure("Time", setup.time(view.ticks), quantity="time")
        if not setup.goal:
            level = Figure("Level", str(view.level), explanation=explanations.LEVEL)
            return without_repeats(*records, lines, level, time)
        if view.remaining and setup.main_record.is_time:
            left = str(view.remaining)
            records.insert(0, Figure("Left to clear", left, "", "bad", None, explanations.LEFT))
        pieces = Figure("Pieces", f"{view.pieces:,}", explanation=explanations.PIECES)
        score = Figure("Score", f"{view.score:,}", quantity="score")
        return without_repeats(*records, lines, pieces, score, time)

    def _record_figure(self, record: Record) -> Figure:
        figure, previous = record.figure(self._view), self._old_bests[record.name]
        if record.name not in self.beaten:
            return figure._replace(note=record.best_note(self._profile))
        gain = record.value_of(self._view) - previous
        margin = lead_or_lag(gain) if record.is_time else f"+{gain:,}"
        return figure._replace(
            note=f"New record {margin}" if previous else "New record", tone="good"
        )


def _chart(label: str, curve: ProgressCurve, best: ProgressCurve | None) -> Chart:
    """Draw both games on one axis of time. The line of the shorter one ends earlier."""
    ticks = max(curve.ticks, best.ticks if best else 0)
    values, rival = _resampled(curve, ticks), _resampled(best, ticks) if best else ()
    low, high = (f"{pick(values + rival):,}" for pick in (min, max))
    return Chart(label, values, None, low, high, rival=rival, rival_label="Your last best")


def _resampled(curve: ProgressCurve, ticks: int) -> tuple[int, ...]:
    share = curve.ticks / ticks if ticks else 1
    steps, last = max(round(share * (_CHART_POINTS - 1)), 1), len(curve.values) - 1
    return tuple(curve.values[round(step * last / steps)] for step in range(steps + 1))
