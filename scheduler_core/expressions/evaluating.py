"""The values of expressions that are evaluated once, and not at each tick."""

from datetime import datetime
from typing import Any

from scheduler_core.expressions.builder import Builder
from scheduler_core.expressions.compiler import value_of
from scheduler_core.expressions.dates.timestamps import stamp_of
from scheduler_core.expressions.errors import Unknown
from scheduler_core.expressions.nodes import Functions
from scheduler_core.expressions.parser import Syntax, parse_workflow_string


def constant_value(syntax: Syntax) -> Any:
    """The value of syntax that reads neither the clock nor a parameter. Raises Unknown."""
    return value_of(Builder().build(syntax))


def workflow_value(
    text: str, functions: Functions | None = None, now: datetime | None = None
) -> Any:
    """The value of a string in a workflow, whether or not it holds an expression.

    Args:
        text: The string, with its @ if it has one.
        functions: More functions, such as `parameters`, under their lower-case names.
        now: What utcNow() gives. Without it, the time is unknown.

    Raises:
        Invalid: Azure would refuse the expression, or fail on it.
        Unknown: The value cannot be known here.
    """
    syntax = parse_workflow_string(text)
    try:
        return value_of(Builder(functions, stamp_of(now) if now else None).build(syntax))
    except RecursionError:  # Parameters and variables can refer to one another in a long chain.
        raise Unknown("It is nested too deeply.") from None
