"""How a replay is refused."""


class ReplayError(Exception):
    """A replay that cannot be used. The message names the file, the cause and the remedy."""


def refusal(name: str, cause: str, remedy: str = "Use an untouched copy of it") -> ReplayError:
    message = f"{name}: {cause}. {remedy}."
    return ReplayError("".join(letter if letter.isprintable() else "?" for letter in message))
