"""What saving would do with each workflow of an import. The table shows this, and Save does it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import Enum, auto
from hashlib import sha256

from django.contrib.auth.models import AnonymousUser, User

from designer.imports.choices import NEW, NEW_UNLESS_SAVED, Choices
from designer.imports.matching import Match, Matcher, Saved
from designer.imports.merging import Update
from designer.imports.places import Place
from designer.imports.uploads import Upload
from designer.models import LastImport, Workflow
from scheduler_core.azure_json import whole_number
from scheduler_core.files import FoundWorkflow
from scheduler_core.triggers.hosting import Platform
from scheduler_core.triggers.live import LiveTriggers, live_from_json


class Obstacle(Enum):
    """What the user must settle before a row can be saved."""

    DOUBT = auto()  # It may be a saved workflow, and they have not been asked.
    CONFLICT = auto()
    OLDER = auto()  # Its listing is older than the last one, and they have not been told.
    TAKEN = auto()  # An earlier row updates the same workflow.
    NO_SUCH_WORKFLOW = auto()


@dataclass
class Plan:
    """One row of the table. One that has something to save and no `target` is a new workflow."""

    row: str
    upload: Upload
    found: FoundWorkflow
    match: Match
    target: Workflow | None = None
    base: LastImport | None = None
    update: Update | None = None
    is_untouched: bool = False  # It updates a workflow from the file that this already came from.
    is_repeat: bool = False  # An earlier row is the same workflow, with the same content.
    obstacle: Obstacle | None = None
    known_live: LiveTriggers = field(default_factory=dict)  # Of the saved workflow that it is.

    @property
    def place(self) -> Place:
        return Place.of(self.upload.name, self.found.member)

    @property
    def is_older(self) -> bool:
        """Whether the workflow that it updates was saved from a later listing."""
        listed, saved = self.found.identity.changed_at, self.target and self.target.changed_at
        return bool(listed and saved and listed < saved.replace(microsecond=0))

    @property
    def app(self) -> str:
        return self.place.app if self.found.hosting.platform is Platform.STANDARD else ""


class Planner:
    """Plans one import, a file at a time. The workflows in `done` were saved by it already."""

    def __init__(
        self, user: User | AnonymousUser, choices: Choices, done: Collection[int] = ()
    ) -> None:
        self._choices = choices
        self._own = Workflow.objects.editable_by(user).filter(owner=user.pk)
        self.matcher = Matcher(self._own, without=done)
        self._taken: set[int] = set()
        self._untouched: set[int] = set()
        self._seen: dict[bytes, list[Place]] = {}

    def plans(self, upload: Upload) -> list[Plan]:
        """A plan for each workflow that has a schedule, is part of an app, or was saved before."""
        matches = self.matcher.match(upload.name, upload.checksum, upload.workflows)
        plans = [
            plan
            for (row, found), match in zip(upload.rows(), matches, strict=True)
            if _is_wanted(plan := Plan(row, upload, found, match))
        ]
        targets = [self._target(plan) for plan in plans]
        workflows = self._own.in_bulk({saved.pk for saved in targets if saved})
        for plan, saved in zip(plans, targets, strict=True):
            if saved and saved.pk not in workflows:
                plan.obstacle = Obstacle.NO_SUCH_WORKFLOW
            elif saved:
                self._plan_update(plan, workflows[saved.pk], self.matcher.base(saved))
        self._add_known_live(plans)
        return plans

    def _add_known_live(self, plans: list[Plan]) -> None:
        """Give each listed row what its saved workflow knows of the deployed triggers."""
        listed = [
            (plan, saved.pk)
            for plan in plans
            if plan.found.identity.is_live
            and (saved := plan.match.same if plan.is_untouched or plan.is_repeat else plan.target)
        ]
        if not listed:  # Even a query that is never sent is slow to build.
            return
        stored = dict(self._own.filter(pk__in={pk for _, pk in listed}).values_list("pk", "live"))
        for plan, pk in listed:
            plan.known_live = live_from_json(stored.get(pk, {}))

    def are_unchanged(self, upload: Upload, rows: Collection[str]) -> bool:
        """Whether each of `rows` is to update a workflow that came from this very file.

        Then there is nothing to save, and the file need not be read again.
        """
        picked = [
            self.matcher.saved.get(whole_number(self._choices.save_as(row)) or 0) for row in rows
        ]
        same = {each.pk for each in picked if each and each.checksum == upload.checksum}
        # In a file of several, the user may have told one row to update another's workflow.
        if len(same) != len(rows) or not all(map(self._choices.is_as_offered, rows)):
            return False
        self._untouched |= same
        return True

    def _target(self, plan: Plan) -> Saved | None:
        """The saved workflow that the row updates. Marks a repeat, and a choice still to make."""
        picked = self._choices.save_as(plan.row)
        if picked == NEW:
            return None
        same = plan.match.same
        if same and picked in (None, NEW_UNLESS_SAVED, str(same.pk)):
            plan.is_untouched = plan.match.is_untouched
            if plan.is_untouched:
                self._untouched.add(same.pk)
                return None
        plan.is_repeat = self._choices.is_ticked(plan.row) and self._was_seen(plan)
        if plan.is_repeat:
            return None
        if picked in (None, NEW_UNLESS_SAVED):
            if picked is None and plan.match.possible and not plan.match.same:
                plan.obstacle = Obstacle.DOUBT
            return plan.match.same
        saved = self.matcher.named(picked)
        plan.obstacle = None if saved else Obstacle.NO_SUCH_WORKFLOW
        return saved

    def _plan_update(self, plan: Plan, workflow: Workflow, base: LastImport | None) -> None:
        plan.target, plan.base = workflow, base
        plan.update = Update.of(workflow, base, plan.found)
        if (
            workflow.pk in self._untouched
            and base
            and base.definition == plan.found.definition.json
        ):
            plan.is_repeat = base.hosting == plan.found.hosting.to_json()
        if workflow.pk in self._taken:
            plan.obstacle = Obstacle.TAKEN
        elif plan.is_older and self._choices.save_as(plan.row) is None:
            plan.obstacle = Obstacle.OLDER
        elif not all(self._choices.answer(plan.row, each.key) for each in plan.update.questions):
            plan.obstacle = Obstacle.CONFLICT
        if self._choices.is_ticked(plan.row):
            self._taken.add(workflow.pk)

    def _was_seen(self, plan: Plan) -> bool:
        """Whether an earlier row had the same, as when a folder is dropped and then its parent."""
        found, place = plan.found, plan.place
        known_by = found.identity.id.lower() or (found.name, found.pointer, place.parts[-1])
        content = sha256(ascii((known_by, found.definition)).encode()).digest()
        earlier = self._seen.setdefault(content, [])
        if any(
            found.identity.id or place in one.endings or one in place.endings for one in earlier
        ):
            return True
        earlier.append(place)
        return False


def _is_wanted(plan: Plan) -> bool:
    # Deploying a Standard app's zip removes the workflows that it lacks, so it must have them all.
    is_in_an_app = plan.found.hosting.platform is Platform.STANDARD and len(plan.place.parts) > 1
    return bool(plan.found.timed_triggers or is_in_an_app or plan.match.same)
