"""How each kind of control on a page looks, and where a pointer finds it."""

from typing import assert_never

from prism_stack.app.outputs.page import (
    Button,
    Chart,
    Choice,
    Figures,
    Item,
    Listing,
    Paragraph,
    Slider,
    Table,
    Toggle,
)
from prism_stack.scene import tables
from prism_stack.scene.blocks import piece_at
from prism_stack.scene.draw import FINGER, Area, Box, Canvas, Drawn, Polygon, Shape, Target, Text
from prism_stack.scene.lettering import baseline, fitted
from prism_stack.scene.palette import BLACK, Theme
from prism_stack.scene.parts import PAD


class Widgets:
    """Collects the shapes and the pointer's targets of the items that are added to it."""

    def __init__(self, canvas: Canvas, selected: int, theme: Theme) -> None:
        self.shapes: list[Shape] = []
        self.targets: list[Target] = []
        self._canvas = canvas
        self._selected = selected
        self._theme = theme

    def drawn(self) -> Drawn:
        return Drawn(tuple(self.shapes), tuple(self.targets))

    def add(self, index: int, item: Item, area: Area) -> None:
        canvas, theme = self._canvas, self._theme
        match item:
            case Button(icon="", value=""):
                self._button(index, item, area)
            case Button(icon=""):
                self._entry(index, item, area)
            case Button():
                self._card(index, item, area)
            case Toggle():
                self._toggle(index, item, area)
            case Slider():
                self._slider(index, item, area)
            case Choice():
                self.plate(index, area, theme.edge)
                self._caption(area.x + PAD, area, item.label)
                self.stepper(index, item.value, area._replace(x=area.right - 230, width=220), 16)
            case Chart():
                self._chart(index, item, area)
            case Figures():
                self.shapes += tables.draw_figures(canvas, item, area, theme)
            case Table():
                self.shapes += tables.draw_table(canvas, item, area, theme)
            case Listing():
                self.shapes += tables.draw_listing(canvas, item, area, theme)
                rows = enumerate(tables.listing_rows(item, area), 1)
                self.targets += [Target(row, index, number) for number, row in rows]
            case Paragraph():
                self.shapes += tables.draw_paragraph(canvas, item, area, theme)
            case _:
                assert_never(item)

    def plate(self, index: int, area: Area, edge: str = "") -> None:
        theme = self._theme
        if index == self._selected:
            self.shapes.append(Box(*area, theme.chosen, theme.radius, theme.accent, 2))
        else:
            self.shapes.append(Box(*area, theme.panel, theme.radius, edge))
        self.targets.append(Target(area, index))

    def stepper(self, index: int, value: str, area: Area, size: float, lower: float = 0) -> None:
        """It is drawn `lower` than the middle of the area in which a pointer finds its arrows."""
        y = area.center_y + lower
        text = Text(area.center_x, baseline(y, size), value, size, self._theme.text, align="center")
        self.shapes.append(fitted(self._canvas, text, area.width - 54))
        for step, x in ((-1, area.x + 16), (1, area.right - 16)):
            points = ((x + step * 4, y), (x - step * 3, y - 6), (x - step * 3, y + 6))
            self.shapes.append(Polygon(points, self._theme.accent))
            self.targets.append(Target(area._replace(x=x - FINGER / 2, width=FINGER), index, step))

    def track(self, track: Area, share: float, knob_radius: float) -> None:
        filled = track.width * share
        knob = Area(track.x + filled, track.center_y, 0, 0).grown(knob_radius)
        self.shapes += [
            Box(*track, self._theme.sunken, 3),
            Box(track.x, track.y, max(filled, 6), 6, self._theme.accent, 3),
            Box(*knob, self._theme.text, knob_radius),
        ]

    def _caption(self, x: float, area: Area, name: str, detail: str = "") -> None:
        upper, lower = _two_lines(area)
        y = upper if detail else baseline(area.center_y, 17)
        self.shapes.append(Text(x, y, name, 17, self._theme.text, True))
        if detail:
            self.shapes.append(Text(x, lower, detail, 13, self._theme.secondary))

    def _value(self, index: int, right: float, middle: float, value: str, width: float) -> None:
        color = self._theme.text if index == self._selected else self._theme.secondary
        text = Text(right, baseline(middle, 15), value, 15, color, align="right")
        self.shapes.append(fitted(self._canvas, text, width))

    def _button(self, index: int, button: Button, area: Area) -> None:
        """One in the accent's tone is what the page leads to, and is filled."""
        theme, is_filled = self._theme, button.tone == "accent"
        if not button.enabled:
            y, color = baseline(area.center_y, 16), theme.color("quiet")
            text = Text(area.center_x, y, button.label, 16, color, False, "center")
            self.shapes.append(fitted(self._canvas, text, area.width - 16))
            return
        self.plate(index, area, theme.edge)
        if is_filled:
            self.shapes.append(Box(*area, theme.accent, theme.radius))
        y, color = baseline(area.center_y, 16), BLACK if is_filled else theme.text
        text = Text(area.center_x, y, button.label, 16, color, is_filled, "center")
        self.shapes.append(fitted(self._canvas, text, area.width - 16))

    def _entry(self, index: int, entry: Button, area: Area) -> None:
        """A line of a list, whose detail is a word of warning."""
        self.plate(index, area, self._theme.edge)
        right, color = area.right - PAD, self._theme.color("warning")
        if self._canvas.is_upright:
            self._caption(area.x + PAD, area, entry.label, entry.value)
            warning = Text(right, _two_lines(area)[0], entry.detail, 13, color, True, "right")
        else:
            self._caption(area.x + PAD, area, entry.label)
            self._value(index, right, area.center_y, entry.value, area.width * 0.55)
            x, y = area.x + area.width * 0.3, baseline(area.center_y, 15)
            warning = Text(x, y, entry.detail, 15, color, True)
        self.shapes.append(warning)

    def _card(self, index: int, card: Button, area: Area) -> None:
        self.plate(index, area)
        is_narrow = self._canvas.is_upright
        indent = 58 if is_narrow else 74
        self.shapes.append(piece_at(card.icon, area.x + indent / 2, area.center_y, 10, False))
        self._caption(area.x + indent, area, card.label, card.detail)
        if is_narrow:  # the record stands above the option
            self._value(index, area.right - 18, area.center_y - 9, card.value, 150)
            right, lower = area.right - 6, 11 if card.value else 0
        else:
            self._value(index, area.right - PAD, area.center_y, card.value, 96)
            right, lower = area.right - (116 if card.value else 8), 0
        if card.option and (is_narrow or index == self._selected):  # a finger cannot hover
            place = area._replace(x=right - 124, width=124)
            self.stepper(index, card.option.value, place, 13, lower)

    def _toggle(self, index: int, toggle: Toggle, area: Area) -> None:
        theme = self._theme
        self.plate(index, area, theme.edge)
        self._caption(area.x + PAD, area, toggle.label, toggle.detail)
        track = Area(area.right - PAD - 46, area.center_y - 13, 46, 26)
        knob = Area(track.right - 23 if toggle.on else track.x + 3, track.y + 3, 20, 20)
        if toggle.on:
            self.shapes += [Box(*track, theme.accent, 13), Box(*knob, theme.text, 10)]
        else:
            self.shapes += [Box(*track, theme.sunken, 13, theme.edge)]
            self.shapes += [Box(*knob, theme.secondary, 10)]
        self._value(index, track.x - 12, area.center_y, "On" if toggle.on else "Off", 40)

    def _slider(self, index: int, slider: Slider, area: Area) -> None:
        self.plate(index, area, self._theme.edge)
        line = area
        track = Area(area.x + area.width * 0.42, area.center_y - 3, area.width * 0.58 - 96, 6)
        if self._canvas.is_upright:
            line = area._replace(height=area.height - 20)
            track = Area(area.x + PAD + 6, area.bottom - 18, area.width - 2 * PAD - 12, 6)
        self._caption(area.x + PAD, line, slider.label)
        self.track(track, slider.position / slider.steps, 10)
        self._value(index, area.right - PAD, line.center_y, slider.value, 66)
        grip = Area(track.x - 14, area.y, track.width + 28, area.height)
        self.targets.append(Target(grip, index, track=track))

    def _chart(self, index: int, chart: Chart, area: Area) -> None:
        from prism_stack.scene.chart import draw_chart, plot_in  # the first picture has no chart

        self.shapes += draw_chart(chart, area, self._theme)
        if chart.steps and chart.values:
            self.targets.append(Target(area, index, track=plot_in(chart, area)))


def _two_lines(area: Area) -> tuple[float, float]:
    """The baselines of a name and of its detail."""
    return area.center_y - 3, area.center_y + min(area.height / 2 - 9, 16)
