"""Where replays and games to continue are put, and what may take the place of what."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from zlib import crc32

from prism_stack.replay.replay import MAX_BYTES, Replay, ReplayError
from prism_stack.storage.history import FOLDER, READ_BYTES, History, load, progress
from prism_stack.storage.store import SaveError, Store, place

FEWEST_PIECES = 10


def slot_name(mode: str) -> str:
    return f"saves/{mode}.prism"


def replay_name(replay: Replay) -> str:
    date = replay.date[:19].replace("T", "-").replace(":", "")
    stem = re.sub(r"[^\w-]", "_", f"{date}-{replay.start.mode}-{replay.id}")
    return f"{FOLDER}/{stem}.prism"


def latest_state(store: Store, replay: Replay) -> Replay:
    """The game as it was filed, if that is further on: a crash can leave its slot behind."""
    for branch in _branches(replay):
        filed = None
        with suppress(ReplayError):  # the history will name that file
            filed = load(store, replay_name(branch))
        if filed is None or _continues(branch, filed):
            break
        if _continues(filed, branch):
            return replace(filed, id=replay.id)
    return replay


def _continues(later: Replay, earlier: Replay) -> bool:
    """Whether one holds all of the other, which may then be overwritten."""
    if later.id != earlier.id or progress(later.result) < progress(earlier.result):
        return False
    ends_alike = later.result == earlier.result or not earlier.result.over
    return ends_alike and later.log.continues(earlier.log)


def _branches(replay: Replay) -> Iterator[Replay]:
    """A game under each id that it may be filed by, if other copies play it on differently."""
    yield replay
    for number in count(1):
        yield replace(replay, id=f"{replay.id[:60]}{number:04x}")


class Shelves:
    """For jobs only. Each method may raise SaveError or UnreadableError, and then loses nothing."""

    def __init__(self, store: Store, history: History, warn: Callable[[str], None]) -> None:
        self._store = store
        self._history = history
        self._warn = warn
        # What we last put in each slot, so that a long game is not parsed at every save.
        self._written: dict[str, tuple[bytes, Replay]] = {}

    def file(self, replay: Replay) -> None:
        if not replay.result.over and replay.result.pieces < FEWEST_PIECES:
            return
        for branch in _branches(replay):
            if self._file_if_free(branch):
                return

    def keep(self, replay: Replay) -> None:
        name, fresh = slot_name(replay.start.mode), replay.to_bytes()

        def revise(data: bytes | None) -> bytes:
            held = self._occupant(name, data)
            if held is not None and not _continues(replay, held):
                self.file(held)
            return fresh

        self._store.update(name, READ_BYTES, revise)
        self._written[name] = fresh, replay

    def clear(self, mode: str, game_id: str | None, *, discard: bool = False) -> None:
        """Empty a slot, unless it holds a sound game other than this one.

        What it held is filed first, since another copy may have put it there.
        """
        name = slot_name(mode)

        def revise(data: bytes | None) -> bytes | None:
            held = self._occupant(name, data)
            if held is not None and held.id != game_id:
                return data
            if held is not None and not discard:
                self.file(held)
            return None

        if self._store.read(name, 1) is not None:
            self._store.update(name, READ_BYTES, revise)

    def _file_if_free(self, replay: Replay) -> bool:
        """Return False if its name is taken by anything but an earlier or later state of it."""
        name, is_free, is_news = replay_name(replay), True, True

        def revise(data: bytes | None) -> bytes | None:
            nonlocal is_free, is_news
            if filed := self._occupant(name, data):
                is_covered = _continues(filed, replay)
                is_free = is_covered or _continues(replay, filed)
                is_news = is_free and not is_covered
            return replay.to_bytes() if is_news else data

        self._store.update(name, READ_BYTES, revise)
        if is_news:
            self._history.add(name, replay)
        return is_free

    def _occupant(self, name: str, data: bytes | None) -> Replay | None:
        """The game in a blob that is about to be replaced. A bad one is first copied to safety."""
        if data is None:
            return None
        if name in self._written and self._written[name][0] == data:
            return self._written[name][1]
        try:
            return Replay.from_bytes(data, place(self._store, name))
        except ReplayError as error:
            if len(data) > MAX_BYTES:  # we have read only a part of it
                raise SaveError("a file too large to be a replay is in the way") from error
            aside = f"damaged/{crc32(data):08x}-{name.partition('/')[2]}"
            self._store.update(aside, 0, lambda _: data)
            self._warn(f"{error} It has been moved to {place(self._store, aside)}.")
            return None
