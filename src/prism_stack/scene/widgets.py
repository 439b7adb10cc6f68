"""How each kind of item on a page looks, and how much room it takes."""

from typing import assert_never

from prism_stack.app.page import (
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
from prism_stack.scene import chart
from prism_stack.scene.blocks import piece_at
from prism_stack.scene.draw import Align, Area, Box, Canvas, Polygon, Shape, Target, Text
from prism_stack.scene.lettering import baseline, fitted, label, wrapped
from prism_stack.scene.palette import PRISM, Theme, faded
from prism_stack.scene.play import panel

_PAD = 20
_LISTING_HEAD = 38
_PARAGRAPH_SIZE, _PARAGRAPH_LINE = 15, 23


def keycap(
    canvas: Canvas, x: float, middle: float, name: str, theme: Theme = PRISM
) -> tuple[list[Shape], float]:
    """Draw a key from `x` rightward, and return its width too."""
    width = max(canvas.measure(name, 13, False) + 16, 26)
    return [
        Box(x, middle - 11.5, width, 23, theme.panel, theme.radius / 2, theme.edge),
        Text(x + width / 2, baseline(middle, 13), name, 13, theme.text, align="center"),
    ], width


def _table_row(canvas: Canvas) -> int:
    return 26 if canvas.is_upright else 33


def _listing_row(listing: Listing) -> int:
    """Few rows are asked for when they are meant for fingers."""
    return 28 if listing.room > 5 else 44


def height_of(canvas: Canvas, item: Item, width: float) -> float:
    match item:
        case Button(icon="", value=value):
            return (48 if canvas.is_upright else 36) if value else 44
        case Button() | Toggle() | Slider() | Choice():
            return 56
        case Figures(figures, large):
            return (96 if large else 60) + (20 if any(figure.note for figure in figures) else 0)
        case Table(rows=rows):
            return 58 + len(rows) * _table_row(canvas)
        case Chart():
            return chart.HEIGHT
        case Listing(room=room):
            return _LISTING_HEAD + room * _listing_row(item) + 8
        case Paragraph(text):
            return 20 + len(wrapped(canvas, text, _PARAGRAPH_SIZE, width)) * _PARAGRAPH_LINE
        case _:
            assert_never(item)


class Widgets:
    """Collects the shapes and the pointer's targets of the items that are added to it."""

    def __init__(self, canvas: Canvas, selected: int, theme: Theme) -> None:
        self._theme = theme
        self.shapes: list[Shape] = []
        self.targets: list[Target] = []
        self._canvas = canvas
        self._selected = selected

    def add(self, index: int, item: Item, area: Area) -> None:
        match item:
            case Button(icon="", value=value) if value:
                self._entry(index, item, area)
            case Button(icon=""):
                self.plate(index, area, self._theme.edge)
                y = baseline(area.center_y, 16)
                text = Text(area.center_x, y, item.label, 16, self._theme.text, align="center")
                self.shapes.append(fitted(self._canvas, text, area.width - 16))
            case Button():
                self._card(index, item, area)
            case Toggle():
                self._toggle(index, item, area)
            case Slider():
                self._slider(index, item, area)
            case Choice():
                self.plate(index, area)
                self._caption(area.x + _PAD, area, item.label)
                self.stepper(
                    index, item.value, Area(area.right - 230, area.y, 220, area.height), 16
                )
            case Figures():
                self._figures(item, area)
            case Table():
                self._table(item, area)
            case Chart():
                self.shapes += chart.draw_chart(item, area, self._theme)
                if item.steps and item.values:
                    self.targets.append(Target(area, index, track=chart.plot_in(item, area)))
            case Listing():
                self._listing(index, item, area)
            case Paragraph(text, tone):
                for number, line in enumerate(
                    wrapped(self._canvas, text, _PARAGRAPH_SIZE, area.width)
                ):
                    y = area.y + 26 + number * _PARAGRAPH_LINE
                    self.shapes.append(
                        Text(
                            area.center_x,
                            y,
                            line,
                            _PARAGRAPH_SIZE,
                            self._theme.color(tone),
                            align="center",
                        )
                    )
            case _:
                assert_never(item)

    def plate(self, index: int, area: Area, edge: str = "") -> None:
        chosen = index == self._selected
        self.shapes.append(
            Box(*area, self._theme.chosen, self._theme.radius, self._theme.accent, 2)
            if chosen
            else Box(*area, self._theme.panel, self._theme.radius, edge)
        )
        self.targets.append(Target(area, index))

    def _label(self, x: float, y: float, name: str, align: Align) -> Text:
        if self._canvas.is_upright:  # spaced capitals are too wide for a phone's columns
            return Text(x, y, name, 13, self._theme.secondary, align=align)
        return label(x, y, name, align, self._theme.secondary)

    def _caption(self, x: float, area: Area, name: str, detail: str = "") -> None:
        y = area.center_y - 2 if detail else baseline(area.center_y, 17)
        self.shapes.append(Text(x, y, name, 17, self._theme.text, True))
        if detail:
            self.shapes.append(Text(x, area.center_y + 17, detail, 13, self._theme.secondary))

    def _value(self, index: int, right: float, area: Area, value: str, width: float) -> None:
        color = self._theme.text if index == self._selected else self._theme.secondary
        text = Text(right, baseline(area.center_y, 15), value, 15, color, align="right")
        self.shapes.append(fitted(self._canvas, text, width))

    def _entry(self, index: int, entry: Button, area: Area) -> None:
        """A line of a list, whose detail is a word of warning."""
        self.plate(index, area)
        if self._canvas.is_upright:
            self._caption(area.x + _PAD, area, entry.label, f"{entry.detail} {entry.value}".strip())
            return
        self._caption(area.x + _PAD, area, entry.label)
        x, y = area.x + area.width * 0.3, baseline(area.center_y, 15)
        self.shapes.append(Text(x, y, entry.detail, 15, self._theme.color("warning"), True))
        self._value(index, area.right - _PAD, area, entry.value, area.width * 0.55)

    def _card(self, index: int, card: Button, area: Area) -> None:
        self.plate(index, area)
        is_narrow = self._canvas.is_upright
        indent = 58 if is_narrow else 74
        self.shapes.append(piece_at(card.icon, area.x + indent / 2, area.center_y, 10, False))
        self._caption(area.x + indent, area, card.label, card.detail)
        if not is_narrow:
            self._value(index, area.right - _PAD, area, card.value, 96)
            right = area.right - (116 if card.value else 8)
        else:  # a finger cannot hover, so the option always shows, and the record moves up
            right = area.right - 6
            line = area._replace(height=area.height - 15)
            self._value(index, right - (124 if card.option else 10), line, card.value, 80)
        if card.option and (is_narrow or index == self._selected):
            self.stepper(index, card.option.value, Area(right - 124, area.y, 124, area.height), 13)

    def stepper(self, index: int, value: str, area: Area, size: float) -> None:
        y = area.center_y
        text = Text(area.center_x, baseline(y, size), value, size, self._theme.text, align="center")
        self.shapes.append(fitted(self._canvas, text, area.width - 54))
        for step, x in ((-1, area.x + 16), (1, area.right - 16)):
            points = ((x + step * 4, y), (x - step * 3, y - 6), (x - step * 3, y + 6))
            self.shapes.append(Polygon(points, self._theme.accent))
            self.targets.append(Target(Area(x - 22, area.y, 44, area.height), index, step))

    def _toggle(self, index: int, toggle: Toggle, area: Area) -> None:
        self.plate(index, area)
        self._caption(area.x + _PAD, area, toggle.label, toggle.detail)
        track = Area(area.right - _PAD - 46, area.center_y - 13, 46, 26)
        knob_x = track.right - 23 if toggle.on else track.x + 3
        self.shapes += [
            Box(*track, self._theme.accent, 13)
            if toggle.on
            else Box(*track, self._theme.sunken, 13, self._theme.edge),
            Box(
                knob_x,
                track.y + 3,
                20,
                20,
                self._theme.text if toggle.on else self._theme.secondary,
                10,
            ),
        ]
        self._value(index, track.x - 12, area, "On" if toggle.on else "Off", 40)

    def _slider(self, index: int, slider: Slider, area: Area) -> None:
        self.plate(index, area)
        line = area
        track = Area(area.x + area.width * 0.42, area.center_y - 3, area.width * 0.58 - 96, 6)
        if self._canvas.is_upright:
            line = area._replace(height=36)
            track = Area(area.x + _PAD + 6, area.bottom - 18, area.width - 2 * _PAD - 12, 6)
        self._caption(area.x + _PAD, line, slider.label)
        self.track(track, slider.position / slider.steps, 10)
        self._value(index, area.right - _PAD, line, slider.value, 66)
        grip = Area(track.x - 14, area.y, track.width + 28, area.height)
        self.targets.append(Target(grip, index, track=track))

    def track(self, track: Area, share: float, knob_radius: float) -> None:
        filled = track.width * share
        knob = Area(track.x + filled, track.center_y, 0, 0).grown(knob_radius)
        self.shapes += [
            Box(*track, self._theme.sunken, 3),
            Box(track.x, track.y, max(filled, 6), 6, self._theme.accent, 3),
            Box(*knob, self._theme.text, knob_radius),
        ]

    def _listing(self, index: int, listing: Listing, area: Area) -> None:
        theme, left, right = self._theme, area.x + _PAD, area.right - _PAD
        if self._canvas.is_upright:
            listing = listing._replace(
                heading=listing.heading[:2], rows=tuple(row[:2] for row in listing.rows)
            )
        others = len(listing.heading) - 1
        each = (right - left) * 0.8 / others
        columns: list[tuple[float, Align]] = [(left, "left")]
        columns += [(right - back * each, "right") for back in reversed(range(others))]
        self.shapes.append(Box(*area, theme.panel, theme.radius, theme.edge))
        for name, (x, align) in zip(listing.heading, columns, strict=True):
            self.shapes.append(self._label(x, area.y + 26, name, align))
        if not listing.rows:
            x, y = area.center_x, area.center_y + 16
            self.shapes.append(Text(x, y, listing.when_empty, 15, theme.secondary, align="center"))
        for number, cells in enumerate(listing.rows):
            top = area.y + _LISTING_HEAD + number * _listing_row(listing)
            row, chosen = (
                Area(area.x + 8, top, area.width - 16, _listing_row(listing)),
                number == listing.chosen,
            )
            if chosen:
                self.shapes.append(Box(*row, theme.chosen, theme.radius * 0.7, theme.accent, 2))
            elif number - 1 != listing.chosen:
                self.shapes.append(Box(left, top, right - left, 1, faded(theme.edge, 0.6)))
            y, color = baseline(row.center_y, 15), theme.text if chosen else theme.secondary
            for cell, (x, align) in zip(cells, columns, strict=True):
                self.shapes.append(Text(x, y, cell, 15, color, align=align))
            self.targets.append(Target(row, index, number + 1))

    def _figures(self, item: Figures, area: Area) -> None:
        size = 52 if item.large else 28
        width = area.width / len(item.figures)
        for number, figure in enumerate(item.figures):
            x, y = area.x + (number + 0.5) * width, area.y + 20 + size
            value = Text(x, y, figure.value, size, self._theme.color(figure.tone), True, "center")
            note_color = (
                self._theme.secondary if figure.tone == "plain" else self._theme.color(figure.tone)
            )
            self.shapes += [
                self._label(x, area.y + 14, figure.label, "center"),
                fitted(self._canvas, value, width - 12),
                Text(x, y + 24, figure.note, 13, note_color, align="center"),
            ]

    def _table(self, table: Table, area: Area) -> None:
        left, right = area.x + _PAD, area.right - _PAD
        pitch, column = _table_row(self._canvas), 58 if self._canvas.is_upright else 80
        self.shapes += [panel(area), self._label(left, area.y + 30, table.heading[0], "left")]
        for back, name in enumerate(reversed(table.heading[1:])):
            self.shapes.append(self._label(right - back * column, area.y + 30, name, "right"))
        for number, (name, *cells) in enumerate(table.rows):
            top = area.y + 46 + number * pitch
            middle = top + pitch / 2
            y, x = baseline(middle, 15), right
            self.shapes.append(Box(left, top, right - left, 1, faded(self._theme.edge, 0.6)))
            self.shapes.append(Text(left, y, name, 15, self._theme.text))
            for cell in reversed(cells):
                if table.keycaps:
                    width = keycap(self._canvas, 0, 0, cell)[1]
                    self.shapes += keycap(self._canvas, x - width, middle + 0.5, cell)[0]
                    x -= width + 6
                else:
                    self.shapes.append(Text(x, y, cell, 15, self._theme.text, align="right"))
                    x -= column
