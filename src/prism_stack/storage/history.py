"""The list of past games: summaries from the index, corrected by the files that are there."""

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
    load,
    progress,
    read_warning,
)
from prism_stack.storage.store import SaveError, Steps, Store, UnreadableError, when_fetched


class GameList(NamedTuple):
    """Every game once, newest first. `copies` names the files that a game's own file contains."""

    games: list[GameSummary]
    copies: Mapping[str, frozenset[str]]

    def files_of(self, game: GameSummary) -> frozenset[str]:
        return self.copies.get(game.name, frozenset()) | {game.name}


class HistoryScanner:
    """Reads the list of games. It waits for the store, so a running game uses it from jobs.

    Saving a game does not touch the index, so that its cost does not grow with the history.
    The index catches up at the next scan.
    """

    def __init__(self, store: Store, warn: Callable[[str], None]) -> None:
        self.game_list = GameList([], {})
        self.is_readable = True  # whether the last scan could list the replays folder
        self._store = store
        self._warn = warn
        self._entries: dict[str, IndexEntry] = {}
        self._bad_stamps: dict[str, str] = {}
        self._has_read_index = self._index_is_stale = False

    def scan(self) -> Steps:
        """Bring `list` up to date, reading only the files that are new or have changed."""
        replays = self._stamps(REPLAYS_FOLDER)
        self.is_readable = replays is not None
        if replays is None:
            return
        stamps = replays | (self._stamps(SAVES_FOLDER) or {})
        yield
        if not self._has_read_index:
            yield from self._read_index()
        for name, entry in list(self._entries.items()):
            if stamps.get(name) != entry.stamp:
                self._drop(name)
        yield
        for name in sorted(stamps.keys() - self._entries.keys()):
            if name.lower().endswith(".prism") and self._bad_stamps.get(name) != stamps[name]:
                yield from when_fetched(partial(self._read_replay, name, stamps[name]))
                yield
        yield from self._list_games()

    def save_index(self) -> Steps:
        if not self._index_is_stale:
            return
        self._index_is_stale = False
        lines = []
        for name, entry in list(self._entries.items()):
            if not _is_save(name):
                lines.append(history_index.encode_line(entry))
            yield

        def revise(data: bytes | None) -> bytes | None:
            return data if history_index.is_newer(data) else history_index.encode(lines)

        # Without an index the history is only slower, which is not worth a warning.
        with suppress(SaveError, UnreadableError):
            yield from when_fetched(
                lambda: self._store.update(history_index.FILE_NAME, 100, revise)
            )

    def delete(self, names: frozenset[str]) -> None:
        """Delete these files, except any that has changed since the scan. Raises as saves do."""
        stamps = self._store.stamps(REPLAYS_FOLDER) | self._store.stamps(SAVES_FOLDER)
        for name in names & self._entries.keys():
            if stamps.get(name) == self._entries[name].stamp:
                self._store.update(name, 0, lambda _: None)
            self._drop(name)
        games = [game for game in self.game_list.games if game.name not in names]
        self.game_list = self.game_list._replace(games=games)

    def _stamps(self, folder: str) -> dict[str, str] | None:
        try:
            return self._store.stamps(folder)
        except UnreadableError as error:
            self._report(folder, "", read_warning(self._store, folder, error))
            return None

    def _read_index(self) -> Steps:
        self._has_read_index = True
        with suppress(UnreadableError):
            data = yield from when_fetched(
                lambda: self._store.read(history_index.FILE_NAME, history_index.MAX_BYTES)
            )
            for entry in history_index.decode(data):
                self._entries[entry.game.name] = entry
                yield

    def _read_replay(self, name: str, stamp: str) -> None:
        try:
            replay = load(self._store, name)
        except ReplayError as error:
            if not _is_save(name):  # a bad save is reported when its mode is chosen
                self._report(name, stamp, str(error))
            return
        if replay is not None:
            self._entries[name] = IndexEntry(stamp, history_index.summarize(name, replay))
            self._index_is_stale |= not _is_save(name)

    def _drop(self, name: str) -> None:
        del self._entries[name]
        self._index_is_stale |= not _is_save(name)

    def _list_games(self) -> Steps:
        ids = {entry.game.id for entry in self._entries.values()}
        by_id: dict[str, list[GameSummary]] = defaultdict(list)
        for _, game in list(self._entries.values()):
            first_id = game.id[:-BRANCH_DIGITS]
            by_id[first_id if first_id in ids else game.id].append(game)
            yield
        games: list[GameSummary] = []
        copies: dict[str, frozenset[str]] = {}
        for same_id in by_id.values():
            distinct = same_id
            if len(same_id) > 1:
                groups = yield from self._group_copies(same_id)
                copies |= {game.name: frozenset(names) for game, names in groups.items()}
                distinct = list(groups)
            games += [
                game for game in distinct if belongs_in_history(game) or not _is_save(game.name)
            ]
            yield
        games = [game for game in games if game.name in self._entries]  # not deleted meanwhile
        self.game_list = GameList(sorted(games, key=attrgetter("date", "id"), reverse=True), copies)

    def _group_copies(
        self, same_id: Iterable[GameSummary]
    ) -> Generator[None, None, dict[GameSummary, list[str]]]:
        """Compare the logs, since one saved game may have been played on in different ways."""
        groups: dict[GameSummary, list[str]] = {}
        replays: dict[GameSummary, Replay] = {}
        for game in sorted(same_id, key=_furthest_last, reverse=True):
            replay = None
            with suppress(ReplayError):  # it has changed since the scan
                replay = yield from when_fetched(partial(load, self._store, game.name))
            if replay is None:
                continue
            holder = next((each for each in groups if contains(replays[each], replay)), None)
            if holder:
                groups[holder].append(game.name)
            else:
                groups[game], replays[game] = [], replay
            yield
        return groups

    def _report(self, name: str, stamp: str, warning: str) -> None:
        if self._bad_stamps.get(name) != stamp:
            self._bad_stamps[name] = stamp
            self._warn(warning)


def _is_save(name: str) -> bool:
    return name.startswith(f"{SAVES_FOLDER}/")


def _furthest_last(game: GameSummary) -> tuple[object, ...]:
    """Of two equal copies, the one under `replays` is listed: a save may soon be replaced."""
    return progress(game), not _is_save(game.name), game.name
