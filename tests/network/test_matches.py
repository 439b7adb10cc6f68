"""Matches between real clients and the real referee, over lines that are slow or get cut."""

import json
from pathlib import Path

import pytest

from prism_stack import Replay, ReplayError
from prism_stack.network import protocol
from prism_stack.network.referee import TOO_LATE
from support.mutations import with_checksum
from support.network import FakeNetwork, Line, ready_up


def started(*rungs, first_to=1, **line):
    network = FakeNetwork()
    lines = [Line(network, **line) for _ in rungs]
    bots = []
    for seat, (rung, its_line) in enumerate(zip(rungs, lines, strict=True)):
        bots.append(network.bot(rung, its_line, secret=f"{seat:032}"))
        network.wait_until(lambda: bots[-1].own_member)
    bots[0].connection.send(protocol.SetLength(first_to))
    ready_up(network, *bots)
    return network, bots, lines


def agreed_result(network, clients):
    """Wait for the end, and return the match that everyone has, once it has been verified."""
    network.wait_until(lambda: all(client.match.is_over for client in clients))
    [rounds] = {client.match.ended.rounds for client in clients}
    replay = Replay.from_bytes(clients[0].match.replay().to_bytes(), "match.prism")
    replay.game_at(0)
    assert replay.match.rounds == rounds and replay.match.options.is_online
    return replay.match


def exits(match):
    return [each.exit and each.exit.reason for each in match.rounds[0]]


def test_a_slow_line_with_a_cut_changes_nothing_but_when_attacks_arrive():
    network, bots, lines = started("feldspar", "talc", first_to=2, delay=200, jitter=50)
    network.wait(20)
    lines[0].cut(3)
    ticks = bots[0].match.round.own_game.ticks
    network.wait(3)
    assert bots[0].match.round.own_game.ticks - ticks == pytest.approx(360, abs=6)
    match = agreed_result(network, bots)
    assert (match.wins, exits(match)) == ((2, 0), [None, "topped out"])
    assert "G(0,0," in match.rounds[0][1].log.text


def test_clients_keep_the_servers_time_whatever_their_delay():
    network, bots, _ = started("talc", "talc", delay=200, jitter=50)
    network.wait(12)
    assert all(abs(bot.connection.server_time - network.now) < 40 for bot in bots)


def test_six_players_and_a_late_watcher_agree():
    network, bots, _ = started("feldspar", *["talc"] * 5, delay=30, jitter=60)
    network.wait(20)
    watcher = network.bot("talc")
    network.wait(1)
    shown, real = watcher.match.round.games[0], bots[0].match.round.own_game
    assert watcher.match.seat is None and 0 <= real.ticks - shown.ticks < 60
    match = agreed_result(network, [*bots, watcher])
    assert match.winner == 0
    assert all("G(0," in each.log.text for each in match.rounds[0][1:])


@pytest.mark.parametrize(("seconds", "is_out"), [(9, False), (16, True)])
def test_a_cut_of_fifteen_seconds_puts_a_player_out_and_the_rest_go_on(seconds, is_out):
    network, bots, lines = started("talc", "talc", "talc")
    network.wait(5)
    lines[1].cut(seconds)
    network.wait(25)
    assert all(bot.match.round.out == ({1} if is_out else set()) for bot in bots)
    assert bots[0].match.round.own_game.ticks > 27 * 120


@pytest.mark.parametrize(("seconds", "news"), [(13, []), (16, [TOO_LATE])])
def test_a_hidden_tab_runs_its_missed_ticks_on_return(seconds, news):
    network, [hidden, *others], _ = started("talc", "talc", "talc")
    network.wait(5)
    network.bots.remove(hidden)
    network.wait(seconds)
    network.bots.append(hidden)
    network.wait(5)
    assert hidden.take_news() == news
    assert others[0].match.round.out == ({0} if news else set())


def test_a_reloaded_page_goes_on_with_its_own_game():
    network, [old, rival], _ = started("feldspar", "talc")
    network.wait(20)
    pieces = old.match.round.own_game.game.view().pieces
    network.bots.remove(old)
    network.wait(3)
    new = network.bot("feldspar", secret=f"{0:032}")
    network.wait(0.1)
    assert new.match.round.own_game.game.view().pieces in range(pieces - 1, pieces + 2)
    assert exits(agreed_result(network, [new, rival])) == [None, "topped out"]


def test_players_go_out_in_the_order_of_their_logs_and_not_of_their_packets():
    network = FakeNetwork()
    early, late = network.raw(), network.raw()
    early.send(protocol.SetLength(1), protocol.Ready(True))
    late.send(protocol.Ready(True))
    network.wait(10)
    late.send(protocol.Log(0, "20Dd" * 30, 600))
    assert not late.heard(protocol.RoundEnded)
    early.send(protocol.Log(0, "10Dd" * 30, 600))
    [ended] = late.heard(protocol.RoundEnded)
    assert ended.is_last and ended.logs[0].exit.tick < ended.logs[1].exit.tick


def test_leaving_forfeits_every_round_at_once():
    network, [leaver, stayer], _ = started("talc", "talc", first_to=2)
    network.wait(5)
    leaver.connection.leave()
    network.wait_until(lambda: stayer.match.is_over, seconds=6)
    match = agreed_result(network, [stayer])
    assert (match.wins, exits(match)) == ((0, 2), ["forfeited", None])


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (("Z", 10), "holds no input"),
        (("[1,2,3,4,5,6]", 10), "five times"),
        (("50L", 10), "back in time"),
        (("", 900), "faster than the server's clock"),
        (("Ll" * 5_001, 10), "more inputs than the server takes"),
        (("G(1,0,4)", 10), "was not sent to you"),
    ],
)
def test_a_bad_log_puts_only_its_sender_out(log, cause):
    network = FakeNetwork()
    cheat, bots = network.raw(), [network.bot("talc"), network.bot("feldspar")]
    cheat.send(protocol.SetLength(1), protocol.Ready(True))
    ready_up(network, *bots)
    network.wait(4)
    cheat.send(protocol.Log(0, *log))
    [told] = cheat.heard(protocol.Told)
    assert cause in told.text
    assert exits(agreed_result(network, bots)) == ["forfeited", "topped out", None]


def test_a_log_that_ignores_its_garbage_is_out_after_fifteen_seconds():
    network = FakeNetwork()
    cheat, bot = network.raw(), network.bot("quartz")
    cheat.send(protocol.SetLength(1), protocol.Ready(True))
    ready_up(network, bot)
    [round_started] = cheat.heard(protocol.RoundStarted)
    network.wait(3)
    while not cheat.heard(protocol.Told):
        cheat.send(protocol.Log(0, "", (network.now - round_started.starts_at) * 120 // 1000))
    assert "left out an attack" in cheat.heard(protocol.Told)[0].text
    match = agreed_result(network, [bot])
    waited = match.rounds[0][0].exit.tick - cheat.heard(protocol.Attack)[0].tick
    assert waited == pytest.approx(15 * 120, abs=12)


def test_a_watchers_log_is_ignored():
    network, bots, _ = started("talc", "talc")
    watcher = network.raw()
    network.wait(4)
    watcher.send(protocol.Log(0, "Dd" * 30, 100))
    assert bots[0].match.round.out == set() and not watcher.refusal


def test_a_dead_server_ends_in_a_message_and_keeps_the_rounds_so_far():
    network, bots, _ = started("feldspar", "talc", first_to=3)
    network.wait_until(lambda: bots[1].match.ended.rounds)
    network.is_up = False
    network.wait(18)
    assert all("connection to the server is lost" in bot.connection.failure for bot in bots)
    assert bots[1].match.replay().match.wins == (1, 0)


def test_the_sample_of_an_online_match_opens_whole():
    match = Replay.load(Path(__file__).parent / "samples/online-v2.prism").match
    assert [player.name for player in match.options.players] == ["Ada", "Bo", "Cy"]
    assert (match.options.is_online, match.wins) == (True, (1, 0, 0))
    assert exits(match) == [None, "topped out", "forfeited"]


@pytest.mark.parametrize("arrival", ["G(0,99,1)", "G(1,0,1)"])
def test_an_online_replay_cannot_hold_an_attack_that_nobody_sent(arrival):
    content = json.loads((Path(__file__).parent / "samples/online-v2.prism").read_bytes())
    content["rounds"][0][2]["log"] += arrival
    with pytest.raises(ReplayError, match="nobody sent it"):
        Replay.from_bytes(with_checksum(content), "edited.prism").game_at(0)


def test_a_first_answer_may_be_slow_but_is_not_awaited_for_ever():
    network = FakeNetwork()
    slow_line, dead_line = Line(network, delay=4000), Line(network)
    dead_line.cut(60)
    slow, unheard = network.bot("talc", slow_line), network.bot("talc", dead_line)
    network.wait(9)
    assert slow.connection.is_live and not unheard.connection.failure
    network.wait(8)
    assert "No game server answers" in unheard.connection.failure
