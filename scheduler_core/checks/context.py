"""What a check is given: a valid trigger at its moment of deployment."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from itertools import islice, pairwise
from typing import Any

from scheduler_core.analysis import parting
from scheduler_core.azure_json import Json, get
from scheduler_core.conditions import SearchLimit
from scheduler_core.parse import parse_trigger
from scheduler_core.records import record
from scheduler_core.ticks.batches import instants_of
from scheduler_core.ticks.schedule import Frequency, Schedule
from scheduler_core.ticks.sequences import Anchor
from scheduler_core.times.formatting import format_date
from scheduler_core.times.instants import (
    DAY,
    HOUR,
    MINUTE,
    add_months,
    deployment,
    to_date,
    to_datetime,
)
from scheduler_core.times.zones import ClockChange, Zone
from scheduler_core.triggers.clock_effects import Effect
from scheduler_core.triggers.findings import Fix, InvalidTrigger
from scheduler_core.triggers.hosting import UNKNOWN_HOSTING, Hosting
from scheduler_core.triggers.live import Live
from scheduler_core.triggers.model import Trigger
from scheduler_core.triggers.run_times import run_time
from scheduler_core.triggers.source import with_recurrence
from scheduler_core.triggers.wait_chain import earliest_finish

_MONTHS_OF_CLOCK_CHANGES = 13
_RUNS_TRIED = 12  # Months differ in length, so a wait can be too long for only some runs.


@record(frozen=True)
class CheckContext:
    """A trigger with what surrounds it, and the facts about it that several checks need."""

    trigger: Trigger
    checked_at: datetime
    actions: Mapping[str, Any] | None = None  # Of its workflow.
    reader_zone: Zone | None = None  # Of the person looking at the page.
    hosting: Hosting = UNKNOWN_HOSTING  # Of its workflow.
    workflow: Mapping[str, Any] | None = None  # The definition's JSON, for its other parts.
    live: Live | None = None  # Only a fix reads it, as the findings hold for any deployment.

    @property
    def triggers(self) -> Mapping[str, Any]:
        """All the triggers of its workflow, by name. Empty for a trigger that stands alone."""
        triggers = get(self.workflow, "triggers")
        return triggers if isinstance(triggers, Mapping) else {}

    @property
    def source(self) -> Mapping[str, Any]:
        """The trigger's JSON."""
        return self.trigger.source

    @cached_property
    def deployed_at(self) -> datetime:
        """When it is taken to be deployed: at the time of the check, if it has a start time.

        Without one it would take its own times from the check, and get other findings by the hour.
        It is then deployed at midday, where no clock changes and no date turns. A minute that it
        does not name is joined halfway, so that no tick sits on the edge of a condition.
        """
        trigger = self.trigger
        if trigger.start or not trigger.kind.recurs:
            return self.checked_at
        midday = deployment(self.checked_at) // DAY * DAY + 12 * HOUR
        second = MINUTE // 2 if trigger.unknown.minute or trigger.step else 0
        return to_datetime(trigger.zone.instant(midday + second))

    @cached_property
    def on_any_date(self) -> Trigger:
        """The trigger with a tick on every date that some deployment would give it."""
        trigger, unknown = self.trigger, self.trigger.unknown
        if not unknown.date or trigger.step:
            return trigger
        frequency = Frequency.DAY if unknown.day else trigger.frequency
        count = 0 if trigger.count == 0 else None  # The added ticks must not use it up.
        return replace(trigger, frequency=frequency, interval=1, count=count)

    @cached_property
    def at_any_time(self) -> Trigger:
        """The trigger with a tick in every minute that some deployment would give it."""
        trigger, unknown = self.on_any_date, self.trigger.unknown
        if not (unknown.hour or unknown.minute):
            return trigger
        if not trigger.schedule or trigger.step:
            return replace(trigger, frequency=Frequency.MINUTE, interval=1, count=None)
        hours, minutes = trigger.schedule.hours or range(24), trigger.schedule.minutes or range(60)
        schedule = replace(trigger.schedule, hours=tuple(hours), minutes=tuple(minutes))
        return replace(trigger, schedule=schedule, count=None)

    @cached_property
    def now(self) -> int:
        """The instant of deployment."""
        return deployment(self.deployed_at)

    @cached_property
    def anchor(self) -> Anchor:
        """The start time or, without one, the deployment."""
        return self.trigger.anchor(self.now)

    @cached_property
    def filled(self) -> Schedule:
        """The hours, minutes and days that a calendar trigger runs at, written or not."""
        return self.trigger.schedule.filled(self.trigger.frequency, self.anchor.wall)

    @cached_property
    def first_tick(self) -> int:
        """The first tick from deployment on, whatever the conditions; `now` if there is none."""
        batch = next(self.trigger.recurrence(self.now).batches(self.now), None)
        return batch.first if batch else self.now

    @cached_property
    def clock_changes(self) -> list[ClockChange]:
        """The zone's clock changes in the 13 months from the first tick."""
        # From a day early, as the first run may itself be one that a change moved.
        until = add_months(self.first_tick, _MONTHS_OF_CLOCK_CHANGES)
        return self.trigger.zone.changes(self.first_tick - DAY, until)

    @cached_property
    def clock_effects(self) -> list[Effect]:
        """The effect of each of those changes that skips or repeats a run that is asked for."""
        if self.trigger.unknown.hour:
            return []
        trigger = self.on_any_date
        effects = (trigger.clock_effect(each, self.deployed_at) for each in self.clock_changes)
        return [effect for effect in effects if effect]

    @property
    def every_hour(self) -> bool:
        """Whether the schedule lists all 24 hours."""
        return len(self.trigger.schedule.hours) == 24

    def waits_over(self, longest: int) -> range | None:
        """The instants for which a run waits, for the first that waits over `longest` seconds."""
        trigger = self.trigger
        if trigger.kind.waits_between_runs:
            ticks = instants_of(trigger.recurrence(self.now).batches(self.now))
            spans = [range(*pair) for pair in pairwise([self.now, *islice(ticks, _RUNS_TRIED)])]
        else:
            first = self.first_tick if trigger.kind.recurs and trigger.start else self.now
            spans = [range(first, earliest_finish(self.actions, first))]
            if max(longest - 4 * DAY, 0) < len(spans[0]) <= longest and trigger.kind.recurs:
                starts = (add_months(first, months) for months in range(1, _RUNS_TRIED))
                spans += [range(at, earliest_finish(self.actions, at)) for at in starts]
        return next((span for span in spans if len(span) > longest), None)

    def moment(self, tick: int) -> str:
        """A tick's time and date for a message, without what the deployment decides."""
        day = to_date(self.trigger.zone.day(tick))
        return f"{run_time(self.trigger, tick)} on {format_date(day)}"

    def written(self, *path: str) -> Any:
        """The value at a path within `recurrence`, as it is written, or None."""
        return get(self.source, "recurrence", *path)

    def fix(self, label: str, changes: Json, *, certain: bool = False) -> Fix:
        """A fix that makes these changes within `recurrence`."""
        return Fix(label, with_recurrence(self.source, changes), certain)

    def keeps_runs(self, fix: Fix) -> bool:
        """Whether a fix is known to leave every run as it is."""
        from scheduler_core.certain_days import keep_rules

        try:
            # As it will be offered: its rules are written again, and may count from its start.
            fixed = keep_rules(self.source, fix.trigger, self.checked_at)
            old, new, now = self.trigger, parse_trigger(fixed), self.deployed_at
            return old.backlog(now) == new.backlog(now) and parting(old, new, now) is None
        except (InvalidTrigger, SearchLimit):
            return False
