"""Playing a replay gives exactly the game that was recorded, however one seeks in it."""

import random
from dataclasses import replace

import pytest

from prism_stack import CLASSIC, MARATHON, MODERN, POCKET, Action, Dig, Replay, ReplayError, Ultra
from prism_stack.engine.events import Locked
from prism_stack.replay.playback import Playback
from prism_stack.replay.recorder import Recorder

SIX_HOURS = 6 * 60 * 60 * 120
GAMES = [
    (MARATHON, None),
    (POCKET, None),
    (CLASSIC.resized(14, 40), None),
    (MODERN, Ultra(20)),
    (MODERN, Dig(10)),
]


def prepared_playback(replay):
    playback = Playback(Replay.from_bytes(replay.to_bytes(), "game.prism"))
    progress = list(playback.prepare())
    assert progress == sorted(progress) and progress[-1] == 1
    return playback


@pytest.mark.parametrize(("rules", "goal"), GAMES)
def test_each_tick_shows_the_live_board_however_it_is_reached(record, rules, goal):
    live = record(rules, goal)
    live.play_randomly(1, 600)
    playback = prepared_playback(live.replay())
    events, presses = map(list, playback.advance(0))
    while not playback.at_end:
        assert playback.game.view() == live.views[playback.tick]
        new_events, new_presses = playback.advance(3)
        events += new_events
        presses += new_presses
    assert (events, presses) == (live.events, live.presses)
    for tick in random.Random(2).choices(range(playback.length + 1), k=40):
        playback.seek(tick)
        assert playback.game.view() == live.views[tick]


def test_listeners_hear_everything_at_its_own_tick(record):
    live = record(MARATHON)
    live.press(Action.SOFT_DROP)
    live.wait(900)
    presses, locks = [], []

    def on_events(events, game):
        locks.extend(game.view().ticks for event in events if isinstance(event, Locked))

    list(Playback(live.replay()).prepare(presses.append, on_events))
    views = live.views
    assert presses == [Action.SOFT_DROP]
    assert locks and locks == [t for t in range(1, 901) if views[t].pieces > views[t - 1].pieces]


def test_seeking_by_piece_tells_apart_locks_in_one_tick_and_clamps(record):
    live = record(MODERN)
    live.wait(5)
    live.tap(*[Action.HARD_DROP] * 3)
    live.wait(3000)  # the fourth locks by itself
    playback = prepared_playback(live.replay())
    by_timer = min(tick for tick, view in live.views.items() if view.pieces == 4)
    places = []
    for n in (99, 4, 3, 2, 1, 0, -1):
        playback.seek_piece(n)
        places.append((playback.game.view().pieces, playback.tick))
    assert places == [(4, 3005), (4, by_timer), (3, 5), (2, 5), (1, 5), (0, 0), (0, 0)]


def test_a_continued_game_keeps_its_buttons_and_its_past(record):
    live, twin = record(MARATHON), record(MARATHON)
    for each in (live, twin):
        each.press(Action.LEFT)
        each.wait(10)
    saved = Replay.from_bytes(live.replay().to_bytes(), "saved")
    playback = prepared_playback(saved)
    assert playback.end_held == {Action.LEFT}
    live.game, live.recorder = playback.end_game(), Recorder.continuing(saved)
    for each in (live, twin):
        each.play_randomly(3, 100)
    assert prepared_playback(live.replay()).end_game().view() == twin.game.view()
    assert saved.result.ticks == 10


def test_a_long_log_is_kept_whole_and_an_earlier_replay_stays_as_it_was(record):
    live = record(MARATHON)
    early = live.replay()
    live.tap(*[Action.LEFT, Action.RIGHT] * 3000)
    assert (early.log.text, live.replay().log.text) == ("", "LlRr" * 3000)
    assert Replay.from_bytes(live.replay().to_bytes(), "long") == live.replay()


def test_game_at_releases_every_button_and_gives_a_game_of_your_own(record):
    live = record(MARATHON)
    live.press(Action.LEFT)
    live.wait(60)
    replay = live.replay()
    game = replay.game_at(0)
    game.tick(60)
    assert game.view().piece == live.views[0].piece
    assert replay.game_at(0).view() == live.views[0]
    assert replay.game_at(10**9).view() == live.views[60]
    with pytest.raises(ValueError, match="tick"):
        replay.game_at(-1)


def test_a_stopped_log_plays_to_the_cut_and_keeps_the_final_result(record):
    live = record(MARATHON)
    live.wait(20)
    assert not live.recorder.must_stop(SIX_HOURS - 1) and live.recorder.must_stop(SIX_HOURS)
    live.recorder.stop(live.game.view())
    assert not live.recorder.must_stop(SIX_HOURS)
    live.stack(2)
    replay = Replay.from_bytes(live.replay().to_bytes(), "cut")
    assert (replay.is_cut, replay.result.pieces, prepared_playback(replay).length) == (True, 2, 20)
    again = Recorder.continuing(replay)
    again.press(live.now, Action.HOLD)
    assert again.replay(live.game.view()) == replay


def test_a_full_log_asks_to_stop_while_it_can_still_be_read(record):
    live = record(MARATHON)
    while not live.recorder.must_stop(0):
        live.recorder.charge(0, Action.LEFT, 123_456_789)
    assert len(Replay.from_bytes(live.replay().to_bytes(), "full").log.text) > 1_900_000


@pytest.mark.parametrize("lie", [{"score": 1}, {"ticks": 9}, {"ticks": 11}, {"over": True}])
def test_a_result_that_the_log_does_not_give_is_refused(record, tmp_path, lie):
    live = record(MARATHON)
    live.wait(10)
    result = live.replay().result._replace(**lie)
    replace(live.replay(), result=result, log_result=result).save(tmp_path / "lie.prism")
    with pytest.raises(ReplayError, match=r"lie\.prism: it does not give the result"):
        Replay.load(tmp_path / "lie.prism")
