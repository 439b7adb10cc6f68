"""The lobby, the limits of a server, and messages that are out of place."""

import pytest

from prism_stack.network import protocol, room, rooms
from prism_stack.network.links import RoomLink, is_code, new_code, parse_link, parse_origin
from prism_stack.network.protocol import Ready
from support.network import LINK, FakeNetwork, Line


@pytest.fixture
def network():
    return FakeNetwork()


def names(client, is_seated=True):
    return [member.name for member in client.lobby.members if member.is_seated == is_seated]


def some_link(number):
    return LINK._replace(code="AAAA" + chr(65 + number // 26) + chr(65 + number % 26))


@pytest.mark.parametrize(
    ("text", "server"),
    [
        ("http://192.168.1.20:8417/#bcdfgh", "http://192.168.1.20:8417/"),
        ("  192.168.1.20#BCDFGH\r\n", "http://192.168.1.20:8417/"),
        ("HTTPS://Example.org/play/index.html# BcDfGh", "https://example.org/play/"),
        ("[::1]:80#BCDFGH", "http://[::1]:80/"),
    ],
)
def test_a_link_is_read_as_people_type_it(text, server):
    assert parse_link(text) == RoomLink(server, "BCDFGH")


@pytest.mark.parametrize(
    "text",
    ["BCDFGH", "a#BCDFG", "a#BCDFG1", "#BCDFGH", "ftp://a#BCDFGH", "a:99999#BCDFGH", "a b#BCDFGH"],
)
def test_a_bad_link_shows_a_good_one(text):
    with pytest.raises(ValueError, match="such as http://"):
        parse_link(text)


def test_codes_and_addresses():
    assert all(is_code(new_code()) for _ in range(50)) and new_code() != new_code()
    assert parse_link("https://a.org/x#abcdef").socket_address == "wss://a.org/x/rooms/ABCDEF"
    assert parse_origin("https://A.org:443/games/") == "https://a.org"


def test_a_link_makes_a_room_and_a_typed_code_does_not(network):
    assert network.raw(may_create=False).refusal == rooms.NO_SUCH_ROOM
    network.raw(name="Sam")
    assert names(network.raw(name=" sam ", may_create=False)) == ["Sam", "sam 2"]


def test_six_play_twenty_watch_and_the_next_is_told_so(network):
    clients = [network.raw() for _ in range(27)]
    assert (len(names(clients[0])), len(names(clients[0], False))) == (6, 20)
    assert clients[26].refusal == room.FULL
    clients[1].send(protocol.Leave())
    assert names(clients[0])[-1] == "Player 7"


def test_a_match_starts_once_two_are_seated_and_all_are_ready(network):
    first = network.raw()
    first.send(Ready(True))
    second, third = network.raw(), network.raw()
    second.send(Ready(True))
    assert not first.lobby.is_playing
    third.send(protocol.Watch(True))
    assert [
        each.seat for c in (first, second, third) for each in c.heard(protocol.MatchStarted)
    ] == [0, 1, None]


def test_only_the_owner_sets_the_length_adds_bots_and_removes(network):
    owner, guest = network.raw(), network.raw()
    orders = protocol.SetLength(5), protocol.AddBot("talc")
    guest.send(*orders, protocol.Remove(1))
    assert (owner.lobby.first_to, names(owner)) == (2, ["Player 1", "Player 2"])
    owner.send(*orders, protocol.Remove(2))
    assert (owner.lobby.first_to, names(owner)) == (5, ["Player 1", "Talc"])
    assert guest.refusal == network.raw(secret=guest.hello.secret).refusal == room.REMOVED


def test_another_takes_over_from_an_owner_and_bots_do_not_keep_a_room_open(network):
    owner = network.raw()
    owner.send(protocol.AddBot("talc"))
    guest = network.raw()
    owner.send(protocol.Leave())
    assert guest.lobby.owner == 3
    guest.send(protocol.Leave())
    assert len(network.rooms) == 0


@pytest.mark.parametrize(("seconds", "name"), [(295, "Player 1"), (305, "Player 3")])
def test_a_lobby_keeps_a_seat_for_five_minutes(network, seconds, name):
    gone, stayer = network.raw(), network.raw()
    gone.socket.close()
    network.wait(1)
    assert stayer.lobby.members[0].is_away and stayer.lobby.owner == 1
    network.wait(seconds, 1000)
    assert stayer.lobby.owner == 2
    assert name in names(network.raw(secret=gone.hello.secret))


def test_only_a_seats_own_secret_takes_it_over(network):
    first, other = network.raw(name="Sam"), network.raw(name="Sam")
    again = network.raw(secret=first.hello.secret)
    assert (first.refusal, names(again)) == (room.REPLACED, ["Sam", "Sam 2"])
    assert first.hello.secret not in str(other.heard(object))


def test_an_idle_room_and_a_silent_connection_are_closed(network):
    silent, idler = Line(network).connect(LINK.socket_address), network.raw()
    network.wait(11, 500)
    assert rooms.SILENT in silent.receive() and not idler.refusal
    network.wait(3600, 10_000)
    assert (idler.refusal, len(network.rooms)) == (room.IDLE, 0)


@pytest.mark.parametrize("name", ["", " ", "x" * 17, "a\x1b[2J", "a\nb", "\u202eabc", 7])
def test_a_name_must_be_sixteen_printable_characters(network, name):
    refusal = network.raw(name=name).refusal
    assert "1 to 16 printable characters" in refusal and refusal.isprintable()


def test_another_version_is_told_what_to_do(network):
    assert network.raw(version=2, secret=7).refusal == rooms.OTHER_VERSION


def test_too_many_messages(network):
    client = network.raw()
    client.send(*[Ready(False)] * 400)
    assert not client.refusal
    client.send(*[Ready(False)] * 200)
    assert client.refusal == rooms.TOO_MANY_MESSAGES


@pytest.mark.parametrize("may_create", [False, True])
def test_guessing_codes_locks_out_only_that_address_and_not_its_seats(may_create):
    network = FakeNetwork(rooms.Limits(rooms_each=100))
    member = network.raw()
    for number in range(30):
        network.raw(link=some_link(number), may_create=may_create)
    assert network.raw().refusal == rooms.TOO_MANY_TRIES
    assert not network.raw(secret=member.hello.secret).refusal
    assert not network.raw(Line(network, "10.0.0.2")).refusal
    network.wait(11, 500)
    assert not network.raw().refusal


@pytest.mark.parametrize(
    ("limit", "refusal", "lets_others_in"),
    [
        ("rooms_each", rooms.TOO_MANY_ROOMS, True),
        ("connections_each", rooms.TOO_MANY_CONNECTIONS, True),
        ("entries_each", rooms.TOO_MANY_TRIES, True),
        ("rooms", rooms.SERVER_FULL, False),
        ("connections", rooms.SERVER_FULL, False),
    ],
)
def test_limits(limit, refusal, lets_others_in):
    network = FakeNetwork(rooms.Limits(**{limit: 2}))
    clients = [network.raw(link=some_link(number)) for number in range(3)]
    assert [client.refusal for client in clients] == ["", "", refusal]
    other = network.raw(Line(network, "10.0.0.2"), some_link(9))
    assert (other.refusal == "") == lets_others_in


def test_one_address_cannot_take_all_the_bots(network):
    first, second = network.raw(), network.raw(link=some_link(0))
    other = network.raw(Line(network, "10.0.0.2"), some_link(1))
    for client in (first, second, other):
        client.send(*[protocol.AddBot("talc")] * 3)
    assert [len(names(client)) - 1 for client in (first, second, other)] == [3, 2, 3]
    assert second.heard(protocol.Told) == [protocol.Told(rooms.TOO_MANY_BOTS)]
    first.send(protocol.Remove(2))
    second.send(protocol.AddBot("talc"))
    assert len(names(second)) - 1 == 3


def test_hello_comes_first_and_only_once(network):
    rude, repeater = Line(network).connect(LINK.socket_address), network.raw()
    rude.send(protocol.encode(Ready(True)))
    repeater.send(repeater.hello)
    assert "Hello must come first" in rude.receive() and "only once" in repeater.refusal


def test_a_bot_may_arrive_in_a_room_that_everyone_has_left(network):
    owner = network.raw()
    for message in (protocol.AddBot("talc"), protocol.Leave()):
        network.rooms.receive(owner.socket.visit, protocol.encode(message), network.now)
    [bot] = network.bots
    bot.advance(network.now)
    network.wait(0.1)
    assert bot.connection.member == 2 and len(network.rooms) == 0


def test_a_watcher_who_has_gone_is_given_no_seat(network):
    clients = [network.raw() for _ in range(7)]
    clients[6].socket.close()
    network.wait(0.1)
    clients[5].send(protocol.Leave())
    assert names(clients[0], is_seated=False) == ["Player 7"]
