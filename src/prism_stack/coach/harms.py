"""The harm that a game itself shows, before anyone asks whether it could have been avoided."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from prism_stack.bot.weights import aim_of
from prism_stack.coach.boards import effect_of, holes_in, t_slots
from prism_stack.coach.covered_cells import Cover
from prism_stack.coach.highlights import opener_in
from prism_stack.coach.turns import Turn
from prism_stack.engine.game import Game
from prism_stack.engine.placement import Placement

LEAST_PIECES_COVERED = 5  # cells that are open again sooner than this did no harm
_PIECES_FOR_A_SETUP = 15  # a perfect clear of six rows takes this many
_PIECES_TO_USE_A_SLOT = 14  # the next T is never further off in a bag of seven
_SLIDE_TURNS_TRIED = 12

HarmKind = Literal["cover", "chain", "t_spin", "slide", "top_out"]


class Harm(NamedTuple):
    """Something that went wrong at a turn."""

    kind: HarmKind
    turn: Turn
    until: Turn  # the last turn that suffered from it
    cover: Cover | None = None

    @property
    def pieces(self) -> int:
        return self.until.number - self.turn.number


def lasting_covers(turns: Sequence[Turn], covers: Iterable[Cover]) -> Iterator[Harm]:
    """Yield the cells that stayed covered, unless they were covered for a purpose."""
    opener = opener_in(turns)
    for cover in covers:
        harm = Harm("cover", cover.turn, cover.opened_by or turns[-1], cover)
        is_in_opener = opener is not None and harm.until.number <= opener.piece
        if harm.pieces < LEAST_PIECES_COVERED or is_in_opener:
            continue
        if not (_was_a_setup(turns, cover) or _is_above_the_finish(turns, cover)):
            yield harm


def _was_a_setup(turns: Sequence[Turn], cover: Cover) -> bool:
    """Tell whether the cells were covered to build a T-spin or a perfect clear."""
    start, opened_by = cover.turn.number, cover.opened_by
    following = turns[start : start + _PIECES_FOR_A_SETUP]
    if cover.held_a_t_spin or any(turn.is_perfect_clear for turn in following):
        return True
    if opened_by is None:  # the game may have stopped while the slot was waiting for its T
        end = turns[-1].after.search_state()
        is_recent = len(following) <= _PIECES_TO_USE_A_SLOT and not turns[-1].loses
        awaits_its_t = bool(t_slots(end.grid, end.board) & cover.still_covered)
        return is_recent and (awaits_its_t or any(turn.is_t_spin_clear for turn in following))
    # A T-spin may clear the roof away, or need a piece that is first tucked under it.
    if cover.was_dug_out:
        return opened_by.is_t_spin_clear and opened_by in following
    around_the_tuck = turns[start : opened_by.number + _PIECES_FOR_A_SETUP]
    is_soon = opened_by.number - start <= _PIECES_FOR_A_SETUP
    return is_soon and any(turn.is_t_spin_clear for turn in around_the_tuck)


def _is_above_the_finish(turns: Sequence[Turn], cover: Cover) -> bool:
    """Tell whether a race for lines was won without ever needing the rows of these cells."""
    state = cover.turn.before.search_state()
    if aim_of(state.rules, state.goal) != "lines" or not turns[-1].after.view().finished:
        return False
    covered = cover.turn.effect.covered
    finish = state.grid.well.height - (state.remaining or 0)
    return finish > 0 and not covered & ~state.grid.cells_above(finish)


def wasted_chances(turns: Sequence[Turn]) -> Iterator[Harm]:
    """Yield each broken chain and each T-slot that was passed over and then never used."""
    state = turns[0].before.search_state()
    if aim_of(state.rules, state.goal) != "score" or not state.rules.scoring.has_spins:
        return
    for turn in turns:
        if turn.clear and _broke_a_chain_for_nothing(turns, turn):
            yield Harm("chain", turn, turn)
        elif turn.lock.kind == "T" and turn.lock.spin == "none" and _wasted_a_slot(turns, turn):
            yield Harm("t_spin", turn, turn)


def _broke_a_chain_for_nothing(turns: Sequence[Turn], turn: Turn) -> bool:
    """A small clear has a purpose if it digs, lowers a high stack, or is part of a combo."""
    before, after = turn.before.search_state(), turn.after.search_state()
    if not before.back_to_back or after.back_to_back or before.incoming:
        return False
    grid, following = before.grid, turns[turn.number : turn.number + _PIECES_FOR_A_SETUP]
    digs = holes_in(grid, after.board).bit_count() < holes_in(grid, before.board).bit_count()
    is_high = grid.stack_height(before.board) > grid.well.height // 2
    is_in_combo = before.combo > 0 or any(each.clear for each in following[:1])
    leads_to_perfect_clear = any(each.is_perfect_clear for each in (turn, *following))
    has_purpose = digs or is_high or is_in_combo or leads_to_perfect_clear
    return not has_purpose and big_clear_in(turn.before) is not None


def big_clear_in(game: Game) -> Placement | None:
    """Return a quad or a T-spin clear that can be made now, with hold or without."""
    state = game.search_state()
    for move in game.placements(hold=True):
        rows = len(effect_of(state.grid, state.board, move).cleared_rows)
        if rows == 4 or (rows and move.spin == "full"):
            return move
    return None


def _wasted_a_slot(turns: Sequence[Turn], turn: Turn) -> bool:
    following = turns[turn.number : turn.number + _PIECES_TO_USE_A_SLOT]
    if any(each.is_t_spin_clear or each.is_perfect_clear for each in following):
        return False
    last = following[-1] if following else turn
    before, end = turn.before.search_state(), last.after.search_state()
    if not (holes_in(before.grid, before.board) and t_slots(before.grid, before.board)):
        return False
    return not t_slots(end.grid, end.board)


def start_of_the_slide(turns: Sequence[Turn]) -> list[Harm]:
    """Return the first turns that raised a lost game's stack, once it stayed over half the well.

    A turn counts as raising it if it passed over a clear.
    """
    last = turns[-1]
    if not last.loses:
        return []
    half = last.before.rules.well.height // 2
    start = next((turn.number for turn in reversed(turns) if turn.height <= half), 0)
    raising = filter(_raised_the_stack, turns[start:-1])
    return [Harm("slide", turn, last) for turn in islice(raising, _SLIDE_TURNS_TRIED)]


def _raised_the_stack(turn: Turn) -> bool:
    state = turn.before.search_state()
    if turn.height > state.grid.stack_height(state.board):
        return True
    moves = turn.before.placements(hold=True)
    most_rows = max(len(effect_of(state.grid, state.board, move).cleared_rows) for move in moves)
    return most_rows > turn.rows_cleared
