"""What is worth storing about a trigger, so that thousands need not be parsed and checked again."""

import json
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from scheduler_core.checks.catalogue import CHECKS
from scheduler_core.conditions import read_conditions
from scheduler_core.ticks.days import Occurrence
from scheduler_core.ticks.schedule import Frequency, Schedule
from scheduler_core.ticks.sequences import Anchor
from scheduler_core.times.zones import UTC_ZONE, zone_named
from scheduler_core.triggers.findings import merged
from scheduler_core.triggers.kinds import Kind
from scheduler_core.triggers.live import Live, LiveTriggers, live_key
from scheduler_core.triggers.model import Trigger
from scheduler_core.triggers.parsing.reader import UNRESOLVED
from scheduler_core.triggers.parsing.trigger import CLASS_OF
from scheduler_core.workflows.outline import Outline

if TYPE_CHECKING:
    from scheduler_core.conditions.model import Conditions

_TIMELESS = frozenset([UNRESOLVED, *(check.code for check in CHECKS if check.timeless)])
_LASTING = _TIMELESS | {check.code for check in CHECKS if check.lasting}


class Brief(NamedTuple):
    """An outline as plain JSON values. Only the engine that wrote it may read it."""

    name: str
    sentence: str
    codes: list[tuple[str, str]]  # The severity and code of each finding that is shown.
    times: str  # JSON of all that decides when its trigger ticks. Empty if it has no trigger.
    conditions: str  # JSON of their expressions. Empty if there are none.
    live_key: str  # Empty if being deployed makes no difference to it.
    live: Sequence[Any] | None  # The fields of the Live that its trigger had.
    messages: dict[str, str]  # By code, those that hold for as long as the brief does.

    @classmethod
    def of(cls, outline: Outline, later: Outline | None = None) -> Self:
        """The brief of an outline. Given a `later` one, it keeps the messages that last so long."""
        trigger = outline.trigger
        return cls(
            outline.name,
            outline.sentence,
            shown_codes(outline),
            _times(trigger) if trigger else "",
            json.dumps(trigger.conditions.expressions) if trigger and trigger.conditions else "",
            live_key(outline.name, outline.source) if trigger and trigger.kind.recurs else "",
            trigger.live if trigger else None,
            _lasting_messages(outline, later) if later else {},
        )


def still_hold(briefs: list[Brief], live: LiveTriggers) -> bool:
    """Whether they were made with this knowledge of the deployment, which no version records."""
    return all(live.get(each.live_key) == _live_of(each) for each in briefs)


class Recollection:
    """Makes triggers from briefs. Like triggers, and like conditions, are made once and shared."""

    def __init__(self) -> None:
        self._triggers: dict[tuple[str, str, Live | None], Trigger] = {}
        self._conditions = cache(_conditions_from)

    def trigger(self, brief: Brief) -> Trigger | None:
        """A trigger with just the runs of the brief's own, or None if it had none.

        It has no JSON, waits or rules, so it is not one to edit or to describe.
        """
        if not brief.times:
            return None
        live = _live_of(brief)
        if (trigger := self._triggers.get(key := (brief.times, brief.conditions, live))) is None:
            conditions = self._conditions(brief.conditions)
            trigger = self._triggers[key] = _trigger_from(brief.times, conditions, live)
        return trigger


def shown_codes(outline: Outline) -> list[tuple[str, str]]:
    """The severity and code of each finding, with those of one cause as one."""
    return [(finding.severity, finding.code) for finding in merged(outline.findings)]


def _lasting_messages(outline: Outline, later: Outline) -> dict[str, str]:
    # Where the deployment decides its dates, its first tick does not simply move on with time.
    kept = _LASTING if outline.trigger and not outline.trigger.left_open.date else _TIMELESS
    at_end = {(finding.code, finding.message) for finding in merged(later.findings)}
    return {
        finding.code: finding.message
        for finding in merged(outline.findings)
        if (finding.code, finding.message) in at_end and {finding.code, *finding.also} <= kept
    }


def _times(trigger: Trigger) -> str:
    schedule = trigger.schedule
    times = [
        *(trigger.kind, trigger.zone.id, trigger.frequency, trigger.interval, trigger.start),
        *(trigger.count, trigger.end, trigger.delay),
        *(schedule.hours, schedule.minutes, schedule.week_days, schedule.month_days),
        schedule.occurrences,
    ]
    return json.dumps(times, separators=(",", ":"))


def _trigger_from(times: str, conditions: "Conditions | None", live: Live | None) -> Trigger:
    kind, zone, frequency, interval, start, count, end, delay, *lists, nths = json.loads(times)
    hours, minutes, week_days, month_days = map(tuple, lists)
    return CLASS_OF[kind](
        Kind(kind),
        {},
        zone_named(zone) or UTC_ZONE,
        Frequency(frequency),
        interval,
        start and Anchor(*start),
        Schedule(hours, minutes, week_days, month_days, tuple(map(Occurrence._make, nths))),
        count,
        end,
        delay,
        conditions,
        live=live,
    )


def _live_of(brief: Brief) -> Live | None:
    return Live(*brief.live) if brief.live else None


def _conditions_from(expressions: str) -> "Conditions | None":
    return read_conditions(json.loads(expressions)) if expressions else None
