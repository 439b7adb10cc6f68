"""Where replays and saved games are stored, and which of them may overwrite which."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from zlib import crc32

from prism_stack.replay.errors import NewerReplayError, ReplayError
from prism_stack.replay.file_format import MAX_BYTES
from prism_stack.replay.recorded_game import GameResult
from prism_stack.replay.replay import Replay
from prism_stack.storage.history_index import GameSummary
from prism_stack.storage.store import NotFetchedYet, SaveError, Store, UnreadableError, display_path

REPLAYS_FOLDER = "replays"
SAVES_FOLDER = "saves"
READ_BYTES = MAX_BYTES + 1  # just enough to notice a file that is too large
MIN_HISTORY_PIECES = 10  # an unfinished game with fewer is not worth a place in the history
BRANCH_DIGITS = 4  # added to the id of a game that was played on in two different ways


def slot_name(mode: str) -> str:
    """The name of a mode's saved game."""
    return f"{SAVES_FOLDER}/{mode}.prism"


def replay_name(replay: Replay) -> str:
    date = replay.date[:19].replace("T", "-").replace(":", "")
    stem = re.sub(r"[^\w-]", "_", f"{date}-{replay.start.mode}-{replay.id}")
    return f"{REPLAYS_FOLDER}/{stem}.prism"


def load(store: Store, name: str) -> Replay | None:
    """Read a replay, or return None if there is no such blob. Raises ReplayError."""
    try:
        data = store.read(name, READ_BYTES)
    except UnreadableError as error:
        raise ReplayError(read_warning(store, name, error)) from error
    return None if data is None else Replay.from_bytes(data, display_path(store, name))


def read_warning(store: Store, name: str, cause: UnreadableError) -> str:
    return f"Cannot read {display_path(store, name)}: {cause}. Fix or move it."


def progress(game: GameResult | GameSummary) -> tuple[bool, int, int]:
    """A sort key that puts the states of one game in order."""
    return game.over, game.ticks, game.pieces


def belongs_in_history(game: GameResult | GameSummary) -> bool:
    return game.over or game.pieces >= MIN_HISTORY_PIECES


def contains(later: Replay, earlier: Replay) -> bool:
    """Whether one replay holds everything that was played in the other, whatever their ids."""
    if later.start != earlier.start or progress(later.result) < progress(earlier.result):
        return False
    ends_alike = later.result == earlier.result or not earlier.result.over
    return ends_alike and later.log.continues(earlier.log)


def continues(later: Replay, earlier: Replay) -> bool:
    """Whether one replay is a later state of the other, which may then be overwritten."""
    return later.id == earlier.id and contains(later, earlier)


def latest_state(store: Store, replay: Replay) -> Replay:
    """The game as the history has it, if that is further on: a crash can leave a save behind."""
    for branch in _branches(replay):
        filed = None
        with suppress(ReplayError, NotFetchedYet):  # then the save is the best that we have
            filed = load(store, replay_name(branch))
        if filed is None or continues(branch, filed):
            break
        if continues(filed, branch):
            return replace(filed, id=replay.id)
    return replay


def _branches(replay: Replay) -> Iterator[Replay]:
    """A game under each id that it may be filed by, if other copies play it on differently."""
    yield replay
    for number in count(1):
        yield replace(replay, id=f"{replay.id[:60]}{number:0{BRANCH_DIGITS}x}")


class _NameTakenError(Exception):
    """A replay's file name belongs to a different game."""


class ReplayFiles:
    """Writes replays and saved games, and never overwrites a different game.

    Call it from jobs. Each method may raise SaveError or UnreadableError, and then loses nothing.
    """

    def __init__(self, store: Store, warn: Callable[[str], None]) -> None:
        self._store = store
        self._warn = warn
        # What we last put in each slot, so that a long game is not parsed at every save.
        self._written: dict[str, tuple[bytes, Replay]] = {}

    def add_to_history(self, replay: Replay) -> None:
        """Put a game in the history, unless it was left after only a few pieces."""
        if belongs_in_history(replay.result):
            self.write_replay(replay)

    def write_replay(self, replay: Replay) -> bool:
        """Write a game under its first free name. Return False if it was there already."""
        for branch in _branches(replay):
            with suppress(NewerReplayError, _NameTakenError):
                return self._write_as_named(branch)
        raise AssertionError("there is always another branch")

    def save_game(self, replay: Replay) -> None:
        """Make this its mode's saved game, and file any other that was there."""
        name, fresh = slot_name(replay.start.mode), replay.to_bytes()

        def revise(data: bytes | None) -> bytes:
            held = self._game_in(name, data)
            if held is not None and not continues(replay, held):
                self.add_to_history(held)
            return fresh

        try:
            self._store.update(name, READ_BYTES, revise)
        except NewerReplayError as error:
            raise SaveError("a newer version's game is in the way") from error
        self._written[name] = fresh, replay

    def clear_slot(self, mode: str, game_id: str | None) -> None:
        """Empty a slot, unless it holds a sound game other than this one.

        What it held is filed first, since another copy may have put it there.
        """
        name = slot_name(mode)

        def revise(data: bytes | None) -> bytes | None:
            held = self._game_in(name, data)
            if held is not None and held.id != game_id:
                return data
            if held is not None:
                self.add_to_history(held)
            return None

        if self._store.read(name, 1) is not None:
            with suppress(NewerReplayError):
                self._store.update(name, READ_BYTES, revise)

    def _write_as_named(self, replay: Replay) -> bool:
        name, is_new = replay_name(replay), True

        def revise(data: bytes | None) -> bytes | None:
            nonlocal is_new
            filed = self._game_in(name, data)
            if filed and continues(filed, replay):
                is_new = False
                return data
            if filed and not continues(replay, filed):
                raise _NameTakenError
            return replay.to_bytes()

        self._store.update(name, READ_BYTES, revise)
        return is_new

    def _game_in(self, name: str, data: bytes | None) -> Replay | None:
        """Parse a blob that is about to be replaced. A damaged one is first copied to safety."""
        if data is None:
            return None
        written, replay = self._written.get(name, (None, None))
        if data == written:
            return replay
        try:
            return Replay.from_bytes(data, display_path(self._store, name))
        except NewerReplayError:
            raise
        except ReplayError as error:
            if len(data) > MAX_BYTES:  # we have read only a part of it
                raise SaveError("a file too large to be a replay is in the way") from error
            aside = f"damaged/{crc32(data):08x}-{name.partition('/')[2]}"
            self._store.update(aside, 0, lambda _: data)
            self._warn(f"{error} It has been moved to {display_path(self._store, aside)}.")
            return None
