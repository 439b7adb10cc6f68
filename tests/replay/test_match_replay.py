"""Version 2 of the replay format: a match opens, seeks, and is refused if its logs disagree."""

import json
import re
from pathlib import Path

import pytest

from prism_stack import Replay, ReplayError
from prism_stack.app.gameplay.session import Session
from prism_stack.bot.ladder import LADDER
from prism_stack.bot.pilot import Pilot
from prism_stack.cli import main
from prism_stack.replay.input_log import Arrival
from prism_stack.replay.recorded_match import MatchOptions, MatchPlayer, RecordedMatch, SeatLog
from prism_stack.replay.recorder import Recorder
from support.mutations import with_checksum
from support.past_games import past_game

SAMPLE = Path(__file__).parent / "samples" / "match-v2.prism"
ARRIVAL = r"G\(\d,\d+,\d+\)"


def content():
    return json.loads(SAMPLE.read_bytes())


def verified(stored):
    replay = Replay.from_bytes(with_checksum(stored), "match.prism")
    replay.game_at(0)
    return replay


def test_the_sample_of_version_2_opens_and_saves_unchanged():
    replay = Replay.load(SAMPLE)
    assert replay.match.wins == (2, 1)
    assert replay.to_bytes() == SAMPLE.read_bytes()


def test_a_solo_game_is_still_written_in_version_1():
    assert json.loads(past_game().to_bytes())["version"] == 1


def test_game_at_takes_a_round_and_a_seat_and_by_default_the_first_and_the_recorder():
    replay = Replay.load(SAMPLE)
    for number, seats in enumerate(content()["rounds"]):
        for seat, stated in enumerate(seats):
            view = replay.game_at(10**6, round=number, seat=seat).view()
            assert (view.pieces, view.attack) == (stated["result"]["pieces"], stated["attack"])
    assert replay.game_at(500).view() == replay.game_at(500, 0, 0).view()
    assert verified(content() | {"seat": 1}).game_at(500).view() == replay.game_at(500, 0, 1).view()


def test_each_round_has_new_pieces_and_the_handicap_again():
    replay = Replay.load(SAMPLE)
    starts = [[replay.game_at(0, number, seat).view() for seat in (0, 1)] for number in range(3)]
    assert len({own.next for own, _ in starts}) == 3
    for own, other in starts:
        assert own.next == other.next
        assert ["".join(view.rows).count("X") for view in (own, other)] == [3 * 9, 0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"round": 3}, "round .* from 0 to 2"), ({"seat": 2}, "seat .* from 0 to 1")],
)
def test_a_round_or_seat_that_is_not_there_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        Replay.load(SAMPLE).game_at(0, **arguments)
    with pytest.raises(ValueError, match=r"must be 0$"):
        past_game().game_at(0, **arguments)


def test_verify_adds_the_rounds_and_wins_to_the_facts_of_the_last_round(capsys):
    assert main(["verify", str(SAMPLE), "--json"]) == 0
    facts, last = json.loads(capsys.readouterr().out), content()["rounds"][-1][0]["result"]
    assert (facts["mode"], facts["rounds"], facts["wins"]) == ("versus", 3, [2, 1])
    assert (facts["score"], facts["pieces"], facts["ticks"]) == (
        last["score"],
        last["pieces"],
        last["ticks"],
    )
    assert len(facts["rows"]) == 20


def test_stats_gives_the_outcome_of_the_match_and_the_figures_of_its_last_round(tmp_path, capsys):
    (tmp_path / "replays").mkdir()
    variants = {
        "finished": content(),
        "lost": content() | {"id": "1", "seat": 1},
        "unfinished": content() | {"id": "2", "rounds": content()["rounds"][:2]},
    }
    for name, stored in variants.items():
        (tmp_path / "replays" / f"{name}.prism").write_bytes(with_checksum(stored))
    for _from_the_index_the_second_time in range(2):
        assert main(["stats", "--json", "--data-dir", str(tmp_path)]) == 0
        rows = {Path(row["file"]).stem: row for row in json.loads(capsys.readouterr().out)}
        for name, stored in variants.items():
            pieces = stored["rounds"][-1][stored["seat"]]["result"]["pieces"]
            assert (rows[name]["outcome"], rows[name]["pieces"]) == (name, pieces)
    assert (tmp_path / "history.jsonl").read_text().count('"opponent"') == 3


def test_review_takes_a_round_and_a_seat(capsys):
    assert main(["review", str(SAMPLE), "--json", "--round", "2", "--seat", "1"]) == 0
    assert 0 <= json.loads(capsys.readouterr().out)["accuracy"] <= 100
    assert main(["review", str(SAMPLE), "--round", "3"]) == 1
    assert "--round must be a whole number from 0 to 2" in capsys.readouterr().err


def edit_log(old, new):
    """Return an edit of the first arrival in the first log."""

    def edit(stored):
        seat = stored["rounds"][0][0]
        seat["log"] = re.sub(old, new, seat["log"], count=1)

    return edit


def edit(*path, to):
    def change(stored):
        *parents, last = path
        for key in parents:
            stored = stored[key]
        stored[last] = to(stored[last]) if callable(to) else to

    return change


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (edit_log(r"G\(1,0,", "G(1,999,"), "never arrives"),
        (edit_log(r"G\(1,0,", "G(0,0,"), "never arrives"),
        (edit_log(r"G\(1,1,(\d+)\)", r"G(1,0,\1)"), "arrives"),
        (edit_log(f"({ARRIVAL})", r"\1\1"), "one attack arrives twice"),
        (edit_log(ARRIVAL, "."), "does not give the result"),
        (edit_log(ARRIVAL, "G(1,0,0)"), "no input at character"),
        (edit_log("^", "".join(f"G(1,{n},1)" for n in range(2000))), "1,000 attacks wait"),
        (edit("rounds", 0, 1, "log", to=lambda log: log + "G(0,900,1)"), "nobody sent"),
        (edit("rounds", 0, 0, "sent", to=lambda rows: rows + 1), "attacks with 64 rows"),
        (edit("rounds", 0, 0, "exit", to=None), "has no exit"),
        (edit("rounds", 0, 0, "exit", "tick", to=5), "not where its game ends"),
        (edit("rounds", 0, 0, "exit", "reason", to="bored"), 'must be "topped out"'),
        (edit("rounds", 0, to=lambda seats: seats[:1]), "one log for each player"),
        (edit("rounds", to=lambda rounds: rounds + rounds[:1]), "rounds after the match was won"),
        (edit("rounds", to=[]), "1 to 100 rounds"),
        (edit("rounds", to=lambda rounds: [rounds[1], rounds[0], rounds[2]]), "does not give"),
        (edit("first_to", to=4), "must be 1 or 2 or 3 or 5"),
        (edit("seat", to=2), "seat must be a whole number from 0 to 1"),
        (edit("seed", to="9" * 20), "seed must be"),
        (edit("players", 0, "handicap", to=0), "does not give the result"),
        (edit("players", 0, "handicap", to=11), "from 0 to 10"),
        (edit("players", 0, "name", to="\x1b[2J"), "1 to 16 printable characters"),
        (edit("players", 0, "name", to="x" * 17), "1 to 16 printable characters"),
        (edit("version", to=1), "it has no"),
    ],
)
def test_a_match_that_does_not_hold_together_is_refused_with_its_cause(change, cause):
    stored = content()
    change(stored)
    with pytest.raises(ReplayError, match=rf"^match\.prism: .*{cause}"):
        verified(stored)


def test_a_solo_log_can_hold_no_arrival():
    stored = json.loads(past_game().to_bytes())
    with pytest.raises(ReplayError, match="no input at character 1"):
        verified(stored | {"log": "G(1,0,4)" + stored["log"]})


def one_attack(delay, length):
    """Return an unfinished round in which a bot attacks a player who presses nothing.

    The attack arrives after `delay` ticks, or never, and the round goes on for `length` after it.
    """
    options = MatchOptions(1, 1, (MatchPlayer("Idle"), MatchPlayer("Bot")))
    starts = [options.start(0, seat) for seat in (0, 1)]
    recorders = [Recorder(start, "", "") for start in starts]
    idle, bot = sessions = [
        Session(start.game(), None, recorder)
        for start, recorder in zip(starts, recorders, strict=True)
    ]
    pilot = Pilot(bot, LADDER["quartz"], seed=1)
    while not bot.game.rows_sent:
        while pilot.think():
            pass
        pilot.step()
        if not bot.game.rows_sent:
            idle.tick()
            bot.tick()
    for tick in range(length):
        if tick == delay:
            idle.receive(Arrival(1, 0, bot.game.rows_sent))
        idle.tick()
    logs = []
    for session, recorder in zip(sessions, recorders, strict=True):
        view = session.game.view()
        played = recorder.replay(view)
        logs.append(SeatLog(played.result, view.attack, session.game.rows_sent, None, played.log))
    match = RecordedMatch(options, (tuple(logs),))
    return json.loads(Replay.of_match(match, "1", "2026-01-02T03:04:05Z").to_bytes())


@pytest.mark.parametrize(("delay", "length"), [(0, 10), (1800, 1900), (None, 1800)])
def test_an_arrival_may_be_fifteen_seconds_late_or_missing_if_the_round_ends_first(delay, length):
    assert verified(one_attack(delay, length)).match.wins == (0, 0)


@pytest.mark.parametrize(("delay", "cause"), [(1801, "arrives at tick"), (None, "never arrives")])
def test_an_attack_that_is_left_out_for_longer_is_refused(delay, cause):
    with pytest.raises(ReplayError, match=cause):
        verified(one_attack(delay, 1900))
