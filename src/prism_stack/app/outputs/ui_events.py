"""Events of the interface, which get a sound as the events of the rules do."""

from enum import Enum, auto

from prism_stack.engine.events import Event


class UiEvent(Enum):
    """Something that happened outside the rules: in a menu, or on the result screen."""

    MENU_MOVE = auto()
    MENU_CONFIRM = auto()
    RECORD = auto()


AppEvent = Event | UiEvent
