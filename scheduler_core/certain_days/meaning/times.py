"""The times of day that a trigger's conditions let through, and the rule that has just those.

Tests of the time and the weekday answer alike every week, but for the zones' offsets. So the weeks
on either side of each clock change show all that they will ever do.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from scheduler_core.certain_days.day_times import grouped
from scheduler_core.certain_days.meaning.days import Choice, Days, weekly
from scheduler_core.certain_days.model import Window
from scheduler_core.certain_days.plan import repeat_of
from scheduler_core.certain_days.time_tests import STANDING_RULES, Grid
from scheduler_core.conditions.date_tests import Unproved
from scheduler_core.ticks.batches import Batch
from scheduler_core.times.instants import DAY, MINUTE, WORKING_WEEK, to_datetime, weekday
from scheduler_core.times.zones import Zone
from scheduler_core.triggers.model import Trigger

_YEAR = 364 * DAY
_YEAR_2027 = (1_798_761_600, 1_830_297_600)  # From when a meaning must hold.
_EITHER_SIDE = 8  # Days: a whole week, besides that of the change.
_FEWEST_STEPS = 5  # Fewer times are clearer as a list.

Times = dict[int, tuple[int, ...]]  # For each weekday, as seconds of the day in whole minutes.


def telling_days(zone: Zone, others: set[Zone], start: int) -> list[range]:
    """Stretches of days, after the instant `start`, that have every mix of the zones' offsets.

    Raises:
        Unproved: A zone's rules are about to change, or the zones change in different weeks.
    """
    since = max(STANDING_RULES[0], start + 2 * _EITHER_SIDE * DAY)
    seasons = set()
    for each in {zone, *others}:
        if _habits(each, *_YEAR_2027) != _habits(each, *STANDING_RULES):
            raise Unproved
        seasons.add(tuple(change.at // DAY for change in each.changes(since, since + 2 * _YEAR)))
    if len(seasons := seasons - {()}) > 1:
        raise Unproved
    middles = seasons.pop()[:2] if seasons else [since // DAY]
    return [range(day - _EITHER_SIDE, day + _EITHER_SIDE + 1) for day in middles]


def _habits(zone: Zone, since: int, until: int) -> object:
    """A zone's offsets, and the times of day at which it changes them."""
    changes = {(each.at % DAY, each.before, each.after) for each in zone.changes(since, until)}
    return changes or zone.offset(since)


def batches_on(trigger: Trigger, stretches: list[range]) -> list[Batch]:
    """A trigger's runs on these days, whatever its count and end."""
    endless, day_start = replace(trigger, count=None, end=None), trigger.zone.day_start
    return [
        batch
        for days in stretches
        for batch in endless.batches(to_datetime(day_start(days[0])), until=day_start(days.stop))
    ]


def times_by_weekday(batches: list[Batch], week: range) -> Times:
    """The times of each weekday that has any, in a week with no clock change."""
    found: defaultdict[int, list[int]] = defaultdict(list)
    for batch in batches:
        if batch.day in week:
            found[weekday(batch.day)] += (slot - slot % MINUTE for slot in batch.slots)
    return {day: tuple(slots) for day, slots in found.items()}


def with_own_times(days: Choice, trigger: Trigger) -> Choice | None:
    """The days, at the times that the trigger ticks at, if it can keep those."""
    if not trigger.step:
        own = trigger.schedule
        return _with_lists(days, own.hours, own.minutes)
    if days.repeat == weekly(WORKING_WEEK).repeat:
        return Choice(repeat_of(trigger), replace(days.rules, not_at_weekends=True))
    is_daily = days.repeat == weekly(frozenset(range(7))).repeat
    return Choice(repeat_of(trigger), days.rules) if is_daily else None


def with_times(days: Choice, times: Times, weekdays: Days) -> Iterator[Choice]:
    """The days at these times, in the ways that there are to say them, the plainest first."""
    lists = {times[day] for day in weekdays}
    if len(lists) > 1:
        if days.repeat == weekly(weekdays).repeat:
            day_times = grouped({day: times[day] for day in weekdays})
            yield days._replace(rules=replace(days.rules, day_times=day_times))
        return
    slots = lists.pop()
    grid, steps = Grid(slots), {later - earlier for earlier, later in pairwise(slots)}
    on_grid = _with_lists(days, grid.schedule.hours, grid.schedule.minutes)
    if grid.slots == slots:
        yield on_grid
    elif len(steps) == 1 and len(slots) >= _FEWEST_STEPS:
        window = Window(slots[0], slots[-1], steps.pop())
        yield on_grid._replace(rules=replace(days.rules, window=window))
    else:
        yield on_grid._replace(rules=replace(days.rules, times=slots))


def _with_lists(days: Choice, hours: tuple[int, ...], minutes: tuple[int, ...]) -> Choice:
    schedule = replace(days.repeat.schedule, hours=hours, minutes=minutes)
    return days._replace(repeat=days.repeat._replace(schedule=schedule))
