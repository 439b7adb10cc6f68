"""Describes a match for the screen, whether it is being played or replayed."""

from collections.abc import Sequence

from prism_stack.app.gameplay.tension import Tension
from prism_stack.app.outputs.formatting import attack_a_minute, clock_time, pieces_a_second
from prism_stack.app.outputs.frame import Field, MatchView, Readout, Side
from prism_stack.app.outputs.page import Figure
from prism_stack.bot.ladder import LADDER
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.engine.view import View
from prism_stack.replay.recorded_match import (
    FORFEITED,
    MatchPlayer,
    RecordedMatch,
    is_decided,
    round_winner,
)

SIDE_TINTS = "IZ"  # blue for the player's own side, and red for the others
OUT = "Out"


def match_view(
    ended: RecordedMatch, fields: Sequence[Field], sent: Sequence[int], is_round_over: bool
) -> MatchView:
    """Describe a match from the rounds that have `ended`, and from each seat's game as it is now.

    The two large wells are the recording player's and the best rival who is still in, or at the
    end of a round its winner's.
    """
    options, wins = ended.options, ended.wins
    own, *others = ((options.seat + place) % len(fields) for place in range(len(fields)))
    if is_round_over:
        rival = min(others, key=lambda seat: seat != round_winner(ended.rounds[-1]))
    else:
        rival = min(others, key=lambda seat: (_is_out(fields[seat]), -wins[seat]))
    others.remove(rival)
    sides = []
    for seat in (own, rival, *others):
        tint = SIDE_TINTS[seat != own]
        player, field = options.players[seat], fields[seat]
        if is_round_over:
            field = field._replace(banner=_ending(ended, seat))
        in_danger = not (is_round_over or _is_out(field)) and Tension(field.view).in_danger
        figures = _figures(field.view, sent[seat])
        side = Side(player.name, _note(player), tint, wins[seat], field, figures, in_danger)
        sides.append(side._replace(is_out=_is_out(fields[seat])))
    time = clock_time(max(field.view.ticks for field in fields))
    level = max(field.view.level for field in fields)
    return MatchView(tuple(sides[:2]), options.first_to, time, level, others=tuple(sides[2:]))


def _is_out(field: Field) -> bool:
    return field.view.phase == "over" or field.banner == OUT


def match_field(match: MatchView) -> Field:
    """Return the first side's field, which carries the whole match."""
    own, other = match.sides
    pace, attack, sent = own.figures
    score = Figure(f"{own.name} against {other.name}", f"{own.wins}-{other.wins}")
    readout = Readout(score, (attack, sent), None, "", match.time, pace.value)
    return own.field._replace(readout=readout, match=match)


def _ending(ended: RecordedMatch, seat: int) -> str:
    logs = ended.rounds[-1]
    if not is_decided(logs):
        return "Unfinished"
    if round_winner(logs) is None:
        return "Draw"
    if round_winner(logs) != seat:
        seat_exit = logs[seat].exit
        return "Forfeit" if seat_exit and seat_exit.reason == FORFEITED else OUT
    return "Match won" if ended.winner == seat else "Round won"


def _note(player: MatchPlayer) -> str:
    if rung := LADDER.get(player.bot or ""):
        return f"Hardness {rung.hardness}"
    return f"Handicap {player.handicap}" if player.handicap else ""


def _figures(view: View, sent: int) -> tuple[Figure, ...]:
    # Time counts in whole seconds here, so that the figures keep still long enough to be read.
    ticks = round(view.ticks / TICKS_PER_SECOND) * TICKS_PER_SECOND
    return (
        Figure("Pieces/s", pieces_a_second(view.pieces, ticks)),
        Figure("Atk/min", f"{attack_a_minute(view.attack, ticks):.0f}"),
        Figure("Sent", f"{sent:,}"),
    )
