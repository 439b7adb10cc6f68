"""The queue of writes to replays and saved games that have been requested but not yet done."""

from collections import deque
from collections.abc import Callable
from functools import partial

from prism_stack.replay.replay import Replay
from prism_stack.storage.history import GameList, HistoryScanner
from prism_stack.storage.history_index import GameSummary
from prism_stack.storage.replay_files import (
    REPLAYS_FOLDER,
    ReplayFiles,
    progress_key,
    replay_name,
    slot_name,
)
from prism_stack.storage.store import (
    NotFetchedYet,
    SaveError,
    Steps,
    Store,
    UnreadableError,
    display_path,
    save_warning,
)

_INTERNAL_ERROR = "the game met a fault of its own"


class SaveQueue:
    """A queue that holds each write until it has succeeded.

    The store's jobs may run on another thread, but no lock is needed. Requests and warnings pass
    between the threads in deques, `game_list` is replaced whole, `being_deleted` changes in single
    operations, and only jobs touch the other attributes.
    """

    def __init__(self, store: Store) -> None:
        self.game_list: GameList | None = None
        self.being_deleted: set[str] = set()
        self.warnings: deque[str] = deque()
        self._store = store
        self._history = HistoryScanner(store, self.warnings.append)
        self._files = ReplayFiles(store, self.warnings.append)
        self._requests: deque[Callable[[], None]] = deque()
        self._pending_history: dict[str, Replay] = {}  # The keys are game ids.
        self._pending_saves: dict[str, Replay] = {}  # The keys are modes.
        self._pending_clears: set[tuple[str, str | None]] = set()  # Each is a mode and game id.
        self._pending_deletions: set[frozenset[str]] = set()
        self._awaits_fetch = False
        self._reported_causes: set[str] = set()

    def request(self, change: Callable[[], None]) -> None:
        """Submit a job that calls `change` and then tries every pending write.

        `change` should call `add_to_history`, `save_game`, `clear_slot` or `delete`.
        """
        self._requests.append(change)
        self._store.submit(self._process_requests)

    def add_to_history(self, replay: Replay) -> None:
        pending = self._pending_history.get(replay.id)
        if pending is None or progress_key(replay) >= progress_key(pending):
            self._pending_history[replay.id] = replay

    def save_game(self, replay: Replay) -> None:
        mode = replay.start.mode
        pending = self._pending_saves.get(mode)
        if pending is not None and pending.id != replay.id:
            self.add_to_history(pending)
        self._pending_saves[mode] = replay
        self._pending_clears.discard((mode, replay.id))

    def clear_slot(self, mode: str, game_id: str | None) -> None:
        self._pending_clears.add((mode, game_id))

    def delete(self, game: GameSummary, names: frozenset[str]) -> None:
        if slot_name(game.mode) in names:  # A pending save would bring the game back.
            self._pending_history.pop(game.id, None)
            if game.mode in self._pending_saves and self._pending_saves[game.mode].id == game.id:
                del self._pending_saves[game.mode]
        self._pending_deletions.add(names)

    def read_history(self) -> Steps:
        """Scan the history, publish it as `game_list`, and then update the index."""
        yield from self._history.scan()
        self.game_list = self._history.game_list
        yield from self._history.save_index()

    def _process_requests(self) -> None:
        """Serve every waiting request at once, leaving nothing for the jobs queued behind."""
        if not (self._requests or self._awaits_fetch):
            return
        self._awaits_fetch = False
        while self._requests:
            change = self._requests.popleft()
            change()
        self._write_pending()
        if not self._has_pending_writes():
            self._reported_causes.clear()
        if self._awaits_fetch:
            raise NotFetchedYet  # The store will run this job again.

    def _has_pending_writes(self) -> bool:
        return bool(
            self._pending_history
            or self._pending_saves
            or self._pending_clears
            or self._pending_deletions
        )

    def _write_pending(self) -> None:
        for replay in list(self._pending_history.values()):
            if self._try_write(replay_name(replay), partial(self._files.add_to_history, replay)):
                del self._pending_history[replay.id]
        for mode, replay in list(self._pending_saves.items()):
            if self._try_write(slot_name(mode), partial(self._files.save_game, replay)):
                del self._pending_saves[mode]
        for mode, game_id in list(self._pending_clears):
            if game_id in self._pending_history or mode in self._pending_saves:
                continue  # The slot may hold the only stored copy of the game.
            if self._try_write(slot_name(mode), partial(self._files.clear_slot, mode, game_id)):
                self._pending_clears.remove((mode, game_id))
        for names in list(self._pending_deletions):
            if self._try_write(REPLAYS_FOLDER, partial(self._history.delete, names)):
                self._pending_deletions.remove(names)
                if self.game_list is not None:
                    self.game_list = self._history.game_list
                self.being_deleted -= names
                self._store.submit_steps(self._history.save_index())

    def _try_write(self, name: str, write: Callable[[], None]) -> bool:
        """Return whether a write succeeded. A failure becomes a warning."""
        try:
            write()
        except NotFetchedYet:
            self._awaits_fetch = True
        except (SaveError, UnreadableError) as cause:
            self._warn_once(str(cause), save_warning(self._store, name, cause))
        except Exception as error:
            self._warn_once(
                _INTERNAL_ERROR,
                f"Cannot save {display_path(self._store, name)}: {_INTERNAL_ERROR}. "
                "It says where the details are when it stops.",
            )
            # Raise it in a job of its own, so that the other writes still go ahead.
            self._store.submit(partial(_raise, error))
        else:
            return True
        return False

    def _warn_once(self, cause: str, warning: str) -> None:
        if cause not in self._reported_causes:
            self._reported_causes.add(cause)
            self.warnings.append(warning)


def _raise(error: Exception) -> None:
    raise error
