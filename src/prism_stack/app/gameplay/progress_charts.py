"""The charts of how well a series of games was played: accuracy, finesse and pace."""

from collections.abc import Callable, Iterable

from prism_stack.app.gameplay.series import Series, mean
from prism_stack.app.outputs.page import Chart, chart_points
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.storage.review_cache import MAX_GAMES, ReviewCache


def progress_charts(series: Series, cache: ReviewCache) -> tuple[Chart, ...]:
    games = series.ended[:MAX_GAMES][::-1]
    reviewed = list(filter(None, map(cache.get, games)))
    totals = (game.match or game for game in games)
    # Charts hold whole numbers, so pace is counted in hundredths.
    paces = (
        round(100 * each.pieces * TICKS_PER_SECOND / each.ticks) for each in totals if each.ticks
    )
    return (
        _chart("Accuracy", (each.accuracy for each in reviewed), "{}%".format),
        _chart("Finesse", (each.finesse for each in reviewed), "{}%".format),
        _chart("Pieces a second", paces, lambda hundredths: f"{hundredths / 100:.2f}"),
    )


def _chart(name: str, values: Iterable[int | None], shown: Callable[[int], str]) -> Chart:
    points = chart_points([value for value in values if value is not None], mean)
    if not points:
        return Chart(f"{name}: no games yet", (), None, "", "")
    label = f"{name}, latest {shown(points[-1])}"
    return Chart(label, points, len(points) - 1, shown(min(points)), shown(max(points)))
