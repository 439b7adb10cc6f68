"""Tests of the finesse table, against published totals and against a real game."""

import pytest

from prism_stack import CLASSIC, MARATHON, MODERN, POCKET, Action
from prism_stack.coach.finesse import Press, fewest_presses, finesse_table, has_finesse
from support.boards import cells, start

PLACEMENTS = {"I": 17, "O": 9, "T": 34, "S": 17, "Z": 17, "J": 34, "L": 34}


def lengths(rules, kinds):
    return [len(keys) for kind in kinds for keys in finesse_table(rules, kind).values()]


@pytest.mark.parametrize("rules", [MARATHON, MODERN, POCKET], ids=lambda rules: rules.id)
def test_there_are_162_placements(rules):
    assert {kind: len(finesse_table(rules, kind)) for kind in PLACEMENTS} == PLACEMENTS
    assert len(lengths(rules, PLACEMENTS)) == 162


@pytest.mark.parametrize(
    ("rules", "total", "maxima"),
    [(MARATHON, 320, [2, 2, 3, 3, 4, 4, 4]), (MODERN, 296, [2, 2, 3, 3, 3, 3, 3])],
    ids=["quarter turns", "half turns"],
)
def test_the_table_has_the_known_sum_and_maxima(rules, total, maxima):
    assert sum(lengths(rules, PLACEMENTS)) == total
    assert [max(lengths(rules, kind)) for kind in "IOSZJLT"] == maxima


@pytest.mark.parametrize("kind", PLACEMENTS)
@pytest.mark.parametrize("rules", [MARATHON, MODERN, POCKET], ids=lambda rules: rules.id)
def test_each_sequence_leads_a_real_piece_to_its_placement(rules, kind):
    for placement, keys in finesse_table(rules, kind).items():
        game = start(kind, rules=rules)
        for action, to_wall in keys:
            game.press(action)
            game.tick(60 if to_wall else 0)
            game.release(action)

        top = min(y for _, y in cells(game))
        assert {(x, y - top) for x, y in cells(game)} == set(placement), keys


def test_the_wall_is_one_press_away_only_where_keys_repeat():
    corner = ((0, 18), (1, 18), (0, 19), (1, 19))

    assert fewest_presses(MARATHON, "O", corner) == (Press(Action.LEFT, to_wall=True),)
    assert fewest_presses(POCKET, "O", corner) == (Press(Action.LEFT),) * 4


def test_only_srs_rules_have_finesse():
    assert all(map(has_finesse, [MARATHON, MODERN, POCKET]))
    assert not has_finesse(CLASSIC)
