"""Tells slow pictures from usual ones, so that work that can wait goes to the quick ones."""

_SLOW_FACTOR = 1.5  # a picture is slow if it takes this many times as long as usual
_LATEST_WEIGHT = 0.02  # the share of the latest picture in the usual time


class FrameTimes:
    """A running average of the time that a picture takes to make."""

    def __init__(self) -> None:
        self._usual_seconds = 0.0
        self.was_slow = False

    def add(self, seconds: float) -> None:
        usual = self._usual_seconds or seconds
        self.was_slow = seconds > _SLOW_FACTOR * usual
        self._usual_seconds = usual + _LATEST_WEIGHT * (seconds - usual)
