"""The working days that a trigger's rules leave, for a wait until the next of them."""

from datetime import date
from functools import lru_cache

from scheduler_core.certain_days.apply import (
    MOST_YEARS_LISTED,
    YEARS_LISTED,
    place_of,
    quarter_start,
)
from scheduler_core.certain_days.days_off import shutdown_days
from scheduler_core.certain_days.holidays import holidays_in, weekend_of, weekend_workdays_in
from scheduler_core.certain_days.model import Rules
from scheduler_core.times.instants import USUAL_WEEKEND, to_day, weekday
from scheduler_core.triggers.waits import WorkingDays


def working_days(rules: Rules, today: date) -> WorkingDays:
    """The weekend and the days off of some rules, as they would be listed on one day.

    Args:
        rules: The rules, as typed or as exported.
        today: The list begins with its quarter, and goes as far as a trigger's holidays do.

    Raises:
        RuleError: The holidays' place is unknown, or needs a region.
    """
    latest = min(today.year + MOST_YEARS_LISTED, date.max.year - 2)
    last_year = min(rules.listed_until or today.year + YEARS_LISTED, latest)
    return _listed(rules, quarter_start(today), last_year)


@lru_cache(maxsize=64)
def _listed(rules: Rules, since: date, last_year: int) -> WorkingDays:
    first, last = to_day(since), to_day(date(last_year, 12, 31))
    weekend = USUAL_WEEKEND if rules.chosen_weekend is None else rules.chosen_weekend
    off = set(shutdown_days(rules.shutdown, first, last)) if rules.shutdown else set()
    worked: set[int] = set()
    if rules.holidays:
        place = place_of(rules)
        # A wait that begins on the last day ends in the year after.
        years = range(since.year, min(last_year + 1, place.last_year) + 1)
        off.update(to_day(day) for year in years for day in holidays_in(place, year))
        if rules.chosen_weekend is None:
            weekend = weekend_of(place, min(since.year, place.last_year))
            worked = {to_day(day) for year in years for day in weekend_workdays_in(place, year)}
    dates = set(map(to_day, rules.dates))
    off |= dates
    begins = {day for day in _week_before(off | worked) if day <= last} | _week_before(dates)

    usual = WorkingDays(weekend)
    ahead: dict[int, int] = {}
    for day in sorted(_week_before(off | worked), reverse=True):
        after = day + 1
        is_worked = after not in off and (after in worked or weekday(after) not in weekend)
        ahead[day] = 1 if is_worked else 1 + (ahead.get(after) or usual.days_ahead(after))
    listed = ((day, ahead[day]) for day in sorted(begins) if day >= first)
    return WorkingDays(
        weekend, tuple(each for each in listed if each[1] != usual.days_ahead(each[0]))
    )


def _week_before(days: set[int]) -> set[int]:
    """The days from which a wait can reach one of these by passing only a weekend."""
    return {day - back for day in days for back in range(1, 8)}
