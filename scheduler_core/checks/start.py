"""Findings about the start time and the zone."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from scheduler_core.azure_json import get, is_unset
from scheduler_core.checks.context import CheckContext
from scheduler_core.checks.declaring import Problem, finds
from scheduler_core.checks.pinning import for_want_of_a_start
from scheduler_core.ticks.days import month_layout, month_of
from scheduler_core.ticks.schedule import SECONDS_IN, Frequency
from scheduler_core.times.formatting import format_duration, format_moment, format_time
from scheduler_core.times.instants import DAY, HOUR, MINUTE, add_months, weekday
from scheduler_core.times.reading import read_time, safe_start, write_time
from scheduler_core.times.zones import UTC_ZONE, Zone
from scheduler_core.triggers.findings import Finding, Fix
from scheduler_core.triggers.source import schedule_changes, start_changes, with_recurrence
from scheduler_core.wording import Message

_LEAD_TIMES = {Frequency.DAY: "24 hours", Frequency.WEEK: "7 days", Frequency.MONTH: "a month"}


@finds("runs-on-deploy", "warning", timeless=True)
def runs_on_deploy(context: CheckContext) -> Problem | None:
    """There is no start time, so the trigger fires on deployment."""
    trigger = context.trigger
    if trigger.start:
        return None
    message = Message(
        f"With no start time, it {trigger.kind.noun}s as soon as it is deployed or enabled"
        f"{', whatever the schedule says' if trigger.schedule else ''}."
    )
    if trigger.unknown.date or (trigger.step and trigger.unknown.minute):
        message = message.then(f"Its later {trigger.kind.noun}s count from that moment.")
    return for_want_of_a_start(
        context, message, "startTime", as_note=not trigger.frequency.is_calendar
    )


@finds("no-time-zone", "warning", timeless=True)
def no_time_zone(context: CheckContext) -> Problem | None:
    """A calendar trigger names no zone, so it follows UTC."""
    if not context.trigger.frequency.is_calendar or not is_unset(context.written("timeZone")):
        return None
    unknown = context.trigger.unknown
    first = unknown.time(context.filled.slots()[0])
    message = Message(
        f"With no time zone, {'it follows' if unknown.hour else f'{first} means {first}'} UTC.",
        "Where the clocks change, its local time moves twice a year.",
    )
    if not context.trigger.start:
        return for_want_of_a_start(context, message, "timeZone")

    def fixes() -> Iterator[Fix]:
        if zone := context.reader_zone:
            start = write_time(context.anchor.wall, zone)
            yield context.fix(f"Use {zone.id}", {"timeZone": zone.id, "startTime": start})

    return Problem(message, fixes, field="timeZone")


@finds("utc-start-with-zone", "warning", lasting=True)
def utc_start_with_zone(context: CheckContext) -> Problem | None:
    """The start time is in UTC, though the trigger names another zone."""
    start, zone = context.trigger.start, context.trigger.zone
    if not start or zone is UTC_ZONE or not read_time(context.written("startTime")).has_z:
        return None
    message = Message(
        f"The start time ends in Z, so {format_time(start.instant)} is UTC: "
        f"{format_moment(start.wall)} in {zone.name}.",
        "With a Z, Azure may also ignore the time zone for later runs.",
    )
    fix = context.fix("Drop the Z", start_changes(context.trigger, start.instant))
    return Problem(message, lambda: [fix], field="startTime")


def in_readers_zone(error: Finding, mapping: Mapping[str, Any], zone: Zone) -> Finding:
    """Give `bad-start-time` a better first fix, where the start has the reader's own offset.

    With no zone named, such a start means that time on the reader's clock. Other errors are
    returned unchanged.
    """

    def fixes() -> Iterator[Fix]:
        with suppress(ValueError):
            start = read_time(get(mapping, "recurrence", "startTime"))
            if is_unset(
                get(mapping, "recurrence", "timeZone")
            ) and start.offset == start.wall - zone.instant(start.wall):
                changes = {"startTime": write_time(start.wall, zone), "timeZone": zone.id}
                yield Fix(
                    f"Use {format_time(start.wall)} in {zone.id}",
                    with_recurrence(mapping, changes),
                )
        yield from error.candidates()

    return replace(error, candidates=fixes) if error.code == "bad-start-time" else error


@finds("start-on-first-slot", "warning", timeless=True)
def start_on_first_slot(context: CheckContext) -> Problem | None:
    """A future start is itself a slot, which Azure may skip."""
    start = context.trigger.start
    if not (
        start and context.trigger.schedule and context.now < start.instant == context.first_tick
    ):
        return None
    message = Message(
        f"The start, {format_moment(start.wall)}, is itself one of the scheduled times.",
        "Azure may skip that first run.",
    )
    earlier = [start.wall - MINUTE, start.wall - HOUR]
    return Problem(message, lambda: _earlier_starts(context, earlier), field="startTime")


@finds("short-lead-time", "warning")
def short_lead_time(context: CheckContext) -> Problem | None:
    """The start is so near that Azure may skip the first run."""
    trigger, start = context.trigger, context.trigger.start
    if not start or start.instant <= context.now or trigger.frequency not in _LEAD_TIMES:
        return None
    monthly = trigger.frequency is Frequency.MONTH
    if start.instant >= (
        add_months(context.now, 1) if monthly else context.now + SECONDS_IN[trigger.frequency]
    ):
        return None
    message = Message(
        f"The start, {format_moment(start.wall)}, is only "
        f"{format_duration(start.instant - context.now)} away.",
        f"Deploy at least {_LEAD_TIMES[trigger.frequency]} before it, "
        "or Azure may skip the first run.",
    )
    now = trigger.zone.wall(context.now)
    earlier = (
        [safe_start(trigger.zone, context.now), now - now % MINUTE - MINUTE]
        if trigger.schedule
        else []
    )
    earlier = [wall + start.wall % MINUTE for wall in earlier]
    return Problem(message, lambda: _earlier_starts(context, earlier), field="startTime")


def _earlier_starts(context: CheckContext, walls: Iterable[int]) -> Iterator[Fix]:
    """Fixes that start earlier and move no run: at each of `walls`, then in the period before."""
    trigger, start = context.trigger, context.anchor.wall
    if trigger.frequency is Frequency.MONTH:
        period_before = add_months(start, -trigger.interval)
        next_period = month_layout(month_of(period_before // DAY) + 1)[0]
    else:
        period_before = start - trigger.interval * SECONDS_IN[trigger.frequency]
        day = period_before // DAY
        next_period = day + (7 - weekday(day) if trigger.frequency is Frequency.WEEK else 1)
    # The last minute of a period comes after its slots, so starting there adds no runs.
    candidates = [*walls, period_before, next_period * DAY - MINUTE + start % MINUTE]
    # What the schedule takes from the start is written out, so that the start can move.
    spelt_out = schedule_changes(trigger, context.filled) if trigger.schedule else {}
    for wall in candidates:
        label = (
            f"Start at {format_moment(wall)}"
            if wall // DAY != start // DAY
            else f"Start at {format_time(wall)}"
        )
        fix = context.fix(label, start_changes(context.trigger, wall) | spelt_out)
        if wall < start and not trigger.zone.skips(wall) and context.keeps_runs(fix):
            yield fix
