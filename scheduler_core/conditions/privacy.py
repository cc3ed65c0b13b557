"""Which conditions are safe to put in a link. One that tests data may hold a secret."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from scheduler_core.conditions.model import read_conditions
from scheduler_core.conditions.syntax import syntax_of
from scheduler_core.expressions.parser import Call, Literal, Syntax, within
from scheduler_core.expressions.quoting import is_about_time

_READS_THE_CLOCK = re.compile(r"(?i)utcNow|getFutureTime|getPastTime")


def mark_private(expressions: Sequence[Any]) -> list[tuple[Any, bool]]:
    """Tell which of a trigger's conditions must not be shared.

    Args:
        expressions: Each condition's expression, as the trigger's JSON has it.

    Returns:
        Each expression, in order, with True unless it is a boolean or tests only the time.
    """
    conditions = read_conditions(list(expressions))
    on_time = {each for each in conditions.read if isinstance(each, str)}
    on_time -= {each for each in conditions.unread if isinstance(each, str)}
    public = set(filter(_tests_only_the_time, on_time))
    return [
        (each, not (isinstance(each, bool) or (isinstance(each, str) and each in public)))
        for each in expressions
    ]


@lru_cache(maxsize=128)
def _tests_only_the_time(expression: str) -> bool:
    """Whether each test that and, or, not and if combine reads the clock, and all text is times.

    That we can evaluate the condition is not enough: a test may be skipped, or compare the value
    of a parameter that was filled in.
    """

    def on_time(part: Syntax) -> bool:
        if not isinstance(part, Call):
            return isinstance(part.value, bool)
        if part.name in ("and", "or", "not", "if"):
            return all(map(on_time, part.args))
        return bool(_READS_THE_CLOCK.search(expression, part.start, part.end))

    syntax = syntax_of(expression)
    values = {each.value for each in within(syntax) if isinstance(each, Literal)}
    return on_time(syntax) and all(is_about_time(each) for each in values if isinstance(each, str))
