"""The command's output and error streams, which may be closed, full or piped to a reader."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO, cast

_LAST_STANDARD_DESCRIPTOR = 2


def print_output(text: str, end: str = "\n") -> int:
    """Print to standard output, and return the exit status: 1 if it fails, as on a full disk."""
    encoding = sys.stdout.encoding or "utf-8"  # A file's name may have letters that this lacks.
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), end=end, flush=True)
    except OSError as error:
        print_error(f"the output cannot be written ({error.strerror}). Send it somewhere else.")
        return 1
    return 0


def print_error(message: str) -> None:
    """Print a warning or an error to standard error."""
    print(f"prism-stack: {message}", file=sys.stderr)


@contextmanager
def ignoring_closed_streams() -> Iterator[None]:
    """Make any `print` to a closed stream, or to a pipe whose reader has left, do nothing."""
    _fill_closed_descriptors()
    with ExitStack() as stack:
        # Python has None for a closed stream, and `print(file=None)` writes to standard output.
        null_device = stack.enter_context(open(os.devnull, "w", encoding="utf-8", errors="replace"))  # noqa: PTH123
        output = _GuardedStream(sys.stdout or null_device, ignores=_is_closed_stream_error)
        # A failure of standard error cannot be reported anywhere.
        errors = _GuardedStream(sys.stderr or null_device, ignores=lambda _: True)
        stack.enter_context(redirect_stdout(cast(TextIO, output)))
        stack.enter_context(redirect_stderr(cast(TextIO, errors)))
        stack.callback(print_output, "", end="")  # This flushes any text of --help.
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
            # Redirect the stream, or Python would retry the buffered text at exit and complain.
            null_device = os.open(os.devnull, os.O_WRONLY)
            os.dup2(null_device, self._stream.fileno())
            os.close(null_device)
            if not self._ignores(error):
                raise


def _is_closed_stream_error(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EINVAL:  # Windows reports a broken pipe so.
        return True
    return isinstance(error, ConnectionError) or error.errno == errno.EBADF


def _fill_closed_descriptors() -> None:
    """Point any closed standard descriptor at the null device.

    Otherwise the next file to be opened would take its number, and a C library could print into it.
    """
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= _LAST_STANDARD_DESCRIPTOR:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
