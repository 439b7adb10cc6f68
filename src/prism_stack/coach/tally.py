"""The figures of one game, counted from its presses and events as they happen."""

from collections.abc import Iterable

from prism_stack.coach.finesse import STEERING, fewest_presses, has_finesse
from prism_stack.engine.actions import Action
from prism_stack.engine.events import Cleared, Event, Held, Locked, SoftDropped, Spin
from prism_stack.engine.rules import Rules


class Tally:
    """Call `pressed` just before each press goes to the game, and `saw` with all that it returns.

    `clears` is keyed by spin and rows; a spin may have no rows. `longest_combo` is 1 for two
    clearing locks in a row. `faults` is the number of steering presses beyond the fewest.
    """

    def __init__(self, rules: Rules) -> None:
        self.pieces = self.presses = self.longest_combo = self.faults = 0
        self.clears: dict[tuple[Spin, int], int] = {}
        self._rules = rules
        self.has_finesse = has_finesse(rules)
        self._judged = self._faultless = self._steering = 0
        self._soft_dropped = self._was_played = False
        self._combo = 0
        self._last_to_clear: int | None = None  # the number of that piece

    @property
    def finesse(self) -> float | None:
        """The share of judged pieces that were placed with no fault, if any was judged."""
        return self._faultless / self._judged if self._judged else None

    def pressed(self, action: Action) -> None:
        self.presses += 1
        self._was_played = True
        if action in STEERING:
            self._steering += 1

    def saw(self, events: Iterable[Event]) -> None:
        for event in events:
            match event:
                case SoftDropped():
                    self._soft_dropped = True
                case Held():
                    self._begin_piece()
                case Locked():
                    self.pieces += 1
                    self._judge(event)
                    self._was_played = False
                    self._begin_piece()
                case Cleared():
                    self._count_clear(event)

    def _begin_piece(self) -> None:
        self._steering = 0
        self._soft_dropped = False

    def _judge(self, lock: Locked) -> None:
        # A piece that fell untouched shows no skill.
        # A soft drop may be the way into a tuck or a spin, which the table knows nothing of.
        if self.has_finesse and self._was_played and not self._soft_dropped:
            spare = self._steering - len(fewest_presses(self._rules, lock.kind, lock.cells))
            self._judged += 1
            if spare > 0:
                self.faults += spare
            else:
                self._faultless += 1

    def _count_clear(self, clear: Cleared) -> None:
        kind = clear.spin, len(clear.rows)
        self.clears[kind] = self.clears.get(kind, 0) + 1
        if clear.rows:
            # The event's own combo stays 0 under rules that pay nothing for one.
            self._combo = self._combo + 1 if self._last_to_clear == self.pieces - 1 else 0
            self._last_to_clear = self.pieces
            self.longest_combo = max(self.longest_combo, self._combo)
