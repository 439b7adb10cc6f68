"""The stack of open screens. Only this module changes it."""

from collections.abc import Callable
from typing import Generic, NamedTuple, Protocol, TypeVar

from prism_stack.replay.replay import Replay


class ToReview(NamedTuple):
    """The route to the coach's review of a replay. In a match, it is of one round."""

    replay: Replay
    round_number: int


class ToNewGame(NamedTuple):
    """The route to a new game that is set up as a recorded one was."""

    like: Replay


# A screen normally imports the screen that it opens. Where two screens lead to each other, one
# of them names a route instead, and screens/routes.py follows it.
Route = ToReview | ToNewGame


class Stackable(Protocol):
    """What the stack tells a screen. `Screen` describes each call."""

    def release_keys(self) -> None: ...
    def on_resume(self) -> None: ...
    def on_leave(self) -> None: ...


_Screen = TypeVar("_Screen", bound=Stackable)


class Navigation(Generic[_Screen]):
    """The open screens, with the title at the bottom. The top one gets time and input."""

    def __init__(self, follow_route: Callable[[Route], None]) -> None:
        self.running = True
        self.go_to = follow_route
        self._stack: list[_Screen] = []

    @property
    def top(self) -> _Screen:
        return self._stack[-1]

    @property
    def screens(self) -> tuple[_Screen, ...]:
        return tuple(self._stack)

    @property
    def can_go_back(self) -> bool:
        return len(self._stack) > 1

    def open(self, screen: _Screen) -> None:
        if self._stack:
            self.top.release_keys()
        self._stack.append(screen)

    def close(self, screen: _Screen | None = None) -> None:
        """Close the top screen, or else the given one together with all that lie above it."""
        index = -1 if screen is None else self._stack.index(screen)
        del self._stack[index:]
        self.top.on_resume()

    def close_above(self, screen: _Screen) -> None:
        """Take the player out of every screen that lies above this one."""
        while self.top is not screen:
            self.top.release_keys()
            self._stack.pop().on_leave()

    def go_to_title(self) -> None:
        while self.can_go_back:
            self._stack.pop().on_leave()
        self.top.on_resume()

    def quit(self) -> None:
        """Let every screen save its work, and stop the program."""
        for screen in self._stack:
            screen.on_leave()
        self.running = False
