"""The backdrops, a quilted wall and a town at night, and the logo."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from prism_stack.scene.draw import Box, Shape, Sprite, Stamp
from prism_stack.scene.geometry import Area, Size
from prism_stack.scene.pocket.font import write
from prism_stack.scene.pocket.pixels import INK, LILAC, PAPER, SHADE, picture, slab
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


_SPRIG_PITCH = 16


def _tiled(tile: Sprite, area: Area) -> Iterator[Stamp]:
    for y in range(int(area.y), ceil(area.bottom), int(tile.height)):
        for x in range(int(area.x), ceil(area.right), int(tile.width)):
            yield Stamp(tile, x, y)


def _floor(size: Size, top: float) -> list[Shape]:
    """Two courses of bricks, over the plain ground on which the key bar is written."""
    courses = picture(
        [*(row * 2 for row in _BRICKS), *(row[4:] + row + row[:4] for row in _BRICKS)]
    )
    bricks = Area(0, top + 1, size.width, courses.height)
    ground = Box(0, top, size.width, size.height - top + 1, LILAC), Box(0, top, size.width, 1, INK)
    return [*ground, *_tiled(courses, bricks)]


@lru_cache(maxsize=2)
def wall(size: Size, floor: float | None, plain: tuple[Area, ...]) -> Sprite:
    """Quilted wallpaper, perhaps down to a floor. It is left `plain` behind the widgets."""
    sprig = picture(_SPRIG.split())
    places = (
        Area(x + row % 2 * _SPRIG_PITCH // 2, 4 + row * _SPRIG_PITCH, sprig.width, sprig.height)
        for row in range(ceil(size.height / _SPRIG_PITCH))
        for x in range(2, ceil(size.width), _SPRIG_PITCH)
    )
    sprigs = (Stamp(sprig, each.x, each.y) for each in places if not any(map(each.overlaps, plain)))
    shapes: list[Shape] = [Box(0, 0, *size, LILAC), *sprigs]
    return Sprite(*size, shapes if floor is None else shapes + _floor(size, floor))


def _haze(y: float, mark: str, width: float) -> Iterator[Stamp]:
    """A dithered band above `y`, through which the tone above gives way to that of `mark`."""
    thin, half = f"{mark}...", f"{mark}.{mark}."
    rows = (thin, "....", thin[2:] + thin[:2], "....", half, half[::-1], half, half[::-1])
    return _tiled(picture([row * 8 for row in rows]), Area(0, y - 8, width, 8))


@lru_cache(maxsize=1)
def town(size: Size, floor: float, high_contrast: bool) -> Sprite:
    """A street at night, with houses of blocks at both its ends."""
    width = size.width
    shapes: list[Shape] = [
        Box(0, 0, *size, INK),
        *_haze(floor - 76, "+", width),
        Box(0, floor - 76, width, 40, SHADE),
        *_haze(floor - 40, "-", width),
        Box(0, floor - 40, width, 40, LILAC),
        Stamp(picture(_MOON.split()), 12, 24),
        *_floor(size, floor),
    ]
    half = min(int(width) // CELL // 2, len(_TOWN[0]) // 2)
    for height, row in enumerate(reversed(_TOWN), 1):
        y = floor - height * CELL
        shapes.append(Stamp(row_of(row[:half], high_contrast), 0, y))
        shapes.append(Stamp(row_of(row[-half:], high_contrast), int(width) - half * CELL, y))
    return Sprite(*size, shapes)


@lru_cache(maxsize=4)
def _twinkle(stage: int) -> Sprite:
    return picture(_TWINKLES[stage].split())


def stars(width: float, drift_ms: int) -> Iterator[Stamp]:
    for number, (x, y) in enumerate(_STARS):
        star = _twinkle((drift_ms // 450 + number) % len(_TWINKLES))
        yield Stamp(star, x * width // 256 - star.width // 2, y - star.height // 2)


@lru_cache(maxsize=16)
def _big_letter(letter: str, zoom: int) -> Sprite:
    """Light above and lilac below, on a shadow."""
    rows = _BIG_LETTERS[letter].split()
    face = [row.replace("#", "o" if y < 5 else "-") for y, row in enumerate(rows)]
    shadow = Stamp(picture(rows, zoom, SHADE), zoom // 2, zoom - 1)
    return Sprite(7 * zoom + 2, 9 * zoom + 3, [shadow, Stamp(picture(face, zoom), 0, 0)])


def logo(area: Area, zoom: int) -> Iterator[Shape]:
    """The game's name on a sign, over the word POCKET."""
    sign = area.centered(80, area.height).split_at_y(15)[0]
    yield from slab(sign, SHADE)
    yield write(sign.center_x, sign.y + 4, "PRISM STACK", PAPER, "center")
    word = area.centered(8 * zoom * len(_BIG_LETTERS), area.height)
    for number, letter in enumerate(_BIG_LETTERS):
        yield Stamp(_big_letter(letter, zoom), word.x + 8 * zoom * number, sign.bottom + 5)
