"""Hosting, joining and playing in a room, by the app's own screens."""

import pytest

from prism_stack import Replay
from prism_stack.app.inputs.events import Invitation, Pasted, System
from prism_stack.app.outputs.frame import Copy
from prism_stack.app.outputs.page import Paragraph, Table
from prism_stack.network import protocol
from prism_stack.network.rooms import NO_SUCH_ROOM
from support.network import (
    LINK,
    SERVER,
    FakeNetwork,
    Line,
    PlayerWithServer,
    in_room,
    lose_online,
    start_against_talc,
)
from support.player import Player


@pytest.fixture
def network():
    return FakeNetwork()


def at_versus(network, **access):
    player = Player(network=network.access(**access))
    network.players.append(player)
    player.tap("tab")
    return player


def words(player):
    return " ".join(item.text for item in player.page.items if isinstance(item, Paragraph))


def table(player):
    return next(item.rows for item in player.page.items if isinstance(item, Table))


def kept_matches(player):
    names = [name for name in player.store.blobs if name.startswith("replays/")]
    replays = [Replay.from_bytes(player.store.blobs[name], name) for name in names]
    for replay in replays:
        replay.game_at(0)
    return [replay.match for replay in replays]


def playing(network, bots=1, **access):
    player = in_room(network, bots, **access)
    player.choose("Ready")
    network.wait(3)
    return player


def test_a_site_with_no_server_offers_no_rooms(player):
    player.tap("tab")
    assert "Host" not in str(player.page)
    player.send(Invitation(LINK))
    assert "no rooms" in player.warnings[0]


def test_host_warns_then_invites_and_stops_its_server_on_leaving(network):
    host = at_versus(network)
    host.choose("Host")
    assert "anyone on your network will be able to connect" in words(host)
    host.choose("Start hosting")
    network.wait(0.2)
    code = host.figure("Room code").value
    host.choose("Copy link")
    assert host.frame.requests == (Copy(f"{SERVER}#{code}", "Link copied"),) and host.page.aside
    host.tap("escape")
    guest = network.raw(link=LINK._replace(code=code), may_create=False)
    host.choose("Leave")
    assert not network.server_process.is_stopped
    host.choose("Close the room")
    assert network.server_process.is_stopped and not guest.refusal


def test_join_by_typing_an_address_and_a_code_in_which_m_and_q_are_only_letters(network):
    network.raw(link=LINK._replace(code="MQPRST"), name="Sam")
    guest = at_versus(network)
    guest.choose("Join")
    guest.tap(*"10.0.0.9x", "backspace", "enter", *"mqprst", "enter")
    network.wait(0.2)
    assert [row[0] for row in table(guest)] == [
        "Sam",
        "Player 2 (you)",
    ] and "Sam owns the room" in words(guest)
    assert str(guest.app.room) == "http://10.0.0.9:8417/#MQPRST"
    assert guest.saved["settings"]["last_server"] == "10.0.0.9"


def test_a_page_asks_only_for_the_code_and_a_wrong_one_says_what_to_do(network):
    guest = at_versus(network, server=SERVER, start_server=None)
    guest.choose("Join")
    guest.tap("b", "enter")
    assert "six letters" in words(guest)
    guest.tap(*"cdfgh", "enter")
    network.wait(0.2)
    assert words(guest) == NO_SUCH_ROOM
    guest.choose("Change the code")
    assert guest.figure("Room code").value == "BCDFGH_"


def test_no_server_says_what_to_do_and_trying_again_works(network):
    network.is_up = False
    guest = at_versus(network)
    guest.choose("Join")
    guest.send(Pasted(f" {LINK}\n"))
    network.wait(0.2)
    assert f"No game server answers at {SERVER}" in words(guest)
    network.is_up = True
    guest.choose("Try again")
    network.wait(0.2)
    assert table(guest)[0][:2] == ("Player 1 (you)", "Not ready")


def test_the_lobby_shows_names_readiness_and_delay_and_a_name_is_kept(network):
    player = in_room(network, 0, line=Line(network, delay=40))
    network.wait(1)
    player.choose("Name")
    player.tap(*"sam", "space", "k", "enter")
    player.choose("Ready")
    network.wait(5)
    assert table(player) == (("Sam K (you)", "Ready", "80 ms"),)
    assert player.saved["settings"]["name"] == "Sam K"


def test_a_match_ends_in_a_result_a_replay_in_history_and_a_rematch():
    player = PlayerWithServer()
    start_against_talc(player)
    lose_online(player)
    assert player.screen == "Talc wins" and [row[:2] for row in table(player)] == [
        ("Talc", "2"),
        ("Player 1", "0"),
    ]
    assert [match.wins for match in kept_matches(player)] == [(0, 2)]
    assert b"versus/talc" not in player.store.blobs.get("settings.json", b"")
    player.tap("r")
    player.wait(3)
    assert player.page is None and player.view.pieces == 0
    player.tap("escape")
    player.choose("Leave the room", "History")
    player.wait(0.2)
    assert player.item("Mode").value == "Online"


def test_keys_act_at_once_on_a_slow_line(network):
    player = in_room(network, 0, line=Line(network, delay=400))
    rival = network.raw()
    network.wait(2)
    player.choose("Ready")
    rival.send(protocol.Ready(True))
    network.wait(5)
    player.tap("space")
    assert player.view.pieces == 1


@pytest.mark.parametrize("interruption", ["focus", "stall", "menu"])
def test_nobody_can_pause_and_the_buttons_are_let_go(network, interruption):
    player = playing(network)
    player.press("down")
    ticks = player.view.ticks
    if interruption == "stall":
        network.players.remove(player)
        network.wait(3)
        player.step(3_000_000)
    else:
        player.tap("escape") if interruption == "menu" else player.send(System.INTERRUPTED)
        network.wait(3)
    assert player.view.ticks - ticks == pytest.approx(360, abs=20)
    assert (player.view.pieces, player.view.piece.cells[0][1] < 6) == (0, True)


def test_a_latecomer_watches_and_is_seated_for_the_next_match(network):
    player = playing(network, bots=2)
    late = in_room(network, 0)
    assert (late.display.caption, len(late.display.field.match.others)) == ("Watching", 1)
    player.tap("escape")
    player.choose("Leave the room")
    network.bots.pop().connection.leave()
    network.wait(12)
    assert late.screen == "Talc wins" and kept_matches(late) == []
    late.choose("Lobby")
    assert "Player 4 (you)" in [row[0] for row in table(late)]


def test_a_killed_server_leaves_a_message_and_the_rounds_so_far(network):
    player = playing(network)
    while not player.display.field.match.sides[1].wins:
        player.tap("space")
        network.wait(0.2)
    network.is_up = False
    network.wait(18)
    assert "connection to the server is lost" in words(player) and "in History" in words(player)
    assert [match.wins for match in kept_matches(player)] == [(0, 1)]


def test_a_page_that_is_reloaded_as_the_match_ends_gets_the_result_once(network):
    secret = "5" * 32
    first = playing(network, secret=secret)
    network.players.remove(first)
    next(each for each in network.sockets if each.line.address != "bots").close()
    network.wait(25)
    second = in_room(network, 0, secret=secret)
    assert second.screen == "Talc wins" and [each.wins for each in kept_matches(second)] == [(0, 2)]
    assert in_room(network, 0, secret=secret).screen == "Room BCDFGH"


def test_a_player_is_told_of_a_cut_and_of_being_out(network):
    player = playing(network, bots=2, line=(line := Line(network)))
    line.cut(6)
    network.wait(5.5)
    assert "No connection" in player.display.notices[-1].text
    network.wait(7)
    assert [each.text for each in player.display.notices] == ["Connected again"]
    player.lose()
    assert player.display.field.banner == "Out"


@pytest.mark.parametrize("address", ["http://127.0.0.1:8417/", "http://192.168.1.20:8417/"])
def test_an_invitation_warns_if_no_other_computer_could_open_it(network, address):
    host = at_versus(network)
    network.server_process.address = address
    host.choose("Host", "Start hosting")
    network.wait(0.2)
    assert ("only on this computer" in words(host)) == ("127.0.0.1" in address)
