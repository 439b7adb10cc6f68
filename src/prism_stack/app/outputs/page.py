"""A menu screen as data. Each front end has one layout that draws every page."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Tone = Literal["plain", "quiet", "accent", "good", "warning", "bad"]
Quantity = Literal["score", "lines", "time"]

_MOST_POINTS = 120


class Hint(NamedTuple):
    """An entry of the key bar: the labels of some keys, and what they do."""

    keys: str
    does: str


class Figure(NamedTuple):
    """A number with its label, such as the score.

    `quantity` names what it counts, if it may repeat.
    """

    label: str
    value: str
    note: str = ""
    tone: Tone = "plain"
    quantity: Quantity | None = None


@dataclass(frozen=True, slots=True)
class Choice:
    """One of several values; `step` goes to the one before or after."""

    label: str
    value: str
    step: Callable[[int], None] = field(compare=False)
    id: str = ""


@dataclass(frozen=True, slots=True)
class Button:
    """Something to press.

    Neighbouring `inline` buttons share a row. A button with an `icon`, which is the letter of a
    piece, is drawn as a card.
    """

    label: str
    on_press: Callable[[], object] = field(compare=False)
    inline: bool = False
    icon: str = ""
    detail: str = ""
    value: str = ""
    option: Choice | None = None
    tone: Tone = "plain"
    enabled: bool = True


@dataclass(frozen=True, slots=True)
class Toggle:
    """A setting that is on or off."""

    label: str
    detail: str
    on: bool
    set: Callable[[bool], None] = field(compare=False)


@dataclass(frozen=True, slots=True)
class Slider:
    """A position from 0 to `steps`, shown as `value`."""

    label: str
    value: str
    position: int
    steps: int
    set: Callable[[int], None] = field(compare=False)
    id: str = ""


class Figures(NamedTuple):
    """A row of figures."""

    figures: tuple[Figure, ...]
    large: bool = False


class Table(NamedTuple):
    """Text in columns under a heading. Neighbouring tables stand side by side where they fit."""

    heading: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    keycaps: bool = False  # whether the cells after a row's first are names of keys


class Chart(NamedTuple):
    """A line through `values`, oldest first. The larger is drawn higher; `marked` is an index."""

    label: str
    values: tuple[int, ...]
    marked: int | None
    lowest: str
    highest: str
    flags: tuple[tuple[int, Tone], ...] = ()  # indexes that stand out
    steps: bool = False  # whether a pointer can slide the mark along it


class Listing(NamedTuple):
    """The visible rows of a longer list, which has room for `room` of them.

    A click on it reports the row, counted from 1, as its step.
    """

    heading: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    room: int
    chosen: int | None
    when_empty: str


class Paragraph(NamedTuple):
    """Text that wraps to the width of the page."""

    text: str
    tone: Tone = "quiet"


Control = Button | Toggle | Slider | Choice
Item = Control | Figures | Table | Chart | Listing | Paragraph


class Page(NamedTuple):
    """A whole menu: its items in order, and the index of the selected one.

    The style says where it goes. A `front` page has the logo, a `sheet` fills the screen, a
    `dialog` lies over the game, and a `study` stands beside the board that it describes.
    """

    style: Literal["front", "sheet", "dialog", "study"]
    title: str
    items: tuple[Item, ...]
    selected: int = -1
    tone: Tone = "plain"


Row = list[tuple[int, Item]]


def shares_a_row(item: Item) -> bool:
    return isinstance(item, Table) or (isinstance(item, Button) and item.inline)


def rows_of(numbered: Iterable[tuple[int, Item]]) -> list[Row]:
    """Group items, each with its index on the page, into the rows in which they stand."""
    rows: list[Row] = []
    previous: Item | None = None
    for index, item in numbered:
        if previous and type(previous) is type(item) and all(map(shares_a_row, (previous, item))):
            rows[-1].append((index, item))
        else:
            rows.append([(index, item)])
        previous = item
    return rows


def chart_points(values: Sequence[int], merge: Callable[[Sequence[int]], int]) -> tuple[int, ...]:
    """Reduce values to as many points as a chart can show, merging neighbours if need be."""
    count = min(len(values), _MOST_POINTS)
    return tuple(
        merge(values[n * len(values) // count : (n + 1) * len(values) // count])
        for n in range(count)
    )
