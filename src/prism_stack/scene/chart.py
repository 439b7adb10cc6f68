"""A chart of progress: a line over a tinted area, with one point marked."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import dist

from prism_stack.app.outputs.page import Chart, Tone
from prism_stack.scene.draw import Area, Box, Point, Polygon, Shape, Sprite, Stamp, Text
from prism_stack.scene.lettering import baseline, label
from prism_stack.scene.palette import Theme, faded, mix

_ROOMY = 120  # a lower chart has narrower margins
_BLEED = 4  # room in the sprite for the line's thickness and the dots
_MOST_DOTS = 40


def shares_of(values: tuple[int, ...]) -> list[float]:
    """Place each value from 0, the lowest, to 1. Values that are all equal stand halfway."""
    low, high = min(values), max(values)
    return [(value - low) / (high - low) if high > low else 0.5 for value in values]


def plot_in(chart: Chart, area: Area) -> Area:
    """Where the line runs. A chart that is stepped through gives it all the room there is."""
    above, below = (44, 20) if area.height >= _ROOMY else (34, 12)
    beside = 72 if chart.steps else 128
    return Area(area.x + 24, area.y + above, area.width - beside, area.height - above - below)


def draw_chart(chart: Chart, area: Area, theme: Theme) -> Iterator[Shape]:
    plot = plot_in(chart, area)
    yield Box(*area, theme.panel, theme.radius, theme.edge)
    yield label(area.x + 20, plot.y - 16, chart.label, color=theme.secondary)
    for y in (plot.y, plot.center_y, plot.bottom):
        yield Box(plot.x, y, plot.width, 1, faded(theme.edge, 0.6))
    if not chart.values:
        return
    scale = {plot.y: chart.highest, plot.bottom: chart.lowest}
    if len(set(chart.values)) == 1:
        scale = {plot.center_y: chart.highest}
    for y, words in scale.items():
        yield Text(area.right - 20, baseline(y, 13), words, 13, theme.secondary, align="right")
    left, top, width, height = plot.grown(_BLEED)
    yield Stamp(_curve(chart.values, width, height, theme), left, top)
    points = _points(chart.values, plot)
    if chart.marked is not None:
        x, y = points[chart.marked]
        yield Box(x - 0.5, plot.y - 6, 1, plot.height + 6, theme.text)
        yield Box(x - 7, y - 7, 14, 14, theme.text, 7, theme.panel, 2)
    for index, tone in chart.flags:
        yield from _flag(*points[index], tone, theme)


def _flag(x: float, y: float, tone: Tone, theme: Theme) -> Iterator[Shape]:
    """The worst are diamonds and the rest are dots, so that colour is not all that tells."""
    if tone != "bad":
        yield Box(x - 5.5, y - 5.5, 11, 11, theme.color(tone), 5.5, theme.panel, 1.5)
        return
    for reach, color in ((9.5, theme.panel), (7.5, theme.color(tone))):
        yield Polygon(((x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)), color)


def _points(values: tuple[int, ...], plot: Area) -> list[Point]:
    last = len(values) - 1
    return [
        (plot.x + plot.width * (number / last if last else 0.5), plot.bottom - plot.height * share)
        for number, share in enumerate(shares_of(values))
    ]


@lru_cache(maxsize=2)
def _curve(values: tuple[int, ...], width: float, height: float, theme: Theme) -> Sprite:
    """A sprite, so that moving the mark does not paint the line anew."""
    plot = Area(0, 0, width, height).grown(-_BLEED)
    points = _points(values, plot)
    under = (*points, (points[-1][0], plot.bottom), (points[0][0], plot.bottom))
    shapes: list[Shape] = [Polygon(under, mix(theme.panel, theme.accent, 0.22))]
    shapes += [_stroke(start, end, theme.accent) for start, end in pairwise(points)]
    if len(points) <= _MOST_DOTS:
        shapes += [Box(x - 3, y - 3, 6, 6, theme.accent, 3) for x, y in points]
    return Sprite(width, height, shapes)


def _stroke(start: Point, end: Point, color: str) -> Polygon:
    """A line two units thick."""
    (x0, y0), (x1, y1), length = start, end, dist(start, end)
    dx, dy = (y0 - y1) / length, (x1 - x0) / length
    corners = ((x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy))
    return Polygon(corners, color)
