"""Backups, which hold all of a player's data in one zip file. An import never deletes anything."""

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
from prism_stack.storage import history_index, learn_file, review_cache, settings_file
from prism_stack.storage.learn_progress import LearnProgress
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

_MARKER_NAME = "prism-stack-backup.txt"
_MARKER_TEXT = "Your Prism Stack data. Import this zip file under Settings > Your data.\n"
_EXCLUDED_NAMES = (_MARKER_NAME, history_index.FILE_NAME, review_cache.FILE_NAME, "error.log")
# A safe name has one to four parts, each a plain file name on every system. It cannot lead out
# of the data folder.
_SAFE_PART = r'[^\x00-\x1f/\\:*?"<>|]{0,199}[^\x00-\x1f/\\:*?"<>|. ]'
_SAFE_NAME = re.compile(rf"({_SAFE_PART}/){{0,3}}{_SAFE_PART}(?<!\.lock)(?<!\.tmp)", re.IGNORECASE)
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)


class BackupError(Exception):
    """A backup cannot be made or read. The message names the cause and the remedy."""


def is_zip(content: bytes) -> bool:
    return content.startswith(b"PK")


def backup_name() -> str:
    return f"prism-stack-{date.today()}.zip"


class BackupExport:
    """An export in progress. It packs blobs of every kind, including those of newer versions."""

    def __init__(self, store: Store) -> None:
        self.progress = 0.0
        self.content = b""
        self._store = store

    def steps(self) -> Steps:
        """Pack one file in each step, and leave the zip file in `content`. Raises BackupError."""
        packed = BytesIO()
        name = ""  # This is the blob being read, which an error message names.
        try:
            names = [name for name in self._store.names() if name not in _EXCLUDED_NAMES]
            if not names:
                folder = display_path(self._store, "")
                raise BackupError(f"There is nothing to export in {folder}. Play a game first.")
            with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
                archive.writestr(_MARKER_NAME, _MARKER_TEXT)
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
    """An import of a backup into a store. The constructor and `steps` raise BackupError."""

    def __init__(self, store: Store, name: str, content: bytes) -> None:
        self.progress = 0.0
        self.added = 0  # This counts the files that held anything new.
        self.warnings: list[str] = []
        self._has_merged_records = False
        self._store = store
        self._name = printable(name, max_length=160)
        self._files = ReplayFiles(store, self.warnings.append)
        if len(content) > MAX_BYTES:
            raise self._import_error(f"it is larger than {MAX_BYTES // 10**6} MB")
        try:
            self._zip = ZipFile(BytesIO(content))
        except _ZIP_ERRORS as error:
            raise self._import_error("it is not a whole zip file") from error
        self._entries = [
            entry for entry in self._zip.infolist() if not entry.filename.endswith("/")
        ]
        self._check_entries()

    def merge_settings(self, profile: Profile) -> None:
        """Merge the backup's settings. Call this before `steps`, on the profile's own thread."""
        for entry in [each for each in self._entries if each.filename == settings_file.FILE_NAME]:
            try:
                profile.merge(self._unpack(entry))
            except UnreadableError as error:  # `steps` will keep it as a file instead.
                self.warnings.append(f"The settings in the backup were not merged: {error}.")
            else:
                self._entries.remove(entry)
                self._has_merged_records = True

    def merge_learning(self, progress: LearnProgress) -> None:
        """Merge the backup's progress in Learn. Call this as `merge_settings` is called."""
        for entry in [each for each in self._entries if each.filename == learn_file.FILE_NAME]:
            try:
                state, _ = learn_file.decode(self._unpack(entry))
            except UnreadableError as error:  # `steps` will keep it as a file instead.
                self.warnings.append(f"The backup's progress in Learn was not merged: {error}.")
            else:
                progress.add(state)
                if not progress.is_unsaved:
                    self._entries.remove(entry)

    def steps(self) -> Steps:
        """Add one file of the backup in each step."""
        for number, entry in enumerate(self._entries):
            if entry.filename not in _EXCLUDED_NAMES:
                try:
                    yield from when_fetched(
                        partial(self._add_file, entry.filename, self._unpack(entry))
                    )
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
        if not any(entry.filename == _MARKER_NAME for entry in entries):
            raise self._import_error("it is not a Prism Stack backup")
        if len(entries) > MAX_FILES or sum(each.file_size for each in entries) > MAX_UNPACKED_BYTES:
            raise self._import_error(f"it holds more than {MAX_FILES:,} files or 4 GB")
        for entry in entries:
            has_known_compression = entry.compress_type in (ZIP_STORED, ZIP_DEFLATED)
            if entry.file_size >= READ_BYTES or not has_known_compression:
                name = printable(entry.filename, max_length=60)
                raise self._import_error(f"{name} in it is too large, or packed in an unknown way")

    def _unpack(self, entry: ZipInfo) -> bytes:
        try:
            with self._zip.open(entry) as file:
                return file.read(READ_BYTES)
        except _ZIP_ERRORS as error:
            raise self._import_error("it is damaged") from error

    def _add_file(self, name: str, data: bytes) -> None:
        """Store a file under its own name if that is free, and otherwise beside what is there."""
        _, _, base_name = name.rpartition("/")
        has_extension = "." in base_name  # A name without one might take the place of a folder.
        if (
            name not in (settings_file.FILE_NAME, learn_file.FILE_NAME)
            and has_extension
            and _SAFE_NAME.fullmatch(name)
        ):
            ours = self._store.read(name, READ_BYTES)
            if ours is None:
                self._write_if_absent(name, data)
            if ours in (None, data):
                return
        try:
            self._add_game(name, Replay.from_bytes(data, name))
        except ReplayError:
            safe_name = re.sub(r"[^\w.-]", "_", base_name)[:100]
            self._write_if_absent(f"imported/{safe_name}-{zlib.crc32(data):08x}", data)

    def _add_game(self, name: str, theirs: Replay) -> None:
        """Add a game whose name is taken. It replaces a saved game only if it continues it."""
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

    def _write_if_absent(self, name: str, data: bytes) -> None:
        if self._store.read(name, 0) is None:
            self._store.update(name, 0, lambda ours: data if ours is None else ours)
            self.added += 1

    def _import_error(self, cause: str) -> BackupError:
        remedy = "Choose a file that the game exported."
        return BackupError(f"Cannot import {self._name}: {cause}. {remedy}")
