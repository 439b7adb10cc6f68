"""The Versus rules in one game: attack, cancelling, rising garbage and the level."""

from itertools import pairwise

import pytest

from prism_stack import MARATHON, MODERN, VERSUS, Action, Game
from prism_stack.engine.events import Attacked, Cleared, Ended, GarbageRose, Levelled, Locked
from support.boards import of_type, stack, tap, top

FLOOR = "XXXXXXXX.X"  # It keeps a clear from being perfect.
WELL = "XXXXXXXXX."
SECOND = 120


def versus(queue, *board, seed=1):
    return Game(VERSUS, seed=seed, board=board, queue=queue)


def clear(game, rows, spin="none"):
    """Play the placement that clears this many rows with this spin, and return its events."""
    for placement in game.placements():
        clears = of_type(Cleared, game.copy().play(placement))
        if placement.spin == spin and clears and len(clears[0].rows) == rows:
            return game.play(placement)
    raise AssertionError("the board offers no such clear")


def attack_of(events):
    return sum(event.rows for event in of_type(Attacked, events))


def drop_aside(game, side="<"):
    return tap(game, side * 5 + "!")


def holes(game):
    return [row.index(".") for row in stack(game) if row.count("X") == 9]


@pytest.mark.parametrize(("rows", "attack"), [(1, 0), (2, 1), (3, 2), (4, 4)])
def test_a_plain_clear_attacks_by_its_rows(rows, attack):
    events = clear(versus("I", *[WELL] * rows, FLOOR), rows)
    assert of_type(Attacked, events) == ([Attacked(attack, attack)] if attack else [])


@pytest.mark.parametrize(
    ("board", "rows", "spin", "attack"),
    [
        (("XX........", "X...XXXXX.", "XX.XXXXXXX"), 1, "full", 2),
        (("XX........", "X...XXXXXX", "XX.XXXXXXX"), 2, "full", 4),
        (("XX........", "X.........", "X.XXXXXXXX", "X..XXXXXXX", "X.XXXXXXXX"), 3, "full", 6),
        ((".XXXXXXXXX",), 1, "mini", 0),
        (("XX........", "X.........", "X.XXXXXXXX", "X..XXXXXXX", "X.XXXXXXX."), 2, "full", 4),
        (("....X.....", "..........", "XXXX......", "XXXX..XXXX", "XXXX.XXXXX"), 2, "mini", 1),
    ],
)
def test_a_t_spin_attacks_by_its_rows(board, rows, spin, attack):
    assert attack_of(clear(versus("T", *board, FLOOR), rows, spin)) == attack


def test_back_to_back_adds_a_row_even_after_a_lock_that_clears_nothing():
    game = versus("IOI", *[WELL] * 8, FLOOR)
    first = clear(game, 4)
    drop_aside(game)
    assert (attack_of(first), attack_of(clear(game, 4))) == (4, 5)


def test_a_combo_adds_the_figures_of_its_table_and_the_last_repeats():
    game = versus("I" * 15, *["XXX....XXX"] * 15, FLOOR)
    attacks = [attack_of(clear(game, 1)) for _ in range(15)]
    assert attacks == [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]
    assert game.view().attack == 40


def test_a_perfect_clear_adds_ten_to_the_other_parts():
    game = versus("II", *[WELL] * 8)
    assert [attack_of(clear(game, 4)) for _ in range(2)] == [4, 4 + 1 + 0 + 10]


def test_a_t_spin_that_clears_nothing_attacks_with_nothing():
    game = versus("T", "XX........", "X...XXXXX.", "XX.XXXXXX.")
    assert attack_of(clear(game, 0, "full")) == 0


@pytest.mark.parametrize(
    ("incoming", "sent", "left"),
    [((1, 2), 1, ()), ((3, 5), 0, (4,)), ((4, 2), 0, (2,)), ((9,), 0, (5,))],
)
@pytest.mark.parametrize("ticks", [0, 60])
def test_an_attack_first_cancels_the_oldest_rows_ready_or_not(incoming, sent, left, ticks):
    game = versus("I", *[WELL] * 4, FLOOR)
    for rows in incoming:
        game.receive(rows)
    game.tick(ticks)
    events = clear(game, 4)
    assert of_type(Attacked, events) == [Attacked(4, sent)]
    assert (game.view().incoming, game.view().attack, game.rows_sent) == (left, 4, sent)
    assert not of_type(GarbageRose, events)


def test_rows_are_ready_sixty_ticks_after_they_are_received():
    game = versus("OO")
    game.tick(7)
    game.receive(3)
    game.tick(59)
    assert (game.view().incoming, game.view().incoming_ready) == ((3,), 0)
    assert not of_type(GarbageRose, drop_aside(game))
    game.tick()
    assert game.view().incoming_ready == 3
    assert drop_aside(game, ">")[-1] == GarbageRose(3)
    assert game.view().incoming == ()


def test_play_passes_no_time_and_so_readies_nothing():
    game = versus("")
    game.receive(2)
    for _ in range(5):
        game.play(game.placements()[0])
    assert (game.view().incoming, game.view().incoming_ready, game.view().ticks) == ((2,), 0, 0)


def test_a_clear_holds_ready_rows_back():
    game = versus("I", WELL, FLOOR)
    game.receive(5)
    game.tick(60)
    assert not of_type(GarbageRose, clear(game, 1))
    assert game.view().incoming_ready == 5


def test_eight_rows_rise_at_most_and_one_attack_keeps_its_column():
    game = versus("OO")
    for rows in (3, 7, 1):
        game.receive(rows)
    game.tick(60)
    assert of_type(GarbageRose, drop_aside(game)) == [GarbageRose(8)]
    assert game.view().incoming == (2, 1)
    assert of_type(GarbageRose, drop_aside(game, ">")) == [GarbageRose(3)]
    first, second, third = holes(game)[0], holes(game)[3], holes(game)[10]
    assert holes(game) == [first] * 3 + [second] * 7 + [third]
    assert first != second != third
    assert stack(game)[0] == "OO......OO"


def test_each_attack_takes_one_of_the_nine_other_columns():
    steps = set()
    for seed in range(40):
        game = versus("O", seed=seed)
        for _ in range(8):
            game.receive(1)
        game.tick(60)
        drop_aside(game)
        steps |= {(after - before) % 10 for before, after in pairwise(holes(game))}
    assert steps == set(range(1, 10))


def test_a_cancelled_attack_draws_no_column():
    def column_after(cancelled):
        game = versus("IO", *[WELL] * 4, "LLLLLLLL.L")
        if cancelled:
            game.receive(4)
        clear(game, 4)
        game.receive(1)
        game.tick(60)
        drop_aside(game)
        return holes(game)

    assert column_after(cancelled=True) == column_after(cancelled=False) != []


@pytest.mark.parametrize(("incoming", "columns"), [((12,), 1), ((8, 4), 2)])
def test_cancelling_part_of_an_attack_does_not_change_whether_it_has_a_column(incoming, columns):
    game = versus("OIO", "LLLLLLLLL.", "LLLLLLLLL.", "LLLLLLLL.L")
    for rows in incoming:
        game.receive(rows)
    game.tick(60)
    drop_aside(game)
    clear(game, 2)
    drop_aside(game)
    assert (len(holes(game)), len(set(holes(game)))) == (11, columns)


def test_garbage_never_changes_the_deal():
    calm, attacked = Game(MODERN, seed=9), Game(VERSUS, seed=9)
    for number in range(8):
        attacked.receive(1)
        attacked.tick(60)
        for game in (calm, attacked):
            drop_aside(game, "<>"[number % 2])
        assert attacked.view().next == calm.view().next
    assert len(holes(attacked)) == 8


@pytest.mark.parametrize(("height", "is_out"), [(32, False), (33, True)])
def test_garbage_that_pushes_a_cell_off_the_twenty_hidden_rows_ends_the_game(height, is_out):
    game = versus("O", *["X........."] * height)
    game.receive(8)
    game.tick(60)
    events = drop_aside(game, ">")
    assert len(game.view().hidden_rows) == 20
    assert of_type(Ended, events) == ([Ended(False)] if is_out else [])


def test_the_level_rises_every_thirty_seconds_up_to_fifteen():
    game = versus("")
    game.set_gravity(on=False)
    assert game.tick(30 * SECOND - 1) == ()
    assert game.tick() == (Levelled(2),)
    assert game.tick(20 * 30 * SECOND) == tuple(Levelled(level) for level in range(3, 16))


def test_lines_do_not_raise_the_level():
    game = versus("III", *[WELL] * 12, FLOOR)
    for _ in range(3):
        clear(game, 4)
    assert (game.view().lines, game.view().level) == (12, 1)


@pytest.mark.parametrize(("level", "ticks_a_row"), [(2, 96), (15, 6)])
def test_a_piece_in_the_air_goes_on_at_the_speed_of_the_new_level(level, ticks_a_row):
    game = versus("O")
    game.set_gravity(on=False)
    game.tick((level - 1) * 30 * SECOND - 3)
    game.set_gravity(on=True)
    game.tick(3 + 5 * ticks_a_row)
    assert top(game) == -1 + 5


def test_a_copy_has_its_own_garbage():
    game = versus("")
    game.copy().receive(4)
    assert game.view().incoming == ()


@pytest.mark.parametrize("rows", [0, 101, -1, 2.0, True, "3", None])
def test_an_attack_has_one_to_a_hundred_rows(rows):
    with pytest.raises(ValueError, match="rows must be a whole number from 1 to 100"):
        versus("").receive(rows)


def test_other_rules_have_no_garbage_and_make_no_attacks():
    game = Game(MARATHON, seed=1, board=[WELL] * 4, queue="I")
    with pytest.raises(ValueError, match=r"use prism_stack\.VERSUS"):
        game.receive(1)
    assert (attack_of(clear(game, 4)), game.view().attack) == (0, 0)


def test_rows_rise_after_the_lock_and_before_the_next_piece_appears():
    game = versus("OO", *["....XX...."] * 16)
    game.receive(4)
    game.tick(60)
    game.tap(*[Action.LEFT] * 4)
    kinds = [type(event) for event in game.tap(Action.HARD_DROP)]
    assert kinds[1:] == [Locked, GarbageRose, Ended]
