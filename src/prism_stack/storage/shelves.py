"""Where replays and games to continue are put, and what may take the place of what."""

import re
from collections.abc import Callable
from contextlib import suppress
from zlib import crc32

from prism_stack.replay.replay import MAX_BYTES, Replay, ReplayError
from prism_stack.storage.history import FOLDER, READ_BYTES, History, load, place, progress
from prism_stack.storage.store import SaveError, Store

FEWEST_PIECES = 10


def slot_name(mode: str) -> str:
    return f"saves/{mode}.prism"


def replay_name(replay: Replay) -> str:
    date = replay.date[:19].replace("T", "-").replace(":", "")
    stem = re.sub(r"[^\w-]", "_", f"{date}-{replay.start.mode}-{replay.id}")
    return f"{FOLDER}/{stem}.prism"


def is_filed_as_over(store: Store, replay: Replay) -> bool:
    with suppress(ReplayError):  # the history will name that file
        filed = load(store, replay_name(replay))
        return filed is not None and filed.id == replay.id and filed.result.over
    return False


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
        name, latest = replay_name(replay), replay

        def revise(data: bytes | None) -> bytes | None:
            nonlocal latest
            filed = self._occupant(name, data)
            if filed is not None and filed.id != replay.id:
                raise SaveError("another game has that file's name")
            if filed is not None and progress(filed.result) > progress(replay.result):
                latest = filed
                return data
            return replay.to_bytes()

        self._store.update(name, READ_BYTES, revise)
        self._history.add(name, latest)

    def keep(self, replay: Replay) -> None:
        name, fresh = slot_name(replay.start.mode), replay.to_bytes()

        def revise(data: bytes | None) -> bytes:
            held = self._occupant(name, data)
            if held is not None and held.id != replay.id:
                self.file(held)
            return fresh

        self._store.update(name, READ_BYTES, revise)
        self._written[name] = fresh, replay

    def clear(self, mode: str, game_id: str | None) -> None:
        """Empty a slot, unless it holds a sound game other than this one."""
        name = slot_name(mode)

        def revise(data: bytes | None) -> bytes | None:
            held = self._occupant(name, data)
            return None if held is None or held.id == game_id else data

        if self._store.read(name, 1) is not None:
            self._store.update(name, READ_BYTES, revise)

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
