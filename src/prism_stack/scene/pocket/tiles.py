"""Blocks of 8 by 8 pixels, each kind in its own pattern, and what is built of them."""

from functools import lru_cache

from prism_stack.engine.pieces import EMPTY
from prism_stack.scene.blocks import spawn_cells
from prism_stack.scene.draw import Sprite, Stamp
from prism_stack.scene.pocket.pixels import picture

CELL = 8
FILLER = "X"
# What lies inside a block's dark edge. None is mostly paper, or it would pass for a hole.
_PATTERNS = {
    "I": "ooooooo ------- +++++++ ------- +++++++ ------- -------",
    "O": "ooooooo o-----o o-###-o o-###-o o-###-o o-----o ooooooo",
    "T": "+##-##+ ##-o-## #-ooo-# -ooooo- #-ooo-# ##-o-## +##-##+",
    "S": "--++--+ -++--++ ++--++- +--++-- --++--+ -++--++ ++--++-",
    "Z": "+++++++ +oo+oo+ +o-+o-+ +++++++ +oo+oo+ +o-+o-+ +++++++",
    "J": "------+ -+++++# -+++++# -+++++# -+++++# -+++++# +######",
    "L": "------- -++-++- -+++++- -+++++- --+++-- ---+--- -------",
    FILLER: "oooooo- o-----+ o-#-#-+ o-----+ o--#--+ o-----+ -++++++",
}
_LETTERED = {
    "I": "##### ..#.. ..#.. ..#.. #####",
    "O": ".###. #...# #...# #...# .###.",
    "T": "##### ..#.. ..#.. ..#.. ..#..",
    "S": ".#### #.... .###. ....# ####.",
    "Z": "##### ...#. ..#.. .#... #####",
    "J": "....# ....# ....# #...# .###.",
    "L": "#.... #.... #.... #.... #####",
    FILLER: "#...# .#.#. ..#.. .#.#. #...#",
}
_GHOST = "+.+.+.+ ....... +.....+ ....... +.....+ ....... +.+.+.+"
_THICK_GHOST = "##.#.## ##.#.## ....... ##...## ....... ##.#.## ##.#.##"
_SPENT = picture(["+" * 9, *["+-------+"] * 7, "+" * 9])  # a held piece that must wait


@lru_cache(maxsize=32)
def block(letter: str, high_contrast: bool) -> Sprite:
    """Nine pixels square, edged all round: neighbours share the edge between them."""
    rows, edge = _PATTERNS[letter].split(), "#"
    if high_contrast:
        light = _LETTERED[letter].translate(str.maketrans("#.", "o#"))
        rows, edge = ["#" * 7, *(f"#{row}#" for row in light.split()), "#" * 7], "+"
    return picture([edge * 9, *(edge + row + edge for row in rows), edge * 9])


@lru_cache(maxsize=2)
def ghost(high_contrast: bool) -> Sprite:
    rows = (_THICK_GHOST if high_contrast else _GHOST).split()
    return picture([".", *(f".{row}" for row in rows)])


@lru_cache(maxsize=128)
def row_of(letters: str, high_contrast: bool) -> Sprite:
    blocks = [
        Stamp(block(letter, high_contrast), x * CELL, 0)
        for x, letter in enumerate(letters)
        if letter != EMPTY
    ]
    return Sprite(len(letters) * CELL + 1, CELL + 1, blocks)


@lru_cache(maxsize=32)
def _piece(letter: str, high_contrast: bool, spent: bool) -> Sprite:
    tile = _SPENT if spent else block(letter, high_contrast)
    stamps = [Stamp(tile, x * CELL, y * CELL) for x, y in spawn_cells(letter)]
    return Sprite(max(s.x for s in stamps) + 9, max(s.y for s in stamps) + 9, stamps)


def piece_at(letter: str, x: float, y: float, high_contrast: bool, spent: bool = False) -> Stamp:
    """A whole piece, lying as it appears, centred on (x, y)."""
    sprite = _piece(letter, high_contrast, spent)
    return Stamp(sprite, x - sprite.width // 2, y - sprite.height // 2)
