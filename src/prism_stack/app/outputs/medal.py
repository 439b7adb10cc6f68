"""The four medals that a record can earn."""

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
