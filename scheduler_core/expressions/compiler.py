"""Compiling nodes to Python functions, so that a condition is quick to evaluate many times."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from scheduler_core.expressions.dates.formats import date_format_of
from scheduler_core.expressions.dates.reading import ISO
from scheduler_core.expressions.dates.timestamps import EPOCH_TICKS, SECOND_TICKS
from scheduler_core.expressions.errors import MISUSE, Invalid, Unknown, misused
from scheduler_core.expressions.nodes import (
    FUNCTIONS,
    MEASURED,
    MOST_HANDLED,
    Node,
    Op,
    check_handled,
    walk,
)
from scheduler_core.expressions.values import boolean, size_of

# What one evaluation knows: the time under NOW, the size of the values that it has worked through
# under HANDLED, and the value of each node that is used more than once.
Frame = dict[object, Any]
Compiled = Callable[[Frame], Any]
NOW, HANDLED = 0, 1
_MOST_HANDLED_AT_A_TICK = 200_000  # Less than for a constant, which is worked out only once.
# What each of these functions costs against the budget, in characters.
_PARSING_COST = {
    Op.READ: 25_000,
    Op.WRITE: 60_000,
    "parsedatetime": 25_000,
    "formattimespan": 25_000,
}


def frame_at(instant: int) -> Frame:
    """A new frame, for evaluating at this instant."""
    return {NOW: (EPOCH_TICKS + instant * SECOND_TICKS, True), HANDLED: 0}


def value_of(node: Node) -> Any:
    """The value of a node that does not depend on the time. Raises Unknown if it has none."""
    return node.value if node.is_constant else compile_nodes([node])[0]({HANDLED: 0})


def compile_nodes(roots: Sequence[Node]) -> list[Compiled]:
    """For each root, a function from a frame to its value. These raise only Unknown."""
    nodes = walk(roots)
    uses = Counter([*roots, *(arg for node in nodes for arg in node.args)])
    compiled: dict[Node, Compiled] = {}
    for node in nodes:
        evaluate = _compile_node(node, [compiled[arg] for arg in node.args])
        compiled[node] = _once(node, evaluate) if uses[node] > 1 and node.args else evaluate
    return [compiled[root] for root in roots]


def _once(node: Node, evaluate: Compiled) -> Compiled:
    """Keeps a node's value in the frame, so that it is evaluated once however often it is used."""

    def once(frame: Frame) -> Any:
        if node in frame:
            return frame[node]
        value = frame[node] = evaluate(frame)
        return value

    return once


def _compile_node(node: Node, args: list[Compiled]) -> Compiled:
    op, value = node.op, node.value
    if op is Op.CONSTANT:
        return lambda _: value
    if op is Op.UNKNOWN:
        return lambda _: _fail(type(value)(*value.args))
    if op is Op.NOW:
        return lambda frame: frame.get(NOW) or _fail(Unknown("It depends on the time."))
    if op == "if":
        test, then, otherwise = args
        return lambda frame: then(frame) if boolean(test(frame)) else otherwise(frame)
    if op in ("and", "or"):
        return _and_or(args, decisive=op == "or")
    if op is Op.WRITE and all(arg.is_constant for arg in node.args[1:]):
        return _applying(op, date_format_of(*(arg.value for arg in node.args[1:])).write, args[:1])
    if op in _PARSING_COST:
        args[0] = _charging(op, args[0])
    calling = _measuring if op in MEASURED else _applying
    return _shortcut(node, args) or calling(op, FUNCTIONS[op], args)


def _charging(op: str, first: Compiled) -> Compiled:
    """Wraps a function's first argument, to charge the budget for parsing a date or a format."""

    def evaluate(frame: Frame) -> Any:
        value = first(frame)
        quick = op is Op.READ and isinstance(value, str) and ISO.fullmatch(value)
        _handle(frame, 1_000 if quick else _PARSING_COST[op])
        return value

    return evaluate


def _handle(frame: Frame, characters: int) -> None:
    """Count characters as worked through. Raises Unknown if that is too many for the frame."""
    most = _MOST_HANDLED_AT_A_TICK if NOW in frame else MOST_HANDLED
    frame[HANDLED] = check_handled(frame[HANDLED] + characters, most)


def _fail(reason: Unknown) -> NoReturn:
    raise reason


def _and_or(args: list[Compiled], *, decisive: bool) -> Compiled:
    """and() or or(). One decisive argument settles it, even where another is not known."""

    def evaluate(frame: Frame) -> bool:
        unknown = None
        for arg in args:
            try:
                if boolean(arg(frame)) is decisive:
                    return decisive
            except Invalid:
                if not unknown:
                    raise
            except Unknown as reason:
                unknown = unknown or reason
        if unknown:
            raise unknown
        return not decisive

    return evaluate


def _shortcut(node: Node, args: list[Compiled]) -> Compiled | None:
    """A quicker form of equals() or contains() with a constant, or None for other nodes."""
    if len(args) != 2:
        return None
    (left, right), (first, second) = node.args, args
    if node.op == "equals" and right.is_constant and not isinstance(right.value, list | dict):
        wanted = right.value
        return lambda frame: first(frame) == wanted
    if (
        node.op == "contains"
        and type(left.value) is list
        and set(map(type, left.value)) <= {str, int}
    ):
        members = frozenset(left.value)
        return lambda frame: type(one := second(frame)) not in (list, dict) and one in members
    return None


def _applying(op: str, function: Callable[..., Any], args: list[Compiled]) -> Compiled:
    """Calls a function on its evaluated arguments."""

    # Spelling out one and two arguments halves the cost of a call.
    def with_one(frame: Frame) -> Any:
        try:
            return function(first(frame))
        except MISUSE:
            raise misused(op) from None

    def with_two(frame: Frame) -> Any:
        try:
            return function(first(frame), last(frame))
        except MISUSE:
            raise misused(op) from None

    def with_any(frame: Frame) -> Any:
        try:
            return function(*[arg(frame) for arg in args])
        except MISUSE:
            raise misused(op) from None

    first, last = args[0], args[-1]
    return {1: with_one, 2: with_two}.get(len(args), with_any)


def _measuring(op: str, function: Callable[..., Any], args: list[Compiled]) -> Compiled:
    """Like _applying, and charges the budget for the sizes of the arguments and the result."""

    def evaluate(frame: Frame) -> Any:
        _handle(frame, 0)
        values = [arg(frame) for arg in args]
        for value in values:
            if type(value) is not int:
                _handle(frame, size_of(value))
        try:
            result = function(*values)
        except MISUSE:
            raise misused(op) from None
        if type(result) is not bool:
            frame[HANDLED] += size_of(result)
        return result

    return evaluate
