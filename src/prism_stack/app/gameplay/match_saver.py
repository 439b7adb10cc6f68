"""Saves a match while it is played, and files it and its result when it ends."""

from prism_stack.app.framework.services import Services
from prism_stack.app.gameplay.autosaver import SAVE_EVERY_US, is_playable
from prism_stack.app.gameplay.ladder_records import count_match
from prism_stack.app.gameplay.match_session import MatchSession
from prism_stack.replay.recorder import new_id_and_date
from prism_stack.replay.replay import Replay
from prism_stack.storage.replay_files import belongs_in_history


class MatchSaver:
    """A match is never continued. It is saved only so that a crash leaves it in the history.

    A match between bots is not saved at all.
    """

    def __init__(self, services: Services, session: MatchSession) -> None:
        self._services, self._session = services, session
        self._id, self._date = new_id_and_date()
        self._unsaved_us = 0
        self._is_closed = not any(seat.is_person for seat in session.seats)
        self.is_first_win = False  # whether the player has just beaten this bot for the first time

    def replay(self) -> Replay:
        return Replay.of_match(self._session.recorded(), self._id, self._date)

    def advance(self, elapsed_us: int) -> None:
        self._unsaved_us += elapsed_us
        if self._session.is_decided:
            self.close()
        elif self._unsaved_us >= SAVE_EVERY_US:
            self.save()

    def save(self) -> None:
        self._unsaved_us = 0
        if not self._is_closed and belongs_in_history(replay := self.replay()):
            self._services.archive.save_game(replay)

    def close(self) -> None:
        """The match has ended, or has been left."""
        if self._is_closed:
            return
        self._is_closed = True
        replay, services = self.replay(), self._services
        if services.frame_failed and not is_playable(replay):
            return
        services.archive.add_to_history(replay)
        services.archive.discard_saved_game(replay)
        self.is_first_win = count_match(services.profile, self._session.recorded())
