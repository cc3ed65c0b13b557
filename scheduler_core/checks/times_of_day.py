"""Findings about the times of day that a calendar trigger runs at."""

from collections.abc import Iterator
from dataclasses import replace

from scheduler_core.checks.context import CheckContext
from scheduler_core.checks.declaring import Problem, finds
from scheduler_core.checks.pinning import for_want_of_a_start
from scheduler_core.ticks.schedule import Frequency
from scheduler_core.times.instants import DAY, MINUTE, to_date
from scheduler_core.triggers.findings import Fix
from scheduler_core.triggers.source import (
    can_have_schedule,
    schedule_changes,
    start_changes,
    time_changes,
)
from scheduler_core.wording import Message, listing

_MOST_TIMES = 3


@finds("minute-not-set", "warning", timeless=True)
def minute_not_set(context: CheckContext) -> Problem | None:
    """The schedule has no minutes, so the start or the deployment decides them."""
    trigger = context.trigger
    if (
        not trigger.schedule
        or trigger.schedule.minutes
        or (trigger.start and context.filled.minutes == (0,))
    ):
        return None
    if not trigger.start:
        message = Message("No minutes are chosen, so each deployment sets the minute.")
        return for_want_of_a_start(context, message, "minutes")
    message = Message(
        f"No minutes are chosen, so it runs at {_times(context)}.",
        "The minute comes from the start time.",
    )
    fix = context.fix("Use minute 0", {"schedule": {"minutes": [0]}})
    return Problem(message, lambda: [fix], field="minutes")


@finds("hour-not-set", "warning", timeless=True)
def hour_not_set(context: CheckContext) -> Problem | None:
    """The schedule has no hours, so the start or the deployment decides the hour."""
    trigger, schedule = context.trigger, context.trigger.schedule
    if (
        not trigger.frequency.is_calendar
        or schedule.hours
        or (trigger.start and not schedule.minutes)
    ):
        return None
    if not trigger.start:
        part = "hour" if schedule else "time of day"
        only = ", and it runs in no other" if schedule.minutes else ""
        message = Message(f"No hours are chosen, so each deployment sets the {part}{only}.")
        return for_want_of_a_start(context, message, "hours")
    message = Message(
        f"No hours are chosen, so it runs at {_times(context)} only, not every hour.",
        "The hour comes from the start time.",
    )
    fix = context.fix("Run every hour", {"schedule": {"hours": list(range(24))}})
    return Problem(message, lambda: [fix], field="hours")


@finds("drift", "note", timeless=True)
def drift(context: CheckContext) -> Problem | None:
    """A calendar Recurrence has no schedule, so its time can drift."""
    trigger = context.trigger
    if not trigger.kind.can_drift or not trigger.frequency.is_calendar or trigger.schedule:
        return None
    away = f" from {_times(context)}" if trigger.start else ""
    message = Message(
        f"With no schedule, the time can drift{away}.",
        "Azure counts each run from the one before, so delays add up, "
        "and a manual run can move it.",
    )
    if not trigger.start and can_have_schedule(trigger):
        return for_want_of_a_start(context, message, "schedule")

    def fixes() -> Iterator[Fix]:
        if not can_have_schedule(context.trigger):
            return
        # A schedule skips a month that lacks the day, where without one the last day is used.
        day = to_date(context.anchor.wall // DAY).day if trigger.frequency is Frequency.MONTH else 0
        changes = schedule_changes(
            trigger, replace(context.filled, month_days=(-1,)) if day == 31 else context.filled
        )
        label = f"Set the schedule to {_times(context)}"
        candidates = [context.fix(label, changes)]
        if (
            context.anchor.instant > context.now
        ):  # With a schedule, a start that is a slot may be skipped.
            earlier = context.fix(
                label, changes | start_changes(context.trigger, context.anchor.wall - MINUTE)
            )
            candidates[:0] = filter(context.keeps_runs, [earlier])
        for fix in candidates:
            same = day not in (29, 30) and context.keeps_runs(fix)
            yield replace(fix, certain=same)

    return Problem(message, fixes, field="schedule")


@finds("midnight-run", "note", lasting=True)
def midnight_run(context: CheckContext) -> Problem | None:
    """A slot is at 00:00:00, so an early run reads the day before."""
    filled = context.filled
    if (
        not context.trigger.frequency.is_calendar
        or filled.hours[0]
        or filled.minutes[0]
        or context.anchor.wall % MINUTE
    ):
        return None
    message = Message("The 00:00 run may start a second early, and so read yesterday's date.")
    if context.trigger.interval > 1:
        message = message.then(
            f"With an interval of {context.trigger.interval}, the first one can also be lost."
        )

    def fixes() -> Iterator[Fix]:
        if not context.every_hour:
            label = "Move to 00:01" if len(filled.hours) == 1 else "Move :00 to :01"
            yield context.fix(
                label,
                time_changes(
                    context.trigger, context.anchor, filled.hours, {1, *filled.minutes[1:]}
                ),
            )

    return Problem(message, fixes, field="minutes")


def _times(context: CheckContext) -> str:
    return listing(map(context.trigger.unknown.time, context.filled.slots()), most=_MOST_TIMES)
