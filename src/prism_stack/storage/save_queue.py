"""The writes of replays and saved games that have been asked for, and are not yet done."""

from collections import deque
from collections.abc import Callable
from functools import partial

from prism_stack.replay.replay import Replay
from prism_stack.storage.history import GameList, HistoryScanner
from prism_stack.storage.history_index import GameSummary
from prism_stack.storage.replay_files import (
    REPLAYS_FOLDER,
    ReplayFiles,
    progress,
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

_OWN_FAULT = "the game met a fault of its own"


class SaveQueue:
    """Holds each write until it has succeeded.

    Jobs may run on another thread, with no lock: requests and warnings cross in deques, `games`
    is replaced whole, `being_deleted` changes in single steps, and only jobs touch the rest.
    """

    def __init__(self, store: Store) -> None:
        self.games: GameList | None = None
        self.being_deleted: set[str] = set()
        self.warnings: deque[str] = deque()
        self._store = store
        self._history = HistoryScanner(store, self.warnings.append)
        self._files = ReplayFiles(store, self.warnings.append)
        self._requests: deque[Callable[[], None]] = deque()
        self._to_file: dict[str, Replay] = {}  # by id
        self._to_keep: dict[str, Replay] = {}  # by mode
        self._to_clear: set[tuple[str, str | None]] = set()
        self._to_delete: set[frozenset[str]] = set()
        self._awaits_fetch = False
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

    def delete(self, game: GameSummary, names: frozenset[str]) -> None:
        if slot_name(game.mode) in names:  # a save that is still to come would bring it back
            self._to_file.pop(game.id, None)
            if game.mode in self._to_keep and self._to_keep[game.mode].id == game.id:
                del self._to_keep[game.mode]
        self._to_delete.add(names)

    def read_history(self) -> Steps:
        yield from self._history.scan()
        self.games = self._history.game_list
        yield from self._history.save_index()

    def _work(self) -> None:
        """Serve every waiting request at once, leaving nothing for the jobs queued behind."""
        if not (self._requests or self._awaits_fetch):
            return
        self._awaits_fetch = False
        while self._requests:
            self._requests.popleft()()
        for replay in list(self._to_file.values()):
            if self._attempt(replay_name(replay), partial(self._files.add_to_history, replay)):
                del self._to_file[replay.id]
        for mode, replay in list(self._to_keep.items()):
            if self._attempt(slot_name(mode), partial(self._files.save_game, replay)):
                del self._to_keep[mode]
        for mode, game_id in list(self._to_clear):
            if game_id in self._to_file or mode in self._to_keep:
                continue
            if self._attempt(slot_name(mode), partial(self._files.clear_slot, mode, game_id)):
                self._to_clear.remove((mode, game_id))
        for names in list(self._to_delete):
            if self._attempt(REPLAYS_FOLDER, partial(self._history.delete, names)):
                self._to_delete.remove(names)
                self.games = self.games and self._history.game_list
                self.being_deleted -= names
                self._store.submit_steps(self._history.save_index())
        if not (self._to_file or self._to_keep or self._to_clear or self._to_delete):
            self._causes_told.clear()
        if self._awaits_fetch:
            raise NotFetchedYet  # so that the store runs this job again

    def _attempt(self, name: str, write: Callable[[], None]) -> bool:
        try:
            write()
        except NotFetchedYet:
            self._awaits_fetch = True
        except (SaveError, UnreadableError) as cause:
            self._warn_once(str(cause), save_warning(self._store, name, cause))
        except Exception as fault:  # raised in a job of its own, so as to hold up no other game
            self._warn_once(
                _OWN_FAULT,
                f"Cannot save {display_path(self._store, name)}: {_OWN_FAULT}. "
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
