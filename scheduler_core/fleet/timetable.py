"""Who starts in each minute of the three weeks after a clock change.

The weeks are a table, with a row for each 24 hours from the change and a column for each minute of
those. A trigger's runs at one time of day are in one column, so they are handled all at once.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cache, partial
from itertools import takewhile
from operator import or_

from scheduler_core.fleet.change_nights import Night
from scheduler_core.fleet.gates import Gate
from scheduler_core.fleet.load import MINUTES_IN_DAY
from scheduler_core.fleet.member import Member
from scheduler_core.fleet.roster import Roster, SameDays, SameTime, bits_of, indexes_of
from scheduler_core.ticks.sequences import Elapsed
from scheduler_core.times.instants import DAY, MINUTE
from scheduler_core.times.zones import Zone

DAYS_COMPARED = 21  # America and Europe change their clocks up to three weeks apart.
_MARGIN = 2 * DAY  # More than any zone's offset, or any jump of its clock.

Column = list[int]  # For each row, a set of triggers.
NOBODY: Column = [0] * DAYS_COMPARED
# Some rows of a column, in order, and the indexes of members that start in all of them.
Series = tuple[list[int], list[int]]
# The local date of a column's row 0, and the start and stop of a range of its rows.
_Dates = tuple[int, int, int]


class Timetable:
    """The runs of a roster's members after a night, but for the members with `absent` indexes.

    A run is *earlier* by the minutes by which it starts sooner than if no clock had changed.

    Attributes:
        columns: By how much earlier, and then by the column's minute, the members that start.
        series: Arranged in the same way, the runs that keep local time in the night's own zones.
    """

    def __init__(self, roster: Roster, night: Night, absent: set[int]) -> None:
        self._roster, self._night = roster, night
        self._since = night.at
        self._until = self._since + DAYS_COMPARED * DAY
        self.columns: dict[int, dict[int, Column]] = defaultdict(lambda: defaultdict(NOBODY.copy))
        self.series: dict[int, dict[int, list[Series]]] = defaultdict(lambda: defaultdict(list))
        self._days = self._days_in_table()
        self._unlisted = roster.unlisted(self._since) | absent | set(indexes_of(self._skipped()))
        self._close_gates()
        self._add_listed()
        self._add_unlisted(sorted(self._unlisted - absent))

    def _days_in_table(self) -> dict[SameDays, list[int]]:
        first, last = (self._since - _MARGIN) // DAY, (self._until + _MARGIN) // DAY
        return {
            same: list(takewhile(last.__ge__, same.days.since(first)))
            for same in self._roster.same_days
        }

    def _by_day(self) -> dict[int, int]:
        """The members that have each local date."""
        by_day: dict[int, int] = defaultdict(int)
        for same, days in self._days.items():
            for day in days:
                by_day[day] |= same.bits
        return by_day

    def _skipped(self) -> int:
        """The members that have a run in time that a clock change skips."""
        bits, on_day = 0, self._by_day()
        for zone, by_minute in self._roster.same_time.items():
            for change in zone.changes(self._since - _MARGIN, self._until):
                for wall in range(change.start, change.start + change.jump, MINUTE):
                    day, slot = divmod(wall, DAY)
                    if same := by_minute.get(slot // MINUTE):
                        bits |= same.bits & on_day[day]
        return bits

    def _close_gates(self) -> None:
        """Drop the days that conditions stop. Unlist the members whose conditions do more."""
        behind: dict[Gate, list[SameDays]] = defaultdict(list)
        for same in self._days:
            if same.gate:
                behind[same.gate].append(same)
        for gate, some in behind.items():
            if self._unlisted.issuperset(gate.indexes):
                continue
            first, last = gate.zone.day(self._since - 1), gate.zone.day(self._until)
            days = {day for same in some for day in self._days[same] if first <= day <= last}
            if (open_days := gate.open_days(days)) is None:
                self._unlisted.update(gate.indexes)
                continue
            for same in some:
                self._days[same] = [day for day in self._days[same] if day in open_days]

    def _add_listed(self) -> None:
        """Add those whose every time of day on every one of their days is a run."""
        listed = ~bits_of(self._unlisted)
        on_day = {day: bits & listed for day, bits in self._by_day().items()}
        rows_of, on_dates = cache(self._rows), cache(partial(_on_dates, on_day))
        placed: dict[tuple[int, int, _Dates], int] = defaultdict(int)
        for zone in self._roster.same_time:
            for earlier, minute, dates, same_time in self._places(zone):
                placed[earlier, minute, dates] |= same_time.bits
                if zone in self._night.changes:
                    self.series[earlier][minute] += [
                        (rows, self._listed_among(indexes))
                        for same_days, indexes in same_time.indexes.items()
                        if (rows := rows_of(same_days, dates))
                    ]
        for (earlier, minute, dates), bits in placed.items():
            columns, column = self.columns[earlier], [bits & each for each in on_dates(dates)]
            columns[minute] = union(columns[minute], column) if minute in columns else column

    def _listed_among(self, indexes: list[int]) -> list[int]:
        if self._unlisted.isdisjoint(indexes):
            return indexes
        return [index for index in indexes if index not in self._unlisted]

    def _places(self, zone: Zone) -> Iterator[tuple[int, int, _Dates, SameTime]]:
        """Where each of a zone's times of day is in the table, under each of the zone's offsets.

        Gives how much earlier it is, the column's minute, the dates, and who has that time.
        """
        since, usual = self._since, zone.offset(self._since - 1)
        changes = zone.changes(since - _MARGIN, self._until)
        offsets = [zone.offset(since - _MARGIN - 1), *(change.after for change in changes)]
        # In time that comes twice, only the first pass has runs.
        starts = [since, *(max(change.end - change.after, since) for change in changes)]
        stops = [*(change.at for change in changes), self._until]
        for offset, start, stop in zip(offsets, starts, stops, strict=True):
            if start >= stop:
                continue
            earlier, wall = (offset - usual) // MINUTE, (since + offset) // MINUTE
            first, last = (start - since) // MINUTE, (stop - since) // MINUTE
            for time_of_day, same_time in self._roster.same_time[zone].items():
                days_back, minute = divmod(time_of_day - wall, MINUTES_IN_DAY)
                low = -((minute - first) // MINUTES_IN_DAY)
                high = -((minute - last) // MINUTES_IN_DAY)
                if low < high:
                    yield earlier, minute, (-days_back, low, high), same_time

    def _rows(self, same: SameDays, dates: _Dates) -> list[int]:
        first_day, start, stop = dates
        return [row for day in self._days[same] if start <= (row := day - first_day) < stop]

    def _add_unlisted(self, indexes: list[int]) -> None:
        alike: dict[Hashable, list[int]] = defaultdict(list)
        for index in indexes:
            member = self._roster.members[index]
            if isinstance(ticks := member.ticks, Elapsed) and member.is_plain_from(self._since):
                alike[ticks.step, ticks.anchor % ticks.step].append(index)  # In any zone.
            else:
                alike[member.rhythm_from(self._since)].append(index)
        for some in alike.values():
            self._add_each_run(self._roster.members[some[0]], some)

    def _add_each_run(self, member: Member, indexes: list[int]) -> None:
        """Add one member's runs, as those of all the members with these indexes."""
        zone, moves, bits = member.trigger.zone, member.trigger.follows_wall_clock, bits_of(indexes)
        since, usual = self._since, zone.offset(self._since - 1)
        is_mover = moves and zone in self._night.changes
        rows: dict[tuple[int, int], list[int]] = defaultdict(list)
        for day, base, slots, jump, _ in member.batches(since, self._until):
            # A run whose time is skipped keeps its instant, while those after it come forward.
            earlier = (day * DAY - base - usual - (jump > 0 and jump)) // MINUTE if moves else 0
            columns = self.columns[earlier]
            for slot in slots:
                row, minute = divmod((base + slot - since) // MINUTE, MINUTES_IN_DAY)
                columns[minute][row] |= bits
                if is_mover:
                    rows[earlier, minute].append(row)
        for (earlier, minute), some in rows.items():
            self.series[earlier][minute].append((some, indexes))


def _on_dates(on_day: dict[int, int], dates: _Dates) -> Column:
    """Those that have each of the dates."""
    first_day, start, stop = dates
    rows = range(DAYS_COMPARED)
    return [on_day.get(first_day + row, 0) if start <= row < stop else 0 for row in rows]


def union(one: Column, other: Column) -> Column:
    """Those in either column, row by row. It may be one of the two itself."""
    if one is NOBODY or other is NOBODY:
        return other if one is NOBODY else one
    return list(map(or_, one, other))
