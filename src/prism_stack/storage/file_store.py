"""The desktop's store, which keeps each blob in a file and saves on a worker thread."""

import errno
import os
import stat
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

import filelock
from platformdirs import user_data_path

from prism_stack.storage.store import BlobUpdater, SaveError, Steps, UnreadableError

LOCK_WAIT_SECONDS = 2.0
# Windows refuses to replace a file that is open elsewhere, as it briefly is in a virus scanner.
RETRY_WAITS_SECONDS = (0.02, 0.05, 0.1, 0.25, 0.5) if sys.platform == "win32" else ()

_Result = TypeVar("_Result")

_PLAIN_DESCRIPTIONS: dict[int | None, str] = {
    errno.ENOSPC: "the disk is full",
    errno.ENOTDIR: "a file stands where its folder should be",
}


class FileStore:
    """A `Store` in a folder. It creates no file or folder until there is something to save."""

    def __init__(self, directory: Path | None) -> None:
        """Use this folder, or the system's folder for the game's data if it is None."""
        self._directory = directory or user_data_path("prism-stack", appauthor=False)
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._long_tasks: deque[Steps] = deque()
        self._worker: Thread | None = None
        self._unexpected_error: Exception | None = None

    def locate(self, name: str) -> str:
        return str(self._directory / name)

    def names(self) -> list[str]:
        try:
            return sorted(_list_files(self._directory, prefix="", parents=frozenset()))
        except FileNotFoundError:
            return []
        except OSError as error:
            raise UnreadableError(_describe_error(error)) from error

    def read(self, name: str, max_bytes: int) -> bytes | None:
        path = self._directory / name
        try:
            # Opening a pipe would wait for ever, so look first.
            if not stat.S_ISREG(path.stat().st_mode):
                raise UnreadableError("it is not an ordinary file")
            with _retry_while_in_use(lambda: path.open("rb")) as file:
                return file.read(max_bytes)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise UnreadableError(_describe_error(error)) from error

    def stamps(self, folder: str) -> dict[str, str]:
        try:
            with _scan_folder(self._directory / folder) as entries:
                return {f"{folder}/{entry.name}": _stamp(entry) for entry in entries}
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise UnreadableError(_describe_error(error)) from error

    def update(self, name: str, max_bytes: int, updater: BlobUpdater) -> None:
        named_path = self._directory / name
        try:
            named_path.parent.mkdir(parents=True, exist_ok=True)
            # Follow a link, so that the save replaces its target and not the link itself.
            path = Path(os.path.realpath(named_path))
            # The files of a subfolder share one lock and one temporary file. Otherwise a lock file
            # would be left beside every replay, and every crash would leave a temporary file.
            lock_base = Path(os.path.realpath(named_path.parent)) if "/" in name else path
            with filelock.FileLock(f"{lock_base}.lock", timeout=LOCK_WAIT_SECONDS):
                old = self.read(name, max_bytes)
                data = updater(old)
                if data is None:
                    _retry_while_in_use(lambda: named_path.unlink(missing_ok=True))
                elif data is not old:
                    _replace_atomically(path, data, path.with_name(f"{lock_base.name}.tmp"))
        except filelock.Timeout as error:
            raise SaveError("another copy of the game is keeping it locked") from error
        except OSError as error:
            raise SaveError(_describe_error(error)) from error

    def is_unsaved(self, name: str) -> bool:
        return False  # `update` returns only once the file is on disk.

    def has_unsaved(self) -> bool:
        return False

    def submit(self, job: Callable[[], None]) -> None:
        self._jobs.put(job)
        if self._worker is None:
            self._worker = Thread(target=self._run_worker, name="saves", daemon=True)
            self._worker.start()

    def submit_steps(self, steps: Steps) -> None:
        self.submit(lambda: self._long_tasks.append(steps))

    def close(self) -> None:
        """Wait for every job, and abandon long work. Call it before exit, or a save may be lost.

        An error that a job did not expect is raised here.
        """
        if self._worker is not None:
            self._jobs.put(None)
            self._worker.join()
            self._worker = None
        if error := self._unexpected_error:
            self._unexpected_error = None
            raise error

    def _run_worker(self) -> None:
        is_closing = False
        while not (is_closing and self._jobs.empty()):  # A last job may submit another.
            has_time_for_a_step = self._long_tasks and self._jobs.empty()
            job = self._run_one_step if has_time_for_a_step else self._jobs.get()
            if job is None:  # `close` has been called.
                is_closing = True
                continue
            try:
                job()
            except Exception as error:  # One broken job must not end all saving.
                self._unexpected_error = self._unexpected_error or error
        self._long_tasks.clear()

    def _run_one_step(self) -> None:
        try:
            next(self._long_tasks[0])
        except StopIteration:
            self._long_tasks.popleft()


def _retry_while_in_use(use_file: Callable[[], _Result]) -> _Result:
    for seconds in RETRY_WAITS_SECONDS:
        try:
            return use_file()
        except PermissionError:
            time.sleep(seconds)
    return use_file()


def _list_files(folder: Path, prefix: str, parents: frozenset[Path]) -> Iterator[str]:
    """Yield the blob names under a folder. Follow links, except those that lead to a parent."""
    real_folder = folder.resolve()
    if real_folder in parents:
        return
    with _scan_folder(folder) as entries:
        for entry in entries:
            if entry.is_dir():
                yield from _list_files(
                    Path(entry), f"{prefix}{entry.name}/", parents | {real_folder}
                )
            elif entry.is_file() and not entry.name.endswith((".lock", ".tmp")):
                yield prefix + entry.name


def _scan_folder(folder: Path) -> AbstractContextManager[Iterator[os.DirEntry[str]]]:
    """Call `os.scandir`, but report a file in the folder's place the same way on every system."""
    if folder.is_file():
        raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), str(folder))
    return os.scandir(folder)


def _stamp(entry: os.DirEntry[str]) -> str:
    """Return a file's size and modification time, which change when its content does."""
    try:
        status = entry.stat()
    except OSError:
        return ""  # Reading the file will report the cause.
    return f"{status.st_size}:{status.st_mtime_ns}"


def _replace_atomically(path: Path, data: bytes, temporary: Path) -> None:
    """Replace a file so that a crash leaves the old or the new one whole. Hold the lock first."""
    try:
        temporary.unlink(missing_ok=True)  # We hold the lock, so only a crash can have left it.
    except OSError as error:
        raise SaveError(f"{temporary.name} cannot be removed ({_describe_error(error)})") from error
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _retry_while_in_use(lambda: temporary.replace(path))
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise


def _describe_error(error: OSError) -> str:
    return _PLAIN_DESCRIPTIONS.get(error.errno) or (error.strerror or "the system refused").lower()
