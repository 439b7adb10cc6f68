"""The `stats` subcommand, which prints the history as a table, JSON or CSV."""

import csv
import io
import json
from typing import Literal, NamedTuple

from prism_stack.commands.output import print_error, print_output
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.schema.quoting import printable
from prism_stack.storage.history import HistoryScanner
from prism_stack.storage.history_index import GameSummary
from prism_stack.storage.store import Store, run_to_end

_MAX_CELL_LENGTH = 4096


class _StatsRow(NamedTuple):
    """One game's row of the statistics. The field names are the column headings."""

    date: str
    mode: str
    outcome: str
    score: int
    lines: int
    level: int
    pieces: int
    ticks: int
    seconds: float
    seed: int
    size: str
    goal: int | None
    file: str


def run(store: Store, output_format: Literal["table", "json", "csv"]) -> int:
    """Print every game, newest first. Only a folder that cannot be listed gives status 1."""
    history = HistoryScanner(store, print_error)
    run_to_end(history.scan())
    if not history.is_readable:
        return 1
    rows = [_row_for(game, store) for game in history.game_list.games]
    store.submit(lambda: run_to_end(history.save_index()))
    formatters = {"table": _format_table, "json": _format_json, "csv": _format_csv}
    return print_output(formatters[output_format](rows))


def _row_for(game: GameSummary, store: Store) -> _StatsRow:
    return _StatsRow(
        date=game.date,
        mode=game.mode,
        outcome=_outcome(game),
        score=game.score,
        lines=game.lines,
        level=game.level,
        pieces=game.pieces,
        ticks=game.ticks,
        seconds=round(game.ticks / TICKS_PER_SECOND, 3),
        seed=game.seed,
        size=f"{game.width}x{game.height}",
        goal=game.goal or None,
        file=store.locate(game.name),
    )


def _outcome(game: GameSummary) -> str:
    if game.finished:
        return "finished"
    return "lost" if game.over else "unfinished"


def _format_json(rows: list[_StatsRow]) -> str:
    return json.dumps([row._asdict() for row in rows], indent=2)


def _format_csv(rows: list[_StatsRow]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_StatsRow._fields)
    writer.writerows([_escape_formula(_format_cell(cell)) for cell in row] for row in rows)
    return text.getvalue().removesuffix("\n")


def _escape_formula(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _format_table(rows: list[_StatsRow]) -> str:
    if not rows:
        return "No games have been recorded yet."
    lines = [list(_StatsRow._fields), *([_format_cell(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    is_text_column = [isinstance(cell, str) for cell in rows[0]]

    def format_line(cells: list[str]) -> str:
        padded = [
            cell.ljust(width) if is_text else cell.rjust(width)
            for cell, width, is_text in zip(cells, widths, is_text_column, strict=True)
        ]
        return "  ".join(padded).rstrip()

    return "\n".join(map(format_line, lines))


def _format_cell(cell: str | float | None) -> str:
    if isinstance(cell, float):
        return f"{cell:.3f}"
    return "" if cell is None else printable(str(cell), _MAX_CELL_LENGTH)
