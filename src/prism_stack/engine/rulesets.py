"""The rule sets, as data."""

from prism_stack.engine.chance import deal_bag
from prism_stack.engine.pieces import SRS
from prism_stack.engine.rules import TICKS_PER_SECOND, Levels, Locking, Rules, Scoring, Timing, Well

MARATHON = Rules(
    id="marathon/1",
    well=Well(width=10, height=20, hidden=4, spawn=(3, -1)),
    shapes=SRS,
    dealer=deal_bag,
    previews=5,
    timing=Timing(repeat_delay_ticks=18, repeat_interval_ticks=4, soft_drop_interval_ticks=4),
    # Each level takes 4/5 of the time of the one before, until a row takes a twentieth of a second.
    gravity=(*((5**step, TICKS_PER_SECOND * 4**step) for step in range(14)), (1, 6)),
    locking=Locking(delay_ticks=60, resets=15),
    clear_ticks=(0, 18, 18, 18, 18),
    levels=Levels(starts=range(1, 21), lines_each=10),
    scoring=Scoring(
        plain=(0, 100, 300, 500, 800),
        full_spin=(400, 800, 1200, 1600),
        mini_spin=(100, 200, 400),
        back_to_back_percent=150,
        combo=50,
        soft_drop=1,
        hard_drop=2,
    ),
)
