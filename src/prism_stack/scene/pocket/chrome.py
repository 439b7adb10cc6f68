"""What surrounds every screen: hints, notices and the mark of muted sound."""

from functools import lru_cache

from prism_stack.app.frame import Notice
from prism_stack.app.page import Hint
from prism_stack.scene.draw import Area, Shape, Sprite, Stamp
from prism_stack.scene.pocket.font import LINE, lines_of, width_of, write
from prism_stack.scene.pocket.pixels import INK, LILAC, PAPER, SIDE, picture, slab
from prism_stack.scene.pocket.scenery import FLOOR, HEM

_HINT_GAP = 7
_NOTICE_LINES = 8
_SILENCE = """
    .###############. #ooooooooooooooo# #oooo#oooooooooo# #ooo##ooo#ooo#oo# #o####oooo#o#ooo#
    #o####ooooo#oooo# #o####oooo#o#ooo# #ooo##ooo#ooo#oo# #oooo#oooooooooo# #ooooooooooooooo#
    .###############.
"""
MUTED = Stamp(picture(_SILENCE.split()), 2, 2)


def footer(hints: tuple[Hint, ...], notices: tuple[Notice, ...], floor_in_use: bool) -> list[Stamp]:
    """Hints give way to a notice that needs their room. One kept off the floor goes to the top."""
    if not notices:
        return [_hint_band(hints)]
    card = _notice_card(notices)
    if floor_in_use:
        card = card._replace(y=1)
    fits_above = card.y + card.sprite.height <= HEM + 3
    return [_hint_band(hints), card] if fits_above else [card]


def _width(hints: tuple[Hint, ...]) -> int:
    return sum(width_of(keys) + 7 + width_of(does) + _HINT_GAP for keys, does in hints) - _HINT_GAP


@lru_cache(maxsize=4)
def _hint_band(hints: tuple[Hint, ...]) -> Stamp:
    """One line, or two that are as even as can be."""
    lines = [hints]
    if _width(hints) > SIDE - 8:
        cut = min(range(len(hints)), key=lambda n: max(_width(hints[:n]), _width(hints[n:])))
        lines = [hints[:cut], hints[cut:]]
        if max(map(_width, lines)) > SIDE:  # long key names: the last hint is the way out
            return _hint_band(hints[1:])
    shapes: list[Shape] = []
    for number, line in enumerate(lines):
        x, y = (SIDE - _width(line)) // 2, 18 - 7 * len(lines) + 13 * number
        for keys, does in line:
            cap = Area(x, y - 2, width_of(keys) + 4, 11)
            shapes += [*slab(cap, LILAC), write(x + 2, y, keys)]
            shapes.append(write(cap.right + 3, y, does, PAPER))
            x += _width((Hint(keys, does),)) + _HINT_GAP
    return Stamp(Sprite(SIDE, SIDE - HEM, shapes), 0, HEM)


@lru_cache(maxsize=2)
def _notice_card(notices: tuple[Notice, ...]) -> Stamp:
    """It hangs from the floor, so only a very long one reaches the well."""
    lines = [
        line
        for text, is_warning in notices
        for line in lines_of(f"! {text}" if is_warning else text, SIDE - 10)[:_NOTICE_LINES]
    ]
    area = Area(0, 0, max(map(width_of, lines)) + 10, len(lines) * (LINE - 1) + 6)
    shapes = slab(area, INK) + slab(area.grown(-1), PAPER)
    shapes += [write(5, 3 + number * (LINE - 1), line) for number, line in enumerate(lines)]
    top = max(min(FLOOR + 1, SIDE - area.height), 0)
    return Stamp(Sprite(area.width, area.height, shapes), (SIDE - area.width) // 2, top)
