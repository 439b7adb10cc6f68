"""The app's access to the player's progress in Learn."""

from collections import deque

from prism_stack.storage.learn_file import FILE_NAME, READ_BYTES, LearnState, decode, encode
from prism_stack.storage.store import SaveError, Store, UnreadableError, display_path, save_warning


class LearnProgress:
    """A change takes effect in memory at once, and is merged into the file in the background.

    A storage fault becomes a warning, never an error. Jobs may run on another thread. They only
    read `_own` and replace `_stored` whole, so no lock is needed.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._own = self._stored = self._saved = self._merged_with = LearnState()
        self._warnings: deque[str] = deque()
        self._may_save, self._last_failure = True, ""
        try:
            self._stored, _ = decode(store.read(FILE_NAME, READ_BYTES))
        except UnreadableError as error:
            self._stop_saving(error)

    @property
    def state(self) -> LearnState:
        """It includes what other copies of the game had saved by our last save."""
        if (stored := self._stored) is not self._merged_with:
            self._own, self._merged_with = self._own.merged(stored), stored
        return self._own

    @property
    def is_unsaved(self) -> bool:
        return not self._may_save or bool(self._last_failure)

    def add(self, changes: LearnState) -> None:
        merged = self.state.merged(changes)
        if merged != self._own:
            self._own = merged
            self._store.submit(self._save)

    def retry(self) -> None:
        """Save whatever a failed save has left in memory."""
        if self._last_failure:
            self._store.submit(self._save)

    def take_warnings(self) -> list[str]:
        return [self._warnings.popleft() for _ in range(len(self._warnings))]

    def _save(self) -> None:
        own = self._own
        if not self._may_save or own is self._saved:
            return

        def merge_into(data: bytes | None) -> bytes:
            self._stored, raw_json = decode(data)
            return encode(self._stored.merged(own), raw_json)

        try:
            self._store.update(FILE_NAME, READ_BYTES, merge_into)
        except UnreadableError as error:
            self._stop_saving(error)
        except SaveError as error:
            if str(error) != self._last_failure:
                self._last_failure = str(error)
                self._warnings.append(save_warning(self._store, FILE_NAME, error))
        else:
            self._saved, self._last_failure = own, ""

    def _stop_saving(self, cause: UnreadableError) -> None:
        self._may_save = False
        self._warnings.append(
            f"Cannot use {display_path(self._store, FILE_NAME)}: {cause}. It is left untouched, "
            "and no progress in Learn will be saved; fix or move it, then restart the game."
        )
