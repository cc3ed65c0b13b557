"""A workflow as a line of a list. Its next run and findings are worked out afresh."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from designer.models import Activity, Status, Workflow
from designer.workflows.review import Acceptances, acceptances, checksum
from scheduler_core.conditions.search.budget import current_budget, turn
from scheduler_core.times.instants import iso, to_datetime
from scheduler_core.triggers.findings import Finding, merged
from scheduler_core.triggers.run_times import next_run
from scheduler_core.wording import plural
from scheduler_core.workflows.brief import Brief, still_hold
from scheduler_core.workflows.outline import Outline, outline

_SENTENCES_SHOWN = 3
_STATUS_STYLES = {
    Status.DRAFT: "",
    Status.IN_REVIEW: "waiting",
    Status.APPROVED: "ok",
    Status.CHANGES_REQUESTED: "warning",
}


class Badge(NamedTuple):
    label: str
    style: str
    title: str = ""


class Flag(NamedTuple):
    """A finding of one trigger, and the note of a reviewer who accepted it."""

    key: str
    finding: Finding
    accepted: Activity | None

    @property
    def message(self) -> str:
        if not (note := self.accepted):
            return self.finding.message
        return f"{self.finding.message} Accepted by {note.author_name}: {note.comment}"

    @property
    def badge(self) -> Badge:
        finding = self.finding
        if self.accepted:
            return Badge(f"✓ {finding.code}", "ok", self.message)
        return Badge(finding.code, finding.severity, self.message)


class NextRun(NamedTuple):
    instant: str
    text: str


class Row(NamedTuple):
    workflow: Workflow
    sentences: list[str]
    zones: str
    next_run: NextRun | None
    findings: list[Badge]
    status: Badge


def rows(workflows: Sequence[Workflow], now: datetime) -> list[Row]:
    accepted = acceptances(workflows)
    # A sentence can take a proof of what its conditions mean, which the digest has paid for.
    shown = Workflow.objects.filter(pk__in=[each.pk for each in workflows])
    briefs = {key: each.briefs for key, each in shown.recalled(now, findings=False).items()}
    return [_row(each, briefs.get((each.pk, each.version)), accepted, now) for each in workflows]


def flags(pk: int, outlines: list[Outline], accepted: Acceptances) -> list[Flag]:
    """The findings of the workflow `pk`, each with its acceptance if it has one."""
    known = accepted.get(pk)
    return [
        Flag(
            each.name, finding, known.get((checksum(each.source), finding.code)) if known else None
        )
        for each in outlines
        for finding in merged(each.findings)
    ]


def sentences(outlines: Sequence[Outline | Brief]) -> list[str]:
    said = [each.sentence for each in outlines[:_SENTENCES_SHOWN]]
    if more := len(outlines[_SENTENCES_SHOWN:]):
        said.append(f"and {plural(more, 'more trigger')}")
    return said or ["No schedule"]


def status_badge(workflow: Workflow) -> Badge:
    status = Status(workflow.status)
    return Badge(status.label, _STATUS_STYLES[status])


@turn()
def _row(
    workflow: Workflow, briefs: list[Brief] | None, accepted: Acceptances, now: datetime
) -> Row:
    definition = workflow.hosted
    outlines = outline(definition, now)
    triggers = [each.trigger for each in outlines if each.trigger]
    badges = {flag.badge.label: flag.badge for flag in flags(workflow.pk, outlines, accepted)}
    return Row(
        workflow,
        sentences(briefs if briefs and still_hold(briefs, definition.hosting.live) else outlines),
        ", ".join(dict.fromkeys(trigger.zone.name for trigger in triggers)),
        None if definition.hosting.is_disabled else _next_run(outlines),
        list(badges.values()),
        status_badge(workflow),
    )


def _next_run(outlines: list[Outline]) -> NextRun | None:
    coming = [
        run for each in outlines if each.trigger and (run := next_run(each.trigger, each.now))
    ]
    if coming:
        return NextRun(iso(to_datetime(min(coming).at)), min(coming).text)
    is_unresolved = any(
        not each.trigger and each.findings[0].severity != "error" for each in outlines
    )
    return NextRun("", "Not known") if is_unresolved or current_budget().is_cut else None
