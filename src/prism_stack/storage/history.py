"""The list of past games, which is read from the index and checked against the replay files."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import suppress
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from prism_stack.replay.errors import ReplayError
from prism_stack.replay.replay import Replay
from prism_stack.storage import history_index
from prism_stack.storage.history_index import GameSummary, IndexEntry
from prism_stack.storage.replay_files import (
    BRANCH_DIGITS,
    REPLAYS_FOLDER,
    SAVES_FOLDER,
    belongs_in_history,
    contains,
    progress_key,
    read_replay,
    read_warning,
)
from prism_stack.storage.store import SaveError, Steps, Store, UnreadableError, when_fetched

_GAMES_PER_STEP = 500


class GameList(NamedTuple):
    """The past games, each listed once, newest first.

    `copies` maps a listed game's file name to the other files that hold the same game, or an
    earlier state of it.
    """

    games: list[GameSummary]
    copies: Mapping[str, frozenset[str]]

    def files_of(self, game: GameSummary) -> frozenset[str]:
        """Return the names of a game's own file and of all its copies."""
        return self.copies.get(game.name, frozenset()) | {game.name}


class HistoryScanner:
    """The reader of the list of past games.

    Its methods wait for the store, so a running game must call them from the store's jobs.

    Saving a game does not touch the index, so that its cost does not grow with the history.
    The index catches up at the next scan.
    """

    def __init__(self, store: Store, warn: Callable[[str], None]) -> None:
        self.game_list = GameList([], {})
        self.is_readable = True  # This is false if the last scan could not list the replays.
        self._store = store
        self._warn = warn
        self._entries: dict[str, IndexEntry] = {}
        self._reported_stamps: dict[str, str] = {}
        self._has_read_index = False
        self._index_is_stale = False

    def scan(self) -> Steps:
        """Bring `game_list` up to date, reading only the files that are new or have changed."""
        replays = self._list_stamps(REPLAYS_FOLDER)
        self.is_readable = replays is not None
        if replays is None:
            return
        stamps = replays | (self._list_stamps(SAVES_FOLDER) or {})
        yield
        if not self._has_read_index:
            yield from self._read_index()
        changed = [name for name, entry in self._entries.items() if stamps.get(name) != entry.stamp]
        for name in changed:
            self._remove_entry(name)
        yield
        for name in sorted(stamps.keys() - self._entries.keys()):
            if name.lower().endswith(".prism") and self._reported_stamps.get(name) != stamps[name]:
                yield from when_fetched(partial(self._read_replay, name, stamps[name]))
                yield
        yield from self._build_game_list()

    def save_index(self) -> Steps:
        """Write the index, if a scan or a deletion has changed its entries."""
        if not self._index_is_stale:
            return
        self._index_is_stale = False
        lines = []
        for name, entry in list(self._entries.items()):
            if not _is_saved_game(name):
                lines.append(history_index.encode_line(entry))
            yield

        def replace_index(data: bytes | None) -> bytes | None:
            return data if history_index.is_newer(data) else history_index.encode(lines)

        # Without an index the history is only slower, which is not worth a warning.
        with suppress(SaveError, UnreadableError):
            yield from when_fetched(
                lambda: self._store.update(
                    history_index.FILE_NAME, history_index.HEADER_BYTES, replace_index
                )
            )

    def delete(self, names: frozenset[str]) -> None:
        """Delete these files, except any that has changed since the scan.

        Raises `SaveError` or `UnreadableError`.
        """
        stamps = self._store.stamps(REPLAYS_FOLDER) | self._store.stamps(SAVES_FOLDER)
        for name in names & self._entries.keys():
            if stamps.get(name) == self._entries[name].stamp:
                self._store.update(name, 0, lambda _: None)
            self._remove_entry(name)
        games = [game for game in self.game_list.games if game.name not in names]
        self.game_list = self.game_list._replace(games=games)

    def _list_stamps(self, folder: str) -> dict[str, str] | None:
        try:
            return self._store.stamps(folder)
        except UnreadableError as error:
            self._warn_once(folder, "", read_warning(self._store, folder, error))
            return None

    def _read_index(self) -> Steps:
        self._has_read_index = True
        with suppress(UnreadableError):
            data = yield from when_fetched(
                lambda: self._store.read(history_index.FILE_NAME, history_index.MAX_BYTES)
            )
            for batch in history_index.decode(data):
                self._entries.update({entry.game.name: entry for entry in batch})
                yield

    def _read_replay(self, name: str, stamp: str) -> None:
        try:
            replay = read_replay(self._store, name)
        except ReplayError as error:
            if not _is_saved_game(name):  # A bad save is reported when its mode is chosen.
                self._warn_once(name, stamp, str(error))
            return
        if replay is not None:
            self._entries[name] = IndexEntry(stamp, history_index.summarize(name, replay))
            self._note_change(name)

    def _remove_entry(self, name: str) -> None:
        del self._entries[name]
        self._note_change(name)

    def _note_change(self, name: str) -> None:
        if not _is_saved_game(name):  # Saved games change too often to be worth indexing.
            self._index_is_stale = True

    def _build_game_list(self) -> Steps:
        """List each game once, although several files may hold the same game."""
        summaries = [entry.game for entry in self._entries.values()]
        yield
        games: list[GameSummary] = []
        copies: dict[str, frozenset[str]] = {}
        for same_id in (yield from _group_by_original_id(summaries)):
            if len(same_id) == 1:
                games += same_id
            else:
                groups = yield from self._group_copies(same_id)
                games += groups.keys()
                copies |= {game.name: frozenset(names) for game, names in groups.items()}
        yield
        games = [
            game
            for game in games
            if game.name in self._entries  # A job may have deleted it while these steps paused.
            and (belongs_in_history(game) or not _is_saved_game(game.name))
        ]
        games.sort(key=attrgetter("date", "id"), reverse=True)
        self.game_list = GameList(games, copies)

    def _group_copies(
        self, same_id: Iterable[GameSummary]
    ) -> Generator[None, None, dict[GameSummary, list[str]]]:
        """Return each distinct game, with the names of the files that are copies of it.

        The logs have to be compared, because one saved game may have been continued in two ways.
        """
        groups: dict[GameSummary, list[str]] = {}
        replays: dict[GameSummary, Replay] = {}
        for game in sorted(same_id, key=_progress_order, reverse=True):
            replay = None
            with suppress(ReplayError):  # The file has changed since the scan.
                replay = yield from when_fetched(partial(read_replay, self._store, game.name))
            if replay is None:
                continue
            longer_copy = next(
                (listed for listed in groups if contains(replays[listed], replay)), None
            )
            if longer_copy:
                groups[longer_copy].append(game.name)
            else:
                groups[game], replays[game] = [], replay
            yield
        return groups

    def _warn_once(self, name: str, stamp: str, warning: str) -> None:
        if self._reported_stamps.get(name) != stamp:
            self._reported_stamps[name] = stamp
            self._warn(warning)


def _group_by_original_id(
    games: list[GameSummary],
) -> Generator[None, None, Iterable[list[GameSummary]]]:
    """Group games by id. A branch of a game, whose id has extra digits, joins the original."""
    ids = {game.id for game in games}
    groups: dict[str, list[GameSummary]] = defaultdict(list)
    for start in range(0, len(games), _GAMES_PER_STEP):
        for game in games[start : start + _GAMES_PER_STEP]:
            original_id = game.id[:-BRANCH_DIGITS]
            groups[original_id if original_id in ids else game.id].append(game)
        yield
    return groups.values()


def _is_saved_game(name: str) -> bool:
    return name.startswith(f"{SAVES_FOLDER}/")


def _progress_order(game: GameSummary) -> tuple[object, ...]:
    """Return a sort key by progress. In a tie a replay beats a save, which may be replaced."""
    return progress_key(game), not _is_saved_game(game.name), game.name
