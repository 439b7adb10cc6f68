"""What the app hands to a front end: everything to show, and what has just happened."""

from enum import Enum, IntEnum, auto
from typing import Literal, NamedTuple

from prism_stack.app.outputs.page import Figure, Hint, Page, Tone
from prism_stack.app.outputs.tree import Node
from prism_stack.app.outputs.ui_events import AppEvent
from prism_stack.engine.actions import Action
from prism_stack.engine.events import Locked
from prism_stack.engine.pieces import Cells
from prism_stack.engine.rules import Rules
from prism_stack.engine.view import View
from prism_stack.storage.settings import Settings

Look = Literal["prism", "classic", "pocket"]
Corner = Literal["", "pause", "back", "menu"]  # the button for a finger or a mouse

SPECTRUM = "ZLOSIJT"  # the pieces in the order of their colours, from red to violet
SETTLED_MS = 700  # by this age nothing on a new page moves any more
_PICTURE_MS = 15


class RecentEvent(NamedTuple):
    """An event and its age. Visual effects are drawn from these alone."""

    event: AppEvent
    age_ms: int


class Readout(NamedTuple):
    """The figures beside the well."""

    headline: Figure
    pair: tuple[Figure, Figure]
    progress: float | None  # None where there is nothing to work toward
    progress_note: str
    time: str
    pace: str
    progress_steps: int = 0  # the lines in a level, where the progress is toward the next one
    to_best: float | None = None  # how much of the best has been reached
    large: str = ""  # what is left to do, shown large behind the pieces


class ReplayControl(IntEnum):
    """The parts of a replay's controls, as the items that a pointer can find."""

    TIMELINE = 0  # a slider
    PIECE = 1  # arrows, with steps of -1 and 1
    PLAY = 2
    SPEED = 3  # arrows


class ReplayControls(NamedTuple):
    """The state of the replay viewer's controls, and the buttons being pressed in the replay."""

    done: float
    time: str
    piece: str
    speed: str
    paused: bool
    pressed: frozenset[Action]


class Mark(NamedTuple):
    """Cells that the coach or a hint points at."""

    cells: Cells
    role: Literal["better", "covered", "cleared"]
    label: str


class Tool(NamedTuple):
    """A button beside the well. A click on it has its index as the item."""

    label: str
    on: bool = True  # whether it would do anything now


class Brief(NamedTuple):
    """What stands beside the well of a lesson or a puzzle."""

    label: str
    title: str
    text: str
    goal: str
    status: str  # the keys to press next, or what went wrong
    tone: Tone


class Field(NamedTuple):
    """A game as it is shown: the well, and whatever surrounds it.

    Without a readout it is only a well, which stands beside a page.
    """

    rules: Rules
    view: View
    recent: tuple[RecentEvent, ...]
    readout: Readout | None = None
    caption: str = ""
    countdown: str = ""
    replay_controls: ReplayControls | None = None
    marks: tuple[Mark, ...] = ()
    tools: tuple[Tool, ...] = ()
    is_final: bool = False  # whether an ended board is shown as it was, without the ending
    chain: int = 0  # the running combo and back-to-back together, which brighten the ground
    banner: str = ""  # a word or two across the well, such as the winner of a round
    brief: Brief | None = None
    beside: "Field | None" = None  # a second board, to compare this one with
    match: "MatchView | None" = None  # in a match, all of it; this field is that of its first side


class Side(NamedTuple):
    """One player's half of a match."""

    name: str
    note: str
    tint: str  # the letter of the piece whose colour this player has
    wins: int
    field: Field
    figures: tuple[Figure, ...]
    in_danger: bool
    is_out: bool = False
    hints: tuple[Hint, ...] = ()  # this player's own keys, where two share a machine


class MatchView(NamedTuple):
    """A match as it is shown. The player's own side comes first."""

    sides: tuple[Side, ...]
    first_to: int
    time: str
    level: int  # it rises with the time, for every side at once
    is_shared: bool = False  # whether both sides are played on this machine
    others: tuple[Side, ...] = ()  # any players beyond those two


class Notice(NamedTuple):
    """A short message that lies over the screen."""

    text: str
    is_warning: bool


class Request(Enum):
    """A request for something that only a front end can do."""

    TOGGLE_FULL_SCREEN = auto()
    PICK_FILE = auto()
    PASTE = auto()


class Copy(NamedTuple):
    """A request to put text on the clipboard."""

    text: str
    notice: str = "Position copied as fumen"


class Download(NamedTuple):
    """A request to hand the player a file: a replay or a backup."""

    name: str
    content: bytes


class Display(NamedTuple):
    """Everything that is on screen. Equal displays look the same, so they need no repainting.

    Themes draw the `tree`. The `page`, `field` and `hints` are the content that it was made from.
    """

    look: Look
    caption: str
    page: Page | None
    field: Field | None
    hints: tuple[Hint, ...]
    notices: tuple[Notice, ...]
    settings: Settings
    drift_ms: int
    tree: Node
    corner: Corner = ""
    by_touch: bool = False
    tint: str = "T"  # the letter of the piece whose colour lights the ground
    page_number: int = 0  # it changes whenever another page appears
    age_ms: int = SETTLED_MS  # since the page appeared, until its motion is over
    selection_age_ms: int = SETTLED_MS


class Music(NamedTuple):
    """The tune to play, in the instruments of a look.

    It starts from the beginning when any field but `paused` or `intensity` changes.
    """

    tune: str
    look: Look
    paused: bool
    game_number: int  # each game starts the tune again
    intensity: int = 0  # how many layers are added to the tune, from 0 to 3


class Frame(NamedTuple):
    """The result of one call of `App.frame`."""

    display: Display
    events: tuple[AppEvent, ...]
    requests: tuple[Request | Download | Copy, ...]
    playing: bool  # whether a player's game is running, so that input is urgent
    music: Music | None
    takes_any_key: bool = False  # whether a key is being bound, so every key should be reported
    can_go_back: bool = False  # whether `System.BACK` would do anything
    is_new_screen: bool = False  # whether the frame before showed another screen

    @property
    def volume(self) -> float:
        settings = self.display.settings
        return 0.0 if settings.muted else settings.master_volume

    @property
    def music_volume(self) -> float:
        return self.volume * self.display.settings.music_volume

    @property
    def is_busy(self) -> bool:
        """Whether a piece has just locked.

        That picture has most to draw, so other work should wait.
        """
        field = self.display.field
        if self.playing and field:  # the window makes several frames for each picture
            return any(isinstance(event, Locked) and ms < _PICTURE_MS for event, ms in field.recent)
        return any(isinstance(event, Locked) for event in self.events)
