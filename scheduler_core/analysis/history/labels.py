"""Pairing each run with the tick that it was for, and labelling both."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter

from scheduler_core.analysis.history.anchors import Era
from scheduler_core.analysis.history.model import JITTER, ON_TIME, Entry, Label, Record
from scheduler_core.analysis.history.ticks import MOST_UNMATCHED, Ticks, ticks_between
from scheduler_core.times.instants import DAY, HOUR
from scheduler_core.triggers.model import Trigger

# How long before the history's first run we look for that run's tick. Further back, a run by
# hand is likelier than a late one.
_LOOK_BACK = HOUR + ON_TIME
_MOST_SEARCHES = 100  # Each era searches the conditions anew, up to that search's own bound.


@dataclass
class Labelled:
    """Every run and tick of a history, oldest first."""

    entries: list[Entry] = field(default_factory=list)
    unlisted: int = 0  # Ticks with no run that are too many to have an entry each.
    searched_until: int | None = None  # Where the search of the conditions gave up, if it did.


def label_eras(
    eras: list[Era], until: int, *, lists_checks: bool, drifts: bool, on_time: int
) -> Labelled:
    """Label the runs of each era, and the ticks between them.

    Args:
        eras: The history, by deployment.
        until: The instant of its last run.
        lists_checks: Whether it would hold a record of a tick that started no run.
        drifts: Whether the runs drift, so that Azure's own scheduled times are off the ticks too.
        on_time: The most seconds that a run's recorded time can be after its tick and not be late.
    """
    result, spare = Labelled(), MOST_UNMATCHED
    for number, (era, following) in enumerate(zip(eras, [*eras[1:], None], strict=True)):
        trigger, times = era.trigger, sorted(record.meant for record in era.records)
        first = min([era.begins, *times[:1]])
        last = following.begins - 1 if following else until
        since = first - (DAY if drifts else _LOOK_BACK)
        if era.deployment:
            result.entries.append(_unpaired(era.deployment, Label.DEPLOYMENT))
            since = first = first + JITTER
        if trigger.conditions and number == _MOST_SEARCHES:
            result.searched_until = result.searched_until or since
        searched = replace(trigger, conditions=None) if result.searched_until else trigger
        ticks = ticks_between(searched, since, max([last, *times[-1:]]) + ON_TIME + 1, times, spare)
        result.searched_until = ticks.searched_until = result.searched_until or ticks.searched_until
        spare = max(0, spare - max(0, len(ticks.instants) - len(times)))
        pairing = _Pairing(trigger, ticks, on_time)
        result.entries += pairing.entries(era.records, drifts=drifts)
        may_pass = (trigger.kind.polls or trigger.may_run_less) and not lists_checks
        result.entries += pairing.without_runs(first, last, may_pass=may_pass)
        result.unlisted += 0 if may_pass else ticks.unlisted(first, last)
    result.entries.sort(key=attrgetter("when"))
    return result


def _unpaired(record: Record, label: Label) -> Entry:
    return Entry(record.at, label if record.fired else Label.FILTERED, None, record)


class _Pairing:
    """Gives out one era's ticks to its runs: to the punctual first, and then to the late."""

    def __init__(self, trigger: Trigger, ticks: Ticks, on_time: int) -> None:
        self._on_time = on_time
        self._trigger, self._ticks, self._instants = trigger, ticks, ticks.instants
        self._taken = bytearray(len(ticks.instants))
        self._second_passes = sorted(
            (tick - jump, tick) for tick, jump in ticks.jumps.items() if jump < 0
        )
        self._caught_up = 0  # The ticks before this index are past a window's catching up.

    def entries(self, records: Sequence[Record], *, drifts: bool) -> list[Entry]:
        """An entry for each record."""
        entries: list[Entry] = []
        left = self._pair_punctual(records, entries)
        for pair in (self._near, self._on_second_pass):
            paired = [(record, pair(record)) for record in left]
            entries += [entry for _, entry in paired if entry]
            left = [record for record, entry in paired if not entry]
        for record in left:
            # Azure says what each run was scheduled for. If that is no tick, it was not late.
            entry = self._late(record) if record.scheduled is None or drifts else None
            entries.append(entry or _unpaired(record, Label.EXTRA))
        return entries

    def without_runs(self, first: int, last: int, *, may_pass: bool) -> Iterator[Entry]:
        """An entry for each tick from `first` to `last` that no run was for."""
        instants, barred, unsure = self._instants, self._ticks.barred, self._ticks.searched_until
        index, end = bisect_left(instants, first) - 1, bisect_right(instants, last)
        if self._trigger.step and self._trigger.step <= JITTER:  # Jitter blurs the two ends.
            index, end = max(index, self._taken.find(1)), min(end, self._taken.rfind(1) + 1)
        while (index := self._taken.find(0, index + 1, end)) >= 0:
            tick = instants[index]
            is_barred = tick in barred
            is_filtered = is_barred or may_pass or (unsure is not None and tick >= unsure)
            label = Label.FILTERED if is_filtered else Label.MISSING
            yield Entry(tick, label, tick, None, 0, is_barred)

    def _pair_punctual(self, records: Sequence[Record], entries: list[Entry]) -> list[Record]:
        """Add an entry for each run that is within seconds of a tick, and return the others."""
        instants, taken, left, index = self._instants, self._taken, [], -1
        for record in records:
            meant = record.meant
            slack = JITTER if record.scheduled is None else 0
            # Taking the ticks in turn keeps runs paired whose step is shorter than their jitter.
            found = index + 1
            if not (index >= 0 and found < len(instants) and abs(instants[found] - meant) <= slack):
                found = self._nearest(meant)
            if found >= 0 and not taken[found] and abs(instants[found] - meant) <= JITTER:
                entries.append(self._take(index := found, record))
            else:
                left.append(record)
        return left

    def _nearest(self, instant: int) -> int:
        """The index of the nearest tick, or -1 if there is none."""
        instants = self._instants
        after = bisect_left(instants, instant)
        if after == len(instants):
            return after - 1
        is_earlier = after and instant - instants[after - 1] <= instants[after] - instant
        return after - 1 if is_earlier else after

    def _near(self, record: Record) -> Entry | None:
        meant, instants = record.meant, self._instants
        after = bisect_left(instants, meant)
        for index in (after - 1, after):
            is_near = 0 <= index < len(instants) and abs(instants[index] - meant) <= ON_TIME
            # One check can find several items, and start a run for each.
            if is_near and (not self._taken[index] or self._trigger.kind.polls):
                return self._take(index, record)
        return None

    def _on_second_pass(self, record: Record) -> Entry | None:
        place = bisect_left(self._second_passes, (record.meant - ON_TIME, 0))
        near = self._second_passes[place : place + 3]
        due, tick = min(near, key=lambda each: abs(each[0] - record.meant), default=(0, 0))
        if not near or abs(due - record.meant) > ON_TIME:
            return None
        self._second_passes.remove((due, tick))
        return self._take(bisect_left(self._instants, tick), record, due)

    def _late(self, record: Record) -> Entry | None:
        instants, taken = self._instants, self._taken
        index = bisect_right(instants, record.at) - 1
        if index < 0 or taken[index] or instants[index] in self._ticks.barred:
            return None
        if self._trigger.kind.catches_up:  # A window runs all that it missed, oldest first.
            index = max(taken.rfind(1, self._caught_up, index) + 1, self._caught_up)
            self._caught_up = index
        return self._take(index, record)

    def _take(self, index: int, record: Record, due: int | None = None) -> Entry:
        self._taken[index] = 1
        tick = self._instants[index]
        due, jump = due or tick, self._ticks.jumps.get(tick, 0)
        if not record.fired:
            label = Label.FILTERED
        elif record.at - due > self._on_time:
            label = Label.LATE
        else:
            label = Label.CLOCK_CHANGE if jump else Label.ON_TIME
        return Entry(record.at, label, due, record, jump, tick in self._ticks.barred)
