"""The wide play field: the well, with hold, figures, call-outs and next around it."""

from functools import lru_cache

from prism_stack.app.outputs.frame import Field, Readout
from prism_stack.scene.blocks import piece_at
from prism_stack.scene.call_outs import draw_call_out
from prism_stack.scene.draw import Area, Box, Canvas, Shape, Text
from prism_stack.scene.lettering import fitted, label
from prism_stack.scene.palette import PANEL_EDGE, PRISM, SECONDARY, TEXT
from prism_stack.scene.parts import PAD, panel, progress_bar
from prism_stack.scene.well import RIM, draw_well, well_within
from prism_stack.storage.settings import Settings


class PlayLayout:
    def __init__(self, canvas: Canvas) -> None:
        self.well = Area(canvas.width / 2 - 160, 80, 320, 640)
        frame = self.well.grown(RIM)
        self.hold = Area(frame.x - 224, frame.y, 200, 140)
        self.figures = Area(self.hold.x, frame.bottom - 300, 200, 300)
        self.next = Area(frame.right + 24, frame.y, 200, 450)
        self.call_out = Area(self.hold.x, self.hold.bottom, 200, self.figures.y - self.hold.bottom)
        self.tools = Area(self.next.x, self.next.bottom + 16, 200, frame.height - 466)
        self.replay_controls = self.tools._replace(width=410)


play_layout = lru_cache(maxsize=1)(PlayLayout)


@lru_cache(maxsize=2)
def furniture(canvas: Canvas, has_hold: bool, previews: int) -> tuple[Shape, ...]:
    """Draw the panels, which never change during play, for the backdrop."""
    layout = play_layout(canvas)
    shapes: list[Shape] = [panel(layout.figures), *(_rule(layout.figures, y) for y in (112, 234))]
    if has_hold:
        shapes.append(panel(layout.hold))
    if previews > 1:
        shapes += [panel(layout.next), _rule(layout.next, 134)]
    elif previews:
        shapes.append(panel(layout.next._replace(height=140)))
    return tuple(shapes)


def _rule(area: Area, y: float) -> Box:
    return Box(area.x + PAD, area.y + y, area.width - 2 * PAD, 1, PANEL_EDGE)


def draw_play(canvas: Canvas, field: Field, readout: Readout, settings: Settings) -> list[Shape]:
    layout, view, contrast = play_layout(canvas), field.view, settings.high_contrast
    return [
        *_figures(canvas, layout.figures, readout),
        *(_hold(layout.hold, view.hold, view.can_hold, contrast) if field.rules.has_hold else ()),
        *_queue(layout.next, view.next, contrast),
        *draw_call_out(canvas, field, layout.call_out, settings.reduced_motion),
        *draw_well(field, well_within(layout.well, field.rules.well), settings),
    ]


@lru_cache(maxsize=2)
def _hold(area: Area, held: str | None, can_hold: bool, contrast: bool) -> tuple[Shape, ...]:
    name = label(area.x + PAD, area.y + 30, "Hold")
    if not held:
        return (name,)
    return name, piece_at(held, area.center_x, area.y + 84, 28, contrast, not can_hold)


@lru_cache(maxsize=2)
def _queue(area: Area, queue: tuple[str, ...], contrast: bool) -> tuple[Shape, ...]:
    shapes: list[Shape] = [label(area.x + PAD, area.y + 30, "Next")] if queue else []
    for place, kind in enumerate(queue):
        y, cell = (106 + place * 74, 22) if place else (82, 28)
        shapes.append(piece_at(kind, area.center_x, area.y + y, cell, contrast))
    return tuple(shapes)


@lru_cache(maxsize=2)
def _figures(canvas: Canvas, area: Area, readout: Readout) -> tuple[Shape, ...]:
    left, top, width = area.x + PAD, area.y, area.width - 2 * PAD
    name, value, note, tone, _ = readout.headline
    time = "" if readout.time == value else readout.time
    shapes: list[Shape] = [
        label(left, top + 30, name),
        fitted(canvas, Text(left, top + 68, value, 32, TEXT, True), width),
        fitted(canvas, Text(left, top + 92, note, 13, PRISM.note_color(tone)), width),
        *progress_bar(left, top + 190, width, readout.progress),
        fitted(canvas, Text(left, top + 216, readout.progress_note, 13, SECONDARY), width),
        fitted(canvas, Text(left, top + 270, time, 17, TEXT), 60),
        Text(left + width, top + 270, readout.pace, 13, SECONDARY, align="right"),
    ]
    for x, figure in zip((left, left + 90), readout.pair, strict=True):
        shapes.append(label(x, top + 140, figure.label))
        shapes.append(fitted(canvas, Text(x, top + 174, figure.value, 28, TEXT, True), 76))
    return tuple(shapes)
