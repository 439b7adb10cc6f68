"""The gems: the medals that a record can earn, the ladder's minerals, and those of lessons."""

from dataclasses import dataclass
from enum import IntEnum


class Medal(IntEnum):
    """A medal. A better one compares as greater."""

    BRONZE = 1
    SILVER = 2
    GOLD = 3
    PRISM = 4

    @property
    def label(self) -> str:
        return self.name.title()


@dataclass(frozen=True, slots=True)
class Mineral:
    """The gem of one of the ladder's bots."""

    label: str
    hardness: int  # from 1 to 10


@dataclass(frozen=True, slots=True)
class ChapterGem:
    """The gem for a lesson that is done, in the colour of its chapter's piece."""

    label: str
    letter: str


Gem = Medal | Mineral | ChapterGem
