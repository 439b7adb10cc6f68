"""Medals, checked against the table in docs/rules.md."""

import pytest

from prism_stack import Dig, Sprint, Ultra
from prism_stack.app.gameplay.medals import medal_for, medal_targets, next_target
from prism_stack.app.gameplay.modes import MODES
from prism_stack.app.gameplay.setup import Setup
from prism_stack.app.outputs.medal import Medal


def setup_for(mode, goal=None, size=None):
    setup = Setup.from_choices(MODES[mode], None, size)
    return setup._replace(goal=goal or setup.goal)


def ticks(times):
    return [(60 * int(time[:-3]) + int(time[-2:])) * 120 for time in times.split()]


@pytest.mark.parametrize(
    ("setup", "targets"),
    [
        (setup_for("marathon"), [20_000, 100_000, 300_000, 1_000_000]),
        (setup_for("sprint"), ticks("3:00 2:00 1:15 0:45")),
        (setup_for("sprint", Sprint(20)), ticks("1:30 1:00 0:38 0:23")),
        (setup_for("sprint", Sprint(100)), ticks("7:30 5:00 3:10 1:55")),
        (setup_for("ultra"), [5_000, 12_000, 25_000, 50_000]),
        (setup_for("ultra", Ultra(40)), [1_700, 4_000, 8_300, 17_000]),
        (setup_for("dig"), ticks("2:30 1:30 0:55 0:30")),
        (setup_for("dig", Dig(10)), ticks("1:25 0:50 0:31 0:17")),
        (setup_for("dig", Dig(100)), ticks("13:55 8:20 5:05 2:45")),
        (setup_for("classic"), [10, 20, 30, 40]),
        (setup_for("classic", size=(6, 30)), [10, 20, 30, 40]),
        (setup_for("pocket"), [20, 75, 200, 500]),
    ],
)
def test_a_medal_takes_its_target_and_no_less(setup, targets):
    worse = 1 if setup.main_record.is_time else -1

    assert medal_targets(setup) == dict(zip(Medal, targets, strict=True))
    assert [medal_for(setup, value) for value in targets] == [1, 2, 3, 4]
    assert [medal_for(setup, value + worse) for value in targets] == [None, 1, 2, 3]
    assert medal_for(setup, 0) is None
    assert next_target(setup, targets[-1]) is None


@pytest.mark.parametrize(
    ("mode", "value", "target"),
    [
        ("marathon", 150_000, (Medal.GOLD, 300_000, "Gold at 300,000", 0.5)),
        ("marathon", 0, (Medal.BRONZE, 20_000, "Bronze at 20,000", 0)),
        ("sprint", 60 * 120, (Medal.PRISM, 45 * 120, "Prism at 0:45", 0.75)),
        ("sprint", 0, (Medal.BRONZE, 180 * 120, "Bronze at 3:00", 0)),
        ("classic", 10, (Medal.SILVER, 20, "Silver at 20 lines", 0.5)),
    ],
)
def test_the_next_target_is_the_lowest_medal_not_earned(mode, value, target):
    assert next_target(setup_for(mode), value) == target


def test_a_mode_without_targets_has_no_medals():
    setup = Setup.from_choices(MODES["marathon"]._replace(medals=()), None, None)

    assert (medal_targets(setup), medal_for(setup, 10**7), next_target(setup, 5)) == (
        {},
        None,
        None,
    )
