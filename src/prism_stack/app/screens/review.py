"""The coach's review of a game: its mistakes, its best moments, and any other piece."""

from functools import partial
from itertools import islice

from prism_stack.app.framework.menu import step_through
from prism_stack.app.framework.navigation import ToNewGame
from prism_stack.app.framework.screen import Context, RepeatingScreen
from prism_stack.app.gameplay import explanations
from prism_stack.app.gameplay.key_words import press_in_words, presses_in_words
from prism_stack.app.gameplay.modes import setup_of
from prism_stack.app.gameplay.moments import (
    GRADE_TONES,
    Moment,
    MomentList,
    accuracy_figure,
    moment_lists,
    plain_moment,
)
from prism_stack.app.gameplay.move_demo import MoveDemo
from prism_stack.app.gameplay.move_pictures import move_field, stack_field
from prism_stack.app.gameplay.scoreboard import finesse_figure
from prism_stack.app.inputs.events import Click, Pointing, Scroll, Slide
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.formatting import pieces_a_second
from prism_stack.app.outputs.frame import Field
from prism_stack.app.outputs.page import (
    Button,
    Chart,
    Figure,
    Figures,
    Hint,
    Item,
    Listing,
    Note,
    Page,
    Paragraph,
    Tab,
    chart_points,
)
from prism_stack.app.outputs.ui_events import UiEvent
from prism_stack.app.screens.practice import open_practice
from prism_stack.app.screens.replay import open_replay
from prism_stack.app.screens.replay_actions import copy_position
from prism_stack.coach.findings import Finding
from prism_stack.coach.review import Review
from prism_stack.coach.turns import Turn
from prism_stack.replay.errors import ReplayError
from prism_stack.replay.replay import Replay

_SLICES_A_FRAME, _SLICES_IN_A_BROWSER = 18, 8  # a browser's Python is slower
_ROWS = 3
_NOTE_LINES = 5
_FIRST_TAB_ON_TIME = 2  # after Mistakes and Best


class ReviewScreen(RepeatingScreen):
    """Reviews a replay a little in each frame. The findings come all at once, and then stay."""

    animates_background = False

    def __init__(self, context: Context, replay: Replay, round_number: int) -> None:
        super().__init__(context)
        self._whole_replay = replay
        self._sides = _sides_to_review(replay)
        self._tab = 0
        self._begin((round_number, replay.match.options.seat if replay.match else 0))

    def _begin(self, side: tuple[int, int]) -> None:
        self._side, self._replay = side, self._whole_replay.side(*side)
        self.caption = f"Review · {self._subject()}"
        self._review = Review(self._replay)
        self._work = self._review.work()
        self._done = 0.0
        self._piece = 1
        self._demo: MoveDemo | None = None
        self._chart = Chart("Stack height", (), None, "", "", steps=True)
        self._lists = self._moment_lists()

    def _subject(self) -> str:
        if not (match := self._whole_replay.match):
            return setup_of(self._replay.start).mode.name
        round_number, seat = self._side
        name = match.options.players[seat].name
        return f"Round {round_number + 1}" + ("" if name == "You" else f" · {name}")

    def _moment_lists(self) -> list[MomentList]:
        return moment_lists(self.services, self._review, self._replay.start.goal is not None)

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        if self._demo:
            self._demo.advance(elapsed_us)
        if self._review.is_done:
            return
        slices = _SLICES_IN_A_BROWSER if self.services.options.in_browser else _SLICES_A_FRAME
        try:
            self._done = max([self._done, *islice(self._work, slices)])
        except ReplayError as error:
            self.navigation.close()
            self.notices.warn(str(error))
        if self._review.is_done:
            self._lists, self._chart = self._moment_lists(), _height_chart(self._review)
            self._open_tab(1 if self._review.highlights and not self._review.findings else 0)

    @property
    def _moments(self) -> list[Moment]:
        return self._lists[self._tab].moments

    @property
    def _place(self) -> int | None:
        """The place in the open list of the piece on show, if it has one."""
        return next((n for n, each in enumerate(self._moments) if each.piece == self._piece), None)

    @property
    def _turn(self) -> Turn | None:
        review = self._review
        return review.turns[self._piece - 1] if review.is_done and review.turns else None

    @property
    def _finding(self) -> Finding | None:
        """The lists on time are about the keys, so a better place would be beside their point."""
        if self._tab >= _FIRST_TAB_ON_TIME and self._place is not None:
            return None
        return next((each for each in self._review.findings if each.piece == self._piece), None)

    # Input.

    def key_down(self, key: str) -> None:
        means = partial(self.keys.means, key)
        if step := self.keys.step(key, Command.UP, Command.DOWN):
            self._step_moment(step)
        elif step := self.keys.step(key, Command.LEFT, Command.RIGHT):
            self.repeat(key, lambda: self._go_to(self._piece + step))
        elif step := self.keys.step(key, Command.PREVIOUS_PAGE, Command.NEXT_PAGE) + means(
            Command.NEXT_TAB
        ):
            self._open_tab((self._tab + step) % len(self._lists))
        elif step := self.keys.step(key, Command.TO_START, Command.TO_END):
            self._go_to(step * len(self._review.turns))
        elif means(Command.SHOW_ME):
            self._show_better()
        elif means(Command.NEXT_ROUND):
            self._next_side()
        elif means(Command.CONFIRM) or means(Command.PLAY_FROM_HERE):
            self._play_from_here()
        elif means(Command.PLAY):
            self._watch()
        elif means(Command.COPY):
            self._copy()
        elif means(Command.BACK):
            self.navigation.close()
        elif means(Command.RESTART):
            self._new_game()

    def point(self, pointing: Pointing) -> None:
        items = self.page().items
        match pointing:
            case Slide(_, fraction):
                self._go_to(1 + round(fraction * (len(self._review.turns) - 1)))
            case Scroll(rows):
                self._go_to(self._piece + rows)
            case Click(index, row) if 0 <= index < len(items):
                item = items[index]
                if isinstance(item, Button | Tab):
                    item.on_press()
                elif isinstance(item, Listing) and 0 < row <= len(item.rows):
                    self._go_to(self._moments[self._first_row() + row - 1].piece)

    def _go_to(self, piece: int) -> None:
        piece = max(min(piece, len(self._review.turns)), 1)
        if self._review.is_done and piece != self._piece:
            self._piece, self._demo = piece, None
            self.services.emit(UiEvent.MENU_MOVE)

    def _open_tab(self, index: int) -> None:
        self._tab, self._demo = index, None
        if self._moments:
            self._piece = self._moments[0].piece

    def _step_moment(self, step: int) -> None:
        if moments := self._moments:
            place = min(step, 0) if self._place is None else self._place + step
            self._go_to(moments[place % len(moments)].piece)

    def _show_better(self) -> None:
        """Play the better move, or else the same move with no key wasted."""
        if turn := self._turn:
            move = self._finding.better if self._finding else turn.lock
            if move in turn.before.placements(hold=True):
                self._demo = MoveDemo(turn.before, [move], self.services.emit, with_finesse=True)

    def _next_side(self) -> None:
        if len(self._sides) > 1:
            self._begin(step_through(self._sides, self._side, 1))

    def _play_from_here(self) -> None:
        if self._turn:
            open_practice(self.context, self._turn.before.copy())

    def _watch(self) -> None:
        """The viewer counts the recording player's pieces, through all the rounds."""
        whole, (round_number, _) = self._whole_replay, self._side
        earlier = sum(whole.side(number).result.pieces for number in range(round_number))
        in_round = min(self._piece - 1, max(whole.side(round_number).result.pieces - 1, 0))
        open_replay(self.context, lambda: whole, from_piece=earlier + in_round)

    def _copy(self) -> None:
        if self._turn:
            copy_position(self.context, self._turn.before)

    def _new_game(self) -> None:
        self.navigation.go_to(ToNewGame(self._whole_replay))

    # What is shown.

    def page(self) -> Page:
        is_too_short = self._review.is_done and self._review.is_too_short
        items: list[Item] = [
            Figures(self._figures()),
            self._note(),
            *(
                Tab(each.name, index == self._tab, partial(self._open_tab, index))
                for index, each in enumerate(self._lists)
            ),
            self._listing(),
            self._marked_chart(),
            Paragraph(explanations.TOO_SHORT if is_too_short else explanations.ACCURACY, lines=2),
            Button("Show me", self._show_better, inline=True, enabled=bool(self._turn)),
            Button("Play from here", self._play_from_here, inline=True, tone="accent"),
        ]
        actions = {
            **({"Next round": self._next_side} if len(self._sides) > 1 else {}),
            "Replay": self._watch,
            "Copy": self._copy,
            "New game": self._new_game,
            "Back": self.navigation.close,
        }
        items += [Button(label, action, inline=True) for label, action in actions.items()]
        return Page("study", "Review", tuple(items))

    def _note(self) -> Note:
        if not (turn := self._turn):
            title = "No piece was played" if self._review.is_done else "Reviewing"
            return Note("", title, "", lines=_NOTE_LINES)
        # A mistake or a best moment has its words on show whichever list is open.
        known = (*self._moments, *self._lists[0].moments, *self._lists[1].moments)
        moment = next((each for each in known if each.piece == turn.number), plain_moment(turn))
        label, text = f"Piece {turn.number:,} of {len(self._review.turns):,}", moment.text
        if self._demo:
            keys = presses_in_words(self.services, self._demo.presses)
            what = self._finding.advice if self._finding else "Your move, with no key wasted."
            text = f"{what} Keys: {keys}."
        return Note(label, moment.name, text, tone=moment.tone, lines=_NOTE_LINES)

    def _first_row(self) -> int:
        """Keep the chosen row in the middle, so that a finger can reach its neighbours."""
        return max(min((self._place or 0) - 1, len(self._moments) - _ROWS), 0)

    def _listing(self) -> Listing:
        first, place, count = self._first_row(), self._place, len(self._moments)
        rows = tuple(
            (f"{each.piece:,}: {each.name}", each.value)
            for each in self._moments[first : first + _ROWS]
        )
        heading = "Piece", f"{count:,} in all" if place is None else f"{place + 1:,} of {count:,}"
        chosen = None if place is None else place - first
        when_empty = self._lists[self._tab].when_empty if self._review.is_done else ""
        return Listing(heading, rows, _ROWS, chosen, when_empty, has_more=count > _ROWS)

    def _marked_chart(self) -> Chart:
        return self._chart._replace(marked=_point_of(self._piece, self._chart, self._review))

    def _figures(self) -> tuple[Figure, ...]:
        review, result = self._review, self._replay.result
        progress = Figure("Reviewing", f"{self._done:.0%}", tone="quiet")
        return (
            accuracy_figure(review) if review.is_done else progress,
            self._outcome(),
            Figure("Pieces/s", pieces_a_second(result.pieces, result.ticks)),
            finesse_figure(review.stats),
        )

    def _outcome(self) -> Figure:
        """The mode's own figure. The time of a race that was not finished must not pass for one."""
        if match := self._whole_replay.match:
            round_number, seat = self._side
            return Figure("Sent", f"{match.rounds[round_number][seat].sent:,}")
        setup = setup_of(self._replay.start)
        result, record = self._replay.result, setup.main_record
        value = record.format(record.value_of(result))
        if setup.goal and not result.finished:
            return Figure("Lost at" if result.over else "Left at", value, tone="bad")
        return Figure(record.label, value)

    def field(self) -> Field:
        if not (turn := self._turn):
            empty = stack_field(self._replay.start.game(), "")
            return empty._replace(beside=empty)
        if self._demo and not self._demo.is_done:
            press = self._demo.pressing
            caption = press_in_words(self.services, press) if press else "Better"
            other = self._demo.session.field()._replace(caption=caption)
        elif self._finding:
            other = move_field(turn.before, self._finding.better, "Better")
        else:
            other = stack_field(turn.after, "Afterwards")
        return move_field(turn.before, turn.lock, "You played")._replace(beside=other)

    def hints(self) -> tuple[Hint, ...]:
        hint = self.keys.hint
        return (
            hint("Moment", Command.UP, Command.DOWN),
            hint("Piece", Command.LEFT, Command.RIGHT),
            hint("List", Command.NEXT_PAGE),
            hint("Show me", Command.SHOW_ME),
            hint("Play from here", Command.CONFIRM),
            *([hint("Round", Command.NEXT_ROUND)] if len(self._sides) > 1 else []),
            *([] if self.keys.labels_gamepad else [hint("Replay", Command.PLAY)]),
            hint("Copy", Command.COPY),
            hint("Back", Command.BACK),
        )


def _sides_to_review(replay: Replay) -> list[tuple[int, int]]:
    """Return each round and seat that a person played, or that the recording player did."""
    if not replay.match:
        return [(0, 0)]
    options = replay.match.options
    seats = [n for n, player in enumerate(options.players) if not player.bot or n == options.seat]
    return [(round_number, seat) for round_number in range(replay.round_count) for seat in seats]


def _height_chart(review: Review) -> Chart:
    heights = chart_points([turn.height for turn in review.turns], max)
    low, high = (str(pick(heights)) if heights else "" for pick in (min, max))
    chart = Chart("Stack height", heights, None, low, high, steps=True)
    marks = [(each.piece, GRADE_TONES[each.grade]) for each in review.findings]
    marks += [(each.piece, "good") for each in review.highlights]
    # Where several share a point, the worst finding shows.
    flags = {_point_of(piece, chart, review) or 0: tone for piece, tone in reversed(marks)}
    return chart._replace(flags=tuple(flags.items()))


def _point_of(piece: int, chart: Chart, review: Review) -> int | None:
    return (piece * len(chart.values) - 1) // len(review.turns) if chart.values else None
