import pytest

from prism_stack import CLASSIC, MARATHON, MODERN, POCKET, Action
from prism_stack.coach.tally import Tally
from support.boards import KEYS, start

BUTTONS = {**KEYS, "2": Action.ROTATE_180}


def tallied(keys, queue, *board, rules=MODERN):
    """`.` waits for the next piece to be in play."""
    game, tally = start(queue, *board, rules=rules), Tally(rules)
    for key in keys:
        if key == ".":
            tally.saw(game.tick(30))
        else:
            tally.pressed(BUTTONS[key])
            tally.saw(game.tap(BUTTONS[key]))
    return tally


def test_every_press_counts_and_so_does_every_lock():
    tally = tallied("<c!hhv!", "TIO")

    assert (tally.presses, tally.pieces) == (7, 2)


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
    tally = tallied(keys, "TTTTT")

    assert (tally.finesse, tally.faults) == (finesse, faults)


@pytest.mark.parametrize(("rules", "keys"), [(MARATHON, "cc!"), (POCKET, "<<<!")])
def test_a_shortcut_that_the_rules_lack_is_not_asked_for(rules, keys):
    assert tallied(keys, "T", rules=rules).finesse == 1


def test_a_direction_held_over_from_the_last_piece_earns_no_credit():
    game, tally = start("OO", rules=MODERN), Tally(MODERN)
    tally.pressed(Action.LEFT)
    tally.saw(game.press(Action.LEFT))
    for _ in range(2):
        tally.saw(game.tick(60))
        tally.pressed(Action.HARD_DROP)
        tally.saw(game.tap(Action.HARD_DROP))

    assert (tally.pieces, tally.finesse, tally.faults) == (2, 1, 0)


def test_classic_has_no_finesse():
    tally = tallied("<>!.", "T", rules=CLASSIC)

    assert (tally.pieces, tally.finesse, tally.faults) == (1, None, 0)


@pytest.mark.parametrize("rules", [MARATHON, MODERN, CLASSIC, POCKET], ids=lambda rules: rules.id)
@pytest.mark.parametrize(
    ("keys", "clears", "combo"),
    [("!.", 1, 0), ("!.!.", 2, 1), ("!.!.!.<<<<!.!.", 4, 2), ("!.<<<<!.!.", 2, 0)],
)
def test_a_combo_is_clearing_locks_in_a_row(rules, keys, clears, combo):
    tally = tallied(keys, "O" * 5, *["XXXX..XXXX"] * 8, rules=rules)

    assert (tally.clears, tally.longest_combo) == ({("none", 2): clears}, combo)


def test_a_spin_with_no_rows_is_listed_but_starts_no_combo():
    board = ("XXXX..XXX.", "XXX...XXX.", "XXXX.XXXX.")

    tally = tallied("c" + "v" * 18 + "c!" + "c>>>>!", "TI", *board)

    assert tally.clears == {("full", 0): 1, ("none", 2): 1}
    assert tally.longest_combo == 0
