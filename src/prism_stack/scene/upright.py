"""The Prism look's play field on an upright phone: figures above the well, pieces beside it."""

from collections.abc import Iterator
from functools import lru_cache

from prism_stack.app.outputs.frame import Field, Readout
from prism_stack.scene.call_outs import draw_call_out
from prism_stack.scene.draw import Area, Canvas, Shape, Text
from prism_stack.scene.lettering import fitted, label
from prism_stack.scene.palette import PRISM, SECONDARY, TEXT
from prism_stack.scene.parts import progress_bar
from prism_stack.scene.replay_controls import upright_card
from prism_stack.scene.sidebar import draw_sidebar
from prism_stack.scene.well import RIM, draw_well, well_within
from prism_stack.storage.settings import Settings

_MARGIN = 12
_SIDE_WIDTH = 58
_HEAD, _FOOT = 140, 50  # above and below the well
_LARGEST_CELL = 31
_TOOLS_HEIGHT = 162
_CALL_OUT = Area(130, 78, 248, 22)


class UprightLayout:
    """The well is as large as the screen allows; a replay leaves room for its controls."""

    def __init__(self, canvas: Canvas, has_controls: bool) -> None:
        self.replay_controls = upright_card(canvas)
        floor = self.replay_controls.y - 14 if has_controls else canvas.height - _FOOT
        cell = min((floor - _HEAD) // 20, _LARGEST_CELL)
        left = (canvas.width - 10 * cell - _SIDE_WIDTH - 3) // 2
        self.well = Area(left, floor - 20 * cell, 10 * cell, 20 * cell)
        frame = self.well.grown(RIM)
        tools = 0 if has_controls else _TOOLS_HEIGHT
        self.side = Area(frame.right + 3, frame.y, _SIDE_WIDTH, frame.height - tools)
        self.tools = self.side._replace(y=self.side.bottom + 6, height=tools - 6)


upright_layout = lru_cache(maxsize=2)(UprightLayout)


def draw_play(canvas: Canvas, field: Field, readout: Readout, settings: Settings) -> list[Shape]:
    layout = upright_layout(canvas, bool(field.replay_controls))
    return [
        *_figures(canvas, readout, None if field.replay_controls else layout.well.bottom + 16),
        *draw_sidebar(field, layout.side, settings.high_contrast),
        *draw_well(field, well_within(layout.well, field.rules.well), settings),
        *draw_call_out(canvas, field, _CALL_OUT, still=True),
    ]


@lru_cache(maxsize=2)
def _figures(canvas: Canvas, readout: Readout, footer_y: float | None) -> tuple[Shape, ...]:
    name, value, note, tone, _ = readout.headline
    shapes: list[Shape] = [
        label(_MARGIN, 26, name),
        fitted(canvas, Text(_MARGIN, 58, value, 30, TEXT, True), 150),
        Text(_MARGIN, 78, note, 13, PRISM.note_color(tone)),
    ]
    for x, figure in zip((178, 252), readout.pair, strict=True):
        shapes += [
            label(x, 26, figure.label),
            fitted(canvas, Text(x, 56, figure.value, 24, TEXT, True), 66),
        ]
    if footer_y is not None:
        shapes += _footer(canvas, readout, footer_y)
    return tuple(shapes)


def _footer(canvas: Canvas, readout: Readout, y: float) -> Iterator[Shape]:
    width = canvas.width - 2 * _MARGIN
    yield from progress_bar(_MARGIN, y, width, readout.progress)
    yield Text(_MARGIN, y + 23, readout.progress_note, 13, SECONDARY)
    time = "" if readout.time == readout.headline.value else f"{readout.time} · "
    yield Text(_MARGIN + width, y + 23, time + readout.pace, 13, SECONDARY, align="right")
