"""A menu screen as data: its controls, and the other items that it lists."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple

from prism_stack.app.outputs.medal import ChapterGem, Gem, Medal, Mineral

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
    explanation: str = ""


@dataclass(frozen=True, slots=True)
class Choice:
    """One of several values; `step` goes to the one before or after."""

    label: str
    value: str
    step: Callable[[int], None] = field(compare=False)
    id: str = ""
    widest: str = "Classic 10×20"  # the room for the value, so that the arrows never move


@dataclass(frozen=True, slots=True)
class Button:
    """Something to press. Neighbouring `inline` buttons share a row."""

    label: str
    on_press: Callable[[], object] = field(compare=False)
    inline: bool = False
    detail: str = ""
    value: str = ""
    tone: Tone = "plain"
    enabled: bool = True
    widest: str = ""  # the room for a label that changes, so that no button moves
    starts_row: bool = False  # whether an inline button leaves the row of those before it


@dataclass(frozen=True, slots=True)
class Card(Button):
    """A large button with the picture of a piece, a record and a medal, and perhaps an option."""

    id: str = ""
    icon: str = ""  # the letter of the piece
    option: Choice | None = None
    value_note: str = ""  # the size of board that the record is for
    is_waiting: bool = False  # whether the detail tells of a saved game
    medal: Medal | None = None
    has_medals: bool = False  # whether there is a medal to win


@dataclass(frozen=True, slots=True, kw_only=True)
class RungCard(Button):
    """A bot of the ladder. Its `detail` tells how it plays, and its `value` the player's record."""

    mineral: Mineral
    pace: str
    is_suggested: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class ChapterCard(Card):
    """A chapter of the course. Its `option` steps through its lessons, and `detail` names one."""

    gem: ChapterGem
    done: tuple[bool, ...]  # for each lesson
    place: int  # of the lesson that is chosen


@dataclass(frozen=True, slots=True)
class Tab:
    """One of the tabs at the top of a page. Neighbouring tabs share a row."""

    label: str
    is_open: bool
    on_press: Callable[[], object] = field(compare=False)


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
    widest: str = "By mode"  # the room for the value, so that the track never moves


class Figures(NamedTuple):
    """A row of figures."""

    figures: tuple[Figure, ...]


class Comparison(NamedTuple):
    """One figure of two players. `better` is 0 if the left one leads, and 1 if the right does."""

    label: str
    left: str
    right: str
    better: int | None = None


class Comparisons(NamedTuple):
    """Two players' figures side by side."""

    rows: tuple[Comparison, ...]


class Table(NamedTuple):
    """Text in columns under a heading. Neighbouring tables stand side by side where they fit."""

    heading: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    keycaps: bool = False  # whether the cells after a row's first are names of keys
    tone: Tone = "accent"  # of the heading
    row_tones: tuple[Tone, ...] = ()  # one for each row, unless they are all plain


class Chart(NamedTuple):
    """A line through `values`, oldest first. The larger is drawn higher; `marked` is an index."""

    label: str
    values: tuple[int, ...]
    marked: int | None
    lowest: str
    highest: str
    flags: tuple[tuple[int, Tone], ...] = ()  # indexes that stand out
    steps: bool = False  # whether a pointer can slide the mark along it
    rival: tuple[int, ...] = ()  # a second line on the same scale, drawn behind the first
    rival_label: str = ""

    @property
    def length(self) -> int:
        """The number of points across the chart. One of its two lines may end earlier."""
        return max(len(self.values), len(self.rival))

    @property
    def tone(self) -> Tone:
        """The colour of the line, which must stand out from any second one."""
        return "good" if self.rival else "accent"


class Listing(NamedTuple):
    """The visible rows of a longer list, which has room for `room` of them.

    A click on it reports the row, counted from 1, as its step.
    """

    heading: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    room: int
    chosen: int | None
    when_empty: str
    has_more: bool = False  # whether some rows are out of view


class Paragraph(NamedTuple):
    """Text that wraps to the width of the page."""

    text: str
    tone: Tone = "quiet"
    lines: int = 0  # room kept for a text that changes, so that the controls below stay still
    align: Literal["left", "center"] = "center"


@dataclass(frozen=True, slots=True)
class Diagram:
    """A small board, as rows of letters. A lower-case piece letter is that piece's outline."""

    COVERED: ClassVar[str] = "!"  # an empty cell that is crossed out

    rows: tuple[str, ...]
    is_large: bool = False


class Note(NamedTuple):
    """A panel with a small label, a title and some sentences, and perhaps a board beside them."""

    label: str
    title: str
    text: str
    diagram: Diagram | None = None
    tone: Tone = "plain"  # of the title
    lines: int = 0  # as for a `Paragraph`


class CalendarDay(NamedTuple):
    number: int
    was_played: bool
    medal: Medal | None
    is_today: bool


class Calendar(NamedTuple):
    """A month of the daily challenge, in weeks from Monday."""

    weeks: tuple[tuple[CalendarDay | None, ...], ...]


class QrCode(NamedTuple):
    """A square for a camera to read, with its light margin. A dark module is true."""

    rows: tuple[tuple[bool, ...], ...]

    def in_half_blocks(self) -> list[str]:
        """Return it as text, with two rows to a line so that its modules are square."""
        rows = (*self.rows, (False,) * len(self.rows))
        return [
            "".join(" ▀▄█"[top + 2 * bottom] for top, bottom in zip(upper, lower, strict=True))
            for upper, lower in zip(rows[::2], rows[1::2], strict=False)
        ]


class Definition(NamedTuple):
    """A term, and the sentence that explains it."""

    term: str
    meaning: str


class Award(NamedTuple):
    """The medal that a game earned, or the mineral of a beaten bot, as one large gem."""

    medal: Gem | None
    caption: str


class Medals(NamedTuple):
    """Every medal of a mode in a row, and the way to the next one."""

    best: Medal | None
    next_target: str
    progress: float


Control = Button | Toggle | Slider | Choice
Item = (
    Control
    | Tab
    | Definition
    | Award
    | Medals
    | Figures
    | Comparisons
    | Table
    | Calendar
    | QrCode
    | Chart
    | Listing
    | Note
    | Paragraph
)


class Page(NamedTuple):
    """A whole menu: its items in order, and the index of the selected one.

    The style picks its arrangement. A `front` page has the logo, a `sheet` fills the screen, a
    `dialog` lies over the game, a `result` has a large figure beside its items, a `study` stands
    beside the boards that it describes, and an `editor` beside one that can be painted. The index
    of an item is the id that clicks name.
    """

    style: Literal["front", "sheet", "dialog", "result", "study", "editor"]
    title: str
    items: tuple[Item, ...]
    selected: int = -1
    tone: Tone = "plain"
    aside: tuple[Item, ...] = ()  # what stands beside the items, and takes no input


Row = list[tuple[int, Item]]


def shares_a_row(item: Item) -> bool:
    return isinstance(item, Table | Tab) or (isinstance(item, Button) and item.inline)


def _stands_beside(previous: Item, item: Item) -> bool:
    if type(previous) is not type(item) or (isinstance(item, Button) and item.starts_row):
        return False
    return shares_a_row(previous) and shares_a_row(item)


def rows_of(numbered: Iterable[tuple[int, Item]]) -> list[Row]:
    """Group items, each with its index on the page, into the rows in which they stand."""
    rows: list[Row] = []
    previous: Item | None = None
    for index, item in numbered:
        if previous and _stands_beside(previous, item):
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
