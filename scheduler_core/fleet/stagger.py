"""Spreads crowded minutes out, by starting some triggers a few minutes later."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from math import gcd
from operator import le
from typing import NamedTuple

from scheduler_core.analysis.comparison import first_differing_run
from scheduler_core.certain_days import keep_rules, rules_of
from scheduler_core.checks.run import examine
from scheduler_core.conditions import SearchLimit
from scheduler_core.conditions.search.budget import STEPS_A_WORKFLOW, current_budget, turn
from scheduler_core.fleet.later_weeks import LaterWeek
from scheduler_core.fleet.load import MINUTES_IN_WEEK, Load
from scheduler_core.fleet.member import Known, Member
from scheduler_core.ticks.batches import Batch
from scheduler_core.ticks.sequences import Elapsed
from scheduler_core.times.instants import DAY, HOUR, MINUTE, to_datetime
from scheduler_core.triggers.model import Trigger
from scheduler_core.triggers.source import start_changes, with_recurrence

LONGEST_DELAY = 30  # Minutes.
MOST_MOVES = 500  # In one proposal.
_DAYS_COMPARED = 400
_DELAYS_TRIED = 3
_FEWEST_SLICED = 8  # Minutes in a week.
_STEPS_A_DELAY = 3 * STEPS_A_WORKFLOW  # It checks the trigger twice, and compares its runs.

# A week's count of triggers in each minute, and the minutes in which one trigger starts.
_Place = tuple[list[int], Sequence[int]]


class Move(NamedTuple):
    """A member, its delay in minutes, and its trigger with that delay."""

    member: Member
    minutes: int
    trigger: Trigger


class Proposal(NamedTuple):
    moves: list[Move]
    starters: list[list[int]]  # For each week, as Load.starters, once the moves are made.


def propose(
    weeks: Sequence[Load | LaterWeek],
    candidates: Iterable[Member],
    longest: int,
    editable: Callable[[Member], Member] = lambda member: member,
) -> Proposal:
    """Choose a delay for each candidate in turn, so that fewer triggers start together.

    Args:
        weeks: The runs of all triggers in the coming week, and in those after clock changes.
        candidates: The triggers that may be moved.
        longest: The longest delay allowed, in minutes.
        editable: Gives a candidate with its trigger's JSON, which it may have been made without.

    Returns:
        The moves. Each is the shortest delay that reaches the least crowded minutes, and is in no
        week more crowded than before.
    """
    starters = [list(week.starters) for week in weeks]
    moves: list[Move] = []
    for member in candidates:
        if len(moves) == MOST_MOVES:
            break
        if not (room := min(longest, _room(member))):
            continue
        places = [
            (counts, _as_range_if_even(minutes))
            for counts, week in zip(starters, weeks, strict=True)
            if (minutes := week.minutes_of(member))
        ]
        _count(places, 0, -1)
        taken = 0
        for delay in _better_delays(places, room)[:_DELAYS_TRIED]:
            if trigger := delayed(editable(member), delay):
                moves.append(Move(member, taken := delay, trigger))
                break
        _count(places, taken, +1)
    return Proposal(moves, starters)


def _as_range_if_even(minutes: list[int]) -> Sequence[int]:
    """A frequent trigger's minutes as a range, which picks its counts out as one slice."""
    if len(minutes) < _FEWEST_SLICED:
        return minutes
    even = range(minutes[0], minutes[-1] + 1, minutes[1] - minutes[0])
    return even if len(even) == len(minutes) and list(even) == minutes else minutes


def _count(places: list[_Place], delay: int, change: int) -> None:
    """Add a trigger to its minutes, so much later, or take it out."""
    for starters, minutes in places:
        left = minutes
        if isinstance(minutes, range):
            within = slice(minutes.start + delay, minutes.stop + delay, minutes.step)
            starters[within] = changed = [count + change for count in starters[within]]
            left = minutes[len(changed) :]
        for minute in left:
            # Past a week's end, its first minutes stand in for the next week's.
            starters[minute + delay - MINUTES_IN_WEEK] += change


def _better_delays(places: list[_Place], room: int) -> list[int]:
    """The delays that give less company in the worst week and more in none, best first."""
    weekly = [_company(starters, minutes, room) for starters, minutes in places]
    company = list(zip(*weekly, strict=True))  # For each delay, in each week.
    better = [
        delay
        for delay, others in enumerate(company)
        if max(others) < max(company[0]) and all(map(le, others, company[0]))
    ]
    return sorted(better, key=lambda delay: (max(company[delay]), sum(company[delay])))


def _company(starters: list[int], minutes: Sequence[int], room: int) -> list[int]:
    """For each delay up to `room`, the most triggers that start in any of the delayed minutes."""
    if minutes[-1] + room >= MINUTES_IN_WEEK:
        starters = starters + starters[:room]
    if isinstance(minutes, range):
        start, stop, step = minutes.start, minutes.stop, minutes.step
        return [max(starters[start + delay : stop + delay : step]) for delay in range(room + 1)]
    later = [starters[minute : minute + room + 1] for minute in minutes]
    return list(map(max, zip(*later, strict=True)))


@turn(_STEPS_A_DELAY)
def delayed(member: Member, minutes: int) -> Trigger | None:
    """The trigger with every run so much later, or None if anything else would change."""
    if not 0 < minutes <= min(LONGEST_DELAY, _room(member)):
        return None
    trigger, now = member.trigger, to_datetime(member.now)
    restored = rules_of(trigger)
    if restored and (restored.rules.window or restored.rules.times or restored.rules.day_times):
        return None  # Their owner chose those very minutes.
    wall = trigger.anchor(member.now).wall
    if trigger.schedule:
        filled = trigger.schedule.filled(trigger.frequency, wall)
        changes = {"schedule": {"minutes": [minute + minutes for minute in filled.minutes]}}
    else:
        changes = start_changes(trigger, wall + minutes * MINUTE)
    source = with_recurrence(trigger.source, changes)
    moved, findings = examine(keep_rules(trigger.source, source, now), now)
    if moved is None or not _is_only_later(trigger, moved, minutes * MINUTE, member.now):
        return None
    brought = {finding.code for finding in findings}
    if brought and brought - {finding.code for finding in examine(trigger.source, now)[1]}:
        return None
    return None if current_budget().is_cut else moved


def _room(member: Member) -> int:
    """The longest delay, in minutes, that takes no run into the next hour or the next step."""
    trigger = member.trigger
    if (
        member.known is not Known.TO_THE_MINUTE
        or not trigger.kind.recurs
        or trigger.kind.catches_up  # A window's start decides which data it covers.
        or member.searches_stopped_at
        or trigger.count is not None
        or trigger.end is not None
        or (trigger.conditions and trigger.conditions.unread)
    ):
        return 0
    if trigger.schedule.minutes:
        return 59 - max(trigger.schedule.minutes)
    if trigger.start is None:
        return 0
    cycle = gcd(member.ticks.step, HOUR) if isinstance(member.ticks, Elapsed) else HOUR
    return (cycle - 1 - trigger.start.wall % cycle) // MINUTE


def _is_only_later(old: Trigger, new: Trigger, delay: int, now: int) -> bool:
    """Whether the new runs are exactly the old ones, each `delay` seconds later."""
    deployed_at, since = to_datetime(now), now + 1
    until = max(since, old.anchor(now).instant) + _DAYS_COMPARED * DAY
    later = cache(partial(_later_by, delay))
    expected = (
        Batch(batch.day, batch.base, later(batch.slots))
        for batch in old.batches(deployed_at, since, until)
    )
    actual = new.batches(deployed_at, since + delay, until + delay)
    try:
        return first_differing_run(expected, actual) is None
    except SearchLimit:
        return False


def _later_by(delay: int, slots: Sequence[int]) -> Sequence[int]:
    if isinstance(slots, range):
        return range(slots.start + delay, slots.stop + delay, slots.step)
    return tuple(slot + delay for slot in slots)
