"""A brief gives back a trigger with the same runs, and only messages that still hold."""

import json
import random
from dataclasses import fields

import pytest

from scheduler_core.exports import definition_of
from scheduler_core.times.instants import DAY, HOUR, WEEK, to_datetime
from scheduler_core.triggers.findings import merged
from scheduler_core.triggers.model import Trigger
from scheduler_core.workflows.brief import Brief, Recollection
from scheduler_core.workflows.outline import outline
from tests.support.fleet_samples import CHICAGO, NOW, awkward, daily, recurring

SOME_DAYS = {"conditions": [{"expression": "@less(dayOfWeek(utcNow()),4)"}]}


def stored(source):
    [each] = outline(definition_of({"Trigger": source}), to_datetime(NOW))
    return each.trigger, Brief(*json.loads(json.dumps(Brief.of(each))))


@pytest.mark.parametrize(
    "source",
    [
        daily(2, 30),
        recurring("Minute", 7, "UTC", start=None),
        recurring("Week", 2, weekDays=["Friday"]),
        recurring("Month", monthlyOccurrences=[{"day": "Friday", "occurrence": -1}]),
        daily(9) | {"type": "Http"},
        daily(9) | {"type": "ApiConnection"},
        recurring("Hour") | {"type": "SlidingWindow", "inputs": {"delay": "PT20M"}},
        daily(9) | SOME_DAYS,
        daily(9) | {"conditions": [{"expression": True}, {"expression": {"not": [1, "é"]}}]},
        {"type": "Recurrence", "recurrence": {"frequency": "Day", "interval": 1, "count": 3}},
        {
            "type": "Recurrence",
            "recurrence": {"frequency": "Day", "interval": 1, "endTime": "2030-01-01T00:00:00Z"},
        },
        {"timerjobid": "a", "jobRecurrence": {"frequency": "hour", "interval": 2}},
    ],
)
def test_a_trigger_comes_back_whole(source):
    trigger, brief = stored(source)
    assert trigger
    assert Recollection().trigger(brief) == trigger


def test_a_brief_holds_each_field_of_a_trigger_that_decides_its_runs():
    assert {each.name for each in fields(Trigger) if each.compare} == {
        *("kind", "zone", "frequency", "interval", "start", "schedule"),
        *("count", "end", "delay", "conditions"),
        *("most_at_once", "waits"),  # These two are left out.
    }


@pytest.mark.parametrize("interval", [0, "[parameters('days')]"])
def test_an_invalid_or_unresolved_trigger_does_not_come_back(interval):
    assert Recollection().trigger(stored(recurring(interval=interval))[1]) is None


def test_like_triggers_and_like_conditions_are_made_once():
    made = Recollection().trigger
    sources = (daily(9) | SOME_DAYS, daily(9) | SOME_DAYS, daily(10) | SOME_DAYS, daily(9))
    nine, twin, ten, plain = (made(stored(source)[1]) for source in sources)
    assert nine is twin
    assert nine.conditions is ten.conditions
    assert plain.conditions is None


def outline_at(source, instant):
    return outline(definition_of({"Trigger": source}), to_datetime(instant))[0]


def kept_for_a_week(source, since):
    return Brief.of(outline_at(source, since), outline_at(source, since + WEEK - 1)).messages


def test_a_message_is_kept_unless_it_names_a_clock_change_that_passes():
    assert "14 March 2027" in kept_for_a_week(daily(2, 30), NOW)["dst-skipped-time"]
    assert "dst-skipped-time" not in kept_for_a_week(daily(2, 30), NOW + 10 * DAY)


def test_with_its_dates_unknown_only_a_timeless_message_is_kept():
    source = recurring("Day", 2, start=None, hours=[2], minutes=[30])
    assert "dst-skipped-time" in {each.code for each in outline_at(source, NOW).findings}
    assert set(kept_for_a_week(source, NOW)) == {"runs-on-deploy"}


@pytest.mark.parametrize("days_on", [0, 7, 10, 245])
def test_a_kept_message_holds_all_week(days_on):
    dice, since, codes = random.Random(days_on), NOW + days_on * DAY, set()
    for _ in range(40):
        source = awkward(dice, CHICAGO)
        if dice.random() < 0.3:
            del source["recurrence"]["startTime"]
        if dice.random() < 0.3:
            source["recurrence"].get("schedule", {}).pop(dice.choice(("hours", "minutes")), None)
        if dice.random() < 0.2:
            source["type"] = "ApiConnection"
        kept = kept_for_a_week(source, since)
        codes.update(kept)
        for instant in range(since, since + WEEK, 29 * HOUR):
            said = {f.code: f.message for f in merged(outline_at(source, instant).findings)}
            assert all(said.get(code, message) == message for code, message in kept.items())
    assert len(codes) >= 5
