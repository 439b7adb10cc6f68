"""Games to continue and games gone by: in memory at once, in the store soon after."""

from functools import partial

from prism_stack.replay.errors import NewerReplayError, ReplayError
from prism_stack.replay.replay import Replay
from prism_stack.storage.history_index import GameSummary
from prism_stack.storage.replay_files import latest_state, load, progress, slot_name
from prism_stack.storage.save_queue import SaveQueue
from prism_stack.storage.store import Store, display_path


class Archive:
    """Only reading a replay waits for the store. Faults become warnings."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._queue = SaveQueue(store)
        self._saved: dict[str, Replay | None] = {}
        self._forgotten: set[str] = set()
        self._told_of_newer: set[str] = set()

    def saved_game(self, mode: str) -> Replay | None:
        """The game to continue."""
        if mode not in self._saved:
            self._saved[mode] = self._read_slot(mode)
        replay = self._saved[mode]
        return None if replay is None or replay.id in self._forgotten else replay

    def reread_saved_game(self, mode: str) -> Replay | None:
        """Like `saved`, but notice what another running copy has done since."""
        known, stored = self._saved.get(mode), self._read_slot(mode)
        # Our own last save may still be on its way to the store.
        if stored and (
            known is None
            or known.id in self._forgotten
            or (known.id == stored.id and progress(stored.result) > progress(known.result))
        ):
            known = stored
        self._saved[mode] = known
        return self.saved_game(mode)

    def reload_saved_games(self) -> None:
        """Take the saved games from the store again, since an import may have restored some."""
        self._saved.clear()
        self._forgotten.clear()

    def save_game(self, replay: Replay) -> None:
        """Make this its mode's game to continue, and file the game that it displaces."""
        self._saved[replay.start.mode] = replay
        self._forgotten.discard(replay.id)
        self._queue.ask(partial(self._queue.keep, replay))

    def add_to_history(self, replay: Replay) -> None:
        """Put a game in the history, if it is over or has ten pieces."""
        self._queue.ask(partial(self._queue.file, replay))

    def discard_saved_game(self, replay: Replay) -> None:
        """Stop offering this game. Its slot is emptied once any earlier `file` has succeeded."""
        self._forgotten.add(replay.id)
        self._queue.ask(partial(self._queue.clear, replay.start.mode, replay.id))

    def refresh_history(self) -> None:
        """Start reading the history."""
        self._queue.games = None
        self._store.submit_steps(self._queue.read_history())

    @property
    def history(self) -> list[GameSummary] | None:
        """Newest first; None until it has been read."""
        # In this order, since a job takes a game out of `games` before `being_deleted`.
        deleted = self._queue.being_deleted.copy()
        found = self._queue.games
        if found is None:
            return None
        return (
            [game for game in found.games if game.name not in deleted] if deleted else found.games
        )

    def is_saved_game(self, summary: GameSummary) -> bool:
        """Whether this game of the history is also the one in its mode's slot."""
        return slot_name(summary.mode) in self._files_of(summary)

    def _files_of(self, summary: GameSummary) -> frozenset[str]:
        found = self._queue.games
        return found.files_of(summary) if found else frozenset({summary.name})

    def load_replay(self, summary: GameSummary) -> Replay:
        """Read a game's replay. Raises ReplayError, or NotFetchedYet in a browser."""
        replay = load(self._store, summary.name)
        if replay is None:
            missing = display_path(self._store, summary.name)
            raise ReplayError(
                f"Cannot read {missing}: it has been moved or deleted. Open History again."
            )
        return replay

    def delete(self, summary: GameSummary) -> None:
        """Delete every copy of a game, even one that could be continued."""
        if self.is_saved_game(summary) and (saved := self.saved_game(summary.mode)):
            self._forgotten.add(saved.id)
        names = self._files_of(summary)
        self._queue.being_deleted |= names
        self._queue.ask(partial(self._queue.delete, summary, names))

    def retry(self) -> None:
        """Save whatever a failed save has left in memory."""
        self._queue.ask(lambda: None)

    def take_warnings(self) -> list[str]:
        """Return what the player has not been told yet."""
        warnings = self._queue.warnings
        return [warnings.popleft() for _ in range(len(warnings))]

    def _read_slot(self, mode: str) -> Replay | None:
        try:
            replay = load(self._store, slot_name(mode))
        except NewerReplayError as error:
            if str(error) not in self._told_of_newer:
                self._told_of_newer.add(str(error))
                self._queue.warnings.append(str(error))
            return None
        except ReplayError:
            self._queue.ask(partial(self._queue.clear, mode, None))  # moves it aside, and warns
            return None
        if replay is None or replay.start.mode != mode:
            return None
        replay = latest_state(self._store, replay)
        if replay.result.over or replay.is_cut:
            self.discard_saved_game(replay)
        return replay
