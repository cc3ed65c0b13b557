"""A parameter whose type marks only some of its members as secure."""

from typing import Any

from scheduler_core.azure_json import get
from scheduler_core.expressions import Unknown
from scheduler_core.files.values.model import Deferred, Known, Value, unknown_value
from scheduler_core.workflows.secrets import is_secure


def secure_members(declared: Any, definitions: Any) -> set[str]:
    """The keys, in lower case, that an ARM type marks as secure at any depth. "*" is all of them.

    Args:
        declared: A parameter's declaration.
        definitions: The template's own types.
    """
    keys, seen = set(), set()
    waiting = [("*", declared)]
    while waiting:
        key, kind = waiting.pop()
        if not isinstance(kind, dict) or (key, id(kind)) in seen:
            continue
        seen.add((key, id(kind)))
        if is_secure(kind):
            keys.add(key)
        named = get(definitions, str(get(kind, "$ref")).rpartition("/")[2])
        waiting += [(key, named), (key, get(kind, "items"))]
        waiting.append(("*", get(kind, "additionalProperties")))
        if isinstance(members := get(kind, "properties"), dict):
            waiting += ((name.lower(), each) for name, each in members.items())
        if isinstance(choices := get(kind, "discriminator", "mapping"), dict):
            waiting += ((key, each) for each in choices.values())
    return keys


def without_secrets(value: Value, keys: set[str]) -> Value:
    """`value`, in which a member with one of these lower-case keys is unknown at any depth."""

    def hidden(key: str, member: Value) -> Value:
        if key.lower() in keys or "*" in keys:
            return unknown_value(member, Unknown(f"{key} is a secret."), key)
        return without_secrets(member, keys)

    def work() -> Known:
        known = value.known()
        if isinstance(known.data, dict):
            return known._replace(data={k: hidden(k, each) for k, each in known.data.items()})
        if isinstance(known.data, list):
            return known._replace(
                data=[
                    hidden("An item", each) if "*" in keys else without_secrets(each, keys)
                    for each in known.data
                ]
            )
        return known

    return Deferred(value.place, value.budget, work)
