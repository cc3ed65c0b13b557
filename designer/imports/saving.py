"""Saving the ticked rows of an import, as new workflows or as new versions of earlier imports.

SQLite has one write lock for the whole site. So files are read, merged and checked without it,
and it is taken only to write a few rows at a time. If anything that was planned on has changed by
then, those files are planned again.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction

from designer import clock
from designer.imports.choices import Choices, Side
from designer.imports.merging import imported_content
from designer.imports.places import Place
from designer.imports.planning import Obstacle, Plan, Planner
from designer.imports.uploads import Upload
from designer.models import Content, Digest, LastImport, SourceFile, Workflow
from designer.models.content import LONGEST_APP
from designer.models.digest import digest_of
from scheduler_core.azure_json import Json
from scheduler_core.files.raw.limits import MB
from scheduler_core.triggers.live import live_from_json, live_to_json, relisted, still_learnt
from scheduler_core.wording import printable

_ROWS_AT_ONCE = 100
_BYTES_AT_ONCE = 4 * MB
_ATTEMPTS = 5
_REASONS = {
    Obstacle.DOUBT: "Choose how to save it, and save again.",
    Obstacle.CONFLICT: "Choose which to keep, and save again.",
    Obstacle.OLDER: "This would undo a later change in Azure. Tick it to save it all the same.",
    Obstacle.TAKEN: "Another row updated the same workflow. Choose how to save this one.",
    Obstacle.NO_SUCH_WORKFLOW: "The workflow that you chose to update is not one of yours now.",
}
_KEPT_CHANGING = "Your workflows kept changing while this was being saved. Save it again."


class Outcome(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    REPEATED = "left out as repeats"
    DELETED = "deleted"


class _Outdated(Exception):
    """Someone saved or imported after the plans were made."""


@dataclass
class _Write:
    """A row that is checked and ready to store."""

    plan: Plan
    workflow: Workflow
    last_import: LastImport
    digest: Digest | None  # None where the content is unchanged, and no version is made.


class Saver:
    """Saves one import for one user, and keeps count of what happened."""

    def __init__(self, user: User, choices: Choices) -> None:
        self._user, self._choices = user, choices
        self._settled: set[str] = set()
        self._saved: set[int] = set()
        self._apps: dict[str, str] = {}
        self._plan_afresh()
        self.outcomes: Counter[Outcome] = Counter()
        self.refusals: dict[str, str] = {}  # By row, why it was not saved.

    def save(self, uploads: Iterable[Upload]) -> None:
        """Save the ticked rows. A row that is refused does not stop the others."""
        for batch in _batches(self._with_news(uploads)):
            for _ in range(_ATTEMPTS):
                plans = [plan for each in batch for plan in self._planner.plans(each)]
                try:
                    self._carry_out(self._still_to_save(plans))
                    break
                except _Outdated:
                    self._plan_afresh()
            else:
                self.refusals |= {plan.row: _KEPT_CHANGING for plan in self._still_to_save(plans)}

    def delete_removed(self) -> None:
        """Delete the workflows that the user ticked as no longer deployed."""
        own = Workflow.objects.editable_by(self._user).filter(owner=self._user)
        for workflow in own.exclude(identity="").in_bulk(self._choices.to_delete).values():
            workflow.set_deleted(self._user, deleted=True)
            self.outcomes[Outcome.DELETED] += 1

    def _with_news(self, uploads: Iterable[Upload]) -> Iterator[Upload]:
        """The uploads that must be read. The rows of the others are counted as unchanged."""
        ticked = defaultdict(list)
        for row in self._choices.ticked or ():
            ticked[Upload.key_of(row)].append(row)
        for upload in uploads:
            if (rows := ticked[upload.key]) and self._planner.are_unchanged(upload, rows):
                self.outcomes[Outcome.UNCHANGED] += len(rows)
            else:
                yield upload

    def _plan_afresh(self) -> None:
        imports = LastImport.objects.filter(workflow__owner=self._user)
        self._newest_import = max(imports.values_list("pk", flat=True), default=0)
        self._planner = Planner(self._user, self._choices, frozenset(self._saved))

    def _still_to_save(self, plans: list[Plan]) -> list[Plan]:
        is_ticked = self._choices.is_ticked
        return [plan for plan in plans if is_ticked(plan.row) and plan.row not in self._settled]

    def _carry_out(self, plans: list[Plan]) -> None:
        for first in range(0, len(plans), _ROWS_AT_ONCE):
            some = plans[first : first + _ROWS_AT_ONCE]
            if writes := [write for plan in some if (write := self._prepared(plan))]:
                self._store(writes)

    def _prepared(self, plan: Plan) -> _Write | None:
        """The row's changes, checked. None if there is nothing to store, and the row is settled."""
        try:
            if plan.obstacle:
                self.refusals[plan.row] = _REASONS[plan.obstacle]
            elif plan.is_untouched:
                self.outcomes[Outcome.UNCHANGED] += 1
            elif plan.is_repeat:
                self.outcomes[Outcome.REPEATED] += 1
            else:
                return self._write_of(plan)
        except ValidationError as error:
            self.refusals[plan.row] = " ".join(error.messages)
        self._settled.add(plan.row)
        return None

    def _write_of(self, plan: Plan) -> _Write:
        found, workflow = plan.found, plan.target or Workflow(owner=self._user)
        content, before = imported_content(found), plan.target and workflow.fingerprint()
        if plan.update:
            keys = (question.key for question in plan.update.questions)
            content = plan.update.settled(
                {key for key in keys if self._choices.answer(plan.row, key) is Side.FILE}
            )
        for field, value in content.items():
            setattr(workflow, field, value)
        workflow.source_member, workflow.source_pointer = found.member, found.pointer
        if found.identity.id:
            workflow.identity, workflow.changed_at = found.identity.id, found.identity.changed_at
        if before == workflow.fingerprint():
            return _Write(plan, workflow, _last_import(plan), None)
        Content.tidy(workflow)  # Workflow's own would look up the apps again for every row.
        workflow.app = workflow.app if plan.target else self._app(plan.app)
        _keep_live(workflow, plan, workflow.live)  # For the digest. Under the lock it is final.
        digest = digest_of(workflow, 0, workflow.version + 1, clock.now(), plan.upload.steps)
        return _Write(plan, workflow, _last_import(plan), digest)

    def _app(self, name: str) -> str:
        """The app's name as it is stored, which is the spelling of any that exists."""
        if name and name.lower() not in self._apps:
            app = printable(name)[:LONGEST_APP]
            member = Workflow(owner=self._user, name="any", app=app, definition={"triggers": {}})
            member.tidy()
            self._apps[name.lower()] = member.app
        return self._apps.get(name.lower(), "")

    def _store(self, writes: list[_Write]) -> None:
        uploads = {write.plan.upload.checksum: write.plan.upload for write in writes}
        files = {
            checksum: SourceFile(checksum=checksum, name=each.name, content=each.data)
            for checksum, each in uploads.items()
        }
        with transaction.atomic():
            live = self._lock(writes)
            file_ids = SourceFile.objects.store_all(files)
            for write in writes:
                write.workflow.source_id = file_ids[write.plan.upload.checksum]
                _keep_live(write.workflow, write.plan, live.get(write.workflow.pk, {}))
            changed = [(write.workflow, write.digest) for write in writes if write.digest]
            Workflow.objects.add_versions(self._user, changed)
            for write in writes:
                if not write.digest:
                    write.workflow.save(update_fields=[*Content.ORIGIN, "live"])
                write.last_import.workflow = write.workflow
            LastImport.objects.store_all(write.last_import for write in writes)
        for write in writes:
            outcome = Outcome.UPDATED if write.digest else Outcome.UNCHANGED
            self.outcomes[outcome if write.plan.target else Outcome.ADDED] += 1
            self._settled.add(write.plan.row)
            self._saved.add(write.workflow.pk)
            self._newest_import = max(self._newest_import, write.workflow.pk)

    def _lock(self, writes: list[_Write]) -> dict[int, Json]:
        """Lock what is to be written. Raises _Outdated if it is not as it was when planned.

        Returns each workflow's `live`, which a run history can change without making a version.
        """
        # One import at a time for each user, or two tabs could add everything twice.
        User.objects.select_for_update().get(pk=self._user.pk)
        own = Workflow.objects.filter(owner=self._user, deleted=False).order_by("pk")
        planned = {w.workflow.pk: w.workflow.version for w in writes if w.plan.target}
        locked = own.select_for_update().filter(pk__in=planned)
        stored = list(locked.values_list("pk", "version", "live"))
        added_since = own.filter(pk__gt=self._newest_import).exclude(last_import=None)
        if {pk: version for pk, version, _ in stored} != planned or added_since.exists():
            raise _Outdated
        return {pk: live for pk, _, live in stored}


def _keep_live(workflow: Workflow, plan: Plan, stored: Json) -> None:
    """A listing renews what is known of the deployed triggers. Source code says nothing of it."""
    found, known = plan.found, live_from_json(stored)
    known = still_learnt(known, workflow.hosted.triggers) if known else known
    workflow.live = live_to_json(relisted(known, found.live) if found.live else known)


def _last_import(plan: Plan) -> LastImport:
    found, file, member = plan.found, plan.upload.name, plan.found.member
    known = plan.base
    # A lone file does not make us forget its folder, which tells it from its namesakes.
    if known and plan.place in Place.of(known.file, known.member).endings[1:]:
        file, member = known.file, known.member
    fields = imported_content(found) | {"name": printable(found.name)}
    return LastImport(file=file, member=member, pointer=found.pointer, **fields)


def _batches(uploads: Iterable[Upload]) -> Iterator[list[Upload]]:
    batch: list[Upload] = []
    for upload in uploads:
        batch.append(upload)
        if len(batch) == _ROWS_AT_ONCE or sum(len(each.data) for each in batch) > _BYTES_AT_ONCE:
            yield batch
            batch = []
    yield batch
