"""Tests of watching and fighting a player that runs in another process."""

import time

import pytest

from prism_stack import Replay, cli
from prism_stack.commands.bots_on_screen import started_bots
from prism_stack.players.player import Forfeit
from prism_stack.players.python_player import PythonPlayer
from support.player import Player
from support.sample_players import FILE, lowest
from support.versus import against, sides, views


class Guest:
    """Stands in for a process. It forfeits at a chosen piece, and is silent while `is_thinking`."""

    name = "guest"

    def __init__(self, fails_at=None):
        self.fails_at, self.is_thinking = fails_at, False

    def ask(self, game):
        self.game = game

    def answer(self):
        if self.game.view().pieces == self.fails_at:
            raise Forfeit("guest raised KeyError, at bot.py, line 3.")
        return None if self.is_thinking else lowest(self.game)


def test_a_watched_game_waits_while_its_player_thinks():
    guest = Guest()
    player = Player(mode="sprint", watched=(guest,))
    player.wait(5)
    assert player.display.field.view.pieces == 10
    guest.is_thinking = True
    player.wait(1)
    waiting = player.display.field.view
    player.wait(1)
    assert player.display.field.view == waiting


def test_a_watched_player_that_forfeits_has_its_message_shown():
    player = Player(mode="marathon", watched=(Guest(fails_at=2),))
    player.wait(2)
    assert player.screen == "Forfeit"
    assert any("bot.py, line 3" in getattr(item, "text", "") for item in player.page.items)


def test_a_forfeit_loses_the_round_and_the_match_is_recorded_but_counts_for_no_rung():
    player = against(Guest(fails_at=3))
    player.wait(2)
    assert [side.field.banner for side in sides(player)] == ["Round won", "Forfeit"]
    assert ["bot.py, line 3" in notice.text for notice in player.display.notices] == [True]
    player.wait(9)
    assert player.screen == "You beat guest"
    [name] = [name for name in player.store.blobs if name.endswith(".prism")]
    replay = Replay.from_bytes(player.store.blobs[name], name)
    assert (replay.match.wins, replay.game_at(10**6, seat=1).view().pieces) == ((2, 0), 3)
    assert not any(
        b"versus/" in data for name, data in player.store.blobs.items() if "settings" in name
    )


def wait_for(player, condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        player.wait(0.05)
        time.sleep(0.005)


def test_real_processes_fight_and_start_again_after_a_forfeit(capfd):
    named = [PythonPlayer(name, str(FILE)) for name in ("prints", "raises_on_the_third_piece")]
    with started_bots(named, is_match=True, uses_terminal=True) as bots:
        player = Player(mode="versus", watched=bots)
        wait_for(player, lambda: sides(player)[0].wins == 2)
        assert views(player)[1].pieces == 2
        assert capfd.readouterr().err == ""
        assert "Forfeit: raises_on_the_third_piece raised" in player.warnings[0]
    assert "a bot printed: thinking aloud" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ("watch strong", "Bot · Marathon"),
        ("watch quartz --mode DIG", "Bot · Dig"),
        ("watch steady --size 6x12", "Bot · Classic"),
        ("watch topaz novice", ["Topaz", "Novice"]),
        ("watch topaz --mode versus", ["Topaz", "Talc"]),
        (f"--bot {FILE}:lowest", ["You", "lowest"]),
    ],
)
def test_the_command_opens_the_right_screen(arguments, shown, monkeypatch, tmp_path):
    displays = []
    monkeypatch.setattr(
        cli, "_play_in_window_or_terminal", lambda app: displays.append(app.frame(0).display)
    )
    assert cli.main([*arguments.split(), "--data-dir", str(tmp_path)]) == 0
    [display] = displays
    match = display.field.match
    assert ([side.name for side in match.sides] if match else display.caption) == shown


def test_two_bots_cannot_be_watched_in_a_solo_mode(capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["watch", "talc", "talc", "--mode", "sprint"])
    assert "two bots play Versus" in capsys.readouterr().err
