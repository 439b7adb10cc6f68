"""What stands beside the well: figures and the kitten on the left, next and hold on the right."""

from collections.abc import Iterator

from prism_stack.app.frame import Field, Readout
from prism_stack.app.wording import call_out
from prism_stack.engine.pieces import EMPTY
from prism_stack.scene.draw import Area, Box, Shape, Stamp
from prism_stack.scene.pocket import kitten
from prism_stack.scene.pocket.font import LINE, lines_of, write, zoom_within
from prism_stack.scene.pocket.pixels import INK, LILAC, PAPER, SHADE, card, slab, stitches
from prism_stack.scene.pocket.tiles import piece_at

_FIGURES = Area(8, 16, 66, 114)
_NEXT = Area(186, 16, 58, 132)
_HOLD = Area(186, 156, 58, 41)
_FIGURE_NAMES = ("LEVEL", "LINES", "SCORE")
_FIGURE_HEIGHT = 32
_LEDGE = 176
_DANGER_ROWS = 5


def furniture() -> list[Shape]:
    shapes = card(_FIGURES)
    for number, name in enumerate(_FIGURE_NAMES):
        y = _FIGURES.y + number * _FIGURE_HEIGHT
        shapes.append(write(_FIGURES.x + 5, y + 5, name, SHADE))
        if number:
            shapes += stitches(_FIGURES.x + 4, y + 1, _FIGURES.width - 8, LILAC)
    for area, name in ((_NEXT, "NEXT"), (_HOLD, "HOLD")):
        shapes += [*card(area), *slab(area._replace(height=13), INK)]
        shapes.append(write(area.center_x, area.y + 3, name, PAPER, "center"))
    return shapes + stitches(_NEXT.x + 4, _NEXT.y + 40, _NEXT.width - 8, LILAC)


def figures(field: Field, readout: Readout) -> Iterator[Stamp]:
    view, right, room = field.view, _FIGURES.right - 5, _FIGURES.width - 10
    for number, value in enumerate((view.level, view.lines, view.score)):
        text, y = f"{value:,}", _FIGURES.y + number * _FIGURE_HEIGHT + 15
        yield write(right, y, text, INK, "right", zoom_within(text, room))
    note = lines_of(readout.headline.note, room + 3)
    for number, line in enumerate(note):
        yield write(
            right + 1, _FIGURES.bottom - 12 - 7 * (len(note) - 1) + 8 * number, line, SHADE, "right"
        )


def pieces_to_come(field: Field, high_contrast: bool) -> Iterator[Stamp]:
    view = field.view
    for place, kind in enumerate(view.next):
        y = _NEXT.y + 26 + 22 * place + 5 * (place > 0)
        yield piece_at(kind, _NEXT.center_x, y, high_contrast)
    if view.hold:
        yield piece_at(view.hold, _HOLD.center_x, _HOLD.y + 26, high_contrast, not view.can_hold)


def onlooker(field: Field, paused: bool, drift_ms: int) -> list[Shape]:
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
    return [*kitten.pocketed(mood, _FIGURES.center_x, _LEDGE), *_bubble(words)]


def _bubble(lines: list[str]) -> Iterator[Shape]:
    if not lines:
        return
    height = len(lines) * LINE + 3
    area = _FIGURES._replace(y=_LEDGE - kitten.CHIN_DEPTH - 2 - height, height=height)
    yield from slab(area, INK)
    yield from (Box(area.center_x - 3 + n, area.bottom + n, 6 - 2 * n, 1, INK) for n in range(3))
    for number, line in enumerate(lines):
        yield write(area.center_x, area.y + 3 + number * LINE, line, PAPER, "center")
