"""What one clock change does to the runs that a calendar trigger asks for.

A schedule pairs every hour with every minute, and conditions then drop the slots that nobody
wanted. "At 02:30 and 09:00" so has a slot at 02:00. When 02:00 to 03:00 is skipped, that slot is
the one that Azure starts late, at 03:00, and it takes the place of the 02:30 run.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from scheduler_core.ticks.batches import Batch
from scheduler_core.ticks.sequences import Calendar
from scheduler_core.times.instants import DAY, WEEK
from scheduler_core.times.zones import ClockChange

if TYPE_CHECKING:
    from scheduler_core.conditions.model import Conditions


class Effect(NamedTuple):
    """What a clock change does to the runs that were asked for. All times are wall times."""

    change: ClockChange
    walls: list[int]  # The runs in skipped or repeated time. Never empty.
    late: tuple[int, int] | None  # The skipped run that starts late, and when it starts.
    lost: list[int]  # The runs that do not start at all.
    merged: bool  # Whether the late run lands on another run, so that the two are one.


def effect_of(
    ticks: Calendar, change: ClockChange, conditions: "Conditions | None", delay: int = 0
) -> Effect | None:
    """Work out which runs a clock change moves, loses or repeats.

    Args:
        ticks: The trigger's slots.
        change: A change of its zone's clock.
        conditions: Its conditions. A slot that they would stop anyway is not asked for.
        delay: The seconds from a slot to its run, which is when the conditions are tested.

    Returns:
        The effect, or None if no run that was asked for is in skipped or repeated time.
    """

    def runs(wall: int) -> bool:
        return not conditions or conditions.failed(wall - change.before + delay) is None

    def is_asked_for(wall: int) -> bool:
        if not conditions:
            return True
        # No instant has a skipped time, so the time and the weekday are tested a week earlier.
        # The date is tested that night, before the jump if the jump would pass midnight.
        instant = wall - change.before
        that_night = instant if (wall + change.jump) // DAY == wall // DAY else change.at - 1
        return conditions.would_pass(time_at=instant + delay - WEEK, date_at=that_night + delay)

    slots = slots_between(ticks, change.start, change.end)
    if not (walls := list(filter(runs if change.jump < 0 else is_asked_for, slots))):
        return None
    if change.jump < 0:
        return Effect(change, walls, None, [], merged=False)
    # The first skipped slot starts late by the jump, and those that it passes do not start.
    reached = slots[0] + change.jump
    after_the_jump = list(filter(is_asked_for, slots_between(ticks, change.end, reached + 1)))
    passed = walls + [wall for wall in after_the_jump if wall != reached]
    if not runs(slots[0]):
        return Effect(change, walls, None, passed, merged=False)
    return Effect(change, walls, (walls[0], reached), passed[1:], reached in after_the_jump)


def as_asked_for(
    batches: Iterable[Batch], ticks: Calendar, conditions: "Conditions"
) -> Iterator[Batch]:
    """The batches, with each late run's `jump` measured from the run that it stands for."""
    for batch in batches:
        if batch.jump <= 0:
            yield batch
            continue
        reached = batch.day * DAY + batch.slots[0]
        change = ticks.zone.next_change(batch.first - batch.jump)
        effect = effect_of(ticks, change, conditions)
        if effect and effect.late:
            yield batch._replace(jump=reached - effect.late[0])
        elif slots_between(ticks, reached, reached + 1):
            yield batch._replace(jump=0)  # It is the run of the slot that it landed on.
        else:
            yield batch


def slots_between(ticks: Calendar, start: int, end: int) -> list[int]:
    """The wall times from `start` up to `end` that are slots, even those that are skipped."""
    start = max(start, ticks.anchor.wall)
    walls: list[int] = []
    for day in range(start // DAY, (end - 1) // DAY + 1):
        midnight = day * DAY
        slots = ticks.slots[
            bisect_left(ticks.slots, start - midnight) : bisect_left(ticks.slots, end - midnight)
        ]
        if slots and next(ticks.days.since(day), None) == day:
            walls += (midnight + slot for slot in slots)
    return walls
