"""The desktop's store: one file for each blob, saved on a worker thread."""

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

from prism_stack.storage.store import BlobUpdater, SaveError, Steps, UnreadableError

LOCK_WAIT_SECONDS = 2.0
# Windows refuses to replace a file that is open elsewhere, as it briefly is in a virus scanner.
RETRY_WAITS_SECONDS = (0.02, 0.05, 0.1, 0.25, 0.5) if sys.platform == "win32" else ()

_Result = TypeVar("_Result")

_PLAIN_CAUSES: dict[int | None, str] = {
    errno.ENOSPC: "the disk is full",
    errno.ENOTDIR: "a file stands where its folder should be",
}


class FileStore:
    """Creates no file or folder until there is something to save."""

    def __init__(self, directory: Path | None) -> None:
        self._directory = _platform_directory() if directory is None else directory
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._long_work: deque[Steps] = deque()
        self._worker: Thread | None = None
        self._fault: Exception | None = None

    def locate(self, name: str) -> str:
        return str(self._directory / name)

    def names(self) -> list[str]:
        try:
            return sorted(_names_in(self._directory, prefix="", parents=frozenset()))
        except FileNotFoundError:
            return []
        except OSError as error:
            raise UnreadableError(_cause(error)) from error

    def read(self, name: str, max_bytes: int) -> bytes | None:
        path = self._directory / name
        try:
            # Opening a pipe would wait for ever, so look first.
            if not stat.S_ISREG(path.stat().st_mode):
                raise UnreadableError("it is not an ordinary file")
            with _retrying(lambda: path.open("rb")) as file:
                return file.read(max_bytes)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise UnreadableError(_cause(error)) from error

    def stamps(self, folder: str) -> dict[str, str]:
        try:
            with _scan_folder(self._directory / folder) as entries:
                return {f"{folder}/{entry.name}": _stamp(entry) for entry in entries}
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise UnreadableError(_cause(error)) from error

    def update(self, name: str, max_bytes: int, revise: BlobUpdater) -> None:
        import filelock  # slow, so not at start-up

        place = self._directory / name
        try:
            place.parent.mkdir(parents=True, exist_ok=True)
            # Follow a link, so that the save replaces its target and not the link itself.
            path = Path(os.path.realpath(place))
            # The files of a folder share one lock and one temporary file, or a lock would be left
            # beside each of them, and a temporary file by each crash.
            shared = Path(os.path.realpath(place.parent)) if "/" in name else path
            with filelock.FileLock(f"{shared}.lock", timeout=LOCK_WAIT_SECONDS):
                old = self.read(name, max_bytes)
                data = revise(old)
                if data is None:
                    _retrying(lambda: place.unlink(missing_ok=True))
                elif data is not old:
                    _replace(path, data, path.with_name(f"{shared.name}.tmp"))
        except filelock.Timeout as error:
            raise SaveError("another copy of the game is keeping it locked") from error
        except OSError as error:
            raise SaveError(_cause(error)) from error

    def is_unsaved(self, name: str) -> bool:
        return False  # `update` returns only once the file is on disk

    def has_unsaved(self) -> bool:
        return False

    def submit(self, job: Callable[[], None]) -> None:
        self._jobs.put(job)
        if self._worker is None:
            self._worker = Thread(target=self._work, name="saves", daemon=True)
            self._worker.start()

    def submit_steps(self, steps: Steps) -> None:
        self.submit(lambda: self._long_work.append(steps))

    def close(self) -> None:
        """Wait for every job, and abandon long work. Call it before exit, or a save may be lost.

        An error that a job did not expect is raised here.
        """
        if self._worker is not None:
            self._jobs.put(None)
            self._worker.join()
            self._worker = None
        if fault := self._fault:
            self._fault = None
            raise fault

    def _work(self) -> None:
        is_closing = False
        while not (is_closing and self._jobs.empty()):  # a last job may submit another
            has_spare_time = self._long_work and self._jobs.empty()
            job = self._take_a_step if has_spare_time else self._jobs.get()
            is_closing |= job is None
            try:
                if job:
                    job()
            except Exception as error:  # one broken job must not end all saving
                self._fault = self._fault or error
        self._long_work.clear()

    def _take_a_step(self) -> None:
        try:
            next(self._long_work[0])
        except StopIteration:
            self._long_work.popleft()


def _retrying(use_file: Callable[[], _Result]) -> _Result:
    for seconds in RETRY_WAITS_SECONDS:
        try:
            return use_file()
        except PermissionError:
            time.sleep(seconds)
    return use_file()


def _platform_directory() -> Path:
    import platformdirs  # slow, and not needed with --data-dir

    return platformdirs.user_data_path("prism-stack", appauthor=False)


def _names_in(folder: Path, prefix: str, parents: frozenset[Path]) -> Iterator[str]:
    """Links are followed, since a folder may be a link to a synced one, but not in a circle."""
    real = folder.resolve()
    if real in parents:
        return
    with _scan_folder(folder) as entries:
        for entry in entries:
            if entry.is_dir():
                yield from _names_in(Path(entry), f"{prefix}{entry.name}/", parents | {real})
            elif entry.is_file() and not entry.name.endswith((".lock", ".tmp")):
                yield prefix + entry.name


def _scan_folder(folder: Path) -> AbstractContextManager[Iterator[os.DirEntry[str]]]:
    """Call `os.scandir`, but report a file in the folder's place the same way on every system."""
    if folder.is_file():
        raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), str(folder))
    return os.scandir(folder)


def _stamp(entry: os.DirEntry[str]) -> str:
    try:
        status = entry.stat()
    except OSError:
        return ""  # reading it will tell why
    return f"{status.st_size}:{status.st_mtime_ns}"


def _replace(path: Path, data: bytes, temporary: Path) -> None:
    """Leave the old file or the new one, whole, wherever a crash falls. Needs the lock."""
    try:
        temporary.unlink(missing_ok=True)  # under the lock it can only be left from a crash
    except OSError as error:
        raise SaveError(f"{temporary.name} cannot be removed ({_cause(error)})") from error
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _retrying(lambda: temporary.replace(path))
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise


def _cause(error: OSError) -> str:
    return _PLAIN_CAUSES.get(error.errno) or (error.strerror or "the system refused").lower()
