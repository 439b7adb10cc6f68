"""Functions that make untrusted text and values safe to show in a message."""

import json

MAX_QUOTED_LENGTH = 40


def quoted(value: object) -> str:
    """Return a value as JSON, shortened to fit in a message."""
    return printable(json.dumps(value), MAX_QUOTED_LENGTH)


def printable(text: str, max_length: int | None = None) -> str:
    """Replace unprintable characters with "?", and cut the middle out of text that is too long."""
    if max_length is not None and len(text) > max_length:
        half = (max_length - 3) // 2
        text = f"{text[:half]}...{text[-half:]}"
    return "".join(character if character.isprintable() else "?" for character in text)
