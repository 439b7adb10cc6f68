"""What Prism and Classic share: their scale, their fonts and their standard lengths."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from math import hypot
from typing import Literal, NamedTuple

from prism_stack.app.outputs.frame import SPECTRUM
from prism_stack.app.outputs.medal import Gem, Medal
from prism_stack.app.outputs.page import Chart, Diagram, QrCode, Tone
from prism_stack.app.outputs.widgets import IncomingMeter, TextAlign
from prism_stack.engine.rules import Well
from prism_stack.scene import gems
from prism_stack.scene.diagram import DIAGRAM_RIM, diagram_sprite
from prism_stack.scene.draw import ALIGNMENTS, Box, Font, Point, Polygon, Shape, Sprite, Stamp, Text
from prism_stack.scene.geometry import Area, Size
from prism_stack.scene.palette import BAD, BLACK, PIECES, TONES, WARNING, WELL, WHITE, faded, mix
from prism_stack.scene.pixel_theme import DESIGN_SIZE, FINGER, Device, PixelTheme
from prism_stack.scene.theme import Metrics, Surface, TextStyle, incoming_rows, shortened
from prism_stack.scene.widgets.data import shares_of

SMALLEST_TEXT = 12
RIM = 3  # the thickness of a well's walls
_CAP_HEIGHT = 0.7  # as a share of a font's size
_LEAST_CELL, _LARGEST_DIAGRAM_CELL = 4, 28
_UPRIGHT_DESIGN_SIZE = Size(600, 1060)  # for a window that is higher than it is wide
_LARGEST_TOUCH_CELL = 44
_SHORT_WELL_ROWS = 14
_PHONE_SIDE = 600  # a screen with a shorter side than this gets the compact lengths
_LEAST_SIDE = 240  # a touch screen smaller than any phone shows a picture that is scaled down
_OXANIUM_EXTRAS = frozenset("×·−‹›…¼½")  # what it has beyond ASCII


class Lettering(NamedTuple):
    """The font of a text style, with its size on a large screen and on a phone."""

    font: Font
    size: int
    compact_size: int
    line_spacing: float
    letter_spacing: float = 0  # as a share of the size
    in_capitals: bool = False


_LETTERINGS: dict[TextStyle, Lettering] = {
    "label": Lettering("display", 14, 12, 1.45, 0.13, True),
    "note": Lettering("text", 14, 12, 1.4),
    "body": Lettering("text", 16, 14, 1.45),
    "button": Lettering("display", 19, 15, 1.3),
    "heading": Lettering("heavy", 22, 16, 1.3, 0.08, True),
    "title": Lettering("heavy", 30, 22, 1.2, 0.08, True),
    "figure": Lettering("heavy", 34, 22, 1.15),
    "large": Lettering("heavy", 50, 30, 1.1),
    "hero": Lettering("heavy", 92, 50, 1.1),
}
_ROOMY = Metrics(
    space=Size(8, 8),
    padding=Size(18, 16),
    control_height=46,
    list_row=FINGER,
    target=FINGER,
    widths={
        "narrow": 300,
        "dialog": 520,
        "menu": 620,
        "page": 1100,
        "side": 240,
        "controls": 240,
        "pair": 460,
        "front": 1224,
        "score": 120,
        "between": 240,
        "thumbnail": 128,
    },
    headroom=60,
    piece_box=Size(128, 68),
    card_icon=80,
    gem=32,
    award=210,
    chart_height=150,
    key_bar_lines=2,
    wall=48,
    incoming_meter=16,
)
_COMPACT = Metrics(
    space=Size(5, 5),
    padding=Size(10, 8),
    control_height=FINGER,
    list_row=FINGER,
    target=FINGER,
    widths={
        "narrow": 220,
        "dialog": 420,
        "menu": 520,
        "page": 760,
        "side": 140,
        "controls": 150,
        "pair": 280,
        "front": 920,
        "score": 90,
        "between": 180,
        "thumbnail": 62,
    },
    headroom=0,  # it depends on the viewport
    piece_box=Size(58, 36),
    card_icon=54,
    gem=22,
    award=100,
    chart_height=96,
    key_bar_lines=2,
    wall=18,
    incoming_meter=10,
)


class SmoothTheme(PixelTheme):
    """A theme with outline fonts. It is scaled to fit for a mouse, and real size for a finger."""

    tones: dict[Tone, str] = TONES
    sunken = "#252358"  # the empty part of a bar

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        width, height, _, _ = device.viewport
        self.arrangement = device.arrangement
        self.is_compact = device.by_touch and min(width, height) < _PHONE_SIDE
        self.metrics = _COMPACT if self.is_compact else _ROOMY
        self.has_design_size = not device.by_touch
        design = DESIGN_SIZE
        if not device.by_touch and height > width:
            design, self.arrangement = _UPRIGHT_DESIGN_SIZE, "upright"
            self.metrics = self.metrics._replace(key_bar_lines=3, award=130)
        self.scale = min(width / design.width, height / design.height)
        if device.by_touch:
            side = min(width, height)
            self.scale = max(side / DESIGN_SIZE.height, min(side / _LEAST_SIDE, 1))
        self.size, safe = device.scaled(self.scale)
        if device.by_touch:
            self.area = safe.inset(self.metrics.space.width + 1, self.metrics.space.height)
            headroom = min(safe.height // (22 if self.arrangement == "low" else 16), 60)
            self.metrics = self.metrics._replace(headroom=headroom)
        else:
            self.area = safe.centered(safe.width, min(safe.height, design.height)).inset(24)
            self.area = self.area._replace(y=self.area.y + 8, height=self.area.height - 8)
            self.metrics = self.metrics._replace(headroom=48, control_height=41, list_row=30)
        self.largest_cell = _LARGEST_TOUCH_CELL if device.by_touch else 32
        self._fitted = lru_cache(maxsize=512)(self._fit)

    def _size_of(self, style: TextStyle) -> int:
        lettering = _LETTERINGS[style]
        return lettering.compact_size if self.is_compact else lettering.size

    def _as_text(self, text: str, style: TextStyle) -> Text:
        lettering, size = _LETTERINGS[style], self._size_of(style)
        has_letters = all(letter.isascii() or letter in _OXANIUM_EXTRAS for letter in text)
        font = lettering.font if has_letters else "text"
        text = text.upper() if lettering.in_capitals else text
        return Text(0, 0, text, size, "", font, "left", round(lettering.letter_spacing * size))

    def _width_of(self, text: Text) -> float:
        spacing = text.spacing * max(len(text.text) - 1, 0)
        return self.device.measure(text.text, text.size, text.font) + spacing

    def text_width(self, text: str, style: TextStyle) -> float:
        return self._width_of(self._as_text(text, style))

    def line_height(self, style: TextStyle) -> float:
        return round(self._size_of(style) * _LETTERINGS[style].line_spacing)

    def _fit(self, words: str, style: TextStyle, width: float) -> Text:
        """Close up and shrink a text until it fits. It is cut short only at the smallest size."""
        text = self._as_text(words, style)
        if self._width_of(text) > width + 0.5:
            text = text._replace(spacing=0)
        while text.size > SMALLEST_TEXT and self._width_of(text) > width + 0.5:
            text = text._replace(size=text.size - 1)
        if self._width_of(text) > width + 0.5:
            usual_width = self.text_width(words, style) * width / self._width_of(text)
            cut = shortened(self, words, style, usual_width * 0.97)
            text = text._replace(text=self._as_text(cut, style).text)
        return text

    def text(
        self,
        area: Area,
        text: str,
        style: TextStyle,
        tone: Tone = "plain",
        align: TextAlign = "left",
        on: Surface = "ground",
    ) -> Iterable[Shape]:
        if not text:
            return ()
        _, _, words, size, _, font, _, spacing = self._fitted(text, style, area.width)
        x = area.x + area.width * ALIGNMENTS[align]
        y = round(area.center_y + size * _CAP_HEIGHT / 2)
        return (Text(x, y, words, size, self.text_color(tone, on), font, align, spacing),)

    def tinted_text(
        self, area: Area, text: str, style: TextStyle, tint: str, align: TextAlign
    ) -> Iterable[Shape]:
        color = mix(PIECES[tint], WHITE, 0.4)
        lines = self.text(area, text, style, align=align)
        return [line._replace(color=color) for line in lines if isinstance(line, Text)]

    def text_color(self, tone: Tone, on: Surface) -> str:
        return self.tones[tone]

    def bar(
        self, area: Area, fraction: float, kind: Literal["meter", "slider", "tab"], on: Surface
    ) -> Iterator[Shape]:
        line = area.centered(area.width, 4 if self.is_compact else 6)
        if kind == "tab":
            step = line.width / len(SPECTRUM)
            for number, letter in enumerate(SPECTRUM):
                yield Box(line.x + number * step, line.y, step, 4, PIECES[letter])
            return
        filled, _ = line.split_at_x(round(line.width * min(max(fraction, 0), 1)))
        yield Box(*line, self.sunken)
        if filled.width:
            yield Box(*filled, self.tones["accent" if kind == "slider" else "warning"])
        if kind == "slider":
            yield Box(filled.right - 6, line.center_y - 11, 12, 22, self.tones["plain"], cut=4)

    def incoming_meter(self, area: Area, meter: IncomingMeter) -> Iterator[Shape]:
        """A waiting row is a narrow yellow bar, and a ready one is wide and red, with an arrow."""
        track = Area(area.x + 1, area.y, area.width - 2, area.height - RIM)
        height = track.height / meter.height
        yield Box(*track, faded(WELL, 0.8))
        for number, kind in enumerate(incoming_rows(meter), 1):
            row = Area(track.x, track.bottom - number * height, track.width, height - 1)
            if kind == "ready":
                x, y, reach = row.center_x, row.center_y, min(row.width, row.height) * 0.36
                yield Box(*row, BAD)
                yield Polygon(
                    ((x, y - reach), (x + reach, y + reach), (x - reach, y + reach)), WELL
                )
            elif kind == "waiting":
                yield Box(*row.inset(row.width // 5), WARNING)
            else:
                yield Box(*row, faded(WHITE, 0.25), 0, WHITE, 2)

    def switch(self, area: Area, is_on: bool, on: Surface) -> Iterator[Shape]:
        track = area.split_at_x(-42)[1].centered(42, 22)
        knob = Area(track.right - 19 if is_on else track.x + 3, track.y + 3, 16, 16)
        yield Box(
            *track, self.tones["good"] if is_on else self.sunken, 0, self.tones["quiet"], cut=6
        )
        yield Box(*knob, "#0D0C2B" if is_on else self.tones["quiet"], cut=4)

    def scroll_bar(self, track: Area, thumb: Area) -> Iterable[Shape]:
        return Box(*track.inset(-1), self.sunken), Box(*thumb.inset(-1), self.tones["accent"])

    def gem(self, area: Area, medal: Gem | None) -> Iterable[Shape]:
        return (Stamp(gems.gem(medal, area.width), area.x, area.y),)

    def gem_link(self, area: Area) -> Iterable[Shape]:
        return (Box(*area.centered(area.width + 4, 2), faded(self.tones["quiet"], 0.45)),)

    def award(self, area: Area, medal: Gem | None) -> Iterable[Shape]:
        """A game without a medal shows the faint shape of one that is still to be won."""
        sprite = gems.gem(medal or Medal.SILVER, area.width)
        return (Stamp(sprite, area.x, area.y, 1 if medal else 0.1),)

    def plot(self, area: Area, chart: Chart) -> Iterator[Shape]:
        size = Size(area.width, area.height)
        unmarked = chart._replace(marked=None, flags=())
        color, rival_color = self.tones[chart.tone], faded(self.tones["quiet"], 0.7)
        yield Stamp(_plot(unmarked, size, color, rival_color), area.x, area.y)
        points = [(area.x + x, area.y + y) for x, y in _points(chart, chart.values, size)]
        if chart.marked is not None:
            x, y = points[chart.marked]
            yield Box(x - 1, area.y, 2, area.height, faded(WHITE, 0.6))
            yield Box(x - 4, y - 4, 8, 8, WHITE, 4)
        for index, tone in chart.flags:
            x, y = points[index]
            yield Polygon(((x, y - 7), (x + 7, y), (x, y + 7), (x - 7, y)), self.tones[tone])

    def well_size(self, well: Well, room: Size) -> Size:
        fitting = min((room.width - 2 * RIM) // well.width, (room.height - RIM) // well.height)
        largest = self.largest_cell
        if well.height <= _SHORT_WELL_ROWS:  # such as a lesson's, which should fill the screen too
            largest = max(largest, _LARGEST_TOUCH_CELL)
        cell = min(max(fitting, _LEAST_CELL), largest)
        return Size(cell * well.width + 2 * RIM, cell * well.height + RIM)

    def diagram_size(self, columns: int, rows: int, room: Size) -> Size:
        fitting = min(
            (room.width - 2 * DIAGRAM_RIM) // columns, (room.height - DIAGRAM_RIM) // rows
        )
        cell = min(max(fitting, _LEAST_CELL), _LARGEST_DIAGRAM_CELL)
        return Size(cell * columns + 2 * DIAGRAM_RIM, cell * rows + DIAGRAM_RIM)

    def diagram(self, area: Area, diagram: Diagram) -> Iterable[Shape]:
        cell = (area.height - DIAGRAM_RIM) // len(diagram.rows)
        return [Stamp(diagram_sprite(diagram.rows, cell), area.x, area.y)]

    def qr_code_size(self, modules: int) -> Size:
        side = self.metrics.widths["narrow"] // modules * modules
        return Size(side, side)

    def qr_code(self, area: Area, code: QrCode) -> Iterable[Shape]:
        return [Stamp(_qr_code_sprite(code, area.width), area.x, area.y)]

    def cells_area(self, area: Area, well: Well) -> Area:
        """Return the inside of the well that stands in this box."""
        size = self.well_size(well, Size(area.width, area.height))
        outside = area.centered(size.width, area.height)
        return Area(outside.x + RIM, area.y, size.width - 2 * RIM, size.height - RIM)


@lru_cache(maxsize=2)
def _qr_code_sprite(code: QrCode, side: float) -> Sprite:
    module = side / len(code.rows)
    dark = (
        Box(x * module, y * module, module, module, BLACK)
        for y, row in enumerate(code.rows)
        for x, is_dark in enumerate(row)
        if is_dark
    )
    return Sprite(side, side, [Box(0, 0, side, side, WHITE), *dark])


def _points(chart: Chart, values: tuple[int, ...], size: Size) -> list[Point]:
    inside = Area(0, 0, *size).inset(3, 3)
    step = inside.width / max(chart.length - 1, 1)
    return [
        (inside.x + number * step, inside.bottom - inside.height * share)
        for number, share in enumerate(shares_of(chart, values))
    ]


@lru_cache(maxsize=4)
def _plot(chart: Chart, size: Size, color: str, rival_color: str) -> Sprite:
    points = _points(chart, chart.values, size)
    (first_x, _), (last_x, _) = points[0], points[-1]
    under = Polygon((*points, (last_x, size.height), (first_x, size.height)), faded(color, 0.16))
    rival = _points(chart, chart.rival, size) if chart.rival else []
    return Sprite(*size, [under, *_line(rival, rival_color, 0.8), *_line(points, color, 1.5)])


def _line(points: list[Point], color: str, half_width: float) -> Iterator[Polygon]:
    for (x1, y1), (x2, y2) in pairwise(points):
        scale = half_width / max(hypot(x2 - x1, y2 - y1), 1e-6)
        dx, dy = (y1 - y2) * scale, (x2 - x1) * scale  # at a right angle to the segment
        corners = (x1 + dx, y1 + dy), (x2 + dx, y2 + dy), (x2 - dx, y2 - dy), (x1 - dx, y1 - dy)
        yield Polygon(corners, color)
