"""The import page's table: a row for each workflow found, with its triggers and findings."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, NotRequired, TypedDict

from django.contrib.auth.models import AnonymousUser, User

from designer import clock
from designer.design.links import designer_link
from designer.imports.choices import Choices, numbered
from designer.imports.listings import Changed, Summary, change_of, summary
from designer.imports.places import Place
from designer.imports.planning import Plan, Planner
from designer.imports.save_as import SaveAs, save_as
from designer.imports.uploads import PASTED, Upload
from scheduler_core import Finding
from scheduler_core.conditions.search.budget import share, turn
from scheduler_core.files import NO_SCHEDULE, FoundTrigger, FoundWorkflow
from scheduler_core.files.keeping.kept import blanked_in
from scheduler_core.files.keeping.settings import gives_values
from scheduler_core.files.keeping.withholding import has_blanks
from scheduler_core.files.raw.tree import name_of
from scheduler_core.times.instants import iso
from scheduler_core.triggers.findings import merged
from scheduler_core.triggers.run_times import next_run
from scheduler_core.wording import listing, printable
from scheduler_core.workflows.outline import Outline
from scheduler_core.workflows.resource import Resource


class Source(NamedTuple):
    """Where a field's value comes from or, in `unknown`, why that cannot be told."""

    field: str
    places: str
    unknown: str


class TriggerRow(TypedDict):
    name: str
    sentence: str
    link: str
    findings: Sequence[Finding]
    sources: list[Source]
    instant: NotRequired[str]
    next: NotRequired[str]


class WorkflowRow(TypedDict):
    row: str
    name: str
    member: str
    ticked: bool
    is_disabled: bool
    is_switched_off: bool
    environments: str
    resource: Resource | None
    change: Changed | None
    unchanged: int | None  # The id of the saved workflow that came from this very file.
    save_as: SaveAs
    refusal: str
    triggers: list[TriggerRow]


class FileRows(TypedDict):
    key: str
    name: str
    is_replaceable: bool  # Whether a file of this name, added later, is a correction of it.
    is_pasted: bool
    packed: str
    lacks_secrets: bool  # Whether secure values were taken out of what is kept.
    workflows: list[WorkflowRow]
    summary: Summary | None
    problems: list[str]
    remarks: list[str]
    passed_over: int  # How many of a project's files have nothing to do with workflows.
    remark: str
    is_passed_over: bool


_NO_TRIGGER = TriggerRow(name="", sentence="No schedule", link="", findings=(), sources=[])


class Table:
    """Builds the table a file at a time. `refusals` says, by row, why it was not saved."""

    def __init__(
        self, user: User | AnonymousUser, choices: Choices, refusals: Mapping[str, str]
    ) -> None:
        self._choices, self._refusals = choices, refusals
        self._planner = Planner(user, choices)
        self.has_saved_workflows = bool(self._planner.matcher.saved)
        self._now = clock.now().replace(microsecond=0)

    def files(self, uploads: Iterable[Upload]) -> list[FileRows]:
        """The rows of the uploads that came together."""
        files = [(self._file(upload), upload.listings) for upload in uploads]
        listed = {each for _, listings in files for one in listings for each in one.ids}
        saved = self._planner.matcher.saved.values()
        for rows, listings in files:
            changes = (each["change"] for each in rows["workflows"])
            if said := summary(listings, changes, saved, listed):
                rows.update({"summary": said, "remark": "", "is_passed_over": False})
                listed.update(each.id.lower() for each in said["removed"])  # Each is told once.
        return [rows for rows, _ in files]

    def _file(self, upload: Upload) -> FileRows:
        deployed = dict(upload.listed)
        plans = self._planner.plans(upload)
        workflows = [self._workflow(plan, deployed[plan.found]) for plan in plans]
        is_empty = not (workflows or upload.problems or upload.remarks)
        is_project = upload.earlier is not None or blanked_in(upload.data) is not None
        return {
            "key": upload.key,
            "name": upload.name or ("Chosen files" if is_project else "Pasted text"),
            "is_replaceable": "/" in upload.name
            or (upload.name == PASTED and not is_project)
            or Place.of(upload.name).has_own_file_name,
            "is_pasted": upload.name == PASTED,
            "packed": upload.packed() if workflows else "",
            "lacks_secrets": bool(workflows) and has_blanks(upload.data),
            "workflows": workflows,
            "summary": None,
            "problems": [str(problem) for problem in upload.problems],
            "remarks": [str(remark) for remark in upload.remarks],
            "passed_over": upload.earlier.passed_over if upload.earlier else 0,
            "remark": _why_empty(upload) if is_empty else "",
            # A repository is full of other JSON, which would bury the schedules.
            "is_passed_over": is_empty and "/" in upload.name,
        }

    def saved_names(self) -> list[str]:
        """The user's saved workflows, any of which a row can be told to update."""
        return [numbered(each.name, each.pk) for each in self._planner.matcher.saved.values()]

    def _workflow(self, plan: Plan, deployed: list[FoundWorkflow]) -> WorkflowRow:
        found = plan.found
        # Finding lines is slow, and an earlier import showed those of a file that is unchanged.
        to_trace = [] if plan.is_untouched else deployed
        with turn(plan.upload.steps):
            triggers = [
                _trigger(found, trigger, outline, _sources(to_trace, trigger.name))
                for trigger, outline in found.outlines(
                    found.timed_triggers, self._now, plan.known_live
                )
            ]
        return {
            "row": plan.row,
            "name": printable(found.name),
            "member": found.member,
            "ticked": self._choices.is_ticked(plan.row) and not plan.is_older,
            "resource": found.identity.resource(found.hosting),
            "change": change_of(plan),
            "unchanged": plan.match.same.pk if plan.is_untouched and plan.match.same else None,
            "is_disabled": found.hosting.is_disabled,
            "is_switched_off": found.is_switched_off,
            "environments": listing(filter(None, (each.environment for each in deployed))),
            "save_as": save_as(plan, self._choices),
            "refusal": self._refusals.get(plan.row, ""),
            "triggers": triggers or [_NO_TRIGGER],
        }


def _why_empty(upload: Upload) -> str:
    if gives_values(upload.name, upload.data):
        return "It only gives values. Add it together with its template, or drop their folder."
    return NO_SCHEDULE


def _sources(deployed: list[FoundWorkflow], name: str) -> list[Source]:
    """The file and line of each value that is not written in the trigger, in any environment."""
    places: dict[tuple[str, str], dict[str, None]] = {}
    for found in deployed:
        for trigger in (each for each in found.triggers if each.name == name):
            for field, place, unknown in found.sources(trigger):
                path = place.file.address.member or name_of(place.file.path)
                where = f"{path}:{place.line}" if path.rpartition(".")[0] else f"line {place.line}"
                places.setdefault((field, unknown), {})[where] = None
    known = [Source(field, listing(at), "") for (field, why), at in places.items() if not why]
    # One missing value often leaves many fields unknown, and is named once.
    for reason in dict.fromkeys(why for _, why in places if why):
        keys = [key for key in places if key[1] == reason]
        known.append(
            Source(", ".join(field for field, _ in keys), listing(places[keys[0]]), reason)
        )
    return known


def _trigger(
    workflow: FoundWorkflow, found: FoundTrigger, outline: Outline, sources: list[Source]
) -> TriggerRow:
    row: TriggerRow = {
        "name": printable(found.name),
        "sentence": outline.sentence,
        "link": designer_link(found.trigger, workflow.actions),
        "findings": merged(outline.findings),
        "sources": sources,
    }
    if not outline.trigger or workflow.hosting.is_disabled:
        return row
    with share(1 / 2) as budget:
        run = outline.next_run
        coming = run and next_run(outline.trigger, outline.now)
    if budget.is_cut:
        row["next"] = "Not known"
    elif run:
        row["instant"], row["next"] = iso(run.at), coming.text if coming else "On deployment"
    return row
