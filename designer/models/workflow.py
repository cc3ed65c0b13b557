"""A saved workflow. Every change to one goes through here, under its row's lock."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Any

from django.contrib.auth.models import User
from django.db import models, transaction
from django.urls import reverse

from designer import clock
from designer.models.content import LONGEST_NAME, Content
from designer.models.digest import Digest, digest_of, store_digests
from designer.models.fields import JsonTextField
from designer.models.history import Activity, Version, signature
from designer.models.masking import hide_secrets
from designer.models.merging import merge_content
from designer.models.queries import WorkflowQuerySet
from scheduler_core.azure_json import Path
from scheduler_core.triggers.live import Live, live_key, live_to_json, still_learnt
from scheduler_core.wording import listing, shown

_FILTERED_ON = ("deleted", "status", "owner", "version")


class Status(models.TextChoices):
    """Where a workflow stands in its review."""

    DRAFT = "draft", "Draft"
    IN_REVIEW = "in-review", "In review"
    APPROVED = "approved", "Approved"
    CHANGES_REQUESTED = "changes-requested", "Changes requested"


class EditConflict(Exception):
    """The workflow was deleted after the user opened it, or saved with a change that clashes.

    Attributes:
        current: The stored workflow.
        merged: The edited fields with both sides' changes, and the user's where they clash.
    """

    def __init__(
        self, current: "Workflow", merged: dict[str, Any] | None = None, places: Sequence[Path] = ()
    ) -> None:
        happened = "deleted" if current.deleted else f"saved as version {current.version}"
        message = f"“{current.name}” was {happened} after you opened it."
        if places:
            names = dict.fromkeys(shown(place[-1]) for place in places)
            message += f" You both changed {listing(names, most=4)}."
        super().__init__(message)
        self.current, self.merged = current, merged or {}


class WorkflowManager(models.Manager["Workflow"]):
    def create_workflow(self, owner: User, **content: Any) -> "Workflow":
        """Save a new workflow as version 1. Raises ValidationError for a bad field."""
        workflow = Workflow(owner=owner, **content)
        workflow.tidy()
        with transaction.atomic():
            workflow.add_version(owner)
        return workflow

    def add_versions(
        self,
        user: User,
        changed: Sequence[tuple["Workflow", Digest]],
        restored_from: int | None = None,
    ) -> None:
        """Save checked workflows as their next versions, with their digests, in a few queries.

        The caller must hold a transaction, and a lock on the row of each workflow that is not new.
        """
        signed = signature(user)
        workflows = [workflow for workflow, _ in changed]
        new, known = [one for one in workflows if not one.pk], [one for one in workflows if one.pk]
        for workflow in workflows:
            workflow.version += 1
            workflow.updated_at = signed["at"]
        self.bulk_create(new)
        fields = [*Workflow.EDITED, *Workflow.ORIGIN, "live", "version", "updated_at"]
        for workflow in known:
            workflow.save(update_fields=fields)
        reviewed = self.filter(pk__in=[one.pk for one in known])
        reviewed.exclude(status=Status.IN_REVIEW).update(status=Status.DRAFT)
        Version.objects.bulk_create(
            Version(
                workflow=one,
                number=one.version,
                restored_from=restored_from,
                **one.content(),
                **signed,
            )
            for one in workflows
        )
        for workflow, digest in changed:
            digest.workflow_id = workflow.pk
        store_digests(digest for _, digest in changed)


_Manager = WorkflowManager.from_queryset(WorkflowQuerySet)


class Workflow(Content):
    owner = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="workflows"
    )
    version = models.PositiveIntegerField(default=0, editable=False)
    status = models.CharField(max_length=20, choices=Status, default=Status.DRAFT, editable=False)
    updated_at = models.DateTimeField(blank=True, editable=False)
    deleted = models.BooleanField(default=False, editable=False)
    # What is known of its deployed triggers, as `live_to_json` gives it. It makes no version.
    live = JsonTextField(default=dict, blank=True, editable=False)

    objects = _Manager()

    class Meta:
        ordering = ["-updated_at", "-id"]
        default_permissions = ("view", "change", "delete")
        permissions = [("review_workflow", "Can review workflow")]
        # Lists count, filter and sort in these alone, and never scan the large definitions.
        indexes = [
            models.Index(name="listed_by_id", fields=["id", *_FILTERED_ON]),
            models.Index(
                name="listed_by_date",
                fields=["-updated_at", "-id", *_FILTERED_ON, "name", "app", "tags"],
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("workflow", args=[self.pk])

    def refresh_from_db(
        self,
        using: str | None = None,
        fields: Iterable[str] | None = None,
        from_queryset: Any = None,
    ) -> None:
        super().refresh_from_db(using, fields, from_queryset)
        if self.is_masked:
            hide_secrets(self, self.pk, fields)

    def tidy(self) -> None:
        super().tidy()
        if self.app:  # "billing" joins the app "Billing", and does not start a second one.
            # Compared here, as SQLite knows the case of no letter outside ASCII.
            apps = Workflow.objects.filter(deleted=False).exclude(pk=self.pk).app_names()
            self.app = next((app for app in apps if app.lower() == self.app.lower()), self.app)

    @contextmanager
    def locked(self) -> Iterator["Workflow"]:
        """The stored workflow, which no other process can change until the block ends."""
        with transaction.atomic():
            # SQLite has no row locks. There, our transactions begin by taking its one write lock.
            yield Workflow.objects.select_for_update().get(pk=self.pk)
            self.refresh_from_db()

    def save_version(
        self,
        user: User,
        base_version: int,
        *,
        over: int | None = None,
        restored_from: int | None = None,
        **changes: Any,
    ) -> bool:
        """Store changes that were made to `base_version`, merged with those saved since.

        Args:
            user: The author.
            base_version: The number of the version that the changes were made to.
            over: The number of a version whose clashing changes the user chose to replace.
            restored_from: The number of the version that this restores.
            **changes: The new value of each field.

        Returns:
            Whether that made a version.

        Raises:
            EditConflict, ValidationError: Nothing has changed.
        """
        with self.locked() as stored:
            if stored.deleted:
                raise EditConflict(stored)
            before = stored.fingerprint()
            # Saving what is already there loses nothing, whichever version it began from.
            if stored.version != base_version and stored._with(changes).fingerprint() != before:
                base = stored.versions.filter(number=base_version).first()
                if base is None:
                    raise EditConflict(stored)
                merged, places = merge_content(base, stored._with(base.content() | changes), stored)
                if places and over != stored.version:
                    raise EditConflict(stored, merged, places)
                changes |= merged
            edited = stored._with(changes)
            if changed := edited.fingerprint() != before:
                edited.add_version(user, restored_from)
            else:
                edited.save(update_fields=Content.ORIGIN)
        return changed

    def _with(self, changes: dict[str, Any]) -> "Workflow":
        """An unsaved copy with these fields changed. Raises ValidationError."""
        edited = copy(self)
        for field, value in changes.items():
            setattr(edited, field, value)
        edited.tidy()
        return edited

    def saved_message(self, base_version: int, changed: bool) -> str:
        """What to tell the user after `save_version`, which returned `changed`."""
        said = f"Saved “{self.name}” as version {self.version}." if changed else "Nothing changed."
        return said + self.merged_message(base_version, changed)

    def merged_message(self, base_version: int, changed: bool) -> str:
        """A further sentence that names whose versions `save_version` merged in, if any."""
        since = self.versions.filter(number__gt=base_version, number__lte=self.version - changed)
        if authors := dict.fromkeys(since.values_list("author_name", flat=True)):
            return f" It also has what {listing(authors, most=3)} saved after you opened it."
        return ""

    def restore(self, user: User, base_version: int, version: Version) -> bool:
        """Save an earlier version as the newest, but leave it in its app and with its tags."""
        fields = self.EDITED  # Its file stays the last one imported, which the next is merged with.
        content = {name: getattr(version, name) for name in fields if name not in ("app", "tags")}
        return self.save_version(user, base_version, restored_from=version.number, **content)

    def duplicate(self, user: User) -> "Workflow":
        """Save a copy that `user` owns. It is in no app, so that exporting the app omits it."""
        suffix = " (copy)"
        return Workflow.objects.create_workflow(
            user,
            name=self.name[: LONGEST_NAME - len(suffix)] + suffix,
            description=self.description,
            tags=self.tags,
            definition=self.definition,
            hosting=self.hosting,
        )

    def learn_anchor(self, trigger: str, instant: int) -> None:
        """Keep the instant that a run history shows the trigger of this name to count from."""
        key = live_key(trigger, self.hosted.triggers[trigger])
        with self.locked() as stored:
            stored.live |= live_to_json({key: Live(instant, is_learnt=True)})
            stored.save(update_fields=["live"])

    def _live(self) -> dict[str, Any]:
        return dict(self.live)

    def set_deleted(self, user: User, *, deleted: bool) -> None:
        with self.locked() as stored:
            if stored.deleted != deleted:
                stored.deleted = deleted
                stored.save(update_fields=["deleted"])
                kind = Activity.Kind.DELETED if deleted else Activity.Kind.BROUGHT_BACK
                stored.record(user, kind)

    def hand_over(self, user: User, owner: User) -> None:
        """Give the workflow to `owner`.

        The imported file is detached, as it can hold other workflows and secrets.
        """
        with self.locked() as stored:
            if stored.owner != owner:
                stored.owner, stored.source = owner, None
                stored.save(update_fields=["owner", "source"])
                stored.record(
                    user, Activity.Kind.HANDED_OVER, comment=f"To {owner.get_username()}."
                )

    def record(self, user: User, kind: Activity.Kind, **details: str) -> None:
        """Add an activity to the current version. Raises ValidationError for a bad detail."""
        activity = Activity(
            workflow=self, version=self.version, kind=kind, **details, **signature(user)
        )
        activity.clean_fields(exclude=["workflow", "author"])
        activity.save()

    def add_version(self, user: User, restored_from: int | None = None) -> None:
        """Save the fields as the next version. The caller must hold a transaction."""
        hosted = self.hosted
        self.live = live_to_json(still_learnt(hosted.hosting.live, hosted.triggers))
        digest = digest_of(self, 0, self.version + 1, clock.now())
        Workflow.objects.add_versions(user, [(self, digest)], restored_from)
