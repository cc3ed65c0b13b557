"""A trigger's conditions, evaluated as far as the time alone decides them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property, lru_cache
from typing import Any

from scheduler_core.conditions.faults import faults_in
from scheduler_core.conditions.reading import (
    failure,
    may_fail_at_times,
    mismatch,
    tests_of,
    why_unread,
)
from scheduler_core.conditions.search.budget import (
    MOST_STEPS,
    STEPS_A_DAY,
    STEPS_TO_RECALL,
    Budget,
    current_budget,
    steps_for,
)
from scheduler_core.conditions.search.day_filter import DayFilter, Outcome, verdict
from scheduler_core.conditions.search.horizon import calendar_read, stays_for_ever
from scheduler_core.conditions.search.plan import SearchPlan, calls_in
from scheduler_core.conditions.search.reads import Reads
from scheduler_core.conditions.slips import Fault
from scheduler_core.conditions.syntax import LONGEST_CONDITION
from scheduler_core.expressions import Unknown
from scheduler_core.expressions.builder import Builder
from scheduler_core.expressions.compiler import HANDLED, Compiled, compile_nodes, frame_at
from scheduler_core.expressions.nodes import Node, walk
from scheduler_core.ticks.batches import Batch

_MISSES_BETWEEN_ASKING = 8  # Days without a run, before we ask whether any can come again.
MOST_CONDITIONS = 50
MOST_CHARACTERS = 8 * LONGEST_CONDITION
MOST_PARTS = LONGEST_CONDITION // 2  # Brackets and commas, which set the work of reading them.


def read_conditions(expressions: Sequence[Any]) -> "Conditions":
    """Reads a trigger's condition expressions, given as the JSON values that it holds.

    Never raises: an expression that cannot be evaluated is listed in `unread`, and counts as true.
    """
    expressions = [str(each).lower() if isinstance(each, bool) else each for each in expressions]
    if (
        all(type(each) is str for each in expressions)
        and sum(map(len, expressions)) <= MOST_CHARACTERS
    ):
        return _cached(tuple(expressions))
    return Conditions(tuple(expressions))


class Conditions:
    """A trigger's conditions, each split into *tests*: the parts that must all be true.

    Instances are cached and shared between threads, so nothing here changes once it is worked out.
    """

    def __init__(self, expressions: tuple[Any, ...]) -> None:
        self.expressions = expressions
        self._builder = builder = Builder()
        self._tests: list[list[Node]] = []  # For each expression.
        room, parts = MOST_CHARACTERS, 0
        for expression in expressions[:MOST_CONDITIONS]:
            text = expression[:LONGEST_CONDITION] if isinstance(expression, str) else ""
            room, parts = room - len(text), parts + sum(map(text.count, "([,"))
            if room >= 0 and (parts <= MOST_PARTS or not self._tests):
                self._tests.append(tests_of(expression, builder))
        self.read = expressions[: len(self._tests)]  # All, unless they are over the limits.
        self._all_tests = list(dict.fromkeys(test for tests in self._tests for test in tests))
        self._plan = SearchPlan(builder, self._all_tests)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Conditions) and self.expressions == other.expressions

    def __hash__(self) -> int:
        return hash(len(self.expressions))

    @cached_property
    def reasons(self) -> tuple[tuple[Any, Unknown], ...]:
        """Each unread expression, and why. The reason is an Invalid where Azure would fail too."""
        found = [why_unread(tests) for tests in self._tests]
        too_many = Unknown(
            f"We read {MOST_CONDITIONS} conditions at most, of {MOST_CHARACTERS:,} characters "
            f"and {MOST_PARTS:,} opening brackets and commas."
        )
        found += [too_many] * (len(self.expressions) - len(found))
        reasons = zip(self.expressions, found, strict=True)
        return tuple((each, why) for each, why in reasons if why)

    @cached_property
    def faults(self) -> tuple[tuple[Any, Fault], ...]:
        """Each thing that Azure would refuse or always fail on, with the expression that has it."""
        reasons = {each: why for each, why in self.reasons if isinstance(each, str)}
        too_long = [
            each
            for each in self.expressions[len(self.read) :]
            if isinstance(each, str) and len(each) > LONGEST_CONDITION
        ]
        return tuple(
            (each, fault)
            for each in (*self.read, *too_long)
            if isinstance(each, str)
            for fault in faults_in(each, reasons.get(each))
        )

    def name_of(self, expression: Any) -> str:
        """A condition by its number. Its text can hold a secret, and messages end up in logs."""
        if len(self.expressions) == 1:
            return "the condition"
        return f"condition {self.expressions.index(expression) + 1}"

    @property
    def tests(self) -> Sequence[Node]:
        """The parts that must all be true, each once."""
        return self._all_tests

    @property
    def unread(self) -> tuple[Any, ...]:
        """The expressions that cannot be evaluated from the time alone."""
        return tuple(expression for expression, _ in self.reasons)

    @cached_property
    def reads(self) -> Reads:
        """The parts of the calendar that the conditions depend on."""
        return calendar_read(self._all_tests)

    def blind_to(self, part: Reads) -> "Conditions":
        """A looser copy, without the tests that depend on this part of the calendar.

        It passes every tick that the original does. Only `passing` and `outcomes` are loosened.
        """
        looser = copy(self)
        tests = [test for test in self._all_tests if part not in calendar_read([test])]
        looser._plan = (
            self._plan if tests == self._all_tests else SearchPlan(self._builder.fork(), tests)
        )
        return looser

    @property
    def may_fail_at_times(self) -> bool:
        """Whether an expression could have a value at one time and fail at another."""
        return may_fail_at_times(self._all_tests)

    @property
    def mismatch(self) -> str | None:
        """A sentence about an equals() that compares text with a number, or None."""
        return mismatch(self._all_tests)

    def failed(self, instant: int) -> Any:
        """The first expression that is false at this instant. None once the budget is spent."""
        for expression, tests in zip(self.read, self._compiled, strict=True):
            if self._stops(tests, instant):
                return expression
        return None

    def would_pass(self, time_at: int, date_at: int | None = None) -> bool:
        """Whether a tick would pass with one instant's time and weekday, and another's date.

        Args:
            time_at: The instant for the tests that read only the time of day and the weekday.
            date_at: The instant for the tests that read the date. Without it, they count as true.
        """
        for tests, compiled in zip(self._tests, self._compiled, strict=True):
            for test, run in zip(tests, compiled, strict=True):
                instant = date_at if test in self._tests_of_date else time_at
                if instant is not None and self._stops([run], instant):
                    return False
        return True

    def _stops(self, tests: Sequence[Compiled], instant: int) -> bool:
        """Whether one of the tests is false at this instant, if the budget allows finding out."""
        if not (budget := current_budget()).allows():
            return False
        passes = verdict(tests, frame := frame_at(instant))
        budget.left -= steps_for(self._calls_a_test * len(tests), frame[HANDLED])
        return passes is False

    def fault(self, instant: int) -> tuple[Any, Unknown] | None:
        """The first expression that has no value at this instant, and why."""
        for expression, tests in zip(self.read, self._compiled, strict=True):
            for test in tests:
                if reason := failure(test, instant):
                    return expression, reason
        return None

    def passing(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        """Filters batches down to the ticks that pass. It ends once no later tick can.

        Raises:
            SearchLimit: The search used up its budget.
        """
        misses = 0
        for batch, outcome in self.outcomes(batches):
            day, base, _, jump, on_deployment = batch
            for slots in outcome.kept:
                yield Batch(day, base, slots, jump, on_deployment)
            misses += not outcome.kept
            if misses == _MISSES_BETWEEN_ASKING:
                if self.are_over(base + batch.slots[0]):
                    return
                misses = 0

    def are_over(self, instant: int) -> bool:
        """Whether it is certain that nothing passes from this instant on."""
        return any(is_over(instant) for is_over in self._endings)

    def outcomes(self, batches: Iterable[Batch]) -> Iterator[tuple[Batch, Outcome]]:
        """Each batch, with which of its ticks pass or fail to evaluate.

        Raises:
            SearchLimit: The search used up its budget.
        """
        steps_left, returnable = MOST_STEPS, 0
        day_filter, paid_for = _day_filter(self._plan), set()
        budget = current_budget()
        for batch in batches:
            if steps_left < 0 or budget.left <= 0:
                raise budget.stop(batch.first)
            outcome = day_filter.outcome(batch, budget.left)
            self._charge(budget, batch, outcome)
            # Remembered work is charged again, so that a search always stops at the same tick.
            steps = outcome.steps
            for table in outcome.tables:
                if table.key not in paid_for:
                    paid_for.add(table.key)
                    steps += table.steps
            steps_left -= steps
            returnable += min(steps, STEPS_A_DAY)
            if outcome.kept:
                steps_left, returnable = steps_left + returnable, 0
            yield batch, outcome
            if outcome.reached is not None:
                raise budget.stop(batch.base + outcome.reached)

    def _charge(self, budget: Budget, batch: Batch, outcome: Outcome) -> None:
        """A request pays once for each day and table, however many of its searches ask."""
        budget.left -= STEPS_TO_RECALL
        day = (self._plan, batch.first, len(batch.slots))
        if outcome.reached is not None:
            budget.left -= outcome.all_steps
        elif day not in budget.paid_for:
            budget.paid_for.add(day)
            budget.left -= outcome.steps
            for table in outcome.tables:
                if (self._plan, table.key) not in budget.paid_for:
                    budget.paid_for.add((self._plan, table.key))
                    budget.left -= table.steps

    @cached_property
    def _calls_a_test(self) -> int:
        return calls_in(walk(self._all_tests)) // max(len(self._all_tests), 1) + 1

    @cached_property
    def _endings(self) -> list[Callable[[int], bool]]:
        return [stays_for_ever(test, wanted=False) for test in self._all_tests]

    @cached_property
    def _tests_of_date(self) -> frozenset[Node]:
        return frozenset(test for test in self._all_tests if Reads.DATE in calendar_read([test]))

    @cached_property
    def _compiled(self) -> list[list[Compiled]]:
        return [compile_nodes(tests) for tests in self._tests]


_cached = lru_cache(maxsize=128)(Conditions)
_day_filter = lru_cache(maxsize=8)(DayFilter)  # Few, as each remembers years of days.
