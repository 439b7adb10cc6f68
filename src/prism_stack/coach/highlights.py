"""The coach's praise: the best moments of a game, and the openers that it knows by name."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from prism_stack.coach.covered_cells import Cover
from prism_stack.coach.turns import Turn, name_of_clear
from prism_stack.engine.pieces import EMPTY

_MOST_HIGHLIGHTS, _MOST_OF_ONE_NAME = 6, 2
_LEAST_COMBO = 4  # clears in a row
_LEAST_CHAIN = 3
_LEAST_CLEAN_RUN = 20
_LEAST_WELL_FOR_A_RECOVERY = 7  # in rows; in a lower well every stack is near the top
_OPENER_COLUMNS = (2, 7)  # of the T's stem in TKI and the DT cannon, and in their mirror images


class Highlight(NamedTuple):
    """A good moment. Those with more `merit` are listed first."""

    piece: int  # the number of the turn, from 1
    name: str
    reason: str
    merit: float


def highlights_of(turns: Sequence[Turn], covers: Sequence[Cover]) -> list[Highlight]:
    """Return the best few, with one for a piece and not too many of one kind."""
    opener = opener_in(turns)
    found = [opener] if opener else []
    found += [*_clears(turns), *_runs(turns), *_recoveries(turns), *_clean_run(turns, covers)]
    best: list[Highlight] = []
    for each in sorted(found, key=lambda highlight: -highlight.merit):
        is_repeat = sum(other.name == each.name for other in best) >= _MOST_OF_ONE_NAME
        if not is_repeat and all(other.piece != each.piece for other in best):
            best.append(each)
            if len(best) == _MOST_HIGHLIGHTS:
                break
    return best


def opener_in(turns: Sequence[Turn]) -> Highlight | None:
    """Recognise an opener by the first clears of a game that began on an empty board."""
    if not turns or "".join(turns[0].before.view().rows).strip(EMPTY):
        return None
    if len(turns) >= 10 and turns[9].is_perfect_clear:
        reason = "A perfect-clear opener: your first 10 pieces left the board empty."
        return Highlight(10, "Perfect-clear opener", reason, 100)
    clears = [turn for turn in turns[:24] if turn.clear]
    if not clears or not _is_t_spin(clears[0], rows=2):
        return None
    first, floor = clears[0], turns[0].before.rules.well.height - 1
    stem_x, stem_y = first.lock.cells[-1]
    if stem_x not in _OPENER_COLUMNS:
        return None
    i_lies_in_the_middle = first.before.view().rows[floor][3:7] == "IIII"
    if first.number <= 8 and stem_y == floor and i_lies_in_the_middle:
        reason = f"The TKI opener: a T-spin double within your first {first.number} pieces."
        return Highlight(first.number, "TKI opener", reason, 100)
    if stem_y == floor - 1 and len(clears) > 1 and _is_t_spin(clears[1], rows=3):
        reason = "The DT cannon opener: a T-spin double, and then a T-spin triple."
        return Highlight(clears[1].number, "DT cannon", reason, 100)
    return None


def _is_t_spin(turn: Turn, rows: int) -> bool:
    return turn.lock.spin == "full" and turn.rows_cleared == rows


def _clears(turns: Iterable[Turn]) -> Iterator[Highlight]:
    for turn in turns:
        rows = turn.rows_cleared
        if turn.is_perfect_clear:
            yield Highlight(turn.number, "Perfect clear", "A perfect clear: not a cell left.", 50)
        elif rows and turn.lock.spin == "full":
            name = name_of_clear(rows, turn.lock.spin)
            yield Highlight(turn.number, name, f"A {name}, turned in under the stack.", 6 * rows)
        elif rows == 4:
            yield Highlight(turn.number, "Quad", "A quad: four rows with one piece.", 10)


def _runs(turns: Sequence[Turn]) -> Iterator[Highlight]:
    """Yield each long combo and each long back-to-back chain, at its last clear."""
    clears = [(turn, turn.after.view()) for turn in turns if turn.clear]
    for index, (turn, view) in enumerate(clears):
        later = clears[index + 1][1] if index + 1 < len(clears) else None
        if view.combo >= _LEAST_COMBO and not (later and later.combo > view.combo):
            reason = f"A combo: {view.combo} pieces in a row each cleared something."
            yield Highlight(turn.number, "Combo", reason, 3 * view.combo)
        chain = view.back_to_back
        if chain >= _LEAST_CHAIN and not (later and later.back_to_back):
            reason = f"Back-to-back: {chain} big clears, with no small one between them."
            yield Highlight(turn.number, "Back-to-back", reason, 5 * chain)


def _recoveries(turns: Sequence[Turn]) -> Iterator[Highlight]:
    peak = 0
    for turn in turns:
        well_height = turn.before.rules.well.height
        peak = max(peak, turn.height)
        if turn.height <= well_height // 3:
            if well_height >= _LEAST_WELL_FOR_A_RECOVERY and peak >= well_height * 4 // 5:
                reason = (
                    f"A recovery: you brought the stack down from {peak} rows to {turn.height}."
                )
                yield Highlight(turn.number, "Recovery", reason, peak)
            peak = 0


def _clean_run(turns: Sequence[Turn], covers: Iterable[Cover]) -> Iterator[Highlight]:
    """Yield the longest run of pieces that covered nothing, if it is long enough to mention."""
    breaks = [0, *(cover.turn.number for cover in covers), len(turns) + 1]
    length, end = max((later - earlier - 1, later - 1) for earlier, later in pairwise(breaks))
    if length < _LEAST_CLEAN_RUN:
        return
    last = turns[end - 1]
    if last.height <= last.before.rules.well.height * 3 // 4:  # a tower is not worth praise
        reason = f"Clean stacking: {length:,} pieces in a row covered no cell."
        yield Highlight(end, "Clean stacking", reason, min(length / 4, 20))
