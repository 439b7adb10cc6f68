"""The picture's two shapes: a square, and a tall one for an upright phone."""

from typing import NamedTuple


class PocketLayout(NamedTuple):
    width: int
    height: int
    floor: int
    hem: int  # where the band for hints begins

    @property
    def is_upright(self) -> bool:
        return self.height > self.width


SQUARE = PocketLayout(256, 256, floor=204, hem=226)
UPRIGHT = PocketLayout(130, 281, floor=235, hem=251)
FINGER = 15  # the least side of a target in the upright picture
