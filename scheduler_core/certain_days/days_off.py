"""Holidays, listed dates and shutdowns, and the runs that they take away or move."""

from collections.abc import Collection, Iterator
from datetime import date
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from scheduler_core.certain_days.day_patterns import NthWorkingDay, Pattern
from scheduler_core.certain_days.expression_text import all_of, any_of, formatted
from scheduler_core.certain_days.model import DAYS_IN, RuleError, Rules, Shutdown
from scheduler_core.times.instants import to_date, to_day, weekday

_LONGEST_SHUTDOWN = 183
_FURTHEST_YEARS = 25


class Exceptions(NamedTuple):
    """How the days off make the runs differ from the pattern's."""

    added: list[int]
    dropped: list[int]


def exceptions(pattern: Pattern, rules: Rules) -> Exceptions:
    """The days that the days off add and drop. Raises RuleError if they reach too far ahead."""
    if rules.listed_from is None:
        return Exceptions([], [])
    first = to_day(rules.listed_from)
    last = to_day(max([date(rules.listed_until or 1, 12, 31), rules.listed_from, *rules.dates]))
    if last - first > _FURTHEST_YEARS * 366:
        field = "dates" if to_date(last) in rules.dates else "listed_until"
        message = f"{to_date(last)} is more than {_FURTHEST_YEARS} years from {to_date(first)}."
        raise RuleError(**{field: message})
    shut = set(shutdown_days(rules.shutdown, first, last)) if rules.shutdown else set()
    off = shut.union(map(to_day, (*rules.holiday_dates, *rules.dates)))
    worked = set(map(to_day, rules.weekend_workdays))
    if isinstance(pattern, NthWorkingDay):
        usual = set(pattern.between(first, last))
        true = set(pattern.between(first, last, off, worked))
    else:
        # A run that is due before the list begins can be moved into it.
        meant = set(
            pattern.between(first - DAYS_IN["quarter"] - _LONGEST_SHUTDOWN * bool(shut), last)
        )
        usual, true = (
            kept_or_moved(meant, (), (), rules),
            kept_or_moved(meant, off, worked, rules),
        )
    added, dropped = true - usual, usual - true - shut  # A shutdown has a condition of its own.
    return Exceptions(*(sorted(filter(first.__le__, days)) for days in (added, dropped)))


def kept_or_moved(
    days: set[int], off: Collection[int], worked: Collection[int], rules: Rules
) -> set[int]:
    """The days that are left, or moved to, given the days `off` and the weekend days `worked`."""
    barred = rules.weekdays_off
    displaced = {
        day
        for day in days
        if day in off or (barred and weekday(day) in barred and day not in worked)
    }
    runs = days - displaced
    for day in displaced if rules.move else ():
        working = day
        while working in off or (weekday(working) in rules.weekend and working not in worked):
            working += rules.move
        runs.add(working)
    return runs


def shutdown_days(shutdown: Shutdown, first: int, last: int) -> Iterator[int]:
    """The days of each shutdown from the year before the day `first` to that after `last`."""
    for year in range(to_date(first).year - 1, to_date(last).year + 2):
        yield from _shutdown_of(shutdown, year)


def _shutdown_of(shutdown: Shutdown, year: int) -> range:
    def day(year: int, month_and_day: tuple[int, int]) -> date:
        return date(year, 1, 1) + relativedelta(month=month_and_day[0], day=month_and_day[1])

    opens = day(year, shutdown.first)
    closes = day(year + (shutdown.last < shutdown.first), shutdown.last)
    # From 29 February is from 1 March in a year that has none.
    return range(to_day(opens) + (opens.day < shutdown.first[1]), to_day(closes) + 1)


def outside_shutdown(now: str, shutdown: Shutdown) -> str:
    """An expression that is false in the shutdown. Raises RuleError if that is too long."""
    if (days := len(_shutdown_of(shutdown, 2000))) > _LONGEST_SHUTDOWN:
        raise RuleError(
            shutdown_to=f"That shutdown lasts {days} days, and the most is {_LONGEST_SHUTDOWN}. "
            "Are its two dates the wrong way round?"
        )
    today = formatted(now, "MM-dd")
    first, last = (f"'{month:02}-{day:02}'" for month, day in shutdown)
    combine = any_of if shutdown.first <= shutdown.last else all_of
    return combine(f"less({today},{first})", f"greater({today},{last})")
