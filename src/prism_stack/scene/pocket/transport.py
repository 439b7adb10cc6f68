"""A replay's controls: a strip in place of the floor, and a keypad under the kitten's chin."""

from collections.abc import Iterator

from prism_stack.app.frame import Handle, Transport
from prism_stack.engine.actions import Action
from prism_stack.scene.buttons import SIGNS
from prism_stack.scene.draw import Area, Box, Shape, Target
from prism_stack.scene.pocket.font import write
from prism_stack.scene.pocket.pixels import INK, LILAC, PAPER, SHADE, SIDE, slab
from prism_stack.scene.pocket.scenery import FLOOR, HEM

_TRACK = Area(25, FLOOR + 5, 223, 2)
_PLAY = Area(4, FLOOR + 3, 15, 17)
_ROW = FLOOR + 12
_STEPPERS = {Handle.PIECE: Area(110, _ROW - 2, 88, 12), Handle.SPEED: Area(202, _ROW - 2, 52, 12)}
_KEYPAD = Area(8, 177, 66, 27)
_SIGNS = SIGNS | {Action.ROTATE_180: "⇅", Action.HOLD: "H"}

TARGETS = (
    Target(_TRACK.grown(4), Handle.TIMELINE, track=_TRACK),
    Target(_PLAY, Handle.PLAY),
    *(
        Target(area._replace(x=x, width=18), handle, step)
        for handle, area in _STEPPERS.items()
        for step, x in ((-1, area.x), (1, area.right - 18))
    ),
)


def controls(transport: Transport) -> Iterator[Shape]:
    yield Box(0, FLOOR, SIDE, HEM - FLOOR, INK)
    yield from slab(_PLAY, PAPER)
    yield write(_PLAY.center_x + 0.5, _PLAY.y + 5, "▶" if transport.paused else "‖", INK, "center")
    done = round(_TRACK.width * transport.done)
    yield Box(*_TRACK, SHADE)
    yield Box(*_TRACK._replace(width=done), PAPER)
    yield from slab(Area(_TRACK.x + done - 2, _TRACK.y - 2, 5, 6), PAPER)
    yield write(_TRACK.x, _ROW, transport.time, PAPER)
    for area, value in zip(_STEPPERS.values(), (transport.piece, transport.speed), strict=True):
        yield write(area.x + 5, _ROW, "◀", LILAC)
        yield write(area.center_x, _ROW, value, PAPER, "center")
        yield write(area.right - 5, _ROW, "▶", LILAC, "right")


def keypad(buttons: tuple[Action, ...], pressed: frozenset[Action]) -> Iterator[Shape]:
    """A pressed key is dark, and sinks onto its shadow."""
    yield from slab(_KEYPAD, INK)
    yield from slab(_KEYPAD.grown(-1), LILAC)
    for number, action in enumerate(buttons):
        row, column = divmod(number, 4)
        key = Area(_KEYPAD.x + 4 + 15 * column, _KEYPAD.y + 3 + 11 * row, 13, 9)
        sunk = key._replace(y=key.y + 1)
        cap, paper, ink = (sunk, INK, PAPER) if action in pressed else (key, PAPER, SHADE)
        yield from slab(sunk, SHADE)
        yield from slab(cap, paper)
        yield write(cap.center_x, cap.y + 1, _SIGNS[action], ink, "center")
