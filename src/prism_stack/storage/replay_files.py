"""The file names of replays and saved games, and the rules for when one may replace another."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from zlib import crc32

from prism_stack.replay.errors import NewerReplayError, ReplayError
from prism_stack.replay.file_format import MAX_BYTES
from prism_stack.replay.replay import Replay
from prism_stack.storage.history_index import GameSummary
from prism_stack.storage.store import NotFetchedYet, SaveError, Store, UnreadableError, display_path

REPLAYS_FOLDER = "replays"
SAVES_FOLDER = "saves"
READ_BYTES = MAX_BYTES + 1  # One more byte is enough to notice a file that is too large.
MIN_HISTORY_PIECES = 10  # An unfinished game with fewer pieces is left out of the history.
# Two running copies may continue one saved game in different ways. Each way is called a branch,
# and the later ones are stored under the game's id followed by this many digits.
BRANCH_DIGITS = 4


def slot_name(mode: str) -> str:
    """Return the blob name of a mode's saved game."""
    return f"{SAVES_FOLDER}/{mode}.prism"


def replay_name(replay: Replay) -> str:
    """Return the blob name of a game in the history: replays/DATE-TIME-MODE-ID.prism."""
    date = replay.date.removesuffix("Z").replace("T", "-").replace(":", "")
    stem = re.sub(r"[^\w-]", "_", f"{date}-{replay.start.mode}-{replay.id}")
    return f"{REPLAYS_FOLDER}/{stem}.prism"


def read_replay(store: Store, name: str) -> Replay | None:
    """Read a replay, or return None if there is no such blob. Raises ReplayError."""
    try:
        data = store.read(name, READ_BYTES)
    except UnreadableError as error:
        raise ReplayError(read_warning(store, name, error)) from error
    return None if data is None else Replay.from_bytes(data, display_path(store, name))


def read_warning(store: Store, name: str, cause: UnreadableError) -> str:
    return f"Cannot read {display_path(store, name)}: {cause}. Fix or move it."


def progress_key(game: Replay | GameSummary) -> tuple[bool, int, int, int]:
    """Return a sort key that orders the states of one game from earliest to latest."""
    result = game.result if isinstance(game, Replay) else game
    return result.over, game.round_count, result.ticks, result.pieces


def belongs_in_history(game: Replay | GameSummary) -> bool:
    is_over, rounds, _, pieces = progress_key(game)
    return is_over or rounds > 1 or pieces >= MIN_HISTORY_PIECES


def contains(later: Replay, earlier: Replay) -> bool:
    """Whether one replay holds everything that was played in the other, whatever their ids."""
    if later.match and earlier.match:
        return progress_key(later) >= progress_key(earlier) and later.match.continues(earlier.match)
    if later.start != earlier.start or progress_key(later) < progress_key(earlier):
        return False
    has_same_ending = later.result == earlier.result or not earlier.result.over
    return has_same_ending and later.log.continues(earlier.log)


def continues(later: Replay, earlier: Replay) -> bool:
    """Whether one replay is a later state of the other, which may then be overwritten."""
    return later.id == earlier.id and contains(later, earlier)


def latest_state(store: Store, replay: Replay) -> Replay:
    """Return a saved game, or the history's later state of it if a crash left the save behind."""
    for branch in _branches(replay):
        in_history = None
        with suppress(ReplayError, NotFetchedYet):  # Then the save is the best that we have.
            in_history = read_replay(store, replay_name(branch))
        if in_history is None or continues(branch, in_history):
            break
        if continues(in_history, branch):
            return replace(in_history, id=replay.id)
    return replay


def _branches(replay: Replay) -> Iterator[Replay]:
    """Yield a game under its own id, and then under each of its branch ids, without end."""
    yield replay
    for number in count(1):
        yield replace(replay, id=f"{replay.id[:60]}{number:0{BRANCH_DIGITS}x}")


class _NameTakenError(Exception):
    """A replay's file name belongs to a different game."""


class ReplayFiles:
    """The writer of replays and saved games. It never overwrites a different game.

    Call it from the store's jobs. Each method may raise `SaveError` or `UnreadableError`, in which
    case no stored game has been lost.
    """

    def __init__(self, store: Store, warn: Callable[[str], None]) -> None:
        self._store = store
        self._warn = warn
        # This is what we last put in each slot, so that a long game is not parsed at every save.
        self._written: dict[str, tuple[bytes, Replay]] = {}

    def add_to_history(self, replay: Replay) -> None:
        """Put a game in the history, unless it was left after only a few pieces."""
        if belongs_in_history(replay):
            self.write_replay(replay)

    def write_replay(self, replay: Replay) -> bool:
        """Write a game under its first free name. Return False if it was there already."""
        for branch in _branches(replay):
            with suppress(NewerReplayError, _NameTakenError):
                return self._write_under_own_name(branch)
        raise AssertionError("there is always another branch")

    def save_game(self, replay: Replay) -> None:
        """Make this its mode's saved game, and move any other game there to the history."""
        name = slot_name(replay.start.mode)
        new_data = replay.to_bytes()

        def updater(data: bytes | None) -> bytes:
            in_slot = self._parse_or_set_aside(name, data)
            if in_slot is not None and not continues(replay, in_slot):
                self.add_to_history(in_slot)
            return new_data

        try:
            self._store.update(name, READ_BYTES, updater)
        except NewerReplayError as error:
            raise SaveError("a newer version's game is in the way") from error
        self._written[name] = new_data, replay

    def clear_slot(self, mode: str, game_id: str | None) -> None:
        """Empty a slot, unless it holds a valid game other than this one.

        The game in it goes to the history first, since another copy may have put it there.
        """
        name = slot_name(mode)

        def updater(data: bytes | None) -> bytes | None:
            in_slot = self._parse_or_set_aside(name, data)
            if in_slot is not None and in_slot.id != game_id:
                return data
            if in_slot is not None:
                self.add_to_history(in_slot)
            return None

        if self._store.read(name, 1) is not None:
            with suppress(NewerReplayError):
                self._store.update(name, READ_BYTES, updater)

    def _write_under_own_name(self, replay: Replay) -> bool:
        name = replay_name(replay)
        is_new = True

        def updater(data: bytes | None) -> bytes | None:
            nonlocal is_new
            in_history = self._parse_or_set_aside(name, data)
            if in_history and continues(in_history, replay):
                is_new = False
                return data
            if in_history and not continues(replay, in_history):
                raise _NameTakenError
            return replay.to_bytes()

        self._store.update(name, READ_BYTES, updater)
        return is_new

    def _parse_or_set_aside(self, name: str, data: bytes | None) -> Replay | None:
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
            if len(data) > MAX_BYTES:  # We have read only a part of it, so we cannot copy it.
                raise SaveError("a file too large to be a replay is in the way") from error
            _, _, base_name = name.partition("/")
            damaged_name = f"damaged/{crc32(data):08x}-{base_name}"
            self._store.update(damaged_name, 0, lambda _: data)
            self._warn(f"{error} It has been moved to {display_path(self._store, damaged_name)}.")
            return None
