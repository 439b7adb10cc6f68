"""The plot of a chart as bars of block characters."""

from collections.abc import Iterator

from prism_stack.app.outputs.page import Chart
from prism_stack.frontends.terminal.theme.runs import Run
from prism_stack.frontends.terminal.theme.skins import Skin
from prism_stack.scene.geometry import Area
from prism_stack.scene.widgets.data import shares_of

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_BAR = 6


def draw_plot(skin: Skin, chart: Chart, area: Area) -> Iterator[Run]:
    """A chart that can be stepped through keeps its last row for flags."""
    rows, count = int(area.height) - chart.steps, chart.length
    shares, rival = shares_of(chart, chart.values), shares_of(chart, chart.rival)
    bars = min(count, int(area.width))
    pitch = min(area.width / bars, _WIDEST_BAR)
    for bar in range(bars):
        # Values that must share a bar show the marked one, or else their highest.
        shared = range(bar * count // bars, (bar + 1) * count // bars)
        marked = [number for number in shared if number == chart.marked]
        heights = [shares[number] for number in marked or shared if number < len(shares)]
        eighths = 1 + round(max(heights) * (8 * rows - 1)) if heights else 0
        left, floor = area.x + int(bar * pitch), area.y + rows - 1
        thickness = int((bar + 1) * pitch) - int(bar * pitch) - (pitch >= 3)
        for row in range(rows):
            letter = _EIGHTHS[min(max(eighths - 8 * row, 0), 8)]
            yield Run(
                left, floor - row, letter * thickness, skin.text("plain" if marked else chart.tone)
            )
        middle = left + thickness // 2
        if shared.start < len(rival) and bar % 2 == 0:
            height = round(rival[shared.start] * (rows - 1))
            yield Run(middle, floor - height, "·", skin.text(bold=True))
        if tones := {tone for number, tone in chart.flags if number in shared}:
            is_bad = "bad" in tones
            yield Run(middle, floor + 1, "X" if is_bad else "!", skin.text(min(tones), True))
        if marked:
            yield Run(middle, max(floor - (eighths + 7) // 8, area.y), "▼", skin.text())
