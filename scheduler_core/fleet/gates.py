"""Conditions that several triggers share, tested once for them all.

Most conditions only choose days. A trigger that has them is then a plain one with fewer days.
"""

from collections.abc import Iterable, Iterator, Sequence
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

    def open_days(self, days: Iterable[int]) -> set[int] | None:
        """Those of the days on which every slot passes.

        Returns:
            None if only some slots of a day pass, or if finding out takes too much work.
        """
        passes: dict[int, bool] = {}
        batches = _batches(self.zone, sorted(days), tuple(sorted(self.slots)))
        steps = STEPS_A_WORKFLOW * len(self.indexes)
        # It leaves the spare steps alone, as each trigger needs them if this comes to nothing.
        with turn(steps), limited_to(steps), suppress(SearchLimit):
            for batch, outcome in self.conditions.outcomes(batches):
                kept = sum(map(len, outcome.kept))
                is_open = passes.setdefault(batch.day, kept > 0)
                if kept != (len(batch.slots) if is_open else 0):
                    return None
            return {day for day, is_open in passes.items() if is_open}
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
