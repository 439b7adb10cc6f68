"""Everything that a front end can tell the app."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from prism_stack.engine.actions import Action
from prism_stack.network.links import RoomLink

MAX_OPENED_BYTES = 500_000_000  # a front end refuses a larger file without reading it


class Key(NamedTuple):
    """A key went down or up. It is named by what a US keyboard has in that place."""

    name: str
    down: bool


class KeyLabels(NamedTuple):
    """What is printed on the keys of this keyboard, by their names."""

    labels: Mapping[str, str]


class KeyboardLimits(NamedTuple):
    """What this keyboard cannot do.

    `lacks` names the keys that cannot be used, and `only_taps` is set if releases are not reported.
    `note` is a sentence for Help on how held keys behave.
    """

    lacks: frozenset[str] = frozenset()
    note: str = ""
    only_taps: bool = False
    fits_two_players: bool = True


class PadState(NamedTuple):
    """Everything that one gamepad holds, sent whenever it changes. `pad` tells gamepads apart."""

    pad: int
    buttons: tuple[str, ...] = ()  # in the order pressed: "a", "start", "left shoulder", "up"...
    x: float = 0  # the left stick, from -1 to 1; rightward and downward are positive
    y: float = 0
    in_focus: bool = True  # if not, the player is using another program


class PadButton(NamedTuple):
    """A button of one gamepad went down or up. The app works these out from each `PadState`."""

    pad: int
    name: str  # as a key, such as "pad a"
    down: bool


class PadUnplugged(NamedTuple):
    """A gamepad was unplugged, so none of its buttons is held any longer."""

    pad: int


CORNER = -2  # The item index of the corner button, which does the job of Esc on a touch screen.
CANVAS = -3  # That of a well that can be painted.


class Gesture(NamedTuple):
    """A finger's gesture pressed and released one of the game's buttons."""

    action: Action


class Hover(NamedTuple):
    """The pointer is over the item with this index."""

    item: int


class Click(NamedTuple):
    """An item was clicked: on one of its arrows if `step` is -1 or 1."""

    item: int
    step: int = 0


class Slide(NamedTuple):
    """A slider was dragged to this fraction of its length."""

    item: int
    fraction: float


class Paint(NamedTuple):
    """A pointer has landed on a canvas, or moved on it. Its place is in fractions of each side."""

    across: float
    down: float
    is_start: bool


class OpenedLink(NamedTuple):
    """The player followed a link to this page, which has this text after its #."""

    fragment: str


class Invitation(NamedTuple):
    """A room to enter at once, as from a link."""

    link: RoomLink
    name: str | None = None
    may_create: bool = True


class Scroll(NamedTuple):
    """The wheel turned by this many rows, downward."""

    rows: int


class OpenedFile(NamedTuple):
    """The player handed over a file: a replay or a backup. `read` may raise OSError."""

    name: str
    read: Callable[[], bytes]


class Pasted(NamedTuple):
    """The player pasted some text."""

    text: str


class WarningMessage(NamedTuple):
    """Something that the player should be told, such as that there is no sound device."""

    text: str


class InfoMessage(NamedTuple):
    """A short message that is shown briefly, and is not a warning."""

    text: str


class System(Enum):
    """Events of the system and the device that carry no data."""

    INTERRUPTED = auto()  # focus was lost, so held keys can no longer be trusted
    CLOCK_STOPPED = auto()  # the time since the last frame went on repainting and does not count
    TOUCH_SCREEN = auto()  # a finger is in use, until the next key
    SCREEN_ROTATED = auto()  # the device was turned, so fingers are not where they were
    BACK = auto()  # the system's own Back button or gesture
    COPIED = auto()  # the text of a `Copy` request is now on the clipboard
    HAS_FULL_SCREEN = auto()  # this front end can carry out `Request.TOGGLE_FULL_SCREEN`
    QUIT = auto()


Pointing = Hover | Click | Slide | Paint | Scroll
Input = (
    Key
    | KeyLabels
    | KeyboardLimits
    | PadState
    | PadUnplugged
    | Pointing
    | Gesture
    | OpenedFile
    | OpenedLink
    | Invitation
    | Pasted
    | WarningMessage
    | InfoMessage
    | System
)
