"""Whom each moved trigger lands on or passes, read from a timetable a column at a time."""

import sys
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import reduce
from itertools import accumulate, product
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
_NEVER = (sys.maxsize, 0, 0)


class Meeting(NamedTuple):
    """The `others` that the member at index `mover` meets in one way, and when it first does."""

    first: Moment
    mover: int
    relation: Relation
    others: int


def meetings(timetable: Timetable) -> list[Meeting]:
    """Whom each member that has moved now meets, and would not have met without the change."""
    reach = max(timetable.columns, default=0) - min(timetable.columns, default=0)
    columns = {earlier: _widened(some, reach) for earlier, some in timetable.columns.items()}
    companions = _companions(timetable, columns)
    itself = {index: 1 << index for index in companions}
    landed_on = _Tally(Relation.WITH, companions)
    passed, passed_by = _Tally(Relation.BEFORE, itself), _Tally(Relation.AFTER, itself)
    for earlier, theirs in product(timetable.series, columns):
        if earlier in (0, theirs):
            continue
        sweep = _Sweep(columns[theirs])
        for minute, series in sorted(timetable.series[earlier].items()):
            moment = minute, earlier, theirs
            landed_on.add(series, moment, columns[theirs].get(minute, NOBODY))
            usual = minute + earlier - theirs  # Where they would have been, on the others' clock.
            if usual > minute:
                passed.add(series, moment, sweep.between(minute, usual))
            else:
                passed_by.add(series, moment, sweep.between(usual, minute))
    return [*landed_on.meetings(), *passed.meetings(), *passed_by.meetings()]


def _companions(
    timetable: Timetable, columns: Mapping[int, Mapping[int, Column]]
) -> dict[int, int]:
    """For each that may have moved, those that it would have shared a minute with, and itself."""
    companions: dict[int, int] = defaultdict(int)
    for earlier, by_minute in timetable.series.items():
        for minute, series in by_minute.items():
            company = NOBODY
            for theirs, others in columns.items():
                company = union(company, others.get(minute + earlier - theirs, NOBODY))
            for rows, indexes in series:
                bits = reduce(or_, map(company.__getitem__, rows))
                for index in indexes:
                    companions[index] |= bits
    return companions


class _Tally:
    """Those that each mover meets in one way. `known` has those that are no news to each."""

    def __init__(self, relation: Relation, known: Mapping[int, int]) -> None:
        self._relation, self._known = relation, known
        self._others: dict[int, int] = defaultdict(int)
        self._first: dict[int, Moment] = {}

    def add(self, series: list[Series], moment: Moment, column: Column) -> None:
        """Note that each series meets those in its rows of `column`. `moment` is for row 0."""
        if column is NOBODY:
            return
        minute, earlier, theirs = moment
        for rows, indexes in series:
            if not (bits := reduce(or_, map(column.__getitem__, rows))):
                continue
            for index in indexes:
                self._others[index] |= bits
                known, first = self._known[index], self._first.get(index, _NEVER)
                for row in rows:
                    if (then := (row * MINUTES_IN_DAY + minute, earlier, theirs)) > first:
                        break
                    if column[row] and column[row] | known != known:
                        self._first[index] = then
                        break

    def meetings(self) -> Iterator[Meeting]:
        for index, first in self._first.items():
            known = self._known[index]
            yield Meeting(first, index, self._relation, (self._others[index] | known) ^ known)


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
