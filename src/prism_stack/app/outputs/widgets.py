"""The widgets that only show something. The controls and the items of a menu are in page.py."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from prism_stack.app.outputs.formatting import CallOutLine
from prism_stack.app.outputs.frame import Corner, Field
from prism_stack.app.outputs.page import Figure, Hint, Tone
from prism_stack.engine.actions import Action

TextAlign = Literal["left", "center", "right"]
Mood = Literal["awake", "glad", "worried", "sad", "asleep"]

CALL_OUT_SLIDE_MS = 120


class Heading(NamedTuple):
    """One line of capitals: the title of a page, the name of a screen, or a small label."""

    text: str
    style: Literal["title", "heading", "label"] = "title"
    tone: Tone = "plain"
    align: TextAlign = "center"


class Stat(NamedTuple):
    """A figure under its label. A line for its note is kept free if it `has_note`."""

    figure: Figure
    style: Literal["figure", "large", "hero"] = "figure"
    align: TextAlign = "center"
    has_note: bool = False


class Meter(NamedTuple):
    """A bar that is filled to a fraction, perhaps in segments, with a note below it."""

    fraction: float | None  # None shows the note alone
    note: str
    segments: int = 0
    align: TextAlign = "left"


class TableRow(NamedTuple):
    """One row of a table. `widest` holds the longest text of each column after the first."""

    cells: tuple[str, ...]
    widest: tuple[str, ...]
    style: Literal["heading", "plain", "keycaps"]
    tone: Tone = "plain"


class WellView(NamedTuple):
    """A well with its pieces and effects. Pieces may be drawn above it, in a `Headroom`."""

    field: Field
    tint: str  # the letter of the piece whose colour its edge takes
    is_paused: bool = False
    is_thumbnail: bool = False  # whether it is an opponent's, shown small


class IncomingMeter(NamedTuple):
    """The rows that wait to rise, beside a well of `height` rows."""

    attacks: tuple[int, ...]  # the rows of each, oldest first
    ready: int
    cancelled: int  # the rows that have just been cancelled
    height: int
    is_thumbnail: bool = False


class MatchScore(NamedTuple):
    """The rounds that each of two sides has won, with the letters of their colours."""

    wins: tuple[int, int]
    tints: tuple[str, str]
    note: str


class NameLine(NamedTuple):
    """A player's name and a note over a well. Without a name it only keeps that height free."""

    name: str
    note: str
    tone: Tone


class FigureRow(NamedTuple):
    """A player's figures under a well."""

    figures: tuple[Figure, ...]


class PieceBox(NamedTuple):
    """The held piece or the queue. It shows as many of `places` pieces as it has room for."""

    label: str
    pieces: tuple[str, ...]
    places: int
    is_hold: bool = False
    is_spent: bool = False  # whether the held piece cannot be used yet


class CallOut(NamedTuple):
    """The name of the last clear while it is fresh, and the running combo and chain."""

    lines: tuple[CallOutLine, ...]
    age_ms: int
    streaks: tuple[str, ...]
    mood: Mood
    is_compact: bool = False


class Keypad(NamedTuple):
    """The game's buttons, lit while a replay presses them."""

    buttons: tuple[Action, ...]
    pressed: frozenset[Action]


class KeyBar(NamedTuple):
    """The keys that work now, in a line or as a list."""

    hints: tuple[Hint, ...]
    as_list: bool = False


class CornerButton(NamedTuple):
    """The button that does for a pointer what Esc does."""

    does: Corner


@dataclass(frozen=True, slots=True)
class Logo:
    """The name of the game, as the theme letters it."""

    is_small: bool = False


@dataclass(frozen=True, slots=True)
class Headroom:
    """The space above a well in which new pieces appear."""


@dataclass(frozen=True, slots=True)
class Wall:
    """The wall between Classic's board and its status area."""


@dataclass(frozen=True, slots=True)
class Gutter:
    """A little space that keeps a neighbour off the well's edge."""
