"""The fields that every version of the replay format stores in the same way."""

from dataclasses import asdict, fields
from datetime import datetime
from typing import Annotated

from prism_stack.engine.handling import Handling
from prism_stack.replay.recorded_game import GameResult
from prism_stack.schema.constraints import ExactKeys, Matches
from prism_stack.schema.reader import StoredAs

_DATE_PATTERN = "[0-9]{4}(-[0-9]{2}){2}T[0-9]{2}(:[0-9]{2}){2}Z"


def _checked_date(date: str) -> str:
    try:
        datetime.fromisoformat(date)
    except ValueError:
        raise ValueError(f"date {date} is not in the calendar") from None
    return date


StoredId = Annotated[str, Matches("[0-9a-fA-F]{1,64}", "up to 64 hexadecimal digits")]
StoredDate = Annotated[
    str, Matches(_DATE_PATTERN, "a time such as 2026-01-02T03:04:05Z"), StoredAs(str, _checked_date)
]
StoredMode = Annotated[str, Matches("[a-z]{1,20}", "a short lower-case word")]
# A seed is stored as text, because many JSON tools would round so large a number.
StoredSeed = Annotated[int, Matches("[0-9]{1,20}", "up to 20 digits in quotes"), StoredAs(str, int)]
StoredResult = Annotated[GameResult, ExactKeys(GameResult._fields)]
StoredHandling = Annotated[Handling, ExactKeys(tuple(field.name for field in fields(Handling)))]


def encode_handling(handling: Handling | None) -> dict[str, float | None] | None:
    """Write 150.0 as 150, so that the checksum survives a tool that re-indents the file."""
    if handling is None:
        return None
    return {
        name: int(time) if isinstance(time, float) and time.is_integer() else time
        for name, time in asdict(handling).items()
    }
