"""The play field's layout: the well, with hold, figures, call-outs and next around it."""

from collections.abc import Iterator
from functools import lru_cache

from prism_stack.app.frame import Field, Readout
from prism_stack.app.wording import CALL_OUT_MS, call_out
from prism_stack.scene.blocks import piece_at
from prism_stack.scene.draw import Area, Box, Canvas, Shape, Text
from prism_stack.scene.lettering import fitted, label
from prism_stack.scene.palette import (
    ACCENT,
    GOOD,
    PANEL,
    PANEL_EDGE,
    PIECES,
    SECONDARY,
    TEXT,
    TONES,
    WARNING,
    WELL,
    faded,
)
from prism_stack.scene.well import RIM, draw_well, well_within
from prism_stack.storage.settings import Settings

_MARGIN = 20
_FADE_MS = 500
# size, colour, letter spacing
_CALL_OUT_STYLES = {
    "streak": (13, WARNING, 1.5),
    "spin": (30, PIECES["T"], 1),
    "quad": (34, PIECES["I"], 1),
    "clear": (22, TEXT, 1),
    "points": (17, SECONDARY, 0),
    "level": (15, GOOD, 1.5),
}


class PlayLayout:
    def __init__(self, canvas: Canvas) -> None:
        self.well = Area(canvas.width / 2 - 160, 80, 320, 640)
        frame = self.well.grown(RIM)
        self.hold = Area(frame.x - 224, frame.y, 200, 140)
        self.figures = Area(self.hold.x, frame.bottom - 300, 200, 300)
        self.next = Area(frame.right + 24, frame.y, 200, 450)
        self.spare = Area(self.next.x + 130, self.next.bottom + 16, 310, frame.height - 466)
        self.first_tool = Area(self.next.x, self.spare.y, 118, 56)
        self.transport = self.spare._replace(x=self.next.x, width=410)
        self.spare_in_a_replay = Area(self.next.right + 16, frame.y, 224, self.next.height)


play_layout = lru_cache(maxsize=1)(PlayLayout)


def panel(area: Area) -> Box:
    return Box(*area, PANEL, 14, PANEL_EDGE)


def _rule(area: Area, y: float) -> Box:
    return Box(area.x + _MARGIN, area.y + y, area.width - 2 * _MARGIN, 1, PANEL_EDGE)


def furniture(canvas: Canvas, has_hold: bool, previews: int) -> list[Shape]:
    """Draw what never changes during play, for the backdrop."""
    layout = play_layout(canvas)
    shapes: list[Shape] = [panel(layout.figures), *(_rule(layout.figures, y) for y in (112, 234))]
    if has_hold:
        shapes += [panel(layout.hold), label(layout.hold.x + _MARGIN, layout.hold.y + 30, "Hold")]
    if previews:
        shapes.append(panel(layout.next if previews > 1 else layout.next._replace(height=140)))
        shapes.append(label(layout.next.x + _MARGIN, layout.next.y + 30, "Next"))
    if previews > 1:
        shapes.append(_rule(layout.next, 134))
    return shapes


def draw_play(canvas: Canvas, field: Field, readout: Readout, settings: Settings) -> list[Shape]:
    layout, view = play_layout(canvas), field.view
    shapes = [
        *_figures(canvas, layout.figures, readout),
        *_pieces_to_come(layout, view.hold, view.can_hold, view.next, settings.high_contrast),
    ]
    between = Area(layout.hold.x, layout.hold.bottom, 200, layout.figures.y - layout.hold.bottom)
    shapes += call_out_lines(canvas, field, between, settings.reduced_motion)
    return shapes + draw_well(field, well_within(layout.well, field.rules.well), settings)


@lru_cache(maxsize=2)
def _pieces_to_come(
    layout: PlayLayout, held: str | None, can_hold: bool, queue: tuple[str, ...], contrast: bool
) -> tuple[Shape, ...]:
    shapes = []
    if held:
        color = "" if can_hold else PIECES["X"]
        shapes.append(piece_at(held, layout.hold.center_x, layout.hold.y + 84, 28, contrast, color))
    for place, kind in enumerate(queue):
        y, cell = (106 + place * 74, 22) if place else (82, 28)
        shapes.append(piece_at(kind, layout.next.center_x, layout.next.y + y, cell, contrast))
    return tuple(shapes)


@lru_cache(maxsize=2)
def _figures(canvas: Canvas, area: Area, readout: Readout) -> tuple[Shape, ...]:
    left, top, width = area.x + _MARGIN, area.y, area.width - 2 * _MARGIN
    headline = readout.headline
    time = "" if readout.time == headline.value else readout.time
    note_color = SECONDARY if headline.tone == "plain" else TONES[headline.tone]
    shapes: list[Shape] = [
        label(left, top + 30, headline.label),
        fitted(canvas, Text(left, top + 68, headline.value, 32, TEXT, True), width),
        fitted(canvas, Text(left, top + 92, headline.note, 13, note_color), width),
        Box(left, top + 190, width, 6, WELL, 3),
        fitted(canvas, Text(left, top + 216, readout.progress_note, 13, SECONDARY), width),
        fitted(canvas, Text(left, top + 270, time, 17, TEXT), 64),
        Text(left + width, top + 270, readout.pace, 13, SECONDARY, align="right"),
    ]
    if readout.progress:
        shapes.append(Box(left, top + 190, max(width * readout.progress, 6), 6, ACCENT, 3))
    for x, figure in zip((left, left + 90), readout.pair, strict=True):
        shapes.append(label(x, top + 140, figure.label))
        shapes.append(fitted(canvas, Text(x, top + 174, figure.value, 28, TEXT, True), 76))
    return tuple(shapes)


def call_out_lines(canvas: Canvas, field: Field, area: Area, still: bool) -> Iterator[Text]:
    lines, age_ms = call_out(field.recent)
    alpha = (CALL_OUT_MS - age_ms) / _FADE_MS
    slide = 0 if still else 14 * max(1 - age_ms / 140, 0) ** 2
    styles = [_CALL_OUT_STYLES[line.role] for line in lines]
    y = area.center_y - sum(size + 9 for size, _, _ in styles) / 2 - 6
    for line, (size, color, spacing) in zip(lines, styles, strict=True):
        y += size + 9
        bold = line.role != "points"
        text = Text(
            area.right - slide, y, line.text, size, faded(color, alpha), bold, "right", spacing
        )
        yield fitted(canvas, text, area.width + 20)
