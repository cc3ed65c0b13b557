"""Filling a workflow's own parameters into the parts of its definition that say when it runs."""

import json
import re
from contextlib import suppress
from functools import partial
from typing import Any

from scheduler_core import lazy
from scheduler_core.azure_json import Json, word
from scheduler_core.conditions import LONGEST_CONDITION, read_conditions
from scheduler_core.expressions import Unknown
from scheduler_core.files.evaluation.passes import Passed, WorkflowPass
from scheduler_core.files.values.budget import DEEPEST_VALUE, OverLimit
from scheduler_core.files.values.model import NOT_JSON, Value

# The parts of a trigger that say when it fires. Elsewhere, `@parameters()` is left for Azure.
TIMING: Json = dict.fromkeys(("type", "recurrence", "operationoptions", "runtimeconfiguration")) | {
    "inputs": {"delay": None}
}
_TEXT = r"'(?:[^']|'')*+'?"
_PARAMETER = lazy.pattern(rf"(?i){_TEXT}|\bparameters\(\s*+({_TEXT})\s*+\)")


def filled_trigger(own_pass: WorkflowPass, written: Value) -> Any:
    """A trigger's JSON, with the workflow's parameters filled in where they say when it fires."""
    trigger = _timing_filled(own_pass, written, TIMING)
    if not isinstance(trigger, dict):
        return trigger
    return {
        key: _conditions(own_pass, value) if key.lower() == "conditions" else value
        for key, value in trigger.items()
    }


def _timing_filled(own_pass: WorkflowPass, value: Value, timing: Json | None) -> Any:
    if timing is None:
        return Passed(value, own_pass).filled()
    if not value.members():
        return value.filled()
    return {
        key: _timing_filled(own_pass, member, timing[key.lower()])
        if key.lower() in timing
        else member.filled()
        for key, member in value.members().items()
    }


def _conditions(own_pass: WorkflowPass, value: Any) -> Any:
    if isinstance(value, list):
        return [_conditions(own_pass, each) for each in value]
    if isinstance(value, dict):
        return {key: _conditions(own_pass, each) for key, each in value.items()}
    if isinstance(value, str) and len(value) <= LONGEST_CONDITION:
        with suppress(Unknown):
            filled = _PARAMETER.sub(partial(_parameter_literal, own_pass), value)
            # Only what depends on the time alone is part of the schedule, and safe to show.
            if filled != value and not read_conditions([filled]).unread:
                return filled
    return value


def _parameter_literal(own_pass: WorkflowPass, match: re.Match[str]) -> str:
    if match[1] is None:
        return match[0]
    value = own_pass.parameters.value(match[1][1:-1].replace("''", "'"))
    return _literal(value and value.plain())


def filled_actions(own_pass: WorkflowPass, actions: Value, *, fill_all: bool) -> Any:
    """The actions' JSON with their waits filled in. Without `fill_all`, other inputs are not."""
    try:
        return _with_waits(own_pass, actions, fill_all=fill_all)
    except OverLimit:
        return actions.filled()


def _with_waits(own_pass: WorkflowPass, actions: Value, *, fill_all: bool, depth: int = 0) -> Any:
    is_written = actions.raw is not NOT_JSON
    if not fill_all and is_written and not _may_wait(actions.raw, is_top=not depth):
        return actions.raw
    if not actions.members() or depth > DEEPEST_VALUE:
        return actions.filled()
    actions.budget.spend(len(actions.members()))  # A part that is shared is walked each time.
    kind = word(actions.scalar("type"))
    result = {}
    for key, value in actions.members().items():
        if not (kind and key.lower() == "inputs"):
            result[key] = _with_waits(own_pass, value, fill_all=fill_all, depth=depth + 1)
        elif kind == "wait":
            result[key] = Passed(value, own_pass).filled()
        elif fill_all:
            result[key] = value.filled()
    return result


def with_given_values(own_pass: WorkflowPass, declared: Any) -> Any:
    """Values that it is given become defaults, so that the definition stands alone."""
    parameters = own_pass.parameters
    if not (isinstance(declared, dict) and parameters.given):
        return declared
    result = dict(declared)
    for name, each in declared.items():
        given = parameters.given.get(name, "value")
        if not (given and isinstance(each, dict)) or parameters.is_secret(name):
            continue
        if (value := given.filled()) is not None:
            kept = {key: part for key, part in each.items() if key.lower() != "defaultvalue"}
            result[name] = kept | {"defaultValue": value}
    return result


def _may_wait(raw: Any, *, is_top: bool) -> bool:
    """Whether a Wait may be among actions as JSON has them. An expression may give them all."""
    if not isinstance(raw, dict):
        return is_top
    return any(
        word(each) == "wait" if key.lower() == "type" else _may_wait(each, is_top=False)
        for key, each in raw.items()
        if key != "inputs" or "type" not in raw
    )


def _literal(value: Any) -> str:
    if isinstance(value, list):
        return f"createArray({', '.join(map(_literal, value))})" if value else "json('[]')"
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    text = json.dumps(value)
    return f"json({_literal(text)})" if isinstance(value, dict) else text
