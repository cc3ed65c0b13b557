"""Findings about a trigger's conditions."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any

from scheduler_core.analysis import first_differing_run
from scheduler_core.checks.context import CheckContext
from scheduler_core.checks.declaring import Problem, finds
from scheduler_core.conditions import Reads, SearchLimit, on_local_clock, read_conditions
from scheduler_core.expressions import Invalid, Unknown
from scheduler_core.ticks.batches import Batch
from scheduler_core.ticks.schedule import SECONDS_IN, Frequency
from scheduler_core.times.formatting import format_moment
from scheduler_core.times.instants import DAY, MINUTE
from scheduler_core.times.zones import UTC_ZONE
from scheduler_core.triggers.findings import Fix
from scheduler_core.triggers.model import Trigger
from scheduler_core.triggers.source import with_conditions_changed
from scheduler_core.wording import Message, plural

if TYPE_CHECKING:
    from scheduler_core.conditions.model import Conditions

DAYS_LOOKED_AT = 400  # Days with ticks: enough for every season and both clock changes.
_DAYS_FOR_A_RARE_RUN = 1500  # Such as on 29 February.
_YEAR = 366 * DAY
_ALL_CALENDARS = 28 * _YEAR  # Every date falls on every weekday within this time.


@finds("bad-condition", "error", essential=True)
def fails_at_times(context: CheckContext) -> Problem | None:
    """A condition fails at some ticks. The parser refuses one that always does."""
    conditions = context.trigger.conditions
    if not conditions or not (failure := _first_failure(context, conditions)):
        return None
    when, expression, why = failure
    if not isinstance(why, Invalid):
        return None
    message = Message(
        f"Azure cannot evaluate {conditions.name_of(expression)} at {when}, and starts no run.",
        str(why),
    )
    return Problem(message, field="conditions")


@finds("unread-condition", "note", lasting=True)
def unread_condition(context: CheckContext) -> Problem | None:
    """A condition depends on more than the time."""
    if not (conditions := context.trigger.conditions):
        return None
    reasons, when = list(conditions.reasons), ""
    if not reasons and (failure := _first_failure(context, conditions)):
        reasons, when = [failure[1:]], f" at {failure[0]}"
    if not reasons:
        return None
    expression, why = reasons[0]
    message = Message(
        f"We cannot tell {conditions.name_of(expression)} from the time alone{when}.", str(why)
    )
    if len(reasons) > 1:
        message = message.then(
            f"{plural(len(reasons) - 1, 'other condition')} cannot be read either."
        )
    noun = context.trigger.kind.noun
    message = message.then(
        f"What we cannot read counts as true, so there may be fewer {noun}s than we show."
    )
    return Problem(message, field="conditions")


def _first_failure(
    context: CheckContext, conditions: "Conditions"
) -> tuple[str, Any, Unknown] | None:
    """The first tick at which a condition has no value, in words, with that condition and why."""
    if not conditions.may_fail_at_times:
        return None
    with suppress(SearchLimit):
        for batch, outcome in islice(conditions.outcomes(own_ticks(context)), DAYS_LOOKED_AT):
            if outcome.failing is not None:
                instant = batch.base + outcome.failing
                fault = conditions.fault(instant)
                return fault and (context.moment(instant), *fault)
    return None


@finds("utc-condition", "warning")
def utc_condition(context: CheckContext) -> Problem | None:
    """A condition reads the UTC clock, and the zone's clock would answer otherwise."""
    trigger, zone = context.trigger, context.trigger.zone
    if not (conditions := trigger.conditions) or not (
        local := _on_local_clock(context, conditions)
    ):
        return None
    if (instant := _first_disagreement(context, conditions, local)) is None:
        return None
    runs = conditions.failed(instant) is None
    minute = instant if trigger.start else instant // MINUTE * MINUTE
    message = Message(
        f"A condition goes by UTC, not by the clock in {zone.name}.",
        f"At {format_moment(zone.wall(minute))} it is {format_moment(minute)} in UTC, "
        "so the condition "
        f"{'lets through' if runs else 'stops'} a {trigger.kind.noun} that the local clock would "
        f"{'stop' if runs else 'let through'}.",
    )

    def fixes() -> Iterator[Fix]:
        if not why_none_pass(context, local):
            rewritten = dict(zip(map(str, conditions.read), local.expressions, strict=False))
            mended = with_conditions_changed(context.source, lambda each: rewritten.get(each, each))
            yield Fix(f"Read the clock in {zone.name}", mended)

    return Problem(message, fixes, field="conditions")


def _on_local_clock(context: CheckContext, conditions: "Conditions") -> "Conditions | None":
    """The conditions as they would be on the trigger's clock, if that changes any."""
    zone = context.trigger.zone
    if zone is UTC_ZONE:
        return None
    offsets = {zone.offset(context.now), *(change.after for change in context.clock_changes)}
    rewritten = [on_local_clock(each, zone, offsets) for each in conditions.read]
    if all(new == old for new, old in zip(rewritten, conditions.read, strict=True)):
        return None
    local = read_conditions([*rewritten, *conditions.expressions[len(rewritten) :]])
    return local if len(local.unread) == len(conditions.unread) else None


def _first_disagreement(
    context: CheckContext, one: "Conditions", other: "Conditions"
) -> int | None:
    """The first tick that only one of them lets through."""

    def passing(conditions: "Conditions", days: int) -> Iterator[Batch]:
        return conditions.passing(islice(own_ticks(context, context.at_any_time), days + 1))

    with suppress(SearchLimit):
        is_rare = Reads.DATE in one.reads and not any(passing(one, DAYS_LOOKED_AT))
        days = _DAYS_FOR_A_RARE_RUN if is_rare else DAYS_LOOKED_AT
        return first_differing_run(passing(one, days), passing(other, days))
    return None


@finds("never-runs", "error")
def conditions_never_hold(context: CheckContext) -> Problem | None:
    """The conditions stop every tick."""
    conditions = context.trigger.conditions
    if not conditions or context.trigger.backlog(context.deployed_at):
        return None
    if not (message := why_none_pass(context, conditions)):
        return None
    local = _on_local_clock(context, conditions)
    if local and _first_disagreement(context, conditions, local) is not None:
        return None  # utc-condition names the cause, and mends it.
    if (expression := conditions.failed(context.first_tick)) is not None:
        first = context.moment(context.first_tick)
        message = message.then(
            f"At the first tick, {first}, {conditions.name_of(expression)} is false."
        )
    if conditions.mismatch:
        message = message.then(conditions.mismatch)
    return Problem(message, field="conditions")


def why_none_pass(context: CheckContext, conditions: "Conditions") -> Message | None:
    """A message that no tick passes, or None if one does or that cannot be proved."""
    trigger = replace(context.at_any_time, conditions=conditions)
    if not trigger.start:
        trigger = replace(trigger, count=None)  # The run on deployment could use it all up.
    until = context.first_tick + _ALL_CALENDARS
    ends = conditions.are_over(until) or (trigger.end is not None and trigger.end < until)
    if Reads.YEAR in conditions.reads and not ends:
        return None

    def may_run(trigger: Trigger, within: int) -> bool:
        try:
            batches = trigger.batches(context.deployed_at, until=context.first_tick + within)
            # Whether the run on deployment passes depends on the day of the check.
            return any(not batch.on_deployment for batch in batches)
        except SearchLimit:
            return True

    if may_run(trigger, _YEAR) or all(may_run(*each) for each in _proofs(trigger, conditions)):
        return None
    if ends:
        return Message("The conditions let nothing through from now on.")
    return Message("The conditions are never true at a time when the schedule fires.")


def _proofs(trigger: Trigger, conditions: "Conditions") -> Iterator[tuple[Trigger, int]]:
    """Looser triggers, each with a span of time. If one has no run in its span, nor has this."""
    frequency, interval = trigger.frequency, trigger.interval
    step = interval * SECONDS_IN.get(frequency, _YEAR)
    if DAY % step == 0 or (frequency, interval) == (Frequency.WEEK, 1):
        # Every week has the same ticks, so a year shows all, with both its clock changes.
        yield replace(trigger, conditions=conditions.blind_to(Reads.DATE)), _YEAR
        daily = replace(trigger, conditions=conditions.blind_to(Reads.WEEKDAY))
        if frequency is Frequency.WEEK:
            times = replace(trigger.schedule, week_days=())
            daily = replace(daily, frequency=Frequency.DAY, schedule=times)
        yield daily, _DAYS_FOR_A_RARE_RUN * DAY
    yield trigger, _ALL_CALENDARS


def own_ticks(context: CheckContext, trigger: Trigger | None = None) -> Iterator[Batch]:
    """The schedule's own ticks. One on deployment would make a finding come and go by the hour."""
    bare = replace(trigger or context.on_any_date, conditions=None, count=None)
    ticks = bare.batches(context.deployed_at)
    return (batch for batch in ticks if not batch.on_deployment)
