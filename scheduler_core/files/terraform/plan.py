"""Reading the JSON that `terraform show -json` prints for a plan or for a state."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from scheduler_core.azure_json import get
from scheduler_core.expressions import Unknown
from scheduler_core.files.errors import CannotLoad
from scheduler_core.files.found.model import FoundWorkflow
from scheduler_core.files.project import Deployment
from scheduler_core.files.terraform.provider import deployed_workflows, may_deploy
from scheduler_core.files.terraform.references import AboutResource, Resource
from scheduler_core.files.terraform.steps import WORKFLOW
from scheduler_core.files.values.model import Known, Value, unknown_value

_INDEX = re.compile(r'\[(?:"(?:[^"\\]|\\.)*+"|[0-9]++)\]')


def shown_workflows(top: Value, deployment: Deployment) -> list[FoundWorkflow]:
    """The workflows that there are after a plan is applied, or that a state holds."""
    try:
        resources = list(_resources(top, deployment))
        configuration = get(top.raw, "configuration", "root_module")
        workflows = _Workflows([each for each in resources if each.kind == WORKFLOW])
        return deployed_workflows(_completed(each, configuration, workflows) for each in resources)
    except Unknown as reason:
        deployment.cannot_read(top.place, "The plan", reason)
        return []


def _resources(top: Value, deployment: Deployment) -> Iterator[Resource]:
    is_plan = top.get("resource_changes") is not None
    # Only the changes tell a value that is unknown from one that is not set.
    if not is_plan and any(_in_module(top.get("planned_values", "root_module"))):
        raise CannotLoad("It has no resource_changes. Give it as `terraform show -json` prints it.")
    entries = (
        _items(top, "resource_changes") if is_plan else _in_module(top.get("values", "root_module"))
    )
    for entry in entries:
        kind, address = str(entry.scalar("type")), str(entry.scalar("address"))
        if is_plan:
            values = entry.get("change", "after")
            masks = [get(entry.raw, "change", key) for key in ("after_sensitive", "after_unknown")]
        else:
            values, masks = entry.get("values"), [get(entry.raw, "sensitive_values"), None]
        if values and values.members() and entry.scalar("mode") == "managed" and may_deploy(kind):
            yield Resource(kind, address, _Masked(values, address, *masks), deployment)


def _items(holder: Value, key: str) -> list[Value]:
    items = holder.get(key)
    return items.data if items and isinstance(items.raw, list) else []


def _in_module(module: Value | None) -> Iterator[Value]:
    if module:
        yield from _items(module, "resources")
        for child in _items(module, "child_modules"):
            yield from _in_module(child)


class _Masked(Value):
    """A value without the parts that Terraform marks as sensitive or as unknown.

    It is never a literal: the place to change it is in the configuration.
    """

    __slots__ = ("_inner", "_name", "_sensitive", "_unknown")

    def __init__(self, inner: Value, name: str, sensitive: Any, unknown: Any) -> None:
        super().__init__(inner.place, inner.budget)
        self._inner, self._name, self._sensitive, self._unknown = inner, name, sensitive, unknown

    def as_written(self) -> str:
        return f"[{self._name}]"

    def work(self) -> Known:
        if self._sensitive is True:
            raise Unknown(f"{self._name} is sensitive.")
        if self._unknown is True:
            raise Unknown(f"{self._name} is known only after apply.")
        data = self._inner.data
        if isinstance(data, dict):
            # A plan leaves out an attribute that is unknown.
            absent = self._unknown if isinstance(self._unknown, dict) else {}
            members = dict.fromkeys(absent, self.constant(None)) | data
            data = {key: self._member(key, each) for key, each in members.items()}
        elif isinstance(data, list):
            data = [self._member(index, each) for index, each in enumerate(data)]
        return Known(data, self.place)

    def _member(self, key: str | int, inner: Value) -> Value:
        masks = (_at(each, key) for each in (self._sensitive, self._unknown))
        return _Masked(inner, f"{self._name}.{key}", *masks)


def _at(mask: Any, key: str | int) -> Any:
    if isinstance(mask, list):
        return mask[key] if isinstance(key, int) and key < len(mask) else None
    return mask.get(key) if isinstance(mask, dict) else None


class _Workflows:
    """Finds the workflow that a step belongs to."""

    def __init__(self, resources: list[Resource]) -> None:
        self.by_id = {str(each.body.scalar("id")).lower(): each for each in resources}
        self.by_address = {each.address: each for each in resources}
        self.by_block = defaultdict(list)
        for each in resources:
            self.by_block[each.address.rpartition(WORKFLOW)[0]].append(each)

    def of(self, step: Resource, references: Any) -> Resource | None:
        if its_id := step.body.scalar("logic_app_id"):
            return self.by_id.get(str(its_id).lower())
        # Before the workflow exists, a plan has only the names that the id is made from.
        module, _, name = step.address.rpartition(step.kind)
        index = name[name.find("[") :] if "[" in name else ""
        names = list(map(str, references)) if isinstance(references, list) else []
        for address in (module + each + end for each in names for end in ("", index)):
            if address in self.by_address:
                return self.by_address[address]
        is_local = any(each.startswith("local.") for each in names)
        return self.by_block[module][0] if is_local and len(self.by_block[module]) == 1 else None


def _completed(resource: Resource, configuration: Any, workflows: _Workflows) -> Resource:
    """A step with its workflow, and without a zone that is unknown only because it is unset."""
    members = dict(resource.body.members())
    if "logic_app_id" not in members:
        return resource
    written = _expressions(resource, configuration)
    zone = members.get("time_zone")
    if zone and zone.reason and written is not None and "time_zone" not in written:
        del members["time_zone"]
    if owner := workflows.of(resource, get(written, "logic_app_id", "references")):
        members["logic_app_id"] = unknown_value(resource.body, AboutResource("", owner))
    return replace(resource, body=resource.body.constant(members))


def _expressions(resource: Resource, module: Any) -> dict[str, Any] | None:
    """What the configuration in a plan has for each attribute of a resource."""
    words = _INDEX.sub("", resource.address).split(".")
    for name in words[1:-2:2]:
        module = get(module, "module_calls", name, "module")
    blocks = get(module, "resources")
    for block in blocks if isinstance(blocks, list) else ():
        if get(block, "address") == ".".join(words[-2:]):
            written = get(block, "expressions")
            return written if isinstance(written, dict) else None
    return None
