"""Perfect clears, and the running combo and chain, which every rule set reports."""

from dataclasses import fields

import pytest

from prism_stack import CLASSIC, MARATHON, MODERN, POCKET
from prism_stack.engine.events import Cleared
from prism_stack.engine.view import View
from support.boards import of_type, start, tap

every_rule_set = pytest.mark.parametrize(
    "rules", [MARATHON, MODERN, CLASSIC, POCKET], ids=lambda rules: rules.id
)
WELL = "XXXXXXXXX."


def place(game, columns):
    """Play the lowest placement that covers just these columns, and return its clears."""
    fitting = [each for each in game.placements() if {x for x, _ in each.cells} == set(columns)]
    lowest = max(fitting, key=lambda each: sum(y for _, y in each.cells))
    return of_type(Cleared, game.play(lowest))


def counts(game):
    return game.view().combo, game.view().back_to_back


@every_rule_set
@pytest.mark.parametrize(
    ("board", "perfect"),
    [
        ([WELL] * 4, True),
        ([WELL] * 5, False),
        (["X.........", *[WELL] * 4], False),
        ([WELL], False),
    ],
)
def test_a_clear_is_perfect_if_it_leaves_nothing(rules, board, perfect):
    (clear,) = place(start("I", *board, rules=rules), [9])

    assert clear.perfect is perfect


def test_a_perfect_clear_pays_nothing_extra():
    (clear,) = of_type(Cleared, tap(start("I", "XXX....XXX"), "!"))

    assert (clear.perfect, clear.points) == (True, 100)


@every_rule_set
def test_a_lock_without_a_clear_ends_the_combo_and_a_small_clear_ends_the_chain(rules):
    game = start("IIOI", *[WELL] * 9, rules=rules)
    seen = [counts(game)]
    for columns in ([9], [9], [0, 1], [9]):
        place(game, columns)
        seen.append(counts(game))

    assert seen == [(0, 0), (1, 1), (2, 2), (0, 2), (1, 0)]


@pytest.mark.parametrize(("rules", "points"), [(CLASSIC, 0), (POCKET, 16)])
def test_rules_without_bonuses_pay_none_for_what_they_count(rules, points):
    game = start("II", *[WELL] * 9, rules=rules)
    place(game, [9])
    (clear,) = place(game, [9])

    assert (clear.points, clear.back_to_back, clear.combo) == (points, False, 0)


def test_a_t_spin_clear_joins_the_chain():
    game = start("T", "XXXX......", "XXX...XXXX", "XXXX.XXXXX")
    (clear,) = of_type(Cleared, tap(game, "c_c!"))

    assert (clear.spin, counts(game)) == ("full", (1, 1))


def test_a_program_that_knows_nothing_of_them_can_still_make_events_and_views():
    view = start("I").view()
    older = {each.name: getattr(view, each.name) for each in fields(View)}
    del older["combo"], older["back_to_back"]

    assert View(**older) == view
    assert not Cleared((19,), ("I" * 10,), "none", 100, False, 0).perfect
