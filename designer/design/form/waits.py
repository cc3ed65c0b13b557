"""From the form's rows of waits to Wait actions, and back."""

from contextlib import suppress
from datetime import date
from itertools import zip_longest
from typing import NamedTuple

from designer.design.form.certain_days import working_days_in
from designer.design.form.spec import FIELDS_IN, Part
from designer.design.form.values import Fields, Values, typed_time
from scheduler_core.azure_json import Json
from scheduler_core.certain_days import Rules
from scheduler_core.certain_days.metadata import weekend_text
from scheduler_core.times.formatting import format_date, format_moment, format_time
from scheduler_core.times.instants import DAY, to_date
from scheduler_core.times.reading import read_time
from scheduler_core.times.typed import time_of_day
from scheduler_core.times.zones import Zone
from scheduler_core.triggers.kinds import Kind
from scheduler_core.triggers.wait_chain import opening_actions
from scheduler_core.triggers.waits import (
    FROM_REQUEST,
    LONGEST_RUN,
    Delay,
    Until,
    UntilExpression,
    Wait,
    WorkingDays,
    read_wait,
)
from scheduler_core.wording import shown

MOST_WAITS = 500  # Azure's limit on a workflow's actions.
_COLUMNS = tuple(each.name for each in FIELDS_IN[Part.WAITS])  # In the order of Row.


class Row(NamedTuple):
    """One wait, as it is typed."""

    kind: str  # delay, until or workday
    value: str
    unit: str = ""


def rows_of(fields: Fields) -> list[Row]:
    columns = (fields.many(name)[: MOST_WAITS + 1] for name in _COLUMNS)
    rows = (Row(*cells) for cells in zip_longest(*columns, fillvalue=""))
    return [row for row in rows if row.kind]


def with_rows(rows: list[Row]) -> Values:
    return {name: [row[column] for row in rows] for column, name in enumerate(_COLUMNS)}


def waits_of(fields: Fields, zone: Zone, now: int) -> tuple[list[Json], dict[str, str]]:
    """The inputs of each Wait action, and a message for each row that cannot be read."""
    rows = [] if fields.kind.waits_between_runs else rows_of(fields)
    if len(rows) > MOST_WAITS:
        return [], {"waits": f"A workflow holds {MOST_WAITS} actions at most."}
    named = [(f"wait-{number}", row) for number, row in enumerate(rows)]
    if not fields.kind.has_frequency and (by := fields.text("once_by")):
        named.insert(
            0, ("once_at", Row("request" if by == "request" else "until", fields.text("once_at")))
        )
    working = WorkingDays()
    if any(row.kind == "workday" for row in rows):
        working = working_days_in(fields, _first_day(fields, zone, now))
    inputs, errors = [], {}
    for name, row in named:
        try:
            inputs.append(_wait(row, zone, working, now).inputs())
        except ValueError as error:
            errors[name] = f"{'Run at' if name == 'once_at' else 'Wait'}: {error}"
    return inputs, errors


def _first_day(fields: Fields, zone: Zone, now: int) -> date:
    """Today, or the day of a later start."""
    day = zone.day(now)
    with suppress(ValueError):  # There may be no start, or its field's error says what is wrong.
        day = max(day, read_time(fields.text("start")).wall // DAY)
    return to_date(day)


def fields_of(
    actions: object, kind: Kind, zone: Zone, rules: Rules | None
) -> tuple[Values, list[str]]:
    """The fields for the Wait actions that a workflow begins with, and those actions' names."""
    rows: list[Row] = []
    names = []
    weekend: Values = {}
    for name, action in opening_actions(actions):
        row = _row(action, zone)
        if row is None or (row.kind == "request" and (rows or kind.has_frequency)):
            break
        if row.kind == "workday" and not (rules and rules.lists_days_off):
            working = _working_days_of(action)
            if working.exceptions:
                break  # They are not this trigger's days off, so the form could not write them.
            if not rules and working != WorkingDays():  # The trigger has no record of its weekend.
                weekend = {"rule_weekend": [weekend_text(working.weekend)]}
        rows.append(row)
        names.append(name)
    once: Values = {}
    if not kind.has_frequency:
        first = rows.pop(0) if rows and rows[0].kind in ("until", "request") else None
        once["once_by"] = [{"until": "time"}.get(first.kind, first.kind) if first else ""]
        once |= {"once_at": [first.value]} if first and first.value else {}
    return with_rows(rows) | once | weekend, names


def _wait(row: Row, zone: Zone, working: WorkingDays, now: int) -> Wait:
    if row.kind == "request":
        return UntilExpression(FROM_REQUEST)
    if row.kind == "until":
        written = read_time(row.value)
        if written.offset is None and zone.skips(written.wall):
            raise ValueError(
                f"{format_moment(written.wall)} does not exist, as the clocks go forward."
            )
        return Until(written.instant(zone))
    if row.kind == "workday":
        return _until_working_day(time_of_day(row.value), zone, working, now)
    wait = read_wait(
        {"type": "Wait", "inputs": {"interval": {"count": row.value, "unit": row.unit}}}
    )
    if wait is None:
        raise ValueError(f"{shown(row.value)} is not a whole number.")
    return wait


def _until_working_day(slot: int, zone: Zone, working: WorkingDays, now: int) -> Wait:
    for change in zone.changes(now, now + 400 * DAY):
        # Azure cannot convert a time that does not exist, and the run would fail.
        wall = change.start + (slot - change.start) % DAY
        if zone.skips(wall) and working.days_ahead(wall // DAY - 1) == 1:
            raise ValueError(f"{format_moment(wall)} does not exist, as the clocks go forward.")
    for day, ahead in working.exceptions:
        if ahead * DAY >= LONGEST_RUN:
            raise ValueError(
                f"The next working day after {format_date(to_date(day))} is {ahead} days later, "
                f"and a run must end within {LONGEST_RUN // DAY}."
            )
    wait = UntilExpression.next_working_day(slot, zone, working)
    if wait.is_too_long:
        raise ValueError(
            "There are more days off than one of Azure’s expressions can hold. "
            "List them to an earlier year, or leave out fewer."
        )
    return wait


def _working_days_of(action: object) -> WorkingDays:
    wait = read_wait(action)
    found = wait.as_working_day() if isinstance(wait, UntilExpression) else None
    return found[2] if found else WorkingDays()


def _row(action: object, zone: Zone) -> Row | None:
    try:
        wait = read_wait(action)
    except ValueError:
        return None
    if isinstance(wait, Delay):
        return Row("delay", str(wait.count), wait.unit.value)
    if isinstance(wait, Until):
        if zone.is_first_pass(wait.instant):
            return Row("until", typed_time(zone.wall(wait.instant)))
        return Row("until", f"{typed_time(wait.instant)}Z")
    if wait and (working_day := wait.as_working_day()):
        return Row("workday", format_time(working_day[0]))
    return Row("request", "") if wait == UntilExpression(FROM_REQUEST) else None
