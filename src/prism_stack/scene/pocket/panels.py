"""What stands about the well: figures, the kitten, next and hold."""

from collections.abc import Iterator

from prism_stack.app.outputs.formatting import call_out
from prism_stack.app.outputs.frame import Field, Readout
from prism_stack.engine.pieces import EMPTY
from prism_stack.scene.draw import Area, Box, Shape, Stamp
from prism_stack.scene.pocket import kitten
from prism_stack.scene.pocket.font import LINE, lines_of, width_of, write, zoom_within
from prism_stack.scene.pocket.layout import SQUARE, UPRIGHT, PocketLayout
from prism_stack.scene.pocket.pixels import INK, LILAC, PAPER, SHADE, card, slab, stitches
from prism_stack.scene.pocket.tiles import piece_at

_FIGURES = Area(8, 16, 66, 114)
_BANNER = Area(1, 1, 89, 42)  # the figures of the upright picture
_NEXT = {SQUARE: Area(186, 16, 58, 132), UPRIGHT: Area(93, 81, 35, 113)}
HOLD_BOX = {SQUARE: Area(186, 156, 58, 41), UPRIGHT: Area(93, 43, 35, 35)}
_FIGURE_NAMES = ("LEVEL", "LINES", "SCORE")
_FIGURE_HEIGHT = 32
_LEDGE = 176
_DANGER_ROWS = 5


def furniture(layout: PocketLayout) -> list[Shape]:
    shapes = card(_BANNER) if layout.is_upright else _column_card()
    coming = _NEXT[layout]
    for area, name in ((coming, "NEXT"), (HOLD_BOX[layout], "HOLD")):
        shapes += [*card(area), *slab(area._replace(height=13), INK)]
        shapes.append(write(area.center_x, area.y + 3, name, PAPER, "center"))
    if not layout.is_upright:
        shapes += stitches(coming.x + 4, coming.y + 40, coming.width - 8, LILAC)
    return shapes


def _column_card() -> list[Shape]:
    shapes = card(_FIGURES)
    for number, name in enumerate(_FIGURE_NAMES):
        y = _FIGURES.y + number * _FIGURE_HEIGHT
        shapes.append(write(_FIGURES.x + 5, y + 5, name, SHADE))
        if number:
            shapes += stitches(_FIGURES.x + 4, y + 1, _FIGURES.width - 8, LILAC)
    return shapes


def figures(layout: PocketLayout, field: Field, readout: Readout) -> Iterator[Stamp]:
    return (_banner_figures if layout.is_upright else _column_figures)(field, readout)


def _banner_figures(field: Field, readout: Readout) -> Iterator[Stamp]:
    view, left, right = field.view, _BANNER.x + 4, _BANNER.right - 4
    score = f"{view.score:,}"
    yield write(left, 5, "SCORE", SHADE)
    yield write(right, 5, score, INK, "right", zoom_within(score, right - left - 30))
    yield write(right, 21, readout.headline.note, SHADE, "right")
    yield write(left, 32, f"Level {view.level}")
    yield write(right, 32, f"Lines {view.lines}", INK, "right")


def _column_figures(field: Field, readout: Readout) -> Iterator[Stamp]:
    view, right, room = field.view, _FIGURES.right - 5, _FIGURES.width - 10
    for number, value in enumerate((view.level, view.lines, view.score)):
        text, y = f"{value:,}", _FIGURES.y + number * _FIGURE_HEIGHT + 15
        yield write(right, y, text, INK, "right", zoom_within(text, room))
    note = lines_of(readout.headline.note, room + 3)
    for number, line in enumerate(note):
        yield write(
            right + 1, _FIGURES.bottom - 12 - 7 * (len(note) - 1) + 8 * number, line, SHADE, "right"
        )


def pieces_to_come(layout: PocketLayout, field: Field, high_contrast: bool) -> Iterator[Stamp]:
    view, coming, hold = field.view, _NEXT[layout], HOLD_BOX[layout]
    first, pitch, gap = (23, 19, 2) if layout.is_upright else (26, 22, 5)
    x = int(coming.center_x)
    for place, kind in enumerate(view.next):
        yield piece_at(kind, x, coming.y + first + pitch * place + gap * (place > 0), high_contrast)
    if view.hold:
        yield piece_at(view.hold, x, hold.y + first, high_contrast, not view.can_hold)


def onlooker(layout: PocketLayout, field: Field, paused: bool, drift_ms: int) -> list[Shape]:
    """The kitten follows the game, and calls out clears."""
    words = [line.text for line in call_out(field.recent)[0]]
    mood = kitten.idling(drift_ms)
    if paused:
        mood, words = "asleep", ["z Z z"]
    elif field.view.phase == "over":
        mood, words = "sad", []
    elif words:
        mood, words = "glad", [" ".join(words[:2]), *words[2:3]]
    elif any(row.strip(EMPTY) for row in field.view.rows[:_DANGER_ROWS]):
        mood = "worried"
    if layout.is_upright:
        return [] if field.replay_controls else _on_the_floor(mood, words)
    return [*kitten.pocketed(mood, _FIGURES.center_x, _LEDGE), *_bubble(words)]


def _on_the_floor(mood: kitten.Mood, lines: list[str]) -> list[Shape]:
    shapes: list[Shape] = [kitten.peeking(mood, 111, UPRIGHT.floor)]
    if lines:
        words = " ".join(lines)
        width = width_of(words) + 10
        area = Area(UPRIGHT.width - 3 - width, UPRIGHT.floor + 5, width, LINE + 3)
        shapes += [*slab(area, PAPER), write(area.center_x, area.y + 3, words, INK, "center")]
    return shapes


def _bubble(lines: list[str]) -> Iterator[Shape]:
    if not lines:
        return
    height = len(lines) * LINE + 3
    area = _FIGURES._replace(y=_LEDGE - kitten.CHIN_DEPTH - 2 - height, height=height)
    yield from slab(area, INK)
    yield from (Box(area.center_x - 3 + n, area.bottom + n, 6 - 2 * n, 1, INK) for n in range(3))
    for number, line in enumerate(lines):
        yield write(area.center_x, area.y + 3 + number * LINE, line, PAPER, "center")
