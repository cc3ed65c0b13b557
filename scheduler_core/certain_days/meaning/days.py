"""The schedule or rule that has exactly the given days of the sample in `every_month`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from scheduler_core.certain_days.day_patterns import Repeat, on_weekdays, pattern_of
from scheduler_core.certain_days.days_off import kept_or_moved
from scheduler_core.certain_days.model import AfterWeekday, Rules, WorkingDay
from scheduler_core.conditions.every_month import days_in, sample_months, stand_ins
from scheduler_core.ticks.days import Occurrence, month_of
from scheduler_core.ticks.schedule import Frequency, Schedule
from scheduler_core.times.instants import WORKING_WEEK, weekday
from scheduler_core.triggers.kinds import Kind
from scheduler_core.triggers.model import Trigger

_MIDWEEK = frozenset([2, 3, 4])  # No run is moved to these from a weekend.
_LONGEST_MOVE = 2
Days = frozenset[int]


class Choice(NamedTuple):
    """A recurrence with its rules. Its interval is 1."""

    repeat: Repeat
    rules: Rules = Rules()


def weekly(weekdays: Days) -> Choice:
    """These days of every week."""
    if len(weekdays) == 7:
        return Choice(Repeat(Frequency.DAY, 1, Schedule()))
    return Choice(Repeat(Frequency.WEEK, 1, Schedule(week_days=tuple(sorted(weekdays)))))


def days_ticking(trigger: Trigger, start: int) -> Days:
    """The sample's days on which a trigger with an interval of 1 ticks. `start` is a day."""
    if trigger.frequency is Frequency.MONTH:
        pattern = pattern_of(trigger, start, Rules())
        months = map(days_in, sample_months())
        return frozenset(day for days in months for day in pattern.between(days[0], days[-1]))
    if trigger.frequency is Frequency.WEEK:
        return on(frozenset(trigger.schedule.week_days or [weekday(start)]))
    return on(frozenset(range(7)))


@cache
def on(weekdays: Days) -> Days:
    """The sample's days that are on these weekdays."""
    return frozenset(day for day in stand_ins() if weekday(day) in weekdays)


@lru_cache(maxsize=32)
def choice_for(days: Days) -> Choice | None:
    """The plainest choice that has these days and no others, if there is one."""
    names = {month % 12 for month in sample_months() if not days.isdisjoint(days_in(month))}
    months = [month for month in sample_months() if month % 12 in names]
    others = [month for month in sample_months() if month % 12 not in names]
    for choice in _guesses(days, frozenset(day for month in months for day in days_in(month))):
        if _has_just(choice, days, months):
            if _has_just(choice, days, others):  # Such as the 31st, which April lacks anyway.
                return choice
            only_in = tuple(sorted(name + 1 for name in names))
            return choice._replace(rules=replace(choice.rules, months=only_in))
    return None


def _has_just(choice: Choice, days: Days, months: list[int]) -> bool:
    plain = Trigger(Kind.RECURRENCE, {}, **choice.repeat._asdict())
    pattern = pattern_of(plain, 0, choice.rules)
    margin = _LONGEST_MOVE * abs(choice.rules.move)
    for month in map(days_in, months):
        meant = set(pattern.between(month[0] - margin, month[-1] + margin))
        if kept_or_moved(meant, (), (), choice.rules).intersection(month) != days.intersection(
            month
        ):
            return False
    return True


def _guesses(days: Days, in_months: Days) -> Iterator[Choice]:
    weekdays = frozenset(map(weekday, days))
    possible = in_months & on(weekdays)
    yield weekly(weekdays)
    numbers = _numbers(days, possible)
    if numbers and len(weekdays) == 7:
        yield _monthly(Schedule(month_days=numbers))
    if weekdays == WORKING_WEEK:
        for working_day in _working_days(days):
            yield _monthly(Schedule(), Rules(days=working_day))
    if occurrences := _occurrences(days, possible):
        yield _monthly(Schedule(occurrences=occurrences))
    if len(weekdays) == 1:
        for after in _after_weekdays(min(days)):
            yield _monthly(Schedule(), Rules(days=after))
    if weekdays == WORKING_WEEK and (due := _numbers(days & on(_MIDWEEK), possible & on(_MIDWEEK))):
        for move in (0, -1, 1):
            yield _monthly(Schedule(month_days=due), Rules(not_at_weekends=True, move=move))
    if numbers:
        both = on_weekdays(numbers, weekdays)
        yield _monthly(Schedule(month_days=both.month_days, occurrences=both.occurrences))


def _monthly(schedule: Schedule, rules: Rules | None = None) -> Choice:
    return Choice(Repeat(Frequency.MONTH, 1, schedule), rules or Rules())


def _working_days(days: Days) -> Iterator[WorkingDay]:
    """The working days that the first period's days could be, counted from either end."""
    periods = [("month", 1), ("quarter", 3)]
    is_quarterly = len({month_of(day) % 12 for day in days}) == 4
    for period, length in reversed(periods) if is_quarterly else periods:
        month = month_of(min(days))
        begins = month - month % length
        whole = range(days_in(begins)[0], days_in(begins + length - 1).stop)
        working = [day for day in whole if weekday(day) in WORKING_WEEK]
        places = [place for place, day in enumerate(working) if day in days]
        for nth in sorted((places[-1] + 1, places[0] - len(working)), key=abs):
            yield WorkingDay(nth, period, and_nearer=len(places) > 1)


def _after_weekdays(day: int) -> Iterator[AfterWeekday]:
    for later in range(1, 7):
        month = days_in(month_of(day - later))
        place = month.index(day - later)
        if place < 28:
            yield AfterWeekday(later, place // 7 + 1, weekday(day - later))
        if place + 7 >= len(month):
            yield AfterWeekday(later, -1, weekday(day - later))


def _numbers(days: Days, possible: Days) -> tuple[int, ...]:
    """Days of the month that make up `days`, among the `possible`."""
    return _made_of({number: each & possible for number, each in _by_place(1).items()}, days)


def _occurrences(days: Days, possible: Days) -> tuple[Occurrence, ...]:
    found: list[Occurrence] = []
    for day_of_week in sorted(set(map(weekday, days))):
        among = possible & on(frozenset([day_of_week]))
        weeks = {nth: each & among for nth, each in _by_place(7).items()}
        if not (nths := _made_of(weeks, days & among)):
            return ()
        found += (Occurrence(day_of_week, nth) for nth in nths)
    return tuple(found)


def _made_of(parts: Mapping[int, Days], days: Days) -> tuple[int, ...]:
    """The numbers of parts that add up to `days`: all from one end of the month, if that does."""
    fitting = [number for number, part in parts.items() if part and part <= days]

    def add_up(numbers: list[int]) -> bool:
        return len(frozenset[int]().union(*map(parts.__getitem__, numbers))) == len(days)

    for numbers in ([n for n in fitting if n > 0], [n for n in fitting if n < 0]):
        if add_up(numbers):
            return tuple(sorted(numbers))
    if not add_up(fitting):
        return ()
    for number in sorted(fitting, key=abs, reverse=True):
        if abs(number) > len(parts) // 4 and add_up(rest := [n for n in fitting if n != number]):
            fitting = rest
    return tuple(sorted(fitting))


@cache
def _by_place(length: int) -> Mapping[int, Days]:
    """The sample's days in each stretch of so many days: 1 is a month's first, and -1 its last."""
    found = defaultdict(set)
    for month in map(days_in, sample_months()):
        for place, day in enumerate(month):
            found[place // length + 1].add(day)
            found[(place - len(month)) // length].add(day)
    return {number: frozenset(days) for number, days in found.items()}
