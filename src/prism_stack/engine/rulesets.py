"""The five rule sets. docs/rules.md describes each in words."""

from dataclasses import replace

from prism_stack.engine.handling import TICKS_PER_SECOND, Handling
from prism_stack.engine.pieces import CLASSIC_SHAPES, SRS, with_half_turns
from prism_stack.engine.rng import memoryless, seven_bag
from prism_stack.engine.rules import GarbageRules, Gravity, Levels, Locking, Rules, Scoring, Well

MARATHON = Rules(
    id="marathon/1",
    well=Well(width=10, height=20, hidden=4, spawn=(3, -1)),
    shapes=SRS,
    randomizer=seven_bag,
    previews=5,
    has_hold=True,
    has_ghost=True,
    handling=Handling(),
    # Each level takes 4/5 of the time of the one before, until a row takes a twentieth of a second.
    gravity=(*(Gravity(5**step, TICKS_PER_SECOND * 4**step) for step in range(14)), Gravity(1, 6)),
    locking=Locking(delay_ticks=60, resets=15),
    clear_ticks=(0, 18, 18, 18, 18),
    levels=Levels(starts=range(1, 21), lines_each=10),
    scoring=Scoring(
        plain=(0, 100, 300, 500, 800),
        times_level=True,
        full_spin=(400, 800, 1200, 1600),
        mini_spin=(100, 200, 400),
        back_to_back_percent=150,
        combo=50,
        soft_drop=1,
        hard_drop=2,
    ),
    hidden_lock_ends=True,
)

MODERN = replace(
    MARATHON,
    id="modern/1",
    shapes=tuple(map(with_half_turns, SRS)),
    handling=Handling(drop_guard_ms=100),
    clear_ticks=(0,) * 5,
    levels=Levels(starts=range(1, 2), lines_each=10, top=1),
)

VERSUS = replace(
    MODERN,
    id="versus/1",
    well=replace(MODERN.well, hidden=20),
    levels=replace(MODERN.levels, top=15, ticks_each=30 * TICKS_PER_SECOND),
    garbage=GarbageRules(
        plain=(0, 0, 1, 2, 4),
        full_spin=(0, 2, 4, 6),
        mini_spin=(0, 0, 1),
        combo=(0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5),
        back_to_back=1,
        perfect_clear=10,
        delay_ticks=60,
        most_per_lock=8,
    ),
)

CLASSIC = Rules(
    id="classic/1",
    well=Well(
        width=10, height=20, hidden=0, spawn=(3, -2), widths=range(4, 41), heights=range(3, 61)
    ),
    shapes=CLASSIC_SHAPES,
    randomizer=memoryless,
    previews=1,
    has_hold=False,
    has_ghost=False,
    handling=Handling(),
    gravity=tuple(Gravity(1, 2 * (15 - level)) for level in range(15)),
    locking=None,
    clear_ticks=(0,) * 5,
    levels=Levels(starts=range(16), lines_each=3, top=15, credited=True),
    scoring=Scoring(plain=(0,) * 5),
    hidden_lock_ends=False,
)

# For levels 0 to 30. A frame is a sixtieth of a second, or two ticks.
_POCKET_FRAMES_PER_ROW = (
    *(53, 49, 45, 41, 37, 33, 28, 22, 17, 11),
    *(10, 9, 8, 7, 7, 5, 5, 4, 4, 3),
    *(3, 3, 2, 2, 2, 1, 1, 1, 1, 1),
    0,
)

POCKET = replace(
    MARATHON,
    id="pocket/1",
    well=Well(width=10, height=20, hidden=20, spawn=(3, -3)),
    shapes=tuple(replace(shape, rotations=()) if shape.kind == "O" else shape for shape in SRS),
    handling=Handling(repeat_delay_ms=None, soft_drop_interval_ms=17),
    gravity=tuple(Gravity(1, 2 * frames) for frames in _POCKET_FRAMES_PER_ROW),
    locking=Locking(delay_ticks=64, resets=None),
    clear_ticks=(0, 4, 6, 8, 10),
    levels=Levels(starts=range(21), lines_each=10, top=30),
    scoring=Scoring(plain=(0, 1, 4, 9, 16)),
    hidden_lock_ends=False,
)

RULE_SETS = {rules.id: rules for rules in (MARATHON, MODERN, VERSUS, CLASSIC, POCKET)}
