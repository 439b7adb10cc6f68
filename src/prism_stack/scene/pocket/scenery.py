"""The backdrops, a quilted wall and a town at night, and the logo."""

from collections.abc import Iterator
from functools import lru_cache

from prism_stack.scene.draw import Area, Box, Shape, Sprite, Stamp
from prism_stack.scene.pocket.font import write
from prism_stack.scene.pocket.layout import SQUARE, PocketLayout
from prism_stack.scene.pocket.pixels import INK, LILAC, PAPER, SHADE, picture, slab, stitches
from prism_stack.scene.pocket.tiles import CELL, row_of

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


def _floor(layout: PocketLayout) -> list[Shape]:
    course = picture([row * 17 for row in _BRICKS])
    courses = enumerate(range(layout.floor + 1, layout.hem - 4, 5))
    return [
        Box(0, layout.floor, layout.width, layout.height - layout.floor, INK),
        *(Stamp(course, -4 * (n % 2), y) for n, y in courses),
    ]


def wall(layout: PocketLayout) -> list[Shape]:
    sprig = picture(_SPRIG.split())
    sprigs = (
        Stamp(sprig, x + y % 32 // 2, y + 4)
        for y in range(0, layout.floor, 16)
        for x in range(2, layout.width, 16)
    )
    return [Box(0, 0, layout.width, layout.height, LILAC), *sprigs, *_floor(layout)]


def _haze(y: int, mark: str, width: int) -> Stamp:
    """A dithered band, through which the tone above gives way to that of `mark`."""
    thin, half = f"{mark}...", f"{mark}.{mark}."
    rows = (thin, "....", thin[2:] + thin[:2], "....", half, half[::-1], half, half[::-1])
    tile = picture([row * 4 for row in rows])
    return Stamp(Sprite(width, 8, [Stamp(tile, x, 0) for x in range(0, width, 16)]), 0, y - 8)


def town(layout: PocketLayout, high_contrast: bool) -> list[Shape]:
    """The narrow picture has the two ends of the street."""
    width, floor, half = layout.width, layout.floor, layout.width // CELL // 2
    houses = (
        Stamp(row_of(row[:half] + row[-half:], high_contrast), 0, floor - height * CELL)
        for height, row in enumerate(reversed(_TOWN), 1)
    )
    zoom, top, rule = (1, 39, 96) if layout.is_upright else (2, 14, 184)
    sign_width = 80 if layout.is_upright else 132
    return [
        Box(0, 0, width, layout.height, INK),
        _haze(floor - 76, "+", width),
        Box(0, floor - 76, width, 40, SHADE),
        _haze(floor - 40, "-", width),
        Box(0, floor - 40, width, 40, LILAC),
        Stamp(picture(_MOON.split()), 14 if layout.is_upright else 224, 10),
        *_floor(layout),
        *houses,
        *slab(Area((width - sign_width) // 2, top, sign_width, 7 * zoom + 8), SHADE),
        write(width / 2, top + 4, "PRISM STACK", PAPER, "center", zoom),
        *stitches((width - rule) // 2 + 1, 86, rule, LILAC),
    ]


@lru_cache(maxsize=4)
def _twinkle(stage: int) -> Sprite:
    return picture(_TWINKLES[stage].split())


def stars(layout: PocketLayout, drift_ms: int) -> Iterator[Stamp]:
    for number, (x, y) in enumerate(_STARS):
        star = _twinkle((drift_ms // 450 + number) % len(_TWINKLES))
        yield Stamp(star, x * layout.width // SQUARE.width - star.width // 2, y - star.height // 2)


@lru_cache(maxsize=16)
def _big_letter(letter: str, zoom: int) -> Sprite:
    """Light above and lilac below, on a shadow."""
    rows = _BIG_LETTERS[letter].split()
    face = [row.replace("#", "o" if y < 5 else "-") for y, row in enumerate(rows)]
    shadow = Stamp(picture(rows, zoom, SHADE), zoom // 2, zoom - 1)
    return Sprite(7 * zoom + 2, 9 * zoom + 3, [shadow, Stamp(picture(face, zoom), 0, 0)])


def logo(layout: PocketLayout, drift_ms: int) -> Iterator[Stamp]:
    """Now and then a hop runs through the letters."""
    zoom, left, top = (2, 18, 62) if layout.is_upright else (4, 35, 43)
    for number, letter in enumerate(_BIG_LETTERS):
        hops = drift_ms // 130 % 26 == number + 8
        yield Stamp(_big_letter(letter, zoom), left + 8 * zoom * number, top - 3 * hops)
