"""What goes into a Standard app's zip: its saved workflows, and the rest of what was imported."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import F

from designer.models import LastImport, SourceFile, Version, Workflow
from scheduler_core.exports import CannotExport
from scheduler_core.exports.names import plain_name
from scheduler_core.files import UnreadableFile, find_workflows
from scheduler_core.files.keeping.app_files import app_files
from scheduler_core.files.keeping.withholding import is_whole
from scheduler_core.triggers.hosting import Platform
from scheduler_core.wording import listing, shown
from scheduler_core.workflows.definition import Definition


class AppContents(NamedTuple):
    workflows: list[tuple[str, Definition]]
    beside: dict[str, bytes]  # The app's other files, by path.
    existing: set[str]  # The workflows' folders in the app that was imported.


def app_contents(saved: Sequence[Workflow]) -> AppContents:
    """All of the app that `saved` make up.

    Deploying a zip removes what it lacks. So the files that were beside these in an imported app,
    and any workflow that was never saved, are taken from there. One deleted or moved stays out.

    Raises CannotExport if that would take them from the file of someone else's workflow, or
    if one of them lacks its secure values.
    """
    workflows = [(each.name, each.hosted) for each in saved]
    by_pk = {each.pk: each for each in saved if each.source_id}
    # A later import of one workflow.json has not replaced the rest of its app.
    versions = Version.objects.filter(workflow__in=by_pk, author=F("workflow__owner"))
    places = [(each.source_id, each.source_member, pk) for pk, each in by_pk.items()]
    places += versions.values_list("source", "source_member", "workflow").distinct()
    zipped = [(source, member, by_pk[pk]) for source, member, pk in places if source and member]
    if not zipped:
        return AppContents(workflows, {}, set())
    source, member, newest = max(zipped, key=lambda each: (not each[2].is_masked, each[0]))
    file = SourceFile.objects.get(pk=source)
    file_names = SourceFile.objects.filter(pk__in={each[0] for each in zipped}).values("name")
    once_saved = LastImport.objects.filter(file__in=file_names, workflow__owner=newest.owner_id)
    known = set(once_saved.values_list("member", flat=True))
    names = {plain_name(name).lower() for name, _ in workflows}
    in_app = [
        found
        for found in find_workflows(bytes(file.content), file.name, problems=[])
        if found.hosting.platform is Platform.STANDARD
        if _app_folder(found.member) == _app_folder(member)
    ]
    unsaved = {
        found.name: found.definition
        for found in in_app
        if found.member not in known and plain_name(found.name).lower() not in names
    }
    try:
        beside = app_files(in_app[0]) if in_app else {}
    except UnreadableFile as error:
        raise CannotExport(f"A file of the app cannot be copied. {error}") from None
    private = [*unsaved, *(path for path in beside if path != "host.json")]
    if private and newest.is_masked:
        raise CannotExport(
            f"The app also has {listing(map(shown, private), most=3)}, only in "
            f"the file that {newest.owner} imported. Ask them to export it."
        )
    if lacking := [path for path, data in beside.items() if not is_whole(data)]:
        raise CannotExport(
            f"The secure values in {listing(map(shown, lacking), most=3)} were not kept, so the "
            "app would deploy without them. Move them to app settings, as @appsetting('NAME'), "
            "and import it again, or put each workflow's own file into your copy of the app."
        )
    return AppContents([*workflows, *unsaved.items()], beside, {found.name for found in in_app})


def _app_folder(member: str) -> list[str]:
    """The folder above a workflow's own, in which its workflow.json is."""
    return member.replace("\\", "/").split("/")[:-2]
