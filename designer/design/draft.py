"""The draft: what a link or a posted form says, and the workflow definition that it makes.

A draft may begin from JSON, its origin: a link's `trigger`, a saved workflow, or pasted code. The
form cannot say all that JSON can, so only what the user changed in the form is changed there:

    origin.plain + (fields - baseline)  ->  plain  + rules  ->  trigger  + waits  ->  definition
"""

from dataclasses import replace
from datetime import datetime
from functools import cached_property

from designer.design.form import certain_days as certain_days_fields
from designer.design.form import waits as wait_fields
from designer.design.form import what_if as what_if_fields
from designer.design.form.defaults import begun, followed, starting_values
from designer.design.form.spec import (
    ALWAYS_LINKED,
    AS_OF,
    FIELDS_IN,
    GRID_OF,
    LINKED,
    Part,
    default_values,
)
from designer.design.form.trigger import lists_shown, trigger_of
from designer.design.form.values import POSTED, Fields, Values
from designer.design.links import LONGEST_LINKED_TRIGGER, compact, link_to
from designer.design.origin import Origin
from scheduler_core.azure_json import Json, edited, get, merge_edit
from scheduler_core.cron import follow_clock
from scheduler_core.times.instants import iso, to_instant
from scheduler_core.times.zone_search import UnclearZone, other_city, read_zone_name
from scheduler_core.times.zones import UTC_ZONE, Zone, zone_named
from scheduler_core.triggers.findings import Finding
from scheduler_core.triggers.hosting import PLACES
from scheduler_core.triggers.model import Trigger
from scheduler_core.triggers.source import EVALUATED, kind_of, without_evaluated
from scheduler_core.triggers.wait_chain import wait_actions, with_opening_actions
from scheduler_core.wording import listing, shown
from scheduler_core.workflows.definition import Definition
from scheduler_core.workflows.edit_findings import edit_findings
from scheduler_core.workflows.outline import outline_of
from scheduler_core.workflows.sharing import schedule_only, with_schedule


class Draft:
    """The form's fields, and the trigger, definition and link that they make. One to a request."""

    def __init__(self, given: Fields, origin: Origin, reader: Zone, now: datetime) -> None:
        self.origin = origin
        self.reader = reader
        self.clock = now
        self.now = to_instant(now)
        self._defaults = Fields(
            default_values() | {"zone": [reader.id], "platform": [origin.definition.hosting.place]}
        )
        self._baseline = Fields(self._defaults | origin.fields)  # The form before any change.
        left_unsaid = self._defaults if given.keys() >= ALWAYS_LINKED else self._baseline
        self.fields = given if POSTED in given else Fields(left_unsaid | given)
        self.zone = self._zone_of(self.fields)
        self.what_if = what_if_fields.read_what_if(self.fields, self.zone or UTC_ZONE, now)
        self.redraw_form = False
        self.fields = self.fields.changed({AS_OF: self._as_of_text})
        place = self.zone or UTC_ZONE, to_instant(self.what_if.as_of)
        if POSTED not in given:
            self.fields = begun(self.fields, *place, from_json=bool(origin.fields))
        elif moved := followed(self.fields, *place):
            self.fields, self.redraw_form = moved, True
        # While the zone is half typed, the country waits for it.
        zone = self.zone if self.fields.text("zone") else UTC_ZONE
        if zone and (country := certain_days_fields.followed_country(self.fields, zone, reader)):
            self.fields, self.redraw_form = self.fields.changed(country), True

    @property
    def _as_of_text(self) -> str:
        follows_clock = to_instant(self.what_if.as_of) == self.now
        return what_if_fields.TODAY if follows_clock else iso(self.what_if.as_of)

    def _zone_of(self, fields: Fields) -> Zone | None:
        text = fields.text("zone")
        # A zone that came wrong in the JSON stays wrong until it is fixed, so that we can say so.
        as_given = self.origin.fields.get("zone") == [text]
        try:
            return zone_named(text) if as_given or not text else read_zone_name(text, self.reader)
        except UnclearZone:
            return None

    @cached_property
    def zone_question(self) -> str:
        """What to ask where the zone field's text names no one zone. Otherwise empty."""
        if not self.zone and (text := self.fields.text("zone")):
            try:
                read_zone_name(text, self.reader)
            except UnclearZone as unclear:
                return str(unclear)
        return ""

    @cached_property
    def _written(self) -> Json:
        """The trigger that the fields make, without anything from the origin."""
        return trigger_of(self.fields, self.zone)

    @cached_property
    def plain(self) -> Json:
        """The trigger before the rules of "Only on certain days"."""
        polling = self.origin.set_aside
        if not polling or not self.fields.kind.polls:
            return self._edited
        # The form knows two types that poll, and there are more.
        is_same_kind = kind_of(polling) is kind_of(self._edited)
        own_type = {"type": get(polling, "type")} if is_same_kind else {}
        return with_schedule(polling, self._edited | own_type)

    @cached_property
    def _edited(self) -> Json:
        """The origin's trigger, with the changes that were made in the form."""
        original, was, now = self.origin.plain, self._baseline.kind, self.fields.kind
        if original is None or (was is not now and not (was.recurs and now.recurs)):
            return self._written
        if was.polls and not now.polls:
            original = schedule_only(original)  # No other kind takes a connector's inputs.
        before = trigger_of(self._baseline, self._zone_of(self._baseline))
        merged: Json = merge_edit(original, before, self._written)
        if _differ(self._baseline, self.fields, "frequency") and now.recurs:
            # The lists that the form now hides go, even those that were wrong to begin with.
            hidden = [key for key in GRID_OF if key not in lists_shown(self.fields)]
            merged = edited(merged, {"recurrence": {"schedule": dict.fromkeys(hidden)}})
        return follow_clock(original, merged)

    @cached_property
    def _ruled(self) -> tuple[Json, dict[str, str]]:
        if not self.fields.kind.recurs:
            return self.plain, {}
        origin = self.origin
        same_rules = not any(
            _differ(self.fields, self._baseline, each.name) for each in FIELDS_IN[Part.CERTAIN_DAYS]
        )
        if origin.exported is not None and same_rules and self.plain == origin.plain:
            return origin.exported, {}  # Writing the rules again could change their dates.
        return certain_days_fields.read_rules(self.fields, self.plain, self.what_if.as_of)

    @cached_property
    def trigger(self) -> Json:
        """The trigger's whole JSON."""
        trigger, workflow = self._ruled[0], self.origin.workflow
        if get(trigger, EVALUATED) is None:
            return trigger
        saved = workflow and get(workflow.hosted.triggers, self.key, "recurrence")
        return trigger if saved == get(trigger, "recurrence") else without_evaluated(trigger)

    @cached_property
    def _waits(self) -> tuple[list[Json], dict[str, str]]:
        return self._waits_of(self.fields, self.zone)

    @cached_property
    def _origins_waits(self) -> tuple[list[Json], dict[str, str]]:
        """What the form makes of the origin's waits. While it makes the same, they are kept."""
        return self._waits_of(Fields(self.origin.fields), self._zone_of(self._baseline))

    def _waits_of(self, fields: Fields, zone: Zone | None) -> tuple[list[Json], dict[str, str]]:
        return wait_fields.waits_of(fields, zone or UTC_ZONE, to_instant(self.what_if.as_of))

    @cached_property
    def key(self) -> str:
        """The trigger's name in its definition."""
        origin = self.origin
        # A name that only says the kind follows it, unless something else may refer to it.
        is_alone = not origin.workflow and len(origin.definition.triggers) <= 1
        has_only_waits = len(origin.definition.actions) == len(origin.wait_names)
        follows = is_alone and has_only_waits and origin.key == self._baseline.kind.usual_name
        return origin.key if origin.key and not follows else self.fields.kind.usual_name

    @cached_property
    def definition(self) -> Definition:
        definition = self.origin.definition
        if self.key != self.origin.key:
            definition = definition.without_trigger(self.origin.key)
        definition = definition.with_trigger(self.key, self.trigger)
        if "platform" in self.fields:
            hosting = definition.hosting.moved_to(self.fields.text("platform"))
            definition = replace(definition, hosting=hosting)
        if self.fields.text("now"):  # "Deployed at" asks about a new deployment of a live workflow.
            definition = replace(definition, hosting=replace(definition.hosting, live={}))
        if self._waits[0] != self._origins_waits[0]:
            actions = with_opening_actions(
                definition.actions, self.origin.wait_names, wait_actions(self._waits[0])
            )
            return definition.with_actions(actions)
        return definition

    @cached_property
    def problems(self) -> dict[str, str]:
        """Messages for the fields that keep the draft from being a trigger at all."""
        wait_errors = {} if self._waits == self._origins_waits else self._waits[1]
        found = self.origin.errors | self._ruled[1] | wait_errors
        if (place := self.fields.text("platform")) and place not in PLACES:
            found["platform"] = f"{shown(place)} is no platform. Use {listing(PLACES, 'or')}."
        if not self.fields.kind.recurs and self.zone_question:
            found["zone"] = self.zone_question
        return found

    @cached_property
    def examined(self) -> tuple[Trigger | None, list[Finding]]:
        """The parsed trigger, unless it has a problem or an error, and its findings."""
        if self.problems:
            return None, []
        now, workflow = self.what_if.deployed_at, self.origin.workflow
        found = outline_of(self.definition, self.key, now, reader_zone=self.reader)
        # What was imported is likely to be deployed already, so that this is an edit to it.
        is_edit = found.trigger and workflow and workflow.source_id
        edits = edit_findings(workflow.hosted, self.definition, now) if workflow and is_edit else {}
        return found.trigger, found.findings + ([edits[self.key]] if self.key in edits else [])

    @cached_property
    def link(self) -> str:
        """The address that restores this draft: its linked fields, less those with a default."""
        fields = self.fields
        if self.zone:
            city = other_city(fields.text("zone"), self.zone)  # It says whose holidays are meant.
            fields = fields.changed({"zone": city.iana if city else self.zone.id})
        always = ALWAYS_LINKED | {GRID_OF[key] for key in lists_shown(fields)}
        always |= {"frequency", "interval", "start"} if fields.kind.has_frequency else {"once_at"}
        usual = Fields(self._defaults | starting_values(fields, self.zone or UTC_ZONE, self.now))
        values: Values = {
            name: fields.many(name) or [""]
            for name in LINKED
            if name in always or _differ(fields, usual, name)
        }
        if self.what_if.as_of != self.what_if.deployed_at:
            values[AS_OF] = [self._as_of_text]
        if self.origin.plain is not None and self._link_needs_origin:
            schedule = compact(schedule_only(self.origin.plain))
            values |= {"trigger": [schedule]} if len(schedule) <= LONGEST_LINKED_TRIGGER else {}
        return link_to(values)

    @property
    def _link_needs_origin(self) -> bool:
        wrong_zone = self.zone is None and bool(self.fields.text("zone"))
        more_than_the_form = schedule_only(self.plain) != schedule_only(self._written)
        return wrong_zone or more_than_the_form or self.origin.differs_from_saved


def _differ(one: Fields, other: Fields, name: str) -> bool:
    """Whether the field's values differ, empty ones aside."""
    first, second = one.many(name), other.many(name)
    return first != second and list(filter(None, first)) != list(filter(None, second))
