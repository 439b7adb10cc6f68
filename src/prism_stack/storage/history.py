"""The past games: summaries from the index, put right by what the replays folder holds."""

from collections.abc import Callable
from contextlib import suppress
from operator import attrgetter

from prism_stack.replay.ends import Result
from prism_stack.replay.replay import MAX_BYTES, Replay, ReplayError
from prism_stack.storage import index
from prism_stack.storage.index import Entry, Summary
from prism_stack.storage.store import SaveError, Store, UnreadableError, place

__all__ = ["FOLDER", "READ_BYTES", "History", "Summary", "load", "progress"]

FOLDER = "replays"
READ_BYTES = MAX_BYTES + 1  # just enough to notice a file that is too large


def load(store: Store, name: str) -> Replay | None:
    """Return None if there is no such blob. Raises ReplayError."""
    try:
        data = store.read(name, READ_BYTES)
    except UnreadableError as error:
        raise ReplayError(_read_warning(store, name, error)) from error
    return None if data is None else Replay.from_bytes(data, place(store, name))


def _read_warning(store: Store, name: str, cause: UnreadableError) -> str:
    return f"Cannot read {place(store, name)}: {cause}. Fix or move it."


def progress(game: Result | Summary) -> tuple[bool, int, int]:
    """Orders the states of one game."""
    return game.over, game.ticks, game.pieces


class History:
    """Its methods wait for the store, so a running game calls them from jobs."""

    def __init__(self, store: Store, warn: Callable[[str], None]) -> None:
        self.has_news = False  # whether a game was added since `games` was last called
        self._store = store
        self._warn = warn
        self._entries: dict[str, Entry] = {}
        self._bad_stamps: dict[str, str] = {}
        self._index_is_stale = False

    def scan(self, between_files: Callable[[], None] = lambda: None) -> bool:
        """Read the replays that the index does not know. Return whether the folder opened."""
        try:
            found = self._store.stamps(FOLDER)
        except UnreadableError as error:
            self._report(FOLDER, "", _read_warning(self._store, FOLDER, error))
            return False
        known: dict[str, Entry] = {}
        with suppress(UnreadableError):
            known = index.decode(self._store.read(index.FILE_NAME, index.MAX_BYTES))
        self._entries = {name: each for name, each in known.items() if found.get(name) == each[0]}
        self._index_is_stale = len(self._entries) != len(known)
        for name in sorted(found.keys() - self._entries.keys()):
            if name.lower().endswith(".prism") and self._bad_stamps.get(name) != found[name]:
                self._take_in(name, found[name])
                between_files()
        return True

    def games(self) -> list[Summary]:
        """Each game once, in its latest state, newest first."""
        self.has_news = False
        latest: dict[str, Summary] = {}
        for _, game in self._entries.values():
            rival = latest.get(game.id)
            if rival is None or (progress(game), game.name) > (progress(rival), rival.name):
                latest[game.id] = game
        return sorted(latest.values(), key=attrgetter("date", "id"), reverse=True)

    def save_index(self) -> None:
        if self._index_is_stale:
            self._index_is_stale = False
            self._update_index(lambda _: index.encode(self._entries.values()))

    def add(self, name: str, replay: Replay) -> None:
        """Index a replay that has just been written."""
        with suppress(UnreadableError):
            entry = self._store.stamps(FOLDER).get(name, ""), index.summarize(name, replay)
            self._entries[name] = entry
            self.has_news = True
            self._update_index(lambda data: index.encode([entry], after=data))

    def delete(self, game_id: str) -> None:
        """Delete every copy found by the last scan. Raises SaveError or UnreadableError."""
        for name in [name for name, (_, game) in self._entries.items() if game.id == game_id]:
            self._store.update(name, 0, lambda _: None)
            del self._entries[name]
            self._index_is_stale = True

    def _take_in(self, name: str, stamp: str) -> None:
        try:
            replay = load(self._store, name)
        except ReplayError as error:
            self._report(name, stamp, str(error))
            return
        if replay is not None:
            self._entries[name] = stamp, index.summarize(name, replay)
            self._index_is_stale = True

    def _report(self, name: str, stamp: str, warning: str) -> None:
        if self._bad_stamps.get(name) != stamp:
            self._bad_stamps[name] = stamp
            self._warn(warning)

    def _update_index(self, revise: Callable[[bytes | None], bytes]) -> None:
        # Without an index the history is only slower, which is not worth a warning.
        with suppress(SaveError, UnreadableError):
            self._store.update(index.FILE_NAME, index.MAX_BYTES, revise)
