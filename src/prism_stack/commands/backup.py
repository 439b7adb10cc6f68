"""The `export` and `import` subcommands, which move all of the player's data as one file."""

import os
from pathlib import Path

from prism_stack.commands.output import print_error, print_output
from prism_stack.schema.quoting import printable
from prism_stack.storage.backup import BackupError, BackupExport, BackupImport
from prism_stack.storage.backup_files import free_backup_path, read_backup, write_backup
from prism_stack.storage.file_store import FileStore
from prism_stack.storage.learn_progress import LearnProgress
from prism_stack.storage.profile import Profile
from prism_stack.storage.store import run_to_end


def run_export(store: FileStore, path: Path) -> int:
    """Write a backup to a new file, or under today's date in a folder.

    A path without an extension names a folder.
    """
    export = BackupExport(store)
    try:
        run_to_end(export.steps())
        if not path.suffix or os.path.isdir(path):  # noqa: PTH112 - unlike is_dir, it never raises
            path = free_backup_path(path)
        write_backup(path, export.content)
    except BackupError as error:
        print_error(str(error))
        return 1
    return print_output(f"Your data is in {printable(str(path), max_length=1000)}")


def run_import(store: FileStore, path: Path) -> int:
    """Merge a backup into the store. The exit status is 1 if any of it was not merged."""
    profile, learning = Profile(store), LearnProgress(store)
    try:
        backup = BackupImport(store, str(path), read_backup(path))
        backup.merge_settings(profile)
        backup.merge_learning(learning)
        run_to_end(backup.steps())
    except BackupError as error:
        print_error(str(error))
        return 1
    store.close()  # This waits for the job that saves the settings.
    for warning in profile.take_warnings() + learning.take_warnings():
        print_error(warning)
    if profile.is_unsaved or learning.is_unsaved:
        return 1
    status = print_output(backup.summary())
    return 1 if backup.warnings else status
