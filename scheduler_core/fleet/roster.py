"""Many triggers sorted by what their runs are made of, once for all the clock changes.

A set of triggers is held as the bits of an int. Most triggers are just some days crossed with some
times of day, so those that start at a moment are the bits common to its day and its time.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field

from scheduler_core.fleet.gates import Gate
from scheduler_core.fleet.member import Member
from scheduler_core.ticks.days import CycleDays, MonthDays
from scheduler_core.ticks.sequences import Elapsed
from scheduler_core.times.instants import DAY, END_OF_TIME, MINUTE
from scheduler_core.times.zones import UTC_ZONE, Zone

_EVERY_DAY = CycleDays(0, 1)


@dataclass(eq=False, slots=True)
class SameDays:
    """The triggers that have these days, each on its own zone's clock, and the same conditions."""

    days: CycleDays | MonthDays
    gate: Gate | None
    bits: int = 0


@dataclass(slots=True)
class SameTime:
    """The triggers that have one time of day in one zone, and their indexes by their days."""

    bits: int = 0
    indexes: dict[SameDays, list[int]] = field(default_factory=lambda: defaultdict(list))


class Roster:
    """Members by their days and by their times of day. Bit n stands for `members[n]`.

    Attributes:
        same_days: One for each pattern of days, and each gate that goes with it.
        same_time: By zone, and then by the minute of the day.
    """

    def __init__(self, members: list[Member]) -> None:
        self.members = members
        self.same_time: dict[Zone, dict[int, SameTime]] = defaultdict(lambda: defaultdict(SameTime))
        self._by_pattern: dict[Hashable, SameDays] = {}
        self._gates: dict[tuple[str, Zone], Gate] = {}
        self._listed_from = [self._list(index, member) for index, member in enumerate(members)]
        self.same_days = list(self._by_pattern.values())

    def unlisted(self, since: int) -> set[int]:
        """The indexes of those whose runs from `since` on are not just their days and times."""
        return {index for index, at in enumerate(self._listed_from) if at > since}

    def _list(self, index: int, member: Member) -> int:
        """Put a member under its days and times. Returns the instant from which those hold."""
        ticks = member.ticks
        if member.settled_at == END_OF_TIME:
            return END_OF_TIME
        slots: Iterable[int]
        if isinstance(ticks, Elapsed):
            if DAY % ticks.step or member.trigger.conditions:
                return END_OF_TIME
            zone, slots = UTC_ZONE, range(ticks.anchor % ticks.step, DAY, ticks.step)
            days: CycleDays | MonthDays = _EVERY_DAY
        else:
            zone, slots, days = ticks.zone, ticks.slots, ticks.days
        gate = None
        if conditions := member.trigger.conditions:
            gate = self._gates.setdefault(
                (repr(conditions.expressions), zone), Gate(conditions, zone)
            )
            gate.indexes.append(index)
            gate.slots.update(slots)
        if not (same_days := self._by_pattern.get((days.pattern, gate))):
            same_days = self._by_pattern[days.pattern, gate] = SameDays(days, gate)
        bit, by_minute = 1 << index, self.same_time[zone]
        same_days.bits |= bit
        for slot in slots:
            same_time = by_minute[slot // MINUTE]
            same_time.bits |= bit
            same_time.indexes[same_days].append(index)
        return member.settled_at


def bits_of(indexes: Iterable[int]) -> int:
    """The set that has these distinct positions."""
    return sum([1 << index for index in indexes])


def indexes_of(bits: int) -> Iterator[int]:
    """The positions of the bits that are set, from the highest."""
    while bits:
        yield (index := bits.bit_length() - 1)
        bits ^= 1 << index
