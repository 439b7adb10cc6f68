"""Messages damaged at random, in both directions."""

import json
from random import Random

from prism_stack.network import protocol, rooms
from prism_stack.network.protocol import Ready
from support.mutations import damaged_tree
from support.network import FakeNetwork, ready_up

CLIENT_MESSAGES = (
    protocol.Hello("0" * 32, "Sam"),
    protocol.Ping(1, 2),
    Ready(True),
    protocol.Watch(True),
    protocol.Rename("Kim"),
    protocol.SetLength(3),
    protocol.AddBot("talc"),
    protocol.Remove(1),
    protocol.Leave(),
    protocol.Log(0, "3L(9)2lG(1,0,2)[1,2,3,4,5]Dd", 50),
)


def damaged(texts, rng):
    trees = list(map(json.loads, texts))
    if rng.random() < 0.1:
        return rng.choice(("", "[" * 20_000, "1e999", '{"type":[]}', rng.choice(texts)[:-3]))
    tree = rng.choice(trees) | {"spare": 1, "other": 2, "third": 3}  # so that it is never emptied
    return json.dumps(damaged_tree(tree, trees, rng) if rng.random() < 0.7 else tree)


def test_no_message_from_a_seat_disturbs_the_others():
    rng, network = Random(1), FakeNetwork(rooms.Limits(entries_each=10_000))
    bots = [network.bot("talc"), network.bot("talc")]
    network.wait(0.1)
    fuzzer, texts = network.raw(), list(map(protocol.encode, CLIENT_MESSAGES))
    fuzzer.send(Ready(True))
    ready_up(network, *bots)
    refusals = set()
    for _ in range(600):
        fuzzer.send(damaged(texts, rng))
        if fuzzer.socket.is_closed:
            refusals.add(fuzzer.refusal)
            fuzzer = network.raw(secret=fuzzer.hello.secret)
    assert len(refusals) > 20 and all(each.isprintable() for each in refusals)
    assert all(bot.match.round.own_game and not bot.connection.failure for bot in bots)


def test_no_message_from_a_server_crashes_a_client():
    network = FakeNetwork()
    listener, bot = network.raw(), network.bot("quartz")
    listener.send(protocol.SetLength(1), Ready(True))
    ready_up(network, bot)
    network.wait(19)
    by_type = {type(each): protocol.encode(each) for each in listener.heard(object)}
    texts, outcomes = list(by_type.values()), set()
    for seed in range(300):
        rng, network = Random(seed), FakeNetwork()
        client = network.bot("talc")
        client.advance(0)
        [socket] = network.sockets
        for number, text in enumerate(texts):
            socket.received.append(damaged(texts, rng) if rng.random() < 0.2 else text)
            client.advance(1000 * number)
        if client.match and client.match.ended.rounds:
            client.match.replay().to_bytes()
        outcomes.add(bool(client.connection.failure))
    assert outcomes == {False, True}
