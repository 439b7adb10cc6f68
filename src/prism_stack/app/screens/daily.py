"""The daily challenge: its calendar, its game and its result."""

from calendar import monthcalendar
from datetime import date
from functools import partial

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context
from prism_stack.app.framework.services import Services
from prism_stack.app.gameplay.autosaver import Autosaver
from prism_stack.app.gameplay.medals import medal_for, medal_progress
from prism_stack.app.gameplay.modes import daily_setup
from prism_stack.app.outputs.frame import Copy
from prism_stack.app.outputs.medal import Medal
from prism_stack.app.outputs.page import (
    Award,
    Button,
    Calendar,
    CalendarDay,
    Choice,
    Figure,
    Figures,
    Note,
    Page,
)
from prism_stack.app.screens.give_up import GiveUpQuestion
from prism_stack.app.screens.play import PlayScreen
from prism_stack.app.screens.result import ResultScreen
from prism_stack.coach.sentences import counted
from prism_stack.learn.daily import challenge_on, longest_run, run_of_days, seed_on
from prism_stack.storage.learn_file import DailyTry, LearnState

_ONLY_THE_FIRST = "Only the day's first try counts. This one was practice."


class DailyScreen(Menu):
    """Today's challenge, beside the run of days and over a month of medals."""

    caption, tint = "Daily", "O"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._months_back = 0
        self._chosen = 1  # Play, which comes after the month

    def compose(self) -> Page:
        today, tries = self.services.options.today(), self.services.learning.state.daily
        challenge, attempt = challenge_on(today), tries.get(str(today))
        setup = daily_setup(challenge)
        rule = (
            "Further tries are practice."
            if attempt
            else "Your first try counts, from its first piece."
        )
        month = self._month(today)
        run = Figure(
            "Days in a row", str(run_of_days(tries, today)), f"Longest {longest_run(tries):,}"
        )
        share = Button("Share", partial(_share, self.services, today), True, enabled=bool(attempt))
        return Page(
            "result",
            "Daily",
            (
                Note(f"{today:%A} {today}", challenge.name, f"{challenge.task} {rule}"),
                Choice(
                    "Month", f"{month:%B} {month.year}", self._step_month, widest="September 2026"
                ),
                _calendar(month, today, tries),
                Button(
                    "Play again" if attempt else "Play", partial(play_daily, self.context), True
                ),
                share,
                Button("Back", self.back, inline=True),
            ),
            aside=(
                Award(
                    _medal_of(attempt), _outcome(today, attempt) if attempt else "Not played yet"
                ),
                Figures((run,)),
                *medal_progress(setup, attempt.result if attempt else 0),
            ),
        )

    def _month(self, today: date) -> date:
        year, month = divmod(today.year * 12 + today.month - 1 - self._months_back, 12)
        return date(min(max(year, date.min.year), date.max.year), month + 1, 1)

    def _step_month(self, step: int) -> None:
        self._months_back -= step


def _calendar(month: date, today: date, tries: dict[str, DailyTry]) -> Calendar:
    def day_numbered(number: int) -> CalendarDay:
        day = month.replace(day=number)
        attempt = tries.get(str(day))
        return CalendarDay(number, attempt is not None, _medal_of(attempt), day == today)

    weeks = monthcalendar(month.year, month.month)
    return Calendar(tuple(tuple(day_numbered(n) if n else None for n in week) for week in weeks))


def _medal_of(attempt: DailyTry | None) -> Medal | None:
    return Medal(attempt.medal) if attempt and attempt.medal else None


def _outcome(day: date, attempt: DailyTry) -> str:
    if not attempt.result:
        return "Not finished"
    result, medal = (
        daily_setup(challenge_on(day)).main_record.format(attempt.result),
        _medal_of(attempt),
    )
    return f"{result} · {medal.label}" if medal else result


def _share_text(services: Services, day: date) -> str:
    tries = services.learning.state.daily
    if str(day) not in tries:
        return ""
    run = f"{counted(run_of_days(tries, day), 'day')} in a row"
    outcome = _outcome(day, tries[str(day)])
    return f"Prism Stack Daily {day} · {challenge_on(day).name} · {outcome} · {run}"


def _share(services: Services, day: date) -> None:
    services.request(Copy(_share_text(services, day), "Result copied"))


def play_daily(context: Context) -> "DailyPlayScreen":
    play = DailyPlayScreen(context, context.services.options.today())
    context.navigation.open(play)
    return play


class DailyPlayScreen(PlayScreen):
    """A try at one day's challenge. It keeps that day, even if midnight passes."""

    def __init__(self, context: Context, day: date) -> None:
        self.day = day
        setup = daily_setup(challenge_on(day))
        super().__init__(context, Autosaver.begin(context, setup, seed_on(day)))
        self._is_first_try = str(day) not in self.services.learning.state.daily
        self._has_locked = False
        if not self._is_first_try:
            self.caption += " · practice"

    def cost_of_leaving(self) -> str:
        counts = self._is_first_try and self._has_locked and not self.session.is_over
        return "This is the one try that counts today, and it would end here." if counts else ""

    def restart(self) -> None:
        if cost := self.cost_of_leaving():
            self.navigation.open(GiveUpQuestion(self.context, super().restart, cost))
        else:
            super().restart()

    def no_record_because(self) -> str:
        return "" if self._is_first_try else _ONLY_THE_FIRST

    def begin_again(self) -> PlayScreen:
        return play_daily(self.context)

    def result_screen(self) -> ResultScreen:
        self._store_try()
        return _DailyResult(self.context, self)

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        if self.session.stats.pieces and not self._has_locked:
            self._has_locked = True
            self._store_try()

    def on_leave(self) -> None:
        super().on_leave()
        self._store_try()

    def _store_try(self) -> None:
        """A score counts as far as it got, and a time only if the race was finished."""
        view, replay, record = (
            self.session.game.view(),
            self.autosaver.replay(),
            self.setup.main_record,
        )
        if self._is_first_try and view.pieces:
            result = record.value_of(view) if view.finished or not record.is_time else 0
            medal = int(medal_for(self.setup, result) or 0)
            attempt = DailyTry(replay.id, replay.date, view.ticks, result, medal)
            self.services.learning.add(LearnState(daily={str(self.day): attempt}))


class _DailyResult(ResultScreen):
    """The usual result, which leads first to the calendar and to sharing."""

    def __init__(self, context: Context, play: DailyPlayScreen) -> None:
        super().__init__(context, play, play.autosaver.replay, play.no_record_because())
        self._day = play.day

    def first_buttons(self) -> list[Button]:
        return [
            Button("Calendar", self._show_calendar, inline=True),
            Button("Share", partial(_share, self.services, self._day), inline=True),
        ]

    def _show_calendar(self) -> None:
        self.navigation.go_to_title()
        self.navigation.open(DailyScreen(self.context))
