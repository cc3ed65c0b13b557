"""Which days a calendar recurrence runs on. Each pattern reaches any day by arithmetic."""

from calendar import monthrange
from collections.abc import Hashable, Iterator, Mapping
from datetime import date
from functools import cache, cached_property, lru_cache
from math import gcd
from typing import NamedTuple

from scheduler_core.records import record
from scheduler_core.times.instants import DAY, END_OF_TIME, to_date, to_day, weekday

SHORTEST_MONTH = 28
_LAST_DAY = END_OF_TIME // DAY
_LAST_MONTH = to_date(_LAST_DAY).year * 12
_MONTHS_UNTIL_CALENDAR_REPEATS = 400 * 12


@record(frozen=True, eq=False)  # There is one of each, so identity serves a look-up.
class Shape:
    """All that decides which of a month's days are chosen."""

    length: int
    first_weekday: int


_SHAPES = {(length, first): Shape(length, first) for length in range(28, 32) for first in range(7)}


class Occurrence(NamedTuple):
    """The second Tuesday is (2, 2), and the last Friday (5, -1)."""

    weekday: int
    nth: int


@record(frozen=True)
class CycleDays:
    """Days and weeks: the days at `offsets` in each cycle of `length` days from `origin`."""

    origin: int
    length: int
    offsets: tuple[int, ...] = (0,)

    @cached_property
    def pattern(self) -> Hashable:
        """A key that it shares only with those that have the same days."""
        return self.origin % self.length, self.length, self.offsets

    def since(self, first: int) -> Iterator[int]:
        """Its days in order, from the day `first` on."""
        cycle = first - (first - self.origin) % self.length
        for start in range(cycle, _LAST_DAY, self.length):
            for offset in self.offsets:
                if start + offset >= first:
                    yield start + offset

    def period(self, day: int) -> int:
        """Which period a day is in, where 0 is the one that begins at `origin`."""
        return (day - self.origin) // self.length

    def period_start(self, period: int) -> int:
        """The first day of a period."""
        return self.origin + period * self.length


@record(frozen=True)
class MonthDays:
    """Months and years: in every `step`-th month from `origin`, the days listed for its shape."""

    origin: int
    step: int
    days_by_shape: Mapping[Shape, tuple[int, ...]]

    @cached_property
    def pattern(self) -> Hashable:
        """A key that it shares only with those that have the same days."""
        return self.origin % self.step, self.step, tuple(self.days_by_shape.values())

    def since(self, first: int) -> Iterator[int]:
        """Its days in order, from the day `first` on."""
        origin, step, days_by_shape = self.origin, self.step, self.days_by_shape
        current = month_of(first)
        misses = 0
        for month in range(current + (origin - current) % step, _LAST_MONTH, step):
            start, shape = month_layout(month)
            if days := days_by_shape[shape]:
                misses = 0
                for day in days:
                    if (chosen := start + day - 1) >= first:
                        yield chosen
            elif (misses := misses + 1) > self._most_misses:
                return

    @cached_property
    def _most_misses(self) -> int:
        """After so many periods in a row with no day, none will ever have one."""
        if not any(self.days_by_shape.values()):
            return 0
        return _MONTHS_UNTIL_CALENDAR_REPEATS // gcd(_MONTHS_UNTIL_CALENDAR_REPEATS, self.step)

    def period(self, day: int) -> int:
        """Which period a day is in, where 0 is the one that begins at `origin`."""
        return (month_of(day) - self.origin) // self.step

    def period_start(self, period: int) -> int:
        """The first day of a period."""
        return month_layout(self.origin + period * self.step)[0]


@lru_cache(maxsize=1024)
def month_of(day: int) -> int:
    """Months are counted from January of the year 0."""
    calendar_date = to_date(day)
    return calendar_date.year * 12 + calendar_date.month - 1


@lru_cache(maxsize=8192)
def month_layout(month: int) -> tuple[int, Shape]:
    """A month's first day, and its shape."""
    year, index = divmod(max(month, 12), 12)
    first = to_day(date(year, index + 1, 1))
    return first, _SHAPES[monthrange(year, index + 1)[1], weekday(first)]


@cache
def day_or_last(day: int) -> Mapping[Shape, tuple[int, ...]]:
    """For each shape of month, the given day, or the month's last if it is too short."""
    return {shape: (min(day, shape.length),) for shape in _SHAPES.values()}


@lru_cache(maxsize=256)
def chosen_days(
    month_days: tuple[int, ...], occurrences: tuple[Occurrence, ...]
) -> Mapping[Shape, tuple[int, ...]]:
    """For each shape of month, the days that are in both lists. An empty list allows all."""
    table = {}
    for (length, first), shape in _SHAPES.items():
        days = set(range(1, length + 1))
        if month_days:
            days &= {day if day > 0 else length + 1 + day for day in month_days}
        if occurrences:
            days &= {
                1 + (wanted - first) % 7 + 7 * (nth - 1)
                if nth > 0
                else length - (first + length - 1 - wanted) % 7 + 7 * (nth + 1)
                for wanted, nth in occurrences
            }
        table[shape] = tuple(sorted(days))
    return table
