"""Deciding which tests to evaluate once a stretch, and at which times of day the others."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, islice

from scheduler_core.conditions.search.time_dependence import (
    TESTS_OF_ORDER,
    Pace,
    TimeDependences,
    sorted_members,
)
from scheduler_core.expressions.builder import Builder, format_written
from scheduler_core.expressions.compiler import Compiled, compile_nodes
from scheduler_core.expressions.dates.timestamps import SECOND_TICKS
from scheduler_core.expressions.nodes import Node, Op, walk
from scheduler_core.times.instants import DAY

_MOST_EDGES = 200  # Past this, it is quicker to look at every minute than to find the edges.


class SearchPlan:
    """How to evaluate some tests as seldom as possible. It does not change once made.

    Two stretches get the same answers from the varying tests if their `inputs` are equal and their
    clocks show the same times of day.

    Attributes:
        watched: The nodes whose change ends a stretch.
        steady: The tests that have one answer for a whole stretch.
        varying: The other tests.
        inputs: The steady nodes that the varying tests use.
        edges: For each clock, keyed by its offset's node, the times of day at which a varying test
            may change its answer.
        varying_calls: The function calls that one evaluation of the varying tests takes.
    """

    def __init__(self, builder: Builder, tests: Sequence[Node]) -> None:
        self._builder = builder
        self._dependences = dependences = TimeDependences(builder, tests)
        self.steady = [test for test in tests if dependences[test].pace is Pace.STEADY]
        self.varying = [test for test in tests if dependences[test].pace is not Pace.STEADY]
        self.inputs: list[Node] = []
        self.varying_calls = 0
        self._watched = {each for test in self.steady for each in dependences[test].watched}
        self._edges_left = _MOST_EDGES
        self._steps: dict[Node, int] = {}
        self._marks: defaultdict[Node, set[int]] = defaultdict(set)
        waiting, seen = list(self.varying), set()
        while waiting:
            if (node := waiting.pop()) not in seen and node.op not in (Op.CONSTANT, Op.UNKNOWN):
                seen.add(node)
                waiting += self._visit(node)
        self.watched = list(self._watched)
        # For each clock, the seconds of its day at which a varying test may change its answer.
        self.edges: dict[Node, Sequence[int]] = {}
        for clock, step in self._steps.items():
            regular = range(0, DAY + 1, step)
            marks = {mark for mark in self._marks[clock] if mark % step}
            self.edges[dependences.offset(clock)] = sorted({*regular, *marks}) if marks else regular

    @cached_property
    def compiled(self) -> list[list[Compiled]]:
        """`watched`, `steady`, `varying`, `inputs` and the keys of `edges`, each compiled."""
        groups = (self.watched, self.steady, self.varying, self.inputs, list(self.edges))
        compiled = iter(compile_nodes([*chain(*groups)]))
        return [list(islice(compiled, len(group))) for group in groups]

    @cached_property
    def stretch_calls(self) -> int:
        """The function calls that each stretch takes, apart from its varying tests."""
        return calls_in(walk([*self.watched, *self.steady, *self.inputs]) + walk(self.watched))

    def _visit(self, node: Node) -> Sequence[Node]:
        """Notes what a node needs, and returns the nodes that are still to be visited."""
        dependence, clocks = self._dependences[node], self._dependences.clocks
        call, constant = self._builder.call, self._builder.constant
        if dependence.pace is Pace.STEADY:
            self.inputs.append(node)
            self._watched |= dependence.watched
            return ()
        self.varying_calls += calls_in([node])
        if dependence.pace is Pace.CLOCK:
            self._reads_time(node, 1)
            return [call(Op.TRUNCATE, node, constant(DAY))]
        if self._mark_edges(node):
            return ()
        if (date_format := format_written(node)) and (stamp := node.args[0]) in clocks:
            self._reads_time(stamp, date_format.step)
            if date_format.date_fields or "K" in date_format.fields or clocks[stamp].step > 1:
                date_part = constant(" ".join([*date_format.date_fields, "K "]))
                return [call(Op.WRITE, stamp, date_part)]
            return ()
        return node.args

    def _reads_time(self, stamp: Node, step: int) -> None:
        """Notes that a varying test reads this timestamp's time of day, to `step` seconds."""
        clock = self._dependences.clocks[stamp]
        self._watched |= self._dependences[stamp].watched
        self.varying_calls += calls_in(walk([stamp]))
        self._steps[clock.exact] = min(max(step, clock.step), self._steps.get(clock.exact, DAY))

    def _mark_edges(self, test: Node) -> bool:
        """If a test compares a time such as HH:mm with constants, makes those its only edges.

        Returns whether it did.
        """
        if len(test.args) != 2:
            return False
        time, other = test.args[::-1] if test.args[0].is_constant else test.args
        if test.op == "contains" and other is test.args[0]:
            values: Sequence[object] = sorted_members(other)
        else:
            values = [other.value] if test.op in TESTS_OF_ORDER else []
        texts = [value for value in values if isinstance(value, str)]
        if not 0 < len(texts) <= self._edges_left:
            return False
        date_format = format_written(time)
        if not (date_format and date_format.sorts_within_a_day):
            return False
        clock = self._dependences.clocks.get(time.args[0])
        if not clock or clock.step > 1 or date_format.date_fields or "K" in date_format.fields:
            return False
        self._reads_time(time.args[0], DAY)
        self._edges_left -= len(texts)
        seconds = range(0, DAY, date_format.step)

        def written(second: int) -> str:
            return date_format.write((second * SECOND_TICKS, False))

        for text in texts:
            first = bisect_left(seconds, text, key=written)
            after = bisect_right(seconds, text, first, key=written)
            self._marks[clock.exact] |= {first * date_format.step, after * date_format.step}
        return True


def calls_in(nodes: Iterable[Node]) -> int:
    """The function calls that evaluating these nodes takes, with one for each date field."""
    formats = (format_written(node) for node in nodes if node.args)
    return sum(1 + len(date_format.fields) if date_format else 1 for date_format in formats)
