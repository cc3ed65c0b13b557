"""A workflow definition: Azure's JSON for a workflow, and how the workflow is hosted."""

from collections.abc import Mapping
from dataclasses import field, replace
from functools import cached_property
from typing import Any, Self

from scheduler_core.azure_json import Json, get
from scheduler_core.records import record
from scheduler_core.triggers.actions import SharedActions
from scheduler_core.triggers.findings import Fix
from scheduler_core.triggers.hosting import UNKNOWN_HOSTING, Hosting
from scheduler_core.triggers.source import kind_of
from scheduler_core.workflows.contents import parameters_used

SCHEMA = (
    "https://schema.management.azure.com/providers/Microsoft.Logic"
    "/schemas/2016-06-01/workflowdefinition.json#"
)
CONNECTIONS = "$connections"


@record(frozen=True)
class Definition:
    """A workflow definition. Its parts are found whatever the letter case of their keys.

    Nothing here changes `json`, and nor may a caller: the `with_` methods return a copy.

    Attributes:
        json: The definition as Azure takes it, with the parts that we do not read.
        hosting: The platform, Stateful or Stateless, and enabled or not.
    """

    json: Json = field(default_factory=dict)
    hosting: Hosting = UNKNOWN_HOSTING

    @classmethod
    def of(cls, triggers: Mapping[str, Any], actions: Any = None) -> Self:
        """A definition of just these triggers and actions, each by name."""
        return cls({"triggers": dict(triggers), "actions": actions or {}})

    @property
    def triggers(self) -> Json:
        """Each trigger's JSON by name. Empty if the part is missing or is not an object."""
        return self._named("triggers")

    @property
    def lists_triggers(self) -> bool:
        """Whether it has an object of triggers, even an empty one, as every definition must."""
        return isinstance(get(self.json, "triggers"), dict)

    @property
    def actions(self) -> Json:
        """Each action's JSON by name. Empty if the part is missing or is not an object."""
        return self._named("actions")

    @cached_property
    def shared_actions(self) -> SharedActions:
        """`actions`, for the checks, so that many triggers do not each go through them."""
        return SharedActions(self.actions)

    @property
    def parameters(self) -> Json:
        """Each declared parameter by name. Empty if the part is missing or is not an object."""
        return self._named("parameters")

    @property
    def scheduled_triggers(self) -> dict[str, Json]:
        """The triggers that have times: those that recur, jobs, and requests that may wait."""
        return {name: each for name, each in self.triggers.items() if _has_times(each)}

    def with_trigger(self, name: str, trigger: Json) -> Self:
        """A copy with this trigger added, or in the place of the one that has its name."""
        return self.with_triggers(self.triggers | {name: trigger})

    def without_trigger(self, name: str) -> Self:
        """A copy that lacks the trigger of this name."""
        return self.with_triggers({key: each for key, each in self.triggers.items() if key != name})

    def with_triggers(self, triggers: Json) -> Self:
        """A copy with these triggers and no others."""
        return self._with_part("triggers", triggers)

    def with_actions(self, actions: Json) -> Self:
        """A copy with these actions and no others."""
        return self._with_part("actions", actions)

    def fixed(self, name: str, fix: Fix) -> Self:
        """A copy with a fix applied to the trigger of this name, and to the actions if it says."""
        triggers = self.triggers | {name: fix.trigger}
        renamed = {fix.name or key if key == name else key: each for key, each in triggers.items()}
        mended = self.with_triggers(renamed)
        return mended if fix.actions is None else mended.with_actions(fix.actions)

    def completed(self) -> Self:
        """A copy with the parts that Azure requires, which a pasted trigger or fragment lacks."""
        whole: Json = {"$schema": SCHEMA, "contentVersion": "1.0.0.0"}
        whole |= {part: {} for part in ("parameters", "triggers", "actions", "outputs")}
        spelling = {key.lower(): key for key in whole}
        whole |= {spelling.get(k.lower(), k): v for k, v in self.json.items() if v is not None}
        if not whole["parameters"] and CONNECTIONS in parameters_used(whole):
            whole["parameters"] = {CONNECTIONS: {"type": "Object", "defaultValue": {}}}
        return replace(self, json=whole)

    def _named(self, part: str) -> Json:
        value = get(self.json, part)
        return value if isinstance(value, dict) else {}

    def _with_part(self, part: str, value: Json) -> Self:
        """The part keeps its place and its spelling. An empty one is not added."""
        key = next((key for key in self.json if key.lower() == part), part)
        return replace(self, json=self.json | {key: value}) if value or key in self.json else self


def _has_times(trigger: Any) -> bool:
    return get(trigger, "recurrence") is not None or (
        isinstance(trigger, Mapping) and not kind_of(trigger).polls
    )


def as_definition(given: Definition | Json) -> Definition:
    """For public functions, which take a Definition or its JSON."""
    return given if isinstance(given, Definition) else Definition(given)


def definition_of(triggers: Mapping[str, Any], actions: Mapping[str, Any] | None = None) -> Json:
    """Build a workflow definition that Azure would accept.

    Args:
        triggers: Each trigger's JSON, by name.
        actions: Each action's JSON, by name.

    Returns:
        The definition's JSON, with its schema and the other parts that Azure requires.
    """
    return Definition.of(triggers, dict(actions or {})).completed().json
