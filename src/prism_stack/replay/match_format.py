"""Version 2 of the replay format, which holds a match."""

from dataclasses import dataclass
from typing import Annotated, Any

from prism_stack.engine.arguments import whole_number
from prism_stack.engine.match import MATCH_LENGTHS, MAX_PLAYERS, MIN_PLAYERS
from prism_stack.engine.rng import MAX_SEED
from prism_stack.engine.rulesets import VERSUS
from prism_stack.replay.input_log import MAX_TICKS
from prism_stack.replay.recorded_match import (
    MAX_ROUNDS,
    MODE,
    TOPPED_OUT,
    MatchOptions,
    MatchPlayer,
    RecordedMatch,
    Round,
    SeatLog,
    is_decided,
)
from prism_stack.replay.stored_fields import StoredDate, StoredId, StoredSeed, encode_handling
from prism_stack.schema.constraints import ListLength, OneOf

VERSION = 2


@dataclass(frozen=True)
class MatchSchema:
    """The fields of a version 2 file, other than its format, version and checksum."""

    id: StoredId
    date: StoredDate
    mode: Annotated[str, OneOf((MODE,))]
    rules: Annotated[str, OneOf((VERSUS.id,))]
    seed: StoredSeed
    first_to: Annotated[int, OneOf(MATCH_LENGTHS)]
    seat: int
    players: Annotated[
        tuple[MatchPlayer, ...],
        ListLength(MIN_PLAYERS, MAX_PLAYERS, f"a list of {MIN_PLAYERS} to {MAX_PLAYERS} players"),
    ]
    rounds: Annotated[
        tuple[Round, ...], ListLength(1, MAX_ROUNDS, f"a list of 1 to {MAX_ROUNDS} rounds")
    ]
    gravity: bool = True
    online: bool = False


def encode_match(match: RecordedMatch) -> dict[str, Any]:
    """Return the fields of a file that follow its id and date."""
    options = match.options
    return {
        "mode": MODE,
        "rules": VERSUS.id,
        "seed": str(options.seed),
        "first_to": options.first_to,
        "seat": options.seat,
        "gravity": options.has_gravity,
        **({"online": True} if options.is_online else {}),
        "players": [
            player._asdict() | {"handling": encode_handling(player.handling)}
            for player in options.players
        ],
        "rounds": [list(map(_encode_seat_log, each)) for each in match.rounds],
    }


def _encode_seat_log(played: SeatLog) -> dict[str, Any]:
    return played._asdict() | {
        "result": played.result._asdict(),
        "exit": played.exit and played.exit._asdict(),
        "log": played.log.text,
    }


def build_match(stored: MatchSchema) -> RecordedMatch:
    """Check how the fields fit together, as far as that needs no playing."""
    whole_number("seed", stored.seed, 0, MAX_SEED)
    whole_number("seat", stored.seat, 0, len(stored.players) - 1)
    for number, logs in enumerate(stored.rounds):
        if len(logs) != len(stored.players):
            raise ValueError(f"rounds[{number}] must have one log for each player")
        _check_exits(logs, f"rounds[{number}]")
    options = MatchOptions(
        stored.seed, stored.first_to, stored.players, stored.seat, stored.gravity, stored.online
    )
    match = RecordedMatch(options, stored.rounds)
    if match.ticks > MAX_TICKS:
        raise ValueError("it is longer than the limit of six hours")
    before_last = match._replace(rounds=match.rounds[:-1])
    if not all(map(is_decided, before_last.rounds)):
        raise ValueError("a round that was left unfinished is not its last")
    if max(before_last.wins) >= options.first_to:
        raise ValueError("it has rounds after the match was won")
    return match


def _check_exits(logs: Round, path: str) -> None:
    last_exit = max((each.exit.tick for each in logs if each.exit), default=0)
    for seat, (result, _, _, seat_exit, _) in enumerate(logs):
        if seat_exit is None:
            if result.over or result.ticks < last_exit:
                raise ValueError(f"{path}[{seat}] has no exit, but does not last the round")
        elif result.over != (seat_exit.reason == TOPPED_OUT) or seat_exit.tick != result.ticks:
            raise ValueError(f"{path}[{seat}].exit is not where its game ends")
