"""The Prism theme: its panels and logo, and how its other parts fit together."""

from collections.abc import Iterable, Iterator, Sequence

from prism_stack.app.outputs.frame import Display
from prism_stack.app.outputs.page import Award, Tone
from prism_stack.app.outputs.tree import Slot
from prism_stack.app.outputs.widgets import WellView
from prism_stack.scene import gems
from prism_stack.scene.blocks import piece_at
from prism_stack.scene.draw import Box, Layer, Shape, Sprite, Stamp, Text
from prism_stack.scene.geometry import Area, Size
from prism_stack.scene.marks import draw_marks
from prism_stack.scene.palette import (
    ACCENT,
    GROUND_BOTTOM,
    PANEL,
    PANEL_EDGE,
    PIECES,
    TEXT,
    WHITE,
    faded,
    gem_color,
    mix,
)
from prism_stack.scene.pixel_theme import area_of
from prism_stack.scene.presenter import ShownBox
from prism_stack.scene.prism import celebrations, ground
from prism_stack.scene.prism.attacks import flying_attacks
from prism_stack.scene.prism.well import draw_well
from prism_stack.scene.smooth_theme import SmoothTheme
from prism_stack.scene.theme import Surface

_PALE_ACCENT = "#B9ADFF"
_ON_CHOSEN: dict[Tone, str] = {"quiet": "#E0DDFF", "accent": WHITE, "bad": "#FFC9D4"}
_LOGO_WIDTH_IN_SIZES = 8.5


class PrismTheme(SmoothTheme):
    """The look of every screen that belongs to neither Classic nor Pocket."""

    tones = SmoothTheme.tones | {"accent": _PALE_ACCENT, "bad": "#FF7590"}  # for a lit ground

    def text_color(self, tone: Tone, on: Surface) -> str:
        if on == "lit":
            return PANEL
        return _ON_CHOSEN.get(tone, self.tones[tone]) if on == "chosen" else self.tones[tone]

    def surface(self, area: Area, kind: Surface, tint: str = "T") -> Iterable[Shape]:
        cut = min(9 if self.is_compact else 13, area.height // 4)
        glass = PANEL if self.device.high_contrast else faded(PANEL, 0.86)
        match kind:
            case "chosen":
                color = PIECES[tint or "T"]
                left, right = mix(color, "#140A60", 0.7), "#231C6E"
                return [Box(*area, left, 0, mix(color, WHITE, 0.35), 2, cut, right)]
            case "lit":
                return [Box(*area, ACCENT, cut=cut, fill_right=_PALE_ACCENT)]
            case "disabled":
                return [Box(*area, faded(PANEL, 0.35), 0, faded(PANEL_EDGE, 0.4), cut=cut)]
            case "dialog" | "notice":
                return [Box(*area, "#100E34", 0, ACCENT, 1 + (kind == "dialog"), cut)]
            case "scrim":
                return [Box(*area, faded(GROUND_BOTTOM, 0.72))]
        return [Box(*area, glass, 0, PANEL_EDGE, cut=cut)]

    def piece(self, area: Area, letter: str, is_spent: bool = False) -> Iterable[Shape]:
        cell = min((area.width - 6) // 4.4, area.height // 2.6, 24)
        color = PIECES["X"] if is_spent else ""
        contrast = self.device.high_contrast and cell >= 20  # a smaller letter could not be read
        return [piece_at(letter, area.center_x, area.center_y, cell, contrast, color)]

    def _logo_letter_size(self, is_small: bool, width: float) -> int:
        return int(min(width / _LOGO_WIDTH_IN_SIZES, 34 if is_small or self.is_compact else 62))

    def logo_size(self, is_small: bool, room: Size) -> Size:
        size = self._logo_letter_size(is_small, room.width)
        return Size(size * _LOGO_WIDTH_IN_SIZES, size * 1.5)

    def logo(self, area: Area, is_small: bool) -> Iterator[Shape]:
        size = self._logo_letter_size(is_small, area.width)
        emblem, spacing = gems.emblem(size * 1.15), size * 0.03
        x = area.x + (area.width - size * _LOGO_WIDTH_IN_SIZES) // 2
        baseline = area.y + size
        yield Stamp(emblem, x, baseline + size * 0.1 - emblem.height)
        x += size * 1.45
        yield Text(x, baseline, "PRISM", size, TEXT, "heavy", "left", spacing)
        x += self.device.measure("PRISM ", size, "heavy") + 6 * spacing
        yield Text(x, baseline, "STACK", size, _PALE_ACCENT, "display", "left", spacing)

    def well(self, area: Area, view: WellView) -> Iterator[Shape]:
        field = view.field
        cells = self.cells_area(area, field.rules.well)
        yield from draw_well(view, cells, self.device)
        if field.marks:
            yield from draw_marks(self.device.measure, field.marks, cells, field.view.rows)

    def backdrop(self, display: Display, boxes: Sequence[ShownBox]) -> Sprite:
        if self.device.high_contrast:
            return ground.plain(self.size)
        aside = display.page.aside if display.page else ()
        award = next((item for item in aside if isinstance(item, Award)), None)
        if award and award.medal and (gem := area_of(boxes, Award)):
            center = gem.center_x, gem.y + self.metrics.award / 2
            return ground.with_rays(self.size, center, gem_color(award.medal))
        if len(wells := _wells(boxes)) > 1:
            return ground.with_glows(
                self.size, tuple((area, PIECES[well.tint]) for well, area in wells)
            )
        return ground.with_beam(self.size, area_of(boxes, WellView), PIECES[display.tint])

    def behind(self, display: Display, boxes: Sequence[ShownBox]) -> Layer:
        if self.device.high_contrast:
            return ()
        field, well = display.field, area_of(boxes, WellView)
        if field and field.match:
            return ()
        if field and well and field.readout:
            return ground.brighter_beam(self.size, well, field.chain)
        # Most of a result's words stand on the bare ground, where motes would cross them.
        if self.device.reduced_motion or (display.page and display.page.style == "result"):
            return ()
        return ground.motes(self.size, display.drift_ms)

    def in_front(self, display: Display, boxes: Sequence[ShownBox]) -> Layer:
        if display.field and display.field.match and not display.page:
            return self._over_a_match(_wells(boxes))
        if not display.field or not display.field.recent:
            return ()
        screen = Area(0, 0, *self.size)
        if display.page:
            source = area_of(boxes, Award) or screen
            return celebrations.record(display.field.recent, source, self.device)
        return celebrations.perfect_clear(display.field.recent, screen, self.device)

    def _over_a_match(self, wells: Sequence[tuple[WellView, Area]]) -> Layer:
        """A perfect clear is celebrated in its own well, since the other is still in play."""
        shapes = [] if self.device.reduced_motion else list(flying_attacks(wells))
        for well, area in wells:
            shapes += celebrations.perfect_clear(well.field.recent, area, self.device)
        return tuple(shapes)


def _wells(boxes: Sequence[ShownBox]) -> list[tuple[WellView, Area]]:
    return [
        (content.widget, area)
        for content, area, _, _ in boxes
        if isinstance(content, Slot) and isinstance(content.widget, WellView)
    ]
