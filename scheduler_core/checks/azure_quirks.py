"""Findings about what a kind of trigger, or the portal, does with what is written."""

from collections.abc import Iterator, Mapping

from scheduler_core.azure_json import is_unset
from scheduler_core.checks.context import CheckContext
from scheduler_core.checks.declaring import Problem, finds
from scheduler_core.conditions import SearchLimit
from scheduler_core.ticks.schedule import Frequency
from scheduler_core.times.formatting import format_moment
from scheduler_core.times.instants import DAY
from scheduler_core.triggers.findings import Fix
from scheduler_core.triggers.parsing.fields import SCHEDULE_KEYS
from scheduler_core.triggers.source import start_time_at
from scheduler_core.wording import Message, listing, plural

_FURTHEST_END = 3 * 366 * DAY  # How far we walk to find the last of `count` runs.


@finds("schedule-ignored", "warning", lasting=True)
def schedule_ignored(context: CheckContext) -> Problem | None:
    """A schedule is written on a kind of trigger that ignores it."""
    kind = context.trigger.kind
    lists = (
        [] if kind.takes_schedule else [k for k in SCHEDULE_KEYS if context.written("schedule", k)]
    )
    if not lists:
        return None
    first = format_moment(context.trigger.zone.wall(context.first_tick))
    outcome = f", so its next {kind.noun} is at {first}" if context.trigger.start else ""
    message = Message(
        f"{kind.subject} ignores the schedule's {listing(lists)}.",
        f"It goes by frequency and interval alone{outcome}.",
    )
    fix = context.fix("Remove the schedule", {"schedule": None})
    return Problem(message, lambda: [fix], field="schedule")


@finds("backlog", "warning")
def backlog(context: CheckContext) -> Problem | None:
    """A Sliding Window has a past start, so its missed windows all start at once."""
    trigger = context.trigger
    if not (count := trigger.backlog(context.deployed_at)):
        return None
    message = Message(
        f"{plural(count, 'run')} {'starts' if count == 1 else 'start'} at once on deployment.",
        "A Sliding Window catches up on every window since its start, "
        f"{format_moment(context.anchor.wall)}.",
    )

    def fixes() -> Iterator[Fix]:
        batch = next(trigger.ticks(context.now).batches(context.now + 1))
        start = start_time_at(batch.first, trigger.zone)
        yield context.fix("Start at the next tick", {"startTime": start})

    return Problem(message, fixes, field="startTime")


@finds("empty-list", "warning", timeless=True)
def empty_list(context: CheckContext) -> Problem | None:
    """The schedule has an empty list, which may stop it running."""
    schedule = context.written("schedule")
    if not isinstance(schedule, Mapping):
        return None
    empty = [
        key
        for key, items in schedule.items()
        if isinstance(items, list) and all(map(is_unset, items))
    ]
    if not empty:
        return None
    message = Message(
        f"The schedule has an empty list for {listing(empty)}.",
        "We read that as left out, "
        "but Microsoft's scheduler library never runs a schedule that has one.",
    )
    fix = context.fix(f"Remove {listing(empty)}", {"schedule": dict.fromkeys(empty)}, certain=True)
    return Problem(message, lambda: [fix], field=empty[0])


@finds("portal-cannot-edit", "note", timeless=True)
def portal_cannot_edit(context: CheckContext) -> Problem | None:
    """A monthly schedule, which the portal's form does not show and can drop."""
    if context.trigger.frequency is not Frequency.MONTH or not context.trigger.schedule:
        return None
    lists = listing(key for key in SCHEDULE_KEYS if context.written("schedule", key))
    message = Message(
        f"Only the portal's code view shows this monthly schedule's {lists}.",
        "Saving the trigger from the portal's form can drop them.",
    )
    return Problem(message, field="schedule")


@finds("unreliable-end", "warning", timeless=True)
def unreliable_end(context: CheckContext) -> Problem | None:
    """The trigger relies on `count` or `endTime`, which Azure may ignore."""
    trigger = context.trigger
    limits = [] if trigger.count is None else [f"after {plural(trigger.count, trigger.kind.noun)}"]
    limits += [] if trigger.end is None else [f"at {format_moment(trigger.zone.wall(trigger.end))}"]
    if not limits:
        return None
    message = Message(
        f"It may not stop {listing(limits, 'or')}.",
        "Users report that Azure ignores count and endTime, and that the portal drops them.",
    )

    def fixes() -> Iterator[Fix]:
        if (last := _last_run(context)) is not None:
            from scheduler_core.certain_days import end_condition

            yield Fix("End it with a condition", end_condition(context.source, last))

    return Problem(message, fixes, field="count" if trigger.end is None else "endTime")


def _last_run(context: CheckContext) -> int | None:
    trigger = context.trigger
    if trigger.count is None:
        return trigger.end and trigger.end + trigger.delay
    if not trigger.start:  # The deployment decides when the count is used up.
        return None
    last = None
    try:
        for steps, batch in enumerate(trigger.batches(context.deployed_at)):
            if steps * DAY > _FURTHEST_END:
                return None
            last = batch.last
    except SearchLimit:
        return None
    return last
