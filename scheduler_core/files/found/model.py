"""A workflow found in a file, with the values that its deployment gives filled in."""

from collections.abc import Iterator, Sequence
from dataclasses import field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from scheduler_core.azure_json import Json, Path, get, pointer_to, word
from scheduler_core.files.evaluation.passes import Passed, WorkflowPass
from scheduler_core.files.found.filling import (
    TIMING,
    filled_actions,
    filled_trigger,
    with_given_values,
)
from scheduler_core.files.identity import Identity
from scheduler_core.files.project import Deployment
from scheduler_core.files.values.budget import OverLimit
from scheduler_core.files.values.model import NOT_JSON, Value
from scheduler_core.files.values.places import Place
from scheduler_core.records import record
from scheduler_core.triggers.hosting import Hosting
from scheduler_core.triggers.jobs import is_job
from scheduler_core.triggers.live import LiveTriggers, relisted
from scheduler_core.triggers.wait_chain import opening_actions
from scheduler_core.workflows.definition import Definition
from scheduler_core.workflows.outline import Outline, outline_of

_SCHEDULED_TYPES = ("recurrence", "slidingwindow", "apiconnection", "openapiconnection", "http")
_TRIGGER_KEYS = {
    *TIMING,
    *("kind", "conditions", "metadata", "description", "spliton", "correlation"),
    "evaluatedrecurrence",
}
_TEXT_ALLOWED_FOR = 50_000
_MOST_PARTS = 500  # Of one recurrence. With every hour, minute and day listed, it has under 400.
# Where in a trigger the field that a finding names may be, innermost first.
_FIELD_HOLDERS = (("recurrence", "schedule"), ("recurrence",), ("jobRecurrence",), ("inputs",), ())


@record(frozen=True)
class FoundTrigger:
    """A trigger in a file.

    Attributes:
        name: Its key under "triggers" or, if it stands alone, its type.
        pointer: Where it is, as an RFC 6901 JSON pointer. In a file that is not JSON, the pointer
            is to the trigger under its workflow's name.
        trigger: Its JSON, with the parameter values that are known filled in.
        member: The name of the file in which it is written, in the zip that holds that, or "".
        file: The path of that file, or of the zip, among the files that were given.
    """

    name: str
    pointer: str
    trigger: Json
    member: str = ""
    file: str = field(default="", repr=False)

    @property
    def recurs(self) -> bool:
        return get(self.trigger, "recurrence") is not None or is_job(self.trigger)


class ValueSource(NamedTuple):
    """Where the value of a trigger's field comes from.

    Attributes:
        field: Its key, such as "hours".
        place: The line that sets it or, if it is unknown, that asks for it.
        unknown: Why it is known only at deployment, or "".
    """

    field: str
    place: Place
    unknown: str = ""


@record(frozen=True, eq=False)
class FoundWorkflow:
    """A workflow as one environment deploys it. It is filled in on use, so keep it to one thread.

    Attributes:
        is_named: Whether the file states the name, which is otherwise made from its own.
        value: The definition, after every template around it has acted.
        bare: The name that we give a trigger that stands alone.
    """

    name: str
    is_named: bool
    value: Value = field(repr=False)
    own_pass: WorkflowPass = field(repr=False)
    deployment: Deployment = field(repr=False)
    bare: str = ""
    hosting: Hosting = field(default_factory=Hosting)
    identity: Identity = field(default_factory=Identity)

    @property
    def environment(self) -> str:
        """The path of the file that gives its values, or "" if it has only the defaults."""
        return self.deployment.environment

    @property
    def is_switched_off(self) -> bool:
        """Whether a condition or an empty loop keeps it from being deployed."""
        return self.deployment.is_switched_off

    @property
    def file(self) -> str:
        """As a FoundTrigger's, for its first trigger."""
        return self._first_place.file.address.file

    @property
    def files(self) -> set[str]:
        """Its templates, modules, values and what they load. A zip stands for its members."""
        deployment = self.deployment
        paths = (*deployment.files, *deployment.loads)
        return {self.file, *(deployment.project.address(path).file for path in paths)}

    @property
    def member(self) -> str:
        """As a FoundTrigger's, for its first trigger."""
        return self._first_place.file.address.member

    @property
    def path(self) -> Path:
        """The keys that lead to the definition in a JSON file. In any other, its name."""
        file, at = self.value.origin
        return (self.name,) if (keys := file.keys_of(at)) is None else keys

    @property
    def pointer(self) -> str:
        return pointer_to(self.path)

    @property
    def has_actions(self) -> bool:
        """Whether it has that part, as a whole definition does and a pasted trigger does not."""
        actions = self.value.get("actions")
        return actions is not None and actions.raw is not None

    @cached_property
    def triggers(self) -> list[FoundTrigger]:
        """The triggers that have a schedule, and Request triggers, which a Wait may delay."""
        found = []
        for name, trigger in Definition({"triggers": self._triggers}).scheduled_triggers.items():
            if is_trigger(trigger, is_listed=True):
                file, at = self._trigger_values[name].origin
                keys = file.keys_of(at)
                pointer = pointer_to((*self.path, "triggers", name) if keys is None else keys)
                address = file.address
                found.append(FoundTrigger(name, pointer, trigger, address.member, address.file))
        return found

    @cached_property
    def timed_triggers(self) -> list[FoundTrigger]:
        """`triggers` without any Request trigger that no Wait action follows."""
        return [
            found
            for found in self.triggers
            if found.recurs
            or word(get(found.trigger, "type")) != "request"
            or any(opening_actions(self.actions))
        ]

    @property
    def live(self) -> LiveTriggers:
        """Its triggers as they are deployed, if it comes from a listing."""
        return self.identity.live(Definition({"triggers": self._triggers}))

    @cached_property
    def actions(self) -> Any:
        """The actions with only their waits filled in, which is all that checks read."""
        actions = self.value.get("actions")
        return actions and filled_actions(self.own_pass, actions, fill_all=False)

    @cached_property
    def definition(self) -> Definition:
        """The whole definition as it would be deployed, to be stored or exported."""
        # The rounds of a loop share a budget, which was not set with all their actions in mind.
        self.value.budget.allow_for(self.value.origin.file.text[:_TEXT_ALLOWED_FOR])
        definition = {}
        for key, value in self.value.members().items():
            if key.lower() == "triggers":
                part = self._triggers
            elif key.lower() == "actions":
                part = filled_actions(self.own_pass, value, fill_all=True)
            elif key.lower() == "parameters":
                part = with_given_values(self.own_pass, value.filled())
            else:
                part = value.filled()
            # A module that builds a definition leaves null in the parts that it is not given.
            if part is not None or value.raw is None:
                definition[key] = part
        return Definition(definition, self.hosting)

    def outlines(
        self, triggers: Sequence[FoundTrigger], now: datetime, known: LiveTriggers | None = None
    ) -> list[tuple[FoundTrigger, Outline]]:
        """Pair each of `triggers` with its outline, for a deployment at `now`.

        For a listed workflow, an anchor in `known` that was learnt replaces the estimate.
        """
        if not triggers:
            return []
        # Checks only measure the other parts, so those need not be filled in.
        parts = {key.lower(): value.raw for key, value in self.value.members().items()}
        parts |= {"triggers": self._triggers, "actions": self.actions}
        live = self.live
        if live and known:
            live = relisted(known, live)
        checked = Definition(parts, replace(self.hosting, live=live))
        return [(each, outline_of(checked, each.name, now)) for each in triggers]

    def line_of(self, trigger: FoundTrigger, key: str = "") -> int:
        """In the trigger's own file, the line of its field `key` or, lacking one, of itself."""
        written = self._trigger_values[trigger.name].origin
        used = self._field(trigger, key)
        return (used.place if used and used.place.file is written.file else written).line

    def place_of(self, trigger: FoundTrigger, key: str = "") -> Place:
        """The place to change for a trigger's field, which may be in a parameter file."""
        if (used := self._field(trigger, key)) is None:
            return self._trigger_values[trigger.name].origin
        elsewhere = [each.place for each in _sources(key, used) if not each.unknown]
        elsewhere.sort(key=lambda place: not place.file.is_environment)
        is_one_value = key.lower() not in ("recurrence", "schedule")
        return elsewhere[0] if elsewhere and is_one_value else used.origin

    def sources(self, trigger: FoundTrigger) -> list[ValueSource]:
        """Where each part of a trigger's recurrence comes from, unless it is written in place."""
        recurrence = self._field(trigger, "recurrence")
        return list(dict.fromkeys(_sources("recurrence", recurrence))) if recurrence else []

    def _field(self, trigger: FoundTrigger, key: str) -> Value | None:
        value = Passed(self._trigger_values[trigger.name], self.own_pass)
        return next(filter(None, (value.get(*path, key) for path in _FIELD_HOLDERS)), None)

    @property
    def _first_place(self) -> Place:
        return next(iter(self._trigger_values.values()), self.value).origin

    @cached_property
    def _trigger_values(self) -> dict[str, Value]:
        triggers = self.value.get("triggers")
        values = triggers.members() if triggers else {}
        for each in (triggers, *values.values()):
            if each and each.reason:
                self.deployment.cannot_read(each.place, "A trigger", each.reason)
        return values

    @cached_property
    def _triggers(self) -> Any:
        if not self._trigger_values:
            written = self.value.get("triggers")
            return written and written.filled()
        triggers = {
            name: filled_trigger(self.own_pass, each) for name, each in self._trigger_values.items()
        }
        try:
            self.value.budget.spend(0)
        except OverLimit as reason:
            # Past the limit, JSON is still as it is written, but any other trigger is lost whole.
            if any(each.raw is NOT_JSON for each in self._trigger_values.values()):
                self.deployment.cannot_read(self._first_place, "A trigger", reason)
        return triggers


Edit = tuple[FoundWorkflow, Definition]  # A workflow, and the definition that it should have.


def _sources(key: str, value: Value) -> Iterator[ValueSource]:
    waiting = [(key, value)]
    for _ in range(_MOST_PARTS):
        if not waiting:
            return
        key, value = waiting.pop()
        if value.reason:
            yield ValueSource(key, value.place, str(value.reason))
            continue
        known = value.known()
        if known.place != value.place or known.computed_from:
            yield ValueSource(key, known.setting or known.place)
        if isinstance(known.data, dict):
            waiting += reversed(known.data.items())
        elif isinstance(known.data, list):
            waiting += ((key, each) for each in reversed(known.data[:_MOST_PARTS]))


def is_trigger(value: Any, *, is_listed: bool = False) -> bool:
    """Whether `value` is a Logic Apps trigger. `is_listed` says that it is under "triggers"."""
    if not isinstance(value, dict):
        return False
    kind, recurrence = get(value, "type"), get(value, "recurrence")
    if is_job(value) or (is_listed and isinstance(kind, str)):
        return True
    if str(kind).strip().lower() in _SCHEDULED_TYPES:
        return recurrence is not None
    # Power Automate's "Peek code" leaves the type out, and calendars have recurrences too.
    states_a_period = any(get(recurrence, key) is not None for key in ("frequency", "interval"))
    return states_a_period and (is_listed or all(key.lower() in _TRIGGER_KEYS for key in value))
