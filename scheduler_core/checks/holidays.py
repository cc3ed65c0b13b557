"""An export's list of holidays goes out of date, and past its end it runs on every holiday."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from scheduler_core import lazy
from scheduler_core.analysis import first_differing_run
from scheduler_core.azure_json import Path
from scheduler_core.checks.context import CheckContext
from scheduler_core.checks.declaring import Problem, finds
from scheduler_core.checks.wait_times import wait_timestamps, with_timestamps
from scheduler_core.conditions import SearchLimit
from scheduler_core.parse import parse_trigger
from scheduler_core.times.formatting import format_date
from scheduler_core.times.instants import DAY, to_date, to_day
from scheduler_core.times.reading import WrittenTime
from scheduler_core.times.zones import Zone
from scheduler_core.triggers.findings import Fix
from scheduler_core.triggers.waits import UntilExpression, WorkingDays
from scheduler_core.wording import Message, listing, shown

if TYPE_CHECKING:  # The package is slow to load, and most triggers have no conditions.
    from scheduler_core.certain_days import Rules

_DAYS_OF_NOTICE = 90
_LEAVES_OUT = lazy.pattern(
    r"@\{?\s*(not\s*\(\s*contains|equals\s*\(\s*contains.*false)", re.IGNORECASE | re.DOTALL
)
_DATE = lazy.pattern(r"\b\d{4}-\d\d-\d\d\b", re.ASCII)


@finds("holidays-changed", "warning")
def holidays_changed(context: CheckContext) -> Problem | None:
    """The same rules, exported today, would run on other days."""
    if not (context.trigger.conditions or context.trigger.certain_days):
        return None
    from scheduler_core.certain_days import RuleError, apply_rules, rules_of

    found = rules_of(context.trigger)
    if not found or not found.rules.holidays:
        return None
    old, zone = found.rules, context.trigger.zone
    headline = f"The working days of {old.holidays} are not those that this trigger lists."
    try:
        exported = apply_rules(found.plain.source, old, context.deployed_at)
    except RuleError as error:
        asked = error.messages.get("holidays")
        return Problem(Message(headline, asked), field="conditions") if asked else None
    if exported == context.source:
        return None
    renewed = parse_trigger(exported)
    new = rules_of(renewed)
    changes = _changes(old, new.rules, to_date(zone.day(context.now))) if new else []
    if not changes:
        return None
    until = zone.day_start(to_day(date(old.listed_until or 1, 12, 31)) + 1)
    both = (each.batches(context.deployed_at, until=until) for each in (context.trigger, renewed))
    with suppress(SearchLimit):  # Without an answer, the lists are reason enough.
        if (first := first_differing_run(*both)) is None:
            return None
        changes.append(f"The first run that changes is on {format_date(to_date(zone.day(first)))}.")
    return Problem(
        Message(headline, " ".join(changes)),
        lambda: [_with_waits(context, Fix("List them again", dict(renewed.source)))],
        field="conditions",
    )


def _changes(old: "Rules", new: "Rules", today: date) -> list[str]:
    """A sentence for each way in which the days from `today` on differ."""
    from scheduler_core.certain_days.metadata import weekend_text
    from scheduler_core.certain_days.phrases import date_text

    groups = {
        "Now off": set(new.holiday_dates) - set(old.holiday_dates)
        | set(old.weekend_workdays) - set(new.weekend_workdays),
        "Now worked": set(old.holiday_dates) - set(new.holiday_dates)
        | set(new.weekend_workdays) - set(old.weekend_workdays),
    }
    sentences = []
    if old.weekend != new.weekend:
        sentences.append(f"The weekend there is {weekend_text(new.weekend)}.")
    for label, days in groups.items():
        if coming := sorted(day for day in days if day >= today):
            sentences.append(f"{label}: {listing(map(date_text, coming), most=3)}.")
    return sentences


@finds("holidays-run-out", "warning")
def holidays_run_out(context: CheckContext) -> Problem | None:
    """The holidays listed in the conditions end soon, or have ended."""
    if not (context.trigger.conditions or context.trigger.certain_days):
        return None
    from scheduler_core.certain_days import RuleError, apply_rules, rules_of, split_rules

    found = rules_of(context.trigger)
    rules = found.rules if found else None
    last = _last_listed(context, rules)
    today = context.trigger.zone.day(context.now)
    if last is None or to_day(last) - today > _DAYS_OF_NOTICE or _ends_by(context, rules, last):
        return None
    ends = "ended" if to_day(last) < today else "end"
    message = Message(
        f"The listed holidays {ends} on {format_date(last)}.",
        "After that it takes every holiday for a working day.",
    )

    def fixes() -> Iterator[Fix]:
        with suppress(RuleError):
            if found:
                renewed = replace(found.rules, listed_until=None)
                extended = apply_rules(found.plain.source, renewed, context.deployed_at)
                year = (split_rules(extended)[1] or found.rules).listed_until
                yield _with_waits(context, Fix(f"Extend them to the end of {year}", extended))

    return Problem(message, fixes, field="conditions")


def _last_listed(context: CheckContext, rules: "Rules | None") -> date | None:
    if rules:
        return date(rules.listed_until, 12, 31) if rules.listed_until else None
    # A list written by hand, or one of ours whose metadata is gone. A lone date is no list.
    dates = []
    for expression in context.trigger.conditions.expressions if context.trigger.conditions else ():
        if isinstance(expression, str) and _LEAVES_OUT.match(expression):
            for text in _DATE.findall(expression):
                with suppress(ValueError):
                    dates.append(date.fromisoformat(text))
    return max(dates) if len(dates) > 1 else None


def _ends_by(context: CheckContext, rules: "Rules | None", last: date) -> bool:
    until = rules.until if rules else None
    if isinstance(until, WrittenTime):
        until = to_date(until.wall // DAY)
    end = context.trigger.end
    return bool(until and until <= last) or (
        end is not None and context.trigger.zone.day(end) <= to_day(last)
    )


@finds("wait-ignores-days-off", "warning")
def wait_ignores_days_off(context: CheckContext) -> Problem | None:
    """A wait until the next working day ends on another day than the trigger's rules make that."""
    if not context.trigger.certain_days or not (waits := _working_day_waits(context)):
        return None
    from scheduler_core.certain_days import rules_of

    found = rules_of(context.trigger)
    if not found or not (meant := _working_days(context, found.rules)):
        return None
    today = _first_day(context)
    fix = Fix("Wait for the trigger’s working days", dict(context.source))
    # Where the trigger's own list ends, `holidays-run-out` takes over.
    year = found.rules.listed_until
    days = range(today, to_day(date(year, 12, 31)) + 1 if year else today + 366)
    for working, path in {each[2]: path for path, each in waits.items()}.items():
        suspects = {*days[:7], *(day for day, _ in working.exceptions + meant.exceptions)}
        wrong = (day for day in suspects if working.days_ahead(day) != meant.days_ahead(day))
        if (day := min(filter(days.__contains__, wrong), default=None)) is not None:
            begins, ends, due = (
                format_date(to_date(day + ahead))
                for ahead in (0, working.days_ahead(day), meant.days_ahead(day))
            )
            message = Message(
                f"The wait {shown(path[-1])} does not follow this trigger’s working days.",
                f"From {begins} it waits until {ends}, and the next working day is {due}.",
            )
            return Problem(message, lambda: [_with_waits(context, fix)], field="waits")
    return None


def _working_day_waits(context: CheckContext) -> dict[Path, tuple[int, Zone, WorkingDays]]:
    """The waits until the next working day, unless other triggers, with other days, share them."""
    if len(context.triggers) > 1:
        return {}
    return {
        path: found
        for path, timestamp in wait_timestamps(context.actions)
        if (found := UntilExpression(timestamp).as_working_day())
    }


def _first_day(context: CheckContext) -> int:
    return context.trigger.zone.day(max(context.now, context.anchor.instant))


def _working_days(context: CheckContext, rules: "Rules | None") -> WorkingDays | None:
    """The working days of rules that leave out days by their date."""
    from scheduler_core.certain_days import RuleError
    from scheduler_core.certain_days.working_days import working_days

    if rules and rules.lists_days_off:
        with suppress(RuleError):  # `holidays-changed` asks for the place.
            return working_days(rules, to_date(_first_day(context)))
    return None


def _with_waits(context: CheckContext, fix: Fix) -> Fix:
    """The fix, with each wait until the next working day following the trigger that it gives."""
    from scheduler_core.certain_days import split_rules

    waits = _working_day_waits(context)
    if not waits or not (meant := _working_days(context, split_rules(fix.trigger)[1])):
        return fix
    renewed = {
        path: wait.expression
        for path, (slot, zone, _) in waits.items()
        if not (wait := UntilExpression.next_working_day(slot, zone, meant)).is_too_long
    }
    return replace(fix, actions=with_timestamps(context, fix.label, renewed).actions)
