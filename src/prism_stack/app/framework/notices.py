"""Short messages that appear over any screen, and go away by themselves."""

from prism_stack.app.framework.clock import SECOND_US
from prism_stack.app.outputs.frame import Notice

_INFO_US = 3 * SECOND_US // 2
_WARNING_US = 12 * SECOND_US
_TIME_TO_READ_US = 3 * SECOND_US


class Notices:
    """The notices on show: any number of warnings, and at most one piece of information."""

    def __init__(self) -> None:
        self._time_left_us: dict[Notice, int] = {}
        self._unseen: set[Notice] = set()

    @property
    def showing(self) -> tuple[Notice, ...]:
        return tuple(self._time_left_us)

    def inform(self, text: str, duration_us: int = _INFO_US) -> None:
        """Show a few words briefly, in place of any earlier information."""
        self._time_left_us = {
            notice: left_us for notice, left_us in self._time_left_us.items() if notice.is_warning
        }
        self._add(Notice(text, is_warning=False), duration_us)

    def warn(self, text: str) -> None:
        self._add(Notice(text, is_warning=True), _WARNING_US)

    def _add(self, notice: Notice, duration_us: int) -> None:
        self._time_left_us[notice] = duration_us
        self._unseen.add(notice)

    def end_frame(self, is_new_screen: bool) -> None:
        """Let notices leave with their screen, unless there has been no time to read them."""
        if is_new_screen:
            self._time_left_us = {
                notice: left_us
                for notice, left_us in self._time_left_us.items()
                if notice in self._unseen
                or (notice.is_warning and _WARNING_US - left_us < _TIME_TO_READ_US)
            }
        self._unseen.clear()

    def advance(self, elapsed_us: int) -> None:
        self._time_left_us = {
            notice: left_us - elapsed_us
            for notice, left_us in self._time_left_us.items()
            if left_us > elapsed_us
        }
