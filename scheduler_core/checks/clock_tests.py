"""Findings about conditions that read the clock in a risky way."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Any

from scheduler_core.checks.conditions import DAYS_LOOKED_AT, own_ticks, why_none_pass
from scheduler_core.checks.context import CheckContext
from scheduler_core.checks.declaring import Problem, finds
from scheduler_core.conditions import SearchLimit, read_conditions
from scheduler_core.times.formatting import format_moment
from scheduler_core.triggers.findings import Fix
from scheduler_core.triggers.source import with_conditions_changed
from scheduler_core.wording import Message

if TYPE_CHECKING:
    from scheduler_core.conditions.model import Conditions


@finds("twelve-hour-clock", "warning")
def twelve_hour_clock(context: CheckContext) -> Problem | None:
    """A condition reads the hour as 1 to 12, and never asks which half of the day it is."""
    if not (conditions := context.trigger.conditions):
        return None
    from scheduler_core.conditions.clock_reading import (
        on_24_hour_clock,
        reads_am_or_pm,
        twelve_hour_formats,
    )

    written = _hand_written(context)
    found = [(each, formats) for each in written if (formats := twelve_hour_formats(each))]
    if not found or any(map(reads_am_or_pm, written)):
        return None
    expression, formats = found[0]
    message = Message(
        f"At character {formats[0].start + 1:,}, {conditions.name_of(expression)} reads the hour "
        "on the 12-hour clock.",
        "With hh or h, 20:00 looks the same as 08:00. HH and H count from 0 to 23.",
    )

    def fixes() -> Iterator[Fix]:
        mended = read_conditions([on_24_hour_clock(each) for each in conditions.expressions])
        if not why_none_pass(context, mended):
            yield Fix("Use HH", with_conditions_changed(context.source, on_24_hour_clock))

    return Problem(message, fixes, field="conditions")


@finds("fragile-condition", "warning", lasting=True)
def fragile_condition(context: CheckContext) -> Problem | None:
    """A hand-written condition lets a tick through, but not one that starts a second early."""
    trigger = context.trigger
    if not (conditions := trigger.conditions) or not (written := _hand_written(context)):
        return None
    if trigger.unknown.hour or trigger.unknown.minute:
        return None
    if (tick := _first_lost_if_early(context, conditions, read_conditions(written))) is None:
        return None
    name, noun = conditions.name_of(read_conditions(written).failed(tick - 1)), trigger.kind.noun
    message = Message(
        f"A {noun} that starts a second early is lost.",
        f"At {format_moment(trigger.zone.wall(tick))} {name} is true, but a second before it is "
        "false, and Azure often fires that early.",
    )

    def fixes() -> Iterator[Fix]:
        from scheduler_core.conditions.clock_reading import SECONDS_LATER, read_later

        later = with_conditions_changed(
            context.source, lambda each: read_later(each) if each in written else each
        )
        if context.keeps_runs(fix := Fix(f"Read the clock {SECONDS_LATER} seconds later", later)):
            yield fix

    return Problem(message, fixes, field="conditions")


def _hand_written(context: CheckContext) -> list[Any]:
    """The conditions that no "certain days" rule wrote. Ours allow for an early start."""
    conditions, rules = context.trigger.conditions, context.trigger.certain_days
    written = conditions.read if conditions else ()
    return [each for each in written if not (rules and rules.explain(each))]


def _first_lost_if_early(
    context: CheckContext, every: "Conditions", own: "Conditions"
) -> int | None:
    """The first tick that `every` lets through, and that `own` would stop a second sooner."""
    passing = every.passing(islice(own_ticks(context, context.on_any_date), DAYS_LOOKED_AT))
    early = (batch._replace(base=batch.base - 1) for batch in passing)
    with suppress(SearchLimit):
        for batch, outcome in own.outcomes(early):
            if outcome.reached is None and sum(map(len, outcome.kept)) < len(batch.slots):
                return batch.base + 1 + min(set(batch.slots).difference(*outcome.kept))
    return None
