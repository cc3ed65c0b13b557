from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scheduler_core import check, parse_trigger
from scheduler_core.analysis.what_if import Fate, Scenario, compare
from scheduler_core.times.instants import HOUR, iso, to_datetime, to_instant
from scheduler_core.times.zones import zone_named
from scheduler_core.triggers.wait_chain import wait_actions
from scheduler_core.triggers.waits import UntilExpression, WorkingDays
from tests.support.strategies import ZONES, moments

NOW = datetime(2027, 1, 31, 12, tzinfo=UTC)
HOURLY = {"recurrence": {"frequency": "Hour", "interval": 1, "startTime": "2027-01-01T00:00:00Z"}}


def days(count, **more):
    return {"type": "Wait", "inputs": {"interval": {"count": count, "unit": "Day"}}, **more}


def months(count):
    return wait_actions([{"interval": {"count": count, "unit": "Month"}}])


@given(moments, st.sampled_from(ZONES), st.sampled_from([(0, 6), (5, 6), (5,), (0, 5), ()]))
def test_the_next_working_day(moment, zone_id, weekend):
    zone = zone_named(zone_id)
    day = (moment + timedelta(seconds=5)).astimezone(zone.tz) + timedelta(1)
    while day.isoweekday() % 7 in weekend:
        day += timedelta(1)
    wait = UntilExpression.next_working_day(9 * HOUR, zone, WorkingDays(weekend))
    assert wait.as_working_day() == (9 * HOUR, zone, WorkingDays(weekend))
    resumes = wait.resumes(to_instant(moment))
    assert to_datetime(resumes) == day.replace(hour=9, minute=0, second=0)


@pytest.mark.parametrize(
    ("actions", "too_long"),
    [
        ({"a": days(90)}, False),
        ({"a": days(91)}, True),
        ({"a": days(50), "b": days(50)}, False),
        ({"b": days(50, runAfter={"a": []}), "a": days(50)}, True),
        (
            {
                "a": days(50),
                "b": {"type": "If", "runAfter": {"a": []}, "else": {"actions": {"c": days("50")}}},
            },
            True,
        ),
        ({"a": days("@parameters('days')")}, False),
        (months(2), False),
        (months(3), True),  # 89 days from 31 January, but 92 from 31 May.
    ],
)
def test_wait_too_long(actions, too_long):
    assert [finding.code for finding in check(HOURLY, NOW, actions)] == ["wait-too-long"] * too_long


@pytest.mark.parametrize(
    ("start", "recurrence", "runs"),
    [
        (None, {"frequency": "hour", "count": 2}, ["01-31T13", "01-31T14"]),
        ("2020-01-01T00:30:00Z", {"frequency": "day", "count": 1}, ["02-01T12"]),
        (
            "2027-02-10T08:00:00Z",
            {"frequency": "day", "count": -1, "endTime": "2027-02-13T08:00:00Z"},
            ["02-11T08", "02-12T08"],
        ),
        (None, {"frequency": "month", "count": 2}, ["02-28T12", "03-28T12"]),
    ],
)
def test_a_jobs_runs(start, recurrence, runs):
    job = {"timerjobid": "sync", "startTime": start, "jobRecurrence": {"interval": 1, **recurrence}}
    assert [iso(run.at) for run in parse_trigger(job).runs(NOW)] == [
        f"2027-{run}:00:00Z" for run in runs
    ]


def test_only_a_recurrence_without_a_schedule_drifts():
    scheduled = {
        "recurrence": HOURLY["recurrence"] | {"frequency": "Day", "schedule": {"hours": [9]}}
    }

    def lateness(outcomes):
        return [each.start - each.tick for each in outcomes[:3]]

    plain = compare(parse_trigger(HOURLY), NOW, Scenario(lag=30))
    assert (lateness(plain.recurrence), lateness(plain.window)) == ([30, 60, 90], [30, 30, 30])
    assert lateness(compare(parse_trigger(scheduled), NOW, Scenario(lag=30)).recurrence) == [30] * 3


def test_a_long_outage_is_counted_in_full_and_drawn_in_part():
    every_second = parse_trigger({"recurrence": HOURLY["recurrence"] | {"frequency": "Second"}})
    begins = to_instant(NOW) + 1000 * HOUR
    result = compare(every_second, NOW, Scenario(range(begins, begins + 48 * HOUR)))
    assert result.in_outage == 48 * HOUR
    assert [each.fates for each in result.recurrence[2:4]] == [(Fate.ON_TIME,), (Fate.LOST,)]
    assert result.window[3].start == begins + 48 * HOUR
