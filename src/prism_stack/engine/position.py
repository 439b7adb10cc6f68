"""A position: a board, a held piece and a queue, from which a game can start."""

from typing import NamedTuple, Self

from prism_stack.engine.game import Game
from prism_stack.engine.pieces import EMPTY
from prism_stack.engine.rules import Rules


class Position(NamedTuple):
    """The queue begins with the active piece. Unless it is finite, random pieces follow it."""

    board: tuple[str, ...]
    hold: str | None
    queue: str
    is_finite: bool = False

    @classmethod
    def of(cls, game: Game) -> Self:
        """Return what a player can see of a game, without the empty rows at the top."""
        view = game.at_next_turn().view()
        rows = view.hidden_rows + view.rows
        top = next((y for y, row in enumerate(rows) if row.strip(EMPTY)), len(rows))
        active = view.piece.kind if view.piece else ""
        return cls(rows[top:], view.hold, active + "".join(view.next))

    @classmethod
    def with_whole_queue(cls, game: Game) -> Self:
        """The same, with the pieces beyond the previews too, such as those set in the editor."""
        seen, game = cls.of(game), game.at_next_turn()
        return seen._replace(queue=seen.queue + game.whole_queue[game.rules.previews :])

    def game(self, rules: Rules, seed: int | None = None) -> Game:
        game = Game(rules, seed=seed, board=self.board, queue=self.queue, hold=self.hold)
        if self.is_finite:
            game.end_queue_after(len(self.queue) - 1)
        return game
