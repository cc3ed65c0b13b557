"""Findings about the days that a calendar trigger runs on."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from scheduler_core.analysis import parting
from scheduler_core.checks.context import CheckContext
from scheduler_core.checks.declaring import Problem, finds
from scheduler_core.conditions import SearchLimit
from scheduler_core.ticks.batches import instants_of
from scheduler_core.ticks.days import (
    SHORTEST_MONTH,
    Occurrence,
    chosen_days,
    month_layout,
    month_of,
)
from scheduler_core.ticks.schedule import Frequency
from scheduler_core.times.formatting import MONTHS, WEEKDAYS, format_date
from scheduler_core.times.instants import DAY, add_months, to_date, weekday
from scheduler_core.triggers.findings import Fix
from scheduler_core.triggers.run_times import dated
from scheduler_core.triggers.sentence import nth_word
from scheduler_core.triggers.source import (
    can_have_schedule,
    schedule_changes,
)
from scheduler_core.wording import Message, listing, ordinal

_PERIODS_LOOKED_AT = 24
_MOST_MONTHS = 8  # A year has that many with no fifth Friday.
_LONGEST_GAP = 18  # Months, after which Microsoft's scheduler library gives up.
_SUNDAY_FIRST = "Azure's week begins on Sunday."


@finds("short-months", "warning", lasting=True)
def short_months(context: CheckContext) -> Problem | None:
    """A monthly trigger names a day that some months lack."""
    trigger, filled = context.trigger, context.filled
    if trigger.frequency is not Frequency.MONTH or trigger.unknown.day:
        return None
    if len(filled.month_days) >= 31:
        return None
    covered = 31 if -1 in filled.month_days else 0
    days = tuple(d for d in filled.month_days if abs(d) > SHORTEST_MONTH and d != covered)
    fifths = tuple(each for each in filled.occurrences if abs(each.nth) == 5)
    months = _months_lacking(context, days, fifths) if days or fifths else []
    if not months:
        return None
    names = [f"{ordinal(day)}" if day > 0 else f"{ordinal(-day)}-last day" for day in days]
    names += [f"{nth_word(nth)} {WEEKDAYS[day]}" for day, nth in fifths]
    named = [f"{MONTHS[month % 12]} {month // 12}" for month in months[:_MOST_MONTHS]]
    listed = listing([*named, "later ones"] if len(months) > _MOST_MONTHS else named)
    outcome = "that run is skipped" if trigger.schedule else "it runs on the last day instead"
    message = Message(f"Some months have no {listing(names, 'or')}.", f"In {listed}, {outcome}.")

    def fixes() -> Iterator[Fix]:
        if not can_have_schedule(context.trigger):
            return
        month_days = {(-1 if day > 0 else 1) if day in days else day for day in filled.month_days}
        nths = {Occurrence(d, -n // 5 if abs(n) == 5 else n) for d, n in filled.occurrences}
        wanted = replace(
            filled if trigger.start else trigger.schedule,
            month_days=tuple(sorted(month_days)),
            occurrences=tuple(sorted(nths)),
        )
        changes = schedule_changes(trigger, wanted)
        which = "last" if (days[-1] if days else fifths[0].nth) > 0 else "first"
        yield context.fix(
            f"Use the {which} {'day' if days else WEEKDAYS[fifths[0].weekday]}", changes
        )

    return Problem(message, fixes, field="monthDays")


def _months_lacking(
    context: CheckContext, days: tuple[int, ...], fifths: tuple[Occurrence, ...]
) -> list[int]:
    filled, step = context.filled, context.on_any_date.interval
    if filled.month_days and filled.occurrences:  # Together they name one set of days.
        tables = [chosen_days(filled.month_days, filled.occurrences)]
    else:
        tables = [chosen_days((day,), ()) for day in days] + [chosen_days((), (n,)) for n in fifths]
    origin = month_of(context.anchor.wall // DAY)
    first = max(origin, month_of(context.trigger.zone.day(context.now)))
    first += (origin - first) % step
    months = range(first, first + _PERIODS_LOOKED_AT * step, step)
    return [m for m in months if not all(table[month_layout(m)[1]] for table in tables)]


@finds("split-weekend", "warning", lasting=True)
def split_weekend(context: CheckContext) -> Problem | None:
    """Every few weeks on Sunday and another day, where Sunday opens the week."""
    trigger, days = context.trigger, context.trigger.schedule.week_days
    if trigger.interval == 1 or len(days) < 2 or days[0] != 0:
        return None
    if not trigger.start:
        detail = f"Sunday goes with the {WEEKDAYS[days[-1]]} after it, and not with the one before."
        return Problem(Message(_SUNDAY_FIRST, detail), field="weekDays")
    first = trigger.zone.day(context.first_tick)
    sunday = first - weekday(first) + (7 * trigger.interval if weekday(first) else 0)
    message = Message(
        _SUNDAY_FIRST,
        f"{format_date(to_date(sunday))} goes with the days "
        f"after it, up to {format_date(to_date(sunday + days[-1]))}, and not with those before.",
    )
    return Problem(message, field="weekDays")


@finds("long-gap", "warning", lasting=True)
def long_gap(context: CheckContext) -> Problem | None:
    """The next run is further off than Microsoft's scheduler library searches."""
    trigger = context.trigger
    if not trigger.schedule or trigger.unknown.date:
        return None
    ticks = [context.now, context.first_tick]
    if trigger.frequency is Frequency.MONTH:  # No interval of days or weeks is long enough.
        ticks[1:] = islice(instants_of(trigger.ticks(context.now).batches(context.now)), 10)
    for earlier, later in pairwise(ticks):
        if later - earlier > _LONGEST_GAP * 30 * DAY and later > add_months(earlier, _LONGEST_GAP):
            since, until = (format_date(to_date(trigger.zone.day(at))) for at in (earlier, later))
            message = Message(
                f"Nothing runs between {since} and {until}.",
                "Microsoft's scheduler library gives up "
                f"when it finds no run within about {_LONGEST_GAP} months.",
            )
            return Problem(message, field="schedule")
    return None


@finds("windows-dropped", "warning")
def windows_dropped(context: CheckContext) -> Problem | None:
    """Conditions on the time stop some of a Sliding Window's runs, which no later run makes up."""
    trigger, deployed_at = context.trigger, context.deployed_at
    if not trigger.kind.catches_up or not trigger.conditions:
        return None
    try:
        dropped = parting(replace(trigger, conditions=None), trigger, deployed_at)
        if dropped is None or not next(trigger.batches(deployed_at, dropped), None):
            return None  # An end leaves no gap.
    except SearchLimit:
        return None
    message = Message(
        "Its conditions drop some windows, and no run ever covers their time.",
        f"The first is the one that would run at {dated(trigger, dropped)}. The next run is given "
        "only its own window, so what arrives in between is missed.",
    )
    from scheduler_core.certain_days import rules_of

    found = rules_of(trigger)
    fixes = [Fix("Run on every window", dict(found.plain.source))] if found else []
    return Problem(message, lambda: fixes, field="conditions")
