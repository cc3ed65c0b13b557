"""From a trigger's JSON to a Trigger. This package alone decides what Azure takes."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from scheduler_core.azure_json import edited, get, word
from scheduler_core.ticks.schedule import Frequency, Schedule
from scheduler_core.ticks.sequences import Anchor
from scheduler_core.times.formatting import format_moment
from scheduler_core.times.instants import iso, to_datetime
from scheduler_core.times.reading import read_duration
from scheduler_core.times.zones import UTC_ZONE, zone_named
from scheduler_core.triggers.actions import once
from scheduler_core.triggers.findings import Finding, Fix, InvalidTrigger
from scheduler_core.triggers.jobs import Job
from scheduler_core.triggers.kinds import Kind
from scheduler_core.triggers.model import Trigger
from scheduler_core.triggers.once import Once
from scheduler_core.triggers.parsing import fields
from scheduler_core.triggers.parsing.conditions import read_trigger_conditions
from scheduler_core.triggers.parsing.overlap import read_most_at_once
from scheduler_core.triggers.parsing.reader import MOST_MESSAGES, Reading
from scheduler_core.triggers.parsing.schedule import read_schedule
from scheduler_core.triggers.polling import ManagedPolling, Polling
from scheduler_core.triggers.sentence import days_phrase
from scheduler_core.triggers.source import (
    kind_of,
)
from scheduler_core.triggers.wait_chain import opening_actions
from scheduler_core.triggers.waits import UNITS, Until, Wait, read_wait
from scheduler_core.triggers.windows import SlidingWindow
from scheduler_core.wording import Message, folded, shown

CLASS_OF: Mapping[Kind, type[Trigger]] = {
    Kind.RECURRENCE: Trigger,
    Kind.WINDOW: SlidingWindow,
    Kind.POLLING: Polling,
    Kind.MANAGED: ManagedPolling,
    Kind.ONCE: Once,
    Kind.JOB: Job,
}


def parse_plain(mapping: Mapping[str, Any], actions: Mapping[str, Any] | None = None) -> Trigger:
    """As `scheduler_core.parse_trigger`, but without looking for "certain days" rules."""
    kind = kind_of(mapping)
    reading = Reading(mapping if isinstance(mapping, Mapping) else {}, kind.block)
    trigger = _READERS.get(kind, _read_recurring)(reading, kind, actions)
    if trigger is None or reading.failed:
        raise InvalidTrigger(reading.findings(_errors))
    # With a start, the ticks don't depend on the date, so nor does having none at all.
    start = trigger.start if kind.takes_schedule else None
    if start and (reason := why_it_never_runs(trigger, start.instant)):
        field, message = reason
        raise InvalidTrigger([Finding("never-runs", "error", message, field)])
    return trigger


def why_it_never_runs(trigger: Trigger, deployed: int) -> tuple[str, str] | None:
    """The field at fault and a message, if no tick comes from `deployed` on within the limits."""
    if trigger.count == 0:
        return "count", "The count is 0, so it never runs."
    if trigger.end is None and trigger.frequency is not Frequency.MONTH:
        return None
    batch = next(trigger.recurrence(deployed).batches(deployed), None)
    if batch is None:
        since = f"counting from {format_moment(trigger.start.wall)}, " if trigger.start else ""
        return "schedule", f"It never runs: {since}no date fits “{days_phrase(trigger).text}”."
    first = deployed if trigger.runs_on_deployment else batch.first - trigger.delay
    if trigger.end is not None and trigger.end < first:
        end, first_run = (
            format_moment(trigger.zone.wall(trigger.end)),
            format_moment(trigger.zone.wall(first)),
        )
        when = f"its first run at {first_run}" if trigger.start else "it can be deployed"
        return "endTime", f"It never runs: it ends at {end}, before {when}."
    return None


def _errors(fix: Fix) -> list[Finding]:
    try:
        parse_plain(fix.trigger)
    except InvalidTrigger as invalid:
        return invalid.findings
    return []


def _read_recurring(reading: Reading, kind: Kind, actions: object) -> Trigger | None:
    make = CLASS_OF[kind]
    if isinstance(name := reading.value("type"), str) and make is Polling:
        _refuse_misspelt_type(reading, name)
    if reading.is_unresolved(get(reading.source, "recurrence"), "recurrence"):
        return None
    frequency = fields.read_frequency(reading, tuple(Frequency))
    if not isinstance(get(reading.source, "recurrence"), Mapping):
        return None
    interval = fields.read_interval(reading, frequency)
    zone = fields.read_zone(reading)
    start = fields.read_start(reading, zone)
    schedule = read_schedule(reading, frequency, interval, start)
    fields.refuse_unknown_keys(reading)
    end = fields.read_moment(reading, "bad-setting", "recurrence", "endTime")
    return make(
        kind,
        reading.source,
        zone=zone or UTC_ZONE,
        frequency=frequency or Frequency.DAY,
        interval=interval,
        start=start,
        schedule=schedule if kind.takes_schedule else Schedule(),
        count=fields.read_count(reading),
        end=end.instant(zone or UTC_ZONE) if end else None,
        delay=_read_delay(reading) if make is SlidingWindow else 0,
        conditions=read_trigger_conditions(reading),
        most_at_once=read_most_at_once(reading),
        waits=_read_waits(reading, actions),
    )


def _refuse_misspelt_type(reading: Reading, name: str) -> None:
    """An unknown type is taken for a polling trigger, which a slip of the finger is not."""
    from difflib import get_close_matches

    spellings = {each.lower(): each for each in ("Recurrence", "SlidingWindow")}
    for near in get_close_matches(folded(name), spellings, 1, cutoff=0.88):
        fix = Fix(f"Use {spellings[near]}", edited(reading.source, {"type": spellings[near]}))
        message = Message(
            f"Azure has no trigger type {shown(name)}.", f"The nearest is {spellings[near]}."
        )
        reading.refuse("bad-setting", "type", message, partial(list, [fix]))


def _read_once(reading: Reading, kind: Kind, actions: object) -> Trigger:
    # Delay until is always in UTC. We note the zone that its time was chosen in beside it.
    zone = zone_named(word(get(reading.source, "metadata", "timeZone"))) or UTC_ZONE
    read_trigger_conditions(reading)
    read_most_at_once(reading)
    trigger = Once(kind, reading.source, zone, waits=_read_waits(reading, actions))
    if trigger.waits and isinstance(first := trigger.waits[0], Until):
        return replace(trigger, start=Anchor.at(zone, first.instant), waits=trigger.waits[1:])
    return trigger


def _read_job(reading: Reading, kind: Kind, _actions: object) -> Trigger:
    frequency = fields.read_frequency(reading, UNITS)
    if not isinstance(job_id := reading.value("timerjobid"), str) and not reading.unresolved:
        message = Message(
            f"The job id (timerjobid) is {shown(job_id) if job_id else 'missing'}.", "Use a name."
        )
        reading.refuse("bad-setting", "timerjobid", message)
    start = fields.read_moment(reading, "bad-start-time", "startTime")
    end = fields.read_moment(reading, "bad-setting", reading.block, "endTime")
    if start and not start.has_z:
        # The template compares times as text, so any other form would start at the wrong time.
        in_utc = iso(to_datetime(start.instant(UTC_ZONE)))
        fix = Fix(f"Use {in_utc}", edited(reading.source, {"startTime": in_utc}), certain=True)
        message = Message(
            f"The start time {shown(reading.value('startTime'))} must be in UTC, with a Z."
        )
        reading.refuse("bad-start-time", "startTime", message, lambda: [fix])
    return Job(
        kind,
        reading.source,
        frequency=frequency or Frequency.DAY,
        interval=fields.read_interval(reading, frequency),
        start=Anchor.at(UTC_ZONE, start.instant(UTC_ZONE)) if start else None,
        count=fields.read_count(reading),
        end=end.instant(UTC_ZONE) - 1 if end else None,  # The template stops short of its end time.
    )


def _read_delay(reading: Reading) -> int:
    if (delay := reading.value("inputs", "delay")) is not None:
        try:
            return read_duration(delay)
        except ValueError as error:
            reading.refuse("bad-setting", "delay", f"The delay {error}")
    return 0


def _read_waits(reading: Reading, actions: object) -> tuple[Wait, ...]:
    if not actions:
        return ()
    waits, errors = once(_opening_waits, actions)
    for message in errors[:MOST_MESSAGES]:
        reading.refuse("bad-setting", "waits", message)
    return waits


def _opening_waits(actions: object) -> tuple[tuple[Wait, ...], list[Message]]:
    waits, errors = [], []
    for name, action in opening_actions(actions):
        try:
            if (wait := read_wait(action)) is None:
                break
            waits.append(wait)
        except ValueError as error:
            errors.append(Message.of(error).about(f"In the wait {shown(name)}:"))
    return tuple(waits), errors


_READERS: Mapping[Kind, Callable[[Reading, Kind, object], Trigger | None]] = {
    Kind.ONCE: _read_once,
    Kind.JOB: _read_job,
}
