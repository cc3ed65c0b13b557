"""The staggering proposal: it thins crowds, and changes nothing but the minute."""

from dataclasses import replace

import pytest

from scheduler_core.certain_days import Rules, apply_rules, split_rules
from scheduler_core.fleet.change_nights import nights
from scheduler_core.fleet.later_weeks import weeks_after
from scheduler_core.fleet.load import Load
from scheduler_core.fleet.stagger import delayed, propose
from scheduler_core.times.instants import DAY, to_datetime
from tests.support.fleet_samples import NOW, daily, listed_runs, member_of, recurring, varied


def when(expression):
    return {"conditions": [{"expression": expression}]}


def test_a_crowd_takes_the_least_delays_and_avoids_other_runs():
    crowd = [member_of(daily(9)) for _ in range(4)]
    load = Load([*crowd, member_of(daily(9, 1))], NOW)
    moves, [starters] = propose([load], crowd, 15)
    assert [move.trigger.schedule.minutes for move in moves] == [(2,), (3,), (4,)]
    assert (max(load.starters), max(starters)) == (4, 1)


def test_a_crowd_too_big_for_its_minutes_is_shared_evenly():
    crowd = [member_of(daily(9)) for _ in range(24)]
    assert set(propose([Load(crowd, NOW)], crowd, 5).starters[0]) == {0, 4}


def test_every_run_keeps_its_day_and_the_promised_peak_is_the_real_one():
    members = varied(80, seed=1)
    load = Load(members, NOW)
    moves, [starters] = propose(
        [load], [member for member in members if load.times.get(member)], 30
    )
    moved = {move.member: replace(move.member, trigger=move.trigger) for move in moves}
    after = Load([moved.get(member, member) for member in members], NOW)
    assert max(after.starters) == max(starters) < max(load.starters)
    for member, minutes, trigger in moves:
        since, until, delay = NOW + 1, NOW + 40 * DAY, minutes * 60
        was = listed_runs(member.trigger, since, until)
        assert listed_runs(trigger, since + delay, until + delay) == [at + delay for at in was]
        assert all(trigger.zone.day(at) == trigger.zone.day(at + delay) for at in was)


@pytest.mark.parametrize(
    ("source", "safe", "unsafe"),
    [
        (daily(23, 55), 4, 5),  # Into tomorrow.
        (daily(1, 50), 9, 10),  # Into the skipped hour.
        (daily(2, 40, "Chatham Islands Standard Time"), 4, 5),  # Its clocks change at 02:45.
        (recurring("Minute", 15), 14, 15),
        (recurring("Hour", 5, start="2027-01-04T00:50:00"), 9, 10),
        (recurring(start="2027-06-01T09:03:00", hours=[9], minutes=[0]), 2, 4),  # A new first run.
        (daily(9, zone="UTC") | when("@less(formatDateTime(utcNow(),'HH:mm'),'09:05')"), 4, 5),
        (daily(5, 20, "India Standard Time") | when("@equals(dayOfWeek(utcNow()),1)"), 9, 10),
    ],
)
def test_a_delay_stops_short_of_changing_anything_else(source, safe, unsafe):
    member = member_of(source)
    assert delayed(member, safe) is not None
    assert delayed(member, unsafe) is None


@pytest.mark.parametrize(
    "source",
    [
        recurring("Minute"),
        recurring("Minute", 7),
        recurring("Hour", start=None),
        recurring("Hour") | {"type": "SlidingWindow"},
        daily(9) | when("@equals(triggerBody()?['ready'],true)"),
    ],
)
def test_some_triggers_are_never_moved(source):
    assert delayed(member_of(source), 1) is None


def test_certain_days_are_kept():
    rules = Rules(not_at_weekends=True, holidays="United States")
    moved = delayed(member_of(apply_rules(daily(9), rules, to_datetime(NOW))), 5)
    assert moved.schedule.minutes == (5,)
    assert split_rules(moved.source)[1].holidays == "United States"


def test_a_crowd_is_not_traded_for_a_collision_at_a_clock_change():
    crowd = [member_of(daily(8, zone="Eastern Standard Time")) for _ in range(2)]
    london = member_of(recurring(zone="GMT Standard Time", hours=[12], minutes=[1, 2, 3, 4, 5]))
    members = [*crowd, london]
    weeks = [Load(members, NOW), *weeks_after(nights(members, NOW), members)]
    assert propose(weeks, crowd, 5).moves == []
    assert [move.minutes for move in propose(weeks, crowd, 10).moves] == [6]
