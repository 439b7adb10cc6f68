"""The app's access to saved games and to the history of past games."""

from functools import partial

from prism_stack.replay.errors import NewerReplayError, ReplayError
from prism_stack.replay.replay import Replay
from prism_stack.storage.history_index import GameSummary
from prism_stack.storage.replay_files import latest_state, progress_key, read_replay, slot_name
from prism_stack.storage.save_queue import SaveQueue
from prism_stack.storage.store import Store, display_path


class Archive:
    """The player's saved games and past games. Each mode has one slot for a saved game.

    A change takes effect in memory at once, and is written to the store in the background. Only
    reading a replay waits for the store. A failed write becomes a warning.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._queue = SaveQueue(store)
        self._saved_games: dict[str, Replay | None] = {}
        self._discarded_ids: set[str] = set()
        self._reported_newer_saves: set[str] = set()

    def saved_game(self, mode: str) -> Replay | None:
        """Return a mode's game to continue, if there is one."""
        if mode not in self._saved_games:
            self._saved_games[mode] = self._read_slot(mode)
        replay = self._saved_games[mode]
        return None if replay is None or replay.id in self._discarded_ids else replay

    def reread_saved_game(self, mode: str) -> Replay | None:
        """Return the saved game, after checking whether another running copy has changed it."""
        in_memory = self._saved_games.get(mode)
        stored = self._read_slot(mode)
        if stored is not None and self._supersedes(stored, in_memory):
            self._saved_games[mode] = stored
        else:
            self._saved_games[mode] = in_memory
        return self.saved_game(mode)

    def _supersedes(self, stored: Replay, in_memory: Replay | None) -> bool:
        """Tell whether to prefer the stored game. Our own last save may not be stored yet."""
        if in_memory is None or in_memory.id in self._discarded_ids:
            return True
        return stored.id == in_memory.id and progress_key(stored) > progress_key(in_memory)

    def reload_saved_games(self) -> None:
        """Read the saved games from the store again, since an import may have restored some."""
        self._saved_games.clear()
        self._discarded_ids.clear()

    def save_game(self, replay: Replay) -> None:
        """Make this its mode's saved game, and move any other game there to the history."""
        self._saved_games[replay.start.mode] = replay
        self._discarded_ids.discard(replay.id)
        self._queue.request(partial(self._queue.save_game, replay))

    def add_to_history(self, replay: Replay) -> None:
        """Put a game in the history, if it is over or has ten pieces."""
        self._queue.request(partial(self._queue.add_to_history, replay))

    def discard_saved_game(self, replay: Replay) -> None:
        """Stop offering this game. Its slot is emptied once its pending writes have succeeded."""
        self._discarded_ids.add(replay.id)
        self._queue.request(partial(self._queue.clear_slot, replay.start.mode, replay.id))

    def refresh_history(self) -> None:
        """Start reading the history."""
        self._queue.game_list = None
        self._store.submit_steps(self._queue.read_history())

    @property
    def history(self) -> list[GameSummary] | None:
        """The past games, newest first, or None until they have been read."""
        # The order matters: a job takes a game out of `game_list` before `being_deleted`.
        deleted = self._queue.being_deleted.copy()
        game_list = self._queue.game_list
        if game_list is None:
            return None
        if not deleted:
            return game_list.games
        return [game for game in game_list.games if game.name not in deleted]

    def is_saved_game(self, summary: GameSummary) -> bool:
        """Whether this game of the history is also the one in its mode's slot."""
        return slot_name(summary.mode) in self._files_of(summary)

    def _files_of(self, summary: GameSummary) -> frozenset[str]:
        game_list = self._queue.game_list
        return game_list.files_of(summary) if game_list else frozenset({summary.name})

    def load_replay(self, summary: GameSummary) -> Replay:
        """Read a game's replay. Raises ReplayError, or NotFetchedYet in a browser."""
        replay = read_replay(self._store, summary.name)
        if replay is None:
            missing = display_path(self._store, summary.name)
            raise ReplayError(
                f"Cannot read {missing}: it has been moved or deleted. Open History again."
            )
        return replay

    def delete(self, summary: GameSummary) -> None:
        """Delete every copy of a game, even one that could be continued."""
        if self.is_saved_game(summary) and (saved := self.saved_game(summary.mode)):
            self._discarded_ids.add(saved.id)
        names = self._files_of(summary)
        self._queue.being_deleted |= names
        self._queue.request(partial(self._queue.delete, summary, names))

    def retry(self) -> None:
        """Save whatever a failed save has left in memory."""
        self._queue.request(lambda: None)

    def take_warnings(self) -> list[str]:
        """Return the warnings that have not been shown yet, and forget them."""
        warnings = self._queue.warnings
        return [warnings.popleft() for _ in range(len(warnings))]

    def _read_slot(self, mode: str) -> Replay | None:
        try:
            replay = read_replay(self._store, slot_name(mode))
        except NewerReplayError as error:
            if str(error) not in self._reported_newer_saves:
                self._reported_newer_saves.add(str(error))
                self._queue.warnings.append(str(error))
            return None
        except ReplayError:
            # Clearing the slot moves the damaged file aside, and warns the player.
            self._queue.request(partial(self._queue.clear_slot, mode, None))
            return None
        if replay is None or replay.start.mode != mode:
            return None
        replay = latest_state(self._store, replay)
        if replay.result.over or replay.is_cut:
            self.discard_saved_game(replay)
        return replay
