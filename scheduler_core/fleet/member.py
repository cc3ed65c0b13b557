"""One trigger among many, and how well its times can be known without its moment of deployment."""

from collections.abc import Hashable
from contextlib import nullcontext
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

from scheduler_core.conditions import SearchLimit
from scheduler_core.conditions.search.budget import turn
from scheduler_core.ticks.batches import Batch, instants_of
from scheduler_core.ticks.sequences import Calendar, Elapsed
from scheduler_core.times.instants import DAY, END_OF_TIME, MINUTE, to_datetime
from scheduler_core.triggers.model import Trigger
from scheduler_core.triggers.unknown import UnknownParts

_SETTLING = 3 * DAY  # So long after its anchor, a clock change treats a trigger as any other.


class Known(IntEnum):
    """How exactly run times are known. With no start time, the deployment decides the rest."""

    NOT_AT_ALL = 0
    TO_THE_HOUR = 1
    TO_THE_MINUTE = 2


@dataclass(frozen=True, eq=False)
class Member:
    """A saved workflow's trigger, seen from the instant `now`. Made anew for each request."""

    workflow: int
    key: str  # The trigger's name in its workflow.
    name: str
    trigger: Trigger
    now: int
    searches_stopped_at: list[int] = field(default_factory=list, init=False)

    @cached_property
    def ticks(self) -> Elapsed | Calendar:
        return self.trigger.ticks(self.now)

    @property
    def is_constant(self) -> bool:
        """Whether it runs every minute or faster."""
        return isinstance(self.ticks, Elapsed) and self.ticks.step <= MINUTE

    @cached_property
    def ticks_a_day(self) -> float:
        ticks = self.ticks
        return DAY / ticks.step if isinstance(ticks, Elapsed) else len(ticks.slots)

    @cached_property
    def known(self) -> Known:
        trigger = self.trigger
        if trigger.counts_from_start(self.now):
            return Known.TO_THE_MINUTE
        if not trigger.kind.has_frequency:
            return Known.NOT_AT_ALL
        unknown = trigger.unknown
        if not trigger.kind.recurs:  # A job counts from its call, whatever its start time.
            unknown = UnknownParts.of_steps(trigger.step or DAY)
        if unknown.date or unknown.hour:
            return Known.NOT_AT_ALL
        return Known.TO_THE_HOUR if unknown.minute else Known.TO_THE_MINUTE

    def rhythm_from(self, since: int) -> Hashable:
        """A key that it shares only with members that have the same runs from `since` on.

        It is the member itself unless those runs are simply its ticks.
        """
        if since < self.settled_at:
            return self
        ticks = self.ticks
        if isinstance(ticks, Calendar):
            return ticks.zone, ticks.days.pattern, ticks.slots
        return ticks.zone, ticks.step, ticks.anchor % ticks.step

    @cached_property
    def settled_at(self) -> int:
        """The instant from which its runs are simply its ticks, or else END_OF_TIME."""
        trigger, ticks = self.trigger, self.ticks
        is_limited = trigger.conditions or trigger.count is not None or trigger.end is not None
        if is_limited or trigger.delay or not trigger.kind.recurs or ticks.zone is not trigger.zone:
            return END_OF_TIME
        if isinstance(ticks, Calendar):
            return max(ticks.anchor.instant + _SETTLING, self.now + 1)
        return max(ticks.anchor, self.now + 1)

    def batches(self, since: int, until: int) -> list[Batch]:
        """Its runs from `since` to `until`. It counts as deployed, so none is on deployment.

        Where a search of its conditions stops short, that is noted in `searches_stopped_at`, and
        no later search is tried.
        """
        batches = self.trigger.batches(to_datetime(self.now), max(since, self.now + 1), until)
        if not self.trigger.conditions:
            return list(batches)
        found: list[Batch] = []
        if self.searches_stopped_at:
            self.searches_stopped_at.append(since)
            return found
        try:
            with turn():
                found.extend(batches)
        except SearchLimit as limit:
            self.searches_stopped_at.append(limit.reached)
        return found

    def next_run(self, since: int, until: int | None = None) -> int | None:
        """The instant of its first run after now and from `since`, or None. Raises SearchLimit."""
        batches = self.trigger.batches(to_datetime(self.now), max(since, self.now + 1), until)
        with turn() if self.trigger.conditions else nullcontext():
            return next(instants_of(batches), None)
