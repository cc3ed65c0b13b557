"""Saving a draft as a workflow, and opening a saved workflow as a draft."""

from itertools import count
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from designer.design.context import Conflict, Page, Version
from designer.design.draft import Draft
from designer.design.form.spec import BOX, PRIVATE
from designer.design.links import link_to
from designer.design.views import posted, show, waiting_name
from designer.models import EditConflict, Workflow
from designer.submissions.unsent import Cause, unsent_page
from designer.submissions.waiting import keep
from designer.ui.highlight import highlighted
from designer.ui.http import long_redirect
from scheduler_core.azure_json import Json, whole_number
from scheduler_core.checks.platform import has_room
from scheduler_core.exports import json_text
from scheduler_core.workflows.definition import Definition
from scheduler_core.workflows.outline import outline


@require_POST
def save(request: HttpRequest) -> HttpResponse:
    page = posted(request)
    draft = page.draft
    if page.refusals:
        typed = "the text in the box" if BOX in page.refusals else "the code that you typed"
        page.refusals["save"] = f"Not saved: {typed} cannot be read."
        return show(request, page)
    if not isinstance(request.user, User):
        waiting = {name: draft.fields.text(name) for name in PRIVATE}
        if not keep(request, waiting_name(QueryDict(draft.link.partition("?")[2])), waiting):
            return unsent_page(request, Cause.TOO_LARGE_TO_KEEP)
        messages.info(request, "Sign in to save. Your draft will be waiting.")
        location = f"{reverse('login')}?{urlencode({'next': draft.link})}"
        return long_redirect(location)
    if draft.problems or any(finding.severity == "error" for finding in draft.examined[1]):
        return show(request, Page(draft, {"save": "Not saved: fix the error first."}))
    if not draft.fields.text("name"):
        return show(
            request, Page(draft, {"name": "Give the workflow a name, such as archive-invoices."})
        )
    over = request.POST.get("over")
    if over != "new" and (lost := _lost(request.user, draft)):
        return show(request, page, 409, conflict=lost)
    try:
        workflow, outcome = _store(request.user, draft, over)
    except ValidationError as invalid:
        refusals = {
            name if name in PRIVATE else "save": " ".join(texts)
            for name, texts in invalid.message_dict.items()
        }
        return show(request, Page(draft, refusals))
    except EditConflict as conflict:
        return show(request, page, 409, conflict=_both_versions(draft, conflict))
    messages.success(request, outcome)
    return redirect(workflow)


def _store(user: User, draft: Draft, over: str | None) -> tuple[Workflow, str]:
    """The saved workflow, and a message. `over` settles a conflict: a version, or "new"."""
    fields, workflow = draft.fields, draft.origin.workflow
    content: Json = {
        "name": fields.text("name"),
        "description": fields.text("description").replace("\r\n", "\n"),
        "definition": draft.definition.json,
        "hosting": draft.definition.hosting.to_json(),
    }
    if workflow is None or over == "new":
        workflow = Workflow.objects.create_workflow(user, **content)
        return workflow, f"Saved “{workflow.name}”."
    base = whole_number(fields.text("version")) or 0
    changed = workflow.save_version(user, base, over=whole_number(over), **content)
    return workflow, workflow.saved_message(base, changed)


def _lost(user: User, draft: Draft) -> Conflict | None:
    """The refusal for a draft whose workflow the user can no longer edit."""
    number = whole_number(draft.fields.text("workflow"))
    if not number or draft.origin.workflow:
        return None
    if deleted := Workflow.objects.recoverable_by(user).filter(pk=number).first():
        return _both_versions(draft, EditConflict(deleted))
    message = "The workflow that you opened was handed over or erased, so you cannot edit it."
    return {"message": message, "current": None, "versions": []}


def _both_versions(draft: Draft, conflict: EditConflict) -> Conflict:
    def version(title: str, name: str, description: str, definition: Definition) -> Version:
        return {
            "title": title,
            "name": name,
            "description": description,
            "sentences": [each.sentence for each in outline(definition, draft.clock)],
            "code": highlighted(json_text(definition.triggers), "json"),
        }

    theirs = conflict.current
    return {
        "message": str(conflict),
        "current": theirs,
        "versions": [
            version(
                f"Saved, version {theirs.version}",
                theirs.name,
                theirs.description,
                Definition(theirs.definition),
            ),
            version(
                "Yours",
                draft.fields.text("name"),
                draft.fields.text("description"),
                draft.definition,
            ),
        ],
    }


@login_required
@require_GET
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    """Opens the trigger named by ?key=, or else the first. With ?add=1, a new one."""
    workflow = get_object_or_404(Workflow.objects.editable_by(request.user), pk=pk)
    definition = Definition(workflow.definition)
    scheduled = [] if request.GET.get("add") else list(definition.scheduled_triggers)
    taken = definition.triggers
    unused = next(name for number in count(2) if (name := f"Recurrence_{number}") not in taken)
    key = (
        request.GET["key"] if request.GET.get("key") in scheduled else next(iter(scheduled), unused)
    )
    if key == unused and not has_room(workflow.hosted.hosting, len(taken) + 1):
        messages.error(request, "This workflow has as many triggers as its platform takes.")
        return redirect(workflow)
    return redirect(link_to({"workflow": [str(pk)], "key": [key]}))
