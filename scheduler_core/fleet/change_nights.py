"""The coming year's clock changes, and the runs that each one moves, merges, loses or repeats."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from scheduler_core.conditions import SearchLimit
from scheduler_core.conditions.search.budget import turn
from scheduler_core.fleet.member import Known, Member
from scheduler_core.ticks.sequences import Elapsed
from scheduler_core.times.formatting import format_duration, format_time
from scheduler_core.times.instants import DAY, HOUR, to_datetime
from scheduler_core.times.zones import ClockChange, Zone
from scheduler_core.triggers.clock_effects import Effect, slots_between
from scheduler_core.wording import listing

_DAYS_AHEAD = 366
_LONGEST_GAP = 35 * DAY


class Fate(StrEnum):
    """What a clock change does to a run, gravest first."""

    VANISHES = "vanishes"
    MERGES = "merges"
    MOVES = "moves"
    REPEATS = "repeats"  # Its time comes twice.
    SHIFTS = "shifts"  # It counts elapsed time, so its local times differ from then on.

    @property
    def plural(self) -> str:
        """The verb as it goes with several runs."""
        return _PLURALS[self]


_PLURALS = {
    Fate.VANISHES: "vanish",
    Fate.MERGES: "merge",
    Fate.MOVES: "move",
    Fate.REPEATS: "repeat",
    Fate.SHIFTS: "shift",
}


class Upset(NamedTuple):
    """One thing that a clock change does to one trigger, with a sentence about it."""

    member: Member
    fate: Fate
    detail: str  # Without its last full stop, so that a page can add to it.


@dataclass
class Night:
    """The zones whose clocks go the same way on one date."""

    day: int
    forward: bool
    changes: dict[Zone, ClockChange] = field(default_factory=dict)
    upsets: list[Upset] = field(default_factory=list)

    @property
    def at(self) -> int:
        return min(change.at for change in self.changes.values())


def nights(members: Iterable[Member], now: int) -> list[Night]:
    """The clock changes in the members' zones in the year from the instant `now`, in order."""
    in_zone = defaultdict(list)
    for member in members:
        in_zone[member.trigger.zone].append(member)
    found: dict[tuple[int, bool], Night] = {}
    for zone, neighbours in in_zone.items():
        for change in zone.changes(now, now + _DAYS_AHEAD * DAY):
            key = (change.start // DAY, change.jump > 0)
            night = found.setdefault(key, Night(*key))
            night.changes[zone] = change
            for member in neighbours:
                if member.trigger.conditions:
                    night.upsets += _upsets_within_budget(member, change)
                elif _may_upset(member, change):
                    night.upsets += _upsets(member, change)
    gravity = {fate: rank for rank, fate in enumerate(Fate)}
    for night in found.values():
        night.upsets.sort(key=lambda upset: gravity[upset.fate])
    return [found[key] for key in sorted(found)]


def _upsets_within_budget(member: Member, change: ClockChange) -> list[Upset]:
    """As `_upsets`. If the budget cuts them short there are none, and the member says so."""
    if not member.searches_stopped_at:
        with turn() as budget, suppress(SearchLimit):
            found = list(_upsets(member, change))
            if not budget.is_cut:
                return found
    member.searches_stopped_at.append(change.at)
    return []


def _may_upset(member: Member, change: ClockChange) -> bool:
    """A quick test that rules out most triggers, as they have no time of day near the change."""
    ticks = member.ticks
    if isinstance(ticks, Elapsed):
        return change.jump % ticks.step != 0
    if not member.trigger.kind.keeps_local_time:
        return True
    return bool(slots_between(ticks, change.start, change.end))


def _upsets(member: Member, change: ClockChange) -> Iterator[Upset]:
    # Where a whole hour is skipped or repeated, a run's minute makes no difference to its fate.
    whole_hours = change.start % HOUR == change.jump % HOUR == 0
    if member.known < (Known.TO_THE_HOUR if whole_hours else Known.TO_THE_MINUTE):
        return
    if member.trigger.follows_wall_clock:
        if effect := member.trigger.clock_effect(change, to_datetime(member.now)):
            yield from _on_the_night(member, effect)
    elif change.jump % (member.ticks.step if isinstance(member.ticks, Elapsed) else DAY):
        yield from _from_then_on(member, change)


def _on_the_night(member: Member, effect: Effect) -> Iterator[Upset]:
    if effect.change.jump < 0:
        detail = f"The clock reads {_times(member, effect.walls)} twice."
        yield Upset(member, Fate.REPEATS, f"{detail} It runs the first time only")
    if effect.late:
        meant, reached = (_times(member, [wall]) for wall in effect.late)
        if effect.merged:
            detail = f"The {meant} and {reached} runs become one, at {reached}"
            yield Upset(member, Fate.MERGES, detail)
        else:
            yield Upset(member, Fate.MOVES, f"The {meant} run starts at {reached}")
    if effect.lost:
        yield Upset(member, Fate.VANISHES, f"There is no run for {_times(member, effect.lost)}")


def _from_then_on(member: Member, change: ClockChange) -> Iterator[Upset]:
    start = member.trigger.start
    if start is None or start.instant >= change.at or not member.trigger.kind.has_frequency:
        return
    if (at := member.next_run(change.at, change.at + _LONGEST_GAP)) is not None:
        way = "later" if change.jump > 0 else "earlier"
        detail = (
            f"Its local times are {format_duration(abs(change.jump))} {way} from then on: "
            f"{format_time(at + change.after)}, not {format_time(at + change.before)}"
        )
        yield Upset(member, Fate.SHIFTS, detail)


def _times(member: Member, walls: list[int]) -> str:
    return listing(map(member.trigger.unknown.time, walls), most=3)
