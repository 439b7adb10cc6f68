"""The move that the coach recommends in a position. A review and Practice's hint both use it.

It does not depend on what was played, and it knows only the pieces that a player can see.
"""

from collections.abc import Generator

from prism_stack.bot.search import BeamSearch, Node, SearchLimits, deepen, first_moves_of
from prism_stack.coach.boards import effect_of
from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game
from prism_stack.engine.placement import Placement
from prism_stack.engine.search_state import SearchState

_SEARCH = SearchLimits(beam_width=5, depth=4)
_MOVES_TRIED_FOR_REACH = 4
# A person's pace: a fifth of a second to react, and then ten presses a second.
_REACTION_TICKS, _TICKS_BETWEEN_PRESSES = 24, 12


def better_move(game: Game) -> Generator[None, None, Placement | None]:
    """Return the best move that a person could make in time, if there is one."""
    for move in (yield from recommended_moves(game))[:_MOVES_TRIED_FOR_REACH]:
        yield
        if _is_in_reach(game, move):
            return move
    return None


def recommended_moves(game: Game) -> Generator[None, None, list[Placement]]:
    """Keep the moves that survive and cover the fewest cells, and rank those by looking ahead."""
    state = game.search_state()
    search = BeamSearch(state)
    nodes = yield from search.first_moves_in_slices()

    def harm(node: Node) -> tuple[bool, int]:
        move = node.first_placement
        effect = effect_of(state.grid, state.board, move)
        is_high = effect.stack_height + sum(state.incoming) >= state.grid.well.height
        return is_high and ends_the_game(game, move), effect.covered.bit_count()

    harms = list(map(harm, nodes))
    least = min(harms, default=None)
    ranked = [node for node, its_harm in zip(nodes, harms, strict=True) if its_harm == least]
    ranked = _without_lesser_spins(state, ranked)
    yield
    if ranked:
        yield from deepen(search, ranked, _SEARCH)
    return [move.placement for move in first_moves_of(ranked)]


def _without_lesser_spins(state: SearchState, nodes: list[Node]) -> list[Node]:
    """Where a T-spin can clear two rows or more, do not advise a spin that clears fewer."""

    def rows_spun(node: Node) -> int | None:
        move = node.first_placement
        rows = effect_of(state.grid, state.board, move).cleared_rows
        return None if move.spin == "none" else len(rows)

    rows = list(map(rows_spun, nodes))
    most = max(filter(None, rows), default=0)
    if most < 2:
        return nodes
    return [node for node, its_rows in zip(nodes, rows, strict=True) if its_rows in (None, most)]


def ends_the_game(game: Game, move: Placement) -> bool:
    trial = game.copy()
    trial.play(move)
    return trial.is_over and not trial.view().finished


def _is_in_reach(game: Game, move: Placement) -> bool:
    """Steer a copy of the game under its level's gravity, finding the way anew for each press."""
    trial, pieces = game.copy(), game.view().pieces
    trial.release_all()
    trial.drop_time_limit()
    trial.set_gravity(True)
    trial.set_handling(trial.rules.handling)
    trial.tick(_REACTION_TICKS)
    while trial.view().pieces == pieces:
        try:
            keys = trial.keys_for(move)
        except ValueError:
            return False
        if keys in ((), (Action.HARD_DROP,)):
            return True
        drops = next((n for n, key in enumerate(keys) if key != Action.SOFT_DROP), len(keys))
        trial.tap(*keys[: drops + 1])  # a run of soft drops is one held key
        if trial.view().pieces != pieces:
            return True
        trial.tick(_TICKS_BETWEEN_PRESSES)
    return False
