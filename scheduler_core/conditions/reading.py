"""Splitting a condition into tests, and finding what is wrong with them."""

from contextlib import suppress
from itertools import takewhile
from typing import Any

from scheduler_core.conditions.syntax import syntax_of
from scheduler_core.expressions import Invalid, Unknown
from scheduler_core.expressions.builder import Builder
from scheduler_core.expressions.compiler import Compiled, compile_nodes, frame_at
from scheduler_core.expressions.functions.numbers import COMPARISONS
from scheduler_core.expressions.nodes import LOGIC, Node, Op, walk
from scheduler_core.expressions.quoting import quoted
from scheduler_core.expressions.values import boolean

# Instants that differ in every field. What fails at all of them is taken to fail always.
_SAMPLES = (1_799_658_727, 1_814_303_896, 1_835_481_540, 1_861_959_845)
# Whether these fail does not depend on the time.
_NEVER_OR_ALWAYS_FAIL = {
    *(Op.CONSTANT, Op.NOW, Op.SHIFT, Op.MONTHS, Op.TIMES, Op.TRUNCATE, Op.MARK, Op.FROM_UTC),
    *("ticks", "startofmonth", "dayofweek", "dayofmonth", "dayofyear", "int", "add", "sub", "mul"),
    *(*COMPARISONS, "equals", "contains", "startswith", "and", "or", "not"),
}
_SAFE_WITH_CONSTANTS = (Op.WRITE, "div", "mod")  # Nor for these, if later arguments are constant.


def tests_of(expression: Any, builder: Builder) -> list[Node]:
    """The parts of a condition that must all be true. If it is unreadable, one UNKNOWN node."""
    try:
        return _parts(builder.build(syntax_of(expression)))
    except Unknown as reason:
        return [builder.unknown(reason)]


def _parts(node: Node) -> list[Node]:
    return [part for arg in node.args for part in _parts(arg)] if node.op == "and" else [node]


def why_unread(tests: list[Node]) -> Unknown | None:
    """Why the time alone does not decide these tests, or None. An Invalid reason is preferred."""
    nodes = walk(tests)
    reasons: list[Unknown] = [node.value for node in nodes if node.op is Op.UNKNOWN]
    operands = [
        arg for n in nodes if n.op in LOGIC for arg in n.args[: 1 if n.op == "if" else None]
    ]
    for evaluate in compile_nodes([*tests, *operands]):
        failures = list(takewhile(bool, (failure(evaluate, instant) for instant in _SAMPLES)))
        if len(failures) == len(_SAMPLES) and failures[0]:
            reasons.append(failures[0])
    return min(reasons, key=lambda reason: not isinstance(reason, Invalid), default=None)


def failure(test: Compiled, instant: int) -> Unknown | None:
    """Why a test is neither true nor false at this instant, or None."""
    try:
        boolean(test(frame_at(instant)))
    except Unknown as reason:
        return reason.with_traceback(None)
    return None


def mismatch(tests: list[Node]) -> str | None:
    """A sentence about an equals() of text and a number, which is a common slip and never true."""
    for node in walk(tests):
        if node.op == "equals" and len(node.args) == 2:
            with suppress(Unknown):
                values = [evaluate(frame_at(_SAMPLES[0])) for evaluate in compile_nodes(node.args)]
                fixed = [arg.value for arg in node.args if arg.is_constant]
                if fixed and set(map(type, values)) == {str, int}:
                    other = "a number" if isinstance(fixed[0], str) else "text"
                    return f"{quoted(fixed[0])} never equals {other}: convert one side with int()."
    return None


def may_fail_at_times(tests: list[Node]) -> bool:
    """Whether a test could have a value at one time and none at another."""
    for node in walk(tests):
        with_constants = all(arg.is_constant for arg in node.args[1:])
        if node.op not in _NEVER_OR_ALWAYS_FAIL and not (
            node.op in _SAFE_WITH_CONSTANTS and with_constants
        ):
            return True
    return False
