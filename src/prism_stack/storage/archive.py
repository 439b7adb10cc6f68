"""Games to continue and games gone by: in memory at once, in the store soon after."""

from collections import deque
from collections.abc import Callable
from functools import partial

from prism_stack.replay.replay import Replay, ReplayError
from prism_stack.storage.history import FOLDER, History, Summary, load, progress
from prism_stack.storage.shelves import Shelves, latest_state, replay_name, slot_name
from prism_stack.storage.store import SaveError, Store, UnreadableError, place, save_warning

_OWN_FAULT = "the game met a fault of its own"


class Archive:
    """Only reading a replay waits for the store. Faults become warnings."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._clerk = _Clerk(store)
        self._saved: dict[str, Replay | None] = {}
        self._forgotten: set[str] = set()

    def saved(self, mode: str) -> Replay | None:
        """The game to continue."""
        if mode not in self._saved:
            self._saved[mode] = self._read_slot(mode)
        replay = self._saved[mode]
        return None if replay is None or replay.id in self._forgotten else replay

    def look_again(self, mode: str) -> Replay | None:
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
        return self.saved(mode)

    def keep(self, replay: Replay) -> None:
        """Make this its mode's game to continue, and file the game that it displaces."""
        self._saved[replay.start.mode] = replay
        self._forgotten.discard(replay.id)
        self._clerk.ask(partial(self._clerk.keep, replay))

    def file(self, replay: Replay) -> None:
        """Put a game in the history, if it is over or has ten pieces."""
        self._clerk.ask(partial(self._clerk.file, replay))

    def forget(self, replay: Replay) -> None:
        """Stop offering this game. Its slot is emptied once any earlier `file` has succeeded."""
        self._forgotten.add(replay.id)
        self._clerk.ask(partial(self._clerk.clear, replay.start.mode, replay.id))

    def refresh(self) -> None:
        """Start reading the history."""
        self._store.submit(self._clerk.read_history)

    @property
    def history(self) -> list[Summary] | None:
        """Newest first; None until it has been read."""
        # In this order, since a job takes a game out of `games` before it leaves `doomed`.
        doomed = self._clerk.doomed.copy()
        games = self._clerk.games
        return [game for game in games if game.id not in doomed] if games and doomed else games

    def open(self, summary: Summary) -> Replay:
        """Raises ReplayError."""
        replay = load(self._store, summary.name)
        if replay is None:
            missing = place(self._store, summary.name)
            raise ReplayError(
                f"Cannot read {missing}: it has been moved or deleted. Open History again."
            )
        return replay

    def delete(self, summary: Summary) -> None:
        """Delete every copy of a game, even one that could be continued."""
        self._forgotten.add(summary.id)
        self._clerk.doomed.add(summary.id)
        self._clerk.ask(partial(self._clerk.delete, summary.mode, summary.id))

    def retry(self) -> None:
        """Save whatever a failed save has left in memory."""
        self._clerk.ask(lambda: None)

    def take_warnings(self) -> list[str]:
        """Return what the player has not been told yet."""
        warnings = self._clerk.warnings
        return [warnings.popleft() for _ in range(len(warnings))]

    def _read_slot(self, mode: str) -> Replay | None:
        try:
            replay = load(self._store, slot_name(mode))
        except ReplayError:
            self._clerk.ask(partial(self._clerk.clear, mode, None))  # moves it aside, and warns
            return None
        if replay is None or replay.start.mode != mode:
            return None
        replay = latest_state(self._store, replay)
        if replay.result.over or replay.is_cut:
            self.forget(replay)
        return replay


class _Clerk:
    """Holds each write until it has succeeded.

    Jobs may run on another thread, with no lock: requests and warnings cross in deques, `games`
    is replaced whole, `doomed` changes in single steps, and the rest is the jobs' alone.
    """

    def __init__(self, store: Store) -> None:
        self.games: list[Summary] | None = None
        self.doomed: set[str] = set()
        self.warnings: deque[str] = deque()
        self._store = store
        self._history = History(store, self.warnings.append)
        self._shelves = Shelves(store, self._history, self.warnings.append)
        self._requests: deque[Callable[[], None]] = deque()
        self._to_file: dict[str, Replay] = {}  # by id
        self._to_keep: dict[str, Replay] = {}  # by mode
        self._to_clear: set[tuple[str, str | None]] = set()
        self._to_delete: set[tuple[str, str]] = set()
        self._causes_told: set[str] = set()

    def ask(self, request: Callable[[], None]) -> None:
        """Have a job call `file`, `keep`, `clear` or `delete`, and then write."""
        self._requests.append(request)
        self._store.submit(self._work)

    def file(self, replay: Replay) -> None:
        waiting = self._to_file.get(replay.id)
        if waiting is None or progress(replay.result) >= progress(waiting.result):
            self._to_file[replay.id] = replay

    def keep(self, replay: Replay) -> None:
        mode = replay.start.mode
        waiting = self._to_keep.get(mode)
        if waiting is not None and waiting.id != replay.id:
            self.file(waiting)
        self._to_keep[mode] = replay
        self._to_clear.discard((mode, replay.id))

    def clear(self, mode: str, game_id: str | None) -> None:
        self._to_clear.add((mode, game_id))

    def delete(self, mode: str, game_id: str) -> None:
        self._to_file.pop(game_id, None)
        if mode in self._to_keep and self._to_keep[mode].id == game_id:
            del self._to_keep[mode]
        self._to_delete.add((mode, game_id))

    def read_history(self) -> None:
        # Rebuilding an index is slow, and the game in play must go on being saved.
        self._history.scan(between_files=self._save_new_requests)
        self.games = self._history.games()
        self._history.save_index()
        self._delete_games()

    def _work(self) -> None:
        """Serve every waiting request at once, leaving nothing for the jobs queued behind."""
        if self._requests:
            self._save_new_requests()
            if self._to_delete:
                self.read_history()  # to find every copy
            elif self.games is not None and self._history.has_news:
                self.games = self._history.games()

    def _save_new_requests(self) -> None:
        if not self._requests:
            return
        while self._requests:
            self._requests.popleft()()
        for replay in list(self._to_file.values()):
            if self._attempt(replay_name(replay), partial(self._shelves.file, replay)):
                del self._to_file[replay.id]
        for mode, replay in list(self._to_keep.items()):
            if self._attempt(slot_name(mode), partial(self._shelves.keep, replay)):
                del self._to_keep[mode]
        for mode, game_id in list(self._to_clear):
            if game_id in self._to_file or mode in self._to_keep:
                continue
            if self._attempt(slot_name(mode), partial(self._shelves.clear, mode, game_id)):
                self._to_clear.remove((mode, game_id))
        if not (self._to_file or self._to_keep or self._to_clear or self._to_delete):
            self._causes_told.clear()

    def _delete_games(self) -> None:
        for mode, game_id in list(self._to_delete):
            clear = partial(self._shelves.clear, mode, game_id, discard=True)
            delete = partial(self._history.delete, game_id)
            if self._attempt(slot_name(mode), clear) and self._attempt(FOLDER, delete):
                self._to_delete.remove((mode, game_id))
                self.games = self._history.games()
                self.doomed.discard(game_id)

    def _attempt(self, name: str, write: Callable[[], None]) -> bool:
        try:
            write()
        except (SaveError, UnreadableError) as cause:
            self._warn_once(str(cause), save_warning(self._store, name, cause))
        except Exception as fault:  # raised in a job of its own, so as to hold up no other game
            self._warn_once(
                _OWN_FAULT,
                f"Cannot save {place(self._store, name)}: {_OWN_FAULT}. "
                "It says where the details are when it stops.",
            )
            self._store.submit(partial(_raise, fault))
        else:
            return True
        return False

    def _warn_once(self, cause: str, warning: str) -> None:
        if cause not in self._causes_told:
            self._causes_told.add(cause)
            self.warnings.append(warning)


def _raise(fault: Exception) -> None:
    raise fault
