"""The error log, which is written when the game stops with an unexpected exception."""

import platform
import sys
import traceback
from datetime import UTC, datetime
from pathlib import Path

from prism_stack.commands.output import print_error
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
    except OSError as write_error:
        for line in details.splitlines():
            print(printable(line, max_length=1000), file=sys.stderr)
        where_details_are = (
            f"The details are above, since {FILE_NAME} cannot be written ({write_error.strerror}); "
            "please send them with a bug report."
        )
    else:
        path = printable(str(log.absolute()), max_length=1000)
        where_details_are = f"The details are in {path}; please send them with a bug report."
    print_error(
        f"stopped by a fault of its own ({type(error).__name__}). "
        f"At the next start it offers any game that it had saved.\n{where_details_are}"
    )
