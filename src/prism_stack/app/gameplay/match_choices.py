"""The choices before a match, which are remembered: its length and any handicaps."""

from collections.abc import Sequence

from prism_stack.app.framework.menu import step_through
from prism_stack.app.outputs.page import Choice
from prism_stack.coach.sentences import counted
from prism_stack.engine.garbage import MAX_HANDICAP
from prism_stack.engine.match import MATCH_LENGTHS, USUAL_MATCH_LENGTH
from prism_stack.replay.recorded_match import MODE
from prism_stack.storage.profile import Profile

_FIRST_TO = f"{MODE}/first_to"
_HANDICAPS = range(MAX_HANDICAP + 1)


def first_to(profile: Profile) -> int:
    return _remembered(profile, _FIRST_TO, MATCH_LENGTHS, USUAL_MATCH_LENGTH)


def first_to_choice(profile: Profile) -> Choice:
    rounds = first_to(profile)

    def step(by: int) -> None:
        profile.remember_choice(_FIRST_TO, step_through(MATCH_LENGTHS, rounds, by))

    return Choice("Match", f"First to {rounds}", step, widest="First to 5")


def handicap(profile: Profile, player: int) -> int:
    return _remembered(profile, _handicap_name(player), _HANDICAPS, 0)


def handicap_choice(profile: Profile, player: int) -> Choice:
    rows = handicap(profile, player)

    def step(by: int) -> None:
        profile.remember_choice(_handicap_name(player), step_through(_HANDICAPS, rows, by))

    label = f"Player {player + 1} handicap"
    return Choice(label, counted(rows, "row") if rows else "None", step, widest="First to 5")


def _handicap_name(player: int) -> str:
    return f"{MODE}/handicap_{player + 1}"


def _remembered(profile: Profile, name: str, offered: Sequence[int], usual: int) -> int:
    value = dict(profile.settings.choices).get(name, usual)
    return value if value in offered else usual
