"""The statistics of one game, counted from its presses and events as they happen."""

from collections.abc import Iterable

from prism_stack.coach.finesse import STEERING_ACTIONS, fewest_presses, finesse_table, has_finesse
from prism_stack.engine.actions import Action
from prism_stack.engine.events import Cleared, Event, Held, Locked, SoftDropped, Spin
from prism_stack.engine.rules import Rules


class GameStats:
    """A running count of pieces, presses, clears, combos and finesse faults.

    Call `count_press` just before each press goes to the game, and `count_events` with every
    event that the game returns.

    `clears` is keyed by spin and rows; a spin may have no rows. `longest_combo` is 1 for two
    clearing locks in a row. `faults` is the number of steering presses beyond the fewest.
    A clear that empties the board counts in `perfect_clears` as well as in `clears`.
    """

    def __init__(self, rules: Rules) -> None:
        self.pieces = self.presses = self.longest_combo = self.faults = 0
        self.perfect_clears = 0
        self.clears: dict[tuple[Spin, int], int] = {}
        self._rules = rules
        self.has_finesse = has_finesse(rules)
        self.judged_pieces = self.faultless_pieces = self._steering_presses = 0
        self._soft_dropped = self._had_a_press = False
        self._combo = 0
        self._last_clearing_piece: int | None = None  # by its number

    @property
    def finesse(self) -> float | None:
        """The share of judged pieces that were placed with no fault, if any was judged."""
        return self.faultless_pieces / self.judged_pieces if self.judged_pieces else None

    def prepare(self) -> None:
        """Work out the finesse tables now, which would otherwise slow the first pieces' locks."""
        if self.has_finesse:
            for shape in self._rules.shapes:
                finesse_table(self._rules, shape.kind)

    def count_press(self, action: Action) -> None:
        """Count a button press."""
        self.presses += 1
        self._had_a_press = True
        if action in STEERING_ACTIONS:
            self._steering_presses += 1

    def count_events(self, events: Iterable[Event]) -> None:
        """Count what the game reported."""
        for event in events:
            match event:
                case SoftDropped():
                    self._soft_dropped = True
                case Held():
                    self._begin_piece()
                case Locked():
                    self.pieces += 1
                    self._count_finesse(event)
                    self._had_a_press = False
                    self._begin_piece()
                case Cleared():
                    self._count_clear(event)

    def _begin_piece(self) -> None:
        self._steering_presses = 0
        self._soft_dropped = False

    def _count_finesse(self, lock: Locked) -> None:
        # Two kinds of piece are not judged: one that fell untouched, and one that was soft dropped,
        # since that may be the way into a tuck or a spin, which the finesse table does not cover.
        if self.has_finesse and self._had_a_press and not self._soft_dropped:
            extra_presses = self._steering_presses - len(
                fewest_presses(self._rules, lock.kind, lock.cells)
            )
            self.judged_pieces += 1
            if extra_presses > 0:
                self.faults += extra_presses
            else:
                self.faultless_pieces += 1

    def _count_clear(self, clear: Cleared) -> None:
        kind = clear.spin, len(clear.rows)
        self.clears[kind] = self.clears.get(kind, 0) + 1
        self.perfect_clears += clear.perfect
        if clear.rows:
            # The event's own combo stays 0 under rules that pay nothing for one.
            continues_combo = self._last_clearing_piece == self.pieces - 1
            self._combo = self._combo + 1 if continues_combo else 0
            self._last_clearing_piece = self.pieces
            self.longest_combo = max(self.longest_combo, self._combo)
