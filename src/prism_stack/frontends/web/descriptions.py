"""Describes each widget for a screen reader, as elements with ARIA roles, names and states."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from prism_stack.app.inputs.events import Click, Input, Key, Slide
from prism_stack.app.outputs.medal import Gem, Medal
from prism_stack.app.outputs.page import (
    Award,
    Button,
    Calendar,
    Card,
    ChapterCard,
    Chart,
    Choice,
    Comparison,
    Definition,
    Listing,
    Medals,
    Paragraph,
    RungCard,
    Slider,
    Tab,
    Toggle,
)
from prism_stack.app.outputs.tree import Slot
from prism_stack.app.outputs.widgets import (
    CallOut,
    CornerButton,
    FigureRow,
    Heading,
    IncomingMeter,
    KeyBar,
    MatchScore,
    Meter,
    NameLine,
    PieceBox,
    Stat,
    TableRow,
)
from prism_stack.scene.geometry import Area, Target

_MOST_SINGLE_STEPS = 120  # a slider with more steps than this moves by several at once
_LONG_SLIDER_STOPS = 20

Inputs = tuple[Input, ...]


class Element(NamedTuple):
    """A named control or a piece of text, and the inputs that operating it gives the app."""

    role: str
    name: str
    area: Area
    part: str = ""  # tells apart the elements of one widget
    states: Mapping[str, object] = {}  # ARIA attributes, without their prefix
    container: tuple[str, str] | None = None  # the role and name of what holds it and its like
    cells: tuple[str, ...] = ()  # of a table's row
    is_tab_stop: bool = False
    is_selected: bool = False  # whether it is the game's selection, on which Enter acts
    press: Inputs = ()
    decrease: Inputs = ()
    increase: Inputs = ()


def describe(slot: Slot, area: Area, targets: Sequence[Target]) -> Iterator[Element]:
    """Return the elements of one widget. A widget that is only decoration has none."""
    widget = slot.widget
    if slot.id is not None and (targets or isinstance(widget, Button | Listing)):
        yield from _control(slot, slot.id, area, targets)
    elif isinstance(widget, TableRow):
        table = "table", widget.cells[0] if widget.style == "heading" else ""
        yield Element("row", "", area, container=table, cells=widget.cells)
    elif text := text_of(widget):
        if isinstance(widget, Heading) and widget.style != "label":
            yield Element("heading", text, area, states={"level": 2})
        else:
            yield Element("img" if isinstance(widget, Chart) else "paragraph", text, area)


def text_of(widget: object) -> str:
    """Put a widget that only shows something into words."""
    parts: Sequence[str] = ()
    match widget:
        case Heading(text=text) | Paragraph(text=text) | Meter(note=text):
            parts = [text]
        case Definition(term, meaning):
            parts = [f"{term}: {meaning}"]
        case Stat(figure):
            parts = [f"{figure.label}: {figure.value}", figure.note]
        case Award(medal, caption):
            parts = [caption, "" if medal and medal.label in caption.title() else _medal(medal)]
        case Medals(best, next_target):
            parts = [_medal(best) or "No medal yet", next_target]
        case Chart() if widget.values:
            parts = [f"Chart: {widget.label}", f"from {widget.lowest} to {widget.highest}"]
            if widget.rival:
                parts = [*parts, f"{widget.rival_label}: {widget.rival[-1]:,}"]
        case Calendar(weeks):
            days = [day for week in weeks for day in week if day and day.was_played]
            played = [f"{day.number} {_medal(day.medal)}".strip() for day in days]
            parts = [f"Days played: {'; '.join(played) or 'none'}"]
        case PieceBox(label, pieces):
            parts = [f"{label}: {', '.join(pieces) or 'empty'}"]
        case CallOut():
            parts = widget.streaks
        case IncomingMeter(attacks, ready) if attacks:
            parts = [f"Incoming rows: {sum(attacks)}", f"ready: {ready}"]
        case MatchScore((left, right), _, note):
            parts = [f"Rounds: {left} to {right}", note]
        case NameLine(name, note):
            parts = [name, note]
        case FigureRow(figures):
            parts = [f"{figure.label}: {figure.value}" for figure in figures]
        case Comparison(label, left, right):
            parts = [f"{label}: {left} against {right}" if label else f"{left} against {right}"]
        case KeyBar(hints):
            parts = [f"{hint.does}: {hint.keys}" for hint in hints]
    return _joined(*parts)


def _control(slot: Slot, item: int, area: Area, targets: Sequence[Target]) -> Iterator[Element]:
    button = Element(
        "button", "", area, is_tab_stop=True, is_selected=slot.selected, press=(Click(item),)
    )
    match widget := slot.widget:
        case ChapterCard():
            about = f"{widget.detail}, {sum(widget.done)} of {len(widget.done)} lessons done"
            yield button._replace(
                name=widget.label,
                states={"description": about},
                decrease=(Click(item, -1),),
                increase=(Click(item, 1),),
            )
        case Card():
            record = f"{widget.value} {widget.value_note}".strip()
            about = _joined(widget.detail, record and f"best {record}", _medal(widget.medal))
            yield button._replace(name=widget.label, states={"description": about})
            if option := widget.option:
                left, right = (target.area for target in targets if target.step)
                picker = Area(left.x, left.y, right.right - left.x, left.height)
                name = f"{widget.label} {option.label.lower()}"
                choice = Element("", name, picker, "option", is_tab_stop=True)
                yield from _choice(choice, option.value, item, targets)
        case RungCard():
            suggested = "suggested next" if widget.is_suggested else ""
            about = _joined(suggested, widget.detail, widget.pace, widget.value)
            yield button._replace(name=widget.label, states={"description": about})
        case Button():
            name = _joined(widget.label, widget.value, widget.detail)
            if not widget.enabled:
                button = Element("button", "", area, states={"disabled": True})
            yield button._replace(name=name)
        case CornerButton(does):
            yield button._replace(name=does.title())
        case Tab(label, is_open):
            states = {"selected": is_open}
            yield button._replace(role="tab", name=label, states=states, container=("tablist", ""))
        case Toggle(label, detail, on):
            about_switch = {"checked": on, "description": detail}
            yield button._replace(role="switch", name=label, states=about_switch)
        case Choice(label, value):
            yield from _choice(button._replace(name=label), value, item, targets)
        case Slider(label, value, position, steps):
            yield from _slider(button._replace(name=label), value, position, steps, targets[-1])
        case Chart(label, values, marked) if values:
            position, steps = marked or 0, max(len(values) - 1, 1)
            value = f"{values[position]}, at point {position + 1} of {len(values)}"
            yield from _slider(button._replace(name=label), value, position, steps, targets[-1])
        case Listing():
            yield from _listing(widget, area, targets)


def _choice(base: Element, value: str, item: int, targets: Sequence[Target]) -> Iterator[Element]:
    before, after = (Click(item, -1),), (Click(item, 1),)
    yield base._replace(
        role="spinbutton", states={"valuetext": value}, press=after, decrease=before, increase=after
    )
    left, right = (target.area for target in targets if target.step)
    yield _step_button(base.name, "previous", left, before)
    yield _step_button(base.name, "next", right, after)


def _slider(
    base: Element, value: str, position: int, steps: int, track: Target
) -> Iterator[Element]:
    stride = 1 if steps <= _MOST_SINGLE_STEPS else steps // _LONG_SLIDER_STOPS
    less = (Slide(track.item, max(position - stride, 0) / steps),)
    more = (Slide(track.item, min(position + stride, steps) / steps),)
    states = {"valuetext": value, "valuenow": position, "valuemin": 0, "valuemax": steps}
    yield base._replace(role="slider", states=states, press=(), decrease=less, increase=more)
    left, right = track.area.split_at_x(track.area.width / 2)
    yield _step_button(base.name, "less", left, less)
    yield _step_button(base.name, "more", right, more)


def _listing(listing: Listing, area: Area, targets: Sequence[Target]) -> Iterator[Element]:
    """Tab stops only at the chosen row, so that passing the list does not choose another."""
    if not listing.rows:
        yield Element("paragraph", listing.when_empty, area, "empty")
        return
    for number, (cells, target) in enumerate(zip(listing.rows, targets, strict=True)):
        is_chosen = number == listing.chosen
        labelled = (
            f"{label} {cell}" for label, cell in zip(listing.heading, cells, strict=False) if cell
        )
        yield Element(
            "option",
            _joined(cells[0], *list(labelled)[1:]),
            target.area,
            f"row {number}",
            {"selected": is_chosen},
            container=("listbox", "List"),
            is_tab_stop=is_chosen,
            is_selected=is_chosen,
            press=(Click(target.item, target.step),),
        )
    left, right = area.split_at_y(targets[0].area.y - area.y)[0].split_at_x(area.width / 2)
    yield _step_button("List", "previous", left, (Key("up", True), Key("up", False)))
    yield _step_button("List", "next", right, (Key("down", True), Key("down", False)))


def _step_button(name: str, direction: str, area: Area, press: Inputs) -> Element:
    """A button that changes a value, for those who have no arrow keys."""
    return Element("button", f"{name}, {direction}", area, direction, is_tab_stop=True, press=press)


def _medal(gem: Gem | None) -> str:
    return f"{gem.label} medal" if isinstance(gem, Medal) else ""


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))
