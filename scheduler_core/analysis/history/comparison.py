"""A history against its trigger: the labels, the causes and the anchor that it shows."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from scheduler_core.analysis.history.anchors import Era, eras_of, started_before
from scheduler_core.analysis.history.causes import anchored_at_deployment, misfit
from scheduler_core.analysis.history.drift import drift_of, may_be_drifting
from scheduler_core.analysis.history.labels import Labelled, label_eras
from scheduler_core.analysis.history.model import (
    ON_TIME,
    CannotExplain,
    Cause,
    Entry,
    History,
    Label,
    Reading,
    Record,
)
from scheduler_core.analysis.history.readings import readings_of
from scheduler_core.garbage_collection import garbage_collection_paused
from scheduler_core.times.formatting import format_date
from scheduler_core.times.instants import DAY, to_date
from scheduler_core.triggers.model import Trigger
from scheduler_core.wording import plural

MOST_YEARS = 20


@dataclass(frozen=True)
class Explanation:
    """All that a history says about a trigger."""

    trigger: Trigger
    entries: list[Entry]  # Oldest first.
    unlisted: int  # Missing runs that are too many to have an entry each.
    causes: list[Cause]
    readings: list[Reading]
    notes: list[str]
    anchor: int | None  # What it counts from, if it has no start time and the runs settle that.

    @cached_property
    def counts(self) -> Counter[Label]:
        """How many have each label, with those that are not listed."""
        return Counter(map(attrgetter("label"), self.entries)) + Counter(
            {Label.MISSING: self.unlisted}
        )


@garbage_collection_paused()
def compare(trigger: Trigger, history: History) -> Explanation:
    """Label each run of a history, and find what explains them as a whole.

    Raises:
        CannotExplain: The history is over a limit.
    """
    _refuse_if_long(history.records)
    notes = list(history.notes)
    # A new draft starts today, and so does a trigger whose start was set since these runs.
    if trigger.start and trigger.start.instant > history.records[-1].at + ON_TIME:
        trigger = started_before(trigger, history.records[0].at)
        notes.append("The start time is after all these runs, so we took it to be earlier.")
    records, repeats = _without_resubmissions(history.records)
    drift = drift_of(trigger, records)
    eras = eras_of(trigger, records, drifts=bool(drift), lacks_seconds=history.lacks_seconds)
    # Cut to the minute, 09:01 is over a minute after 09:00:00. A learnt tick may be at 09:00:59.
    on_time = ON_TIME - 1 if history.lacks_seconds and trigger.start else ON_TIME
    labelled = label_eras(
        eras,
        history.records[-1].at,
        lists_checks=history.lists_checks,
        drifts=bool(drift),
        on_time=on_time,
    )
    _add_resubmissions(labelled, repeats)
    other_zone, cause = (None, drift) if drift else misfit(trigger, labelled) or (None, None)
    if cause and cause.code == "other-schedule" and may_be_drifting(trigger, records):
        cause = None
        notes.append("The runs may be drifting slowly. Times with seconds would show it.")
    causes, anchor = [cause] if cause else [], None
    if not trigger.start and (drift or not cause) and (tick := _settled_tick(eras[-1], labelled)):
        causes += filter(None, [anchored_at_deployment(trigger, eras[-1], tick)])
        # A drifting trigger counts from its last run.
        anchor = records[-1].meant if drift else eras[-1].trigger.anchor(tick).instant
    readings = list(readings_of(trigger, history, labelled.entries, other_zone))
    notes += _notes(labelled)
    if history.lacks_seconds and not trigger.start and not drift:
        notes += _doubts_without_seconds(trigger, labelled.entries)
    return Explanation(
        trigger, labelled.entries, labelled.unlisted, causes, readings, notes, anchor
    )


def _refuse_if_long(records: list[Record]) -> None:
    scheduled = [record.scheduled for record in records if record.scheduled is not None]
    first, last = min([records[0].at, *scheduled]), max([records[-1].at, *scheduled])
    if last - first > MOST_YEARS * 366 * DAY:
        dates = [format_date(to_date(each // DAY)) for each in (first, last)]
        raise CannotExplain(
            f"The history goes from {dates[0]} to {dates[1]}. The limit is {MOST_YEARS} years."
        )


def _without_resubmissions(records: list[Record]) -> tuple[list[Record], list[Record]]:
    """The runs that the trigger may have started, and those that repeat another."""
    foreign = [each for each in records if each.origin != each.id and each.origin and each.id]
    if len(foreign) > len(records) / 2:
        # In some flows every run's origin is the check that started it, which is no run.
        ids = {record.id for record in records}
        foreign = [record for record in foreign if record.origin in ids]
    if not foreign or len(foreign) == len(records):
        return records, []
    repeats = set(foreign)
    return [record for record in records if record not in repeats], foreign


def _add_resubmissions(labelled: Labelled, repeats: list[Record]) -> None:
    if repeats:
        labelled.entries += [Entry(each.at, Label.RESUBMITTED, None, each) for each in repeats]
        labelled.entries.sort(key=attrgetter("when"))


def _settled_tick(era: Era, labelled: Labelled) -> int | None:
    """A tick of the latest deployment, if more than one run or the deployment itself shows it."""
    ticks = (
        entry.due
        for entry in labelled.entries
        if entry.when >= era.begins - 2 and entry.record and entry.label is not Label.LATE
        if entry.due
    )
    first, second = next(ticks, None), next(ticks, None)
    return era.begins if era.deployment else second and first


def _doubts_without_seconds(trigger: Trigger, entries: list[Entry]) -> list[str]:
    """The labels that only seconds could settle, as a trigger with no start hides its second."""
    doubts = []
    if entries[0].label is Label.LATE and trigger.runs_on_deployment and not trigger.unknown.minute:
        doubts.append("The first run counts as late, but may be the run on deployment.")
    if any(each.due and abs(each.when - each.due) == ON_TIME for each in entries):
        doubts.append("A run that reads a minute from its tick counts as on time, but may be late.")
    return [f"{doubt} Times with seconds would show it." for doubt in doubts]


def _notes(labelled: Labelled) -> list[str]:
    notes = []
    if labelled.unlisted:
        notes.append(
            f"{plural(labelled.unlisted, 'missing run')} are counted but not listed, as they are "
            "so many."
        )
    if labelled.searched_until:
        reached = format_date(to_date(labelled.searched_until // DAY))
        notes.append(
            f"The conditions were searched until {reached}"
            " only. A later tick with no run counts as filtered, though it may be missing."
        )
    return notes
