"""Searching a definition's JSON, at every depth, for values, expressions and parameters."""

import re
from collections.abc import Iterator
from typing import Any

from scheduler_core import lazy
from scheduler_core.azure_json import Json, Path
from scheduler_core.expressions.parser import holds_workflow_expression

_PARAMETER = lazy.pattern(r"\bparameters\(\s*'([^']*)'\s*\)", re.IGNORECASE)


def leaves(json: Json) -> Iterator[tuple[Path, Any]]:
    """Yield each plain or empty value with its path of keys, in order. Paths omit list indexes."""
    pending: list[tuple[Path, Any]] = [((), json)]
    while pending:
        path, value = pending.pop()
        if isinstance(value, dict) and value:
            pending += [((*path, key), item) for key, item in reversed(value.items())]
        elif isinstance(value, list) and value:
            pending += [(path, item) for item in reversed(value)]
        else:
            yield path, value


def is_prose(path: Path) -> bool:
    """Whether a path leads into a description or metadata, which Azure does not evaluate."""
    return any(key in ("description", "metadata") for key in (*path[:1], *path[2:3]))


def expressions(json: Json) -> Iterator[str]:
    """Yield each string that holds an @ expression, apart from descriptions and metadata."""
    for path, value in leaves(json):
        if isinstance(value, str) and holds_workflow_expression(value) and not is_prose(path):
            yield value


def parameters_used(json: Json) -> list[str]:
    """The names of the workflow parameters that its expressions read, each once."""
    # Within square brackets, parameters() names those of a template.
    texts = (text for text in expressions(json) if text[0] + text[-1] != "[]")
    return list(dict.fromkeys(name for text in texts for name in _PARAMETER.findall(text)))
