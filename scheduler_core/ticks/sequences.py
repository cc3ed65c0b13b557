"""The ticks that a recurrence names: one fixed sequence from its anchor on.

`Elapsed` counts seconds and `Calendar` follows a zone's clock. Both reach any date by arithmetic.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from functools import cached_property
from itertools import accumulate, repeat
from typing import Any, NamedTuple

from scheduler_core.records import record
from scheduler_core.ticks.batches import Batch, Run, instants_of, runs_at, runs_of, since_midnight
from scheduler_core.ticks.days import CycleDays, MonthDays
from scheduler_core.times.instants import DAY, END_OF_TIME, to_datetime, to_instant
from scheduler_core.times.zones import ClockChange, Zone

_new = tuple.__new__  # Builds a Batch in half the time, for the innermost loops.


class Anchor(NamedTuple):
    """The start time or, without one, the moment of deployment."""

    instant: int
    wall: int  # As written, even where the zone's clock skips it.

    @classmethod
    def at(cls, zone: Zone, instant: int) -> "Anchor":
        """The anchor for an instant, on a zone's clock."""
        return cls(instant, zone.wall(instant))


@record(frozen=True)
class Elapsed:
    """A tick every `step` seconds from the instant `anchor`, whatever the clocks do."""

    zone: Zone
    anchor: int
    step: int

    def count_before(self, instant: int) -> int:
        """How many ticks come before an instant."""
        return -((self.anchor - instant) // self.step) if instant > self.anchor else 0

    def before(self, tick: int) -> int:
        """The tick before this one, even if that is before the anchor."""
        return tick - self.step

    def runs(self, since: int) -> Iterator[Run]:
        """A run for each tick at or after the instant `since`."""
        anchor, step = self.anchor, self.step
        first = since + (anchor - since) % step if since > anchor else anchor
        steps = repeat(self._stride, (END_OF_TIME - first) // step)
        times: Iterator[Any] = accumulate(steps, initial=to_datetime(first))
        return runs_at(times)

    @cached_property
    def _stride(self) -> timedelta:
        return timedelta(0, self.step)

    def batches(self, since: int) -> Iterator[Batch]:
        """The ticks at or after the instant `since`, a day at a time."""
        step = self.step
        tick = self.anchor + self.count_before(since) * step
        while tick < END_OF_TIME:
            until, offset, _ = self.zone.next_change(tick)
            while tick < until:
                day, slot = divmod(tick + offset, DAY)
                base = tick - slot
                slots = range(slot, DAY if base + DAY <= until else until - base, step)
                yield _new(Batch, (day, base, slots, 0, False))
                tick += len(slots) * step


@record(frozen=True)
class Calendar:
    """A tick at each of the `slots` on each of the `days`, on the zone's wall clock."""

    zone: Zone
    anchor: Anchor
    days: CycleDays | MonthDays
    slots: tuple[int, ...]

    # Counting and looking back are for windows, which have no schedule: one tick in each period.

    def count_before(self, instant: int) -> int:
        """How many ticks come before an instant."""
        if instant <= self.anchor.instant:
            return 0
        tick = next(self.batches(instant))
        meant_for = (tick.day * DAY + tick.slots[0] - max(tick.jump, 0)) // DAY
        return self.days.period(meant_for)

    def before(self, tick: int) -> int:
        """The tick before this one, even if that is before the anchor."""
        day = next(self.days.since(self.days.period_start(self.count_before(tick) - 1)))
        return self.zone.instant(day * DAY + self.slots[0])

    def runs(self, since: int) -> Iterator[Run]:
        """A run for each tick at or after the instant `since`.

        Up to the first day on which a clock change falls among the slots, a run is just a midnight
        plus a time of day. From there on, `batches` knows what the changes do.
        """
        if since < self.anchor.instant:
            since = self.anchor.instant
        plain_midnight, slots, times = self.zone.plain_midnight, self.slots, self._times_of_day
        first, second = divmod(since + self.zone.next_change(since).before, DAY)
        done = None  # The midnight of the last day that was listed.
        for day in self.days.since(first) if plain_midnight(first) else ():
            midnight = plain_midnight(day) or self.zone.midnight_for(day, slots[0], slots[-1])
            if midnight is None:
                break
            for time in times if day > first else times[bisect_left(slots, second) :]:
                run = Run()
                run.at = midnight + time
                yield run
            done = midnight
        if done:
            since = max(since, to_instant(done) + slots[-1] + 1)
        yield from runs_of(self.batches(since))

    @cached_property
    def _times_of_day(self) -> tuple[timedelta, ...]:
        return tuple(map(since_midnight, self.slots))

    def simplest(self) -> "Elapsed | Calendar":
        """The same ticks as an Elapsed, which is faster, if they are evenly spaced. Else itself."""
        days = self.days
        if (
            self.zone.is_fixed
            and isinstance(days, CycleDays)
            and len(days.offsets) == len(self.slots) == 1
        ):
            batch = next(self.batches(self.anchor.instant))
            return Elapsed(self.zone, batch.first, days.length * DAY)
        return self

    def batches(self, since: int) -> Iterator[Batch]:
        """The ticks at or after the instant `since`, a day at a time."""
        zone, slots = self.zone, self.slots
        anchor, anchor_wall = self.anchor
        if since < anchor:
            since = anchor
        reached = -END_OF_TIME  # The wall time that a skipped slot last moved to.
        change = zone.next_change(since - 3 * DAY)
        at, offset, after = change
        # Just after a change, yesterday's skipped slot may still be to come.
        first = (since + offset) // DAY if since < at else (since + after) // DAY - 1
        if first * DAY < anchor_wall:
            first = anchor_wall // DAY
        for day in self.days.since(first):
            midnight = day * DAY
            while midnight >= at + offset and midnight >= at + after:
                at, offset, after = change = zone.next_change(max(at, midnight - 2 * DAY))
            base = midnight - offset
            if midnight > reached and base + DAY <= at and midnight + DAY <= at + after:
                today = slots if base >= since else slots[bisect_left(slots, since - base) :]
                if today:
                    yield _new(Batch, (day, base, today, 0, False))
                continue
            for batch in self._change_day(day, change, max(reached, anchor_wall - 1)):
                if batch.jump > 0:
                    reached = batch.day * DAY + batch.slots[0]
                if (kept := batch.since(since)).slots:
                    yield kept

    def _change_day(self, day: int, change: ClockChange, reached: int) -> Iterator[Batch]:
        """A day's slots past the wall time `reached`: before a change, within it, and after it."""
        midnight = day * DAY
        before, after = midnight - change.before, midnight - change.after
        slots = self.slots[bisect_right(self.slots, reached - midnight) :]
        start = bisect_left(slots, change.start - midnight)
        end = bisect_left(slots, change.end - midnight)
        yield Batch(day, before, slots[:start])
        if start < end and change.jump > 0:
            # The first skipped slot runs late, and ticks go on from the time that it reaches.
            yield Batch.single(self.zone, before + slots[start])._replace(jump=change.jump)
            end = bisect_right(slots, slots[start] + change.jump)
        elif start < end:
            yield Batch(day, before, slots[start:end], change.jump)
            if after + slots[start] == self.anchor.instant:
                yield Batch(day, after, slots[start : start + 1])
        yield Batch(day, after, slots[end:])


@record(frozen=True)
class Listed:
    """Ticks that are worked out on another clock, at most one a day, and shown on the zone's."""

    zone: Zone
    instants_since: Callable[[int], Iterable[int]]

    @classmethod
    def of(cls, zone: Zone, recurrence: "Recurrence", delay: int = 0) -> "Listed":
        """Another recurrence's ticks, `delay` seconds later, on this zone's clock."""
        return cls(
            zone,
            lambda since: (tick + delay for tick in instants_of(recurrence.batches(since - delay))),
        )

    def batches(self, since: int) -> Iterator[Batch]:
        """The ticks at or after the instant `since`, a day at a time."""
        return (
            Batch.single(self.zone, tick) for tick in self.instants_since(since) if tick >= since
        )


Recurrence = Elapsed | Calendar | Listed
