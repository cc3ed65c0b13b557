"""What is worth storing about a trigger, so that thousands need not be parsed and checked again."""

from typing import Any, NamedTuple, Self

from scheduler_core.checks.catalogue import CHECKS
from scheduler_core.ticks.days import Occurrence
from scheduler_core.ticks.schedule import Frequency, Schedule
from scheduler_core.ticks.sequences import Anchor
from scheduler_core.times.zones import UTC_ZONE, zone_named
from scheduler_core.triggers.findings import merged
from scheduler_core.triggers.kinds import Kind
from scheduler_core.triggers.model import Trigger
from scheduler_core.workflows.outline import Outline

_LASTING = frozenset(check.code for check in CHECKS if check.lasting)


class Brief(NamedTuple):
    """An outline as plain JSON values. Only the engine that wrote it may read it."""

    name: str
    sentence: str
    codes: list[tuple[str, str]]  # The severity and code of each finding that is shown.
    times: list[Any] | None  # Its trigger's fields, if it is a Recurrence with no more than times.
    messages: dict[str, str]  # By code, those that hold for as long as the brief does.

    @classmethod
    def of(cls, outline: Outline, later: Outline | None = None) -> Self:
        """The brief of an outline. Given a `later` one, it keeps the messages that last so long."""
        times = _times(outline.trigger) if outline.trigger else None
        messages = _lasting_messages(outline, later) if later else {}
        return cls(outline.name, outline.sentence, shown_codes(outline), times, messages)


def shown_codes(outline: Outline) -> list[tuple[str, str]]:
    """The severity and code of each finding, with those of one cause as one."""
    return [(finding.severity, finding.code) for finding in merged(outline.findings)]


def trigger_from(times: list[Any]) -> Trigger:
    """The trigger that a brief's `times` stand for. It has no `source`, so it cannot be edited."""
    zone, frequency, interval, start, *lists, occurrences = times
    hours, minutes, week_days, month_days = map(tuple, lists)
    return Trigger(
        Kind.RECURRENCE,
        {},
        zone_named(zone) or UTC_ZONE,
        Frequency(frequency),
        interval,
        start and Anchor(*start),
        Schedule(hours, minutes, week_days, month_days, tuple(map(Occurrence._make, occurrences))),
    )


def _lasting_messages(outline: Outline, later: Outline) -> dict[str, str]:
    # Where the deployment decides its dates, its first tick does not simply move on with time.
    if not outline.trigger or outline.trigger.unknown.date:
        return {}
    at_end = {(finding.code, finding.message) for finding in merged(later.findings)}
    return {
        finding.code: finding.message
        for finding in merged(outline.findings)
        if (finding.code, finding.message) in at_end and {finding.code, *finding.also} <= _LASTING
    }


def _times(trigger: Trigger) -> list[Any] | None:
    schedule = trigger.schedule
    times = [
        *(trigger.zone.id, trigger.frequency.value, trigger.interval, trigger.start),
        *(schedule.hours, schedule.minutes, schedule.week_days, schedule.month_days),
        schedule.occurrences,
    ]
    is_whole = trigger_from(times) == trigger and not (trigger.certain_days or trigger.live)
    return times if is_whole else None
