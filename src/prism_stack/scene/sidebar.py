"""Hold and next in one narrow column, for a phone and for the review."""

from functools import lru_cache

from prism_stack.app.outputs.frame import Field
from prism_stack.scene.blocks import piece_at
from prism_stack.scene.draw import Area, Shape
from prism_stack.scene.lettering import label
from prism_stack.scene.parts import panel

_HEAD, _GAP = 30, 6
_LARGEST_CELL = 16


def hold_box(area: Area) -> Area:
    """The most that the hold box takes of a sidebar."""
    return area._replace(height=_HEAD + 4 * _cell_size(area))


def _cell_size(area: Area) -> float:
    return min((area.width - 6) // 4, _LARGEST_CELL)


def draw_sidebar(field: Field, area: Area, high_contrast: bool) -> tuple[Shape, ...]:
    view = field.view
    held = (view.hold or "",) if field.rules.has_hold else ()
    return _panels(area, held, view.can_hold, view.next, high_contrast)


@lru_cache(maxsize=2)
def _panels(
    area: Area, held: tuple[str, ...], can_hold: bool, queue: tuple[str, ...], contrast: bool
) -> tuple[Shape, ...]:
    shapes: list[Shape] = []
    x, y, cell = area.center_x, area.y, _cell_size(area)
    pitch = min((area.height - 2 * _HEAD - _GAP) // max(len(held + queue), 1), 4 * cell)
    for name, kinds, spent in (("Hold", held, not can_hold), ("Next", queue, False)):
        if kinds:
            card = Area(area.x, y, area.width, _HEAD + len(kinds) * pitch)
            shapes += [panel(card), label(x, y + 22, name, "center")._replace(spacing=1)]
            shapes += [
                piece_at(kind, x, y + _HEAD - 2 + (place + 0.5) * pitch, cell, contrast, spent)
                for place, kind in enumerate(kinds)
                if kind
            ]
            y = card.bottom + _GAP
    return tuple(shapes)
