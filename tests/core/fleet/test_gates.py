"""Shared conditions give whole days only where they treat every slot alike."""

from scheduler_core.conditions import read_conditions
from scheduler_core.conditions.search.budget import STEPS_A_REQUEST, limited_to
from scheduler_core.fleet.gates import Gate
from scheduler_core.times.instants import DAY, HOUR, weekday
from scheduler_core.times.zones import zone_named
from tests.support.fleet_samples import CHICAGO, NOW

DAYS = range(NOW // DAY, NOW // DAY + 21)  # With a clock change.
LOCAL = f"convertFromUtc(utcNow(),'{CHICAGO}')"


def open_days(expression, slots):
    return Gate(read_conditions([expression]), zone_named(CHICAGO), [0], set(slots)).open_days(DAYS)


def test_a_test_of_the_local_date_chooses_days():
    sundays = {day for day in DAYS if weekday(day) == 0}
    assert open_days(f"@equals(dayOfWeek({LOCAL}),0)", range(0, DAY, HOUR)) == sundays


def test_days_that_overlap_those_of_an_earlier_night_are_not_tested_again():
    gate = Gate(read_conditions([f"@equals(dayOfWeek({LOCAL}),0)"]), zone_named(CHICAGO), [0], {0})
    gate.open_days(DAYS)
    later = [day + 7 for day in DAYS]
    assert gate.open_days(later) == {day for day in later if weekday(day) == 0}
    with limited_to(STEPS_A_REQUEST) as budget:
        gate.open_days(later)
    assert budget.left >= STEPS_A_REQUEST


def test_a_date_on_another_clock_does_so_only_for_slots_on_one_side_of_its_midnight():
    in_utc = "@equals(dayOfWeek(utcNow()),0)"
    assert open_days(in_utc, [22 * HOUR]) == {day for day in DAYS if weekday(day) == 6}
    assert open_days(in_utc, [9 * HOUR, 22 * HOUR]) is None


def test_a_slow_test_gives_up_and_leaves_the_spare_steps():
    slow = "@greater(mod(div(ticks(utcNow()),10000000),7),-1)"
    with limited_to(STEPS_A_REQUEST) as budget:
        assert open_days(slow, range(0, DAY, 60)) is None
    assert budget.left > 0.99 * STEPS_A_REQUEST
