"""Whom each moved trigger lands on or passes, read from a timetable a column at a time."""

import sys
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from functools import reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from scheduler_core.fleet.load import MINUTES_IN_DAY
from scheduler_core.fleet.timetable import DAYS_COMPARED, NOBODY, Column, Series, Timetable, union


class Relation(StrEnum):
    WITH = "in the same minute as"
    BEFORE = "before, and no longer after,"
    AFTER = "after, and no longer before,"


# A minute from the clock change, and how much earlier the mover and those that it meets start.
Moment = tuple[int, int, int]
# The moment of a series' first run, its rows, and the column of those that it meets.
_Met = tuple[Moment, Sequence[int], Column]
_NEVER = (sys.maxsize, 0, 0)


class Meeting(NamedTuple):
    """The `others` that the member at index `mover` meets in one way, and when it first does."""

    first: Moment
    mover: int
    relation: Relation
    others: int


def meetings(timetable: Timetable) -> Iterator[Meeting]:
    """Whom each member that has moved now meets, and would not have met without the change."""
    reach = max(timetable.columns, default=0) - min(timetable.columns, default=0)
    columns = {earlier: _widened(some, reach) for earlier, some in timetable.columns.items()}
    tallies = {relation: _Tally() for relation in Relation}
    companions: dict[int, int] = defaultdict(int)  # Those that each would have started with.
    for earlier, by_minute in timetable.series.items():
        sweeps = {theirs: _Sweep(columns[theirs]) for theirs in columns if theirs != earlier}
        for minute, series in sorted(by_minute.items()):
            company = columns[earlier][minute]
            for theirs, sweep in sweeps.items():
                usual = minute + earlier - theirs  # Where it would have been, on their clock.
                company = union(company, columns[theirs].get(usual, NOBODY))
                if not earlier:
                    continue
                moment = minute, earlier, theirs
                tallies[Relation.WITH].add(series, moment, columns[theirs].get(minute, NOBODY))
                if usual > minute:
                    tallies[Relation.BEFORE].add(series, moment, sweep.between(minute, usual))
                else:
                    tallies[Relation.AFTER].add(series, moment, sweep.between(usual, minute))
            for rows, indexes in series:
                bits = reduce(or_, map(company.__getitem__, rows))
                for index in indexes:
                    companions[index] |= bits
    for relation, tally in tallies.items():
        for index, others in tally.others.items():
            old = others & (companions[index] if relation is Relation.WITH else 1 << index)
            if new := others ^ old:
                yield Meeting(tally.first(index, new), index, relation, new)


class _Tally:
    """Those that each mover meets in one way, by its index."""

    def __init__(self) -> None:
        self.others: dict[int, int] = defaultdict(int)
        self._met: dict[int, list[_Met]] = defaultdict(list)

    def add(self, series: list[Series], moment: Moment, column: Column) -> None:
        """Note that each series meets those in its rows of `column`. `moment` is for row 0."""
        if column is NOBODY:
            return
        minute, earlier, theirs = moment
        for rows, indexes in series:
            if bits := reduce(or_, map(column.__getitem__, rows)):
                met = (rows[0] * MINUTES_IN_DAY + minute, earlier, theirs), rows, column
                for index in indexes:
                    self.others[index] |= bits
                    self._met[index].append(met)

    def first(self, index: int, wanted: int) -> Moment:
        """When a mover first meets one of `wanted`."""
        first = _NEVER
        for start, rows, column in sorted(self._met[index]):
            if start > first:
                break
            for row in rows:
                if column[row] & wanted:
                    minute, earlier, theirs = start
                    first = min(first, (minute + (row - rows[0]) * MINUTES_IN_DAY, earlier, theirs))
                    break
        return first


class _Sweep:
    """Who starts within a span of minutes, for spans that only ever move on.

    Spans overlap, so the earlier part of one is kept as the union from each of its minutes on.
    """

    def __init__(self, columns: Mapping[int, Column]) -> None:
        self._minutes = sorted(columns)
        self._columns = [columns[minute] for minute in self._minutes]
        self._onward: list[Column] = []  # Counted back from the place `_middle`.
        self._later = NOBODY  # The union from `_middle` up to `_end`.
        self._middle = self._end = 0

    def between(self, after: int, before: int) -> Column:
        low, high = bisect_right(self._minutes, after), bisect_left(self._minutes, before)
        if low >= high:
            return NOBODY
        if low >= self._middle:
            self._onward = list(accumulate(reversed(self._columns[low:high]), union))
            self._middle, self._end, self._later = high, high, NOBODY
        self._later = reduce(union, self._columns[self._end : high], self._later)
        self._end = high
        return union(self._onward[self._middle - 1 - low], self._later)


def _widened(columns: Mapping[int, Column], reach: int) -> dict[int, Column]:
    """The columns, and `reach` more on each side, which are those of earlier or later rows."""
    wide = dict(columns)
    for minute, column in columns.items():
        if reach <= minute < MINUTES_IN_DAY - reach:
            continue
        padded = [*NOBODY, *column, *NOBODY]
        for rows in range(1, (reach + minute) // MINUTES_IN_DAY + 1):
            wide[minute - rows * MINUTES_IN_DAY] = padded[DAYS_COMPARED - rows :][:DAYS_COMPARED]
        for rows in range(1, (reach - minute - 1) // MINUTES_IN_DAY + 2):
            wide[minute + rows * MINUTES_IN_DAY] = padded[DAYS_COMPARED + rows :][:DAYS_COMPARED]
    return wide
