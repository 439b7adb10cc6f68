"""Printing a command's result, wherever the output leads."""

import os
import sys


def show(text: str) -> int:
    """Return the exit status. A reader that leaves early, as `head` does, is no failure."""
    if sys.stdout is None:  # it was closed, by a caller who wants only the status
        return 0
    encoding = sys.stdout.encoding or "utf-8"  # a file's name may hold letters that it lacks
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except OSError as error:
        # Or Python would try what is left again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            tell(f"the output cannot be written ({error.strerror}). Send it somewhere else.")
            return 1
    return 0


def tell(message: str) -> None:
    print(f"prism-stack: {message}", file=sys.stderr)
