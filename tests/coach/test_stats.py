"""Tests of the statistics that are counted during play."""

import pytest

from prism_stack import CLASSIC, MARATHON, MODERN, POCKET, Action
from prism_stack.coach.stats import GameStats
from support.boards import KEYS, start

BUTTONS = {**KEYS, "2": Action.ROTATE_180}


def stats_after(keys, queue, *board, rules=MODERN):
    """Tap these keys and return the statistics. A `.` waits for the next piece."""
    game, stats = start(queue, *board, rules=rules), GameStats(rules)
    for key in keys:
        if key == ".":
            stats.count_events(game.tick(30))
        else:
            stats.count_press(BUTTONS[key])
            stats.count_events(game.tap(BUTTONS[key]))
    return stats


def test_every_press_counts_and_so_does_every_lock():
    stats = stats_after("<c!hhv!", "TIO")

    assert (stats.presses, stats.pieces) == (7, 2)


@pytest.mark.parametrize(
    ("keys", "finesse", "faults"),
    [
        ("", None, 0),
        ("!", 1, 0),
        ("<c!", 1, 0),
        ("2!", 1, 0),
        ("cc!", 0, 1),
        ("ccc!", 0, 2),
        ("<<<!", 0, 2),
        ("<>!<!>!!", 0.75, 2),
        ("<>v!", None, 0),
        ("<>v!!", 1, 0),
        ("<>vh!", 1, 0),
        ("h<>h!", 0, 2),
    ],
)
def test_finesse(keys, finesse, faults):
    stats = stats_after(keys, "TTTTT")

    assert (stats.finesse, stats.faults) == (finesse, faults)


@pytest.mark.parametrize(("rules", "keys"), [(MARATHON, "cc!"), (POCKET, "<<<!")])
def test_a_shortcut_that_the_rules_lack_is_not_asked_for(rules, keys):
    assert stats_after(keys, "T", rules=rules).finesse == 1


def test_a_direction_held_over_from_the_last_piece_earns_no_credit():
    game, stats = start("OO", rules=MODERN), GameStats(MODERN)
    stats.count_press(Action.LEFT)
    stats.count_events(game.press(Action.LEFT))
    for _ in range(2):
        stats.count_events(game.tick(60))
        stats.count_press(Action.HARD_DROP)
        stats.count_events(game.tap(Action.HARD_DROP))

    assert (stats.pieces, stats.finesse, stats.faults) == (2, 1, 0)


def test_classic_has_no_finesse():
    stats = stats_after("<>!.", "T", rules=CLASSIC)

    assert (stats.pieces, stats.finesse, stats.faults) == (1, None, 0)


@pytest.mark.parametrize("rules", [MARATHON, MODERN, CLASSIC, POCKET], ids=lambda rules: rules.id)
@pytest.mark.parametrize(
    ("keys", "clears", "combo"),
    [("!.", 1, 0), ("!.!.", 2, 1), ("!.!.!.<<<<!.!.", 4, 2), ("!.<<<<!.!.", 2, 0)],
)
def test_a_combo_is_clearing_locks_in_a_row(rules, keys, clears, combo):
    stats = stats_after(keys, "O" * 5, *["XXXX..XXXX"] * 8, rules=rules)

    assert (stats.clears, stats.longest_combo) == ({("none", 2): clears}, combo)


def test_a_spin_with_no_rows_is_listed_but_starts_no_combo():
    board = ("XXXX..XXX.", "XXX...XXX.", "XXXX.XXXX.")

    stats = stats_after("c" + "v" * 18 + "c!" + "c>>>>!", "TI", *board)

    assert stats.clears == {("full", 0): 1, ("none", 2): 1}
    assert stats.longest_combo == 0


def test_a_perfect_clear_is_counted_and_keeps_its_own_kind():
    stats = stats_after("!!", "II", "XXX....XXX", "XXX....XXX")

    assert (stats.perfect_clears, stats.clears) == (1, {("none", 1): 2})
