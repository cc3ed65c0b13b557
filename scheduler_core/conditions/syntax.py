"""Parsing a condition, which needs none of the evaluator."""

from functools import lru_cache
from typing import Any

from scheduler_core.expressions import Invalid, Unknown
from scheduler_core.expressions.parser import (
    Call,
    Literal,
    Syntax,
    holds_arm_expression,
    holds_placeholder,
    holds_workflow_expression,
    parse_workflow_string,
)

LONGEST_CONDITION = 8_192  # Azure's limit.
_parse = lru_cache(maxsize=64)(parse_workflow_string)  # The checks read the syntax again.


def syntax_of(expression: Any) -> Syntax:
    """Parses a condition, which may be any JSON value.

    Raises:
        Invalid: Azure would refuse it.
        Unknown: It is not text, or is known only at deployment.
    """
    if not isinstance(expression, str):
        raise Unknown("It is not written as an expression.")
    if expression.lower() in ("true", "false"):
        return Literal(expression.lower() == "true")
    if holds_arm_expression(expression):
        raise Unknown("The template decides it at deployment.")
    if holds_placeholder(expression):
        raise Unknown("A pipeline fills in part of it.")
    if len(expression) > LONGEST_CONDITION:
        raise Invalid(
            f"It has {len(expression):,} characters, over the limit of {LONGEST_CONDITION:,}."
        )
    if not holds_workflow_expression(expression):
        raise Invalid("It is plain text and not an expression.")
    syntax = _parse(expression)
    if expression.startswith("@{") and isinstance(syntax, Call) and len(syntax.args) == 3:
        _, inner, after = syntax.args
        if isinstance(after, Literal) and not after.value.strip():
            return inner  # "@{test}" is how people often write "@test".
    return syntax
