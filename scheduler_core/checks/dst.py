"""What the zone's clock changes do to a trigger: the four dst- findings."""

from collections.abc import Iterator
from functools import partial

from scheduler_core.checks.context import CheckContext
from scheduler_core.checks.declaring import Problem, finds
from scheduler_core.ticks.sequences import Elapsed
from scheduler_core.times.formatting import format_date, format_duration, format_moment, format_time
from scheduler_core.times.instants import DAY, HOUR, MINUTE, to_date
from scheduler_core.times.zones import UTC_ZONE
from scheduler_core.triggers.clock_effects import Effect
from scheduler_core.triggers.findings import Fix
from scheduler_core.triggers.parsing.schedule import as_calendar
from scheduler_core.triggers.run_times import run_time
from scheduler_core.triggers.source import (
    start_changes,
    time_changes,
    write_schedule,
)
from scheduler_core.wording import Message, listing

RISKY_HOUR = 2  # Microsoft advises against it in every zone.
_FURTHEST_MOVE = 3  # Hours. Any further, and it is no longer the same schedule.
_MOST_TIMES = 3


@finds("dst-skipped-time", "warning", lasting=True)
def skipped_time(context: CheckContext) -> Problem | None:
    """A slot or the start time falls in time that a clock change skips."""
    effects = [effect for effect in context.clock_effects if effect.change.jump > 0]
    parts = [_skipped(context, effect) for effect in effects[:1]]
    if start_is_skipped := _start_is_skipped(context):
        wall, zone = context.anchor.wall, context.trigger.zone
        if not any(wall in effect.walls for effect in effects):
            moved = format_time(zone.wall(context.anchor.instant))
            parts.append(
                Message(
                    f"The start time, {format_moment(wall)}, does not exist.",
                    f"The clock then reads {moved}.",
                )
            )
    if not parts:
        return None
    fixes = partial(_safe_times, context, _hours_of(effects), move_start=start_is_skipped)
    return Problem(parts[0].then(*parts[1:]), fixes, field="hours", as_note=context.every_hour)


@finds("dst-repeated-time", "warning", lasting=True)
def repeated_time(context: CheckContext) -> Problem | None:
    """A slot falls in time that a clock change repeats."""
    effects = [effect for effect in context.clock_effects if effect.change.jump < 0]
    if not effects:
        return None
    change, walls = effects[0].change, effects[0].walls
    first, second = (
        run_time(context.trigger, walls[0] - offset, UTC_ZONE)
        for offset in (change.before, change.after)
    )
    come = "comes" if len(walls) == 1 else "come"
    message = Message(
        f"{_times(context, walls)} {come} twice on {_date(walls[0])}.",
        f"{_times(context, walls[:1])} is at {first} UTC and again at "
        f"{second} UTC. Microsoft's article says that it runs "
        "once, on the first pass; its scheduler library picks the second.",
    )
    fixes = partial(_safe_times, context, _hours_of(effects))
    return Problem(message, fixes, field="hours", as_note=context.every_hour)


@finds("dst-window", "warning", lasting=True)
def risky_hour(context: CheckContext) -> Problem | None:
    """A slot is from 02:00 to 02:59, though no coming clock change touches it."""
    trigger = context.trigger
    by_slot = trigger.frequency.is_calendar
    if RISKY_HOUR not in context.filled.hours or not (by_slot or trigger.start):
        return None
    if context.clock_effects or _start_is_skipped(context):
        return None
    if not (risky := _times_in_hour(context, RISKY_HOUR)):
        return None
    times = _times(context, risky)
    reassurance = (
        "This schedule misses the coming changes"
        if context.clock_changes
        else "This zone's clock does not change"
    )
    message = Message(
        f"{times if by_slot else f'The start time, {times},'} "
        f"{'is' if len(risky) == 1 else 'are'} "
        "in the hour when most clocks change.",
        f"{reassurance}, but Microsoft advises against any time from 02:00 to 02:59.",
    )
    return Problem(
        message,
        partial(_safe_times, context, {RISKY_HOUR}),
        field="hours",
        as_note=context.every_hour or not context.clock_changes,
    )


@finds("dst-shift", "warning", lasting=True)
def shifting_times(context: CheckContext) -> Problem | None:
    """The trigger counts elapsed time, so a clock change moves its local times."""
    trigger = context.trigger
    if trigger.follows_wall_clock or not trigger.start:  # Without one, it has no set local times.
        return None
    ticks = trigger.ticks(context.now)
    step = ticks.step if isinstance(ticks, Elapsed) else DAY
    change = next(
        (c for c in context.clock_changes if c.jump % step and c.at > context.first_tick), None
    )
    if change is None:
        return None
    batch = next(trigger.recurrence(context.now).batches(change.at))
    tick = batch.first
    cause = (
        "A managed connector counts in UTC"
        if not trigger.kind.keeps_local_time
        else f"Steps of {format_duration(step)} count elapsed time"
    )
    message = Message(
        f"The local times move by {format_duration(abs(change.jump))} on {_date(change.start)}.",
        f"{cause}, so the next {trigger.kind.noun} is at {format_time(tick + change.after)}, "
        f"not {format_time(tick + change.before)}.",
    )

    def fixes() -> Iterator[Fix]:
        if (
            not (daily := as_calendar(step, context.anchor.wall))
            or not trigger.kind.keeps_local_time
        ):
            return
        days, schedule = daily
        changes = {"frequency": "Day", "interval": days}
        if trigger.kind.takes_schedule:
            yield context.fix(
                "Use Day with these hours", {**changes, "schedule": write_schedule(schedule)}
            )
        elif step % DAY == 0:
            yield context.fix("Use Day", changes)

    return Problem(message, fixes, field="frequency")


def _times_in_hour(context: CheckContext, hour: int) -> list[int]:
    """The slots in an hour of the day, but for those that the conditions always stop."""
    trigger, zone = context.trigger, context.trigger.zone
    slots = [hour * HOUR + minute * MINUTE for minute in context.filled.minutes]
    if not (conditions := trigger.conditions) or not trigger.frequency.is_calendar:
        return slots
    # Each weekday, on each of the zone's offsets from UTC.
    starts = [context.first_tick, *(change.at for change in context.clock_changes[:2])]
    days = [zone.day(start) + later for start in starts for later in range(1, 8)]
    second = context.anchor.wall % MINUTE

    def passes(wall: int) -> bool:
        # A skipped time lands on another, which the conditions may let through for its own sake.
        return not zone.skips(wall) and conditions.would_pass(zone.instant(wall))

    return [slot for slot in slots if any(passes(day * DAY + slot + second) for day in days)]


def _start_is_skipped(context: CheckContext) -> bool:
    trigger = context.trigger
    if not trigger.start or not trigger.zone.skips(trigger.start.wall):
        return False
    # Once it is past, a start's time of day matters only where the schedule leaves the hour to it.
    return trigger.start.instant >= context.now or not trigger.schedule.hours


def _skipped(context: CheckContext, effect: Effect) -> Message:
    change, walls = effect.change, effect.walls
    do = "does" if len(walls) == 1 else "do"
    headline = f"{_times(context, walls)} {do} not exist on {_date(walls[0])}."
    detail = f"Clocks jump from {format_time(change.start)} to {format_time(change.end)}"
    if effect.late:
        meant, moved = map(context.trigger.unknown.time, effect.late)
        which = "that" if len(walls) == 1 else f"the {meant}"
        detail += f", so {which} run starts at {moved}"
        detail += f", as one with the {moved} run" if effect.merged else ""
    if effect.lost:
        are = "is" if len(effect.lost) == 1 else "are"
        detail += f", and {_times(context, effect.lost)} {are} lost"
    return Message(headline, detail + ".")


def _safe_times(
    context: CheckContext, hours: set[int], *, move_start: bool = False
) -> Iterator[Fix]:
    """The fix that moves each of `hours` to the nearest free hour that no change touches."""
    if context.every_hour:
        return
    unsafe = {RISKY_HOUR} | {
        wall % DAY // HOUR
        for change in context.clock_changes
        for wall in (change.start, change.end - 1)
    }
    start_hour = context.anchor.wall % DAY // HOUR
    if move_start:
        unsafe.add(start_hour)
        hours = hours if context.trigger.schedule.hours else {start_hour}
    minutes = context.filled.minutes
    chosen = set(context.filled.hours)
    moves: list[int] = []
    dropped: list[int] = []
    for hour in sorted(hours & chosen):
        chosen.remove(hour)
        named = _times_in_hour(context, hour) or [hour * HOUR + m * MINUTE for m in minutes]
        nearby = range(max(0, hour - _FURTHEST_MOVE), min(23, hour + _FURTHEST_MOVE) + 1)
        free = [h for h in nearby if h not in unsafe | chosen and (h, minutes[0]) != (0, 0)]
        if free:
            nearest = min((abs(h - hour), -h, h) for h in free)[2]
            chosen.add(nearest)
            moves += [slot + (nearest - hour) * HOUR for slot in named]
        else:
            dropped += named
    changes = (
        time_changes(context.trigger, context.anchor, chosen, minutes) if moves or dropped else {}
    )
    steps = [
        f"{verb} {_times(context, which)}"
        for verb, which in (("move to", moves), ("leave out", dropped))
        if which
    ]
    if move_start and "startTime" not in changes:
        changes |= start_changes(context.trigger, context.trigger.zone.wall(context.anchor.instant))
    yield context.fix(listing(steps).capitalize() or "Start after the jump", changes)


def _hours_of(effects: list[Effect]) -> set[int]:
    return {wall % DAY // HOUR for effect in effects for wall in effect.walls}


def _times(context: CheckContext, walls: list[int]) -> str:
    written = context.trigger.unknown.time
    if len(walls) > _MOST_TIMES:
        return f"{len(walls)} times from {written(walls[0])} to {written(walls[-1])}"
    return listing(map(written, walls))


def _date(wall: int) -> str:
    return format_date(to_date(wall // DAY))
