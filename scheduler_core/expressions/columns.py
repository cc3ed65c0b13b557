"""Evaluating nodes for many moments at once, with one call for each distinct set of arguments.

Most parts of a test of the date have few values: a weekday has 7, and a month's end is the same
all month. Every argument is evaluated, also where `and`, `or` or `if` would pass over it.
"""

from collections.abc import Callable, Iterable, Mapping
from itertools import repeat
from typing import Any, NamedTuple

from scheduler_core.expressions.builder import format_written
from scheduler_core.expressions.errors import MISUSE, Unknown, misused
from scheduler_core.expressions.nodes import FUNCTIONS, Node
from scheduler_core.expressions.values import boolean

_LOGIC: Mapping[str, Callable[..., Any]] = {
    "and": lambda *values: all(map(boolean, values)),
    "or": lambda *values: any(map(boolean, values)),
    "if": lambda *values: values[1 if boolean(values[0]) else 2],
}


class Column(NamedTuple):
    """A node's value at each moment, as that value's place in `distinct`."""

    distinct: list[Any]
    places: list[int]

    def values(self) -> list[Any]:
        """The value at each moment."""
        return [self.distinct[place] for place in self.places]


def evaluate_columns(
    nodes: Iterable[Node], given: Mapping[Node, Column], most_calls: int
) -> dict[Node, Column]:
    """Work out the column of each node that is not constant.

    Args:
        nodes: Each after its arguments.
        given: The columns of the nodes that read the time.
        most_calls: The limit on function calls.

    Raises:
        Unknown: A function fails at one of the moments, or the limit is reached.
    """
    columns = dict(given)
    for node in nodes:
        if node in columns or node.is_constant:
            continue
        moving = list(dict.fromkeys(arg for arg in node.args if not arg.is_constant))
        arguments, places = _together([columns[arg] for arg in moving])
        if (most_calls := most_calls - len(arguments[0])) < 0:
            raise Unknown("It takes too long to work out.")
        try:
            results = _calls(node, dict(zip(moving, arguments, strict=True)))
            # With its type, as True equals 1.
            kinds, among = _numbered(list(zip(results, map(type, results), strict=True)))
        except MISUSE:
            raise misused(node.op) from None
        if len(kinds) < len(results):
            results, places = [value for value, _ in kinds], [among[place] for place in places]
        columns[node] = Column(results, places)
    return columns


def _together(columns: list[Column]) -> tuple[list[list[Any]], list[int]]:
    """The distinct rows of these columns, a list for each column, and each moment's row."""
    if all(column.places is columns[0].places for column in columns):
        return [column.distinct for column in columns], columns[0].places
    rows, places = _numbered(list(zip(*(column.places for column in columns), strict=True)))
    return [[each.distinct[row[n]] for row in rows] for n, each in enumerate(columns)], places


def _numbered(items: list[Any]) -> tuple[list[Any], list[int]]:
    """The distinct items, and the place of each item among them."""
    place_of = {item: place for place, item in enumerate(dict.fromkeys(items))}
    return list(place_of), list(map(place_of.__getitem__, items))


def _calls(node: Node, moving: Mapping[Node, list[Any]]) -> list[Any]:
    if written := format_written(node):
        return list(map(written.write, moving[node.args[0]]))
    arguments = (repeat(arg.value) if arg.is_constant else moving[arg] for arg in node.args)
    return list(map(_LOGIC.get(node.op) or FUNCTIONS[node.op], *arguments))
