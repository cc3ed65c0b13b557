"""What the designer's templates are given: the form as typed, its messages, and the preview."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypedDict

from django.utils.safestring import SafeString

from designer.design.box import Answer
from designer.design.draft import Draft
from designer.design.form import waits as wait_fields
from designer.design.form import widgets
from designer.design.form.certain_days import RulesContext, date_hints, rules_context
from designer.design.form.spec import ERROR_AT, FIELDS_IN, Part
from designer.design.form.values import Fields
from designer.models import Workflow
from designer.preview.inputs import PreviewInput, Unfolded, buttons
from designer.preview.render import draw
from designer.ui.widgets import option_tags
from scheduler_core.ticks.schedule import Frequency
from scheduler_core.times.zones import zone_named
from scheduler_core.triggers.sentence import days_phrase
from scheduler_core.triggers.source import condition_expressions
from scheduler_core.triggers.waits import UNITS
from scheduler_core.workflows.sharing import LEFT_OUT

UNNAMED = "scheduled-workflow"
_WAIT_LABELS = {
    "delay": "Delay for",
    "until": "Delay until",
    "workday": "Delay until the next working day at",
}


class PreviewContext(TypedDict):
    """What design/preview.html is given."""

    preview: SafeString
    draft_link: str
    left_out: bool
    errors_json: str
    hints: dict[str, str]
    hints_json: str
    view: list[tuple[str, str]]


class GridContext(TypedDict):
    name: str
    legend: str
    shortcuts: SafeString
    toggles: SafeString
    error: str


class WaitContext(TypedDict):
    index: str
    row: wait_fields.Row
    label: str
    units: str
    error: str


class FormContext(PreviewContext):
    """What design/designer.html is given."""

    typed: dict[str, str]
    errors: dict[str, str]
    hidden: list[tuple[str, str]]
    workflow: Workflow | None
    choices: dict[str, SafeString]
    frequencies: SafeString
    platforms: SafeString
    grids: dict[str, GridContext]
    waits: list[WaitContext]
    what_if_open: bool
    rules: RulesContext
    answer: Answer | None
    understood: str


class Version(TypedDict):
    title: str
    name: str
    description: str
    sentences: list[str]
    code: SafeString


class Conflict(TypedDict):
    """A save that someone else's came before: the saved version, and the user's."""

    message: str
    current: Workflow | None  # None if the user can no longer see it.
    versions: list[Version]


class PageContext(FormContext):
    """What design/page.html is given."""

    fresh: bool  # It was opened with no draft in its address.
    conflict: Conflict | None
    box_shown: str  # The checksum of the box's text, unless that was refused.


@dataclass
class Page:
    """A draft, with the messages from this request's buttons, ready to be shown."""

    draft: Draft
    refusals: dict[str, str] = field(default_factory=dict)  # From an action, or from saving.
    typed_code: str | None = None
    answer: Answer | None = None  # The box's, if its text was read in this request.

    @cached_property
    def inputs(self) -> PreviewInput:
        draft = self.draft
        return PreviewInput(
            draft.definition,
            draft.key,
            draft.fields.text("name") or UNNAMED,
            draft.what_if.deployed_at,
            draft.reader,
            Unfolded.read(draft.fields.text),
            buttons,
            editable=True,
            scenario=draft.what_if.scenario,
            price=draft.what_if.price,
            typed_price=draft.fields.text("price"),
            typed_code=self.typed_code,
            problems=draft.problems,
            errors=draft.what_if.errors | self.refusals,
        )

    @cached_property
    def errors(self) -> dict[str, str]:
        """The message to show at each field."""
        draft = self.draft
        found = {
            ERROR_AT[f.field]: f.message
            for f in draft.examined[1]
            if f.severity == "error" and f.field in ERROR_AT
        }
        if draft.zone_question:
            found["zone"] = draft.zone_question
        return found | draft.problems | draft.what_if.errors | self.refusals

    def preview_context(self) -> PreviewContext:
        return {
            "preview": draw(self.inputs, *self.draft.examined),
            "draft_link": self.draft.link,
            "left_out": LEFT_OUT in condition_expressions(self.draft.plain),
            "errors_json": json.dumps(self.errors),
            "hints": self._hints,
            "hints_json": json.dumps(self._hints),
            "view": _hidden_inputs(self.draft.fields, Part.VIEW),
        }

    def context(self) -> FormContext:
        draft, fields, errors = self.draft, self.draft.fields, self.errors
        typed = {name: fields.text(name) for name in fields}
        if zone := zone_named(fields.text("zone")):
            typed["zone"] = zone.label(draft.now)
        chosen = typed | {"kind": fields.kind.value}  # An unknown kind counts as a Recurrence.
        (platform,) = FIELDS_IN[Part.HOSTING]
        frequencies = [each.value for each in Frequency if each is not Frequency.YEAR]
        return {
            **self.preview_context(),
            "typed": typed,
            "errors": errors,
            "hidden": _hidden_inputs(fields, Part.ORIGIN),
            "workflow": draft.origin.workflow,
            "choices": {
                each.name: widgets.segments(each.name, each.choices, chosen.get(each.name, ""))
                for each in FIELDS_IN[Part.TRIGGER]
                if each.choices
            },
            "frequencies": widgets.options(frequencies, fields.text("frequency")),
            "platforms": option_tags(platform.choices.items(), fields.text(platform.name)),
            "grids": {
                grid.name: {
                    "name": grid.name,
                    "legend": grid.legend,
                    "shortcuts": widgets.shortcuts(grid),
                    "toggles": widgets.toggles(grid, fields.many(grid.name)),
                    "error": errors.get(grid.name, ""),
                }
                for grid in widgets.GRIDS
            },
            "waits": [
                {
                    "index": str(index),
                    "row": row,
                    "label": _WAIT_LABELS.get(row.kind, _WAIT_LABELS["delay"]),
                    "units": widgets.options(map(str, UNITS), row.unit)
                    if row.kind == "delay"
                    else "",
                    "error": errors.get(f"wait-{index}", ""),
                }
                for index, row in enumerate(wait_fields.rows_of(fields))
            ],
            "what_if_open": any(fields.text(each.name) for each in FIELDS_IN[Part.WHAT_IF]),
            "rules": rules_context(fields, errors),
            "answer": self.answer,
            "understood": self._understood(),
        }

    def _understood(self) -> str:
        """Our own sentence for the text that the box has just read."""
        if not self.answer or self.answer.refusal or not (trigger := self.draft.examined[0]):
            return ""
        return f"{trigger.describe(self.draft.what_if.deployed_at)} ({trigger.zone.name})"

    @cached_property
    def _hints(self) -> dict[str, str]:
        """How what is typed was read, by the `data-hint` of the element that says it."""
        draft = self.draft
        today = draft.what_if.deployed_at.astimezone((draft.zone or draft.reader).tz).date()
        hints = {"zone": self._zone_hint(), "exported_days": self._exported_days()}
        return hints | date_hints(draft.fields, today)

    def _exported_days(self) -> str:
        """The days that are in the code, for when a rule takes the place of the form's."""
        trigger = self.draft.examined[0]
        if not trigger or not trigger.certain_days or not trigger.follows_wall_clock:
            return "The rule below chooses them."
        days = days_phrase(trigger).days
        picks = ", and a condition picks among them" if trigger.conditions else ""
        return f"{days[0].upper()}{days[1:]}. That is what is exported{picks}."

    def _zone_hint(self) -> str:
        zone = self.draft.zone
        if zone is None:
            return "Type a city, a country or an offset." + (
                "" if self.draft.fields.text("zone") else " With none, Azure uses UTC."
            )
        newer = "" if zone.portal_name else " The portal's list does not have it yet."
        return f"{zone.id}.{newer or ' Type a city, country or offset.'}"


def _hidden_inputs(fields: Fields, part: Part) -> list[tuple[str, str]]:
    return [(each.name, fields.text(each.name)) for each in FIELDS_IN[part] if each.hidden]
