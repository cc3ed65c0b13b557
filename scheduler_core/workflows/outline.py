"""A workflow definition at a glance: what each of its scheduled triggers does next."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property, lru_cache

from scheduler_core.azure_json import Json
from scheduler_core.checks.catalogue import ADVICE, ESSENTIAL
from scheduler_core.checks.declaring import Check
from scheduler_core.checks.run import examine
from scheduler_core.records import record
from scheduler_core.ticks.batches import Run
from scheduler_core.times.zones import Zone
from scheduler_core.triggers.findings import UNFINISHED, Finding
from scheduler_core.triggers.live import live_key
from scheduler_core.triggers.model import Trigger
from scheduler_core.workflows.definition import Definition, as_definition


@record(frozen=True)
class Outline:
    """One trigger of a workflow, parsed and checked as if it were deployed at `now`."""

    name: str
    source: Json
    trigger: Trigger | None  # None where it has an error, or is known only at deployment.
    findings: list[Finding]
    now: datetime

    @cached_property
    def sentence(self) -> str:
        """When it runs, in words, or why that cannot be said."""
        if self.trigger:
            return self.trigger.describe()
        if self.findings[0].severity != "error":
            return "Known only at deployment"
        return "Never runs" if self.findings[0].code == "never-runs" else "Not a valid trigger"

    @cached_property
    def next_run(self) -> Run | None:
        """Its first run from `now`, if it is valid and has one within the search's bound."""
        return next(iter(self.trigger.upcoming(self.now, 1).runs), None) if self.trigger else None


def outline(
    definition: Definition | Json, now: datetime, advice: Sequence[Check] = ADVICE
) -> list[Outline]:
    """Parse and check each scheduled trigger of a workflow.

    Args:
        definition: The workflow's definition, or its JSON as the database holds it.
        now: The moment of deployment.
        advice: The checks to run besides those for errors.

    Returns:
        One outline for each trigger, in order. An invalid trigger has its errors as findings.
    """
    definition = as_definition(definition)
    return [outline_of(definition, name, now, advice) for name in definition.scheduled_triggers]


def outline_again(definition: Definition, now: datetime, codes: frozenset[str]) -> list[Outline]:
    """As `outline`, for a workflow known to have only findings with these codes. It is quicker."""
    essential, advice = _checks_for(codes)
    names = definition.scheduled_triggers
    return [outline_of(definition, name, now, advice, None, essential) for name in names]


@lru_cache(maxsize=256)
def _checks_for(codes: frozenset[str]) -> tuple[Sequence[Check], Sequence[Check]]:
    if UNFINISHED in codes:
        return ESSENTIAL, ADVICE
    return [c for c in ESSENTIAL if c.code in codes], [c for c in ADVICE if c.code in codes]


def outline_of(
    definition: Definition,
    name: str,
    now: datetime,
    advice: Sequence[Check] = ADVICE,
    reader_zone: Zone | None = None,
    essential: Sequence[Check] = ESSENTIAL,
) -> Outline:
    """As `outline`, for the one trigger of this name. The other arguments are as for `examine`."""
    source, actions = definition.triggers[name], definition.shared_actions
    hosting = definition.hosting
    live = hosting.live.get(live_key(name, source)) if hosting.live else None
    trigger, findings = examine(
        source, now, actions, reader_zone, advice, hosting, definition.json, essential, live
    )
    # The findings are of its JSON, and hold for its next deployment too. Its runs are its own.
    if live and trigger and trigger.kind.recurs:
        trigger = replace(trigger, live=live)
    return Outline(name, source, trigger, findings, now)
