"""All of a player's data as one zip file. Importing one merges, and never deletes."""

import re
import zlib
from contextlib import suppress
from datetime import date
from functools import partial
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from prism_stack.replay.errors import ReplayError
from prism_stack.replay.replay import Replay
from prism_stack.schema.quoting import printable
from prism_stack.storage import history_index, settings_file
from prism_stack.storage.profile import Profile
from prism_stack.storage.replay_files import READ_BYTES, ReplayFiles, continues, slot_name
from prism_stack.storage.store import (
    SaveError,
    Steps,
    Store,
    UnreadableError,
    display_path,
    when_fetched,
)

MAX_BYTES = 500_000_000
MAX_UNPACKED_BYTES = 4_000_000_000
MAX_FILES = 200_000

_MARKER = "prism-stack-backup.txt"
_MARKER_TEXT = "Your Prism Stack data. Import this zip file under Settings > Your data.\n"
_LEFT_OUT = (_MARKER, history_index.FILE_NAME, "error.log")
# One to four parts that are plain names on every system, so that none can leave the data folder.
_PART = r'[^\x00-\x1f/\\:*?"<>|]{0,199}[^\x00-\x1f/\\:*?"<>|. ]'
_SAFE_NAME = re.compile(rf"({_PART}/){{0,3}}{_PART}(?<!\.lock)(?<!\.tmp)", re.IGNORECASE)
_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)


class BackupError(Exception):
    """A backup cannot be made or read. The message names the cause and the remedy."""


def is_zip(content: bytes) -> bool:
    return content.startswith(b"PK")


def backup_name() -> str:
    return f"prism-stack-{date.today()}.zip"


class BackupExport:
    """Packs every blob of a store, whatever it holds, so that later kinds of data come too."""

    def __init__(self, store: Store) -> None:
        self.progress = 0.0
        self.content = b""
        self._store = store

    def steps(self) -> Steps:
        """Raises BackupError."""
        packed, name = BytesIO(), ""
        try:
            names = [name for name in self._store.names() if name not in _LEFT_OUT]
            if not names:
                folder = display_path(self._store, "")
                raise BackupError(f"There is nothing to export in {folder}. Play a game first.")
            with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
                archive.writestr(_MARKER, _MARKER_TEXT)
                for number, name in enumerate(names):
                    data = yield from when_fetched(partial(self._store.read, name, READ_BYTES))
                    if data is not None and len(data) == READ_BYTES:
                        raise UnreadableError("it is larger than any file of the game")
                    if data is not None:
                        archive.writestr(printable(name, max_length=1000), data)
                    self.progress = number / len(names)
                    yield
        except UnreadableError as error:
            path = display_path(self._store, name)
            raise BackupError(f"Cannot export {path}: {error}. Fix or move it.") from error
        self.content = packed.getvalue()


class BackupImport:
    """Merges a backup into a store. The constructor and `steps` raise BackupError."""

    def __init__(self, store: Store, name: str, content: bytes) -> None:
        self.progress = 0.0
        self.added = 0  # files that held anything new
        self.warnings: list[str] = []
        self._has_merged_records = False
        self._store = store
        self._name = printable(name, max_length=160)
        self._files = ReplayFiles(store, self.warnings.append)
        if len(content) > MAX_BYTES:
            raise self._refusal(f"it is larger than {MAX_BYTES // 10**6} MB")
        try:
            self._zip = ZipFile(BytesIO(content))
        except _ZIP_FAULTS as error:
            raise self._refusal("it is not a whole zip file") from error
        self._entries = [entry for entry in self._zip.infolist() if entry.filename[-1:] != "/"]
        self._check_entries()

    def merge_settings(self, profile: Profile) -> None:
        """Call it before `steps`, from the thread that owns the profile."""
        for entry in [each for each in self._entries if each.filename == settings_file.FILE_NAME]:
            try:
                profile.merge(self._unpack(entry))
            except UnreadableError as error:  # `steps` then keeps it as a file
                self.warnings.append(f"The settings in the backup were not merged: {error}.")
            else:
                self._entries.remove(entry)
                self._has_merged_records = True

    def steps(self) -> Steps:
        for number, entry in enumerate(self._entries):
            if entry.filename not in _LEFT_OUT:
                try:
                    yield from when_fetched(partial(self._add, entry.filename, self._unpack(entry)))
                except (SaveError, UnreadableError) as error:
                    path = display_path(self._store, entry.filename)
                    remedy = "Put that right, and import it again."
                    raise BackupError(f"Cannot save {path}: {error}. {remedy}") from error
            self.progress = number / len(self._entries)
            yield

    def summary(self) -> str:
        sentences = [f"Imported {self._name}."]
        if self._has_merged_records:
            sentences.append("Records are merged.")
        return " ".join([*sentences, f"Files added: {self.added:,}.", *self.warnings[:2]])

    def _check_entries(self) -> None:
        entries = self._entries
        if not any(entry.filename == _MARKER for entry in entries):
            raise self._refusal("it is not a Prism Stack backup")
        if len(entries) > MAX_FILES or sum(each.file_size for each in entries) > MAX_UNPACKED_BYTES:
            raise self._refusal(f"it holds more than {MAX_FILES:,} files or 4 GB")
        for entry in entries:
            if entry.file_size >= READ_BYTES or entry.compress_type not in (
                ZIP_STORED,
                ZIP_DEFLATED,
            ):
                name = printable(entry.filename, max_length=60)
                raise self._refusal(f"{name} in it is too large, or packed in an unknown way")

    def _unpack(self, entry: ZipInfo) -> bytes:
        try:
            with self._zip.open(entry) as file:
                return file.read(READ_BYTES)
        except _ZIP_FAULTS as error:
            raise self._refusal("it is damaged") from error

    def _add(self, name: str, data: bytes) -> None:
        """Store a file under its own name if that is free, and otherwise beside what is there."""
        has_extension = "." in name.rpartition("/")[2]  # or it might take the place of a folder
        if name != settings_file.FILE_NAME and has_extension and _SAFE_NAME.fullmatch(name):
            ours = self._store.read(name, READ_BYTES)
            if ours is None:
                self._write(name, data)
            if ours in (None, data):
                return
        try:
            self._add_game(name, Replay.from_bytes(data, name))
        except ReplayError:
            last_part = re.sub(r"[^\w.-]", "_", name.rpartition("/")[2])[:100]
            self._write(f"imported/{last_part}-{zlib.crc32(data):08x}", data)

    def _add_game(self, name: str, theirs: Replay) -> None:
        if name == slot_name(theirs.start.mode):
            with suppress(ReplayError):
                ours = Replay.from_bytes(self._store.read(name, READ_BYTES) or b"", name)
                if continues(ours, theirs):
                    return
                if continues(theirs, ours):
                    self._files.save_game(theirs)
                    self.added += 1
                    return
        self.added += self._files.write_replay(theirs)

    def _write(self, name: str, data: bytes) -> None:
        if self._store.read(name, 0) is None:
            self._store.update(name, 0, lambda ours: data if ours is None else ours)
            self.added += 1

    def _refusal(self, cause: str) -> BackupError:
        remedy = "Choose a file that the game exported."
        return BackupError(f"Cannot import {self._name}: {cause}. {remedy}")
