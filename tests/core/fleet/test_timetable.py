"""Whole sets of triggers start just when each one's own runs do."""

import random
from collections import defaultdict

import pytest

from scheduler_core.fleet.change_nights import nights
from scheduler_core.fleet.roster import Roster, indexes_of
from scheduler_core.fleet.timetable import DAYS_COMPARED, Timetable
from scheduler_core.ticks.batches import instants_of
from scheduler_core.times.instants import DAY, MINUTE
from tests.support.fleet_samples import CHICAGO, NOW, awkward, listed_runs, member_of

# Clocks that change at midnight, just before it, and by half an hour.
ZONES = (CHICAGO, "Cuba Standard Time", "Greenland Standard Time", "Lord Howe Standard Time")


@pytest.mark.parametrize("zone", ZONES)
def test_each_trigger_is_in_the_minutes_of_its_own_runs(zone):
    dice = random.Random(zone)
    sources = [awkward(dice, zone) for _ in range(60)]
    members = [member_of(source) for source in sources + sources[:10]]
    roster = Roster(members)
    for night in nights(members, NOW):
        minutes = defaultdict(set)
        for columns in Timetable(roster, night, absent=set()).columns.values():
            for minute, column in columns.items():
                for row, bits in enumerate(column):
                    for index in indexes_of(bits):
                        minutes[index].add((night.at + row * DAY) // MINUTE + minute)
        until = night.at + DAYS_COMPARED * DAY
        for index, member in enumerate(members):
            runs = listed_runs(member.trigger, NOW + 1, until)
            assert minutes[index] == {at // MINUTE for at in runs if at >= night.at}


@pytest.mark.parametrize("zone", ZONES)
def test_a_search_that_overlaps_the_last_finds_what_a_new_one_does(zone):
    dice = random.Random(zone)
    for source in (awkward(dice, zone) for _ in range(30)):
        source.setdefault("conditions", [{"expression": "@less(dayOfMonth(utcNow()),27)"}])
        member, since = member_of(source), NOW + 1
        for _ in range(6):
            until = since + dice.choice((3, DAYS_COMPARED)) * DAY
            expected = list(instants_of(member_of(source).batches(since, until)))
            assert list(instants_of(member.batches(since, until))) == expected
            since = max(since + dice.randrange(-2 * DAY, 9 * DAY), NOW + 1)
