"""What the site's page of a workflow and the admin's both show: the preview and the activity."""

from heapq import merge
from itertools import islice, repeat
from typing import NotRequired, TypedDict

from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString

from designer import clock
from designer.models import Activity, Workflow
from designer.preview import render_preview
from designer.ui.highlight import highlighted
from designer.ui.local_time import reader_zone, stamp
from designer.workflows.access import Rights, rights
from designer.workflows.downloads import Downloads, downloads
from designer.workflows.review import acceptances
from designer.workflows.rows import Badge, Flag, flags, status_badge
from scheduler_core.checks.platform import has_room
from scheduler_core.exports import json_text
from scheduler_core.ticks.batches import Run
from scheduler_core.times.instants import iso, to_instant
from scheduler_core.times.zones import Zone
from scheduler_core.triggers.model import Trigger
from scheduler_core.triggers.run_times import dated, run_remark
from scheduler_core.workflows.outline import Outline, outline_of
from scheduler_core.workflows.resource import Resource

_MERGED_RUNS = 15
_LATEST_ACTIVITIES = 100


class MergedRun(TypedDict):
    instant: str
    key: str
    reader: str  # Its time on the reader's clock.
    own: str  # Its time on its trigger's clock.
    oddity: str


class DetailContext(Rights):
    workflow: Workflow
    status: Badge
    edited: str
    resource: Resource | None
    changed_in_azure: str
    outlines: list[Outline]
    flags: list[Flag]
    activities: list[tuple[Activity, str]]
    downloads: Downloads
    takes_another_trigger: bool
    # Where one trigger is shown:
    key: NotRequired[str]
    preview: NotRequired[SafeString]
    # Where all of them are:
    triggers: NotRequired[list[tuple[Outline, list[Flag]]]]
    merged: NotRequired[list[MergedRun]]
    reader: NotRequired[str]
    code: NotRequired[SafeString]


def detail_context(request: HttpRequest, workflow: Workflow) -> DetailContext:
    """Preview the only trigger, or the one that `?key=` names, or else sum up all of them."""
    definition, now, zone = workflow.hosted, clock.now(), reader_zone(request)
    keys = list(definition.scheduled_triggers)
    outlines = [outline_of(definition, name, now, reader_zone=zone) for name in keys]
    key = keys[0] if len(keys) == 1 else request.GET.get("key")
    accepted = acceptances([workflow])
    allowed = rights(request, workflow)
    context: DetailContext = {
        "workflow": workflow,
        "status": status_badge(workflow),
        "edited": stamp(workflow.updated_at, zone),
        "resource": workflow.resource,
        "changed_in_azure": stamp(workflow.changed_at, zone) if workflow.changed_at else "",
        "outlines": outlines,
        "flags": flags(workflow.pk, outlines, accepted),
        "activities": _activities(workflow, zone),
        "downloads": downloads(workflow),
        "takes_another_trigger": has_room(definition.hosting, len(definition.triggers) + 1),
        "may_edit": allowed["may_edit"],
        "may_delete": allowed["may_delete"],
    }
    if key is not None and key in keys:
        edit = reverse("workflow-edit", args=[workflow.pk], query={"key": key})
        link = edit if allowed["may_edit"] else ""
        preview = render_preview(
            request, definition, outlines[keys.index(key)], workflow.name, link
        )
        return context | {"key": key, "preview": preview}
    code = highlighted(json_text(definition.triggers), "json")
    return context | {
        "triggers": [(each, flags(workflow.pk, [each], accepted)) for each in outlines],
        "merged": _merged(outlines, zone),
        "reader": zone.name,
        "code": code,
    }


def _activities(workflow: Workflow, zone: Zone) -> list[tuple[Activity, str]]:
    return [(each, stamp(each.at, zone)) for each in workflow.activities.all()[:_LATEST_ACTIVITIES]]


def _when(trigger: Trigger, run: Run, zone: Zone) -> str:
    return stamp(run.at, zone) if run.on_deployment else dated(trigger, to_instant(run.at), zone)


def _merged(outlines: list[Outline], reader: Zone) -> list[MergedRun]:
    """The next runs of all the triggers, earliest first."""
    streams = [
        zip(
            each.trigger.upcoming(each.now, _MERGED_RUNS).runs,
            repeat(each.name),
            repeat(each.trigger),
        )
        for each in outlines
        if each.trigger
    ]
    return [
        {
            "instant": iso(run.at),
            "key": key,
            "reader": _when(trigger, run, reader),
            "own": _when(trigger, run, trigger.zone),
            "oddity": run_remark(trigger, run) or "estimated" * trigger.is_estimated,
        }
        for run, key, trigger in islice(merge(*streams, key=lambda each: each[0].at), _MERGED_RUNS)
    ]
