"""Rewriting a condition that reads the UTC date or hour, so that it reads a zone's clock."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from scheduler_core.conditions.clock_reading import FROM_NOW
from scheduler_core.conditions.search.time_dependence import TESTS_OF_ORDER
from scheduler_core.conditions.syntax import syntax_of
from scheduler_core.expressions import Unknown
from scheduler_core.expressions.builder import is_evaluated
from scheduler_core.expressions.editing import Edit, reopened, with_edits
from scheduler_core.expressions.parser import Call, Literal, Syntax, within
from scheduler_core.expressions.reference import ZONE_CONVERSIONS
from scheduler_core.times.instants import HOUR, MINUTE
from scheduler_core.times.zones import Zone

_TESTS = (*TESTS_OF_ORDER, "contains", "startswith", "endswith")
_CALENDAR = ("dayofweek", "dayofmonth", "dayofyear", "startofday", "startofmonth")
_BY_HAND = {"addhours": HOUR, "addminutes": MINUTE}
_AN_INSTANT = re.compile(r"\d:\d\d(:[\d.]+)? ?(Z|GMT|[+-]\d\d:?\d\d)$")


def on_local_clock(expression: Any, zone: Zone, offsets: Collection[int]) -> Any:
    """Rewrites each utcNow() that is read as a date or a time of day to use a zone's clock.

    Args:
        expression: A condition. One that cannot be parsed is returned as it is.
        zone: The zone to convert to.
        offsets: The zone's offsets over a year. Adding one by hand is replaced by a conversion.

    Returns:
        The expression, with everything else exactly as written.
    """
    try:
        syntax = syntax_of(expression)
    except Unknown:
        return expression
    local = f"convertFromUtc(utcNow(),'{zone.id}'"

    def edits(node: Syntax, *, with_instant: bool) -> Iterator[Edit]:
        if isinstance(node, Literal):
            return
        name, args = node.name, node.args
        if name in ZONE_CONVERSIONS or (name in _TESTS and _is_not_ours_to_change(node)):
            return
        if name in _TESTS:
            with_instant = any(_is_instant(each) for each in within(node))
        with_instant = with_instant and name not in _CALENDAR
        if with_instant and (name == "utcnow" or name in FROM_NOW):
            return  # Two instants compare alike in every zone.
        if name == "utcnow":
            yield reopened(node, local)
        elif name in FROM_NOW:
            yield reopened(node, f"{FROM_NOW[name]}({local})")
        elif not with_instant and _offset_added(node) in offsets:
            yield reopened(node, local, 2)  # An offset added by hand is right for half the year.
        else:
            for arg in args:
                yield from edits(arg, with_instant=with_instant)

    return with_edits(expression, edits(syntax, with_instant=False))


def _offset_added(call: Call) -> int | None:
    match call.args:
        case (Call("utcnow", ()), Literal(int(count)), *_) if call.name in _BY_HAND:
            return count * _BY_HAND[call.name]
    return None


def _is_not_ours_to_change(test: Call) -> bool:
    """Whether a test already converts a time, or uses data, which may well be in UTC."""
    names = {each.name for each in within(test) if isinstance(each, Call)}
    return any(name in ZONE_CONVERSIONS or not is_evaluated(name) for name in names)


def _is_instant(node: Syntax) -> bool:
    """Whether it is a literal timestamp with an offset, or a count of .NET ticks."""
    value = node.value if isinstance(node, Literal) else None
    if isinstance(value, str):
        return bool(_AN_INSTANT.search(value[-40:]))
    return isinstance(value, int) and value > 10**17
