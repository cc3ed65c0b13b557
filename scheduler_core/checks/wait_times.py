"""Findings about the time that a Delay until is given."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from scheduler_core import lazy
from scheduler_core.azure_json import Path, edited, get, word
from scheduler_core.checks.context import CheckContext
from scheduler_core.checks.declaring import Problem, finds
from scheduler_core.conditions import corrected, faults_in, first_that_always_fails, on_local_clock
from scheduler_core.expressions import Unknown, is_expression, workflow_value
from scheduler_core.expressions.editing import as_argument
from scheduler_core.expressions.parser import Literal, Syntax, calls_within, parse_workflow_string
from scheduler_core.expressions.reference import ZONE_CONVERSIONS, writes_a_timestamp, zones_given
from scheduler_core.times.formatting import format_moment
from scheduler_core.times.instants import DAY, iso, to_datetime
from scheduler_core.times.reading import read_time
from scheduler_core.times.zones import UTC_ZONE, Zone
from scheduler_core.triggers.actions import every_action, once
from scheduler_core.triggers.findings import Fix
from scheduler_core.wording import Message, plural, shown

if TYPE_CHECKING:
    from scheduler_core.conditions.slips import Fault

_TIMESTAMP = ("inputs", "until", "timestamp")
_WRITTEN_OFFSET = lazy.pattern(r":\d\d(\.\d+)?[+-]\d\d:?\d\d|'[+-]\d\d:?\d\d'")
_WRITTEN_TIME = lazy.pattern(r"(?<!\d)\d\d:(\d\d|mm)")


class _Mistake(NamedTuple):
    detail: str
    meant: str  # The timestamp to write instead.


@finds("bad-setting", "error", essential=True, every_kind=True)
def unreadable_wait(context: CheckContext) -> Problem | None:
    """Azure would refuse the expression of a Delay until, or always fail on it."""
    if not (broken := once(_broken_expressions, context.actions)):
        return None
    path, (expression, fault) = next(iter(broken.items()))
    where = "" if fault.at is None else f", at character {fault.at + 1}"
    message = Message(f"Azure cannot evaluate the wait {shown(path[-1])}{where}.", fault.reason)

    def fixes() -> Iterator[Fix]:
        if remedies := corrected(expression)[1]:
            mended = {keys: corrected(text)[0] for keys, (text, _) in broken.items()}
            yield with_timestamps(context, remedies[0], mended)

    return Problem(message, fixes, field="waits")


@finds("local-time-wait", "warning", every_kind=True)
def local_time_wait(context: CheckContext) -> Problem | None:
    """A Delay until is given a time with no Z, or a zone's clock that is never converted back."""
    mistakes = {
        path: mistake
        for path, timestamp in wait_timestamps(context.actions)
        if (mistake := _mistake(timestamp, context))
    }
    if not mistakes:
        return None
    path, first = next(iter(mistakes.items()))
    message = Message(
        f"The wait {shown(path[-1])} is given a local time, which Azure takes for UTC.",
        first.detail,
    )
    if len(mistakes) > 1:
        message = message.then(f"It is the same with {plural(len(mistakes) - 1, 'other wait')}.")

    def fixes() -> Iterator[Fix]:
        meant = {keys: mistake.meant for keys, mistake in mistakes.items()}
        yield with_timestamps(context, "Convert the time to UTC", meant)

    return Problem(message, fixes, field="waits")


def wait_timestamps(actions: object) -> list[tuple[Path, str]]:
    """The time or expression of each Delay until, with the keys that lead to its action."""
    return once(_timestamps, actions)


def _timestamps(actions: object) -> list[tuple[Path, str]]:
    return [
        (path, at)
        for path, action in every_action(actions)
        if word(get(action, "type")) == "wait" and isinstance(at := get(action, *_TIMESTAMP), str)
    ]


def _broken_expressions(actions: object) -> dict[Path, tuple[str, "Fault"]]:
    """Each Delay until that cannot be evaluated, with its expression and first fault."""
    expressions = {path: text for path, text in wait_timestamps(actions) if is_expression(text)}
    if not (distinct := dict.fromkeys(expressions.values())):
        return {}
    faults = {text: found[0] for text in distinct if (found := faults_in(text))}
    if not faults and (failing := first_that_always_fails(distinct)):
        faults = dict([failing])
    return {path: (text, faults[text]) for path, text in expressions.items() if text in faults}


def with_timestamps(context: CheckContext, label: str, timestamps: dict[Path, str]) -> Fix:
    """A fix that gives these Delay until actions other times."""
    actions = dict(context.actions or {})
    for keys, timestamp in timestamps.items():
        change: Any = timestamp
        for key in reversed((*keys, *_TIMESTAMP)):
            change = {key: change}
        actions = edited(actions, change)
    return Fix(label, dict(context.source), actions=actions)


def _mistake(timestamp: str, context: CheckContext) -> _Mistake | None:
    with suppress(Unknown, ValueError):
        if is_expression(timestamp):
            return _in_expression(timestamp, context)
        return _in_fixed_time(timestamp, context.trigger.zone)
    return None


def _in_fixed_time(timestamp: str, zone: Zone) -> _Mistake | None:
    written = read_time(timestamp)
    if (meant := written.instant(zone)) == (taken := written.instant(UTC_ZONE)):
        return None
    detail = (
        f"It ends at {format_moment(zone.wall(taken))} in {zone.name}, and not at "
        f"{format_moment(written.wall)}."
    )
    return _Mistake(detail, iso(to_datetime(meant)))


def _in_expression(expression: str, context: CheckContext) -> _Mistake | None:
    if _WRITTEN_OFFSET.search(expression):
        return None
    syntax, local = parse_workflow_string(expression), f"@{as_argument(expression)}"
    if zone := _clock_shown(syntax):
        detail = f"It reads the clock in {zone.name}, and never converts that back."
    elif _is_unmarked_time_of_day(expression, syntax, context):
        zone = context.trigger.zone
        local = on_local_clock(local, zone, ())
        detail = f"Its time of day has no Z, and is not converted from {zone.name}."
    else:
        return None
    if not zone.offset(context.now) and not zone.changes(context.now, context.now + 366 * DAY):
        return None
    # convertToUtc() refuses a time that ends in Z, so it is first written without one.
    unmarked = f"formatDateTime({local[1:]},'yyyy-MM-ddTHH:mm:ss')"
    return _Mistake(detail, f"@convertToUtc({unmarked},'{zone.id}')")


def _clock_shown(syntax: Syntax) -> Zone | None:
    """The zone that a timestamp was last converted to, looking through what only moves it."""
    from scheduler_core.expressions.dates import timestamps  # Slow to load.

    if isinstance(syntax, Literal) or syntax.name == "converttoutc":
        return None
    if syntax.name in ZONE_CONVERSIONS:
        target = syntax.args[1:2] if syntax.name == "convertfromutc" else syntax.args[2:3]
        named = [each for each in zones_given(syntax) if each in target]
        return timestamps.zone(named[0].value) if named else None
    if syntax.name == "concat":
        return next(filter(None, map(_clock_shown, syntax.args)), None)
    return _clock_shown(syntax.args[0]) if syntax.args and writes_a_timestamp(syntax) else None


def _is_unmarked_time_of_day(expression: str, syntax: Syntax, context: CheckContext) -> bool:
    """Whether it spells out a time of day, converts nothing, and gives a timestamp with no Z."""
    converts = any(call.name in ZONE_CONVERSIONS for call in calls_within(syntax))
    if converts or not _WRITTEN_TIME.search(expression):
        return False
    return read_time(workflow_value(expression, now=context.deployed_at)).offset is None
