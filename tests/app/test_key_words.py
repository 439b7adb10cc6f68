"""Tests of the player's own keys in a lesson's text."""

from prism_stack.app.gameplay.key_words import with_own_keys


def test_braces_that_name_no_key_are_shown_as_they_are_written(player):
    text = with_own_keys(player.app._services, "{hard_drop}, then {jump} or {0 }{.")

    assert text == "Press Space, then {jump} or {0 }{."
