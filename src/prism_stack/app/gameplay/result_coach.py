"""The coach's card on a result screen. It reviews the game a little in each frame, unasked."""

from collections.abc import Iterator
from contextlib import suppress

from prism_stack.app.framework.clock import work_for
from prism_stack.app.framework.services import Services
from prism_stack.app.gameplay.moments import accuracy_figure
from prism_stack.app.gameplay.move_pictures import BLANK_DIAGRAM, move_diagram
from prism_stack.app.outputs.page import Figure, Note
from prism_stack.coach.review import Review
from prism_stack.learn.puzzles import puzzles_from
from prism_stack.replay.errors import ReplayError
from prism_stack.replay.replay import Replay
from prism_stack.storage.learn_file import LearnState

_SECONDS_A_FRAME = 0.003


class ResultCoach:
    """Shows the moment that cost most or, in a game without one, the best moment."""

    def __init__(self, replay: Replay, services: Services) -> None:
        """For a match, it reviews the recording player's last round."""
        self.review = Review(replay.side(replay.round_count - 1))
        label = f"Coach · round {replay.round_count}" if replay.match else "From the coach"
        self.note = Note(label, "Reviewing", "", BLANK_DIAGRAM, lines=3)
        self._services = services
        self._work = self._write_note()

    @property
    def accuracy(self) -> Figure:
        return accuracy_figure(self.review)

    def advance(self) -> None:
        work_for(_SECONDS_A_FRAME, self._work, self._services.options.clock)

    def _write_note(self) -> Iterator[float]:
        review = self.review
        with suppress(ReplayError):  # only a fault of ours could spoil a log that was just made
            yield from review.work()
        if review.findings:
            piece, text = review.findings[0].piece, review.findings[0].reason
            title = f"Piece {piece:,} cost you most"
            if add_puzzles(self._services, review):
                text += " Kept as a puzzle."
        elif review.highlights:
            piece, text = review.highlights[0].piece, review.highlights[0].reason
            title = f"Piece {piece:,} was your best"
        else:
            piece, text = len(review.turns), ""
            title = "Too short to judge" if review.is_too_short else "No mistakes found"
        self.note = self.note._replace(title=title, text=text)
        if piece:
            turn = review.turns[piece - 1]
            self.note = self.note._replace(diagram=move_diagram(turn.before, turn.lock))


def add_puzzles(services: Services, review: Review) -> bool:
    """Keep a review's clear findings as puzzles. Tell whether its top one is among them."""
    puzzles = puzzles_from(review, services.options.today())
    services.learning.add(LearnState(puzzles=puzzles))
    kept = [each for key, each in puzzles.items() if key in services.learning.state.puzzles]
    return any(each.reason == review.findings[0].reason for each in kept)
