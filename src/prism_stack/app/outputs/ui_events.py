"""Things that happen outside the rules and deserve a sound."""

from enum import Enum, auto

from prism_stack.engine.events import Event


class UiEvent(Enum):
    MENU_MOVE = auto()
    MENU_CONFIRM = auto()
    RECORD = auto()


AppEvent = Event | UiEvent
