"""The days that a schedule means before any day off: as dates, as a test, and as Azure's lists.

`test(now, weekday)` is for a clock that is known to be on that weekday.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from scheduler_core.certain_days.expression_text import (
    FALSE,
    TRUE,
    all_of,
    any_of,
    array_of,
    date_number,
    date_of,
    days_on,
    one_of,
)
from scheduler_core.certain_days.model import (
    DAYS_IN,
    AfterWeekday,
    RuleError,
    Rules,
    SecondWeekend,
    WorkingDay,
)
from scheduler_core.records import record
from scheduler_core.ticks.days import (
    SHORTEST_MONTH,
    CycleDays,
    MonthDays,
    Occurrence,
    chosen_days,
    day_or_last,
    month_layout,
    month_of,
)
from scheduler_core.ticks.schedule import Frequency, Schedule
from scheduler_core.times.instants import DAY, EPOCH_ORDINAL, to_date, to_day, weekday
from scheduler_core.triggers.model import Trigger

_TICKS_IN_A_DAY = DAY * 10_000_000


class Repeat(NamedTuple):
    """The part of a recurrence that a rule may write."""

    frequency: Frequency
    interval: int
    schedule: Schedule


@record(frozen=True)
class Cycle(CycleDays):
    """Days that repeat every so many days or weeks."""

    def between(self, first: int, last: int) -> Iterable[int]:
        """Its days from `first` to `last`, both included."""
        return takewhile(last.__ge__, self.since(first))

    def test(self, now: str, day_of_week: int) -> str:
        """An expression that is true if the clock `now`, on this weekday, is on one of its days."""
        weekdays = {weekday(self.origin + offset) for offset in self.offsets}
        if self.length % 7 == 0 and day_of_week not in weekdays:
            return FALSE
        if self.length in (1, 7):
            return TRUE
        # .NET's ticks count from 1 January of the year 1.
        places = ((self.origin + n + EPOCH_ORDINAL - 1) % self.length for n in self.offsets)
        return one_of(f"mod(div(ticks({now}),{_TICKS_IN_A_DAY}),{self.length})", places)

    def repeat(self, start: int) -> Repeat | None:
        """A weekly schedule for these days, if one fits.

        Azure counts weeks from the one that holds the day `start`, and begins them on Sunday.
        """
        sunday = start - weekday(start)
        days = sorted((self.origin + offset - sunday) % self.length for offset in self.offsets)
        if self.length % 7 or days[-1] >= 7:
            return None
        return Repeat(Frequency.WEEK, self.length // 7, Schedule(week_days=tuple(days)))


@dataclass(frozen=True)
class Months:
    """Every `step`-th month from `origin`."""

    origin: int
    step: int

    def test(self, now: str) -> str:
        """An expression that is true if the clock `now` is in one of the months."""
        month = date_number(now, "MM")
        if self.step == 1:
            return TRUE
        if 12 % self.step == 0:
            return one_of(month, range(self.origin % self.step + 1, 13, self.step))
        counted = f"add(mul({date_number(now, 'yyyy')},12),{month})"
        return f"equals(mod({counted},{self.step}),{(self.origin + 1) % self.step})"


@dataclass(frozen=True)
class Monthly:
    """Days of a month, by number or as nth weekdays. Its methods are those of Cycle."""

    months: Months
    month_days: tuple[int, ...] = ()
    occurrences: tuple[Occurrence, ...] = ()
    or_last: bool = False  # A month that lacks the day uses its last.
    later: int = 0  # The run is this many days after the day named.

    def between(self, first: int, last: int) -> Iterable[int]:
        table = chosen_days(self.month_days, self.occurrences)
        table = day_or_last(self.month_days[0]) if self.or_last else table
        named = MonthDays(self.months.origin, self.months.step, table).since(first - self.later)
        return takewhile(last.__ge__, (day + self.later for day in named))

    def test(self, now: str, day_of_week: int) -> str:
        now, day_of_week = days_on(now, -self.later), (day_of_week - self.later) % 7
        tests = [self.months.test(now)]
        if self.or_last:
            short = all_of(f"less(dayOfMonth({now}),{self.month_days[0]})", on_days(now, [-1]))
            tests.append(any_of(on_days(now, self.month_days), short))
        elif self.month_days:
            tests.append(on_days(now, self.month_days))
        if self.occurrences:
            nths = [nth for day, nth in self.occurrences if day == day_of_week]
            tests.append(on_days(now, [day for nth in nths for day in week_of_month(nth)]))
        return all_of(*tests)

    def repeat(self, start: int) -> Repeat | None:
        """A monthly schedule for these days, if one fits.

        Two days after the second Tuesday, for example, is a Thursday from the 10th to the 16th.
        """
        if not self.later:
            lists = Schedule(month_days=self.month_days, occurrences=self.occurrences)
            return Repeat(Frequency.MONTH, self.months.step, lists)
        ((day_of_week, nth),) = self.occurrences
        moved = [day + self.later for day in week_of_month(nth)]
        if max(moved) > SHORTEST_MONTH or (nth < 0 and self.months.step > 1):
            return None
        days = tuple(sorted(day + (nth < 0 <= day) for day in moved))  # No day is the 0th.
        return replace(
            on_weekdays(days, [(day_of_week + self.later) % 7]), months=self.months
        ).repeat(start)


@dataclass(frozen=True)
class NthWorkingDay:
    """The nth working day of each month or quarter. Its methods are those of Cycle."""

    months: Months  # Those that begin a period.
    length: int  # Of a period, in months.
    nth: int
    weekend: tuple[int, ...]
    and_nearer: bool = False  # With the working days between it and the period's edge.
    and_last: bool = False
    is_left_out: bool = False

    def between(
        self, first: int, last: int, off: Collection[int] = (), worked: Collection[int] = ()
    ) -> Iterable[int]:
        """As for Cycle, given the days `off` and the weekend days that are `worked`."""
        month = month_of(first) - (month_of(first) - self.months.origin) % self.months.step
        for begins in range(month, month_of(last) + 1, self.months.step):
            days = range(month_layout(begins)[0], month_layout(begins + self.length)[0])
            working = [
                day
                for day in days
                if day not in off and (weekday(day) not in self.weekend or day in worked)
            ]
            if self.and_nearer:
                named = working[: self.nth] if self.nth > 0 else working[self.nth :]
            else:
                named = (
                    [working[self.nth - (self.nth > 0)]] if len(working) >= abs(self.nth) else []
                )
            named += working[-1:] if self.and_last else []
            yield from (day for day in working if (day in named) != self.is_left_out)

    def test(self, now: str, day_of_week: int) -> str:
        """An expression that is true on its days, if no holiday moves them."""
        if day_of_week in self.weekend:
            return FALSE
        last = replace(self, nth=-1)._is_nth(now) if self.and_last else FALSE
        named = any_of(self._is_nth(now), last)
        today = f"not({named})" if self.is_left_out else named
        return all_of(today, self.months.test(now) if self.length == 1 else TRUE)

    def _is_nth(self, now: str) -> str:
        """The weekday on which the period begins or ends decides how far from there the day is."""
        edge = f"startOfMonth({now})"
        ahead = self.length if self.nth < 0 else 0
        if self.length > 1:
            months_in = f"mod(add({date_number(now, 'MM')},2),3)"
            edge = f"addToTime({edge},sub({ahead},{months_in}),'Month')"
        elif ahead:
            edge = f"addToTime({edge},1,'Month')"
        way = f"{array_of(map(self._days_from_edge, range(7)))}[dayOfWeek({edge})]"
        within = "lessOrEquals" if self.nth > 0 else "greaterOrEquals"
        compare = within if self.and_nearer else "equals"
        return f"{compare}({date_of(now)},addDays({edge},{way},'yyyy-MM-dd'))"

    def repeat(self, start: int) -> Repeat | None:
        if self.weekend or self.length > 1 or self.and_nearer or self.and_last or self.is_left_out:
            return None
        return Repeat(Frequency.MONTH, self.months.step, Schedule(month_days=(self.nth,)))

    def _days_from_edge(self, day_of_week: int) -> int:
        ways = range(7 * self.nth) if self.nth > 0 else range(-1, 7 * self.nth - 1, -1)
        working = [way for way in ways if (day_of_week + way) % 7 not in self.weekend]
        return working[abs(self.nth) - 1]


Pattern = Cycle | Monthly | NthWorkingDay
EVERY_DAY = Cycle(0, 1)
EVERY_MONTH = Months(0, 1)


def pattern_of(plain: Trigger, start: int, rules: Rules) -> Pattern:
    """The days that the rules choose, or else the plain trigger's own. `start` is a day."""
    frequency, interval = plain.frequency, plain.interval
    months = Months(month_of(start), interval if frequency is Frequency.MONTH else 1)
    if isinstance(rules.days, WorkingDay):
        _refuse_a_day_that_never_comes(rules.days, rules.weekend)
    match rules.days:
        case WorkingDay(nth, period, and_nearer, and_last, is_left_out):
            months, length = (Months(0, 3), 3) if period == "quarter" else (months, 1)
            return NthWorkingDay(
                months, length, nth, rules.weekend, and_nearer, and_last, is_left_out
            )
        case AfterWeekday(days, nth, day_of_week):
            return Monthly(months, occurrences=(Occurrence(day_of_week, nth),), later=days)
        case SecondWeekend(including):
            return _second_weekends(to_day(including) if including else start, rules.weekend)
    if not plain.kind.takes_schedule:
        return EVERY_DAY  # A delay, or counting in UTC, can put its ticks on other days.
    filled = plain.schedule.filled(frequency, start * DAY)
    if frequency is Frequency.WEEK:
        return Cycle(start - weekday(start), 7 * interval, filled.week_days)
    if frequency is Frequency.MONTH and plain.schedule:
        return Monthly(months, filled.month_days, filled.occurrences)
    if frequency in (Frequency.MONTH, Frequency.YEAR):
        months = replace(months, step=12) if frequency is Frequency.YEAR else months
        day = to_date(start).day
        return Monthly(months, (day,), or_last=day > SHORTEST_MONTH)
    return Cycle(start, interval) if frequency is Frequency.DAY else EVERY_DAY


def _refuse_a_day_that_never_comes(wanted: WorkingDay, weekend: tuple[int, ...]) -> None:
    days = range(DAYS_IN[wanted.period])
    most = max(sum((first + day) % 7 not in weekend for day in days) for first in range(7))
    if abs(wanted.nth) > most:
        raise RuleError(working_count=f"No {wanted.period} has more than {most} working days.")


def _second_weekends(including: int, weekend: tuple[int, ...]) -> Cycle:
    if not weekend:
        raise RuleError(weekend="Every second weekend needs a weekend. Choose its days.")
    # A weekend opens after the week's longest stretch of work.
    opens = max(weekend, key=lambda day: min((day - other - 1) % 7 for other in weekend))
    offsets = tuple(sorted((day - opens) % 7 for day in weekend))
    closes = including + (opens + offsets[-1] - weekday(including)) % 7
    return Cycle(closes - offsets[-1], 14, offsets)


def week_of_month(nth: int) -> range:
    """The days on which a month's nth weekday can fall, counted from its end if `nth` is."""
    return range(7 * nth - 6, 7 * nth + 1) if nth > 0 else range(7 * nth, 7 * nth + 7)


def on_weekdays(month_days: tuple[int, ...], weekdays: Iterable[int]) -> Monthly:
    """Those days of each month that are one of these weekdays."""
    nths = sorted({(day + 6) // 7 if day > 0 else day // 7 for day in month_days})
    whole_weeks = len(month_days) == 7 * len(nths)
    occurrences = tuple(Occurrence(day, nth) for day in sorted(weekdays) for nth in nths)
    return Monthly(EVERY_MONTH, () if whole_weeks else month_days, occurrences)


def on_days(now: str, month_days: Collection[int]) -> str:
    """A test for days of the month, where -1 is the last."""
    from_end = [day for day in month_days if day < 0]
    if from_end == [-1]:
        near_end = f"equals(dayOfMonth(addDays({now},1)),1)"
    else:
        length = f"dayOfMonth(addDays(addToTime(startOfMonth({now}),1,'Month'),-1))"
        near_end = one_of(f"sub({length},dayOfMonth({now}))", (-1 - day for day in from_end))
    return any_of(one_of(f"dayOfMonth({now})", (d for d in month_days if d > 0)), near_end)
