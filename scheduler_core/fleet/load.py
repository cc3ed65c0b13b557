"""The coming week's runs, added up minute by minute without being listed."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import chain, compress, count
from operator import add
from struct import unpack
from typing import NamedTuple

from scheduler_core.fleet.member import Known, Member
from scheduler_core.fleet.week_times import Times, WeekTimes
from scheduler_core.times.instants import DAY, HOUR, MINUTE, WEEK, weekday
from scheduler_core.times.zones import Zone

MINUTES_IN_DAY = DAY // MINUTE
MINUTES_IN_WEEK = WEEK // MINUTE
_MOST_SPARSE = 24  # Slots in a day. More are quicker to add as a whole day at once.
_AT_MOST_ONE = bytes([0, *[1] * 255])


class Lane(NamedTuple):
    """Triggers that start in just the same minutes of the coming day."""

    minutes: tuple[int, ...]
    runs: int  # Of each trigger.
    members: list[Member]
    is_exact: bool = True  # If not, `minutes` are all those of the hours that they start in.


class Load:
    """The members' runs in each minute of the coming week.

    Minutes are numbered from `start`, the first whole minute after the instant `now`.
    """

    def __init__(self, members: Iterable[Member], now: int) -> None:
        self.start = (now // MINUTE + 1) * MINUTE
        self._week = WeekTimes(self.start)
        self._runs_by_minute: dict[int, list[tuple[bytes, list[Member]]]] = {}
        self._run_counts: dict[Member, int] = {}
        self.times = {member: self._week.of(member) for member in members if member.known}
        self._exact = {m: t for m, t in self.times.items() if m.known is Known.TO_THE_MINUTE}
        self._by_minute = cache(_by_minute)
        self._packed = cache(_packed)

    @cached_property
    def constant(self) -> list[Member]:
        """The members that run every minute or faster."""
        return [member for member, times in self.times.items() if times and member.is_constant]

    @cached_property
    def runs(self) -> list[int]:
        """The runs in each minute."""
        return list(map(add, self._varying_runs, self._constant_runs))

    @cached_property
    def pictured(self) -> list[int]:
        """As `runs`, less the constant ones, as one would flatten a picture of hundreds."""
        return self._varying_runs if any(self._varying_runs) else self.runs

    @cached_property
    def starters(self) -> list[int]:
        """How many members start in each minute, of those whose minutes are known."""
        return list(map(add, self._varying_starters, self.constant_starters))

    @cached_property
    def constant_starters(self) -> list[int]:
        """As `starters`, for the constant ones alone."""
        return self.starters_among(self.constant)

    @cached_property
    def _constant_runs(self) -> list[int]:
        return self._added(self.times[member] for member in self.constant)

    @cached_property
    def _varying_starters(self) -> list[int]:
        return self.starters_among(member for member in self.times if not member.is_constant)

    @cached_property
    def _varying_runs(self) -> list[int]:
        # None of these runs twice in a minute, so those that are starters are already counted.
        vague = (t for m, t in self.times.items() if m not in self._exact and not m.is_constant)
        return list(map(add, self._varying_starters, self._added(vague)))

    @cached_property
    def _days(self) -> dict[int, list[tuple[Sequence[int], Member]]]:
        """The slots of the members whose minutes are known, by the minute that their day begins."""
        days = defaultdict(list)
        for member, times in self._exact.items():
            for first, slots in times:
                days[first].append((slots, member))
        return days

    def _added(self, weeks: Iterable[Times], *, once_a_minute: bool = False) -> list[int]:
        """The runs in each minute of the week or, with `once_a_minute`, the triggers that start."""
        sparse = [0] * MINUTES_IN_WEEK
        dense: dict[int, int] = defaultdict(int)
        for (first, slots), alike in Counter(chain.from_iterable(weeks)).items():
            if len(slots) > _MOST_SPARSE:
                runs = self._by_minute(slots)
                dense[first] += alike * self._packed(runs, once_a_minute)
                continue
            last = None
            for slot in slots:
                if (minute := first + slot // MINUTE) != last or not once_a_minute:
                    sparse[last := minute] += alike
        # The first day began before the week did, and has no runs in the part that is shifted out.
        week = sum(
            day << 32 * first if first > 0 else day >> -32 * first for first, day in dense.items()
        )
        unpacked = unpack(f"<{MINUTES_IN_WEEK}I", week.to_bytes(4 * MINUTES_IN_WEEK, "little"))
        return list(map(add, sparse, unpacked))

    def instant(self, minute: int) -> int:
        """When the minute with this number begins."""
        return self.start + minute * MINUTE

    def runs_of(self, member: Member) -> int:
        """How many runs a member has in the week."""
        if (runs := self._run_counts.get(member)) is None:
            runs = self._run_counts[member] = sum([len(slots) for _, slots in self.times[member]])
        return runs

    def minutes_of(self, member: Member) -> list[int]:
        """The numbers of the minutes in which a member starts a run. It need not be in the load."""
        times = self.times[member] if member in self.times else self._week.of(member)
        return [m for first, slots in times for m in self._minutes(first, slots)]

    def _minutes(self, first: int, slots: Sequence[int]) -> Iterable[int]:
        if len(slots) > MINUTES_IN_DAY:
            return compress(count(first), self._by_minute(slots))
        if isinstance(slots, range) and slots.step % MINUTE == 0 and slots:
            return range(
                first + slots[0] // MINUTE, first + slots[-1] // MINUTE + 1, slots.step // MINUTE
            )
        return dict.fromkeys([first + slot // MINUTE for slot in slots])

    def hours(self, zone: Zone, minutes: int = MINUTES_IN_WEEK) -> list[range]:
        """The week's first `minutes` minutes, as one range for each hour of the zone's clock."""
        spans: list[range] = []
        first = 0
        while first < minutes:
            left = (HOUR - zone.wall(self.instant(first)) % HOUR) // MINUTE
            spans.append(range(first, min(first + left, minutes)))
            first += left
        return spans

    def by_weekday_and_hour(self, runs: list[int], zone: Zone) -> list[list[int]]:
        """Runs for each weekday, from Sunday, and each hour of the zone's clock."""
        grid = [[0] * 24 for _ in range(7)]
        for minutes in self.hours(zone):
            day, second = divmod(zone.wall(self.instant(minutes.start)), DAY)
            grid[weekday(day)][second // HOUR] += sum(runs[minutes.start : minutes.stop])
        return grid

    def starting_in(self, minute: int) -> list[Member]:
        """The members that start in a minute, with those that run least often first."""
        starting = [
            member
            for first in self._days
            if first <= minute < first + MINUTES_IN_DAY
            for runs, members in self._day_by_minute(first)
            if runs[minute - first]
            for member in members
        ]
        return sorted(starting, key=self.runs_of)

    def _day_by_minute(self, first: int) -> list[tuple[bytes, list[Member]]]:
        """For the day that begins at a minute: the runs in each of its minutes, and whose."""
        if first not in self._runs_by_minute:
            alike = defaultdict(list)
            for slots, member in self._days[first]:
                alike[slots].append(member)
            self._runs_by_minute[first] = [(self._by_minute(s), who) for s, who in alike.items()]
        return self._runs_by_minute[first]

    def starters_among(self, members: Iterable[Member]) -> list[int]:
        """How many of these members start in each minute, of those whose minutes are known."""
        exact = filter(None, map(self._exact.get, members))
        return self._added(exact, once_a_minute=True)

    def lanes(self) -> list[Lane]:
        """The coming day, in order of first run. Those that run more than hourly come last."""
        alike: dict[Times, list[Member]] = defaultdict(list)
        for member, times in self._exact.items():
            alike[tuple([day for day in times if day[0] < MINUTES_IN_DAY])].append(member)
        lanes: dict[tuple[tuple[int, ...], int], list[Member]] = defaultdict(list)
        for times, members in alike.items():
            minutes: list[int] = []
            runs = 0
            for first, slots in times:
                today = slots[: bisect_left(slots, DAY - first * MINUTE)]
                minutes += self._minutes(first, today)
                runs += len(today)
            if runs:
                lanes[tuple(minutes), runs] += members
        exact = [Lane(minutes, runs, members) for (minutes, runs), members in lanes.items()]
        return sorted(
            [*exact, *self._hour_lanes()], key=lambda lane: (max(lane.runs, 24), lane.minutes)
        )

    def _hour_lanes(self) -> list[Lane]:
        """For triggers that name their hours, and leave the minute to the deployment."""
        lanes: dict[tuple[int, ...], list[Member]] = defaultdict(list)
        for member in self.times:
            if member.known is Known.TO_THE_HOUR and member.trigger.schedule.hours:
                wall = member.trigger.zone.wall
                today = (m for m in self.minutes_of(member) if m < MINUTES_IN_DAY)
                if hours := tuple(m - wall(self.instant(m)) % HOUR // MINUTE for m in today):
                    lanes[hours].append(member)
        return [
            Lane(
                tuple(m for at in hours for m in range(max(at, 0), min(at + 60, MINUTES_IN_DAY))),
                len(hours),
                members,
                is_exact=False,
            )
            for hours, members in lanes.items()
        ]


def _by_minute(slots: Sequence[int]) -> bytes:
    """The runs in each minute of a day, which are 60 at most."""
    counts = bytearray(MINUTES_IN_DAY)
    if isinstance(slots, range) and slots.step < MINUTE and slots:
        # The runs in a minute follow from the second at which the first of them falls.
        first, last, step = slots[0] // MINUTE, slots[-1] // MINUTE, slots.step
        cycle = bytes(len(range((slots[0] - m * MINUTE) % step, MINUTE, step)) for m in range(step))
        counts[first:last] = (cycle * MINUTES_IN_DAY)[first:last]
        for edge in (first, last):
            counts[edge] = bisect_left(slots, (edge + 1) * MINUTE) - bisect_left(
                slots, edge * MINUTE
            )
    else:
        for slot in slots:
            counts[slot // MINUTE] += 1
    return bytes(counts)


def _packed(by_minute: bytes, once_a_minute: bool) -> int:
    """A day as one long int of four bytes a minute, so that days can be added at once."""
    wide = bytearray(4 * MINUTES_IN_DAY)
    wide[::4] = by_minute.translate(_AT_MOST_ONE) if once_a_minute else by_minute
    return int.from_bytes(wide, "little")
