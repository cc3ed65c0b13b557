"""What Azure would refuse in a condition, or always fail on: where it is, and its correction."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from scheduler_core.azure_json import nearest, whole_number
from scheduler_core.conditions.slips import Fault, missing_at_sign, slip_in
from scheduler_core.conditions.syntax import LONGEST_CONDITION, syntax_of
from scheduler_core.expressions import Invalid, Unknown
from scheduler_core.expressions.builder import Builder
from scheduler_core.expressions.compiler import HANDLED, compile_nodes, frame_at
from scheduler_core.expressions.dates import timestamps
from scheduler_core.expressions.editing import Edit, text_literal, with_edits
from scheduler_core.expressions.functions.numbers import COMPARISONS
from scheduler_core.expressions.nodes import LOGIC, MOST_HANDLED
from scheduler_core.expressions.parser import (
    Call,
    Literal,
    Syntax,
    calls_within,
    holds_workflow_expression,
)
from scheduler_core.expressions.quoting import quoted
from scheduler_core.expressions.reference import SIGNATURES, Signature, type_of, zones_given
from scheduler_core.expressions.values import boolean
from scheduler_core.times.instants import DAY, HOUR, MINUTE
from scheduler_core.wording import plural, shown

_ITEM_ACCESS = ("[]", "?[]")
_NEGATION = re.compile(r"(?:is_?|does_?)?not_?|un(?=eq)|n(?=eq)", re.IGNORECASE)
_OTHER_NAMES = {"now": "utcNow", "weekday": "dayOfWeek"}  # As other languages have them.
_MOST_ROUNDS = 6  # Of corrections. Each mends every fault that can be seen by then.
_MOST_FAULTS = 20
_MOST_FAILURES = 2_000  # In all, of expressions that turn out to have a value at some time.
# These take in every minute, hour, weekday, day of the month and month.
_ALL_SORTS_OF_TIMES = range(1_798_761_600, 1_832_000_000, DAY + HOUR + 7 * MINUTE)


def faults_in(expression: str, failure: Unknown | None = None) -> tuple[Fault, ...]:
    """Find what is wrong with a condition at any time. A fault can hide those behind it.

    Args:
        expression: The condition, as the trigger's JSON has it.
        failure: Why it failed at a few sample times, if it did. Only then is it evaluated.

    Returns:
        The faults, from left to right. One that is known only at deployment has none.
    """
    try:
        syntax = syntax_of(expression)
    except Invalid as refusal:
        return (_unparsed(expression, refusal),)
    except Unknown:
        return ()
    found: list[Fault] = []
    for call in calls_within(syntax):
        if len(found) < _MOST_FAULTS:
            found += _faults_of_call(call, expression)
    if isinstance(failure, Invalid) and not found:
        search = _FailureSearch()
        if fault := search.innermost(syntax, is_test=True):
            found.append(fault)
        elif search.budget <= 0:
            found.append(Fault(str(failure)))
    return tuple(sorted(found, key=lambda fault: fault.at or 0))


def first_that_always_fails(expressions: Iterable[str]) -> tuple[str, Fault] | None:
    """The first of these expressions, of any type, that fails at every time, and its fault.

    They share the work of one evaluation, and those that it does not reach count as sound.
    """
    search = _FailureSearch()
    for expression in expressions:
        with suppress(Unknown):
            syntax = syntax_of(expression)
            if search.why_it_always_fails(syntax, is_test=False) and (
                fault := search.innermost(syntax, is_test=False)
            ):
                return expression, fault
        if search.budget <= 0 or search.failures > _MOST_FAILURES:
            break
    return None


@lru_cache(maxsize=64)
def corrected(expression: str) -> tuple[str, tuple[str, ...]]:
    """A condition with every evident correction made, and the label of each."""
    remedies: dict[str, None] = {}
    for _ in range(_MOST_ROUNDS):
        if not (faults := [fault for fault in faults_in(expression) if fault.edits]):
            break
        expression = with_edits(expression, (edit for fault in faults for edit in fault.edits))
        remedies |= dict.fromkeys(fault.remedy for fault in faults)
    return expression, tuple(remedies)


def _unparsed(text: str, refusal: Invalid) -> Fault:
    if len(text) > LONGEST_CONDITION:
        return Fault(f"{refusal} Split it into several conditions, which must all be true.")
    if not holds_workflow_expression(text):
        return missing_at_sign(text)
    return slip_in(text) or Fault(str(refusal))


def _faults_of_call(call: Call, text: str) -> Iterator[Fault]:
    if call.name in _ITEM_ACCESS:
        return
    if not (signature := SIGNATURES.get(call.name)):
        yield _unknown_function(call)
    elif not signature.takes(len(call.args)):
        reason = f"{signature.name}() takes {_arguments(signature)}, and is given {len(call.args)}."
        yield Fault(reason, call.start)
    elif call.name in COMPARISONS and set(map(type_of, call.args)) == {str, int}:
        yield _text_against_number(call, signature.name, text)
    else:
        yield from filter(None, map(_unknown_zone, zones_given(call)))


def _unknown_function(call: Call) -> Fault:
    reason = f"Workflows have no function {shown(call.spelling + '()')}."
    # The name nearest to notEquals() is that of its opposite.
    negation = _NEGATION.match(call.spelling)
    name = call.spelling[negation.end() :] if negation else call.spelling
    fitting = (each.name for each in SIGNATURES.values() if each.takes(len(call.args)))
    meant = _OTHER_NAMES.get(name.lower(), re.sub("(?i)than|to$", "", name))
    if not (near := nearest(meant, fitting, cutoff=0.82)):  # endOfMonth is no dayOfMonth.
        return Fault(reason, call.start)
    edits = [Edit(call.start, call.start + len(call.spelling), f"not({near}" if negation else near)]
    if negation:
        edits.append(Edit(call.end, call.end, ")"))
    use = f"not({near}())" if negation else f"{near}()"
    return Fault(f"{reason} The nearest is {use}.", call.start, f"Use {use}", tuple(edits))


def _arguments(signature: Signature) -> str:
    if signature.most is None:
        return f"{signature.fewest} or more arguments"
    most = plural(signature.most, "argument")
    return most if signature.fewest == signature.most else f"{signature.fewest} to {most}"


def _text_against_number(call: Call, name: str, text: str) -> Fault:
    side = next(arg for arg in call.args if type_of(arg) is str)
    reason = f"{name}() compares text with a number. Both must be numbers, or both text."
    edits: tuple[Edit, ...] = ()
    if isinstance(side, Call):
        edits = Edit(side.start, side.start, "int("), Edit(side.end, side.end, ")")
    elif (number := whole_number(side.value)) is not None:
        edits = (Edit(side.start, side.end, str(number)),)
    return Fault(reason, call.start, "Compare them as numbers", edits)


def _unknown_zone(name: Literal) -> Fault | None:
    from scheduler_core.times.zone_search import UnclearZone, read_zone_name

    with suppress(Invalid):
        timestamps.zone(name.value)
        return None
    try:
        meant = read_zone_name(name.value)
    except UnclearZone:
        reason = f"{quoted(name.value)} is no Windows time zone id, such as Tokyo Standard Time."
        return Fault(reason, name.start)
    reason = f"{shown(name.value)} is no Windows time zone id. That zone's is {meant.id}."
    edit = Edit(name.start, name.end, text_literal(meant.id))
    return Fault(reason, name.start, f"Use {meant.id}", (edit,))


class _FailureSearch:
    """Evaluates the parts of one condition, for as long as one evaluation's budget lasts."""

    def __init__(self) -> None:
        self._builder = Builder()
        self.budget = MOST_HANDLED
        self.failures = 0

    def innermost(self, syntax: Syntax, *, is_test: bool) -> Fault | None:
        """The first part that fails at every time. A test also fails if it is no boolean."""
        if isinstance(syntax, Call):
            for index, arg in enumerate(syntax.args):
                is_operand = syntax.name in LOGIC and (syntax.name != "if" or index == 0)
                if inner := self.innermost(arg, is_test=is_operand):
                    return inner
        if self.budget <= 0 or not (is_test or isinstance(syntax, Call)):
            return None
        reason = self.why_it_always_fails(syntax, is_test=is_test)
        return Fault(reason, syntax.start) if reason else None

    def why_it_always_fails(self, syntax: Syntax, *, is_test: bool) -> str:
        """The reason of its first failure, or "" if there is a time at which it has a value."""
        (evaluate,) = compile_nodes([self._builder.build(syntax)])
        reason = ""
        for instant in _ALL_SORTS_OF_TIMES:
            frame = frame_at(instant)
            try:
                value = evaluate(frame)
                if is_test:
                    boolean(value)
            except Invalid as failure:
                reason = reason or str(failure)
                self.failures += 1
            except Unknown:
                return ""
            else:
                return ""
            finally:
                self.budget -= frame[HANDLED]
            if self.budget <= 0:
                break
        return reason
