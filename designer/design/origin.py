"""The JSON that a draft begins from: a link's trigger, a saved workflow, or pasted code."""

from dataclasses import dataclass, field, replace

from designer.design.form import certain_days as certain_days_fields
from designer.design.form import trigger as trigger_fields
from designer.design.form import waits as wait_fields
from designer.design.form.spec import SET_ASIDE
from designer.design.form.values import Fields, Values
from designer.design.links import LONGEST_LINKED_TRIGGER
from designer.models import Workflow
from scheduler_core.azure_json import Json, get, whole_number
from scheduler_core.certain_days import split_rules
from scheduler_core.files.json.document import read_json
from scheduler_core.files.raw.limits import refuse_if_large
from scheduler_core.times.zones import UTC_ZONE, zone_named
from scheduler_core.triggers.hosting import Hosting
from scheduler_core.triggers.source import kind_of
from scheduler_core.wording import shown
from scheduler_core.workflows.definition import Definition
from scheduler_core.workflows.sharing import with_schedule


@dataclass(frozen=True)
class Origin:
    definition: Definition = field(default_factory=lambda: Definition().completed())
    key: str = ""
    workflow: Workflow | None = None
    plain: Json | None = None  # The trigger without its rules. None for a draft of the form alone.
    exported: Json | None = None  # The same with its rules, unless a link has changed it since.
    fields: Values = field(default_factory=dict)  # What the form shows of all this.
    wait_names: list[str] = field(default_factory=list)  # The actions that are rows in the form.
    errors: dict[str, str] = field(default_factory=dict)
    set_aside: Json | None = None  # The polling trigger that `plain` was made from, if it was.

    @property
    def differs_from_saved(self) -> bool:
        if self.workflow is None or self.plain is None:
            return False
        saved = get(Definition(self.workflow.definition).triggers, self.key)
        return self.exported is None or self.exported != saved


def read_origin(given: Fields, workflow: Workflow | None) -> Origin:
    """The definition in the field `carried`, or else the saved workflow's.

    A schedule in the field `trigger` replaces that of the trigger named by `key`. JSON that
    cannot be read gives an Origin with `errors`.
    """
    key = given.text("key")
    try:
        if len(given.text("trigger")) > LONGEST_LINKED_TRIGGER:
            raise ValueError(f"It is over {LONGEST_LINKED_TRIGGER:,} characters long.")
        carried, linked = _json_object(given.text("carried")), _json_object(given.text("trigger"))
        pasted = _json_object(given.text("pasted_hosting"))
        set_aside = _json_object(given.text(SET_ASIDE))
    except ValueError as error:
        message = f"The trigger in this link cannot be read. {error}"
        return Origin(key=key, workflow=workflow, errors={"link": message})
    saved = _as_opened(workflow, given) if workflow else Definition()
    if pasted:
        saved = Definition(saved.json, _with_pasted(saved.hosting, pasted))
    definition = Definition(carried or saved.json, saved.hosting)
    if not definition.lists_triggers:
        definition = Definition(hosting=saved.hosting).completed()
    own = definition.triggers.get(key)
    exported = own if isinstance(own, dict) else linked
    if exported is None:
        return Origin(definition, key, workflow)
    plain, rules = split_rules(exported)
    if exported is own and linked and (changed := with_schedule(plain, linked)) != plain:
        plain, exported = changed, None
    fields = trigger_fields.fields_of(plain) | certain_days_fields.fields_of(rules)
    zone = zone_named(fields["zone"][0]) or UTC_ZONE
    waits, names = wait_fields.fields_of(definition.actions, kind_of(plain), zone, rules)
    return Origin(definition, key, workflow, plain, exported, fields | waits, names, {}, set_aside)


def _as_opened(workflow: Workflow, given: Fields) -> Definition:
    """The version that the edit began from. Saving merges it with any that came later."""
    number = whole_number(given.text("version")) or workflow.version
    older = workflow.versions.filter(number=number).first() if number < workflow.version else None
    return (older or workflow).hosted


def _with_pasted(hosting: Hosting, pasted: Json) -> Hosting:
    """With the state and settings of pasted code. Its platform is a field of the form."""
    enabled, settings = pasted.get("enabled"), pasted.get("settings")
    return replace(
        hosting,
        is_enabled=enabled if isinstance(enabled, bool) else hosting.is_enabled,
        settings=hosting.settings | (settings if isinstance(settings, dict) else {}),
    )


def _json_object(text: str) -> Json | None:
    if not text:
        return None
    refuse_if_large(len(text))
    value = read_json(text)
    if not isinstance(value, dict):
        raise ValueError(f"{shown(value)} is not a JSON object.")
    return value
