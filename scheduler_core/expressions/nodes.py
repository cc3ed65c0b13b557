"""An expression as a graph: equal parts share one node, and constant parts are worked out."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterable, Mapping
from copy import copy
from enum import StrEnum
from typing import Any, Self

from scheduler_core.expressions.dates import reading, timestamps
from scheduler_core.expressions.dates.formats import date_format_of, format_time_span
from scheduler_core.expressions.errors import MISUSE, Invalid, Unknown, misused
from scheduler_core.expressions.functions import containers, numbers, texts
from scheduler_core.expressions.values import integer, size_of
from scheduler_core.records import record

Functions = Mapping[str, Callable[..., Any]]
MOST_HANDLED = 4_000_000  # The sizes of all the values in one evaluation, added up.
LOGIC = ("and", "or", "if")


class Op(StrEnum):
    """What a node can be, beside a function of the language. No expression can spell these."""

    CONSTANT = "#constant"
    UNKNOWN = "#unknown"  # Its value is the exception that says why.
    NOW = "#now"
    READ = "#read"  # Text to a Stamp.
    WRITE = "#write"  # A Stamp, a format and a locale to text.
    ADD = "#add"  # Adds any unit. Where the unit is constant, it becomes SHIFT or MONTHS.
    SHIFT = "#shift"  # Adds seconds.
    MONTHS = "#months"  # Adds months.
    TRUNCATE = "#truncate"  # Rounds down to a multiple of some seconds.
    MARK = "#mark"  # Sets whether a Stamp is marked as UTC.
    ZONE = "#zone"  # A Windows id to a Zone.
    FROM_UTC = "#from-utc"
    TO_UTC = "#to-utc"
    TIMES = "#times"  # A whole number of units, in seconds or months.
    # These never come from an expression. The search watches them to find a stretch's end.
    DAY_NUMBER = "#day-number"  # A Stamp's date, as a count of days.
    OFFSET = "#offset"  # The seconds by which a Stamp is ahead of now.
    ORDER = "#order"  # -1, 0 or 1, as one value is below, equal to or above another.
    RANK = "#rank"  # Where a value falls in a sorted list: on an item, or between two.


@record(frozen=True, eq=False, slots=True)
class Node:
    """A function or Op with its arguments. Only CONSTANT and UNKNOWN nodes have a `value`."""

    op: str
    args: tuple["Node", ...] = ()
    value: Any = None

    @property
    def is_constant(self) -> bool:
        return self.op is Op.CONSTANT


# The work of these grows with the size of their values, which is therefore counted and limited.
MEASURED = {**texts.FUNCTIONS, **containers.FUNCTIONS}

FUNCTIONS: dict[str, Callable[..., Any]] = {
    **numbers.FUNCTIONS,
    **containers.ACCESS,
    **MEASURED,
    Op.READ: reading.read,
    Op.WRITE: lambda stamp, *written_as: date_format_of(*written_as).write(stamp),
    Op.ADD: timestamps.add,
    Op.SHIFT: timestamps.shift,
    Op.MONTHS: timestamps.shift_months,
    Op.TRUNCATE: timestamps.truncate,
    Op.MARK: lambda stamp, utc: (stamp[0], utc),
    Op.ZONE: timestamps.zone,
    Op.FROM_UTC: timestamps.from_utc,
    Op.TO_UTC: timestamps.to_utc,
    Op.DAY_NUMBER: lambda stamp: stamp[0] // timestamps.DAY_TICKS,
    Op.OFFSET: lambda stamp, now: (stamp[0] - now[0]) // timestamps.SECOND_TICKS,
    Op.ORDER: lambda left, right: (left > right) - (left < right),
    Op.RANK: lambda value, among: bisect_left(among, value) + bisect_right(among, value),
    Op.TIMES: lambda count, length: integer(count) * length,
    "parsedatetime": reading.parse_date_time,
    "datedifference": timestamps.difference,
    "formattimespan": format_time_span,
    "startofmonth": timestamps.start_of_month,
    "ticks": lambda stamp: stamp[0],
    "dayofweek": lambda stamp: (stamp[0] // timestamps.DAY_TICKS + 1) % 7,
    "dayofmonth": lambda stamp: timestamps.date_of(stamp).day,
    "dayofyear": timestamps.day_of_year,
}


def check_handled(size: int, most: int = MOST_HANDLED) -> int:
    """Returns `size`, the characters handled so far. Raises Unknown if it is over the limit."""
    if size > most:
        raise Unknown(f"It works through over {most:,} characters of values.")
    return size


def walk(roots: Iterable[Node]) -> list[Node]:
    """The roots and all nodes below them, each once and after its arguments."""
    found: dict[Node, None] = {}
    waiting = [(root, False) for root in roots][::-1]
    while waiting:
        node, arguments_done = waiting.pop()
        if arguments_done:
            found[node] = None
        elif node not in found:
            waiting.append((node, True))
            waiting += [(arg, False) for arg in reversed(node.args)]
    return list(found)


def _picked(op: str, args: tuple[Node, ...]) -> Node | None:
    """For first(), last() or [n] of a split timestamp, the piece that is used, or None."""
    if not args or args[0].op != "createarray":
        return None
    pieces = args[0].args
    if any(piece.op is not Op.WRITE or piece.args[0] is not pieces[0].args[0] for piece in pieces):
        return None
    if not all(arg.is_constant for piece in pieces for arg in piece.args[1:]):
        return None
    if op in ("first", "last") and len(args) == 1:
        return pieces[0 if op == "first" else -1]
    index = args[1].value if op in ("[]", "?[]") else None
    return pieces[index] if type(index) is int and 0 <= index < len(pieces) else None


class Nodes:
    """Makes the nodes of one expression, or of several that share them."""

    def __init__(self) -> None:
        self._made: dict[object, Node] = {}
        self._handled = 0

    def fork(self) -> Self:
        """A copy that knows the nodes made so far, and keeps those that it makes to itself."""
        forked = copy(self)
        forked._made = dict(self._made)
        return forked

    def constant(self, value: Any) -> Node:
        key = value if isinstance(value, Hashable) else id(value)
        return self._made.setdefault((type(value), key), Node(Op.CONSTANT, (), value))

    def unknown(self, reason: Unknown) -> Node:
        """A node that has no value, for this reason."""
        return Node(Op.UNKNOWN, (), reason.with_traceback(None))

    def call(self, op: str, *args: Node) -> Node:
        """The node for a call: the same node for the same call, and a constant where possible."""
        key = (op, args)
        return self._made.get(key) or self._made.setdefault(key, self._simplest(op, args))

    def _simplest(self, op: str, args: tuple[Node, ...]) -> Node:
        if op in LOGIC or op is Op.NOW:
            return Node(op, args)
        if (picked := _picked(op, args)) is not None:
            return picked
        if unknown := [arg for arg in args if arg.op is Op.UNKNOWN]:
            return next((arg for arg in unknown if isinstance(arg.value, Invalid)), unknown[0])
        if not all(arg.is_constant for arg in args):
            return Node(op, args)
        try:
            return self.constant(self._worked_out(op, [arg.value for arg in args]))
        except Unknown as reason:
            return self.unknown(reason)
        except MISUSE:
            return self.unknown(misused(op))

    def _worked_out(self, op: str, values: list[Any]) -> Any:
        if op not in MEASURED:
            return FUNCTIONS[op](*values)
        self._handled += size_of(values)
        check_handled(self._handled)
        result = FUNCTIONS[op](*values)
        self._handled += size_of(result)
        return result
