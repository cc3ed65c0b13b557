"""The trigger, in the safe form, that runs at the times of a cron line."""

from dataclasses import replace
from datetime import datetime

from scheduler_core.azure_json import Json, edited
from scheduler_core.certain_days import Rules, apply_rules
from scheduler_core.certain_days.apply import new_trigger
from scheduler_core.certain_days.day_patterns import (
    EVERY_MONTH,
    Monthly,
    NthWorkingDay,
    Repeat,
    on_days,
    on_weekdays,
)
from scheduler_core.certain_days.day_tests import by_weekday
from scheduler_core.certain_days.expression_text import (
    FALSE,
    TRUE,
    all_of,
    any_of,
    date_number,
    day_clock,
    early_margin,
    one_of,
)
from scheduler_core.certain_days.model import WorkingDay
from scheduler_core.certain_days.time_tests import Grid
from scheduler_core.cron.dialects import CronError
from scheduler_core.cron.lines import Line
from scheduler_core.cron.merging import merged
from scheduler_core.cron.pasted import Pasted, read_pasted
from scheduler_core.ticks.days import Occurrence, chosen_days, month_layout, month_of
from scheduler_core.ticks.schedule import Frequency, Schedule, even_step
from scheduler_core.times.instants import DAY, MINUTE, USUAL_WEEKEND, to_instant
from scheduler_core.times.reading import safe_start
from scheduler_core.times.zones import Zone

_WEEK = range(7)
_ALL_MONTHS = tuple(range(1, 13))


def from_cron(text: str, zone: Zone | None, now: datetime) -> Json:
    """Make the trigger that runs at the times of one or more cron lines.

    Args:
        text: The lines, bare or as they stand in a crontab, a manifest or code.
        zone: The zone whose clock they are read on, if the text names none.
        now: The present, from which the start time is chosen.

    Returns:
        The trigger's JSON, with conditions where a schedule alone cannot say the lines.

    Raises:
        CronError: Part of the text cannot be read, no one trigger runs at its times, or there is
            no zone.
    """
    return from_pasted(read_pasted(text), zone, now)


def from_pasted(pasted: Pasted, zone: Zone | None, now: datetime) -> Json:
    """As `from_cron`, for a text that is already read."""
    if not (zone := pasted.zone or zone):
        raise CronError("Choose the time zone first, as the line is read on its clock.")
    trigger = _trigger_for(merged(pasted.lines), zone, now)
    return trigger | {"operationOptions": "SingleInstance"} if pasted.one_at_a_time else trigger


def _trigger_for(line: Line, zone: Zone, now: datetime) -> Json:
    _refuse_days_that_never_come(line)
    start = safe_start(zone, to_instant(now)) + line.seconds[0]
    if len(line.seconds) > 1:
        return _within_the_minute(line, zone, start)
    days = _plain_days(line)
    rules = Rules(months=() if line.months == _ALL_MONTHS else line.months, times=line.only_at)
    is_all_day = days == Schedule() and len(line.hours) == 24 and not line.only_at
    if is_all_day and (step := even_step(line.minutes, 60)):
        # Elapsed time, like a cron line with a star for its hour, runs in a repeated hour too.
        unit = (Frequency.MINUTE, step) if step < 60 else (Frequency.HOUR, 1)
        plain = new_trigger(Repeat(*unit, Schedule()), zone, start + line.minutes[0] * MINUTE)
        return apply_rules(plain, rules, now)

    times = Schedule(line.hours, line.minutes)
    if days is None:
        daily = new_trigger(Repeat(Frequency.DAY, 1, times), zone, start)
        if line.last_weekday and not (line.month_days or line.weekdays or line.occurrences):
            return apply_rules(daily, replace(rules, days=WorkingDay(-1)), now)
        grid = Grid(times.slots(line.seconds[0]))
        tests = _date_tests(line, day_clock(zone, grid.slots, grid.early))
        return apply_rules(_with_tests(daily, *tests), replace(rules, months=()), now)

    schedule = replace(days, hours=line.hours, minutes=line.minutes)
    if not (days.month_days or days.occurrences):
        frequency = Frequency.WEEK if days.week_days else Frequency.DAY
    elif step := even_step(line.months, 12):
        # Azure counts months from its start, so that is put in the latest of the line's months.
        month = month_of(start // DAY)
        if back := (month - line.months[0] + 1) % step:
            start = month_layout(month - back)[0] * DAY + line.seconds[0]
        spaced = new_trigger(Repeat(Frequency.MONTH, step, schedule), zone, start)
        return apply_rules(spaced, replace(rules, months=()), now)
    else:
        frequency = Frequency.MONTH
    return apply_rules(new_trigger(Repeat(frequency, 1, schedule), zone, start), rules, now)


def _plain_days(line: Line) -> Schedule | None:
    """The lists that name the line's days, if Azure's can."""
    if line.last_weekday or line.either_day:
        return None
    if not line.weekdays:
        return Schedule(month_days=line.month_days, occurrences=line.occurrences)
    if not (line.month_days or line.occurrences):
        return Schedule(week_days=line.weekdays)
    if line.occurrences:
        every = (Occurrence(day, nth) for day in line.weekdays for nth in (1, 2, 3, 4, -1))
        nths = tuple(sorted((*every, *line.occurrences)))
        return Schedule(month_days=line.month_days, occurrences=nths)
    both = on_weekdays(line.month_days, line.weekdays)
    return Schedule(month_days=both.month_days, occurrences=both.occurrences)


def _within_the_minute(line: Line, zone: Zone, start: int) -> Json:
    """A schedule has no seconds, so it ticks all day and conditions choose the minutes."""
    step = even_step(line.seconds, 60)
    if not step:
        raise CronError(
            "No trigger runs at those seconds, as they are not evenly spaced round the minute. "
            "Use one second, or a step that divides 60, such as */10."
        )
    now = day_clock(zone, range(line.seconds[0], DAY, step), early_margin(step))
    return _with_tests(
        new_trigger(Repeat(Frequency.SECOND, step, Schedule()), zone, start),
        *_date_tests(line, now),
        TRUE if len(line.hours) == 24 else one_of(date_number(now, "HH"), line.hours),
        TRUE if len(line.minutes) == 60 else one_of(date_number(now, "mm"), line.minutes),
    )


def _date_tests(line: Line, now: str) -> tuple[str, str]:
    dates = on_days(now, line.month_days)
    if line.last_weekday:
        last = NthWorkingDay(EVERY_MONTH, 1, -1, USUAL_WEEKEND)
        dates = any_of(dates, last.test(now, day_of_week=1))
    nths = Monthly(EVERY_MONTH, occurrences=line.occurrences)
    tests = {day: nths.test(now, day) for day, _ in line.occurrences}
    weekdays = by_weekday(now, tests | dict.fromkeys(line.weekdays, TRUE), _WEEK)
    given = [test for test in (dates, weekdays) if test != FALSE]
    months = one_of(date_number(now, "MM"), line.months)
    return (
        any_of(*given) if line.either_day else all_of(*given),
        TRUE if line.months == _ALL_MONTHS else months,
    )


def _refuse_days_that_never_come(line: Line) -> None:
    days = _plain_days(line)
    if not days or days.week_days:
        return
    lengths = {
        month_layout(year * 12 + m - 1)[1].length for year in (2000, 2001) for m in line.months
    }
    table = chosen_days(days.month_days, days.occurrences)
    if not any(days for shape, days in table.items() if shape.length in lengths):
        raise CronError("That line never runs: none of its months has such a day.")


def _with_tests(trigger: Json, *tests: str) -> Json:
    conditions = [{"expression": f"@{test}"} for test in tests if test != TRUE]
    return edited(trigger, {"conditions": conditions or None})
