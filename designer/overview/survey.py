"""Some saved workflows, read once for the page, the CSV or the proposal."""

import json
from collections import defaultdict
from contextlib import nullcontext
from datetime import datetime
from functools import cache, cached_property
from typing import NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast

from designer.models.queries import WorkflowQuerySet
from designer.workflows.review import Acceptances, acceptances
from designer.workflows.rows import Flag, flags
from scheduler_core.conditions.search.budget import turn
from scheduler_core.fleet.change_nights import Night, nights
from scheduler_core.fleet.encounters import Comparison, LeftOut, why_left_out
from scheduler_core.fleet.load import Load
from scheduler_core.fleet.member import Member
from scheduler_core.times.instants import to_instant
from scheduler_core.triggers.findings import SEVERITIES
from scheduler_core.triggers.hosting import Hosting
from scheduler_core.triggers.model import Trigger
from scheduler_core.workflows.brief import Brief, Recollection, shown_codes, still_hold
from scheduler_core.workflows.definition import Definition
from scheduler_core.workflows.outline import Outline, outline, outline_again

_NOTHING = (None, None)  # Is recalled of a workflow whose digest is out of date.


class Saved:
    """A workflow's stored JSON, which is parsed and checked only if its digest is not enough."""

    def __init__(
        self, text: str, hosting: Hosting, codes: frozenset[str] | None, now: datetime
    ) -> None:
        self._text, self._hosting, self._codes, self._now = text, hosting, codes, now

    @cached_property
    def outlines(self) -> list[Outline]:
        definition = Definition(json.loads(self._text), self._hosting)
        with turn() if self._codes is None or self._codes else nullcontext():
            if self._codes is None:
                return outline(definition, self._now)
            return outline_again(definition, self._now, self._codes)


class Entry(NamedTuple):
    """One scheduled trigger of a saved workflow."""

    workflow: int
    name: str
    owner: str | None
    status: str
    app: str
    tags: str
    version: int
    position: int  # Among its workflow's scheduled triggers.
    saved: Saved
    brief: Brief | None  # From its digest, if that is up to date.
    member: Member | None  # None where the trigger has no runs, or none that we can tell.
    is_disabled: bool

    @property
    def outline(self) -> Outline:
        return self.saved.outlines[self.position]

    @property
    def sentence(self) -> str:
        return (self.brief or self.outline).sentence

    @property
    def left_out(self) -> LeftOut | None:
        """Why it is not compared with the others. None if it is, or if it is disabled."""
        if self.is_disabled:
            return None
        return why_left_out(self.member) if self.member else LeftOut.MINUTES_UNKNOWN


class Case(NamedTuple):
    """A finding of one trigger. A message that is not stored is worked out only if shown."""

    entry: Entry
    code: str
    acceptances: Acceptances

    @property
    def is_accepted(self) -> bool:
        return self.entry.workflow in self.acceptances and any(f.accepted for f in self._flags)

    @property
    def message(self) -> str:
        brief = self.entry.brief
        if brief and self.code in brief.messages and self.entry.workflow not in self.acceptances:
            return brief.messages[self.code]
        return " ".join(flag.message for flag in self._flags)

    @property
    def _flags(self) -> list[Flag]:
        every = flags(self.entry.workflow, [self.entry.outline], self.acceptances)
        return [flag for flag in every if flag.finding.code == self.code]


class FindingGroup(NamedTuple):
    """Every trigger that has a finding with this severity and code."""

    severity: str
    code: str
    cases: list[Case]

    @property
    def workflows(self) -> set[int]:
        return {case.entry.workflow for case in self.cases}

    @property
    def unaccepted(self) -> set[int]:
        return {case.entry.workflow for case in self.cases if not case.is_accepted}


class Survey:
    """The triggers of some workflows, with their load, clock changes and findings at `now`."""

    def __init__(self, workflows: WorkflowQuerySet, now: datetime) -> None:
        self.now, self._workflows = to_instant(now), workflows
        self.entries: list[Entry] = []
        unparsed = (Cast(column, TextField()) for column in ("definition", "hosting", "live"))
        rows = workflows.order_by("pk").values_list(
            "pk", "name", *unparsed, "owner__username", "status", "app", "tags", "version"
        )
        recalled, hosted = workflows.recalled(now), cache(_hosting)
        recollection = Recollection()
        for pk, name, text, stated, live, *about, version in rows:
            hosting, (codes, briefs) = hosted(stated, live), recalled.get((pk, version), _NOTHING)
            saved, is_disabled = Saved(text, hosting, codes, now), hosting.is_disabled
            if briefs and not still_hold(briefs, hosting.live):
                briefs = None
            triggers = _triggers(saved, briefs, recollection)
            for position, (key, trigger, brief) in enumerate(triggers):
                label = name if len(triggers) == 1 else f"{name} ({key})"
                member = None
                if trigger and not is_disabled:
                    member = Member(pk, key, label, trigger, self.now)
                self.entries.append(
                    Entry._make(
                        (pk, label, *about, version, position, saved, brief, member, is_disabled)
                    )
                )
        self.workflow_count = len(rows)
        self.members = [entry.member for entry in self.entries if entry.member]

    @cached_property
    def load(self) -> Load:
        return Load(self.members, self.now)

    @cached_property
    def nights(self) -> list[Night]:
        return nights(self.members, self.now)

    @cached_property
    def comparison(self) -> Comparison:
        return Comparison(self.members)

    @cached_property
    def findings(self) -> list[FindingGroup]:
        """Gravest first, then commonest. Within each, what a reviewer accepted comes last."""
        accepted, groups = acceptances(self._workflows), defaultdict(list)
        for entry in self.entries:
            for severity, code in entry.brief.codes if entry.brief else shown_codes(entry.outline):
                groups[severity, code].append(Case(entry, code, accepted))
        found = (
            FindingGroup(*key, sorted(groups[key], key=lambda case: case.is_accepted))
            for key in sorted(groups)
        )
        return sorted(found, key=lambda one: (SEVERITIES.index(one.severity), -len(one.workflows)))


def _hosting(stated: str, live: str) -> Hosting:
    return Hosting.from_json(json.loads(stated), json.loads(live))


def _triggers(
    saved: Saved, briefs: list[Brief] | None, recollection: Recollection
) -> list[tuple[str, Trigger | None, Brief | None]]:
    """Each scheduled trigger with its name, from its brief if it has one."""
    if briefs is None:
        return [(each.name, each.trigger, None) for each in saved.outlines]
    return [(each.name, recollection.trigger(each), each) for each in briefs]
