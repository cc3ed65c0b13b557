"""What clock changes do to many workflows: to each one's runs, and among them."""

from datetime import date

import pytest

from scheduler_core.fleet.change_nights import Fate, nights
from scheduler_core.fleet.encounters import Comparison
from scheduler_core.fleet.meetings import Relation
from scheduler_core.times.instants import to_date
from tests.support.fleet_samples import (
    BERLIN,
    CHICAGO,
    LONDON,
    NOW,
    daily,
    member_of,
    recurring,
)


def met(members, night):
    return {
        (mover.name, one.relation, other.name)
        for one in Comparison(members).encounters(night)
        for mover in one.movers
        for other in one.others
    }


def test_zones_that_change_on_one_date_share_a_night():
    zones = (CHICAGO, "Eastern Standard Time", BERLIN, "Tokyo Standard Time")
    found = nights([member_of(daily(9, zone=zone)) for zone in zones], NOW)
    assert [(to_date(night.day), night.forward, len(night.changes)) for night in found] == [
        (date(2027, 3, 14), True, 2),
        (date(2027, 3, 28), True, 1),
        (date(2027, 10, 31), False, 1),
        (date(2027, 11, 7), False, 2),
    ]


@pytest.mark.parametrize(
    ("source", "spring", "autumn"),
    [
        (daily(9), [], []),
        (daily(2, 30), [Fate.MOVES], []),
        (daily(1, 30), [], [Fate.REPEATS]),
        (recurring(hours=[2, 3], minutes=[15]), [Fate.MERGES], []),
        (recurring(hours=[2], minutes=[15, 45]), [Fate.VANISHES, Fate.MOVES], []),
        (recurring("Week", weekDays=["Monday"], hours=[1, 2], minutes=[30]), [], []),
        (
            daily(2, 30) | {"conditions": [{"expression": "@greater(dayOfWeek(utcNow()),0)"}]},
            [],
            [],
        ),
        (recurring("Hour", 6), [Fate.SHIFTS], [Fate.SHIFTS]),
        (recurring("Minute", 15), [], []),
        (recurring() | {"type": "ApiConnection"}, [Fate.SHIFTS], [Fate.SHIFTS]),
    ],
)
def test_each_runs_fate(source, spring, autumn):
    found = nights([member_of(source)], NOW)
    assert [[upset.fate for upset in night.upsets] for night in found] == [spring, autumn]


def test_a_run_whose_minute_is_unknown_still_moves_with_its_hour():
    def details(zone):
        member = member_of(recurring(zone=zone, start=None, hours=[1, 2]))
        return [upset.detail for night in nights([member], NOW) for upset in night.upsets]

    assert details(CHICAGO) == [
        "The 02:xx run starts at 03:xx",
        "The clock reads 01:xx twice. It runs the first time only",
    ]
    assert details("Lord Howe Standard Time") == []  # Half an hour: the minute would decide.


def test_0130_lands_on_0230_in_london():
    members = [member_of(daily(1, 30, LONDON), "early"), member_of(daily(2, 30, LONDON), "late")]
    spring, autumn = nights(members, NOW)
    assert met(members, spring) == {("late", Relation.WITH, "early")}
    assert met(members, autumn) == set()


def test_0300_passes_a_skipped_0230_in_chicago():
    members = [member_of(daily(2, 30), "load"), member_of(daily(3), "report")]
    assert met(members, nights(members, NOW)[0]) == {("report", Relation.BEFORE, "load")}


def test_chicago_meets_berlin_while_only_one_has_changed():
    members = [
        member_of(daily(9), "chicago"),
        member_of(daily(15, zone=BERLIN), "berlin"),
        member_of(daily(15, 30, BERLIN), "later berlin"),
        member_of(daily(10, zone="Eastern Standard Time"), "new york"),
        member_of(recurring("Minute", 5, "UTC"), "poller"),
    ]
    america, europe, *_ = nights(members, NOW)
    assert met(members, america) == {
        (city, relation, other)
        for city in ("chicago", "new york")
        for relation, other in ((Relation.WITH, "berlin"), (Relation.BEFORE, "later berlin"))
    }
    assert met(members, europe) == {
        ("later berlin", Relation.BEFORE, c) for c in ("chicago", "new york")
    }
