"""A short monkey test. The long form is benchmarks/monkey.py."""

from collections import Counter

from support.invariants import unvisited_screens
from support.monkey import START_PATHS, Monkey


def test_no_input_on_any_screen_raises_sticks_a_key_spoils_a_record_or_traps_the_player():
    events, checks = Counter(), Counter()

    for seed in range(len(START_PATHS)):
        monkey = Monkey(seed)
        monkey.run(events=300)
        events += monkey.events
        checks += monkey.checks

    assert unvisited_screens(events) == [], "lead the monkey there in START_PATHS"
    assert checks["files verified"] and checks["games in play verified"]


def test_a_seed_gives_the_same_run_again():
    first, second = (Monkey(START_PATHS.index(("Marathon",))) for _ in range(2))

    first.run(events=500)
    second.run(events=500)

    assert (first.events, first.store.blobs) == (second.events, second.store.blobs)
