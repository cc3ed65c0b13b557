"""Conditions that several triggers share, tested once for them all.

Most conditions only choose days. A trigger that has them is then a plain one with fewer days.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING

from scheduler_core.conditions import SearchLimit
from scheduler_core.conditions.search.budget import STEPS_A_WORKFLOW, limited_to, turn
from scheduler_core.ticks.batches import Batch
from scheduler_core.times.instants import DAY
from scheduler_core.times.zones import Zone

if TYPE_CHECKING:
    from scheduler_core.conditions.model import Conditions


@dataclass(eq=False)
class Gate:
    """Some conditions in one zone, with the indexes and all the slots of those that have them."""

    conditions: "Conditions"
    zone: Zone
    indexes: list[int] = field(default_factory=list)
    slots: set[int] = field(default_factory=set)
    # The weeks after one clock change often overlap those after the next.
    _is_open: dict[int, bool] = field(default_factory=dict, init=False)
    _has_failed: bool = field(default=False, init=False)

    def open_days(self, days: Collection[int]) -> set[int] | None:
        """Those of the days on which every slot passes.

        Returns:
            None if only some slots of a day pass, or if finding out takes too much work.
            It is then not tried again, for any days.
        """
        if self._has_failed:
            return None
        if (passes := self._tested(sorted(set(days) - self._is_open.keys()))) is None:
            self._has_failed = True
            return None
        self._is_open |= passes
        return {day for day in days if self._is_open[day]}

    def _tested(self, days: list[int]) -> dict[int, bool] | None:
        passes: dict[int, bool] = {}
        batches = _batches(self.zone, days, tuple(sorted(self.slots)))
        steps = STEPS_A_WORKFLOW * len(self.indexes)
        # It leaves the spare steps alone, as each trigger needs them if this comes to nothing.
        with turn(steps), limited_to(steps), suppress(SearchLimit):
            for batch, outcome in self.conditions.outcomes(batches):
                kept = sum(map(len, outcome.kept))
                is_open = passes.setdefault(batch.day, kept > 0)
                if kept != (len(batch.slots) if is_open else 0):
                    return None
            return passes
        return None


def _batches(zone: Zone, days: list[int], slots: Sequence[int]) -> Iterator[Batch]:
    """Every slot on each of the days. Unlike one trigger's ticks, none makes way for a late one."""
    for day in days:
        if zone.plain_midnight(day):
            yield Batch(day, zone.day_start(day), slots)
            continue
        bases = {slot: zone.instant(day * DAY + slot) - slot for slot in slots}
        for base, some in groupby(slots, bases.__getitem__):
            yield Batch(day, base, tuple(some))
