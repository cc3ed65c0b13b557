"""The preview's parts, most important first."""

from collections.abc import Mapping
from typing import TypedDict

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from designer.preview import change_pictures, code, findings, runs, what_if, year
from designer.preview.findings import FindingRow
from designer.preview.inputs import PreviewInput, Unfolded, links
from designer.ui.local_time import reader_zone
from scheduler_core.certain_days.meaning import Meaning, meaning_of
from scheduler_core.conditions.search.budget import share
from scheduler_core.triggers.findings import Finding
from scheduler_core.triggers.model import Trigger
from scheduler_core.wording import plural
from scheduler_core.workflows.definition import Definition
from scheduler_core.workflows.outline import Outline


class PanelsContext(TypedDict):
    """What preview/preview.html is always given."""

    editable: bool
    edit_link: str
    sentence: str
    meaning: Meaning | None  # Where the sentence is what hand-written conditions amount to.
    price: str
    errors: Mapping[str, str]
    problems: list[str]
    findings: list[FindingRow]
    notes: list[FindingRow]  # Folded away.
    notes_title: str
    code: code.CodeContext


class TriggerPanels(TypedDict, total=False):
    """What it is also given for a valid trigger. A panel that does not apply is left out."""

    facts: list[str]
    runs: runs.RunsContext
    year: year.YearContext
    changes: change_pictures.ChangesContext
    what_if: what_if.WhatIfContext | None


def render_preview(
    request: HttpRequest, definition: Definition, found: Outline, name: str, edit_link: str
) -> SafeString:
    """The read-only preview of one of a workflow's triggers, which is checked already."""
    view = Unfolded.read(request.GET.get)
    inputs = PreviewInput(
        definition,
        found.name,
        name,
        found.now,
        reader_zone(request),
        view,
        links(request.GET),
        edit_link=edit_link,
    )
    return draw(inputs, found.trigger, found.findings)


def _sentence(inputs: PreviewInput, summary: Outline) -> str:
    if inputs.problems:
        return "Not a complete trigger yet"
    return summary.trigger.describe(inputs.deployed_at) if summary.trigger else summary.sentence


def draw(inputs: PreviewInput, trigger: Trigger | None, found: list[Finding]) -> SafeString:
    """The preview's HTML, for a trigger as it was parsed and checked."""
    summary = Outline(inputs.key, inputs.source, trigger, found, inputs.deployed_at)
    panels = _trigger_panels(inputs, trigger) if trigger else {}
    with share(2 / 3):
        in_view, notes = findings.rows(inputs, trigger, found)
    context: PanelsContext = {
        "editable": inputs.editable,
        "edit_link": inputs.edit_link,
        "sentence": _sentence(inputs, summary),
        "meaning": meaning_of(trigger) if trigger else None,
        "price": inputs.typed_price,
        "errors": inputs.errors,
        "problems": list(inputs.problems.values()),
        "findings": in_view,
        "notes": notes,
        "notes_title": plural(len(notes), "note"),
        "code": code.context(inputs, trigger),
    }
    return render_to_string("preview/preview.html", {**context, **panels})


def _trigger_panels(inputs: PreviewInput, trigger: Trigger) -> TriggerPanels:
    """Each may take a share of the request's budget. The one that has no end of its own is last."""
    panels: TriggerPanels = {}
    if trigger.kind.has_frequency:
        with share(1 / 2):
            panels["year"] = year.context(inputs, trigger)
    if trigger.kind.recurs:
        with share(1 / 3):
            panels["changes"] = change_pictures.context(inputs, trigger)
        with share(1 / 3):
            panels["what_if"] = what_if.context(inputs, trigger)
    with share(3 / 4):
        upcoming = trigger.upcoming(inputs.deployed_at, runs.number_shown(inputs, trigger) + 1)
    with share(1 / 2):
        panels["runs"] = runs.context(inputs, trigger, upcoming)
    panels["facts"] = runs.facts(inputs, trigger, upcoming)
    return panels
