"""A menu screen as data. Each front end has one layout that draws them all."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

Tone = Literal["plain", "quiet", "accent", "good", "warning", "bad"]

_MOST_POINTS = 120


class Hint(NamedTuple):
    keys: str
    does: str


class Figure(NamedTuple):
    label: str
    value: str
    note: str = ""
    tone: Tone = "plain"


@dataclass(frozen=True, slots=True)
class Choice:
    """One of several values; `step` goes to the one before or after."""

    label: str
    value: str
    step: Callable[[int], None] = field(compare=False)


@dataclass(frozen=True, slots=True)
class Button:
    """Neighbouring `inline` buttons share a row. One with an `icon`, a piece letter, is a card."""

    label: str
    act: Callable[[], object] = field(compare=False)
    inline: bool = False
    icon: str = ""
    detail: str = ""
    value: str = ""
    option: Choice | None = None
    tone: Tone = "plain"
    enabled: bool = True


@dataclass(frozen=True, slots=True)
class Toggle:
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


class Figures(NamedTuple):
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
    """A window of `room` rows on a longer list. A click has the row, from 1, as its step."""

    heading: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    room: int
    chosen: int | None
    when_empty: str


class Paragraph(NamedTuple):
    text: str
    tone: Tone = "quiet"


Control = Button | Toggle | Slider | Choice
Item = Control | Figures | Table | Chart | Listing | Paragraph


class Page(NamedTuple):
    """A `front` page bears the logo, a `sheet` fills the screen, a `dialog` lies over the game.

    A `study` stands beside the board that it speaks of.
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
    groups = groupby(numbered, lambda pair: type(pair[1]) if shares_a_row(pair[1]) else pair[0])
    return [list(row) for _, row in groups]


def chart_points(values: Sequence[int], merge: Callable[[Sequence[int]], int]) -> tuple[int, ...]:
    """Each point is one value or, where there are too many, several merged."""
    count = min(len(values), _MOST_POINTS)
    return tuple(
        merge(values[n * len(values) // count : (n + 1) * len(values) // count])
        for n in range(count)
    )
