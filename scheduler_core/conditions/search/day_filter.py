"""Applying a SearchPlan to one batch of ticks at a time."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import chain
from threading import Lock
from typing import Any, NamedTuple

from scheduler_core.conditions.search.budget import MOST_STEPS, steps_for
from scheduler_core.conditions.search.plan import SearchPlan
from scheduler_core.expressions import Unknown
from scheduler_core.expressions.compiler import HANDLED, Compiled, Frame, frame_at
from scheduler_core.expressions.values import boolean
from scheduler_core.ticks.batches import Batch
from scheduler_core.times.instants import DAY

_SLOTS_A_STEP = 4  # Copying so many slots costs one step.
_MOST_REMEMBERED = 2 * MOST_STEPS  # In steps of work, which bound the memory that it took.


class Table(NamedTuple):
    """The slots of a stretch that pass the varying tests. Most days share one table."""

    key: object  # Everything that the table depends on.
    kept: Sequence[int]
    failing: int | None  # The first slot at which a test has no value.
    steps: int
    reached: int | None  # The slot at which this one table used up the steps allowed.


class Outcome(NamedTuple):
    """What the conditions make of one batch."""

    slots: Sequence[int]  # All of the batch's.
    kept: list[Sequence[int]]  # Those that pass, in order and in one or more pieces.
    failing: int | None  # The first slot at which a test has no value.
    steps: int  # The work of all but the tables, as if nothing had been remembered.
    tables: list[Table]
    reached: int | None  # The slot at which this one batch used up the steps allowed.
    all_steps: int  # With the tables.


def verdict(tests: Sequence[Compiled], frame: Frame) -> bool | None:
    """False if any test is false. Otherwise None if any has no value, and True if all pass."""
    result: bool | None = True
    for test in tests:
        try:
            if not boolean(test(frame)):
                return False
        except Unknown:
            result = None
    return result


class DayFilter:
    """Filters batches by one plan, and remembers its results. Threads may share it."""

    def __init__(self, plan: SearchPlan) -> None:
        self._watched, self._steady, self._varying, self._inputs, self._offsets = plan.compiled
        self._stretch_calls = plan.stretch_calls
        self._plan = plan
        self._edges = list(plan.edges.values())
        self._lock = Lock()  # Held for every change to what is remembered.
        self._forget()

    def _forget(self) -> None:
        self._remembered = 0
        self._outcomes: dict[int, Outcome] = {}
        self._tables: dict[object, Table] = {}
        self._verdicts: dict[object, dict[int, tuple[bool | None, int]]] = {}
        self._ends: dict[int, int] = {}

    def outcome(self, batch: Batch, most: float) -> Outcome:
        """Which of a batch's ticks pass, as far as `most` steps can tell.

        It is remembered, as a page asks several times, unless a request's budget cut it short.
        """
        base, slots = batch.base, batch.slots
        known = self._outcomes.get(base)  # Needs no lock: an outcome is stored only when complete.
        is_known = known and (known.slots is slots or known.slots == slots)
        if known and is_known and (known.all_steps <= most or most >= MOST_STEPS):
            return known
        with self._lock:
            return self._work_out(base, slots, min(most, MOST_STEPS))

    def _work_out(self, base: int, slots: Sequence[int], most: float) -> Outcome:
        if self._remembered > _MOST_REMEMBERED:
            self._forget()
        kept: list[Sequence[int]] = []
        tables: list[Table] = []
        failing = reached = None
        steps = table_steps = 0
        for stretch, frame in self._stretches(base, slots):
            if steps + table_steps > most:
                reached = stretch[0]
                break
            passes = verdict(self._steady, frame)
            if passes is None and failing is None:
                failing = stretch[0]
            if passes is not False and self._varying:
                tables.append(table := self._table(base, stretch, frame, most - table_steps))
                failing = table.failing if failing is None else failing
                table_steps, reached = table_steps + table.steps, table.reached
                kept += [table.kept] if table.kept else []
            elif passes is not False:
                kept.append(stretch)
            steps += steps_for(self._stretch_calls, frame[HANDLED])
            if reached is not None:
                break
        self._remembered += steps
        outcome = Outcome(slots, kept, failing, steps, tables, reached, steps + table_steps)
        if reached is None or most == MOST_STEPS:
            self._outcomes[base] = outcome
        return outcome

    def _watched_at(self, instant: int) -> tuple[list[Any], Frame]:
        """The watched values at this instant, and the frame that they were evaluated in."""
        frame = frame_at(instant)
        try:
            return [watch(frame) for watch in self._watched], frame
        except Unknown:
            return [_attempt(watch, frame) for watch in self._watched], frame

    def _stretches(self, base: int, slots: Sequence[int]) -> Iterator[tuple[Sequence[int], Frame]]:
        """Cuts slots wherever a watched value changes. Gives each piece and its first frame."""
        seen, frame = self._watched_at(base + slots[0])
        last_seen = seen if len(slots) == 1 else self._watched_at(base + slots[-1])[0]
        while seen != last_seen:
            # A stretch mostly ends where it did the day before, at another clock's midnight.
            end = max(1, min(bisect_left(slots, self._ends.get(slots[0], 0)), len(slots) - 1))
            after = self._watched_at(base + slots[end])
            if after[0] == seen or self._watched_at(base + slots[end - 1])[0] != seen:
                end = self._end_of_stretch(base, slots, seen)
                after = self._watched_at(base + slots[end])
                self._ends[slots[0]] = slots[end]
            yield slots[:end], frame
            slots, (seen, frame) = slots[end:], after
        yield slots, frame

    def _end_of_stretch(self, base: int, slots: Sequence[int], seen: list[Any]) -> int:
        """The index of the first slot at which the watched values differ from `seen`."""
        return bisect_left(
            slots, True, 1, key=lambda slot: self._watched_at(base + slot)[0] != seen
        )

    def _table(self, base: int, slots: Sequence[int], frame: Frame, most: float) -> Table:
        """Applies the varying tests to a stretch, or reuses the table of a like stretch."""
        inputs = [_attempt(evaluate, frame) for evaluate in self._inputs]
        phases = []  # What each clock reads at slot 0.
        for evaluate in self._offsets:
            offset = _attempt(evaluate, frame)
            phases.append((base + offset) % DAY if type(offset) is int else 0)
            inputs.append(type(offset) is int or offset)
        # repr() tells 1 from true, and makes a key of an array.
        key = (inputs_key := repr(inputs), *phases, slots)
        frame[HANDLED] += len(inputs_key)
        if (table := self._tables.get(key)) and table.steps <= most:
            return table
        # Tables for other slots, as on the day of a clock change, share their verdicts.
        apart = [(phase - phases[0]) % DAY for phase in phases]
        verdicts = self._verdicts.setdefault((inputs_key, *apart), {})
        known = {node: frame[node] for node in self._plan.inputs if node in frame}
        spans: list[list[int]] = []
        failing, reached, steps = None, None, 0
        for start, end in _between_edges(slots, list(zip(phases, self._edges, strict=True))):
            if (time := (slots[start] + phases[0]) % DAY) not in verdicts:
                now = frame_at(base + slots[start]) | known
                passes = verdict(self._varying, now)
                verdicts[time] = passes, steps_for(self._plan.varying_calls, now[HANDLED])
            passes, cost = verdicts[time]
            if (steps := steps + cost) > most:
                reached = slots[start]
                break
            if passes is None and failing is None:
                failing = slots[start]
            if passes is not False and spans and spans[-1][1] == start:
                spans[-1][1] = end
            elif passes is not False:
                spans.append([start, end])
        pieces = [slots[start:end] for start, end in spans]
        kept = pieces[0] if len(pieces) == 1 else tuple(chain(*pieces))
        steps += len(kept) // _SLOTS_A_STEP if isinstance(kept, tuple) else 0
        self._remembered += steps
        table = Table(key, kept, failing, steps, reached)
        return self._tables.setdefault(key, table) if reached is None else table


def _between_edges(
    slots: Sequence[int], clocks: list[tuple[int, Sequence[int]]]
) -> Iterator[tuple[int, int]]:
    """Cuts slots at every clock's edges. Gives the start and end index of each piece.

    Each clock is its time of day at slot 0, and its edges.
    """
    start = 0
    while start < len(slots):
        slot, wait = slots[start], DAY
        for phase, edges in clocks:
            time = (slot + phase) % DAY
            wait = min(wait, _next_edge(edges, time) - time)
        end = start + 1
        if end < len(slots) and slots[end] < slot + wait:
            end = bisect_left(slots, slot + wait, end)
        yield start, end
        start = end


def _next_edge(edges: Sequence[int], time: int) -> int:
    if isinstance(edges, range):
        return time - time % edges.step + edges.step
    return edges[bisect_right(edges, time)]


def _attempt(evaluate: Compiled, frame: Frame) -> Any:
    """The value or, if there is none, the type of the exception."""
    try:
        return evaluate(frame)
    except Unknown as reason:
        return type(reason)
