"""How a replay is refused."""


class ReplayError(Exception):
    """A replay that cannot be used. The message names the file, the cause and the remedy."""


class NewerReplayError(ReplayError):
    """A replay that a newer version wrote. It is not damaged, so it must be left alone."""


def replay_error(name: str, cause: str, remedy: str = "Use an untouched copy of it") -> ReplayError:
    return ReplayError(_printable(f"{name}: {cause}. {remedy}."))


def newer_replay_error(name: str, cause: str) -> NewerReplayError:
    return NewerReplayError(_printable(f"{name}: {cause}. Update Prism Stack to open it."))


def _printable(message: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in message)
