"""The examples, dated from today and set in the reader's zone."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from designer.examples import certain_days
from scheduler_core.azure_json import Json, edited
from scheduler_core.parse import parse_trigger
from scheduler_core.ticks.schedule import Frequency
from scheduler_core.times.formatting import WEEKDAYS, format_short_moment, format_time
from scheduler_core.times.instants import DAY, HOUR, MINUTE, iso, to_datetime, to_instant, weekday
from scheduler_core.times.reading import safe_start, write_time
from scheduler_core.times.zones import UTC_ZONE, Zone, zone_named
from scheduler_core.triggers.wait_chain import wait_actions
from scheduler_core.triggers.waits import Delay, Until, UntilExpression, Wait, WorkingDays

_WORKING_WEEK = list(WEEKDAYS[1:6])
_EVERY_HOUR = list(range(24))
_QUARTERS = [0, 15, 30, 45]


class Example(NamedTuple):
    title: str
    note: str
    trigger: Json
    waits: tuple[Wait, ...] = ()

    @property
    def actions(self) -> Json:
        return wait_actions(wait.inputs() for wait in self.waits)


class Group(NamedTuple):
    title: str
    introduction: str
    examples: list[Example]


def groups(zone: Zone, now: datetime) -> list[Group]:
    instant = to_instant(now)
    return [
        Group(
            "Everyday tasks",
            f"In {zone.name} time, and in the form that holds no surprises.",
            list(_tasks(zone, instant)),
        ),
        Group(
            "The night the clocks change",
            "Two daily workflows in Chicago, an hour apart. "
            "On the nights of the next two changes they run two hours apart.",
            list(_clock_change(instant)),
        ),
        Group(
            "Windows, polling, waits and jobs",
            "The other kinds of schedule.",
            list(_other_kinds(zone, instant)),
        ),
        Group(
            "Only on certain days",
            "What Azure's form cannot say. We write the conditions.",
            [Example(*each) for each in certain_days.examples(zone, now)],
        ),
        Group(
            "From Microsoft's article",
            "Its example recurrences as it gives them, with no time zone and often no start "
            "time. Open one to see what that leads to.",
            list(_article(instant)),
        ),
    ]


def _recurrence(
    frequency: str,
    interval: int = 1,
    start: int | None = None,
    zone: Zone | None = None,
    **schedule: list[Any],
) -> Json:
    recurrence = {
        "frequency": frequency,
        "interval": interval,
        "startTime": None if start is None else write_time(start, zone or UTC_ZONE),
        "timeZone": zone and zone.id,
        "schedule": schedule or None,
    }
    return edited({"type": "Recurrence"}, {"recurrence": recurrence})


def _tasks(zone: Zone, now: int) -> Iterator[Example]:
    today = safe_start(zone, now)
    yield Example(
        "Check the weather",
        "Fetch the forecast all day long.",
        _recurrence("Minute", 15, today, zone),
    )
    yield Example(
        "A nightly stored procedure",
        "After the hours that clock changes hit.",
        _recurrence("Day", 1, today, zone, hours=[4], minutes=[0]),
    )
    yield Example(
        "A weekly report",
        "Last week's orders, before the office opens.",
        _recurrence("Week", 1, today, zone, weekDays=["Monday"], hours=[7], minutes=[30]),
    )
    yield Example(
        "Off-peak compression",
        "Pack the day's images once people have gone home.",
        _recurrence("Week", 1, today, zone, weekDays=_WORKING_WEEK, hours=[22], minutes=[0]),
    )
    yield Example(
        "The last day of the month",
        "Day -1 is right in February too.",
        _recurrence("Month", 1, today, zone, monthDays=[-1], hours=[18], minutes=[0]),
    )
    patch_tuesday = [{"day": "Tuesday", "occurrence": 2}]
    yield Example(
        "Patch Tuesday",
        "An nth weekday needs no condition.",
        _recurrence(
            "Month", 1, today, zone, monthlyOccurrences=patch_tuesday, hours=[20], minutes=[0]
        ),
    )


def _clock_change(now: int) -> Iterator[Example]:
    central = zone_named("Central Standard Time")
    assert central
    nights = [
        central.day_start(central.day(change.at))
        for change in central.changes(now + DAY, now + 400 * DAY)[:2]
    ]
    for hour in (1, 2):
        trigger = _recurrence(
            "Day", 1, safe_start(central, now), central, hours=[hour], minutes=[30]
        )
        runs = (
            to_instant(next(parse_trigger(trigger).runs(to_datetime(night))).at) for night in nights
        )
        note = " ".join(
            f"{format_short_moment(central.wall(at))}, which is {format_time(at)} UTC."
            for at in runs
        )
        yield Example(f"0{hour}:30 Central", note, trigger)


def _other_kinds(zone: Zone, now: int) -> Iterator[Example]:
    today = safe_start(zone, now)
    morning = today + DAY + 9 * HOUR
    window = _recurrence("Hour", 1, morning, zone) | {
        "type": "SlidingWindow",
        "inputs": {"delay": "PT10M"},
    }
    yield Example("Hourly windows, none missed", "Each waits ten minutes for late data.", window)
    yield Example(
        "Poll a mailbox",
        "A managed connector, where every check is billed.",
        _recurrence("Minute", 5, today, zone) | {"type": "ApiConnection"},
    )
    evening = _recurrence("Week", 1, today, zone, weekDays=_WORKING_WEEK, hours=[17], minutes=[0])
    yield Example(
        "Pause, then carry on",
        "A Delay after the trigger.",
        evening,
        (Delay(15, Frequency.MINUTE),),
    )
    yield Example(
        "Hold until the next working day",
        "Friday's run resumes on Monday.",
        evening,
        (UntilExpression.next_working_day(9 * HOUR, zone, WorkingDays()),),
    )
    request = {"type": "Request", "kind": "Http", "metadata": {"timeZone": zone.id}}
    yield Example(
        "Run once",
        "A Request trigger, and a Delay until.",
        request,
        (Until(zone.instant(morning)),),
    )
    job = {"frequency": "hour", "interval": 6, "count": 8}
    start = iso(to_datetime(zone.instant(morning)))
    yield Example(
        "A job for the job scheduler",
        "One of many on the same two workflows.",
        {"timerjobid": "sync-orders", "startTime": start, "jobRecurrence": job},
    )


def _article(now: int) -> Iterator[Example]:
    soon = (now // DAY + 2) * DAY
    saturday = soon + (13 - weekday(soon // DAY)) * DAY
    next_month = soon + 32 * DAY
    two_days = _recurrence("Day", 2, soon - 5 * DAY + 14 * HOUR)
    rows = {
        "Every 15 minutes": _recurrence("Minute", 15),
        "Every 15 minutes, from a start": _recurrence("Minute", 15, soon + 10 * HOUR + 5 * MINUTE),
        "Hourly": _recurrence("Hour"),
        "Hourly, on the hour": _recurrence("Hour", 1, soon + 10 * HOUR),
        "Hourly, from a start": _recurrence("Hour", 1, soon + 10 * HOUR + 40 * MINUTE),
        "A quarter past, from a start": _recurrence("Hour", 1, soon + 15 * MINUTE),
        "A quarter past, by a schedule": _recurrence("Day", hours=_EVERY_HOUR, minutes=[15]),
        "Each quarter hour": _recurrence("Day", hours=_EVERY_HOUR, minutes=_QUARTERS),
        "Daily at 8, plus the minute of saving": _recurrence("Day", hours=[8]),
        "Daily at 08:00, from a start": _recurrence("Day", 1, soon + 8 * HOUR),
        "Daily at 08:00, by a schedule": _recurrence("Day", hours=[8], minutes=[0]),
        "Twice a day": _recurrence("Day", hours=[8, 16], minutes=[0]),
        "Two hours and two minutes make four times": _recurrence(
            "Day", hours=[8, 16], minutes=[30, 45]
        ),
        "Saturdays at 17:00": _recurrence("Week", weekDays=["Saturday"], hours=[17], minutes=[0]),
        "Saturdays, from a start": _recurrence(
            "Week", 1, saturday + 17 * HOUR, weekDays=["Saturday"]
        ),
        "Tuesdays and Thursdays, plus the minute of saving": _recurrence(
            "Week", weekDays=["Tuesday", "Thursday"], hours=[17]
        ),
        "Hourly in working hours": _recurrence(
            "Week", weekDays=_WORKING_WEEK, hours=list(range(8, 18)), minutes=[0]
        ),
        "Once a day at weekends": _recurrence(
            "Week", weekDays=["Saturday", "Sunday"], hours=[10], minutes=[0]
        ),
        "Each quarter hour, every second Monday": _recurrence(
            "Week", 2, weekDays=["Monday"], hours=_EVERY_HOUR, minutes=_QUARTERS
        ),
        "Monthly, from a start": _recurrence("Month", 1, next_month + 9 * HOUR),
        "Hourly on one day a month": _recurrence(
            "Month", 1, next_month + 8 * HOUR + 25 * MINUTE, hours=_EVERY_HOUR
        ),
        "The month's last day": _recurrence("Month", monthDays=[-1]),
        "A past start: a Recurrence drops what it missed": two_days,
        "A past start: a Sliding Window catches up": two_days | {"type": "SlidingWindow"},
    }
    return (Example(title, "", trigger) for title, trigger in rows.items())
