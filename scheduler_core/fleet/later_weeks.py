"""How crowded each minute is in the weeks after clock changes.

There are many such weeks, and only their counts are needed. So triggers with the same days, or
with the same step, are added up once and then counted as one.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from scheduler_core.fleet.change_nights import Night
from scheduler_core.fleet.load import MINUTES_IN_WEEK, Load
from scheduler_core.fleet.member import Known, Member
from scheduler_core.fleet.timetable import DAYS_COMPARED
from scheduler_core.fleet.week_times import plain_midnights
from scheduler_core.ticks.sequences import Calendar
from scheduler_core.times.instants import DAY, MINUTE, WEEK


class LaterWeek(NamedTuple):
    """The part of a Load that staggering reads."""

    starters: list[int]
    load: Load  # Of only those members that had to be counted one by one.

    def minutes_of(self, member: Member) -> list[int]:
        """The numbers of the minutes in which a member starts a run."""
        return self.load.minutes_of(member)


class _SameDays(NamedTuple):
    """Members with the days of `ticks`, and how many start in each minute of such a day."""

    ticks: Calendar
    members: list[Member]
    by_minute: Counter[int]


def weeks_after(nights: Sequence[Night], members: Sequence[Member]) -> list[LaterWeek]:
    """The weeks that cover the time after each clock change in which collisions are looked for."""
    starts: list[int] = []
    covered = 0
    for night in nights:
        covered = max(covered, night.at)
        while covered < night.at + DAYS_COMPARED * DAY:
            starts.append(covered)
            covered += WEEK
    return list(map(_Census(members, starts[0]).week, starts)) if starts else []


class _Census:
    """Members added up by their runs from the instant `since` on."""

    def __init__(self, members: Sequence[Member], since: int) -> None:
        self._calendars: dict[Hashable, _SameDays] = {}
        self._steady: dict[tuple[int, int], int] = defaultdict(int)  # By step and phase.
        self._others: list[Member] = []
        for member in members:
            ticks = member.ticks
            if member.known is not Known.TO_THE_MINUTE or not member.is_plain_from(since):
                self._others.append(member)
            elif isinstance(ticks, Calendar):
                key = ticks.zone, ticks.days.pattern
                same = self._calendars.setdefault(key, _SameDays(ticks, [], Counter()))
                same.members.append(member)
                same.by_minute.update([slot // MINUTE for slot in ticks.slots])
            elif member.is_constant or ticks.step % MINUTE == 0:
                step = max(ticks.step // MINUTE, 1)
                self._steady[step, ticks.anchor // MINUTE % step] += 1
            else:
                self._others.append(member)

    def week(self, start: int) -> LaterWeek:
        """The week from the instant `start`, which is a whole minute."""
        starters, others = [0] * MINUTES_IN_WEEK, list(self._others)
        for ticks, members, by_minute in self._calendars.values():
            if (midnights := plain_midnights(ticks, start)) is None:
                others += members
                continue
            for first in midnights:
                for minute, alike in by_minute.items():
                    if 0 <= first + minute < MINUTES_IN_WEEK:
                        starters[first + minute] += alike
        for (step, phase), alike in self._steady.items():
            minutes = slice((phase - start // MINUTE) % step, None, step)
            starters[minutes] = [count + alike for count in starters[minutes]]
        load = Load(others, start - 1)
        return LaterWeek([a + b for a, b in zip(starters, load.starters, strict=True)], load)
