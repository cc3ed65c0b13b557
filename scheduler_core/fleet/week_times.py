"""One trigger's runs in a week, as the slots of each of its days."""

from bisect import bisect_left
from collections.abc import Hashable, Sequence
from itertools import takewhile

from scheduler_core.fleet.member import SETTLING, Member
from scheduler_core.ticks.sequences import Calendar
from scheduler_core.times.instants import DAY, MINUTE, WEEK
from scheduler_core.times.zones import Zone

# Each batch's slots, after the minute of the week that they count from.
Times = tuple[tuple[int, Sequence[int]], ...]


class WeekTimes:
    """Finds runs in the week from the instant `start`, sharing the work among like members."""

    def __init__(self, start: int) -> None:
        self._start = start
        self._by_rhythm: dict[Hashable, Times] = {}
        self._plain_days: dict[tuple[Zone, Hashable], list[int] | None] = {}

    def of(self, member: Member) -> Times:
        """A member's runs in the week."""
        ticks = member.ticks
        if isinstance(ticks, Calendar) and member.is_plain_from(self._start):
            if (key := (ticks.zone, ticks.days.pattern)) not in self._plain_days:
                self._plain_days[key] = plain_midnights(ticks, self._start)
            if (midnights := self._plain_days[key]) is not None:
                return _on_days(midnights, ticks.slots)
        if (times := self._by_rhythm.get(rhythm := member.rhythm_from(self._start))) is None:
            times = self._by_rhythm[rhythm] = self._from_batches(member)
        return times

    def _from_batches(self, member: Member) -> Times:
        days: dict[int, Sequence[int]] = {}
        for _, base, slots, _, _ in member.batches(self._start, self._start + WEEK):
            first = (base - self._start) // MINUTE
            # Conditions can cut a day into pieces, and two pieces may share a minute.
            days[first] = (*days[first], *slots) if first in days else slots
        return tuple(days.items())


def plain_midnights(ticks: Calendar, start: int) -> list[int] | None:
    """The minutes from the instant `start` at which a calendar's days in that week begin.

    Returns:
        None if a clock change is near enough to touch a run of the week.
    """
    zone = ticks.zone
    if zone.changes(start - SETTLING, start + WEEK + SETTLING):
        return None
    days = takewhile(zone.day(start + WEEK - 1).__ge__, ticks.days.since(zone.day(start)))
    return [(zone.day_start(day) - start) // MINUTE for day in days]


def _on_days(midnights: list[int], slots: Sequence[int]) -> Times:
    """The same slots after each of these minutes, but for those outside the week."""
    times = []
    for first in midnights:
        some = slots
        if first < 0:
            some = slots[bisect_left(slots, -first * MINUTE) :]
        elif first * MINUTE > WEEK - DAY:
            some = slots[: bisect_left(slots, WEEK - first * MINUTE)]
        if some:
            times.append((first, some))
    return tuple(times)
