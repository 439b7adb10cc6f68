"""What is said and kept after an error that nothing foresaw."""

import platform
import sys
import traceback
from datetime import UTC, datetime
from pathlib import Path

from prism_stack.commands.output import tell
from prism_stack.schema.quoting import printable

FILE_NAME = "error.log"


def report(error: Exception, log: Path, version: str) -> None:
    """Write the details to `log`, in place of the last error's, and say where they are."""
    details = (
        f"Prism Stack {version}, Python {platform.python_version()}, {platform.platform()}, "
        f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC\n"
    ) + "".join(traceback.format_exception(error))
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        log.write_text(details, "utf-8", "backslashreplace")
        place = f"in {printable(str(log.absolute()), max_length=1000)}"
    except OSError as refusal:
        print(
            *(printable(line, max_length=1000) for line in details.splitlines()),
            sep="\n",
            file=sys.stderr,
        )
        place = f"above, since {FILE_NAME} cannot be written ({refusal.strerror})"
    tell(
        f"stopped by a fault of its own ({type(error).__name__}). "
        "At the next start it offers any game that it had saved.\n"
        f"The details are {place}; please send them with a bug report."
    )
