"""Tests of playing for a player by buttons: `record`, its pilot, and reading the result back."""

import json
from dataclasses import asdict
from pathlib import Path
from random import Random

import pytest

from prism_stack import CLASSIC, MARATHON, POCKET, Game, Replay, cli, record, review
from prism_stack.app.gameplay.session import Session
from prism_stack.players.player_pilot import PlayerPilot
from support.boards import CAVE, IN_THE_CAVE
from support.sample_players import (
    careless_at,
    highest,
    lowest,
    raises_on_the_third_piece,
    returns_cells,
)

SAMPLES = Path(__file__).parents[1] / "replay/samples"


@pytest.mark.parametrize("mode", ["marathon", "sprint", "ultra", "dig", "classic", "pocket"])
def test_a_recording_holds_exactly_the_moves_that_were_chosen(mode, tmp_path):
    rng, chosen = Random(mode), []

    def wayward(game):
        """Now and then take the placement that needs the most keys, which is often a tuck."""
        some = rng.sample(game.placements(hold=True), 6)
        hardest = max(some, key=lambda placement: len(game.keys_for(placement)))
        chosen.append((game.view().rows, hardest if rng.random() < 0.3 else lowest(game)))
        return chosen[-1][1]

    record(wayward, mode, seed=4, pieces=20).save(tmp_path / "game.prism")
    replay = Replay.load(tmp_path / "game.prism")
    assert (replay.start.mode, replay.result.pieces) == (mode, 20)
    assert [(game.view().rows, played) for game, played in replay.positions()] == chosen


def test_a_recording_ends_with_its_game_at_two_pieces_a_second():
    result = record(lowest, "Sprint", seed=1).result
    assert result.finished
    assert result.pieces * 120 / result.ticks == pytest.approx(2, abs=0.1)
    assert record(highest).result.over
    assert record(returns_cells, pieces=0).result.ticks == 0


def test_faults_of_the_player_and_of_the_arguments_are_raised():
    with pytest.raises(ZeroDivisionError):
        record(raises_on_the_third_piece)
    with pytest.raises(ValueError, match="returns_cells returned"):
        record(returns_cells)
    for bad in [{"player": 3}, {"mode": "versus"}, {"seed": "1"}, {"pieces": -1}]:
        with pytest.raises(ValueError, match=f"^{next(iter(bad))} must"):
            record(**{"player": lowest} | bad)


class SlowPlayer:
    """Answers with the cave if it can still be reached, after being polled `delay` times."""

    def __init__(self, delay):
        self.delay, self.questions = delay, []

    def ask(self, game):
        self.questions.append(game)

    def answer(self):
        self.delay -= 1
        if self.delay >= 0:
            return None
        game = self.questions[-1]
        return IN_THE_CAVE if IN_THE_CAVE in game.placements() else lowest(game)


def pilot_one_piece(game, player):
    session = Session(game)
    pilot = PlayerPilot(session, player)
    while not game.view().pieces:
        pilot.step()
        session.tick()
    return game.view().rows


@pytest.mark.parametrize(
    ("rules", "level"), [(MARATHON, 1), (MARATHON, 20), (POCKET, 20), (CLASSIC, 0), (CLASSIC, 15)]
)
def test_the_pilot_tucks_in_mid_air_at_any_speed(rules, level):
    game = Game(rules, seed=1, level=level, board=CAVE, queue="O")
    assert pilot_one_piece(game, SlowPlayer(delay=0))[15:17] == ("XXOO..XXX.",) * 2


def test_a_player_whose_piece_has_fallen_past_its_move_is_asked_again():
    game, player = Game(MARATHON, seed=1, level=20, board=CAVE, queue="O"), SlowPlayer(delay=125)
    pilot_one_piece(game, player)
    asked_about_it = [each for each in player.questions if not each.view().pieces]
    assert [IN_THE_CAVE in each.placements() for each in asked_about_it] == [True, False]


@pytest.mark.parametrize(
    ("name", "side"),
    [("marathon-v1", {}), ("match-v2", {}), ("match-v2", {"round": 2, "seat": 1})],
)
def test_each_position_of_a_replay_can_play_its_placement(name, side):
    replay = Replay.load(SAMPLES / f"{name}.prism")
    positions, end = list(replay.positions(**side)), replay.game_at(10**7, **side).view()
    assert [game.view().pieces for game, _ in positions] == list(range(end.pieces))
    lines = 0
    for game, played in positions:
        assert game.view().lines == lines
        game.play(played)
        lines = game.view().lines
    assert lines == end.lines
    with pytest.raises(ValueError, match="round"):
        replay.positions(round=9)


def test_the_librarys_review_has_the_fields_of_the_commands(tmp_path, capsys):
    replay = record(careless_at(9, 10), seed=1, pieces=20)
    replay.save(tmp_path / "game.prism")
    assert cli.main(["review", str(tmp_path / "game.prism"), "--json"]) == 0
    report = review(replay)
    assert report.mistakes[0].reason
    assert json.loads(json.dumps(asdict(report))) == json.loads(capsys.readouterr().out)
    with pytest.raises(ValueError, match="replay must"):
        review("game.prism")
