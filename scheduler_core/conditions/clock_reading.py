"""Rewriting how a condition reads the clock: a few seconds later, or with 24 hours."""

import re
from collections.abc import Iterator
from typing import Any

from scheduler_core import lazy
from scheduler_core.conditions.syntax import syntax_of
from scheduler_core.expressions import Unknown
from scheduler_core.expressions.dates.formats import date_format_of
from scheduler_core.expressions.editing import Edit, reopened, text_literal, with_edits
from scheduler_core.expressions.parser import Call, Literal, calls_within
from scheduler_core.expressions.reference import format_given

FROM_NOW = {"getfuturetime": "addToTime", "getpasttime": "subtractFromTime"}
SECONDS_LATER = 5  # As Microsoft's support advises.
_HOURS_OR_QUOTED = lazy.pattern(r"""(h+)|'[^']*'|"[^"]*"|\\.""")


def read_later(expression: Any) -> Any:
    """A condition that reads the clock a few seconds on, so that an early start changes nothing."""
    later = f"addSeconds(utcNow(),{SECONDS_LATER}"
    edits = [
        reopened(call, later if call.name == "utcnow" else f"{FROM_NOW[call.name]}({later})")
        for call in _calls(expression)
        if call.name == "utcnow" or call.name in FROM_NOW
    ]
    return with_edits(expression, edits)


def twelve_hour_formats(expression: Any) -> list[Literal]:
    """A condition's date formats that have `h` or `hh`."""
    return [written for written, letters in _formats(expression) if "h" in letters]


def reads_am_or_pm(expression: Any) -> bool:
    """Whether any of a condition's date formats says which half of the day it is."""
    return any("t" in letters for _, letters in _formats(expression))


def on_24_hour_clock(expression: Any) -> Any:
    """A condition with `H` in the place of each `h` of its `twelve_hour_formats`."""

    def in_capitals(found: re.Match[str]) -> str:
        return found[0].upper() if found[1] else found[0]

    edits = [
        Edit(each.start, each.end, text_literal(_HOURS_OR_QUOTED.sub(in_capitals, each.value)))
        for each in twelve_hour_formats(expression)
    ]
    return with_edits(expression, edits)


def _formats(expression: Any) -> Iterator[tuple[Literal, set[str]]]:
    """Each date format in a condition, with the letters of its fields."""
    for written in filter(None, map(format_given, _calls(expression))):
        try:
            yield written, {field[0] for field in date_format_of(written.value).fields}
        except Unknown:
            continue


def _calls(expression: Any) -> list[Call]:
    try:
        return list(calls_within(syntax_of(expression)))
    except Unknown:
        return []
