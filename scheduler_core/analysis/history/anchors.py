"""Learning from a history what a trigger with no start time counts from."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from statistics import median_low
from typing import NamedTuple

from scheduler_core.analysis.history.model import JITTER, ON_TIME, CannotExplain, Record
from scheduler_core.analysis.history.ticks import error_from, spread
from scheduler_core.ticks.schedule import SECONDS_IN, Frequency
from scheduler_core.ticks.sequences import Anchor
from scheduler_core.times.instants import DAY, HOUR, MINUTE, add_months
from scheduler_core.times.zones import UTC_ZONE
from scheduler_core.triggers.model import Trigger

MOST_VERSIONS = 500
_CANDIDATES = 9
_SAMPLE = 24
_CONFIRMING = 3  # So many runs in a row on a new anchor show a deployment that no version marks.
_LEAP_CYCLE = 48  # Months, after which each month is as long again.


class Era(NamedTuple):
    """The records of one deployment, with the trigger anchored as they show."""

    trigger: Trigger
    records: Sequence[Record]
    deployment: Record | None = None  # The run on deployment, which is not among `records`.

    @property
    def begins(self) -> int:
        return (self.deployment or self.records[0]).meant


def eras_of(
    trigger: Trigger, records: list[Record], *, drifts: bool, lacks_seconds: bool
) -> list[Era]:
    """Split a history at each deployment, and learn each part's anchor.

    Args:
        trigger: The trigger. With a start time, deployments do not move it, and there is one era.
        records: Its records, oldest first, without resubmissions.
        drifts: Whether the runs drift, so that only the first of each era is on its anchor.
        lacks_seconds: Whether the times are cut to the minute.

    Raises:
        CannotExplain: The history has more than MOST_VERSIONS versions.
    """
    if trigger.start:
        return [Era(trigger, records)]
    parts = [list(part) for _, part in groupby(records, attrgetter("version"))]
    if len(parts) > MOST_VERSIONS:
        raise CannotExplain(f"The history is over the limit of {MOST_VERSIONS} versions.")
    if not records[0].version and len(parts) == 1 and not drifts:
        parts = _split_where_moved(trigger, records)
    eras: list[Era] = []
    for part in parts:
        times = [record.meant for record in part]
        learnt = learn(trigger, times[:1] if drifts else times)
        before = eras[-1].trigger if eras else None
        if _opens_with_deployment(learnt, trigger, part, before, lacks_seconds=lacks_seconds):
            eras.append(Era(learnt, part[1:], part[0]))
        else:
            eras.append(Era(learnt, part))
    return eras


def learn(trigger: Trigger, times: Sequence[int]) -> Trigger:
    """The trigger with the anchor that puts most of these sorted runs on its ticks."""
    sample = spread(times, _SAMPLE)

    def tried(tick: int) -> tuple[int, int, int, list[int]]:
        errors = _errors(_through(trigger, tick, times[0]), sample)
        return -len(errors), sum(map(abs, errors)), tick, errors

    best = tried(times[0])
    # A run that is a second early or late can be in another minute than its tick.
    for tick in (time + slip for time in spread(times, _CANDIDATES) for slip in (0, 2, -3)):
        if len(best[3]) == len(sample) and best[1] <= JITTER * len(sample):
            break
        best = min(best, tried(tick))
    *_, tick, errors = best
    if errors and (usual := median_low(errors)):
        centred = tried(tick + usual)
        tick = centred[2] if centred[:2] <= best[:2] else tick
    return _through(trigger, tick, times[0])


def started_before(trigger: Trigger, instant: int) -> Trigger:
    """A trigger with its start time moved back by whole periods, to before an instant."""
    return _through(trigger, trigger.anchor(instant).instant + trigger.delay, instant)


def _through(trigger: Trigger, run: int, since: int) -> Trigger:
    """The trigger as if deployed at the instant `run`, but whole periods before `since`."""
    tick, back = run - trigger.delay, run - since
    if step := trigger.step:
        return _anchored(trigger, tick - (back // step + 2) * step)
    clock = trigger.zone if trigger.follows_wall_clock else UTC_ZONE
    wall = clock.wall(tick)
    periods = back // (trigger.interval * SECONDS_IN.get(trigger.frequency, 28 * DAY)) + 2
    while True:
        if trigger.frequency in (Frequency.DAY, Frequency.WEEK):
            earlier = wall - periods * trigger.interval * SECONDS_IN[trigger.frequency]
        else:
            cycles = periods if trigger.frequency is Frequency.YEAR else periods // _LEAP_CYCLE + 1
            earlier = add_months(wall, -cycles * _LEAP_CYCLE * trigger.interval)
        if not clock.skips(earlier):
            return _anchored(trigger, clock.instant(earlier))
        periods += 1 if trigger.frequency in SECONDS_IN else _LEAP_CYCLE


def _anchored(trigger: Trigger, instant: int) -> Trigger:
    return replace(trigger, start=Anchor.at(trigger.zone, instant))


def _errors(anchored: Trigger, times: Sequence[int], within: int = ON_TIME) -> list[int]:
    """How far each run is from its tick, leaving out those that are near none."""
    ticks = anchored.recurrence(times[0])
    return [error for time in times if (error := error_from(ticks, time, within)) is not None]


def _tolerance(trigger: Trigger) -> int:
    """How near a tick a run must be to count as evidence. With short steps, any run is near one."""
    return JITTER if 0 < trigger.step <= 10 * MINUTE else ON_TIME


def _opens_with_deployment(
    learnt: Trigger,
    trigger: Trigger,
    records: list[Record],
    before: Trigger | None,
    *,
    lacks_seconds: bool,
) -> bool:
    if not trigger.runs_on_deployment:
        return False
    first, within = [records[0].meant], _tolerance(trigger)
    is_on_tick = bool(_errors(learnt, first, within)) or _is_second_pass(learnt, first[0])
    if before:  # Without a schedule the deployment is itself a tick, but not of the old anchor.
        return not (is_on_tick and _errors(before, first, within))
    if is_on_tick or len(records) == 1:
        return False
    rest = [record.meant for record in spread(records[1:], _SAMPLE)]
    # Soon after a tick it may just be late, unless the later runs have its very second.
    may_be_late = records[0].scheduled is None and _errors(
        learnt, [first[0] - HOUR // 2], HOUR // 2
    )
    if may_be_late and lacks_seconds and not trigger.unknown.minute:
        return False
    within = JITTER if may_be_late else ON_TIME
    from_first = _errors(_through(trigger, first[0], first[0]), rest, within)
    return len(from_first) >= max(len(_errors(learnt, rest, within)), len(rest) / 2)


def _is_second_pass(anchored: Trigger, time: int) -> bool:
    """Whether a run is on time for the second pass of a tick in a repeated hour."""
    change = anchored.zone.next_change(time - 2 * HOUR)
    is_repeated = change.at - ON_TIME <= time < change.at - change.jump
    return is_repeated and bool(_errors(anchored, [time + change.jump]))


def _split_where_moved(trigger: Trigger, records: list[Record]) -> list[list[Record]]:
    """Cut a history without versions wherever its runs move to a new anchor and stay there."""
    times, within = [record.meant for record in records], _tolerance(trigger)
    sample = [*spread(times, _SAMPLE), *times[-_CONFIRMING:]]
    if len(_errors(learn(trigger, times), sample, within)) == len(sample):
        return [records]
    current, cuts, strays = learn(trigger, times[: 2 * _CONFIRMING - 1]), [0], 0
    ticks, tries = current.recurrence(times[0]), MOST_VERSIONS
    for index, time in enumerate(times):
        strays = 0 if error_from(ticks, time, within) is not None else strays + 1
        if strays <= _CONFIRMING or (first := index - _CONFIRMING) - cuts[-1] < 2:
            continue
        moved = _through(trigger, times[first], times[first])
        is_confirmed = len(_errors(moved, times[first + 1 : index + 1], JITTER)) == _CONFIRMING
        # A move of just an hour is another zone's clock change.
        if is_confirmed and not _errors(current, [time - HOUR, time + HOUR], JITTER):
            # If no runs agreed on an anchor before, they were only late, and nothing has moved.
            before = spread(times[cuts[-1] : first], _SAMPLE)
            as_now = _errors(_through(trigger, times[first], before[0]), before, JITTER)
            if len(_errors(current, before, JITTER)) > max(len(as_now), 1):
                cuts.append(first)
            current, ticks, strays = moved, moved.recurrence(time), 0
        if not (tries := tries - 1):
            break
    return [records[first:end] for first, end in zip(cuts, [*cuts[1:], None], strict=True)]
