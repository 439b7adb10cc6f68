"""Tests of what holds in every game, tried on seeded random play."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from prism_stack import (
    CLASSIC,
    MARATHON,
    MODERN,
    POCKET,
    Action,
    Dig,
    Game,
    Handling,
    Sprint,
    Ultra,
)
from support.boards import filled, shifted

# A wide shaft, so that random play clears rows too.
SHAFT = ["XXXX..XXXX"] * 6 + ["XXX....XXX"] * 4
SETUPS = {  # Rules, board and the start levels to try.
    "marathon": (MARATHON, SHAFT, range(1, 21)),
    "classic": (CLASSIC, SHAFT, range(0, 16, 3)),
    "smallest": (CLASSIC.resized(4, 3), [], (0, 7, 14)),
    "largest": (CLASSIC.resized(40, 60), ["X" * 18 + "...." + "X" * 18], (15,)),
    "pocket": (POCKET, SHAFT, range(0, 21, 4)),
    "modern": (MODERN, SHAFT, range(3)),
    "sprint": (MODERN, SHAFT, range(3)),
    "ultra": (MODERN, SHAFT, range(3)),
    "dig": (MODERN, ["XXX....XXX"], range(3)),
    "classic dig": (CLASSIC.resized(4, 12), [], range(3)),
    "instant": (MODERN, SHAFT, range(3)),
    "instant classic": (CLASSIC, SHAFT, (0, 15)),
    "instant pocket": (POCKET, SHAFT, (0, 20)),
}
INSTANT = Handling(
    repeat_delay_ms=50,
    repeat_interval_ms=0,
    repeat_cut_ms=25,
    soft_drop_interval_ms=0,
    drop_guard_ms=200,
)
OPTIONS = {
    "sprint": {"goal": Sprint(2)},
    "ultra": {"goal": Ultra(3)},
    "dig": {"goal": Dig(18)},
    "classic dig": {"goal": Dig(10)},
    **{name: {"handling": INSTANT} for name in SETUPS if name.startswith("instant")},
}
pytestmark = pytest.mark.parametrize(
    ("setup", "seed"), [(name, level) for name, (*_, levels) in SETUPS.items() for level in levels]
)


def new_game(setup, seed, **changes):
    """Start a game. The seed is also the start level, where there is a choice."""
    rules, board, _ = SETUPS[setup]
    level = None if rules is MODERN else seed
    options = OPTIONS.get(setup, {})
    return Game(
        replace(rules, **changes), seed=seed, level=level, board=board, queue="I", **options
    )


def random_steps(seed):
    """Return random steps of (method, argument), of which the first clears a row."""
    rng = Random(seed)
    steps = [(Game.tap, Action.HARD_DROP)]
    for _ in range(250):
        method = rng.choice([Game.press, Game.release, Game.release, Game.tap, Game.tick])
        argument = rng.randrange(40) if method is Game.tick else rng.choice(list(Action))
        steps.append((method, argument))
    return steps


def run_steps(game, steps):
    """Return the events and the view after each step."""
    return [(list(method(game, argument)), game.view()) for method, argument in steps]


def test_cells_are_conserved(setup, seed):
    game = new_game(setup, seed)
    first = game.view()
    at_first, width = len(filled(first)), len(first.rows[0])

    for _, view in run_steps(game, random_steps(seed)):
        waiting = sum("." not in row for row in view.hidden_rows + view.rows)
        gone = view.lines - first.lines - waiting
        risen = len(filled(view)) - (at_first + 4 * view.pieces - width * gone)
        if "dig" not in setup:
            assert risen == 0
        elif view.phase != "over":  # the last rise may push cells out
            assert risen in range(
                0, (first.remaining - view.remaining + 1) * (width - 1), width - 1
            )


def test_piece_and_ghost_are_in_free_cells_and_the_ghost_is_grounded(setup, seed):
    game = new_game(setup, seed)
    rows, hidden = game.view().rows, game.view().hidden_rows
    inside = set(product(range(len(rows[0])), range(-len(hidden), len(rows))))

    for _, view in run_steps(game, random_steps(seed)):
        assert (view.piece is not None) == (view.phase == "falling")
        if view.piece:
            free = inside - filled(view)
            assert len(set(view.piece.cells) & free) == 4
            assert len(set(view.ghost) & free) == (4 if game.rules.has_ghost else 0)
            assert not (view.ghost and shifted(view.ghost, 0, 1) <= free)


def test_the_same_inputs_give_the_same_game(setup, seed):
    game, twin = new_game(setup, seed), new_game(setup, seed)

    assert run_steps(game, random_steps(seed)) == run_steps(twin, random_steps(seed))


def test_the_id_of_a_rule_set_changes_nothing(setup, seed):
    another_id = (CLASSIC if setup == "marathon" else MARATHON).id
    game, renamed = new_game(setup, seed), new_game(setup, seed, id=another_id)

    assert run_steps(renamed, random_steps(seed)) == run_steps(game, random_steps(seed))


def test_a_copy_has_the_same_future(setup, seed):
    game, steps, moment = new_game(setup, seed), random_steps(seed), 1 + 3 * seed
    run_steps(game, steps[:moment])

    copy = game.copy()

    assert run_steps(copy, steps[moment:]) == run_steps(game, steps[moment:])


def test_many_ticks_at_once_equal_single_ticks(setup, seed):
    def one_by_one(game, count):
        return [event for _ in range(count) for event in game.tick()]

    steps = random_steps(seed)
    slowly = [(one_by_one if method is Game.tick else method, each) for method, each in steps]

    assert run_steps(new_game(setup, seed), slowly) == run_steps(new_game(setup, seed), steps)


def test_what_remains_of_a_goal_never_grows_and_is_nothing_once_it_is_met(setup, seed):
    views = [view for _, view in run_steps(new_game(setup, seed), random_steps(seed))]
    remaining = [view.remaining for view in views]

    if "goal" in OPTIONS.get(setup, {}):
        assert remaining == sorted(remaining, reverse=True)
    else:
        assert set(remaining) == {None}
    assert [view.finished for view in views] == [left == 0 for left in remaining]


def test_naming_the_handling_in_force_changes_nothing(setup, seed):
    game, twin = new_game(setup, seed), new_game(setup, seed)

    twin.set_handling(OPTIONS.get(setup, {}).get("handling", twin.rules.handling))

    assert run_steps(twin, random_steps(seed)) == run_steps(game, random_steps(seed))
