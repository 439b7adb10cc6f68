"""The coach's review of a game: the moments that cost most, and any other piece."""

from dataclasses import replace
from functools import partial
from itertools import islice

from prism_stack.app.framework.navigation import ToNewGame
from prism_stack.app.framework.screen import Context, RepeatingScreen
from prism_stack.app.gameplay.modes import setup_of
from prism_stack.app.gameplay.scoreboard import finesse_figure
from prism_stack.app.inputs.events import Click, Pointing, Scroll, Slide
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.formatting import pieces_a_second
from prism_stack.app.outputs.frame import Field, Mark
from prism_stack.app.outputs.page import (
    Button,
    Card,
    Chart,
    Figure,
    Figures,
    Hint,
    Item,
    Page,
    Paragraph,
    Tone,
    chart_points,
)
from prism_stack.app.outputs.ui_events import UiEvent
from prism_stack.app.screens.practice import open_practice
from prism_stack.app.screens.replay import open_replay
from prism_stack.app.screens.replay_actions import copy_position
from prism_stack.coach.review import Finding, Review, Turn
from prism_stack.engine.view import Piece
from prism_stack.replay.errors import ReplayError
from prism_stack.replay.replay import Replay

_SLICES_A_FRAME, _SLICES_IN_A_BROWSER = 18, 8  # a browser's Python is slower
_MOMENTS = 3
_TONES: dict[str, Tone] = {"blunder": "bad", "mistake": "warning"}


class ReviewScreen(RepeatingScreen):
    """Reviews a replay a little in each frame, and shows the findings as they arrive."""

    animates_background = False

    def __init__(self, context: Context, replay: Replay, round_number: int) -> None:
        super().__init__(context)
        self._whole_replay, self._round_number = replay, round_number
        self._replay = replay.side(round_number)
        subject = f"Round {round_number + 1}" if replay.match else setup_of(replay.start).mode.name
        self.caption = f"Review · {subject}"
        self._review = Review(self._replay)
        self._work = self._review.work()
        self._done = 0.0
        self._chosen: int | None = None  # until the player picks a piece, the worst is on show
        self._charted_turns = 0
        self._heights: tuple[int, ...] = ()

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        slices = _SLICES_IN_A_BROWSER if self.services.options.in_browser else _SLICES_A_FRAME
        try:
            self._done = max([self._done, *islice(self._work, slices)])
        except ReplayError as error:
            self.navigation.close()
            self.notices.warn(str(error))

    @property
    def _moments(self) -> list[Finding]:
        return self._review.findings[:_MOMENTS]

    @property
    def _piece(self) -> int:
        return self._chosen or next((moment.piece for moment in self._moments), 1)

    @property
    def _turn(self) -> Turn | None:
        turns = self._review.turns
        return turns[self._piece - 1] if turns else None

    def key_down(self, key: str) -> None:
        means = partial(self.keys.means, key)
        pages = self.keys.step(key, Command.PREVIOUS_PAGE, Command.NEXT_PAGE)
        if step := self.keys.step(key, Command.UP, Command.DOWN):
            self._step_moment(step)
        elif step := self.keys.step(key, Command.LEFT, Command.RIGHT) + 10 * pages:
            self.repeat(key, lambda: self._go_to(self._piece + step))
        elif step := self.keys.step(key, Command.TO_START, Command.TO_END):
            self._go_to(step * len(self._review.turns))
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
            case Click(index) if index < len(items) and isinstance(item := items[index], Button):
                item.on_press()

    def _go_to(self, piece: int) -> None:
        before = self._piece
        self._chosen = max(min(piece, len(self._review.turns)), 1)
        if self._chosen != before:
            self.services.emit(UiEvent.MENU_MOVE)

    def _step_moment(self, step: int) -> None:
        if pieces := [moment.piece for moment in self._moments]:
            place = pieces.index(self._piece) + step if self._piece in pieces else min(step, 0)
            self._go_to(pieces[place % len(pieces)])

    def _play_from_here(self) -> None:
        if self._turn:
            open_practice(self.context, self._turn.before.copy())

    def _watch(self) -> None:
        whole = self._whole_replay
        earlier = sum(whole.side(number).result.pieces for number in range(self._round_number))
        open_replay(self.context, lambda: whole, from_piece=earlier + self._piece - 1)

    def _copy(self) -> None:
        if self._turn:
            copy_position(self.context, self._turn.before)

    def _new_game(self) -> None:
        self.navigation.go_to(ToNewGame(self._whole_replay))

    def page(self) -> Page:
        items: list[Item] = [Figures(self._figures()), self._chart()]
        selected = -1
        for moment in self._moments:
            selected = len(items) if moment.piece == self._piece else selected
            items.append(self._card(moment))
        if not self._moments:
            items.append(Paragraph(self._nothing_found()))
        items.append(Button("Play from here", self._play_from_here, inline=True, tone="accent"))
        actions = {
            "Watch": self._watch,
            "Copy": self._copy,
            "New game": self._new_game,
            "Back": self.navigation.close,
        }
        items += [Button(label, action, inline=True) for label, action in actions.items()]
        return Page("study", "Review", tuple(items), selected)

    def _nothing_found(self) -> str:
        if not self._review.is_done:
            return "Looking through the game..."
        return "No mistakes found." if self._review.turns else "No piece was played."

    def _figures(self) -> tuple[Figure, ...]:
        review, result = self._review, self._replay.result
        accuracy = review.accuracy
        if not review.is_done:
            first = Figure("Reviewing", f"{self._done:.0%}", tone="quiet")
        elif accuracy is None:
            first = Figure("Accuracy", "-")
        else:
            first = Figure("Accuracy", f"{accuracy}%", tone=_accuracy_tone(accuracy))
        return (
            first,
            self._outcome(),
            Figure("Pieces/s", pieces_a_second(result.pieces, result.ticks)),
            finesse_figure(review.stats),
        )

    def _outcome(self) -> Figure:
        """The mode's own figure. The time of a race that was not finished must not pass for one."""
        if match := self._whole_replay.match:
            return Figure("Sent", f"{match.rounds[self._round_number][match.options.seat].sent:,}")
        setup = setup_of(self._replay.start)
        result, record = self._replay.result, setup.main_record
        value = record.format(record.value_of(result))
        if setup.goal and not result.finished:
            return Figure("Lost at" if result.over else "Left at", value, tone="bad")
        return Figure(record.label, value)

    def _chart(self) -> Chart:
        turns = self._review.turns
        if self._charted_turns != len(turns):
            self._charted_turns = len(turns)
            self._heights = chart_points([turn.height for turn in turns], max)
        values = self._heights
        if not values:
            return Chart("Stack height", (), None, "", "")

        def point(piece: int) -> int:
            return (piece * len(values) - 1) // len(turns)

        flags = {point(f.piece): _TONES[f.grade] for f in reversed(self._review.findings)}
        low, high = str(min(values)), str(max(values))
        return Chart(
            "Stack height", values, point(self._piece), low, high, tuple(flags.items()), True
        )

    def _card(self, moment: Finding) -> Card:
        return Card(
            f"Piece {moment.piece} · {moment.grade.title()}",
            partial(self._go_to, moment.piece),
            icon=self._review.turns[moment.piece - 1].kind,
            detail=moment.reason,
            tone=_TONES[moment.grade],
        )

    def field(self) -> Field:
        rules, turn = self._replay.start.rules, self._turn
        view = (turn.before if turn else self._replay.start.game()).view()
        field = Field(rules, replace(view, piece=None, ghost=()), ())
        if not turn:
            return field
        field = field._replace(caption=f"Piece {turn.number:,} of {len(self._review.turns):,}")
        finding = next((f for f in self._review.findings if f.piece == turn.number), None)
        if not finding:  # nothing to cross out: just show where it went
            return field._replace(view=replace(field.view, piece=Piece(turn.kind, 0, turn.cells)))
        better = Mark(
            finding.better.cells, "better", "Better: hold" if finding.uses_hold else "Better"
        )
        return field._replace(marks=(Mark(turn.cells, "played", "You played"), better))

    def hints(self) -> tuple[Hint, ...]:
        hint = self.keys.hint
        return (
            hint("Moment", Command.UP, Command.DOWN),
            hint("Piece", Command.LEFT, Command.RIGHT),
            hint("Play from here", Command.CONFIRM),
            *([] if self.keys.labels_gamepad else [hint("Watch", Command.PLAY)]),
            hint("Copy", Command.COPY),
            hint("Back", Command.BACK),
        )


def _accuracy_tone(percent: int) -> Tone:
    if percent >= 80:
        return "good"
    return "warning" if percent >= 50 else "bad"
