"""The Pocket theme: pixel art in four tones, scaled by whole numbers where the screen allows."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import ceil
from typing import Literal

from prism_stack.app.outputs.frame import Display
from prism_stack.app.outputs.medal import Gem, Medal
from prism_stack.app.outputs.page import Button, Chart, Diagram, Tone
from prism_stack.app.outputs.widgets import CallOut, KeyBar, TextAlign, WellView
from prism_stack.engine.pieces import EMPTY, RUBBLE
from prism_stack.engine.rules import Well
from prism_stack.scene.draw import ALIGNMENTS, Box, Layer, Shape, Sprite, Stamp
from prism_stack.scene.geometry import Area, Size
from prism_stack.scene.pixel_theme import FINGER, Device, PixelTheme, area_of
from prism_stack.scene.pocket import kitten, scenery
from prism_stack.scene.pocket.font import LINE, width_of, write
from prism_stack.scene.pocket.pixels import INK, LILAC, PAPER, SHADE, card, picture, slab
from prism_stack.scene.pocket.tiles import CELL, piece_at
from prism_stack.scene.pocket.well import HEADROOM, WALL, contents, covered, frame
from prism_stack.scene.presenter import ShownBox
from prism_stack.scene.theme import Metrics, Surface, TextStyle, shortened
from prism_stack.scene.widgets.data import shares_of
from prism_stack.scene.widgets.game import compact_lines

# The least picture that each arrangement needs.
_PICTURES = {"wide": Size(256, 240), "upright": Size(144, 262), "low": Size(340, 194)}
_LEAST_ZOOM = 1.25  # by touch, this makes the capitals as high as those of a 12 px font
_DIAGRAM_CELL = 4
_WIDEST_PICTURE = 400
_TWO_LINES_OF_KEYS = 360  # in this width, any key bar fits in two lines
_EXTRA_ROOM = 70  # what a replay's controls or a long notice add to a picture
_TEXT_ZOOMS: dict[TextStyle, int] = {"title": 2, "large": 2, "hero": 3}
_IN_CAPITALS = ("label", "heading", "title")
_DARK_SURFACES = ("chosen", "lit")
_GEM = "...###... .##aab##. #aaaabbb# #aoccccb# #aoccccb# #accccdd# #bbbdddd# .##bdd##. ...###..."
# The tones of a gem's four faces, a to d.
_GEM_TONES: dict[Gem | None, str] = {
    None: "----",
    Medal.BRONZE: "+++#",
    Medal.SILVER: "o--+",
    Medal.GOLD: "ooo-",
}
_PRISM_GEM_TONES = "o+-#"


class PocketTheme(PixelTheme):
    """The look of Pocket's games, menus and replays. One unit is one of its pixels."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self.arrangement = device.arrangement
        self.scale = _zoom(device)
        self.size, safe = device.scaled(self.scale)
        self.area = safe.inset(2, 2)
        if not device.by_touch:
            self.area = safe.centered(
                min(safe.width, _WIDEST_PICTURE), min(safe.height, 256)
            ).inset(2)
        target = ceil(FINGER / self.scale) if device.by_touch else 15
        side, controls = (76, 100) if self.arrangement == "wide" else (86, 2 * target + 36)
        self.metrics = Metrics(
            space=Size(2, 2),
            padding=Size(5, 4),
            control_height=target,
            list_row=target,
            target=target,
            widths={
                "narrow": 100,
                "dialog": 170,
                "menu": 190,
                "page": 330,
                "side": side,
                "controls": controls,
                "pair": 190,
                "front": 306 + side,
                "score": 56,
                "between": controls,
                "thumbnail": side,
            },
            headroom=HEADROOM + 2,
            piece_box=Size(44, 21),
            card_icon=38,
            gem=9,
            award=45,
            chart_height=44,
            key_bar_lines=2 if self.area.width >= _TWO_LINES_OF_KEYS else 3,
            wall=4,
            incoming_meter=4,
        )

    def text_width(self, text: str, style: TextStyle) -> float:
        return width_of(text.upper() if style in _IN_CAPITALS else text) * _TEXT_ZOOMS.get(style, 1)

    def line_height(self, style: TextStyle) -> float:
        return LINE + 7 * (_TEXT_ZOOMS.get(style, 1) - 1)

    def text(
        self,
        area: Area,
        text: str,
        style: TextStyle,
        tone: Tone = "plain",
        align: TextAlign = "left",
        on: Surface = "ground",
    ) -> Iterator[Shape]:
        if not text:
            return
        text = text.upper() if style in _IN_CAPITALS else text
        zoom = max(min(_TEXT_ZOOMS.get(style, 1), int(area.width // max(width_of(text), 1))), 1)
        text = shortened(self, text, "note", area.width)
        color = PAPER if on in _DARK_SURFACES else INK
        if on == "panel" and tone == "quiet":
            color = SHADE
        x, y = area.x + area.width * ALIGNMENTS[align], area.y + (area.height - 7 * zoom) // 2
        yield write(x, y, text, color, align, zoom)

    def surface(self, area: Area, kind: Surface, tint: str = "T") -> Iterable[Shape]:
        if kind == "scrim":
            return ()
        return [Stamp(_surface(Size(area.width, area.height), kind), area.x, area.y)]

    def bar(
        self, area: Area, fraction: float, kind: Literal["meter", "slider", "tab"], on: Surface
    ) -> Iterator[Shape]:
        line, color = area.centered(area.width, 2), PAPER if on in _DARK_SURFACES else INK
        filled, _ = line.split_at_x(int(line.width * min(max(fraction, 0), 1)))
        yield Box(*line, SHADE if kind == "slider" else PAPER)
        if filled.width:
            yield Box(*filled, color)
        if kind == "slider":
            yield Box(filled.right - 1, line.y - 3, 3, 8, color)

    def scroll_bar(self, track: Area, thumb: Area) -> Iterable[Shape]:
        return Box(*track.inset(-0.5), PAPER), Box(*thumb.inset(-0.5), INK)

    def piece(self, area: Area, letter: str, is_spent: bool = False) -> Iterable[Shape]:
        x, y = int(area.center_x), int(area.center_y)
        return [piece_at(letter, x, y, self.device.high_contrast, is_spent)]

    def gem(self, area: Area, medal: Gem | None) -> Iterable[Shape]:
        return [Stamp(_gem(medal, 1), area.x, area.y)]

    def award(self, area: Area, medal: Gem | None) -> Iterator[Shape]:
        """The kitten sits in its pocket, beside any gem that was won."""
        x = int(area.center_x) - (16 if medal else 0)
        yield from kitten.pocketed("glad" if medal else "sad", x, area.y + kitten.CHIN_DEPTH)
        if medal:
            yield Stamp(_gem(medal, 3), x + 24, area.y + 10)

    def plot(self, area: Area, chart: Chart) -> Iterator[Shape]:
        for values, color in ((chart.rival, LILAC), (chart.values, INK)):
            shares = shares_of(chart, values)
            for x in range(0, int(area.width) * len(values) // chart.length, 2):
                number = x * chart.length // int(area.width)
                y = area.bottom - 2 - int(shares[number] * (area.height - 2))
                is_marked = number == chart.marked and color == INK
                yield Box(area.x + x, y, 2, area.bottom - y if is_marked else 2, color)

    def logo_size(self, is_small: bool, room: Size) -> Size:
        """The large logo has the kitten below it, where there is height for that."""
        zoom = 4 if room.width >= 192 and not is_small else 2
        has_kitten = not is_small and self.arrangement != "low"
        return Size(48 * zoom, 24 + 9 * zoom + (104 if has_kitten else 0))

    def logo(self, area: Area, is_small: bool) -> Iterator[Shape]:
        yield from scenery.logo(area, 4 if area.width >= 192 and not is_small else 2)
        if area.height > 96:
            yield from kitten.pocketed("awake", int(area.center_x), area.bottom - 50, 2)

    def well_size(self, well: Well, room: Size) -> Size:
        return Size(well.width * CELL + 1 + 2 * WALL, well.height * CELL + 3)

    def well(self, area: Area, view: WellView) -> Iterator[Shape]:
        walls = frame(self.device.high_contrast)
        left = area.centered(walls.width, area.height).x
        yield Stamp(walls, left, area.y - self.metrics.headroom)
        corner = int(left + WALL), int(area.y)
        if view.is_paused:
            yield covered(*corner)
        else:
            yield from contents(view.field, *corner, self.device)

    def diagram_size(self, columns: int, rows: int, room: Size) -> Size:
        return Size(columns * _DIAGRAM_CELL + 3, rows * _DIAGRAM_CELL + 2)

    def diagram(self, area: Area, diagram: Diagram) -> Iterator[Shape]:
        """The stack is shaded, a piece is dark, and a covered cell or an outline is a dot."""
        yield from (
            Box(*area, INK),
            Box(area.x + 1, area.y, area.width - 2, area.height - 1, PAPER),
        )
        for y, row in enumerate(diagram.rows):
            for x, letter in enumerate(row):
                left, top = area.x + 2 + x * _DIAGRAM_CELL, area.y + 1 + y * _DIAGRAM_CELL
                if letter.isupper():
                    side = _DIAGRAM_CELL - 1
                    yield Box(left, top, side, side, LILAC if letter == RUBBLE else INK)
                elif letter != EMPTY:
                    yield Box(left + 1, top + 1, 1, 1, INK)

    def mascot(self, area: Area, call_out: CallOut) -> Iterable[Shape] | None:
        if call_out.is_compact:
            return None
        x, ledge = int(area.center_x), area.bottom - 25
        shapes: list[Shape] = [*kitten.pocketed(call_out.mood, x, ledge)]
        words = [
            line.text for line in compact_lines(call_out._replace(streaks=()), False) if line.text
        ]
        if words := ["z Z z"] if call_out.mood == "asleep" else words:
            height = len(words) * LINE + 3
            bubble = area._replace(y=ledge - kitten.CHIN_DEPTH - 3 - height, height=height)
            shapes += slab(bubble, INK)
            shapes += [Box(x - 3 + n, bubble.bottom + n, 6 - 2 * n, 1, INK) for n in range(3)]
            for number, line in enumerate(words):
                place = Area(bubble.x, bubble.y + 2 + number * LINE, bubble.width, LINE)
                shapes += self.text(place, line, "note", "plain", "center", "lit")
        return shapes

    def backdrop(self, display: Display, boxes: Sequence[ShownBox]) -> Sprite:
        key_bar = area_of(boxes, KeyBar)
        if display.page and display.page.style == "front":
            street = key_bar.y - 8 if key_bar else self.area.bottom - 8
            return scenery.town(self.size, street, self.device.high_contrast)
        stands_on = area_of(boxes, WellView) if key_bar else None
        is_bare_game = display.field and not display.field.replay_controls
        floor = stands_on.bottom if stands_on and is_bare_game else None
        lettered = tuple(box.area for box in boxes if box.content != "scrim")
        return scenery.wall(self.size, floor, lettered)

    def behind(self, display: Display, boxes: Sequence[ShownBox]) -> Layer:
        """Stars twinkle over the title card."""
        page = display.page
        if page and page.style == "front":
            return tuple(scenery.stars(self.size.width, display.drift_ms))
        return ()

    def in_front(self, display: Display, boxes: Sequence[ShownBox]) -> Layer:
        """The kitten looks over the first button of a menu."""
        first = area_of(boxes, Button)
        if not (first and display.page and display.page.style == "sheet" and first.width > 130):
            return ()
        return (kitten.peeking(kitten.idling(display.drift_ms), first.right - 20, first.y),)


def _zoom(device: Device) -> float:
    """Return the largest zoom that fits and gives each pixel a whole number of the screen's."""
    _, safe = device.scaled(1)
    needed, ratio = _PICTURES[device.arrangement], device.viewport.pixel_ratio
    width, height = needed
    if device.arrangement == "upright":
        height += _EXTRA_ROOM * (device.has_replay_controls + device.has_long_notice)
    elif device.arrangement == "wide":
        width += _EXTRA_ROOM * device.has_replay_controls
    fitting = min(safe.width / width, safe.height / height)
    whole = int(fitting * ratio) / ratio
    is_too_small = whole < _LEAST_ZOOM if device.by_touch else whole == 0
    return fitting if is_too_small else whole


@lru_cache(maxsize=64)
def _surface(size: Size, kind: Surface) -> Sprite:
    area = Area(0, 0, *size)
    if kind in _DARK_SURFACES:
        return Sprite(*size, [*slab(area, PAPER), *slab(area.grown(-1), INK)])
    if kind == "key":
        return Sprite(*size, slab(area, PAPER))
    if kind in ("button", "disabled"):
        return Sprite(
            *size,
            [*slab(area, SHADE), *slab(area.grown(-1), LILAC if kind == "disabled" else PAPER)],
        )
    return Sprite(size.width + 2, size.height + 2, card(area))


@lru_cache(maxsize=16)
def _gem(medal: Gem | None, zoom: int) -> Sprite:
    tones = _GEM_TONES.get(medal, _PRISM_GEM_TONES)
    return picture(_GEM.translate(str.maketrans("abcd", tones)).split(), zoom)
