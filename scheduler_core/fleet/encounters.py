"""The workflows that collide or change order after a clock change.

Each run's time is compared with the time it would have had if no clock had changed. A set of
triggers is held as the bits of an int, so whole sets are compared at once, and not pair by pair.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import reduce
from operator import attrgetter, or_
from typing import NamedTuple

from scheduler_core.fleet.change_nights import Night
from scheduler_core.fleet.meetings import Relation, meetings
from scheduler_core.fleet.member import Known, Member
from scheduler_core.fleet.roster import Roster, bits_of, indexes_of
from scheduler_core.fleet.timetable import Timetable
from scheduler_core.times.instants import MINUTE

MOST_RUNS_A_DAY = 12  # A trigger that runs more often would collide with everything.


class LeftOut(StrEnum):
    MINUTES_UNKNOWN = "their minutes are not known"
    SEARCH_STOPPED = "their conditions take too much work"
    TOO_OFTEN = f"they tick more than {MOST_RUNS_A_DAY} times a day"


class Party:
    """Some of the triggers. It can be counted, and its first few named, without listing it."""

    def __init__(self, bits: int, everyone: list[Member]) -> None:
        self._bits, self._everyone = bits, everyone

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __or__(self, other: "Party") -> "Party":
        return Party(self._bits | other._bits, other._everyone)

    def __iter__(self) -> Iterator[Member]:
        return map(self._everyone.__getitem__, indexes_of(self._bits))


class Encounter(NamedTuple):
    """From the instant `first_at`, `movers` run with, before or after `others`."""

    first_at: int
    movers: Party
    relation: Relation
    others: Party


class Comparison:
    """Compares some members with each other, after any clock change."""

    def __init__(self, members: Iterable[Member]) -> None:
        # Bits are read from the highest, so this keeps each Party in the members' order.
        self._everyone = [member for member in members if not why_left_out(member)][::-1]
        self._roster = Roster(self._everyone)

    def encounters(self, night: Night) -> list[Encounter]:
        """Find the members that collide or change order in the three weeks after `night`.

        Returns:
            The collisions and then the changes of order, each sorted by time.
        """
        everyone = self._everyone
        stopped = {index for index, member in enumerate(everyone) if member.searches_stopped_at}
        found = meetings(Timetable(self._roster, night, stopped))
        found.sort(key=attrgetter("mover"), reverse=True)
        found.sort(key=attrgetter("first"))
        alike: dict[tuple[int, Relation, int], list[int]] = defaultdict(list)
        for (minute, _, _), mover, relation, others in found:
            alike[minute, relation, others].append(mover)
        every = [
            Encounter(
                night.at + minute * MINUTE,
                Party(bits_of(movers), everyone),
                relation,
                Party(others, everyone),
            )
            for (minute, relation, others), movers in alike.items()
        ]
        return sorted(every, key=lambda one: one.relation is not Relation.WITH)

    def colliding_after(self, night: Night) -> Party:
        """The members on either side of a collision in the three weeks after `night`."""
        collisions = [one for one in self.encounters(night) if one.relation is Relation.WITH]
        return reduce(or_, (one.movers | one.others for one in collisions), Party(0, []))


def why_left_out(member: Member) -> LeftOut | None:
    """Why a Comparison leaves out a member, or all its runs. None if it does."""
    if member.known is not Known.TO_THE_MINUTE:
        return LeftOut.MINUTES_UNKNOWN
    if member.searches_stopped_at:
        return LeftOut.SEARCH_STOPPED
    return LeftOut.TOO_OFTEN if member.ticks_a_day > MOST_RUNS_A_DAY else None
