"""The base class of every screen, and the context in which screens live."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from prism_stack.app.arrangements.chrome import Chrome
from prism_stack.app.arrangements.pages import standard_tree
from prism_stack.app.framework.navigation import Navigation
from prism_stack.app.framework.notices import Notices
from prism_stack.app.framework.services import Services
from prism_stack.app.inputs.events import PadButton, Pointing
from prism_stack.app.inputs.key_repeat import KeyRepeat
from prism_stack.app.outputs.frame import Corner, Field, Look, Music
from prism_stack.app.outputs.page import Hint, Page
from prism_stack.app.outputs.tree import Lazy, Node
from prism_stack.engine.actions import Action
from prism_stack.storage.bindings import ALWAYS_PAUSES


class Context(NamedTuple):
    """The three things that all screens share."""

    navigation: Navigation["Screen"]
    notices: Notices
    services: Services


class Interruption(Enum):
    """Why play stops although the player did not ask. Each value is what the pause menu says."""

    STALLED = "The game froze for a moment."
    FOCUS_LOST = "The game lost the focus."
    SCREEN_ROTATED = "The screen was turned."
    PAD_UNPLUGGED = "A gamepad was unplugged."
    FILE_OPENED = "A file was opened."


class Screen:
    """One screen of the game. By default it ignores time and input, and shows nothing."""

    look: Look = "prism"
    caption = ""
    tint = "T"  # the letter of the piece whose colour lights the ground
    corner: Corner = ""
    animates_background = True  # a screen that may be left open for long keeps still
    is_gameplay = False  # whether the player's keys move a piece here
    is_pause = False
    hides_key_bar = False  # whether a player who has finished a few games needs no hints here
    takes_any_key = False  # whether it gets even the keys that mute or fill the screen elsewhere

    def __init__(self, context: Context) -> None:
        self.context = context
        self.navigation, self.notices, self.services = context
        self.keys = context.services.keys

    def keep_up(self, now_us: int) -> None:
        """Follow the real clock, which no stall stops. Every open screen gets this call."""

    # Time and input, which only the top screen gets.

    def advance(self, elapsed_us: int) -> None:
        pass

    def key_down(self, key: str) -> None:
        pass

    def key_up(self, key: str) -> None:
        pass

    def is_player_key(self, key: str) -> bool:
        """Whether a key is one of a match's players' here, whatever it means elsewhere."""
        return False

    def pad_button(self, button: PadButton) -> bool:
        """Tell pads apart. Unless this returns true, the button then comes as a key as well."""
        return False

    def paste(self, text: str) -> None:
        pass

    def gesture(self, action: Action) -> None:
        pass

    def point(self, pointing: Pointing) -> None:
        pass

    def press_corner(self) -> None:
        """The button in the corner was clicked. By default it does what Esc does."""
        self.key_down(ALWAYS_PAUSES)

    def ask_to_leave(self, leave: Callable[[], object]) -> None:
        """The player wants to quit, or to go to the title. A screen may ask them first."""
        leave()

    def interrupt(self, reason: Interruption) -> None:
        """Stop anything that needs the player's attention."""
        self.release_keys()

    # Changes in the stack of screens.

    def release_keys(self) -> None:
        """Forget the keys that are held, because their releases will go to another screen."""

    def on_resume(self) -> None:
        """The screen above this one has closed."""

    def on_leave(self) -> None:
        """The player is going to the title, or out of the program."""

    # What to show and play.

    def page(self) -> Page | None:
        return None

    def field(self) -> Field | None:
        return None

    def tree(self, page: Page | None, field: Field | None, chrome: Chrome) -> Node:
        """Arrange this screen's page and game. Most screens need only the standard way."""
        return Lazy(standard_tree, (page, field, chrome))

    def music(self) -> Music | None:
        return None

    def hints(self) -> tuple[Hint, ...]:
        return ()


class RepeatingScreen(Screen):
    """A screen on which some keys repeat while they are held."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.key_repeat = KeyRepeat()

    def repeat(self, key: str, action: Callable[[], None]) -> None:
        action()
        self.key_repeat.hold(key, action)

    def advance(self, elapsed_us: int) -> None:
        self.key_repeat.advance(elapsed_us)

    def key_up(self, key: str) -> None:
        self.key_repeat.release(key)

    def release_keys(self) -> None:
        self.key_repeat.release()
