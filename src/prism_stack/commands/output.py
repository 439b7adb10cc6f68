"""Printing a command's result and its warnings, wherever the two streams lead."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO, cast

_LAST_STANDARD_DESCRIPTOR = 2


def show(text: str, end: str = "\n") -> int:
    """Print to standard output, and return the exit status: 1 if it fails, as on a full disk."""
    encoding = sys.stdout.encoding or "utf-8"  # a file's name may hold letters that it lacks
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), end=end, flush=True)
    except OSError as error:
        tell(f"the output cannot be written ({error.strerror}). Send it somewhere else.")
        return 1
    return 0


def tell(message: str) -> None:
    """Print a warning or an error to standard error."""
    print(f"prism-stack: {message}", file=sys.stderr)


@contextmanager
def ignoring_closed_streams() -> Iterator[None]:
    """Within this, any `print` to a closed stream, or to a reader that has left, does nothing."""
    _fill_closed_descriptors()
    with ExitStack() as stack:
        # Python has None for a closed stream, and `print(file=None)` writes to standard output.
        nowhere = stack.enter_context(open(os.devnull, "w", encoding="utf-8", errors="replace"))  # noqa: PTH123
        output = _GuardedStream(sys.stdout or nowhere, ignores=_means_closed)
        # A failure of standard error cannot be reported anywhere.
        errors = _GuardedStream(sys.stderr or nowhere, ignores=lambda _: True)
        stack.enter_context(redirect_stdout(cast(TextIO, output)))
        stack.enter_context(redirect_stderr(cast(TextIO, errors)))
        stack.callback(show, "", end="")  # flushes what is left, such as the text of --help
        yield


class _GuardedStream:
    """A text stream that ignores some errors, and discards all that follows its first error."""

    def __init__(self, stream: TextIO, ignores: Callable[[OSError], bool]) -> None:
        self._stream = stream
        self._ignores = ignores

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._guard():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._guard():
            self._stream.flush()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Or Python would try the buffered text again as it exits, and complain.
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, self._stream.fileno())
            os.close(nowhere)
            if not self._ignores(error):
                raise


def _means_closed(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EINVAL:  # its word for a broken pipe
        return True
    return isinstance(error, ConnectionError) or error.errno == errno.EBADF


def _fill_closed_descriptors() -> None:
    """Otherwise the next file to be opened takes the number, and a C library prints into it."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= _LAST_STANDARD_DESCRIPTOR:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
