"""A brief gives back the very trigger, or none, and only messages that still hold."""

import json
import random

import pytest

from scheduler_core.exports import definition_of
from scheduler_core.times.instants import DAY, HOUR, WEEK, to_datetime
from scheduler_core.triggers.findings import merged
from scheduler_core.workflows.brief import Brief, trigger_from
from scheduler_core.workflows.outline import outline
from tests.support.fleet_samples import CHICAGO, NOW, awkward, daily, recurring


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
    ],
)
def test_a_plain_recurrence_comes_back_whole(source):
    trigger, brief = stored(source)
    assert trigger_from(brief.times) == trigger
    assert trigger_from(brief.times).describe() == brief.sentence


@pytest.mark.parametrize(
    "more",
    [
        {"type": "SlidingWindow"},
        {"type": "Http", "inputs": {"method": "GET", "uri": "https://example.com"}},
        {"conditions": [{"expression": "@less(dayOfWeek(utcNow()),4)"}]},
        {"recurrence": {"frequency": "Day", "interval": 1, "count": 3}},
        {"recurrence": {"frequency": "Day", "interval": 1, "endTime": "2030-01-01T00:00:00Z"}},
    ],
)
def test_any_other_trigger_must_be_parsed_again(more):
    trigger, brief = stored(recurring() | more)
    assert trigger
    assert brief.times is None


def outline_at(source, instant):
    return outline(definition_of({"Trigger": source}), to_datetime(instant))[0]


def kept_for_a_week(source, since):
    return Brief.of(outline_at(source, since), outline_at(source, since + WEEK - 1)).messages


def test_a_message_is_kept_unless_it_names_a_clock_change_that_passes():
    assert "14 March 2027" in kept_for_a_week(daily(2, 30), NOW)["dst-skipped-time"]
    assert "dst-skipped-time" not in kept_for_a_week(daily(2, 30), NOW + 10 * DAY)


@pytest.mark.parametrize("days_on", [0, 7, 10, 245])
def test_a_kept_message_holds_all_week(days_on):
    dice, since, codes = random.Random(days_on), NOW + days_on * DAY, set()
    for _ in range(40):
        source = awkward(dice, CHICAGO)
        if dice.random() < 0.3:
            del source["recurrence"]["startTime"]
        kept = kept_for_a_week(source, since)
        codes.update(kept)
        for instant in range(since, since + WEEK, 29 * HOUR):
            said = {f.code: f.message for f in merged(outline_at(source, instant).findings)}
            assert all(said.get(code, message) == message for code, message in kept.items())
    assert len(codes) >= 5
