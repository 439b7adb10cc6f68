"""The table of all widgets, and the four things that can be asked of any of them."""

from collections.abc import Iterable
from typing import Any

from prism_stack.app.outputs import page, widgets
from prism_stack.app.outputs.frame import Notice
from prism_stack.app.outputs.tree import Slot
from prism_stack.scene.geometry import Area, Size, Target
from prism_stack.scene.theme import Mark, Theme
from prism_stack.scene.widgets import controls, data, game, learning, match, text
from prism_stack.scene.widgets.qr_code import QrCodeRenderer
from prism_stack.scene.widgets.renderer import Renderer, State

_RENDERERS: dict[type, Renderer[Any]] = {
    page.Button: controls.ButtonRenderer(),
    page.Card: controls.CardRenderer(),
    page.ChapterCard: learning.ChapterCardRenderer(),
    page.Calendar: learning.CalendarRenderer(),
    page.QrCode: QrCodeRenderer(),
    page.Tab: controls.TabRenderer(),
    page.Toggle: controls.ToggleRenderer(),
    page.Slider: controls.SliderRenderer(),
    page.Choice: controls.ChoiceRenderer(),
    widgets.CornerButton: controls.CornerButtonRenderer(),
    widgets.Heading: text.HeadingRenderer(),
    page.Paragraph: text.ParagraphRenderer(),
    page.Definition: text.DefinitionRenderer(),
    Notice: text.NoticeRenderer(),
    widgets.KeyBar: text.KeyBarRenderer(),
    widgets.Logo: text.LogoRenderer(),
    widgets.Stat: data.StatRenderer(),
    widgets.Meter: data.MeterRenderer(),
    widgets.TableRow: data.TableRowRenderer(),
    page.Listing: data.ListingRenderer(),
    page.Chart: data.ChartRenderer(),
    page.Award: data.AwardRenderer(),
    page.Medals: data.MedalsRenderer(),
    widgets.WellView: game.WellRenderer(),
    page.Diagram: game.DiagramRenderer(),
    widgets.PieceBox: game.PieceBoxRenderer(),
    widgets.CallOut: game.CallOutRenderer(),
    widgets.Keypad: game.KeypadRenderer(),
    widgets.Headroom: game.HeadroomRenderer(),
    widgets.Gutter: game.GutterRenderer(),
    widgets.Wall: game.WallRenderer(),
    widgets.IncomingMeter: match.IncomingMeterRenderer(),
    widgets.MatchScore: match.MatchScoreRenderer(),
    widgets.NameLine: match.NameLineRenderer(),
    widgets.FigureRow: match.FigureRowRenderer(),
    page.Comparison: match.ComparisonRenderer(),
    page.RungCard: match.RungCardRenderer(),
}


def outline_of(widget: object) -> object:
    """Return as much of a widget as decides its size."""
    return _RENDERERS[type(widget)].outline(widget)


def size_of(widget: object, theme: Theme[Any], room: Size) -> Size:
    renderer = _RENDERERS[type(widget)]
    return renderer.size(renderer.outline(widget), theme, room)


def paint(widget: object, theme: Theme[Mark], area: Area, state: State) -> Iterable[Mark]:
    return _RENDERERS[type(widget)].paint(widget, theme, area, state)


def targets_of(slot: Slot, theme: Theme[Any], area: Area) -> Iterable[Target]:
    if slot.id is None:
        return ()
    return _RENDERERS[type(slot.widget)].targets(slot.widget, theme, area, slot.id)
