"""A recorded game as the position before each piece, and the placement that was played."""

from collections.abc import Iterator, Sequence

from prism_stack.engine.events import Cleared, Event, Locked
from prism_stack.engine.game import Game
from prism_stack.engine.placement import Placement
from prism_stack.replay.cursor import LogCursor
from prism_stack.replay.recorded_game import RecordedGame


def positions_of(recorded: RecordedGame) -> Iterator[tuple[Game, Placement]]:
    cursor = LogCursor(recorded.start.game(), recorded.log.text)
    events: list[Event] = []
    while True:
        before = cursor.game.at_next_turn()
        events.clear()
        cursor.run(pieces=cursor.pieces + 1, on_events=lambda new, _: events.extend(new))
        played = placement_locked(events)
        if played is None:
            return
        yield before, played


def placement_locked(events: Sequence[Event]) -> Placement | None:
    """Return the lock among the events of one piece, if it has locked."""
    placement = None
    for event in events:
        if isinstance(event, Locked):
            placement = Placement(event.kind, event.cells)
        elif isinstance(event, Cleared) and placement:
            placement = Placement(placement.kind, placement.cells, event.spin)
    return placement
