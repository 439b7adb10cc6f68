"""A replay's controls: a strip in place of the floor, and a keypad beside the well."""

from collections.abc import Iterator
from typing import NamedTuple

from prism_stack.app.outputs.frame import ReplayControl, ReplayControls
from prism_stack.engine.actions import Action
from prism_stack.scene.buttons import SIGNS
from prism_stack.scene.draw import Area, Box, Shape, Target
from prism_stack.scene.pocket.font import write
from prism_stack.scene.pocket.layout import SQUARE, UPRIGHT, PocketLayout
from prism_stack.scene.pocket.pixels import INK, LILAC, PAPER, SHADE, slab

_SIGNS = SIGNS | {Action.ROTATE_180: "⇅", Action.HOLD: "H"}


class _Places(NamedTuple):
    track: Area
    reach: int  # how far from the track a pointer still finds it
    play: Area
    time: tuple[int, int]
    piece: Area
    speed: Area
    keypad: Area
    keys_across: int


_PLACES = {
    SQUARE: _Places(
        track=Area(25, 209, 223, 2),
        reach=4,
        play=Area(4, 207, 15, 17),
        time=(25, 216),
        piece=Area(110, 214, 88, 12),
        speed=Area(202, 214, 52, 12),
        keypad=Area(8, 177, 66, 27),
        keys_across=4,
    ),
    UPRIGHT: _Places(
        track=Area(7, 241, 116, 2),
        reach=7,
        play=Area(4, 265, 26, 15),
        time=(5, 254),
        piece=Area(34, 265, 94, 15),
        speed=Area(76, 250, 52, 15),
        keypad=Area(93, 197, 37, 38),
        keys_across=3,
    ),
}


def targets(layout: PocketLayout) -> Iterator[Target]:
    places = _PLACES[layout]
    yield Target(places.track.grown(places.reach), ReplayControl.TIMELINE, track=places.track)
    yield Target(places.play, ReplayControl.PLAY)
    for handle, area in ((ReplayControl.PIECE, places.piece), (ReplayControl.SPEED, places.speed)):
        for step, x in ((-1, area.x), (1, area.right - 18)):
            yield Target(area._replace(x=x, width=18), handle, step)


def controls(layout: PocketLayout, replay_controls: ReplayControls) -> Iterator[Shape]:
    places = _PLACES[layout]
    track, play = places.track, places.play
    yield Box(0, layout.floor, layout.width, layout.hem - layout.floor, INK)
    yield from slab(play, PAPER)
    sign = "▶" if replay_controls.paused else "‖"
    yield write(play.center_x + 0.5, play.y + (play.height - 7) // 2, sign, INK, "center")
    done = round(track.width * replay_controls.done)
    yield Box(*track, SHADE)
    yield Box(*track._replace(width=done), PAPER)
    yield from slab(Area(track.x + done - 2, track.y - 2, 5, 6), PAPER)
    yield write(*places.time, replay_controls.time, PAPER)
    for area, value in (
        (places.piece, replay_controls.piece),
        (places.speed, replay_controls.speed),
    ):
        y = area.y + (area.height - 7) // 2
        yield write(area.x + 5, y, "◀", LILAC)
        yield write(area.center_x, y, value, PAPER, "center")
        yield write(area.right - 5, y, "▶", LILAC, "right")


def keypad(
    layout: PocketLayout, buttons: tuple[Action, ...], pressed: frozenset[Action]
) -> Iterator[Shape]:
    """A pressed key is dark, and sinks onto its shadow."""
    pad, across = _PLACES[layout].keypad, _PLACES[layout].keys_across
    pitch = (pad.width - 4) // across
    left = pad.x + (pad.width - pitch * across) // 2 + 1
    yield from slab(pad, INK)
    yield from slab(pad.grown(-1), LILAC)
    for number, action in enumerate(buttons):
        row, column = divmod(number, across)
        key = Area(left + pitch * column, pad.y + 3 + 11 * row, pitch - 2, 9)
        sunk = key._replace(y=key.y + 1)
        cap, paper, ink = (sunk, INK, PAPER) if action in pressed else (key, PAPER, SHADE)
        yield from slab(sunk, SHADE)
        yield from slab(cap, paper)
        yield write(cap.center_x, cap.y + 1, _SIGNS[action], ink, "center")
