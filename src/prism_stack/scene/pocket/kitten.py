"""The kitten that lives in the pocket. Its art is the left half, mirrored."""

from functools import lru_cache

from prism_stack.app.outputs.widgets import Mood
from prism_stack.scene.draw import Sprite, Stamp
from prism_stack.scene.pocket.pixels import picture

_BROW = """
    ....##............
    ...#oo#...........
    ...#o-o#..........
    ...#o--o#.........
    ...#o---o#########
    ...#o---oooo++oo++
    ...#o-oooooo++oo++
    ...#oooooooooooo++
    ..#ooooooooooooooo
"""
_EYES: dict[Mood, str] = {
    "awake": "ooooo o###o o#o#o o###o o###o",
    "asleep": "ooooo ooooo ooooo #ooo# o###o",
    "glad": "ooooo oo#oo o#o#o #ooo# ooooo",
    "worried": "o###o #ooo# #o#o# #ooo# o###o",
    "sad": "ooo#o o##oo ooooo ##### o++oo",
}
_CHIN = """
    ###oo---ooooooooo#
    ..#oo---oooooo#oo#
    ###oooooooooooo##o
    ...#oooooooooooooo
    ....#o####oooooooo
    .....#oooo########
    .....#oooo#.......
    .....#o-o-#.......
    ......####........
"""
_POCKET = """
    .#####################
    #---------------------
    #-oo-oo-oo-oo-oo-oo-oo
    #---------------------
    #---------------------
    .#####################
    .#++++++++++++++++++++
    .#+o++++++++++++++++++
    .#+o++++++++++++++++++
    .#++++++++++++++--++++
    .#+o+++++++++++-oo-++-
    .#+o+++++++++++-ooo--o
    .#+++++++++++++-oooooo
    .#+o++++++++++++-ooooo
    .#+o+++++++++++++-oooo
    .#++++++++++++++++-ooo
    .#++o++++++++++++++-oo
    ..#++o++++++++++++++-o
    ...##++oo++++++++++++-
    .....###++oo++++++++++
    ........###++oo+++++++
    ...........###++oo+oo+
    ..............###+++++
    .................#####
"""
CHIN_DEPTH = 19  # from the tips of the ears to the ledge that the paws hang over
_BLINK_EVERY_MS, _BLINK_MS = 3400, 160


def _mirrored(rows: list[str], zoom: int) -> Sprite:
    return picture([row + row[::-1] for row in rows], zoom)


def idling(drift_ms: int) -> Mood:
    return "asleep" if drift_ms % _BLINK_EVERY_MS >= _BLINK_EVERY_MS - _BLINK_MS else "awake"


@lru_cache(maxsize=16)
def _head(mood: Mood, zoom: int) -> Sprite:
    eyes = [f"..#ooooo{row}ooooo" for row in _EYES[mood].split()]
    return _mirrored([*_BROW.split(), *eyes, *_CHIN.split()], zoom)


@lru_cache(maxsize=2)
def _pocket(zoom: int) -> Sprite:
    return _mirrored(_POCKET.split(), zoom)


def peeking(mood: Mood, x: float, ledge: float, zoom: int = 1) -> Stamp:
    """The kitten looks over a ledge, with its nose at `x`."""
    head = _head(mood, zoom)
    return Stamp(head, x - head.width // 2, ledge - CHIN_DEPTH * zoom)


def pocketed(mood: Mood, x: float, ledge: float, zoom: int = 1) -> list[Stamp]:
    pocket = _pocket(zoom)
    return [Stamp(pocket, x - pocket.width // 2, ledge), peeking(mood, x, ledge, zoom)]
