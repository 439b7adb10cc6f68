"""`prism-stack stats`: the history as a table, JSON or CSV."""

import csv
import io
import json
from typing import Literal

from prism_stack.commands.output import show, tell
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.schema.quoting import printable
from prism_stack.storage.history import HistoryScanner
from prism_stack.storage.history_index import GameSummary
from prism_stack.storage.store import Store, run_to_end

_COLUMNS = (
    *("date", "mode", "outcome", "score", "lines", "level", "pieces", "ticks", "seconds"),
    *("seed", "size", "goal", "file"),
)
_LONGEST_CELL = 4096

_Row = dict[str, str | float | None]


def run(store: Store, form: Literal["table", "json", "csv"]) -> int:
    """Print every game, newest first. Only a folder that cannot be listed gives status 1."""
    history = HistoryScanner(store, tell)
    run_to_end(history.scan())
    if not history.is_readable:
        return 1
    rows = [_row(game, store) for game in history.game_list.games]
    store.submit(lambda: run_to_end(history.save_index()))
    return show({"table": _table, "json": _json, "csv": _csv}[form](rows))


def _row(game: GameSummary, store: Store) -> _Row:
    outcome = "finished" if game.finished else "lost" if game.over else "unfinished"
    cells = (
        *(game.date, game.mode, outcome, game.score, game.lines, game.level, game.pieces),
        *(game.ticks, round(game.ticks / TICKS_PER_SECOND, 3), game.seed),
        *(f"{game.width}x{game.height}", game.goal or None, store.locate(game.name)),
    )
    return dict(zip(_COLUMNS, cells, strict=True))


def _json(rows: list[_Row]) -> str:
    return json.dumps(rows, indent=2)


def _csv(rows: list[_Row]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_COLUMNS)
    writer.writerows([_never_a_formula(_text(cell)) for cell in row.values()] for row in rows)
    return text.getvalue().removesuffix("\n")


def _never_a_formula(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _table(rows: list[_Row]) -> str:
    if not rows:
        return "No games have been recorded yet."
    lines = [list(_COLUMNS), *([_text(cell) for cell in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    pads = [str.ljust if isinstance(cell, str) else str.rjust for cell in rows[0].values()]
    return "\n".join(
        "  ".join(pad(cell, n) for pad, cell, n in zip(pads, line, widths, strict=True)).rstrip()
        for line in lines
    )


def _text(cell: str | float | None) -> str:
    if isinstance(cell, float):
        return f"{cell:.3f}"
    return "" if cell is None else printable(str(cell), _LONGEST_CELL)
