"""One trigger among many, and how well its times can be known without its moment of deployment."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from scheduler_core.conditions import SearchLimit
from scheduler_core.conditions.search.budget import turn
from scheduler_core.ticks.batches import Batch, ending_before, starting_at
from scheduler_core.ticks.sequences import Calendar, Elapsed
from scheduler_core.times.instants import DAY, END_OF_TIME, MINUTE, to_datetime
from scheduler_core.triggers.model import Trigger
from scheduler_core.triggers.unknown import UnknownParts

SETTLING = 3 * DAY  # So long after its anchor, a clock change treats a trigger as any other.


class Known(IntEnum):
    """How exactly run times are known. With no start time, the deployment decides the rest."""

    NOT_AT_ALL = 0
    TO_THE_HOUR = 1
    TO_THE_MINUTE = 2


class _Search(NamedTuple):
    """The runs that were found from one instant up to another."""

    since: int
    until: int
    found: Sequence[Batch]

    def reused(self, since: int, until: int) -> tuple[list[Batch], int]:
        """The runs that a search from `since` can take from this one, and where it must go on."""
        if self.since <= since < self.until < until:
            return list(starting_at(self.found, since)), self.until
        return [], since


@dataclass(eq=False, slots=True)
class Member:
    """A saved workflow's trigger, seen from the instant `now`. Made anew for each request."""

    workflow: int
    key: str  # The trigger's name in its workflow.
    name: str
    trigger: Trigger
    now: int
    searches_stopped_at: list[int] = field(default_factory=list, init=False)
    ticks: Elapsed | Calendar = field(init=False)
    ticks_a_day: float = field(init=False)
    is_constant: bool = field(init=False)  # It runs every minute or faster.
    known: Known = field(init=False)
    # When its anchor ceases to matter. END_OF_TIME if more than conditions part runs from ticks.
    settled_at: int = field(init=False)
    # The weeks after one clock change often overlap those after the next.
    _last_search: _Search = field(default=_Search(0, 0, ()), init=False)

    def __post_init__(self) -> None:
        self.ticks = ticks = self.trigger.ticks(self.now)
        self.ticks_a_day = DAY / ticks.step if isinstance(ticks, Elapsed) else len(ticks.slots)
        self.is_constant = isinstance(ticks, Elapsed) and ticks.step <= MINUTE
        self.known = _known(self.trigger, self.now)
        self.settled_at = max(_settled_at(self.trigger, ticks), self.now + 1)

    def is_plain_from(self, since: int) -> bool:
        """Whether its runs from `since` on are simply its ticks, whatever they count from."""
        return self.settled_at <= since and not self.trigger.conditions

    def rhythm_from(self, since: int) -> Hashable:
        """A key that it shares only with members that have the same runs from `since` on.

        It is the member itself unless those runs are simply its ticks.
        """
        if not self.is_plain_from(since):
            return self
        ticks = self.ticks
        if isinstance(ticks, Calendar):
            return ticks.zone, ticks.days.pattern, ticks.slots
        return ticks.zone, ticks.step, ticks.anchor % ticks.step

    def batches(self, since: int, until: int) -> list[Batch]:
        """Its runs from `since` to `until`. It counts as deployed, so none is on deployment.

        Where a search of its conditions stops short, that is noted in `searches_stopped_at`, and
        no later search is tried.
        """
        if not self.trigger.conditions:
            return list(self._batches(since, until))
        if self.searches_stopped_at:
            self.searches_stopped_at.append(since)
            return []
        found, rest = self._last_search.reused(since, until)
        try:
            with turn():
                found.extend(self._batches(rest, until))
        except SearchLimit as limit:
            self.searches_stopped_at.append(limit.reached)
        self._last_search = _Search(since, until, found)
        return found

    def next_run(self, since: int, until: int | None = None) -> int | None:
        """The instant of its first run after now and from `since`, or None. Raises SearchLimit."""
        batches = self._batches(since, until)
        with turn() if self.trigger.conditions else nullcontext():
            batch = next(batches, None)
        return batch.first if batch else None

    def _batches(self, since: int, until: int | None) -> Iterator[Batch]:
        since = max(since, self.now + 1)
        if self.trigger.conditions or self.settled_at == END_OF_TIME:
            return self.trigger.batches(to_datetime(self.now), since, until)
        batches = self.ticks.batches(since)
        return batches if until is None else ending_before(batches, until)


def _known(trigger: Trigger, now: int) -> Known:
    if trigger.counts_from_start(now):
        return Known.TO_THE_MINUTE
    if not trigger.kind.has_frequency:
        return Known.NOT_AT_ALL
    unknown = trigger.unknown
    if not trigger.kind.recurs:  # A job counts from its call, whatever its start time.
        unknown = UnknownParts.of_steps(trigger.step or DAY)
    if unknown.date or unknown.hour:
        return Known.NOT_AT_ALL
    return Known.TO_THE_HOUR if unknown.minute else Known.TO_THE_MINUTE


def _settled_at(trigger: Trigger, ticks: Elapsed | Calendar) -> int:
    is_limited = trigger.count is not None or trigger.end is not None
    if is_limited or trigger.delay or not trigger.kind.recurs or ticks.zone is not trigger.zone:
        return END_OF_TIME
    return ticks.anchor.instant + SETTLING if isinstance(ticks, Calendar) else ticks.anchor
