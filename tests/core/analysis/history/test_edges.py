"""Short, huge and awkward histories, the sentence, and the points on which our sources differ."""

import pytest

from scheduler_core import check
from scheduler_core.analysis.history.model import CannotExplain, Label
from scheduler_core.analysis.history.wording import summary
from scheduler_core.times.instants import to_datetime
from tests.support.histories import (
    FORMATS,
    Made,
    codes_of,
    explained,
    instant,
    labels_of,
    recurrence,
    runs_json,
    runs_of,
    stamp,
)

BERLIN, JUNE = "W. Europe Standard Time", instant("2026-06-01T03:04:05")
DAILY = recurrence("Day", 1, BERLIN, "2026-01-01T00:00:00", hours=[2], minutes=[30])
Z_START = recurrence("Day", 1, BERLIN, "2026-01-01T00:00:00Z", hours=[9], minutes=[0])


def at(*texts):
    return [Made(instant(text), instant(text)) for text in texts]


def borne_out(trigger, made):
    return [(each.point, each.bears_out) for each in explained(trigger, made).readings]


def test_the_sentence():
    made = runs_of(DAILY, instant("2026-03-20"), 24)
    assert str(summary(explained(DAILY, made))) == (
        "23 of 24 runs were on time. The 03:30 run on 29 March was moved by the clock change."
    )
    del made[3:5]
    assert summary(explained(DAILY, made)).detail == "2 are missing and 1 met a clock change."


@pytest.mark.parametrize(
    ("times", "labels"),
    [
        (["2026-06-01T00:30"], ["on-time"]),
        (["2026-06-01T00:31:00"], ["on-time"]),
        (["2026-06-01T00:31:01"], ["late"]),
        (["2026-06-01T00:29:00"], ["on-time"]),
        (["2026-06-01T13:08"], ["extra"]),
        (["2026-06-01T00:30", "2026-06-01T00:30:20"], ["on-time", "extra"]),
        (["2026-06-01T00:30", "2026-06-03T00:30"], ["on-time", "missing", "on-time"]),
        (["2026-06-01T00:30", "2026-06-02T13:08"], ["on-time", "late"]),
    ],
)
def test_very_short_histories_have_no_cause(times, labels):
    explanation = explained(DAILY, at(*times))
    assert (labels_of(explanation), codes_of(explanation)) == (labels, [])


def test_one_run_does_not_settle_an_anchor():
    explanation = explained(recurrence("Hour", 6), at("2026-06-01T13:08"))
    assert (explanation.anchor, explanation.causes) == (None, [])


def test_a_long_outage_is_no_other_schedule():
    made = runs_of(DAILY, JUNE, 60)
    explanation = explained(DAILY, made[:5] + made[-5:])
    assert (explanation.counts[Label.MISSING], explanation.causes) == (50, [])


def test_one_gap_is_named():
    made = runs_of(DAILY, JUNE, 9)
    detail = summary(explained(DAILY, made[:2] + made[5:])).detail
    assert detail == "The 3 runs from 02:30 on 4 June to 02:30 on 6 June are missing."


def test_a_draft_that_starts_after_the_history_is_compared_all_the_same():
    draft = recurrence("Day", 1, BERLIN, "2027-01-01T00:00:00", hours=[2], minutes=[30])
    explanation = explained(draft, runs_of(DAILY, JUNE, 9))
    assert (set(labels_of(explanation)), len(explanation.notes)) == ({"on-time"}, 1)


def test_regular_gaps_are_another_schedule():
    made = [run for run in runs_of(DAILY, JUNE, 28) if to_datetime(int(run.at)).weekday() < 5]
    (cause,) = explained(DAILY, made).causes
    assert "Monday to Friday" in str(cause.message)


@pytest.mark.parametrize("write", FORMATS)
def test_a_first_run_on_deployment(write):
    trigger = recurrence("Day", 1, BERLIN, hours=[13])
    explanation = explained(trigger, runs_of(trigger, JUNE, 6), write)
    assert labels_of(explanation) == ["deployment", *["on-time"] * 5]
    (cause,) = explanation.causes
    assert "05:04:05 on Monday 1 June 2026" in str(cause.message)
    assert "runs-on-deploy" not in [each.code for each in check(cause.fix.trigger, to_datetime(0))]


def test_a_deployment_shows_without_versions():
    trigger = recurrence("Hour", 6)
    made = runs_of(trigger, JUNE, 12)[1:] + runs_of(trigger, JUNE + 70 * 3600 + 500, 8)
    assert labels_of(explained(trigger, made)) == [run.label for run in made]


def test_a_new_version_that_keeps_the_anchor_is_no_deployment():
    trigger = recurrence("Hour", 6)
    made = [run._replace(version=str(n // 4)) for n, run in enumerate(runs_of(trigger, JUNE, 12))]
    assert set(labels_of(explained(trigger, made, runs_json))) == {"on-time"}


def test_a_window_catches_up():
    trigger = recurrence("Hour", 1, start="2026-06-01T00:00:00Z", kind="SlidingWindow")
    made = at(
        *(f"2026-06-01T{time}" for time in ("01:00", "04:20:01", "04:20:02", "04:20:03", "05:00"))
    )
    explanation = explained(trigger, made)
    assert [entry.due for entry in explanation.entries] == [made[0].at + n * 3600 for n in range(5)]
    assert explanation.causes == []


def test_an_origin_that_is_no_run_is_no_resubmission():
    made = [run._replace(origin=f"check{run.id}") for run in runs_of(DAILY, JUNE, 5)]
    assert set(labels_of(explained(DAILY, made, runs_json))) == {"on-time"}


@pytest.mark.parametrize("start", ["2026-01-01T00:00:00Z", None])
@pytest.mark.parametrize("seconds", [1, 15, 60])
def test_jitter_does_not_upset_a_short_step(start, seconds):
    trigger, slips = recurrence("Second", seconds, start=start), iter([0.2, 1.9, -0.7, 0.1] * 50)
    made = runs_of(trigger, JUNE, 200, lambda: next(slips))[1:]
    for write in FORMATS:
        assert set(labels_of(explained(trigger, made, write))) == {"on-time"}


def test_billions_of_missing_runs_are_counted_and_not_listed():
    trigger = recurrence("Second", 1, start="2010-01-01T00:00:00Z")
    made = at("2012-01-01T00:00", "2026-01-01T00:00")
    explanation = explained(trigger, made)
    assert len(explanation.entries) < 20
    assert explanation.counts[Label.MISSING] == pytest.approx(made[1].at - made[0].at, abs=2)


def test_limits():
    with pytest.raises(CannotExplain, match="20 years"):
        explained(DAILY, at("2001-01-01T00:00", "2026-01-01T00:00"))
    with pytest.raises(CannotExplain, match="no recurrence"):
        explained({"type": "Request"}, at("2026-01-01T00:00"))


@pytest.mark.parametrize(
    ("hours", "reading"), [(["00"], "article"), (["01"], "library"), (["00", "01"], "neither")]
)
def test_the_repeated_hour(hours, reading):
    made = at("2026-10-24T00:30", *(f"2026-10-25T{hour}:30" for hour in hours), "2026-10-26T01:30")
    assert labels_of(explained(DAILY, made))[1:-1] == ["clock-change"] * len(hours)
    assert borne_out(DAILY, made) == [("repeated-hour", reading)]


@pytest.mark.parametrize(("hour", "reading"), [("07", "zone"), ("09", "utc")])
def test_a_z_start_with_a_zone(hour, reading):
    made = at(*(f"2026-06-0{day}T{hour}:00" for day in range(1, 6)))
    assert borne_out(Z_START, made) == [("z-start", reading)]
    assert [each.fix.label for each in explained(Z_START, made).causes] == ["Drop the Z"] * (
        reading == "utc"
    )


@pytest.mark.parametrize(("first", "readings"), [(1, ["article"]), (2, ["library"]), (3, [])])
def test_a_slot_equal_to_the_start(first, readings):
    trigger = recurrence("Day", 1, start="2026-06-01T09:00:00Z", hours=[9], minutes=[0])
    made = at(*(f"2026-06-0{day}T09:00" for day in range(first, 6)))
    assert borne_out(trigger, made) == [("slot-at-start", each) for each in readings]


@pytest.mark.parametrize("start", ["2026-01-01T00:00:00", None])
def test_a_history_may_open_on_the_second_pass_of_the_repeated_hour(start):
    trigger = recurrence("Day", 1, BERLIN, start, hours=[2], minutes=[30])
    made = at("2026-10-25T01:30:02", "2026-10-26T01:30:00", "2026-10-27T01:30:01")
    assert labels_of(explained(trigger, made)) == ["clock-change", "on-time", "on-time"]


@pytest.mark.parametrize(("first", "label"), [("09:07:41", "late"), ("09:07:05", "deployment")])
def test_a_first_run_soon_after_its_tick_is_a_deployment_only_if_it_gave_the_second(first, label):
    trigger = recurrence("Day", hours=[9], minutes=[0])
    made = at(f"2026-06-01T{first}", *(f"2026-06-0{day}T09:00:05" for day in range(2, 6)))
    assert labels_of(explained(trigger, made))[0] == label


def to_the_minute(made):
    return "\n".join(f"{stamp(run.at)[:16]}Z" for run in made)


def test_without_seconds_the_minute_after_a_known_tick_is_late():
    made = at("2026-06-01T00:30:02", "2026-06-02T00:31:15", "2026-06-03T00:29:59")
    explanation = explained(DAILY, made, to_the_minute)
    assert (labels_of(explanation), explanation.notes) == (["on-time", "late", "on-time"], [])


def test_without_seconds_the_minute_after_a_learnt_tick_is_in_doubt():
    made = at(*(f"2026-06-0{day}T09:00:59" for day in range(1, 5)), "2026-06-05T09:01:01")
    explanation = explained(recurrence("Day"), made, to_the_minute)
    assert labels_of(explanation) == ["on-time"] * 5
    assert "may be late" in explanation.notes[0]


@pytest.mark.parametrize(("first", "label"), [("09:07:41", "late"), ("14:07:05", "deployment")])
def test_without_seconds_no_first_run_can_be_seen_to_give_the_second(first, label):
    trigger = recurrence("Day", hours=[9], minutes=[0])
    made = at(f"2026-06-01T{first}", *(f"2026-06-0{day}T09:00:05" for day in range(2, 6)))
    explanation = explained(trigger, made, to_the_minute)
    assert labels_of(explanation)[0] == label
    assert any("run on deployment" in note for note in explanation.notes) == (label == "late")


def test_without_seconds_a_first_run_can_still_give_the_minute():
    made = at("2026-06-01T10:07:41", *(f"2026-06-0{day}T09:07:41" for day in range(2, 6)))
    explanation = explained(recurrence("Day", hours=[9]), made, to_the_minute)
    assert labels_of(explanation)[0] == "deployment"


def test_a_spell_of_late_runs_is_no_deployment():
    trigger = recurrence("Day")
    made = runs_of(trigger, JUNE, 25)[1:]
    for index, delay in enumerate([400, 130, 700, 440, 250], 2):
        made[index] = made[index]._replace(at=made[index].at + delay)
    assert labels_of(explained(trigger, made)) == ["on-time"] * 2 + ["late"] * 5 + ["on-time"] * 17


def test_one_long_outage_is_no_other_schedule():
    made = runs_of(DAILY, instant("2026-06-01"), 21)
    assert codes_of(explained(DAILY, made[:7] + made[14:])) == []


@pytest.mark.parametrize("interval", [16, 31, 46])
def test_a_longer_interval_is_no_drift(interval):
    own, real = (recurrence("Minute", n, start="2026-01-01T00:00:00Z") for n in (15, interval))
    assert codes_of(explained(own, runs_of(real, JUNE, 24))) == ["other-schedule"]


@pytest.mark.parametrize("write", FORMATS)
def test_drift_shows_in_start_times_through_late_runs_and_runs_by_hand(write):
    trigger = recurrence("Hour", 4, start="2026-01-01T00:00:00Z")
    made = [run._replace(at=run.at + 20 * n) for n, run in enumerate(runs_of(trigger, JUNE, 24))]
    made[11] = made[11]._replace(at=made[11].at + 890)
    made += [Made(run.at + 5000, run.at + 5000) for run in made[3:20:8]]
    assert codes_of(explained(trigger, made, write)) == ["drift"]


def test_drift_shows_in_times_that_were_saved_without_seconds():
    trigger = recurrence("Day", start="2026-01-01T00:00:00Z")
    runs = enumerate(runs_of(trigger, JUNE, 25))
    made = [run._replace(at=(run.at + 30 * n) // 60 * 60) for n, run in runs]
    assert codes_of(explained(trigger, made)) == ["drift"]
