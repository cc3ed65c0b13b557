"""The groups of triggers that start in the same minutes."""

from collections.abc import Sequence
from typing import NamedTuple

from scheduler_core.fleet.load import Load
from scheduler_core.fleet.member import Member
from scheduler_core.times.instants import DAY, weekday
from scheduler_core.times.zones import Zone

_BUSIEST = 6
_SAME_CROWD = 2 / 3  # A minute with this share of its triggers from a crowd is that crowd again.


class Crowd(NamedTuple):
    """The triggers that start together in the minute from the instant `at`."""

    at: int
    members: list[Member]
    weekdays: list[int]  # The days on which this time of day is as crowded.
    again: dict[int, int]  # Its other times of day, as slots, each with its minute of the week.


def busiest(load: Load, zone: Zone, among: Sequence[Member] | None = None) -> list[Crowd]:
    """Find the largest crowds. One that gathers several times a day counts once.

    Args:
        load: The coming week's runs.
        zone: The clock that tells times of day apart.
        among: Look only at the minutes in which one of these members starts.

    Returns:
        Up to six crowds, largest first, each in its busiest minute.
    """
    starters = load.starters
    wanted = starters if among is None else load.starters_among(among)
    # Triggers that start in every minute make no minute busier than another.
    least = max(min(starters), 1)
    crowded = [minute for minute, count in enumerate(starters) if count > least and wanted[minute]]
    peaks: dict[int, tuple[int, set[int]]] = {}  # By time of day, most crowded first.
    for minute in sorted(crowded, key=starters.__getitem__, reverse=True):
        day, time = divmod(zone.wall(load.instant(minute)), DAY)
        peak, days = peaks.setdefault(time, (minute, set()))
        if starters[peak] == starters[minute]:
            days.add(weekday(day))

    steady = load.constant_starters
    crowds: list[Crowd] = []
    while peaks and len(crowds) < _BUSIEST:
        minute, days = peaks.pop(next(iter(peaks)))
        members = load.starting_in(minute)
        present = load.starters_among(each for each in members if not each.is_constant)
        again = {
            time: other
            for time, (other, _) in sorted(peaks.items())
            if present[other] >= _SAME_CROWD * (starters[other] - steady[other])
        }
        peaks = {time: peak for time, peak in peaks.items() if time not in again}
        crowds.append(Crowd(load.instant(minute), members, sorted(days), again))
    return crowds
