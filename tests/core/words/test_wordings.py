"""Wordings of each kind, and what a reading or a refusal tells its caller."""

import json
import subprocess
import sys
from datetime import UTC, date, datetime, time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scheduler_core import UnclearSchedule, parse_trigger, read_schedule
from tests.support.cases import cases_in

NOW = datetime(2027, 1, 5, 10, 17, tzinfo=UTC)
ZONE = "Central Standard Time"
WORDINGS = cases_in("wordings.jsonl")


def refusal(text):
    with pytest.raises(UnclearSchedule) as raised:
        read_schedule(text, NOW, ZONE)
    return raised.value


@pytest.mark.parametrize("case", WORDINGS, ids=lambda case: case["text"])
def test_wording(case):
    if not case["sentence"]:
        refusal(case["text"])
        return
    read = read_schedule(case["text"], NOW, ZONE)
    trigger = parse_trigger(read.trigger, read.actions)
    assert (trigger.describe(NOW), trigger.zone.id) == (case["sentence"], case.get("zone", ZONE))


@pytest.mark.parametrize(
    ("text", "at_fault", "reading"),
    [
        ("Biweekly on Fridays", "Biweekly", "every 2 weeks on Fridays"),
        ("daily at 9 unless it rains", "unless it rains", "daily at 9"),
        ("daily except holidays", "holidays", "daily except holidays in United States"),
        ("Fridays at 4:30", "4:30", "Fridays at 16:30"),
        ("every other day", "every other day", "every other day starting 5 January 2027"),
        ("daily at 9am GMT", "GMT", "daily at 9am London time"),
        ("next Friday at noon", "next Friday", "8 January 2027 at noon"),
        ("frist Monday of the month", "frist", "first Monday of the month"),
        ("run the lsat Friday at 9am", "the lsat", "run the last Friday at 9am"),
        ("daily except Germna holidays", "Germna", "daily except German holidays"),
        ("email April every Monday", "April", "email every Monday"),
        (
            "daily except Georgia holidays",
            "Georgia holidays",
            "daily except holidays in Georgia, United States",
        ),
        ("weekly at 8am", "weekly", "weekly at 8am on Monday"),
    ],
)
def test_a_refusal_has_the_words_at_fault_and_a_reading(text, at_fault, reading):
    unclear = refusal(text)
    assert [text[start:end] for start, end in unclear.spans] == [at_fault]
    assert unclear.readings[0] == reading


def test_what_was_passed_over_or_assumed_is_told():
    read = read_schedule("Please send the Contoso report every Wendesday", NOW, ZONE, [time(14)])
    assert read.passed_over == ("Please send the Contoso report",)
    assert read.assumed == (
        '"Wendesday" is read as "wednesday".',
        "No time of day was given, so it runs at 14:00.",
    )


def test_json_keeps_its_waits():
    wait = {"type": "Wait", "inputs": {"interval": {"count": 5, "unit": "Minute"}}, "runAfter": {}}
    trigger = {"type": "Recurrence", "recurrence": {"frequency": "Hour", "interval": 1}}
    text = json.dumps({"triggers": {"Hourly": trigger}, "actions": {"Delay": wait}})
    read = read_schedule(text, NOW, ZONE)
    assert (read.trigger, read.actions) == (trigger, {"Delay": wait})
    assert "interval" in str(refusal(text.replace('"interval": 1', '"interval": 0')))


def test_limits_and_bad_arguments():
    assert "1,000 characters" in str(refusal("daily " * 200))
    assert "at most 300" in str(refusal("1, " * 300))
    assert "no schedule" in str(refusal(""))
    with pytest.raises(ValueError, match="Windows time zone id"):
        read_schedule("daily", NOW, "Mars")


@settings(max_examples=300)
@given(st.sampled_from(WORDINGS), st.sampled_from(WORDINGS), st.integers(0, 9), st.integers(0, 9))
def test_any_mix_of_words_is_read_or_refused(one, other, head, tail):
    text = " ".join(one["text"].split()[:head] + other["text"].split()[tail:])
    try:
        read = read_schedule(text, NOW, ZONE)
    except UnclearSchedule as unclear:
        spans = unclear.spans
    else:
        spans = ()
        assert parse_trigger(read.trigger, read.actions).describe()
    assert all(0 <= start < end <= len(text) for start, end in spans)


def test_the_grammar_is_not_loaded_until_it_is_needed():
    probe = "import sys, scheduler_core; print('scheduler_core.words.grammar' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True) == "False\n"


def sentence_of(text):
    return parse_trigger(read_schedule(text, NOW, ZONE).trigger).describe(NOW)


@pytest.mark.parametrize(
    ("text", "first_days"),
    [
        ("Last business day of the month at 5pm Israel time", [31, 29]),
        ("WD2 at 9am Riyadh time", [2, 2]),
        ("business days at 9am Muscat time, starting 8 January", [10, 8]),
        ("monthly on the 15th or the next working day at 9am in Cairo", [17, 15]),
        ("first working day on or after the 15th of each month at 9am Israel time", [17, 15]),
    ],
)
def test_business_days_in_a_place_with_another_weekend_have_both_readings(text, first_days):
    readings = refusal(text).readings
    assert readings == tuple(
        f"{text} with {days} as the weekend"
        for days in ("Friday and Saturday", "Saturday and Sunday")
    )
    triggers = [parse_trigger(read_schedule(each, NOW, ZONE).trigger) for each in readings]
    assert [each.upcoming(NOW, 1).runs[0].at.day for each in triggers] == first_days


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("business days at 9am London time", "Monday to Friday"),
        ("business days at 9am ET", "Monday to Friday"),
        ("business days at 9am UTC+3", "Monday to Friday"),
        ("weekdays at 9am Israel time", "Monday to Friday"),
        ("business days, Monday to Friday, at 9am Israel time", "Monday to Friday"),
        ("business days at 9am Israel time except holidays in Israel", "Sunday to Thursday"),
    ],
)
def test_business_days_are_not_questioned_where_the_weekend_is_plain(text, days):
    assert sentence_of(text).startswith(f"At 09:00, {days}")


@pytest.mark.parametrize(
    ("text", "runs_then"),
    [
        ("every working day at 9am", True),
        ("every 30 minutes from 9 to 5 on business days", True),
        ("every 7 minutes on business days", True),
        ("weekdays at 9am", False),
        ("business days, Monday to Friday, at 9am", False),
        ("business days at 9am with Saturday and Sunday as the weekend", False),
    ],
)
def test_business_days_take_in_a_saturday_that_is_worked(text, runs_then):
    now = datetime(2025, 10, 9, tzinfo=UTC)
    read = read_schedule(f"{text} except holidays in China", now, "China Standard Time")
    counts = parse_trigger(read.trigger).daily_counts(now, 5)
    friday_to_monday = [counts[date(2025, 10, day)] > 0 for day in (10, 11, 12, 13)]
    assert friday_to_monday == [True, runs_then, False, True]


@pytest.mark.parametrize(
    "text",
    [
        "or the Friday before if that is a weekend",
        "at 9am, or the Friday before if that is a weekend",
        "at 9am or the next working day",
    ],
)
def test_a_move_needs_a_day_to_move(text):
    assert "has no day to move" in str(refusal(text))
