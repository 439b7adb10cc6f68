"""The bot's side of the Tetris Bot Protocol, by which another game can use one of our players."""

from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any

from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game
from prism_stack.engine.pieces import EMPTY, KINDS, RUBBLE, SRS
from prism_stack.engine.placement import Placement
from prism_stack.engine.rulesets import VERSUS
from prism_stack.players.player import Player
from prism_stack.players.tbp_moves import GARBAGE, HEIGHT, WIDTH, Kind, Location, Move
from prism_stack.schema.constraints import Between, ListLength, OneOf
from prism_stack.schema.reader import read_as

_MAX_QUEUE = 10_000
_WELL_HEIGHT = VERSUS.well.height
_LETTERS = {None: EMPTY, GARBAGE: RUBBLE}

_Cell = Annotated[str | None, OneOf((None, GARBAGE, *KINDS))]
_Row = Annotated[tuple[_Cell, ...], ListLength(WIDTH, WIDTH, f"a list of {WIDTH} cells")]


@dataclass(frozen=True)
class _Start:
    board: Annotated[tuple[_Row, ...], ListLength(0, HEIGHT, f"a list of up to {HEIGHT} rows")]
    queue: Annotated[
        tuple[Kind, ...], ListLength(0, _MAX_QUEUE, f"a list of up to {_MAX_QUEUE:,} pieces")
    ]
    hold: Kind | None = None
    combo: Annotated[int, Between(0, 1_000_000)] = 0
    back_to_back: bool = False


class _Position:
    """The other game's state. Its moves are trusted, since its rules may differ from ours."""

    def __init__(self, start: _Start) -> None:
        rows = [[_LETTERS.get(cell, cell or EMPTY) for cell in row] for row in start.board]
        self._set_rows(rows[::-1])
        self.queue, self.hold = list(start.queue), start.hold
        self._combo, self._back_to_back = start.combo, start.back_to_back

    def _set_rows(self, rows: list[list[str]]) -> None:
        self._rows = [[EMPTY] * WIDTH for _ in range(HEIGHT - len(rows))] + rows

    def play(self, move: Move) -> None:
        kind, cells = move.location.type, move.location.cells(HEIGHT)
        if not all(0 <= x < WIDTH and 0 <= y < HEIGHT for x, y in cells):
            raise ValueError("the move is outside the board")
        if self.queue[:1] == [kind]:
            del self.queue[0]
        elif self.queue and kind == self.hold:
            self.hold = self.queue.pop(0)
        elif self.hold is None and self.queue[1:2] == [kind]:
            self.hold, self.queue = self.queue[0], self.queue[2:]
        else:
            raise ValueError(f"{kind} is neither the piece in play nor the one that hold brings in")
        for x, y in cells:
            self._rows[y][x] = kind
        kept = [row for row in self._rows if EMPTY in row]
        cleared = HEIGHT - len(kept)
        self._set_rows(kept)
        self._combo = self._combo + 1 if cleared else 0
        if cleared:
            self._back_to_back = cleared >= 4 or move.spin != "none"

    def game(self) -> Game:
        """Return the position with only the pieces that are known, and with no half turns."""
        previews = min(len(self.queue) - 1, VERSUS.previews)
        can_hold = self.hold is not None or previews > 0
        game = Game(
            replace(VERSUS, shapes=SRS, previews=previews, has_hold=can_hold),
            seed=0,
            board=["".join(row) for row in self._rows],
            queue="".join(self.queue[: previews + 1]),
            hold=self.hold,
        )
        game.set_streak(self._combo, int(self._back_to_back))
        return game


class TbpServer:
    """Answers a game's messages, and does no input or output itself."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._position: _Position | None = None

    def answer(self, message: dict[str, Any]) -> dict[str, Any] | None:
        """Act on a message, and return any answer. A damaged one raises `ValueError`."""
        position = self._position
        match message.get("type"):
            case "rules":
                return {"type": "ready"}
            case "start":
                self._position = None  # a damaged one must not leave the old position in force
                self._position = _Position(read_as(_Start, message))
            case "suggest":
                return {"type": "suggestion", "moves": self._moves()}
            case "play" if position:
                position.play(read_as(Move, message.get("move"), "move"))
            case "new_piece" if position:
                if len(position.queue) >= _MAX_QUEUE:
                    raise ValueError(f"the queue already holds {_MAX_QUEUE:,} pieces")
                position.queue.append(read_as(Kind, message.get("piece"), "piece"))
            case "stop":
                self._position = None
        return None

    def _moves(self) -> list[dict[str, Any]]:
        if not (self._position and self._position.queue):
            return []
        game = self._position.game()
        if game.is_over:
            return []
        placement = self._player(game.copy())
        orientation = _final_orientation(game, placement)
        location = Location.of(placement.kind, orientation, placement.cells, _WELL_HEIGHT)
        return [asdict(Move(location, placement.spin))]


def _final_orientation(game: Game, placement: Placement) -> int:
    """An I, S or Z covers the same cells in two orientations. Return one that keys can reach."""
    game.tap(*(key for key in game.keys_for(placement) if key != Action.HARD_DROP))
    return game.search_state().pose.orientation
