"""Short messages that appear over any screen, and go away by themselves."""

from prism_stack.app.framework.clock import SECOND_US
from prism_stack.app.outputs.frame import Notice

_INFO_US = 3 * SECOND_US // 2
_WARNING_US = 12 * SECOND_US


class Notices:
    """The notices on show: any number of warnings, and at most one piece of information."""

    def __init__(self) -> None:
        self._time_left_us: dict[Notice, int] = {}

    @property
    def showing(self) -> tuple[Notice, ...]:
        return tuple(self._time_left_us)

    def inform(self, text: str, duration_us: int = _INFO_US) -> None:
        """Show a few words briefly, in place of any earlier information."""
        self._time_left_us = {
            notice: left_us for notice, left_us in self._time_left_us.items() if notice.is_warning
        }
        self._time_left_us[Notice(text, is_warning=False)] = duration_us

    def warn(self, text: str) -> None:
        self._time_left_us[Notice(text, is_warning=True)] = _WARNING_US

    def advance(self, elapsed_us: int) -> None:
        self._time_left_us = {
            notice: left_us - elapsed_us
            for notice, left_us in self._time_left_us.items()
            if left_us > elapsed_us
        }
