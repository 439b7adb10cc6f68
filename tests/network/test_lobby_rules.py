"""Who may start a match in a room, and what may change while one is played."""

from prism_stack.network import protocol
from prism_stack.network.protocol import AddBot, Ready, SetLength
from support.network import FakeNetwork


def two_in_a_match():
    network = FakeNetwork()
    owner, guest = network.raw(), network.raw()
    owner.send(SetLength(1), Ready(True))
    guest.send(Ready(True))
    assert owner.lobby.is_playing
    return network, owner, guest


def test_the_rooms_own_bots_do_not_start_a_match_without_a_person():
    network = FakeNetwork()
    owner = network.raw()
    owner.send(protocol.Watch(True), AddBot("talc"), AddBot("talc"))
    network.wait(0.2)
    assert [member.is_ready for member in owner.lobby.members] == [False, True, True]
    assert not owner.lobby.is_playing


def test_a_bot_cannot_be_added_as_a_seventh_player():
    network = FakeNetwork()
    owner, *_ = [network.raw() for _ in range(6)]
    owner.send(AddBot("talc"))
    assert len(owner.lobby.members) == 6
    assert "Every seat is taken" in owner.heard(protocol.Told)[0].text


def test_after_a_match_everyone_has_to_be_ready_again():
    network, owner, guest = two_in_a_match()
    network.wait(8, 500)
    guest.send(protocol.Log(0, "10Dd" * 30, 600))
    owner.send(protocol.Log(0, "", 600))
    network.wait(0.2)
    assert owner.heard(protocol.RoundEnded)[0].is_last
    assert (owner.lobby.is_playing, len(owner.heard(protocol.MatchStarted))) == (False, 1)


def test_names_seats_and_the_length_stay_as_they_are_during_a_match():
    _, owner, guest = two_in_a_match()
    lobby = owner.lobby
    owner.send(SetLength(5), AddBot("talc"))
    guest.send(protocol.Rename("Sam"), protocol.Watch(True))
    assert owner.lobby == lobby
