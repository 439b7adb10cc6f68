"""Reading of a file that was dropped on the window."""

from pathlib import Path

from prism_stack.app.inputs.events import MAX_OPENED_BYTES


def read_dropped_file(path: Path) -> bytes:
    """Return a file's content, or raise an OSError that says what is wrong with it."""
    size = path.stat().st_size
    if not path.is_file():  # opening a pipe would wait for ever
        raise OSError("not an ordinary file")
    if size > MAX_OPENED_BYTES:
        raise OSError(f"over {MAX_OPENED_BYTES // 1_000_000} million bytes")
    return path.read_bytes()
