"""The limits on one search, and on all those of a request.

They count work, not time, so every machine stops at the same tick, whatever it has cached.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import field
from math import inf

from scheduler_core.records import record
from scheduler_core.times.instants import iso, to_datetime

# A step is about one call of a function of the language.
MOST_STEPS = 500_000
# Finding a run refunds the steps spent on the days before it, up to this many a day. So an ordinary
# condition is followed for ever, while one that must be evaluated at every tick reaches the limit.
STEPS_A_DAY = 1_000
STEPS_A_REQUEST = 400_000
STEPS_A_WORKFLOW = 30_000  # Added to a request's budget for each one that it lists or imports.
STEPS_TO_RECALL = 4  # For a day that the same request has searched before.
_STEPS_TO_LOOK = 10
_CHARACTERS_A_STEP = 100


class SearchLimit(Exception):
    """The search used up its budget. Every run before the instant `reached` has been given."""

    def __init__(self, reached: int) -> None:
        super().__init__(reached)
        self.reached = reached

    def __str__(self) -> str:
        return f"The search for runs reached its bound at {iso(to_datetime(self.reached))}."


@record(slots=True)
class Budget:
    """The work that some searches may still do between them.

    Attributes:
        left: The steps. A search that finds none left raises SearchLimit.
        paid_for: The days and tables that have been charged in full.
        is_cut: Whether a search has stopped short, here or at its own limit.
    """

    left: float = inf
    paid_for: set[object] = field(default_factory=set)
    is_cut: bool = False

    def stop(self, reached: int) -> SearchLimit:
        """Note that a search stops at the instant `reached`, and return the error to raise."""
        self.is_cut = True
        return SearchLimit(reached)

    def allows(self) -> bool:
        """Whether any steps are left for work outside a search. If not, it is noted as cut."""
        self.is_cut |= self.left <= 0
        return self.left > 0


_current: ContextVar[Budget | None] = ContextVar("budget", default=None)


def current_budget() -> Budget:
    """The budget that this thread is working under, or else a new one with no limit."""
    return _current.get() or Budget()


@contextmanager
def limited_to(steps: float, paid_for: set[object] | None = None) -> Iterator[Budget]:
    """Let all searches within the block take so many steps, which an outer budget pays too."""
    outer, inner = current_budget(), Budget(steps, set() if paid_for is None else paid_for)
    token = _current.set(inner)
    try:
        yield inner
    finally:
        _current.reset(token)
        outer.is_cut |= inner.is_cut
        if steps < inf:
            outer.left -= steps - inner.left


def share(fraction: float) -> AbstractContextManager[Budget]:
    """Give a block this part of the steps that are left, so that what follows it gets some."""
    outer = current_budget()
    return limited_to(outer.left * fraction, outer.paid_for)


@contextmanager
def turn(steps: float = STEPS_A_WORKFLOW) -> Iterator[Budget]:
    """The budget for one of many workflows: `steps` of its own, and half of what is to spare.

    So a request's work grows with its size, and a slow workflow cannot starve the others.
    """
    outer = current_budget()
    spare = min(max(outer.left, 0), 2 * STEPS_A_REQUEST)
    outer.left = max(outer.left, 0) + steps
    with limited_to(steps + spare / 2) as budget:
        yield budget


def steps_for(calls: int, characters: int) -> int:
    """The steps that one evaluation costs, given its calls and the characters that it handled."""
    return _STEPS_TO_LOOK + calls + characters // _CHARACTERS_A_STEP
