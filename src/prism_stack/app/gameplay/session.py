"""A game that runs against the clock."""

from collections.abc import Callable, Sequence

from prism_stack.app.framework.clock import TickClock
from prism_stack.app.gameplay.progress_log import ProgressLog
from prism_stack.app.gameplay.recent_events import Listener, RecentEvents
from prism_stack.app.gameplay.tension import Tension
from prism_stack.app.outputs.frame import Field
from prism_stack.app.outputs.ui_events import UiEvent
from prism_stack.coach.stats import GameStats
from prism_stack.engine.actions import Action
from prism_stack.engine.events import Ended, Event, Locked
from prism_stack.engine.game import Game
from prism_stack.engine.handling import Handling
from prism_stack.engine.view import View
from prism_stack.replay.input_log import Arrival
from prism_stack.replay.recorder import Recorder

SPLIT_LINES = 10
_CHAIN_DELAY_MS = 170


class Session:
    """A running game. Every input passes through it, to be counted and recorded.

    It turns elapsed time into ticks, and keeps the recent events for visual effects.
    """

    def __init__(
        self, game: Game, listener: Listener | None = None, recorder: Recorder | None = None
    ) -> None:
        view = game.view()
        self.game = game
        self.ticks = view.ticks
        self.level = view.level  # as it was last shown
        self._chain = 0
        self.is_over = view.phase == "over"
        self.is_cut = False  # whether the game has outlasted what a replay can hold
        self.recent = RecentEvents(listener)
        self.stats = GameStats(game.rules)
        self.stats.prepare()
        self.progress = ProgressLog(view)
        self.tension = Tension(view)
        self.splits: list[int] = []  # the tick at which each ten lines were reached
        self._recorder = recorder
        self._clock = TickClock()

    @property
    def _active_recorder(self) -> Recorder | None:
        return None if self.is_over else self._recorder

    def press(self, action: Action) -> None:
        if self._active_recorder:
            self._active_recorder.press(self.ticks, action)
        self.stats.count_press(action)
        self._handle_events(self.game.press(action))

    def release(self, action: Action) -> None:
        if self._active_recorder:
            self._active_recorder.release(self.ticks, action)
        self.game.release(action)

    def charge(self, action: Action, ticks: int) -> None:
        if self._active_recorder:
            self._active_recorder.charge(self.ticks, action, ticks)
        self.stats.count_press(action)
        self._handle_events(self.game.charge(action, ticks))

    def set_handling(self, handling: Handling) -> None:
        if self._active_recorder:
            self._active_recorder.set_handling(self.ticks, handling)
        self.game.set_handling(handling)

    def receive(self, arrival: Arrival) -> None:
        if self._active_recorder:
            self._active_recorder.receive(self.ticks, arrival)
        self.game.receive(arrival.rows)
        self.recent.add([UiEvent.INCOMING])
        self._update_tension(self.game.view())

    def advance(self, elapsed_us: int, before_a_tick: Callable[[], None] | None = None) -> None:
        self.recent.advance(elapsed_us)
        for _ in range(self._clock.ticks_in(elapsed_us)):
            if before_a_tick and not self.is_over:
                before_a_tick()
            self.tick()

    def tick(self) -> None:
        if self.is_over:
            return
        if self._recorder and not self.is_cut and self._recorder.must_stop(self.ticks):
            self._recorder.stop(self.game.view())
            self.is_cut = True
        self.ticks += 1
        self._handle_events(self.game.tick())

    def field(self) -> Field:
        view, recent = self.game.view(), self.recent.with_ages()
        self.level = view.level
        # The ground follows a moment late, so as not to add to the busiest picture of all.
        if not any(isinstance(event, Locked) and ms < _CHAIN_DELAY_MS for event, ms in recent):
            self._chain = max(view.combo - 1, 0) + view.back_to_back
        return Field(self.game.rules, view, recent, chain=self._chain)

    def _handle_events(self, events: Sequence[Event]) -> None:
        if not events:
            return
        self.stats.count_events(events)
        self.recent.add(events)
        self.is_over |= isinstance(events[-1], Ended)
        if any(isinstance(event, Locked) for event in events):
            view = self.game.view()
            self.progress.add(view)
            self._update_tension(view)
            reached = view.lines // SPLIT_LINES
            self.splits += [self.ticks] * (reached - len(self.splits))

    def _update_tension(self, view: View) -> None:
        if self.tension.update(view) and not self.is_over:
            self.recent.add([UiEvent.DANGER])
