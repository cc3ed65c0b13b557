"""A saved import as the user's own file again, with the edits made here."""

from collections import Counter
from io import BytesIO
from pathlib import PurePosixPath

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db.models import Q
from django.http import FileResponse, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from designer.imports.environments import Listed
from designer.imports.matching import Matcher
from designer.imports.merging import Update
from designer.imports.project_changes import changed_files
from designer.imports.uploads import Upload
from designer.models import LastImport, SourceFile, Version, Workflow
from designer.ui.http import signed_in
from scheduler_core.checks.platform import has_room
from scheduler_core.files import (
    CannotWriteBack,
    FoundWorkflow,
    UnreadableFile,
)
from scheduler_core.files.edits.write_back import write_back
from scheduler_core.files.found.model import Edit
from scheduler_core.files.keeping.withholding import is_whole
from scheduler_core.files.search import name_to_read
from scheduler_core.workflows.definition import Definition

Pairs = dict[int, tuple[Workflow, Listed]]  # By id: a saved workflow, and it in a file.


def original_file(workflow: Workflow, user: User) -> tuple[str, bytes]:
    """The name and bytes of the file that `workflow` came from, with its edits written in.

    The file's other workflows get their edits too, or deploying it would undo them. For the same
    reason, if one of them was imported from a newer copy of the file, that copy is the one used.
    Raises CannotWriteBack or UnreadableFile.
    """
    source = workflow.source
    assert source
    pairs = _saved_from(source, workflow)
    if workflow.pk not in pairs:
        raise CannotWriteBack("The workflow cannot be found in the file that it came from.")
    newest = max((saved for saved, _ in pairs.values() if saved.source_id), key=_file_order).source
    if newest and newest != source and workflow.pk in (newer := _saved_from(newest, workflow)):
        source, pairs = newest, newer
    editable = set(Workflow.objects.editable_by(user).values_list("pk", flat=True))
    edits = []
    for saved, (found, deployed) in pairs.values():
        definition = _edited(saved, found, source)
        if saved.pk not in editable and definition != found.definition:
            raise CannotWriteBack(
                f"The file also holds “{found.name}”, which was handed over and has edits that "
                "deploying the file would undo. Download this workflow in one of the formats."
            )
        added = len(definition.triggers) > len(found.definition.triggers)
        if added and not has_room(found.hosting, len(definition.triggers)):
            raise CannotWriteBack(
                f"“{saved.name}” now has more triggers than its file's platform takes. Remove one."
            )
        edits += _in_each_environment(definition, deployed)
    name, before = PurePosixPath(source.name).name, bytes(source.content)
    after = write_back(before, edits)
    if not is_whole(before):
        return changed_files(name, before, after, pairs[workflow.pk][1].found.member)
    return name or "workflow" + name_to_read("", before), after


def _in_each_environment(definition: Definition, deployed: list[FoundWorkflow]) -> list[Edit]:
    """The edits for a row. Its other environments agree on the schedule, and so go on agreeing."""
    first, *others = deployed
    agreeing = (each for each in others if each.definition.triggers == first.definition.triggers)
    return [
        (first, Definition(definition.json, first.hosting)),
        *((each, each.definition.with_triggers(definition.triggers)) for each in agreeing),
    ]


def _file_order(workflow: Workflow) -> int:
    return workflow.source_id or 0


def _saved_from(source: SourceFile, workflow: Workflow) -> Pairs:
    """The owner's workflows that are in this file, and those of them that were handed over."""
    once_theirs = Version.objects.filter(author=workflow.owner_id).exclude(source=None)
    related = Workflow.objects.filter(deleted=False).filter(
        Q(owner=workflow.owner_id) | Q(source=None, pk__in=once_theirs.values("workflow"))
    )
    rows = {row.found: row for row in Upload(source.name, bytes(source.content)).listed}
    found = list(rows)
    matches = Matcher(related).match(source.name, source.checksum, found)
    ids = {each: match.same.pk for each, match in zip(found, matches, strict=True) if match.same}
    # Where a file was saved twice, the workflow that is asked for has the place.
    from_this = [*related.filter(source=source).reverse(), workflow]
    by_place = {(one.source_member, one.source_pointer): one for one in from_this}
    places = Counter((each.member, each.pointer) for each in found)
    for each in found:
        saved = by_place.get(place := (each.member, each.pointer))
        # The environments and the copies of one template all have its place.
        if saved and saved.source_id == source.pk and places[place] == 1:
            ids[each] = saved.pk
    workflows = related.in_bulk(set(ids.values()))
    return {pk: (workflows[pk], rows[each]) for each, pk in ids.items()}


def _edited(saved: Workflow, found: FoundWorkflow, source: SourceFile) -> Definition:
    json = saved.definition
    base = LastImport.objects.filter(workflow=saved).first()
    # Also against its own file, which this release may read further than the one that imported it.
    if base or saved.source_id != source.pk:
        json = Update.of(saved, base, found).content["definition"]
    return Definition(json, found.hosting)


@login_required
@never_cache
def original(request: HttpRequest, pk: int) -> HttpResponseBase:
    # Not for all who may see the workflow: the file also holds secrets and unsaved workflows.
    imported = Workflow.objects.editable_by(request.user).exclude(source=None)
    workflow = get_object_or_404(imported, pk=pk)
    try:
        name, content = original_file(workflow, signed_in(request))
    except (CannotWriteBack, UnreadableFile) as refusal:
        messages.error(request, str(refusal))
        return redirect(workflow)
    return FileResponse(BytesIO(content), as_attachment=True, filename=name)
