"""The backdrops, a quilted wall and a town at night, and the logo."""

from collections.abc import Iterator
from functools import lru_cache

from prism_stack.scene.draw import Area, Box, Shape, Sprite, Stamp
from prism_stack.scene.pocket.font import write
from prism_stack.scene.pocket.pixels import INK, LILAC, PAPER, SHADE, SIDE, picture, slab, stitches
from prism_stack.scene.pocket.tiles import CELL, row_of

FLOOR = 204
HEM = 226  # where the band for hints begins
_BRICKS = ("-------+-------+", *["+++++++#+++++++#"] * 3, "#" * 16)
_SPRIG = "..o.. .o.o. o...o .o.o. ..o.."
_MOON = """
    .....oooo..... ...oooo....... ..oooo........ .oooo......... .oooo.........
    oo-oo......... ooooo......... ooooo......... oooooo........ ooo-ooo......o
    .ooooooo....oo .ooooooooooooo ..oooo-oooooo. ...ooooooooo.. .....ooooo....
"""
_STARS = ((14, 16), (44, 8), (30, 104), (10, 78), (66, 92), (196, 94), (244, 70), (226, 108))
_TWINKLES = ("... .o. ...", ".-. -o- .-.", "..-.. ..o.. -ooo- ..o.. ..-..", ".-. -o- .-.")
_TOWN = (
    "..I.........................L...",
    "..I.......................LLL...",
    "..I..T...................OO.J..I",
    "J.I.TTT..................OO.J..I",
    "JJJOOZZ.L..............T.SSJJZ.I",
    "SS.OO.ZZL.............TTSSOOZZ.I",
    "ISSJJJTLL..............TLLOOZJJJ",
)
_BIG_LETTERS = {
    "P": "######. ####### ##...## ##...## ####### ######. ##..... ##..... ##.....",
    "O": ".#####. ####### ##...## ##...## ##...## ##...## ##...## ####### .#####.",
    "C": ".#####. ####### ##...## ##..... ##..... ##..... ##...## ####### .#####.",
    "K": "##...## ##..### ##.###. #####.. ####... #####.. ##.###. ##..### ##...##",
    "E": "####### ####### ##..... #####.. #####.. ##..... ##..... ####### #######",
    "T": "######. ######. ..##... ..##... ..##... ..##... ..##... ..##... ..##...",
}


def _floor() -> list[Shape]:
    course = picture([row * 17 for row in _BRICKS])
    return [
        Box(0, FLOOR, SIDE, SIDE - FLOOR, INK),
        *(Stamp(course, -4 * (n % 2), FLOOR + 1 + 5 * n) for n in range(4)),
    ]


def wall() -> list[Shape]:
    sprig = picture(_SPRIG.split())
    sprigs = (
        Stamp(sprig, x + y % 32 // 2, y + 4)
        for y in range(0, FLOOR, 16)
        for x in range(2, SIDE, 16)
    )
    return [Box(0, 0, SIDE, SIDE, LILAC), *sprigs, *_floor()]


def _haze(y: int, mark: str) -> Stamp:
    """A dithered band, through which the tone above gives way to that of `mark`."""
    thin, half = f"{mark}...", f"{mark}.{mark}."
    rows = (thin, "....", thin[2:] + thin[:2], "....", half, half[::-1], half, half[::-1])
    tile = picture([row * 4 for row in rows])
    return Stamp(Sprite(SIDE, 8, [Stamp(tile, x, 0) for x in range(0, SIDE, 16)]), 0, y - 8)


def town(high_contrast: bool) -> list[Shape]:
    houses = (
        Stamp(row_of(row, high_contrast), 0, FLOOR - height * CELL)
        for height, row in enumerate(reversed(_TOWN), 1)
    )
    return [
        Box(0, 0, SIDE, SIDE, INK),
        _haze(128, "+"),
        Box(0, 128, SIDE, 40, SHADE),
        _haze(164, "-"),
        Box(0, 164, SIDE, 40, LILAC),
        Stamp(picture(_MOON.split()), 224, 10),
        *_floor(),
        *houses,
        *slab(Area(62, 14, 132, 22), SHADE),
        write(SIDE / 2, 18, "PRISM STACK", PAPER, "center", 2),
        *stitches(37, 86, 184, LILAC),
    ]


@lru_cache(maxsize=4)
def _twinkle(stage: int) -> Sprite:
    return picture(_TWINKLES[stage].split())


def stars(drift_ms: int) -> Iterator[Stamp]:
    for number, (x, y) in enumerate(_STARS):
        star = _twinkle((drift_ms // 450 + number) % len(_TWINKLES))
        yield Stamp(star, x - star.width // 2, y - star.height // 2)


@lru_cache(maxsize=8)
def _big_letter(letter: str) -> Sprite:
    """Light above and lilac below, on a shadow."""
    rows = _BIG_LETTERS[letter].split()
    face = [row.replace("#", "o" if y < 5 else "-") for y, row in enumerate(rows)]
    shadow = picture(rows, 4, SHADE)
    return Sprite(30, 39, [Stamp(shadow, 2, 3), Stamp(picture(face, 4), 0, 0)])


def logo(drift_ms: int) -> Iterator[Stamp]:
    """Now and then a hop runs through the letters."""
    for number, letter in enumerate(_BIG_LETTERS):
        hops = drift_ms // 130 % 26 == number + 8
        yield Stamp(_big_letter(letter), 35 + 32 * number, 43 - 3 * hops)
