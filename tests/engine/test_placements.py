"""Tests of `placements` and `play`, against published counts and a search by button presses."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from prism_stack import CLASSIC, MARATHON, MODERN, POCKET, Action, Game, Sprint
from prism_stack.engine.events import Cleared, HardDropped, Locked
from prism_stack.engine.placement import Placement
from support.boards import locked_by, of_type, stack, start, tap

STEERING = [action for action in Action if action not in (Action.HARD_DROP, Action.HOLD)]
T_SLOT = ("XXXX......", "XXX...XXXX", "XXXX.XXXXX")
IN_THE_SLOT = ((3, 18), (4, 18), (5, 18), (4, 19))
FLAT_I = Placement("I", ((0, 19), (1, 19), (2, 19), (3, 19)))


def count_move_sequences(game, depth):
    """Count the ways to play `depth` pieces, as perft does in chess."""
    distinct = {frozenset(placement.cells): placement for placement in game.placements()}
    if depth == 1:
        return len(distinct)
    total = 0
    for placement in distinct.values():
        after = game.copy()
        after.play(placement)
        total += count_move_sequences(after, depth - 1)
    return total


@pytest.mark.parametrize(
    ("queue", "count"), [("I", 17), ("IO", 153), ("IOL", 5_266), ("IOLJ", 188_374)]
)
def test_published_counts_of_move_sequences(queue, count):
    assert count_move_sequences(start(queue), len(queue)) == count


def lock(game):
    """Lock a resting piece and sit out the clear. Return the events."""
    events = list(game.tap(Action.HARD_DROP))
    while not of_type(Locked, events) or game.view().phase == "clearing":
        events += game.tick()
    return events


def locks_by_buttons(game):
    """Map the cells and spin of each lock that buttons can bring about to its game and events."""
    found, seen, waiting = {}, {game._pose()}, [game]
    while waiting:
        before = waiting.pop()
        for action in STEERING:
            after = before.copy()
            if after.tap(action):
                if after._pose() not in seen:
                    seen.add(after._pose())
                    waiting.append(after)
            elif action == Action.SOFT_DROP:
                events = lock(after)
                spin = next((clear.spin for clear in of_type(Cleared, events)), "none")
                found[frozenset(of_type(Locked, events)[0].cells), spin] = after, events
    return found


def assert_agrees_with_buttons(game):
    expected, before = locks_by_buttons(game), game.view()
    offered = {(frozenset(each.cells), each.spin): each for each in game.placements()}
    assert len(offered) == len(game.placements())
    assert offered.keys() == expected.keys(), f"\n{game}"
    for key, placement in offered.items():
        pressed, events = expected[key]
        played = game.copy()
        assert placement.kind == before.piece.kind
        assert list(played.play(placement)) == [e for e in events if type(e) is not HardDropped]
        score = before.score + sum(clear.points for clear in of_type(Cleared, events))
        assert played.view() == replace(pressed.view(), score=score, ticks=before.ticks)
    for placement in game.placements()[::3]:
        assert locked_by(game.copy(), game.keys_for(placement)) == placement


def ragged_board(rng, width, height):
    """Return uneven columns with caves and overhangs, and no full row."""
    tops = [height - rng.randrange(5) for _ in range(width)]
    rows = []
    for y in reversed(range(height)):
        row = ["X" if y < top and rng.random() < 0.65 else "." for top in tops]
        row[rng.randrange(width)] = "."
        rows.append("".join(row))
    return rows


def ragged_game(rules, kind, height, seed, level=None):
    rng = Random(f"{rules.id} {kind} {height} {seed}")
    while True:
        board = ragged_board(rng, rules.well.width, height)
        game = Game(rules, seed=seed, level=level, board=board, queue=kind)
        if game.view().phase == "falling":
            return game


@pytest.mark.parametrize("kind", "IOTSZJL")
@pytest.mark.parametrize(
    ("rules", "height"),
    [
        *((rules, height) for rules in (MARATHON, MODERN, POCKET, CLASSIC) for height in (7, 20)),
        (MODERN, 17),
        (CLASSIC.resized(4, 3), 2),
        (CLASSIC.resized(7, 12), 8),
        (CLASSIC.resized(40, 6), 4),
    ],
    ids=lambda value: getattr(value, "id", None),
)
def test_a_new_piece_agrees_with_buttons(rules, height, kind):
    assert_agrees_with_buttons(ragged_game(rules, kind, height, seed=1))


@pytest.mark.parametrize("rules", [MARATHON, MODERN, POCKET, CLASSIC], ids=lambda rules: rules.id)
@pytest.mark.parametrize(("seed", "kind"), list(enumerate("TTTTTIIOSZJL")))
def test_a_piece_that_has_moved_turned_and_sunk_agrees_with_buttons(rules, seed, kind):
    game, rng = ragged_game(rules, kind, 16, seed), Random(seed)
    for _ in range(seed % 5 * 3):
        game.tap(rng.choice(STEERING), Action.SOFT_DROP, rng.choice(STEERING))
    assert_agrees_with_buttons(game)


@pytest.mark.parametrize("keys", ["a_a", "a_", "a_c"])
def test_a_t_in_its_slot_agrees_with_buttons(keys):
    game = start("T", *T_SLOT)
    tap(game, keys)
    assert_agrees_with_buttons(game)


RARE_T_BOARDS = {
    "a full-spin kick": "...X...... ...X...... X.....X... ..X..X.XXX XX..XX.XX. XXX.XXX.XX",
    "a half-turn kick": ".....X.... XX...X.... ..XX.X.... XXXX...... .XX....X.X .XXX.X..X.",
    "wedged where it appears": "...X.X.... ..X...X... " + "...XXX.... " * 19,
}


@pytest.mark.parametrize("name", RARE_T_BOARDS)
def test_rare_spins_agree_with_buttons(name):
    assert_agrees_with_buttons(start("T", *RARE_T_BOARDS[name].split(), rules=MODERN))


@cache
def pocket_at_level_30():
    """No game starts above level 20, so clear a hundred lines from there."""
    game = Game(POCKET, seed=1, level=20, queue="O" * 250)
    while game.view().level < 30:
        game.play(max(game.placements(), key=lambda each: (each.cells[0][1], -each.cells[0][0])))
    return game


@pytest.mark.parametrize("seed", range(4))
def test_instant_gravity_agrees_with_buttons(seed):
    game, rng = pocket_at_level_30().copy(), Random(seed)
    for _ in range(12):
        assert game.view().piece.cells == game.view().ghost
        assert_agrees_with_buttons(game)
        game.play(rng.choice(game.placements()))


def test_the_same_cells_with_and_without_a_spin_are_separate():
    # This T can fall straight into the corner, or be kicked there from flat.
    game = start("T", ".XXXXXXXXX")
    cells = {(0, 17), (0, 18), (1, 18), (0, 19)}
    there = {each.spin: each for each in game.placements() if set(each.cells) == cells}
    assert there.keys() == {"none", "mini"}
    for spin, points in (("none", 100), ("mini", 200)):
        after = game.copy()
        after.play(there[spin])
        assert after.view().score == points


def test_play_pays_for_the_clear_alone_and_finishes_it_in_no_time():
    game = start("TO", *T_SLOT)
    game.tick(5)
    game.play(Placement("T", IN_THE_SLOT, "full"))
    view = game.view()
    assert (view.score, view.lines, view.pieces, view.ticks) == (1200, 2, 1, 5)
    assert (view.phase, view.piece.kind) == ("falling", "O")
    assert stack(game) == ["XXXX......"]


@pytest.mark.parametrize(
    "illegal",
    [
        Placement("T", IN_THE_SLOT, "none"),
        Placement("T", IN_THE_SLOT, "mini"),
        Placement("L", IN_THE_SLOT, "full"),
        Placement("T", ((4, 5), (3, 6), (4, 6), (5, 6))),  # in the air
        Placement("T", ((1, 18), (0, 19), (1, 19), (2, 19))),  # in the stack
        Placement("T", ((16, 17), (17, 17), (18, 17), (17, 18)), "full"),  # past the wall
        Placement("T", ((0, -99),) * 4),
        Placement("T", ()),
        IN_THE_SLOT,
        None,
    ],
)
def test_an_illegal_placement_is_refused_and_changes_nothing(illegal):
    game = start("T", *T_SLOT)
    untouched = game.copy()
    with pytest.raises(ValueError, match="placement"):
        game.play(illegal)
    assert game.view() == untouched.view()
    assert tap(game, "a_a!") == tap(untouched, "a_a!")


def test_a_sealed_cave_is_out_of_reach():
    with pytest.raises(ValueError, match="placement"):
        start("I", "XXXXXXXXX.", "....XXXXXX").play(FLAT_I)


@pytest.mark.parametrize(("goal", "phase"), [(None, "clearing"), (Sprint(1), "over")])
def test_there_are_no_placements_without_an_active_piece(goal, phase):
    game = Game(MARATHON, seed=1, board=["XXX....XXX"], queue="I", goal=goal)
    earlier = game.placements()
    tap(game, "!")
    before = game.view()
    assert before.phase == phase
    assert game.placements() == ()
    for placement in earlier:
        with pytest.raises(ValueError, match="placement"):
            game.play(placement)
    assert game.view() == before


def test_there_are_no_placements_after_a_loss():
    game = start("O" * 12)
    tap(game, "!" * 12)
    assert game.view().phase == "over"
    assert game.placements() == ()
