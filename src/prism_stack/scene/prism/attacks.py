"""An attack in flight: a gem that arcs from one well of a match to the other."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from prism_stack.app.outputs.medal import Medal
from prism_stack.app.outputs.widgets import WellView
from prism_stack.engine.events import Attacked
from prism_stack.scene import gems
from prism_stack.scene.draw import Box, Glow, Point, Shape, Sprite, Stamp, Text
from prism_stack.scene.geometry import Area
from prism_stack.scene.palette import PIECES, WHITE, faded, mix

_FLIGHT_MS = 420  # it lands just before its rows are ready
_TRAIL_DOTS = 10
_TRAIL_LENGTH = 0.5  # as a share of the whole flight
_GEM_SIDE = 30


def flying_attacks(wells: Sequence[tuple[WellView, Area]]) -> Iterator[Shape]:
    """Draw the attacks that each of two wells has just sent to the other.

    The gem lands at the nearer wall, level with the top of the meter, and so hides no stack.
    """
    if any(well.is_thumbnail for well, _ in wells):
        return  # the wells touch
    for (sender, source), (receiver, target) in zip(wells, reversed(wells), strict=True):
        for event, age_ms in sender.field.recent:
            if isinstance(event, Attacked) and event.sent and age_ms < _FLIGHT_MS:
                goes_right = source.x < target.x
                start = source.right if goes_right else source.x, source.y + source.height * 0.8
                rows = receiver.field.rules.well.height
                filled = min(sum(receiver.field.view.incoming), rows) / rows
                end_x = target.x - _GEM_SIDE if goes_right else target.right + _GEM_SIDE / 2
                end = end_x, target.bottom - target.height * filled
                yield from _flight(start, end, age_ms / _FLIGHT_MS, event.sent, sender.tint)


def _flight(start: Point, end: Point, done: float, rows: int, tint: str) -> Iterator[Shape]:
    def position(share: float) -> Point:
        lift = abs(end[0] - start[0]) * share * (1 - share)
        x, y = (low + (high - low) * share for low, high in zip(start, end, strict=True))
        return round(x), round(y - lift)

    for number in range(_TRAIL_DOTS, 0, -1):
        if (share := done - _TRAIL_LENGTH * number / _TRAIL_DOTS) > 0:
            (x, y), dot = position(share), _dot(PIECES[tint], 1 - number / (_TRAIL_DOTS + 1))
            yield Stamp(dot, x - dot.width // 2, y - dot.height // 2)
    (x, y), head = position(done), _head(PIECES[tint])
    yield Stamp(head, x - head.width // 2, y - head.height // 2)
    yield Text(x, y - _GEM_SIDE, str(rows), 26, WHITE, "heavy", "center")


@lru_cache(maxsize=32)
def _dot(color: str, strength: float) -> Sprite:
    side = 2 * round(2 + 8 * strength)
    return Sprite(side, side, [Box(0, 0, side, side, faded(color, 0.1 + strength / 2), side / 2)])


@lru_cache(maxsize=4)
def _head(color: str) -> Sprite:
    side = 3 * _GEM_SIDE
    glow = Glow(side / 2, side / 2, side / 2, side / 2, mix(color, WHITE, 0.3))
    return Sprite(
        side, side, [glow, Stamp(gems.gem(Medal.SILVER, _GEM_SIDE), _GEM_SIDE, _GEM_SIDE)]
    )
