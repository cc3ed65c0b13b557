"""The days of a schedule that counts in months, quarters or years."""

from calendar import monthrange
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from dateutil.relativedelta import relativedelta

from scheduler_core.certain_days.day_patterns import on_weekdays
from scheduler_core.certain_days.model import Rules, WorkingDay
from scheduler_core.ticks.days import SHORTEST_MONTH, Occurrence
from scheduler_core.ticks.schedule import Frequency, Schedule, even_step
from scheduler_core.times.formatting import MONTHS
from scheduler_core.times.reading import LEAP_YEAR
from scheduler_core.words.clauses import (
    CountingFrom,
    Cycle,
    MonthDays,
    Months,
    RuleDays,
    Weekdays,
)
from scheduler_core.words.errors import Question
from scheduler_core.words.interpret.dates import MONTHS_IN
from scheduler_core.words.meaning import WHOLE_WEEK, Calendar, Days
from scheduler_core.words.statement import Clauses, disagreement

ALL_MONTHS = frozenset(range(1, 13))


def monthly(
    wanted: Clauses,
    cycle: Cycle | None,
    weekdays: frozenset[int] | None,
    months: frozenset[int],
    dates: tuple[date | None, date],
) -> Calendar:
    """The days of a schedule that counts in months. `dates` are its start, if any, and today."""
    start, today = dates
    chosen = _chosen_days(wanted, cycle, weekdays, start)
    only_on = _only_on(wanted, chosen, weekdays)
    if cycle and cycle.unit not in MONTHS_IN:
        is_range = isinstance(chosen, MonthDays) and len(chosen.numbers) > 1
        if (cycle.count, cycle.unit) != (1, "day") or not is_range:  # "Daily, 1st to 5th".
            raise disagreement(cycle, chosen)
        cycle = None
    if not (cycle or chosen.repeats or len(months) in range(2, 12) or weekdays):
        _refuse_what_may_be_once(chosen, has_month=bool(wanted.of(Months)))

    days = Days(Frequency.MONTH, cycle.count * MONTHS_IN[cycle.unit] if cycle else 1)
    rules = Rules(days=chosen.days if isinstance(chosen, RuleDays) else None)
    if isinstance(chosen, MonthDays):
        _refuse_days_that_never_come(chosen, months)
        numbers = tuple(sorted(chosen.numbers, key=lambda day: (day < 0, day)))
        schedule = Schedule(month_days=numbers, occurrences=tuple(sorted(chosen.occurrences)))
        days = replace(days, schedule=schedule, or_last=chosen.or_last)
    if cycle and cycle.unit != "month" and months == ALL_MONTHS and (cycle.is_of or not start):
        # The calendar's own quarters or years.
        if isinstance(rules.days, WorkingDay) and days.interval == MONTHS_IN["quarter"]:
            rules = Rules(days=replace(rules.days, period="quarter"))
            return Calendar(Days(Frequency.MONTH), rules, start, only_on)
        months = _months_of_period(cycle, chosen)

    step = even_step(sorted(months), 12)
    if cycle and days.interval > 1 and (months == ALL_MONTHS or 12 % days.interval):
        _require_first_month(wanted, cycle, days, start, today)
    elif cycle and days.interval not in (1, 12, step):
        raise disagreement(cycle, wanted.of(Months)[0])
    elif step and step > 1 and not isinstance(rules.days, WorkingDay):
        days, months = replace(days, interval=step, first_month=min(months)), ALL_MONTHS
    else:
        days = replace(days, interval=1)
    return Calendar(days, replace(rules, months=months_rule(months)), start, only_on)


def _chosen_days(
    wanted: Clauses, cycle: Cycle | None, weekdays: frozenset[int] | None, start: date | None
) -> MonthDays | RuleDays:
    rule, named = wanted.one(RuleDays), _month_days(wanted)
    if rule and named:
        raise disagreement(rule, named)
    if chosen := rule or named:
        return chosen
    span = (cycle or wanted.of(MonthDays)[0]).span
    if weekdays or not start or not cycle:
        raise Question("{} does not say on which day.", span, adding=_usual_days(cycle, weekdays))
    return MonthDays(frozenset([start.day]), or_last=True, span=span)


def _refuse_what_may_be_once(chosen: MonthDays | RuleDays, *, has_month: bool) -> None:
    """People say "on the 15th" and "the last Friday of March" of a single day too."""
    numbers = chosen.numbers if isinstance(chosen, MonthDays) else frozenset()
    count = len(numbers) + len(chosen.occurrences) if isinstance(chosen, MonthDays) else 1
    if count == 1 and (has_month or min(numbers, default=0) > 0):
        every = "every year" if has_month else "every month"
        raise Question("{} could be once, or again and again.", chosen.span, adding=[every])


def months_rule(months: frozenset[int]) -> tuple[int, ...]:
    """The months as a rule lists them: none where all are allowed."""
    return () if months == ALL_MONTHS else tuple(sorted(months))


def _month_days(wanted: Clauses) -> MonthDays | None:
    """All the days of the month that are named, as one clause."""
    named = [each for each in wanted.of(MonthDays) if each.numbers or each.occurrences]
    if not named:
        return None
    adding = [each for each in named if not each.narrows]
    for each in adding[1:]:
        is_same_kind = bool(each.numbers) == bool(adding[0].numbers)
        if not is_same_kind or not wanted.joint_before(each):
            raise disagreement(adding[0], each)
    if len(named) > len(adding) and any(each.numbers for each in adding):
        raise disagreement(named[0], named[-1])
    return MonthDays(
        frozenset().union(*(each.numbers for each in named)),
        frozenset().union(*(each.occurrences for each in named)),
        or_last=any(each.or_last for each in wanted.of(MonthDays)),
        span=named[0].span,
    )


def _usual_days(cycle: Cycle | None, weekdays: frozenset[int] | None) -> list[str]:
    if weekdays or not cycle:
        return []
    return ["on 1 January"] if cycle.unit == "year" else ["on the 1st", "on the last day"]


def _only_on(
    wanted: Clauses, chosen: MonthDays | RuleDays, weekdays: frozenset[int] | None
) -> frozenset[int]:
    """Weekdays beside days of the month narrow them. No trigger has the days of both."""
    for each in wanted.of(Weekdays):
        is_range = isinstance(chosen, MonthDays) and len(chosen.numbers) > 2
        later = max([each, *wanted.of(type(chosen))], key=lambda clause: clause.span)
        if not each.narrows and (not is_range or wanted.joint_before(later)):
            raise disagreement(each, chosen)
    return weekdays or WHOLE_WEEK


def _refuse_days_that_never_come(named: MonthDays, months: frozenset[int]) -> None:
    longest = max(monthrange(LEAP_YEAR, month)[1] for month in months)
    if named.numbers and not named.or_last and min(map(abs, named.numbers)) > longest:
        raise Question("None of its months has {}.", named.span)


def _months_of_period(cycle: Cycle, chosen: MonthDays | RuleDays) -> frozenset[int]:
    """The month of each quarter or year that its first or last days are in."""
    if isinstance(chosen, RuleDays):
        if isinstance(chosen.days, WorkingDay) and (
            chosen.days.and_last or chosen.days.is_left_out
        ):
            raise Question("{} can be of a month or a quarter only.", chosen.span)
        places = [chosen.days.nth * (1 if isinstance(chosen.days, WorkingDay) else 7)]
    else:
        places = [*chosen.numbers, *(7 * nth for _, nth in chosen.occurrences)]
    length = MONTHS_IN[cycle.unit]
    is_edge = cycle.unit == "quarter" and all(abs(place) in (1, 7) for place in places)
    in_one_month = min(places) * max(places) > 0 and max(map(abs, places)) <= SHORTEST_MONTH
    if cycle.count > 1 or not in_one_month or not (cycle.is_of or is_edge):
        cycles = (range(first, 12, length) for first in range(min(length, 3)))
        adding = ["in " + ", ".join(MONTHS[month][:3] for month in each) for each in cycles]
        raise Question("{} does not say in which months.", cycle.span, adding=adding)
    return frozenset(range(1 if places[0] > 0 else length, 13, length))


def _require_first_month(
    wanted: Clauses, cycle: Cycle, days: Days, start: date | None, today: date
) -> None:
    """An interval of months counts from its start, which must not be after that month's run."""
    since = start or today
    numbers = [day % 32 for day in days.schedule.month_days]
    numbers += [7 * nth % 35 or 35 for _, nth in days.schedule.occurrences]
    is_too_late = bool(numbers) and since.day > max(numbers) and not days.or_last
    if not start or (is_too_late and not wanted.of(CountingFrom)):
        firsts = (since + relativedelta(months=ahead + is_too_late, day=1) for ahead in range(3))
        adding = [f"counting from {MONTHS[first.month - 1]} {first.year}" for first in firsts]
        message = "{} does not say which month is the first."
        raise Question(message, cycle.span, adding=[] if start else adding[: days.interval])


def without(calendar: Calendar, gap: MonthDays) -> Calendar:
    """The days less some days of the month, as a monthly schedule."""
    days, schedule = calendar.days, calendar.days.schedule
    is_monthly = days.frequency is Frequency.MONTH
    if (
        calendar.rules.days
        or (days.interval > 1 and not is_monthly)
        or gap.may_be_cycle
        or gap.or_last
    ):
        raise Question("No rule leaves {} out of those days.", gap.span)
    weekdays = schedule.week_days or range(7)
    numbers, occurrences = schedule.month_days, schedule.occurrences
    if gap.numbers:
        numbers = tuple(_others(numbers, sorted(gap.numbers), 31, gap))
        if schedule.week_days:
            calendar = calendar._replace(only_on=frozenset(weekdays))
    else:
        kept = []
        for day in {day for day, _ in occurrences} or weekdays:
            had = [nth for each, nth in occurrences if each == day]
            gone = [nth for each, nth in gap.occurrences if each == day]
            kept += [Occurrence(day, nth) for nth in _others(had, gone, 5, gap)]
        occurrences = tuple(sorted(kept))
    if not (numbers if gap.numbers else occurrences):
        raise Question("{} leaves no run.", gap.span)
    schedule = Schedule(month_days=numbers, occurrences=occurrences)
    return calendar._replace(days=replace(days, frequency=Frequency.MONTH, schedule=schedule))


def _others(had: Sequence[int], gone: Sequence[int], most: int, gap: MonthDays) -> list[int]:
    """The places that were had, or else all, less those gone. All count from the same end."""
    signs = {place > 0 for place in (*had, *gone)} if gone else {True}
    if len(signs) > 1:
        raise Question(
            "No rule leaves out {}, as the days count from both ends of the month.", gap.span
        )
    every = range(1, most + 1) if signs == {True} else range(-most, 0)
    return [place for place in had or every if place not in gone]


def on_weekdays_too(calendar: Calendar) -> Calendar:
    """Keep days of the month to a few weekdays by the schedule itself, which needs no condition."""
    schedule = calendar.days.schedule
    if (
        len(calendar.only_on) > 4
        or not schedule.month_days
        or schedule.occurrences
        or calendar.days.or_last
    ):
        return calendar
    both = on_weekdays(schedule.month_days, calendar.only_on)
    schedule = Schedule(month_days=both.month_days, occurrences=both.occurrences)
    return calendar._replace(days=replace(calendar.days, schedule=schedule), only_on=WHOLE_WEEK)
