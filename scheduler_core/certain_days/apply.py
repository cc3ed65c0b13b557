"""From a plain trigger and its rules to the JSON that Azure runs."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any

from dateutil.relativedelta import relativedelta

from scheduler_core.azure_json import Json, edited
from scheduler_core.certain_days.day_patterns import Repeat
from scheduler_core.certain_days.holidays import (
    Place,
    find_place,
    holidays_in,
    region_question,
    weekend_of,
    weekend_workdays_in,
)
from scheduler_core.certain_days.metadata import write_fields
from scheduler_core.certain_days.model import (
    Length,
    RuleError,
    Rules,
    SecondWeekend,
    WorkingDay,
)
from scheduler_core.certain_days.phrases import date_text
from scheduler_core.certain_days.plan import Plan, ends_only, plan, repeat_of
from scheduler_core.conditions import SearchLimit
from scheduler_core.ticks.batches import at_most, count_of
from scheduler_core.times.instants import DAY, USUAL_WEEKEND, to_date, to_datetime, to_instant
from scheduler_core.times.reading import WrittenTime, safe_start, write_time
from scheduler_core.times.zones import Zone
from scheduler_core.triggers.model import Trigger
from scheduler_core.triggers.parsing.trigger import parse_plain
from scheduler_core.triggers.source import conditions_of, write_schedule
from scheduler_core.wording import plural

METADATA_KEY = "scheduleDesigner"
BASED_ON = "based_on"
YEARS_LISTED = 3  # Besides the present one.
MOST_YEARS_LISTED = 5  # Further ahead, some of the library's calendars lack their lunar days.
_MOST_YEARS = 10
_LONGEST_LENGTH = _MOST_YEARS * 366 * DAY
_LONGEST_MOVE = timedelta(14)


def apply_rules(plain: Mapping[str, Any], rules: Rules | None, now: datetime) -> Json:
    """Write "Only on certain days" rules into a trigger.

    Args:
        plain: The trigger's JSON, without rules.
        rules: The rules, as `metadata.read_fields` gives them.
        now: The moment from which holidays are listed and a length is counted.

    Returns:
        The JSON to export, with a schedule, conditions and our metadata. Without rules, a copy.

    Raises:
        RuleError: The rules do not suit this trigger, or need too long a condition.
        InvalidTrigger: There are rules, and the plain trigger is invalid.
    """
    if not rules:
        return dict(plain)
    trigger = parse_plain(plain)
    if not trigger.kind.recurs:
        raise RuleError(days="Only a trigger with a recurrence takes these rules.")
    instant = to_instant(now)
    if not trigger.start and not ends_only(rules):
        # Without a start, its ticks would hang on the moment of deployment.
        start = write_time(safe_start(trigger.zone, instant), trigger.zone)
        trigger = parse_plain(edited(plain, {"recurrence": {"startTime": start}}))
    begins = trigger.anchor(instant).instant
    counts_from = max(begins, instant)
    if rules.length and rules.counted_from:
        counts_from = max(begins, rules.counted_from.instant(trigger.zone))
        if abs(counts_from - max(begins, instant)) > _LONGEST_LENGTH:
            raise RuleError(counted_from=f"That is more than {_MOST_YEARS} years away.")
    today = to_date(trigger.zone.day(max(begins, instant)))
    rules = _with_lists(rules, min(today, to_date(trigger.zone.day(counts_from))), today)
    if rules.days == SecondWeekend():
        rules = replace(rules, days=SecondWeekend(to_date(trigger.zone.day(begins))))
    if rules.length:
        rules = _with_end(trigger, rules, rules.length, counts_from)
    elif rules.until and trigger.start:
        _refuse_early_end(trigger.zone, trigger.start.instant, rules.until)
    return written(trigger, rules)


def _with_lists(rules: Rules, since: date, today: date) -> Rules:
    """The rules with their holidays looked up, from a quarter's first day so they seldom change."""
    if isinstance(rules.days, WorkingDay):  # No working day is a day off, so none is moved.
        rules = replace(rules, move=0, not_at_weekends=False)
    rules = replace(rules, move=rules.move if rules.has_days_off else 0)
    rules = replace(rules, holiday_dates=(), country_weekend=USUAL_WEEKEND, weekend_workdays=())
    first = quarter_start(since)
    if not rules.runs_out:
        return replace(rules, listed_from=first if rules.dates else None, listed_until=None)
    last_year = rules.listed_until or today.year + YEARS_LISTED
    if last_year > (latest := today.year + MOST_YEARS_LISTED):
        raise RuleError(listed_until=f"{last_year} is too far ahead. The latest is {latest}.")
    rules = replace(rules, listed_from=first, listed_until=last_year)
    return _with_country(rules, first, last_year) if rules.holidays else rules


def quarter_start(day: date) -> date:
    """The first day of the quarter that a day is in."""
    return date(day.year, day.month - (day.month - 1) % 3, 1)


def place_of(rules: Rules) -> Place:
    """The place whose holidays are off. Raises RuleError if it is unknown or needs a region."""
    try:
        place = find_place(rules.holidays)
    except ValueError as error:
        raise RuleError(holidays=str(error)) from error
    if place.needs_region:
        raise RuleError(holidays=region_question(place))
    return place


def _with_country(rules: Rules, first: date, last_year: int) -> Rules:
    """The rules with their place's holidays and, unless one is chosen, its weekend."""
    place = place_of(rules)
    last_year = min(last_year, place.last_year)
    earliest = first - _LONGEST_MOVE if rules.move > 0 else first
    years = range(earliest.year, last_year + 1)
    dates = tuple(day for year in years for day in holidays_in(place, year) if day >= earliest)
    rules = replace(rules, holidays=place.name, listed_until=last_year, holiday_dates=dates)
    if rules.chosen_weekend is not None or not rules.weekend_matters:
        return rules
    worked = (day for year in years for day in weekend_workdays_in(place, year) if day >= earliest)
    weekend = weekend_of(place, min(first.year, last_year))
    return replace(rules, country_weekend=weekend, weekend_workdays=tuple(worked))


def _with_end(trigger: Trigger, rules: Rules, length: Length, since: int) -> Rules:
    """A condition cannot count, so "for 10 runs" becomes the moment of the tenth."""
    zone = trigger.zone
    if length.unit != "run":
        first = to_date(zone.day(since))
        lasts = {"day": relativedelta(days=1), "week": relativedelta(weeks=1)}.get(
            length.unit, relativedelta(months=1)
        )
        after = first + lasts * length.amount
        # A month from 31 January takes in the whole of February.
        is_cut_short = length.unit == "month" and after.day < first.day
        midnight = WrittenTime(zone.day(since) * DAY, None, False)
        return replace(rules, counted_from=midnight, until=after - timedelta(not is_cut_short))
    # Hand-written conditions decide which runs count. Azure may ignore its own limits.
    others = {"recurrence": {"count": None, "endTime": None}}
    alone = replace(trigger, source=edited(trigger.source, others))
    endless = parse_plain(written(alone, replace(rules, until=None)))
    batches = endless.batches(to_datetime(since), until=since + _LONGEST_LENGTH)
    try:
        runs = list(at_most(batches, length.amount))
    except SearchLimit:
        too_far = f"Finding the last of {plural(length.amount, 'run')} takes too much work."
        raise RuleError(length=f"{too_far} Choose fewer, or an end date.") from None
    if count_of(runs) < length.amount:
        too_long = f"{plural(length.amount, 'run')} would take more than {_MOST_YEARS} years."
        raise RuleError(length=f"{too_long} Choose fewer, or an end date.")
    first_run, last_run = runs[0].first, runs[-1].last
    return replace(rules, counted_from=on_clock(zone, first_run), until=on_clock(zone, last_run))


def on_clock(zone: Zone, instant: int) -> WrittenTime:
    """An instant as a local time, or in UTC if it is in the second pass of a repeated hour."""
    if zone.is_first_pass(instant):
        return WrittenTime(zone.wall(instant), None, False)
    return WrittenTime(instant, 0, True)


def _refuse_early_end(zone: Zone, start: int, until: date | WrittenTime) -> None:
    first = to_date(zone.day(start))
    if until < first if isinstance(until, date) else until.instant(zone) < start:
        raise RuleError(until=f"That is before the start, on {date_text(first)}.")


def written(plain: Trigger, rules: Rules) -> Json:
    """The exported JSON, for rules whose holidays and end are already worked out."""
    planned = plan(plain, rules)
    repeat, conditions, _ = planned
    result = without_metadata(plain.source)
    if repeat != repeat_of(plain):
        result = edited(result, {"recurrence": repeat_changes(repeat)})
    listed = [*conditions_of(result), *({"expression": each.expression} for each in conditions)]
    return edited(
        result, {"conditions": listed or None, "metadata": metadata_of(plain, rules, planned)}
    )


def metadata_of(plain: Trigger, rules: Rules, planned: Plan) -> Json:
    """Our part of an export's metadata: the rules, and the recurrence that they replaced."""
    kept: Json = write_fields(rules)
    if planned.repeat != repeat_of(plain):
        kept[BASED_ON] = edited({}, repeat_changes(repeat_of(plain)))
    return {METADATA_KEY: kept}


def without_metadata(trigger: Mapping[str, Any]) -> Json:
    """A trigger's JSON without our part of its metadata."""
    return edited(trigger, {"metadata": {METADATA_KEY: None}})


def repeat_changes(repeat: Repeat) -> Json:
    """A frequency, interval and schedule as changes to a `recurrence`, for `edited`."""
    frequency, interval, schedule = repeat
    return {
        "frequency": frequency.value,
        "interval": interval,
        "schedule": write_schedule(schedule),
    }


def new_trigger(repeat: Repeat, zone: Zone, start: int, kind: str = "Recurrence") -> Json:
    """The JSON of a plain trigger of the type `kind`, which starts at the wall time `start`."""
    changes = repeat_changes(repeat)
    schedule = changes.pop("schedule")
    changes |= {"startTime": write_time(start, zone), "timeZone": zone.id, "schedule": schedule}
    return edited({"type": kind}, {"recurrence": changes})
