"""The engine beside dateutil's rrule, a plain day-by-day model, and itself."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import islice, pairwise, takewhile

import pytest
from dateutil import rrule
from hypothesis import assume, given
from hypothesis import strategies as st

from scheduler_core import InvalidTrigger, check, parse_trigger
from scheduler_core.ticks.batches import runs_of
from scheduler_core.times.formatting import WEEKDAYS
from scheduler_core.times.instants import to_datetime, to_instant
from scheduler_core.times.zones import all_zones
from tests.support.strategies import EVERY_TYPE, deployments

RRULE_DAYS = dict(zip(WEEKDAYS, (rrule.SU, *rrule.weekdays[:6]), strict=True))


def parsed(mapping):
    try:
        return parse_trigger(mapping)
    except InvalidTrigger as invalid:
        assume([finding.code for finding in invalid.findings] != ["never-runs"])
        raise


def times(trigger, now, count):
    return [run.at for run in islice(trigger.runs(now), count)]


@given(deployments(zones=["UTC"], frequencies=["Minute", "Hour", "Day", "Week", "Month"]))
def test_agrees_with_rrule_where_no_clock_changes(deployment):
    mapping, now = deployment
    recurrence = mapping["recurrence"]
    schedule = recurrence.get("schedule", {})
    assume("startTime" in recurrence)
    start = datetime.fromisoformat(recurrence["startTime"])
    # rrule skips a month that lacks the start's day, where Azure without a schedule does not.
    assume(schedule or recurrence["frequency"] != "Month" or start.day <= 28)
    trigger = parsed(mapping)
    occurrences = schedule.get("monthlyOccurrences", [])
    weekdays = [RRULE_DAYS[each["day"]](each["occurrence"]) for each in occurrences]
    rule = rrule.rrule(
        getattr(rrule, {"Day": "DAILY"}.get(name := recurrence["frequency"], f"{name.upper()}LY")),
        dtstart=start,
        interval=recurrence["interval"],
        wkst=rrule.SU,
        byhour=schedule.get("hours"),
        byminute=schedule.get("minutes"),
        bymonthday=schedule.get("monthDays"),
        byweekday=weekdays or [RRULE_DAYS[day] for day in schedule.get("weekDays", [])] or None,
    )
    assert times(trigger, now, 12) == list(rule.xafter(now, 12, inc=True))


@given(deployments(types=EVERY_TYPE), st.sampled_from([None, 3, 500]), st.booleans())
def test_counts_agree_with_runs(deployment, count, delayed):
    mapping, now = deployment
    mapping["recurrence"]["count"] = count
    mapping["inputs"] = {"delay": "PT5H"} if delayed else {}
    trigger = parsed(mapping)
    counts = trigger.daily_counts(now, 45)
    dates = (run.at.astimezone(trigger.zone.tz).date() for run in trigger.runs(now))
    assert len(counts) == 45
    assert min(counts) == now.astimezone(trigger.zone.tz).date()
    assert counts == Counter(takewhile(max(counts).__ge__, dates))


@given(deployments(), st.integers(1, 8))
def test_ticks_do_not_depend_on_when_you_ask(deployment, skipped):
    mapping, now = deployment
    assume("startTime" in mapping["recurrence"])
    trigger = parsed(mapping)
    runs = times(trigger, now, 16)
    assert all(earlier < later for earlier, later in pairwise(runs))
    assert times(trigger, runs[skipped], 8) == runs[skipped:][:8]
    assert times(trigger, runs[skipped - 1] + timedelta(microseconds=1), 8) == runs[skipped:][:8]


@given(deployments(types=["SlidingWindow"], frequencies=["Hour", "Day", "Week", "Month"]))
def test_windows_touch_and_never_overlap(deployment):
    mapping, now = deployment
    trigger = parsed(mapping)
    runs = list(islice(trigger.runs(now), trigger.backlog(now) + 5))
    assert all(earlier.window[1] == later.window[0] for earlier, later in pairwise(runs))
    assert [run.at for run in runs] == [max(now, run.window[1]) for run in runs]


@given(deployments(frequencies=("Day", "Week", "Month", "Year")))
def test_the_quick_listing_of_runs_agrees_with_the_batches(deployment):
    mapping, now = deployment
    ticks, since = parsed(mapping).ticks(to_instant(now)), to_instant(now)
    assert list(islice(ticks.runs(since), 60)) == list(islice(runs_of(ticks.batches(since)), 60))


@pytest.mark.parametrize("hours", [[0], [1], [2], [3], [4], [23], [0, 23]], ids=str)
@pytest.mark.parametrize(
    "zone", ["W. Europe", "Pacific SA", "Greenland", "Lord Howe", "Cuba", "Egypt"]
)
def test_the_quick_listing_agrees_on_each_side_of_a_clock_change(zone, hours):
    now = datetime(2027, 1, 1, tzinfo=UTC)
    recurrence = {"frequency": "Day", "interval": 1, "timeZone": f"{zone} Standard Time"}
    recurrence["schedule"] = {"hours": hours, "minutes": [0, 30]}
    trigger = parse_trigger({"type": "Recurrence", "recurrence": recurrence})
    ticks = trigger.ticks(to_instant(now))
    changes = list(trigger.zone.changes(to_instant(now), to_instant(now + timedelta(365))))
    assert changes
    for since in (to_instant(to_datetime(each.at) - timedelta(3)) for each in changes):
        assert list(islice(ticks.runs(since), 24)) == list(
            islice(runs_of(ticks.batches(since)), 24)
        )


def day_by_day(tz, first_day, hours, minutes):
    """Rules 9 and 10 in the plainest way: each slot in turn, unless the clock is past it."""
    reached = datetime.min
    for day in range(5):
        for hour in hours:
            for minute in minutes:
                wall = first_day + timedelta(day, hours=hour, minutes=minute)
                if wall > reached:
                    instant = wall.replace(tzinfo=tz).astimezone(UTC)
                    reached = instant.astimezone(tz).replace(tzinfo=None)
                    yield instant


@pytest.mark.parametrize("zone", all_zones(), ids=lambda zone: zone.id)
def test_every_clock_change_from_2019_to_2037(zone):
    noons = [datetime(2019, 1, 1, 12, tzinfo=UTC) + timedelta(day) for day in range(19 * 365 + 5)]
    offsets = [noon.astimezone(zone.tz).utcoffset() for noon in noons]
    changed = [noon for noon, (a, b) in zip(noons, pairwise(offsets), strict=False) if a != b]
    changes = zone.changes(to_instant(noons[0]), to_instant(noons[-1]))
    assert [(to_datetime(each.at) - timedelta(hours=12, seconds=1)).date() for each in changes] == [
        noon.date() for noon in changed
    ]
    for hours, minutes in ((range(24), [15, 45]), ([0, 2, 23], [0, 30]), ([1, 3], [10])):
        schedule = {"hours": list(hours), "minutes": minutes}
        start = "2018-01-01T00:00:00" + "Z" * (zone.id == "UTC")
        recurrence = {"frequency": "Day", "interval": 1, "startTime": start, "timeZone": zone.id}
        trigger = parse_trigger({"recurrence": recurrence | {"schedule": schedule}})
        for noon in changed:
            first_day = noon.replace(hour=0, tzinfo=None) - timedelta(2)
            expected = list(day_by_day(zone.tz, first_day, hours, minutes))
            assert times(trigger, expected[0], len(expected)) == expected
            middle = len(expected) // 2
            assert times(trigger, expected[middle], 3) == expected[middle:][:3]


@pytest.mark.parametrize("kind", EVERY_TYPE[1:])
@pytest.mark.parametrize("frequency", ["Hour", "Day", "Week", "Month", "Year"])
@pytest.mark.parametrize("zone", [None, "Central Standard Time", "Tokyo Standard Time"])
def test_a_start_in_the_year_one(kind, frequency, zone):
    now = datetime(2027, 3, 1, 12, tzinfo=UTC)
    recurrence = {"frequency": frequency, "interval": 1, "timeZone": zone}
    mapping = {"type": kind, "recurrence": recurrence | {"startTime": "0001-01-01T00:00:00Z"}}
    assert now <= times(parse_trigger(mapping), now, 1)[0] < now + timedelta(367)
    assert all(finding.severity != "error" for finding in check(mapping, now))
