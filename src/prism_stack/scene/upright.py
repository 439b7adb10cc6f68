"""The Prism look's play field on an upright phone: figures above the well, pieces beside it."""

from collections.abc import Iterator
from functools import lru_cache

from prism_stack.app.frame import Field, Readout
from prism_stack.scene.blocks import piece_at
from prism_stack.scene.draw import Area, Box, Canvas, Shape, Text
from prism_stack.scene.lettering import fitted, label
from prism_stack.scene.palette import ACCENT, PIECES, SECONDARY, TEXT, TONES, WELL
from prism_stack.scene.play import call_out_lines, panel
from prism_stack.scene.well import RIM, draw_well, well_within
from prism_stack.storage.settings import Settings

_MARGIN = 12
_SIDE_WIDTH = 58
FIRST_TOOL = Area(329, 606, _SIDE_WIDTH, 56)


def well_area(field: Field) -> Area:
    return well_within(_space(field), field.rules.well)


def _space(field: Field) -> Area:
    """As large as the screen allows; a replay leaves room for its controls."""
    return Area(48, 130, 240, 480) if field.transport else Area(10, 164, 310, 620)


def draw_play(canvas: Canvas, field: Field, readout: Readout, settings: Settings) -> list[Shape]:
    space, view = _space(field), field.view
    side = Area(space.right + RIM + 3, space.y - RIM, _SIDE_WIDTH, space.height)
    shapes = [
        *_figures(canvas, readout, None if field.transport else space.bottom + 18),
        *_upcoming(side, view.next, settings.high_contrast),
        *draw_well(field, well_area(field), settings),
    ]
    if field.rules.has_hold:
        shapes += _hold(side, view.hold, view.can_hold, settings.high_contrast)
    # There is no room beside the well, so a call-out lies over its top, where it is mostly empty.
    shapes += call_out_lines(canvas, field, Area(space.right - 210, space.y + 60, 200, 120), True)
    return shapes


@lru_cache(maxsize=2)
def _figures(canvas: Canvas, readout: Readout, footer_y: float | None) -> tuple[Shape, ...]:
    name, value, note, tone = readout.headline
    shapes: list[Shape] = [
        label(_MARGIN, 26, name),
        fitted(canvas, Text(_MARGIN, 58, value, 30, TEXT, True), 150),
        Text(_MARGIN, 78, note, 13, SECONDARY if tone == "plain" else TONES[tone]),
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
    yield Box(_MARGIN, y, width, 6, WELL, 3)
    if readout.progress:
        yield Box(_MARGIN, y, max(width * readout.progress, 6), 6, ACCENT, 3)
    yield Text(_MARGIN, y + 26, readout.progress_note, 13, SECONDARY)
    time = "" if readout.time == readout.headline.value else f"{readout.time} · "
    yield Text(_MARGIN + width, y + 26, time + readout.pace, 13, SECONDARY, align="right")


@lru_cache(maxsize=2)
def _hold(side: Area, held: str | None, can_hold: bool, contrast: bool) -> tuple[Shape, ...]:
    shapes: list[Shape] = [panel(side._replace(height=80))]
    shapes.append(label(side.center_x, side.y + 22, "Hold", "center"))
    if held:
        color = "" if can_hold else PIECES["X"]
        shapes.append(piece_at(held, side.center_x, side.y + 50, 13, contrast, color))
    return tuple(shapes)


@lru_cache(maxsize=2)
def _upcoming(side: Area, queue: tuple[str, ...], contrast: bool) -> tuple[Shape, ...]:
    if not queue:
        return ()
    area = side._replace(y=side.y + 88, height=35 + 51 * len(queue))
    shapes: list[Shape] = [panel(area), label(side.center_x, area.y + 22, "Next", "center")]
    for place, kind in enumerate(queue):
        shapes.append(piece_at(kind, side.center_x, area.y + 54 + place * 51, 13, contrast))
    return tuple(shapes)
