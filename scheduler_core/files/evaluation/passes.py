"""Evaluating the expressions that JSON holds in its strings.

Azure reads a value in passes: one for each ARM template around it, and last the workflow's own.
Each pass works on what the passes before it have left.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from scheduler_core.azure_json import get
from scheduler_core.expressions import Unknown
from scheduler_core.expressions.parser import Literal, Syntax, parse_workflow_string
from scheduler_core.expressions.values import string
from scheduler_core.files.evaluation.functions import LAZY_FUNCTIONS
from scheduler_core.files.evaluation.scope import Function, Scope
from scheduler_core.files.values.model import NOT_JSON, Known, Value
from scheduler_core.records import record

_STEPS_A_PARSE = 20
_HAS_MEMBERS = {"$ref", "properties", "items", "additionalProperties", "discriminator"}
# In a workflow, union() treats nested objects otherwise than in ARM.
_WORKFLOW_FUNCTIONS = {name: each for name, each in LAZY_FUNCTIONS.items() if name != "union"}


class Pass:
    """One language's reading of the strings in JSON."""

    @property
    def functions(self) -> Mapping[str, Function]:
        raise NotImplementedError

    def may_act_on(self, text: str) -> bool:
        """A quick test, which is true of every string or key that this pass changes."""
        raise NotImplementedError

    def parse(self, text: str) -> Syntax:
        raise NotImplementedError

    def members(self, written: dict[str, Value]) -> dict[str, Value]:
        """An object's members after this pass."""
        return {key: Passed(each, self) for key, each in written.items()}


class Passed(Value):
    """The value `inner`, after a pass."""

    __slots__ = ("by", "inner")

    def __init__(self, inner: Value, by: Pass) -> None:
        super().__init__(inner.place, inner.budget, inner.raw)
        self.inner, self.by = inner, by

    def work(self) -> Known | Value:
        known = self.inner.known()
        data, place = known.data, known.place
        if isinstance(data, dict):
            return Known(self.by.members(data), *known[1:])
        if isinstance(data, list):
            return Known([Passed(each, self.by) for each in data], *known[1:])
        if not (isinstance(data, str) and self.by.may_act_on(data)):
            return known
        self.budget.spend(_STEPS_A_PARSE)
        if isinstance(syntax := self.by.parse(data), Literal) and syntax.value == data:
            return known
        return Scope(place, self.budget, self.by.functions).value(syntax)

    def as_written(self) -> Any:
        return self.inner.as_written() if self.inner.reason else self.inner.filled()

    def stand_in(self) -> Any:
        return self.inner.filled()

    def filled(self) -> Any:
        # Most of a file holds no expression, and needs no Values made for it.
        if self.raw is NOT_JSON:
            return super().filled()
        passes, value = [], self
        while isinstance(value, Passed):
            passes.append(value.by)
            value = value.inner  # type: ignore[assignment]
        touched: set[int] = set()
        _find_touched(self.raw, passes, touched)
        return _refilled(self, touched)


def _find_touched(raw: Any, passes: list[Pass], touched: set[int]) -> bool:
    """Add to `touched` the id of each part of `raw` that a pass may change."""
    found = False
    if isinstance(raw, str):
        for each in passes:
            found = found or each.may_act_on(raw)
    elif isinstance(raw, dict | list):
        for member in (*raw, *raw.values()) if isinstance(raw, dict) else raw:
            found |= _find_touched(member, passes, touched)
    if found:
        touched.add(id(raw))
    return found


def _refilled(value: Value, touched: set[int]) -> Any:
    if value.raw is not NOT_JSON and id(value.raw) not in touched:
        return value.raw
    if not isinstance(value.raw, dict | list) or value.reason:
        return Value.filled(value)
    if isinstance(value.data, dict):
        return {key: _refilled(each, touched) for key, each in value.data.items()}
    return [_refilled(each, touched) for each in value.data]


def given_value(given: Value | None, name: str) -> Value | None:
    """A parameter's value among `{name: {"value": ...}}`, if it is there. Raises Unknown."""
    if given and isinstance(given.data, str):
        raise Unknown("The parameters are given by an expression.")
    entry = given.member(name) if given else None
    if entry is None or entry.data is None:
        return None
    if (value := entry.member("value")) is None:
        raise Unknown(f"The parameter {name} is given at deployment, as from a key vault.")
    return value


@record(eq=False)
class Parameters:
    """The parameters of a template or a workflow.

    Attributes:
        owner: The template or definition that declares them.
        given: The values that it is given, as `{name: {"value": ...}}`.
    """

    owner: Value
    given: Value | None

    def value(self, name: str) -> Value | None:
        """A parameter's given value or its default. Raises Unknown if it is secret or unset."""
        if self.is_secret(name):
            raise Unknown(f"The parameter {name} is a secret.")
        value, declared = self._set_value(name), self.owner.get("parameters", name)
        if (
            value
            and declared
            and isinstance(declared.raw, dict)
            and _HAS_MEMBERS & declared.raw.keys()
        ):
            from scheduler_core.files.evaluation.secure_members import (
                secure_members,
                without_secrets,
            )

            if keys := secure_members(declared.raw, get(self.owner.raw, "definitions")):
                return without_secrets(value, keys)
        return value

    def _set_value(self, name: str) -> Value | None:
        given = given_value(self.given, name)
        if given and (given.reason or given.data is not None):
            return given
        declared = self.owner.member("parameters", name)
        default = declared.member("defaultValue") if declared else None
        if default and (default.reason or default.data is not None):
            return default
        if declared and declared.scalar("nullable") is True:
            return None
        raise Unknown(f"The parameter {name} is given no value.")

    def is_secret(self, name: str) -> bool:
        """Whether a parameter has a secure type, or a type that cannot be worked out."""
        try:
            named_type = str(self.owner.scalar("parameters", name, "$ref")).rpartition("/")[2]
            kinds = (
                self.owner.member("parameters", name, "type"),
                self.owner.member("definitions", named_type, "type"),
                self.given.get(name, "type") if self.given else None,
            )
            return any(kind and "secure" in str(kind.data).lower() for kind in kinds)
        except Unknown:
            return True


class WorkflowPass(Pass):
    """A workflow's own pass, which evaluates `@parameters()` and `@appsetting()`."""

    def __init__(self, definition: Value, given: Value | None, settings: Value | None) -> None:
        """`settings` is an object of a Standard app's settings."""
        self._settings = settings
        # Only an app's parameters.json can refer to its settings.
        given = Passed(given, self) if given and settings else given
        self.parameters = Parameters(Passed(definition, self), given)

    @cached_property
    def functions(self) -> Mapping[str, Function]:
        return _WORKFLOW_FUNCTIONS | {
            "parameters": lambda _, name: self.parameters.value(string(name.data)),
            "appsetting": lambda _, name: self._setting(string(name.data)),
        }

    def may_act_on(self, text: str) -> bool:
        return "@" in text

    def parse(self, text: str) -> Syntax:
        return parse_workflow_string(text)

    def _setting(self, name: str) -> Value:
        value = self._settings.member(name) if self._settings else None
        if value is None or str(value.data).startswith("@Microsoft."):  # A key vault's reference.
            raise Unknown(f"The app setting {name} is given no value here.")
        return value
