"""Tests that a player's choices of mode, level and size are remembered."""

from support.player import Player, store_with


def test_depths_run_in_order_and_the_last_mode_is_one_key_away():
    player = Player()
    player.select("Dig")
    depths = []
    for key in ("right", "left", "left"):
        player.tap(key)
        depths.append(player.selected.option.value)
    assert depths == ["100 rows", "18 rows", "10 rows"]
    player.tap("enter")

    again = Player(player.store)
    assert (again.selected.label, again.item("Dig").detail) == ("Marathon", "Played last")
    again.tap("r")
    assert (again.display.caption, again.view.remaining) == ("Dig", 10)


def test_level_and_size_are_kept_and_a_flag_overrides_them_for_one_run():
    player = Player()
    player.choose("Classic")
    for label, keys in (("Level", ["right"]), ("Width", ["left"] * 2), ("Height", ["left"] * 4)):
        player.select(label)
        player.tap(*keys)
    level = int(player.item("Level").value)

    def start(**flags):
        view = Player(player.store, mode="classic", **flags).view
        return view.level, len(view.rows[0]), len(view.rows)

    assert start(board=(12, 12), level=5) == (5, 12, 12)
    assert start() == (level, 8, 16)


def test_a_choice_that_is_not_on_offer_gives_the_usual_one():
    store = store_with(choices={"dig/goal": 7}, last_mode="some later mode")
    assert Player(store, mode="dig").view.remaining == 18
