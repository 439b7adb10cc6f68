"""The errors that a bad replay raises, and the functions that word their messages."""

from prism_stack.schema.quoting import printable


class ReplayError(Exception):
    """A replay that cannot be used. The message names the file, the cause and the remedy."""


class NewerReplayError(ReplayError):
    """A replay that a newer version wrote. It is not damaged, so it must be left alone."""


def replay_error(name: str, cause: str, remedy: str = "Use an untouched copy of it") -> ReplayError:
    return ReplayError(printable(f"{name}: {cause}. {remedy}."))


def newer_replay_error(name: str, cause: str) -> NewerReplayError:
    return NewerReplayError(printable(f"{name}: {cause}. Update Prism Stack to open it."))
