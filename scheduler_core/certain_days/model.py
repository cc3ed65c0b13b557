"""What a person asks for beyond a plain recurrence. Times are seconds of the day."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from scheduler_core.certain_days.day_times import DayTimes
from scheduler_core.times.formatting import format_time
from scheduler_core.times.instants import DAY, USUAL_WEEKEND
from scheduler_core.times.reading import WrittenTime

DAYS_IN = {"month": 31, "quarter": 92}  # At most.


class RuleError(ValueError):
    """Rules that cannot be read or exported, with a message for each field at fault."""

    def __init__(self, **messages: str) -> None:
        super().__init__(" ".join(messages.values()))
        self.messages = messages


@dataclass(frozen=True)
class WorkingDay:
    """One working day of each month or quarter, a few at its edges, or all but those."""

    nth: int  # 1 is the first, -1 the last, and -3 is two working days before the last.
    period: str = "month"  # Or "quarter".
    and_nearer: bool = False  # With those nearer the period's edge: the first 5, or the last 3.
    and_last: bool = False  # With the last working day too.
    is_left_out: bool = False  # The runs are on all the other working days.


@dataclass(frozen=True)
class AfterWeekday:
    """So many days after a month's nth weekday, such as two days after the second Tuesday."""

    days: int
    nth: int  # 1 to 4, or -1 for the last.
    weekday: int


@dataclass(frozen=True)
class SecondWeekend:
    """Every second weekend."""

    including: date | None = None  # The weekend of this date, or the next, is one of them.


class Shutdown(NamedTuple):
    """Each year, from one (month, day) to another."""

    first: tuple[int, int]
    last: tuple[int, int]


class Window(NamedTuple):
    """The part of each day in which runs are allowed."""

    first: int
    last: int  # Included. It is less than `first` where the window goes through midnight.
    every: int = 0  # Without it, the window takes its times from the plain trigger.

    @property
    def closing_text(self) -> str:
        """When it closes, as "17:30". To the day's last second is "24:00"."""
        return "24:00" if self.last == DAY - 1 else format_time(self.last)

    def holds(self, slot: int) -> bool:
        """Whether a second of the day is inside the window."""
        if self.first < self.last:
            return self.first <= slot <= self.last
        return not self.last < slot < self.first


class Length(NamedTuple):
    """How long the trigger goes on for."""

    amount: int
    unit: str  # "run", "day", "week" or "month".


@dataclass(frozen=True)
class Rules:
    """All that is chosen under "Only on certain days". It is false if nothing is."""

    # In place of the plain trigger's days:
    days: WorkingDay | AfterWeekday | SecondWeekend | None = None
    chosen_weekend: tuple[int, ...] | None = None  # 0 is Sunday. None takes the country's.
    months: tuple[int, ...] = ()

    # Days off, and what becomes of a run on one: -1 moves it earlier, 1 later, and 0 skips it.
    not_at_weekends: bool = False
    holidays: str = ""  # A country or region, by name.
    dates: tuple[date, ...] = ()
    shutdown: Shutdown | None = None
    move: int = 0
    listed_until: int | None = None  # The last year whose holidays are listed.

    window: Window | None = None
    times: tuple[int, ...] = ()
    day_times: DayTimes = ()  # Unless every weekday has the same, they choose the days too.

    until: date | WrittenTime | None = None
    length: Length | None = None
    counted_from: WrittenTime | None = None

    # What exporting found out. With these, the same rules always give the same conditions,
    # whatever the date and whichever release of `holidays` is installed.
    listed_from: date | None = None
    holiday_dates: tuple[date, ...] = ()
    country_weekend: tuple[int, ...] = USUAL_WEEKEND
    weekend_workdays: tuple[date, ...] = ()

    def __bool__(self) -> bool:
        times = (self.window, self.times, self.day_times)
        return self.has_days_off or any((self.days, self.months, *times, self.until, self.length))

    @property
    def weekend(self) -> tuple[int, ...]:
        """The days of the week that are no working days."""
        return self.country_weekend if self.chosen_weekend is None else self.chosen_weekend

    @property
    def weekend_matters(self) -> bool:
        """Whether any rule asks which days are the weekend."""
        counts_by_it = isinstance(self.days, WorkingDay | SecondWeekend)
        return counts_by_it or self.not_at_weekends or bool(self.move)

    @property
    def has_days_off(self) -> bool:
        """Whether any days are left out."""
        return self.not_at_weekends or self.lists_days_off

    @property
    def lists_days_off(self) -> bool:
        """Whether any days are left out by their date."""
        return any((self.holidays, self.dates, self.shutdown))

    @property
    def weekdays_off(self) -> tuple[int, ...]:
        """The days of the week that are left out."""
        return self.weekend if self.not_at_weekends else ()

    @property
    def runs_out(self) -> bool:
        """Whether the conditions list yearly days by date, and so hold only up to some year."""
        shifts_runs = self.move or isinstance(self.days, WorkingDay)
        return bool(self.holidays or (self.shutdown and shifts_runs))
