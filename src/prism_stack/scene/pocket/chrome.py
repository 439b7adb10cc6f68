"""What surrounds every screen: hints, notices, the corner button and the mark of muted sound."""

from collections.abc import Sequence
from functools import lru_cache

from prism_stack.app.inputs.events import CORNER
from prism_stack.app.outputs.frame import Display, Notice
from prism_stack.app.outputs.page import Hint
from prism_stack.scene.draw import Area, Shape, Sprite, Stamp, Target
from prism_stack.scene.lettering import at_most
from prism_stack.scene.pocket.font import LINE, lines_of, width_of, write
from prism_stack.scene.pocket.layout import PocketLayout
from prism_stack.scene.pocket.pixels import INK, LILAC, PAPER, picture, slab

_HINT_GAP = 7
_NOTICE_ROOM = 2048  # the most that notices show, in pixels of lettering
_NOTICE_LINE = LINE - 1
CORNER_SIDE = 20
_SILENCE = """
    .###############. #ooooooooooooooo# #oooo#oooooooooo# #ooo##ooo#ooo#oo# #o####oooo#o#ooo#
    #o####ooooo#oooo# #o####oooo#o#ooo# #ooo##ooo#ooo#oo# #oooo#oooooooooo# #ooooooooooooooo#
    .###############.
"""
_MUTED = picture(_SILENCE.split())


def muted(layout: PocketLayout) -> Stamp:
    return Stamp(_MUTED, 93, 4) if layout.is_upright else Stamp(_MUTED, 2, 2)


def corner_button(layout: PocketLayout, does: str) -> tuple[list[Shape], Target]:
    area = Area(layout.width - CORNER_SIDE, 0, CORNER_SIDE, CORNER_SIDE)
    # The square picture has less room above its cards.
    face = Area(area.x + 1, 1, 18, 17 if layout.is_upright else 14)
    sign = {"pause": "‖", "back": "←", "menu": "≡"}[does]
    label = write(face.center_x, face.y + (face.height - 7) // 2, sign, INK, "center")
    return [*slab(face, INK), *slab(face.grown(-1), PAPER), label], Target(area, CORNER)


def footer(layout: PocketLayout, display: Display, targets: Sequence[Target]) -> list[Stamp]:
    """Hints give way to a notice that needs their room, and a notice to the targets."""
    has_controls = display.field and display.field.replay_controls
    band = [] if has_controls and layout.is_upright else [_hint_band(layout, display.hints)]
    if not display.notices:
        return band
    top = CORNER_SIDE if display.corner else 0
    card = _notice_card(layout, display.notices, top, tuple(target.area for target in targets))
    fits_above = card.y + card.sprite.height <= layout.hem + 3
    return [*band, card] if fits_above else [card]


def _width(hints: tuple[Hint, ...]) -> int:
    return sum(width_of(keys) + 7 + width_of(does) + _HINT_GAP for keys, does in hints) - _HINT_GAP


@lru_cache(maxsize=4)
def _hint_band(layout: PocketLayout, hints: tuple[Hint, ...]) -> Stamp:
    """One line, or two that are as even as can be."""
    lines = [hints]
    if _width(hints) > layout.width - 8:
        cut = min(range(len(hints)), key=lambda n: max(_width(hints[:n]), _width(hints[n:])))
        lines = [hints[:cut], hints[cut:]]
        if max(map(_width, lines)) > layout.width:  # long key names: the last hint is the way out
            return _hint_band(layout, hints[1:])
    shapes: list[Shape] = []
    for number, line in enumerate(lines):
        x, y = (layout.width - _width(line)) // 2, 18 - 7 * len(lines) + 13 * number
        for keys, does in line:
            cap = Area(x, y - 2, width_of(keys) + 4, 11)
            shapes += [*slab(cap, LILAC), write(x + 2, y, keys)]
            shapes.append(write(cap.right + 3, y, does, PAPER))
            x += _width((Hint(keys, does),)) + _HINT_GAP
    return Stamp(Sprite(layout.width, layout.height - layout.hem, shapes), 0, layout.hem)


@lru_cache(maxsize=2)
def _notice_card(
    layout: PocketLayout, notices: tuple[Notice, ...], top: int, taken: tuple[Area, ...]
) -> Stamp:
    """It hangs from the floor. If that would cover what is `taken`, it goes where most fits."""
    texts = (f"! {text}" if is_warning else text for text, is_warning in reversed(notices))
    lines = [line for text in texts for line in lines_of(text, layout.width - 10)]
    lines = at_most(lines, _NOTICE_ROOM // layout.width)
    lowest = max((area.bottom + 1 for area in taken), default=0)
    highest = min((area.y - 1 for area in taken), default=layout.height)
    above, below = (
        int(room - 6) // _NOTICE_LINE for room in (highest - top, layout.height - lowest)
    )
    hangs = below >= min(len(lines), above)
    lines = at_most(lines, max(below if hangs else above, 1))
    area = Area(0, 0, max(map(width_of, lines)) + 10, len(lines) * _NOTICE_LINE + 6)
    shapes = slab(area, INK) + slab(area.grown(-1), PAPER)
    shapes += [write(5, 3 + number * _NOTICE_LINE, line) for number, line in enumerate(lines)]
    y = min(max(layout.floor + 1, lowest), layout.height - area.height) if hangs else top
    return Stamp(Sprite(area.width, area.height, shapes), (layout.width - area.width) // 2, y)
