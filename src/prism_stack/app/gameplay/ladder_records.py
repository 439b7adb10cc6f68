"""The player's wins and losses against each of the ladder's bots."""

from typing import NamedTuple

from prism_stack.app.outputs.medal import Mineral
from prism_stack.bot.ladder import LADDER, Rung
from prism_stack.replay.recorded_match import MODE, RecordedMatch
from prism_stack.storage.profile import Profile


class Tally(NamedTuple):
    """The matches that the player has won and lost against one bot."""

    wins: int
    losses: int

    def __str__(self) -> str:
        return f"{self.wins:,} won, {self.losses:,} lost" if any(self) else "Not played"


def tally_against(profile: Profile, rung: Rung) -> Tally:
    return Tally(*(profile.record(_record_name(rung, count)) for count in Tally._fields))


def count_match(profile: Profile, match: RecordedMatch) -> bool:
    """Count a match that was won or lost against a bot. Tell whether it is the first win."""
    rung = opponent_rung(match)
    if rung is None or match.winner is None:
        return False
    is_won = match.winner == match.options.seat
    name = _record_name(rung, "wins" if is_won else "losses")
    before = profile.record(name)
    profile.offer_records({name: before + 1})
    return is_won and not before


def opponent_rung(match: RecordedMatch) -> Rung | None:
    """Return the bot of a match between one person and one of the ladder's bots."""
    players = list(match.options.players)
    own = players.pop(match.options.seat)
    return LADDER.get(players[0].bot or "") if len(players) == 1 and not own.bot else None


def hardest_beaten(profile: Profile) -> Rung | None:
    beaten = [rung for rung in LADDER.values() if tally_against(profile, rung).wins]
    return beaten[-1] if beaten else None


def suggested_rung(profile: Profile) -> Rung:
    """Return the bot above the hardest that has been beaten, or else the top one."""
    beaten = hardest_beaten(profile)
    return (rung_above(beaten) or beaten) if beaten else next(iter(LADDER.values()))


def rung_above(rung: Rung) -> Rung | None:
    return next((each for each in LADDER.values() if each.hardness > rung.hardness), None)


def mineral_of(rung: Rung) -> Mineral:
    return Mineral(rung.name, rung.hardness)


def _record_name(rung: Rung, count: str) -> str:
    return f"{MODE}/{rung.key}/{count}"
