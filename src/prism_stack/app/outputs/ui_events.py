"""Events of the interface, which get a sound as the events of the rules do."""

from enum import Enum, auto

from prism_stack.engine.events import Event


class UiEvent(Enum):
    """Something that happened outside the rules: in a menu, on the result screen, or a warning."""

    MENU_MOVE = auto()
    MENU_CONFIRM = auto()
    RECORD = auto()
    MEDAL = auto()  # a better medal was earned; it comes together with RECORD
    DANGER = auto()  # the stack has risen into the top rows, or incoming rows would take it there
    INCOMING = auto()  # an attack has arrived
    ROUND_WON = auto()
    ROUND_LOST = auto()


AppEvent = Event | UiEvent
