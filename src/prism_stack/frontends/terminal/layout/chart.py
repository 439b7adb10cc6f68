"""A chart as bars of block characters, under its label."""

from prism_stack.app.outputs.page import Chart
from prism_stack.frontends.terminal.cells import CellGrid
from prism_stack.frontends.terminal.layout.skins import Skin
from prism_stack.scene.chart import shares_of

_BAR_ROWS = 3
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_BAR = 6


def height_of(chart: Chart) -> int:
    """A chart that is stepped through has a row for its flags."""
    return 1 + _BAR_ROWS + chart.steps


def draw_chart(grid: CellGrid, skin: Skin, chart: Chart, x: int, y: int, width: int) -> None:
    quiet, right = skin.text("quiet"), x + width - 1
    grid.fill(x, y, width, height_of(chart), skin.panel)
    label_end = grid.write(x + 2, y, chart.label.upper(), skin.text("quiet", bold=True))
    if not chart.values:
        return
    scale = {y + 1: chart.highest, y + _BAR_ROWS: chart.lowest}
    if len(set(chart.values)) == 1:
        scale = {y + 2: chart.highest}
    room = min(grid.write_right(right, row, words, quiet) for row, words in scale.items()) - x - 3
    shares, count = shares_of(chart.values), len(chart.values)
    columns = min(room, count * _WIDEST_BAR)
    each = max(columns // count, 1)
    bars = min(count, columns)
    for bar in range(bars):
        # Values that must share a bar show the marked one, or else their highest.
        shared = range(bar * count // bars, (bar + 1) * count // bars)
        marked = [number for number in shared if number == chart.marked]
        eighths = 1 + round(max(shares[n] for n in marked or shared) * (8 * _BAR_ROWS - 1))
        left, thickness = x + 2 + bar * each, each - (each > 2)
        for row in range(_BAR_ROWS):
            letter = _EIGHTHS[min(max(eighths - 8 * row, 0), 8)]
            style = skin.text("plain" if marked else "accent")
            grid.write(left, y + _BAR_ROWS - row, letter * thickness, style)
        if tones := {tone for number, tone in chart.flags if number in shared}:
            sign, style = (
                ("X", skin.text("bad", True))
                if "bad" in tones
                else ("!", skin.text(min(tones), True))
            )
            grid.write(left + thickness // 2, y + _BAR_ROWS + 1, sign, style)
        if marked:
            middle, above = left + thickness // 2, y + _BAR_ROWS - (eighths + 7) // 8
            grid.write(middle, above + (above == y and middle < label_end), "▼", skin.text())
