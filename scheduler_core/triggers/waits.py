"""Wait actions: the kinds that there are, their JSON, and when a run resumes after each."""

from bisect import bisect_left
from collections.abc import Iterable
from datetime import date
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from scheduler_core import lazy
from scheduler_core.azure_json import Json, get, whole_number, word
from scheduler_core.conditions import LONGEST_CONDITION
from scheduler_core.conditions.search.budget import current_budget, steps_for
from scheduler_core.expressions import Unknown, is_expression
from scheduler_core.expressions.parser import parse_workflow_string
from scheduler_core.records import record
from scheduler_core.ticks.schedule import SECONDS_IN, Frequency
from scheduler_core.times.formatting import WEEKDAYS, format_moment, format_time
from scheduler_core.times.instants import (
    DAY,
    END_OF_TIME,
    USUAL_WEEKEND,
    add_months,
    iso,
    to_date,
    to_datetime,
    to_day,
    weekday,
)
from scheduler_core.times.reading import read_time
from scheduler_core.times.zones import UTC_ZONE, Zone, zone_named
from scheduler_core.wording import listing, plural, shown

if TYPE_CHECKING:
    from scheduler_core.expressions.compiler import Compiled

LONGEST_RUN = 90 * DAY
UNITS = (*SECONDS_IN, Frequency.MONTH)
FROM_REQUEST = "@triggerBody()?['runAt']"
_STEPS_A_CALL = 6  # Most write or read a date.
_LARGEST_COUNT = 2**31 - 1
_WORKING_DAY = lazy.pattern(r".*'yyyy-MM-dd'\), 'T(\d\d):(\d\d):00'\), '([^']+)'\)")
_EVE = lazy.pattern(r"'\)\), (\d)\), ")  # In that expression, a weekday that the weekend follows.
_EXCEPTION = lazy.pattern(r'"(\d{4}-\d\d-\d\d)":(\d{1,3})')


class WorkingDays(NamedTuple):
    """How far it is from each day to the next working day."""

    weekend: tuple[int, ...] = USUAL_WEEKEND
    # Each day, in order, from which it is further or nearer than the weekend makes it, and how far.
    exceptions: tuple[tuple[int, int], ...] = ()

    def over_weekend(self, day_of_week: int) -> int:
        """The days from a day of the week to the next that is not in the weekend."""
        return next((n for n in range(1, 8) if (day_of_week + n) % 7 not in self.weekend), 1)

    def days_ahead(self, day: int) -> int:
        """The days from this one to the next working day."""
        at = bisect_left(self.exceptions, (day,))
        if at < len(self.exceptions) and self.exceptions[at][0] == day:
            return self.exceptions[at][1]
        return self.over_weekend(weekday(day))


@record(frozen=True)
class Delay:
    """A wait of a fixed length. The other kinds of wait have the same three methods."""

    count: int
    unit: Frequency

    def resumes(self, instant: int) -> int | None:
        """When a run that arrives at `instant` goes on, or None if that cannot be known."""
        if self.unit in SECONDS_IN:
            return min(instant + self.count * SECONDS_IN[self.unit], END_OF_TIME)
        if instant + self.count * 31 * DAY > END_OF_TIME:
            return END_OF_TIME
        return add_months(instant, self.count)

    def describe(self, zone: Zone) -> str:
        """What follows "waits" in the sentence, with times on this zone's clock."""
        return plural(self.count, self.unit.lower())

    def inputs(self) -> Json:
        """The `inputs` of its Wait action."""
        return {"interval": {"count": self.count, "unit": self.unit.value}}


@record(frozen=True)
class Until:
    """A wait until a fixed instant."""

    instant: int

    def resumes(self, instant: int) -> int | None:
        return max(instant, self.instant)

    def describe(self, zone: Zone) -> str:
        return f"until {format_moment(zone.wall(self.instant))}"

    def inputs(self) -> Json:
        return {"until": {"timestamp": iso(to_datetime(self.instant))}}


@record(frozen=True)
class UntilExpression:
    """A wait until the time that an expression gives."""

    expression: str

    @classmethod
    def next_working_day(cls, slot: int, zone: Zone, working: WorkingDays) -> "UntilExpression":
        """A wait until `slot`, a second of the day, on the first working day after it begins."""
        # Five seconds on, so that a run which starts just before midnight reads the right date.
        now = f"convertFromUtc(addSeconds(utcNow(), 5), '{zone.id}')"
        days = "1"
        for today in reversed(range(7)):
            if (ahead := working.over_weekend(today)) > 1:
                days = f"if(equals(dayOfWeek({now}), {today}), {ahead}, {days})"
        if working.exceptions:  # The language has no loop, so the days off are passed beforehand.
            table = ",".join(f'"{to_date(day)}":{ahead}' for day, ahead in working.exceptions)
            days = f"coalesce(json('{{{table}}}')?[formatDateTime({now}, 'yyyy-MM-dd')], {days})"
        local = f"concat(addDays({now}, {days}, 'yyyy-MM-dd'), 'T{format_time(slot)}:00')"
        return cls(f"@convertToUtc({local}, '{zone.id}')")

    def as_working_day(self) -> tuple[int, Zone, WorkingDays] | None:
        """The arguments of `next_working_day`, if that wrote this expression."""
        return None if self.is_too_long else _working_day_in(self.expression)

    @property
    def is_too_long(self) -> bool:
        """Whether Azure refuses an expression of its length."""
        return len(self.expression) > LONGEST_CONDITION

    @cached_property
    def _run(self) -> "Compiled":
        """The compiled expression, kept as a workflow can hold more waits than the cache does."""
        return _compiled(self.expression)

    def resumes(self, instant: int) -> int | None:
        from scheduler_core.expressions.compiler import HANDLED, frame_at

        if not (budget := current_budget()).allows():
            return None
        frame = frame_at(instant)
        try:
            return max(instant, read_time(self._run(frame)).instant(UTC_ZONE))
        except (Unknown, ValueError):
            return None
        finally:
            budget.left -= steps_for(_STEPS_A_CALL * self.expression.count("("), frame[HANDLED])

    def describe(self, zone: Zone) -> str:
        if working_day := self.as_working_day():
            slot, its_zone, (weekend, exceptions) = working_day
            where = "" if its_zone is zone else f" in {its_zone.name}"
            day = "working day" if weekend or exceptions else "day"
            passed = [WEEKDAYS[each] for each in weekend if weekend != USUAL_WEEKEND]
            if passed := passed + ["a day off"] * bool(exceptions):
                day += f" (not {listing(passed, 'or')})"
            return f"until {format_time(slot)}{where} on the next {day}"
        if self.expression == FROM_REQUEST:
            return "until the time passed in the request"
        return "until a time that an expression gives"

    def inputs(self) -> Json:
        return {"until": {"timestamp": self.expression}}


@lru_cache(maxsize=64)
def _working_day_in(expression: str) -> tuple[int, Zone, WorkingDays] | None:
    match = _WORKING_DAY.fullmatch(expression)
    if not (match and (zone := zone_named(match[3]))):
        return None
    slot = int(match[1]) * 3600 + int(match[2]) * 60
    weekend = tuple(sorted((int(eve) + 1) % 7 for eve in _EVE.findall(expression)))
    try:
        table = {to_day(date.fromisoformat(d)): int(n) for d, n in _EXCEPTION.findall(expression)}
    except ValueError:
        return None
    found = slot, zone, WorkingDays(weekend, tuple(sorted(table.items())))
    return found if UntilExpression.next_working_day(*found).expression == expression else None


@lru_cache(maxsize=64)
def _compiled(expression: str) -> "Compiled":
    """Compile an expression once, to be evaluated at the time of each run."""
    from scheduler_core.expressions.builder import Builder  # Slow to load, and seldom needed.
    from scheduler_core.expressions.compiler import compile_nodes

    return compile_nodes([Builder().build(parse_workflow_string(expression))])[0]


Wait = Delay | Until | UntilExpression


def read_wait(action: object) -> Wait | None:
    """The wait of an action, or None if it is no Wait or its length is an expression.

    Raises:
        ValueError: Its count, unit or time is not one that Azure takes.
    """
    if word(get(action, "type")) != "wait":
        return None
    inputs = get(action, "inputs")
    if (timestamp := get(inputs, "until", "timestamp")) is not None:
        if isinstance(timestamp, str) and is_expression(timestamp):
            return UntilExpression(timestamp)
        return Until(read_time(timestamp).instant(UTC_ZONE))
    count, unit = get(inputs, "interval", "count"), get(inputs, "interval", "unit")
    parts = (inputs, get(inputs, "until"), get(inputs, "interval"), count, unit)
    if any(isinstance(part, str) and is_expression(part) for part in parts):
        return None
    number = whole_number(count)
    if number is None or not 0 <= number <= _LARGEST_COUNT:
        raise ValueError(
            f"The count {shown(count)} is not a whole number from 0 to {_LARGEST_COUNT:,}."
        )
    if (name := word(unit).title()) not in UNITS:
        raise ValueError(f"The unit {shown(unit)} is not one of {listing(UNITS, 'or')}.")
    return Delay(number, Frequency(name))


def resume_times(waits: Iterable[Wait], instant: int) -> list[int | None]:
    """When a run that starts at `instant` leaves each wait. None from the first that is unknown."""
    times: list[int | None] = []
    at: int | None = instant
    for wait in waits:
        at = None if at is None else wait.resumes(at)
        times.append(at)
    return times
