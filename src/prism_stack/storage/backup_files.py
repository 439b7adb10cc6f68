"""The reading, writing and naming of backup files on a desktop."""

import os
from contextlib import suppress
from pathlib import Path

from prism_stack.schema.quoting import printable
from prism_stack.storage.backup import MAX_BYTES, BackupError, backup_name


def read_backup(path: Path) -> bytes:
    try:
        if not path.is_file():  # Opening a pipe would wait for ever.
            cause = "it is not a file" if path.exists() else "there is no such file"
            raise BackupError(f"Cannot import {_printable_path(path)}: {cause}. Check the path.")
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BackupError(
            f"Cannot import {_printable_path(path)}: {error.strerror}. Check the path."
        ) from error


def write_backup(path: Path, content: bytes) -> None:
    """Write a new file. An older one is never replaced."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        if not isinstance(error, FileExistsError):
            with suppress(OSError):
                path.unlink()  # A partial file must not be mistaken for a backup.
        remedy = "Choose another name or place."
        raise BackupError(
            f"Cannot write {_printable_path(path)}: {error.strerror}. {remedy}"
        ) from error


def free_backup_path(folder: Path) -> Path:
    """Return an unused path for today's backup, adding a number to the name if needed."""
    first = folder / backup_name()
    path, number = first, 1
    while os.path.lexists(path):
        number += 1
        path = first.with_stem(f"{first.stem}-{number}")
    return path


def newest_backup(folder: Path) -> Path | None:
    with suppress(OSError):
        found = folder.glob("prism-stack-*.zip")
        return max(found, key=lambda path: path.stat().st_mtime_ns, default=None)
    return None


def _printable_path(path: Path) -> str:
    return printable(str(path), max_length=160)
