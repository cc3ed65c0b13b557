"""A recurrence's frequency and schedule, and the ticks that they name from an anchor."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby

from scheduler_core.records import record
from scheduler_core.ticks.days import (
    CycleDays,
    MonthDays,
    Occurrence,
    chosen_days,
    day_or_last,
    month_of,
)
from scheduler_core.ticks.sequences import Anchor, Calendar
from scheduler_core.times.instants import DAY, HOUR, MINUTE, WEEK, to_date, weekday
from scheduler_core.times.zones import Zone


class Frequency(StrEnum):
    """The unit that a recurrence's interval counts, as Azure spells it."""

    SECOND = "Second"
    MINUTE = "Minute"
    HOUR = "Hour"
    DAY = "Day"
    WEEK = "Week"
    MONTH = "Month"
    YEAR = "Year"

    @property
    def is_calendar(self) -> bool:
        """Whether it is Day or longer."""
        return SECONDS_IN.get(self, DAY) >= DAY


SECONDS_IN = {
    Frequency.SECOND: 1,
    Frequency.MINUTE: MINUTE,
    Frequency.HOUR: HOUR,
    Frequency.DAY: DAY,
    Frequency.WEEK: WEEK,
}
LONGEST_INTERVAL = {
    Frequency.SECOND: 9_999_999,
    Frequency.MINUTE: 72_000,
    Frequency.HOUR: 12_000,
    Frequency.DAY: 500,
    Frequency.WEEK: 71,
    Frequency.MONTH: 16,
    Frequency.YEAR: 1,
}
# The lists that each frequency's schedule takes. Other frequencies take no schedule.
LISTS_OF = {
    Frequency.DAY: ("hours", "minutes"),
    Frequency.WEEK: ("weekDays", "hours", "minutes"),
    Frequency.MONTH: ("monthDays", "monthlyOccurrences", "hours", "minutes"),
}


@record(frozen=True)
class Schedule:
    """The lists of a recurrence's `schedule`. Each is sorted, and empty where it is left out."""

    hours: tuple[int, ...] = ()
    minutes: tuple[int, ...] = ()
    week_days: tuple[int, ...] = ()  # 0 is Sunday.
    month_days: tuple[int, ...] = ()
    occurrences: tuple[Occurrence, ...] = ()

    def __bool__(self) -> bool:
        return any((self.hours, self.minutes, self.week_days, self.month_days, self.occurrences))

    def filled(self, frequency: Frequency, wall: int) -> "Schedule":
        """The schedule with each list that it leaves out taken from the wall time `wall`."""
        day, slot = divmod(wall, DAY)
        hours, minutes = self.hours or (slot // HOUR,), self.minutes or (slot % HOUR // MINUTE,)
        if frequency is Frequency.WEEK:
            return Schedule(hours, minutes, self.week_days or (weekday(day),))
        if frequency is Frequency.MONTH and not (self.month_days or self.occurrences):
            return Schedule(hours, minutes, month_days=(to_date(day).day,))
        return Schedule(hours, minutes, self.week_days, self.month_days, self.occurrences)

    def slots(self, second: int = 0) -> tuple[int, ...]:
        """Every hour paired with every minute, at this second, as seconds of the day."""
        within_hour = [minute * MINUTE + second for minute in self.minutes]
        return tuple([hour * HOUR + rest for hour in self.hours for rest in within_hour])


def stretches_of(numbers: Sequence[int]) -> list[range]:
    """Sorted numbers as unbroken stretches: 1, 2, 3, 7 gives 1 to 3, and 7 alone."""
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    listed = ([number for _, number in pairs] for _, pairs in groups)
    return [range(each[0], each[-1] + 1) for each in listed]


def even_step(numbers: Sequence[int], cycle: int) -> int | None:
    """The distance between sorted numbers, if they are evenly spaced all the way round a cycle."""
    step, spare = divmod(cycle, len(numbers))
    is_even = not spare and list(numbers) == list(range(numbers[0], numbers[-1] + 1, step))
    return step if is_even else None


def calendar_ticks(
    zone: Zone, anchor: Anchor, frequency: Frequency, interval: int, schedule: Schedule
) -> Calendar:
    """The ticks of a frequency of Day or longer, from an anchor on a zone's clock."""
    day = anchor.wall // DAY
    filled = schedule.filled(frequency, anchor.wall)
    days: CycleDays | MonthDays
    if frequency is Frequency.DAY:
        days = CycleDays(day, interval)
    elif frequency is Frequency.WEEK:
        days = CycleDays(day - weekday(day), 7 * interval, filled.week_days)
    elif schedule:
        days = MonthDays(
            month_of(day), interval, chosen_days(filled.month_days, filled.occurrences)
        )
    else:
        months = interval * (12 if frequency is Frequency.YEAR else 1)
        days = MonthDays(month_of(day), months, day_or_last(to_date(day).day))
    return Calendar(zone, anchor, days, filled.slots(anchor.wall % MINUTE))
