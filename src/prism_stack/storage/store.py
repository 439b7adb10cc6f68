"""The little that storage asks of a platform."""

from collections.abc import Callable
from typing import Protocol

from prism_stack.storage.values import printable

Revise = Callable[[bytes | None], bytes | None]  # None stands for no blob


class UnreadableError(Exception):
    """A blob cannot be read or understood. The message is the cause, as a clause."""


class SaveError(Exception):
    """A blob was not replaced. The message is the cause, as a clause."""


class Store(Protocol):
    """Named blobs, which another running copy of the game may share."""

    def locate(self, name: str) -> str:
        """Say where a blob is kept, in words that let a player find it."""

    def read(self, name: str, max_bytes: int) -> bytes | None:
        """Return at most the first `max_bytes` of a blob, or None if there is no such blob.

        Raises UnreadableError.
        """

    def stamps(self, folder: str) -> dict[str, str]:
        """List the blobs named `folder/...`, each with a text that changes when the blob does.

        Raises UnreadableError.
        """

    def update(self, name: str, max_bytes: int, revise: Revise) -> None:
        """Replace a blob with `revise(read(name, max_bytes))`, while no other copy can.

        Returning None deletes it. `revise` may itself update a blob of another folder.
        This may wait, so call it from a submitted job. If it raises (UnreadableError,
        SaveError, or whatever `revise` does), the blob is as it was.
        """

    def submit(self, job: Callable[[], None]) -> None:
        """Run a job now or later, without holding up a frame. Jobs run singly, in order."""


def place(store: Store, name: str) -> str:
    """Where a blob is kept, fit to be shown."""
    return printable(store.locate(name), max_length=160)


def save_warning(store: Store, name: str, cause: Exception) -> str:
    return (
        f"Cannot save {place(store, name)}: {cause}. Put that right before you quit, "
        "and nothing will be lost."
    )
