"""The `Store` protocol, which each platform implements to keep the game's files."""

from collections.abc import Callable, Generator, Iterator
from typing import Protocol, TypeVar

from prism_stack.schema.quoting import printable

# A function from a blob's old content to its new content. None means that there is no blob.
BlobUpdater = Callable[[bytes | None], bytes | None]
# A long task, written as a generator that yields wherever it can be paused or abandoned.
Steps = Iterator[None]

_Result = TypeVar("_Result")


class UnreadableError(Exception):
    """A blob cannot be read or understood. The message is the cause, as a clause."""


class SaveError(Exception):
    """A blob was not replaced. The message is the cause, as a clause."""


class NotFetchedYet(Exception):
    """The browser is fetching this blob. Ask again in a later frame.

    Only replays and their index are fetched on demand. The blobs that follow in the order of
    `Store.names` are fetched with it, so reading many is fastest in that order.
    """


class Store(Protocol):
    """A collection of named blobs of bytes, which another running copy of the game may share."""

    def locate(self, name: str) -> str:
        """Say where a blob is kept, in words that let a player find it."""

    def names(self) -> list[str]:
        """List every blob in every folder, sorted, without locks or temporary files.

        Raises UnreadableError.
        """

    def read(self, name: str, max_bytes: int) -> bytes | None:
        """Return at most the first `max_bytes` of a blob, or None if there is no such blob.

        Raises UnreadableError, or NotFetchedYet unless `max_bytes` is 0.
        """

    def stamps(self, folder: str) -> dict[str, str]:
        """List the blobs named `folder/...`, each with a text that changes when the blob does.

        Raises UnreadableError.
        """

    def update(self, name: str, max_bytes: int, updater: BlobUpdater) -> None:
        """Replace a blob with `updater(read(name, max_bytes))`, while no other copy can.

        Returning None deletes it, and returning the same bytes leaves it alone. `updater` may
        itself update a blob of another folder.
        This may wait, so call it from a submitted job. If it raises (UnreadableError,
        SaveError, NotFetchedYet, or whatever `updater` does), the blob is as it was.
        """

    def is_unsaved(self, name: str) -> bool:
        """Whether the last `update` of a blob returned, but has since proved not to be stored."""

    def has_unsaved(self) -> bool:
        """Whether `is_unsaved` is true of any blob."""

    def submit(self, job: Callable[[], None]) -> None:
        """Run a job now or later, without holding up a frame. Jobs run singly, in order.

        A job that raises NotFetchedYet is run again in a later frame, and others may pass it.
        """

    def submit_steps(self, steps: Steps) -> None:
        """Run long work a step at a time, whenever no job is waiting. Quitting abandons it."""


def when_fetched(read_blob: Callable[[], _Result]) -> Generator[None, None, _Result]:
    """Call a function that reads a blob, and yield until the blob has been fetched."""
    while True:
        try:
            return read_blob()
        except NotFetchedYet:
            yield


def run_to_end(steps: Steps) -> None:
    """Run all the steps now. This is for commands, whose store never has to fetch a blob."""
    for _ in steps:
        pass


def display_path(store: Store, name: str) -> str:
    """Return a blob's location in a form that is safe to show to the player."""
    return printable(store.locate(name), max_length=160)


def save_warning(store: Store, name: str, cause: Exception) -> str:
    return (
        f"Cannot save {display_path(store, name)}: {cause}. Put that right before you quit, "
        "and nothing will be lost."
    )
