"""The coach's words on a finding: its cause, its cost, and what the better move does."""

from collections import Counter
from typing import Literal

from prism_stack.coach.boards import cells_of, effect_of, is_tuck
from prism_stack.coach.harms import Harm, big_clear_in
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.engine.pieces import EMPTY, RUBBLE, Cells
from prism_stack.engine.placement import Placement

Habit = Literal["holes", "flat_s_z", "well", "rubble", "chain", "t_spin", "height"]
# What a list calls one finding of each kind, and what the history calls the habit.
HABIT_NAMES: dict[Habit, tuple[str, str]] = {
    "holes": ("Hole", "covering empty cells"),
    "flat_s_z": ("S or Z laid flat", "laying an S or a Z on flat ground"),
    "well": ("Blocked well", "blocking your well"),
    "rubble": ("Covered grey row", "covering the gap in a grey row"),
    "chain": ("Broken chain", "breaking your back-to-back chain"),
    "t_spin": ("Unused T-slot", "passing over T-spins"),
    "height": ("Stacked too high", "stacking too high"),
}
_ROWS_IN_A_WELL = 3


def cause(harm: Harm) -> tuple[Habit, str]:
    turn, piece = harm.turn, f"The {harm.turn.lock.kind}"
    match harm.kind:
        case "cover":
            return _cause_of_cover(harm)
        case "chain":
            big_clear = big_clear_in(turn.before)
            ready = "a T-spin" if big_clear and big_clear.kind == "T" else "a quad"
            cleared = counted(turn.rows_cleared, "row")
            return "chain", f"{piece} cleared {cleared} while {ready} was ready."
        case "t_spin":
            return "t_spin", f"{piece} passed over an open T-slot."
        case "slide":
            height = counted(turn.effect.stack_height, "row")
            return "height", f"{piece} left the stack {height} high."
        case "top_out":
            return "height", f"{piece} left no room at the top."


def _cause_of_cover(harm: Harm) -> tuple[Habit, str]:
    lock, view, covered = harm.turn.lock, harm.turn.before.view(), _covered_by(harm)
    rows = dict(enumerate(view.hidden_rows + view.rows, -len(view.hidden_rows)))
    last_gaps = [(x, y) for x, y in covered if rows[y].count(EMPTY) == 1]
    piece, place = f"The {lock.kind}", _columns(covered)

    if grey_gaps := tuple((x, y) for x, y in last_gaps if RUBBLE in rows[y]):
        return "rubble", f"{piece} covered the gap in a grey row, in {_columns(grey_gaps[:1])}."
    ready = max(Counter(x for x, _ in last_gaps).values(), default=0)
    if ready >= _ROWS_IN_A_WELL:
        return "well", f"{piece} blocked your well, with {ready} rows ready to clear."
    if len(covered) == 1:
        (_, top), (_, bottom), (_, hole_y) = lock.cells[0], lock.cells[-1], covered[0]
        is_lying_down = bottom == top + 1
        if lock.kind in "SZ" and is_lying_down and hole_y == bottom:
            return "flat_s_z", f"{piece} lay on flat ground, and left a hole in {place}."
        return "holes", f"{piece} covered a hole in {place}."
    if len({x for x, _ in covered}) == 1:
        return "holes", f"{piece} roofed a gap {len(covered)} cells deep in {place}."
    return "holes", f"{piece} hung over {len(covered)} empty cells in {place}."


def summary(harm: Harm, habit: Habit) -> str:
    """Name a finding so that a list tells it from others of its kind."""
    if habit != "holes":
        return HABIT_NAMES[habit][0]
    covered = _covered_by(harm)
    what = "Hole" if len(covered) == 1 else f"{len(covered)} holes"
    return f"{what} under {harm.turn.lock.kind}"


def _covered_by(harm: Harm) -> Cells:
    return cells_of(harm.turn.before.search_state().grid, harm.turn.effect.covered)


def cost(harm: Harm) -> str:
    pieces = counted(harm.pieces, "piece")
    ticks = harm.until.after.view().ticks - harm.turn.after.view().ticks
    seconds = round(ticks / TICKS_PER_SECOND)
    took = f"{pieces}, about {counted(seconds, 'second')}" if seconds else pieces
    # Cells in one column have just been called a gap or a well.
    is_plural = len({x for x, _ in _covered_by(harm)}) > 1 and cause(harm)[0] == "holes"
    subject, was, it = ("They", "were", "them") if is_plural else ("It", "was", "it")
    match harm.kind:
        case "cover" if harm.cover and harm.cover.opened_by:
            work = f"Digging {it} out" if harm.cover.was_dug_out else f"Filling {it} from the side"
            return f"{work} took {took}."
        case "cover" if harm.until.loses:
            return f"{subject} {was} never dug out, and you topped out {pieces} later."
        case "cover":
            return f"{subject} stayed covered for the last {pieces}."
        case "chain":
            return "That ended your back-to-back chain."
        case "t_spin":
            return "The slot was never used."
        case "slide":
            return f"It never came back down, and you topped out {pieces} later."
        case "top_out":
            return "That ended the game."


def advice(harm: Harm, better: Placement) -> str:
    state = harm.turn.before.search_state()
    effect = effect_of(state.grid, state.board, better)
    results = []
    if harm.kind == "cover":
        covered = effect.covered.bit_count()
        results.append(f"covers only {counted(covered, 'cell')}" if covered else "covers nothing")
    elif harm.kind == "chain":
        results.append("keeps the chain")
    elif harm.kind == "top_out":
        results.append("keeps the game going")
    if effect.cleared_rows:
        results.append(f"clears {counted(len(effect.cleared_rows), 'row')}")
    if harm.kind == "slide":
        results.append(f"leaves it {counted(effect.stack_height, 'row')} high")
    piece = f"The {better.kind}"
    if better.kind != state.pose.kind:
        piece += f" (hold the {state.pose.kind} first)"
    way = "in"
    if better.spin != "none":
        way = "spun into"
    elif is_tuck(state.grid, state.board, better):
        way = "tucked into"
    return f"{piece}, {way} {_columns(better.cells)}, {' and '.join(results)}."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def _columns(cells: Cells) -> str:
    """Name the columns that some cells span, counting from 1 at the left."""
    first, last = min(x for x, _ in cells) + 1, max(x for x, _ in cells) + 1
    if first == last:
        return f"column {first}"
    return f"columns {first} {'and' if last == first + 1 else 'to'} {last}"
