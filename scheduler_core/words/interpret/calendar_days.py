"""From clauses to the days that they mean."""

from calendar import monthrange
from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta

from scheduler_core.certain_days.model import Rules, SecondWeekend, WorkingDay
from scheduler_core.certain_days.phrases import date_text
from scheduler_core.ticks.schedule import Frequency, Schedule
from scheduler_core.times.formatting import WEEKDAYS
from scheduler_core.times.instants import WORKING_WEEK
from scheduler_core.times.reading import LEAP_YEAR
from scheduler_core.words.clauses import (
    Clause,
    CountingFrom,
    Cycle,
    Dates,
    MonthDays,
    Months,
    Move,
    Pace,
    RuleDays,
    TimesPer,
    Weekdays,
)
from scheduler_core.words.errors import Question
from scheduler_core.words.interpret.dates import MONTHS_IN, date_of
from scheduler_core.words.interpret.month_days import ALL_MONTHS, monthly, months_rule, without
from scheduler_core.words.meaning import WHOLE_WEEK, Calendar, Days
from scheduler_core.words.statement import Clauses, disagreement
from scheduler_core.words.vocabulary import LONG_UNITS, WEEKEND


def weekdays_of(clauses: Clauses) -> frozenset[int] | None:
    """All the weekdays that are named. "Weekdays, Mon to Thu" narrows, and "and" adds."""
    named = clauses.of(Weekdays)
    for cycle in clauses.of(Cycle):
        # "Mondays and every other Friday", and "every day and on Fridays", are two schedules.
        is_own = cycle.count > 1 and len(named) > 1 and cycle.span in [e.span for e in named]
        later = max([cycle, *named], key=lambda clause: clause.span)
        if named and (is_own or (cycle.unit == "day" and clauses.joint_before(later) == "and")):
            raise disagreement(cycle, next((e for e in named if e.span != cycle.span), named[0]))
    days = named[0].days if named else None
    for each in named[1:]:
        assert days is not None
        is_narrowed = each.narrows or named[0].narrows
        if clauses.joint_before(each) == "and" or not (is_narrowed or days & each.days):
            days |= each.days
        elif each.days <= days or days <= each.days:
            days &= each.days
        else:
            raise disagreement(named[0], each)
    return days


def calendar_of(
    wanted: Clauses,
    excepted: Clauses,
    weekdays: frozenset[int] | None,
    start: date | None,
    today: date,
) -> Calendar:
    """The days of a schedule.

    Args:
        wanted: The clauses that say when it runs.
        excepted: Those that say when it does not. Only months and days of the month are read here.
        weekdays: The weekdays that are named, if any.
        start: The first date, if one is given.
        today: The date in the schedule's zone.
    """
    limits = [each for each in wanted.of(Months) if each.narrows]
    wanted = _with_yearly_dates(Clauses(e for e in wanted if e not in limits), today)
    if left_out := excepted.one(RuleDays):
        wanted, weekdays = _with_other_working_days(wanted, weekdays, left_out), None
    cycle = _cycle(wanted)
    months = allowed = ALL_MONTHS
    if wanted.of(Months):
        months = frozenset().union(*(each.months for each in wanted.of(Months)))
    for each in [*limits, *excepted.of(Months)]:
        allowed = allowed & each.months if each in limits else allowed - each.months
        if not allowed & months:
            raise Question("{} leaves no run.", each.span)

    wanted, weekdays, cycle = _with_every_nth_as_cycle(wanted, weekdays, cycle, start)
    if wanted.has(MonthDays, RuleDays) or (cycle and cycle.unit in MONTHS_IN):
        calendar = monthly(wanted, cycle, weekdays, months, (start, today))
    else:
        calendar = _weekly(wanted, cycle, weekdays, start, today)
        calendar = calendar._replace(rules=replace(calendar.rules, months=months_rule(months)))
    if calendar.rules.months and wanted.of(Move) and not _stays_in_its_month(calendar.days):
        raise Question(
            "{} could take a run out of its months, and it would be lost.", wanted.of(Move)[0].span
        )
    allowed &= set(calendar.rules.months or ALL_MONTHS)
    calendar = calendar._replace(rules=replace(calendar.rules, months=months_rule(allowed)))
    for gap in excepted.of(MonthDays):
        calendar = without(calendar, gap)
    _check_count(wanted, calendar, months)
    return calendar


def _with_other_working_days(
    wanted: Clauses, weekdays: frozenset[int] | None, left_out: RuleDays
) -> Clauses:
    """Weekdays less a period's first or last working day, as the rule for the others."""
    days, span = left_out.days, left_out.span
    if (
        not isinstance(days, WorkingDay)
        or abs(days.nth) > 1
        or days.is_left_out
        or weekdays != WORKING_WEEK
        or wanted.has(MonthDays, RuleDays, Move)
        or any(each.count > 1 or each.unit in MONTHS_IN for each in wanted.of(Cycle))
    ):
        message = "No rule leaves out {}: only the first or last working day, from all weekdays."
        raise Question(message, span)
    if not left_out.repeats:
        raise Question("{} does not say of what.", span, instead=["{} of the month"])
    others = RuleDays(replace(days, period="month", is_left_out=True), span=span)
    kept = (each for each in wanted if not isinstance(each, Weekdays | Cycle))
    return Clauses([*kept, others, Cycle(1, days.period, is_of=True, span=span)])


def _stays_in_its_month(days: Days) -> bool:
    numbers = days.schedule.month_days
    return bool(numbers) and all(7 < abs(number) < 22 for number in numbers)


def _cycle(wanted: Clauses) -> Cycle | None:
    """The one cycle. A shorter one of one unit adds nothing: "of the month, every 3 months"."""
    cycles = [each for each in wanted.of(Cycle) if not each.is_in_name]
    is_by_month = wanted.has(MonthDays, RuleDays)
    if not cycles and not wanted.of(Pace):  # "The weekly report", unless the days say otherwise.
        suited: tuple[str, ...] = ("week",) if wanted.of(Weekdays) else LONG_UNITS
        suited = tuple(MONTHS_IN) if is_by_month else suited
        cycles = [each for each in wanted.of(Cycle) if each.unit in suited]
    if wanted.of(Months) and not is_by_month and (len(cycles) > 1 or wanted.has(Weekdays, Pace)):
        cycles = [each for each in cycles if (each.count, each.unit) != (1, "year")]
    cycles.sort(key=lambda each: (LONG_UNITS.index(each.unit), each.count, each.is_of))
    for each in cycles[:-1]:
        is_same = (each.count, each.unit) == (cycles[-1].count, cycles[-1].unit)
        has_days = is_by_month or (each.unit == "day" and bool(wanted.of(Weekdays)))
        if not is_same and (each.count > 1 or each.unit == "week" or not has_days):
            raise disagreement(each, cycles[-1])
        if (
            each.unit == "month"
            and not is_same
            and not cycles[-1].is_of
            and cycles[-1].unit == "quarter"
        ):
            return replace(cycles[-1], count=3 * cycles[-1].count, unit="month")
    return cycles[-1] if cycles else None


def _with_yearly_dates(wanted: Clauses, today: date) -> Clauses:
    """ "Every 1 January and 1 July" as days of the month and months."""
    named = wanted.of(Dates)
    if not named:
        return wanted
    span = named[0].span
    days = [day for each in named for day in each.days]
    if any(day.year or day.ahead or not day.month for day in days) or not (
        any(each.is_yearly for each in named) or any(c.unit in MONTHS_IN for c in wanted.of(Cycle))
    ):
        message = "{} is no schedule that repeats. Is it the start, or every year?"
        is_yearless = not any(day.year or day.ahead or not day.month for day in days)
        raise Question(message, span, instead=["every {}"] * is_yearless)
    pairs = {(found.month, found.day) for found in (date_of(day, today) for day in days)}
    months, numbers = (frozenset(each) for each in zip(*pairs, strict=True))
    if len(pairs) > 1 and all(day == monthrange(LEAP_YEAR - 1, month)[1] for month, day in pairs):
        numbers = frozenset([-1])
    elif len(pairs) < len(months) * len(numbers):
        raise Question("{} are on different days of their months, and need a trigger each.", span)
    for other in [*wanted.of(Months), *wanted.of(MonthDays)]:
        raise disagreement(named[0], other)
    year = [] if wanted.of(Cycle) else [Cycle(1, "year", span=span)]
    others = (each for each in wanted if not isinstance(each, Dates))
    return Clauses([*others, MonthDays(numbers, span=span), Months(months, span=span), *year])


def _with_every_nth_as_cycle(
    wanted: Clauses, weekdays: frozenset[int] | None, cycle: Cycle | None, start: date | None
) -> tuple[Clauses, frozenset[int] | None, Cycle | None]:
    """Without "of the month", "every second Tuesday" can be every other Tuesday."""
    doubtful = [e for e in wanted if isinstance(e, MonthDays | RuleDays) and e.may_be_cycle]
    if not doubtful or wanted.of(Months) or (cycle and cycle.unit in MONTHS_IN):
        return wanted, weekdays, cycle
    clause = doubtful[0]
    if isinstance(clause, MonthDays) and clause.occurrences and start and not (cycle or weekdays):
        nth = max(each for _, each in clause.occurrences)
        if (start.day + 6) // 7 != nth:  # The start is not that weekday of its month.
            others = Clauses(each for each in wanted if each is not clause)
            days = frozenset(day for day, _ in clause.occurrences)
            return others, days, Cycle(nth, "week", span=clause.span)
    message = "{} could count within each month, or straight on."
    raise Question(message, clause.span, adding=["of the month"], instead=_straight_on(clause))


def _straight_on(clause: Clause) -> list[str]:
    if not isinstance(clause, MonthDays):
        return []
    pairs = sorted(clause.occurrences)[:1]
    return [f"every {nth} weeks on {WEEKDAYS[day]}" for day, nth in pairs]


def _no_first_day(cycle: Cycle, firsts: Iterable[date]) -> Question:
    adding = [f"starting {date_text(first)}" for first in firsts]
    return Question(
        f"{{}} does not say which {cycle.unit} is the first.", cycle.span, adding=adding[:4]
    )


def _weekly(
    wanted: Clauses,
    cycle: Cycle | None,
    weekdays: frozenset[int] | None,
    start: date | None,
    today: date,
) -> Calendar:
    count = cycle.count if cycle else 1
    if not cycle or cycle.unit == "day":
        if cycle and count > 1:
            if not start:
                raise _no_first_day(cycle, [today, today + timedelta(1)])
            if weekdays and not any(each.narrows for each in wanted.of(Weekdays)):
                if count % 7:
                    raise disagreement(cycle, wanted.of(Weekdays)[0])
                return _weekly(
                    wanted, replace(cycle, count=count // 7, unit="week"), weekdays, start, today
                )
            return Calendar(Days(interval=count), Rules(), start, weekdays or WHOLE_WEEK)
        return Calendar(on_week_days(weekdays or WHOLE_WEEK), Rules(), start)
    if not weekdays and not start:
        adding = ["on Monday", "on Friday"]
        twice = any(each.count == 2 for each in wanted.of(TimesPer))
        adding = ["on Monday and Thursday", "on Tuesday and Friday"] if twice else adding
        raise Question("{} does not say on which day.", cycle.span, adding=adding)
    since = start or today
    weekdays = weekdays or frozenset([since.isoweekday() % 7])
    if count == 1:
        return Calendar(on_week_days(weekdays), Rules(), start)
    first = since + timedelta(min((day - since.isoweekday()) % 7 for day in weekdays))
    if not start:
        raise _no_first_day(cycle, (first + timedelta(7 * weeks) for weeks in range(min(count, 4))))
    if wanted.of(CountingFrom) and not (
        weekdays == WEEKEND and any(each.is_weekend for each in wanted.of(Weekdays))
    ):
        return Calendar(on_week_days(weekdays, count), Rules(), start)
    if weekdays == WEEKEND and count == 2:
        return Calendar(Days(), Rules(days=SecondWeekend(first)), start)
    if 0 in weekdays and len(weekdays) > 1 and first.isoweekday() != 7:
        message = "Azure's weeks begin on Sunday, so {} would part Sunday from the days before it."
        raise Question(message, cycle.span)
    return Calendar(on_week_days(weekdays, count), Rules(), first)


def on_week_days(weekdays: frozenset[int], interval: int = 1) -> Days:
    """These days of every so many weeks."""
    if weekdays == WHOLE_WEEK and interval == 1:
        return Days()
    return Days(Frequency.WEEK, interval, Schedule(week_days=tuple(sorted(weekdays))))


def _check_count(wanted: Clauses, calendar: Calendar, months: frozenset[int]) -> None:
    schedule = calendar.days.schedule
    in_a_month = len(schedule.month_days or schedule.occurrences) or 1
    named = {
        "week": len(schedule.week_days) or 7,
        "month": in_a_month,
        "quarter": in_a_month,
        "year": in_a_month * min(len(months), 12 // calendar.days.interval),
    }
    for each in wanted.of(TimesPer):
        if named.get(each.unit, each.count) != each.count:
            raise Question(f"{{}} needs {each.count} days to be named.", each.span)
