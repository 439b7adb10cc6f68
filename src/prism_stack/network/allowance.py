"""A limit on how often something may happen, which allows bursts: a token bucket."""


class Allowance:
    """It starts with `burst` to spend, and earns `per_second` back, up to that much."""

    def __init__(self, per_second: float, burst: int, now: float) -> None:
        self._per_ms, self._burst = per_second / 1000, burst
        self._left, self._updated_at = float(burst), now

    def left(self, now: float) -> float:
        return min(self._left + max(now - self._updated_at, 0) * self._per_ms, self._burst)

    def is_full(self, now: float) -> bool:
        return self.left(now) == self._burst

    def spend(self, now: float, amount: int = 1) -> bool:
        """Return false, and spend nothing, if that much is not left."""
        left = self.left(now)
        if left < amount:
            return False
        self._left, self._updated_at = left - amount, now
        return True
