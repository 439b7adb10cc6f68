"""`prism-stack export` and `prism-stack import`: all of the player's data as one file."""

import os
from pathlib import Path

from prism_stack.commands.output import show, tell
from prism_stack.storage.backup import BackupError, Export, Import
from prism_stack.storage.backup_files import free_backup_path, read_backup, write_backup
from prism_stack.storage.files import FileStore
from prism_stack.storage.profile import Profile
from prism_stack.storage.store import finish
from prism_stack.storage.values import printable


def run_export(store: FileStore, path: Path) -> int:
    """Write a backup to a new file, or under today's date in a folder.

    A path without an extension names a folder.
    """
    export = Export(store)
    try:
        finish(export.steps())
        if not path.suffix or os.path.isdir(path):  # noqa: PTH112 - unlike is_dir, it never raises
            path = free_backup_path(path)
        write_backup(path, export.content)
    except BackupError as error:
        tell(str(error))
        return 1
    return show(f"Your data is in {printable(str(path), max_length=1000)}")


def run_import(store: FileStore, path: Path) -> int:
    profile = Profile(store)
    try:
        backup = Import(store, str(path), read_backup(path))
        backup.merge_settings(profile)
        finish(backup.steps())
    except BackupError as error:
        tell(str(error))
        return 1
    store.close()  # the settings are saved by a job
    for warning in profile.take_warnings():
        tell(warning)
    if profile.is_unsaved:
        return 1
    return show(backup.summary()) or int(bool(backup.warnings))
