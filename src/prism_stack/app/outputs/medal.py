"""The gems: four medals that a record can earn, and the minerals of the ladder's bots."""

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


Gem = Medal | Mineral
