"""The `review` subcommand, which prints what the coach finds in a replay."""

import json
from dataclasses import asdict
from pathlib import Path

from prism_stack.coach.report import Report, review
from prism_stack.commands.output import print_output
from prism_stack.replay.errors import replay_error
from prism_stack.replay.replay import load_unverified


def run(path: Path, as_json: bool, round_number: int = 0, seat: int | None = None) -> int:
    """Return the exit status. A bad file raises `ReplayError`."""
    replay = load_unverified(path)
    try:
        replay.side(round_number, seat)
    except ValueError as error:
        raise replay_error(str(path), f"--{error}", "Rounds and seats count from 0") from None
    report = review(replay, round_number, seat)
    return print_output(json.dumps(asdict(report)) if as_json else _format_text(report))


def _format_text(report: Report) -> str:
    lines = []
    for mistake in report.mistakes:
        lines += [
            f"piece {mistake.piece}, {mistake.grade}: {mistake.reason}",
            f"  played: {' '.join(map(str, mistake.played))}",
            f"  better: {' '.join(map(str, mistake.better))}",
        ]
    praise = [f"piece {each.piece}, well played: {each.reason}" for each in report.highlights]
    return "\n".join([f"accuracy: {report.accuracy}", *(lines or ["No mistakes found."]), *praise])
