"""The functions on text."""

import json
import re
from collections.abc import Callable
from itertools import islice
from typing import Any

from scheduler_core import lazy
from scheduler_core.expressions.errors import Invalid, Unknown
from scheduler_core.expressions.functions.numbers import format_number
from scheduler_core.expressions.quoting import quoted
from scheduler_core.expressions.values import (
    array,
    as_text,
    check_size,
    integer,
    number,
    string,
    wrong,
)

_PLACEHOLDER = lazy.pattern(r"\{\{|\}\}|\{([0-9]{1,4})(?::([^{}]*+))?\}|[{}]")
_MOST_DELIMITERS = 100


def _folded(text: Any) -> str:
    """For the functions that ignore case. Each character keeps its position."""
    upper = string(text).upper()
    return upper if len(upper) == len(text) else "".join(each.upper()[0] for each in text)


def _index_of(within: Any, value: Any) -> int:
    if isinstance(within, list):
        return within.index(value) if value in within else -1
    return _folded(within).find(_folded(value))


def _last_index_of(within: Any, value: Any) -> int:
    if isinstance(within, list):
        return len(within) - 1 - within[::-1].index(value) if value in within else -1
    if value == "":
        return max(len(string(within)) - 1, 0)
    # Python's backward search can take quadratic time, and its forward search cannot.
    found = _index_of(string(within)[::-1], string(value)[::-1])
    return found if found < 0 else len(within) - len(value) - found


def _nth_index_of(text: Any, value: Any, occurrence: Any) -> int:
    if not integer(occurrence) or not string(value):
        raise Invalid("nthIndexOf() needs some text to find, and an occurrence other than 0.")
    way = 1 if occurrence > 0 else -1
    matches = re.finditer(re.escape(_folded(value)[::way]), _folded(text)[::way])
    if not (match := next(islice(matches, abs(occurrence) - 1, None), None)):
        return -1
    return match.start() if way > 0 else len(text) - match.end()


def _substring(text: Any, start: Any = 0, length: Any = None) -> str:
    end = len(string(text)) if length is None else integer(start) + integer(length)
    if not 0 <= integer(start) <= end <= len(string(text)):
        raise Invalid(f"substring() reaches outside {quoted(text)}.")
    return string(text)[start:end]


def _replace(text: Any, old: Any, new: Any) -> str:
    if not string(old):
        raise Invalid("replace() has no text to look for.")
    check_size(string(text).count(old) * len(string(new)))
    return string(text).replace(old, new)


def _split(text: Any, delimiter: Any) -> list[str]:
    if not isinstance(delimiter, list):
        return string(text).split(delimiter) if string(delimiter) else [string(text)]
    if len(delimiter) > _MOST_DELIMITERS:
        raise Unknown(f"split() has over {_MOST_DELIMITERS} delimiters.")
    delimiters = [re.escape(each) for each in map(string, delimiter) if each]
    return re.split("|".join(delimiters), string(text)) if delimiters else [string(text)]


def _join(items: Any, delimiter: Any) -> str:
    check_size(len(array(items)) * len(string(delimiter)))
    return string(delimiter).join(map(as_text, items))


def _pad_left(value: Any, width: Any, padding: Any = " ") -> str:
    if len(string(padding)) != 1:
        raise wrong(padding, "one character")
    return as_text(value).rjust(check_size(integer(width)), padding)


def _format(template: Any, *values: Any) -> str:
    texts = [as_text(value) for value in values]
    size = 0

    def fill(match: re.Match[str]) -> str:
        nonlocal size
        if match[0] in ("{{", "}}"):
            return match[0][0]
        if match[1] is None or (index := int(match[1])) >= len(values):
            raise Invalid(f"format() cannot fill {quoted(match[0])} in {quoted(template)}.")
        formatted = match[2] and not isinstance(values[index], str)
        text = format_number(values[index], match[2]) if formatted else texts[index]
        size = check_size(size + len(text))
        return text

    return _PLACEHOLDER.sub(fill, string(template))


def _json(text: Any) -> Any:
    def finite(written: str) -> int | float:
        return number(float(written))

    try:
        return json.loads(string(text), parse_float=finite, parse_constant=finite)
    except ValueError:
        # Azure's reader also takes single quotes and bare keys, so this may not be a fault.
        raise Unknown(f"{quoted(text)} is not strict JSON.") from None


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "string": as_text,
    "json": _json,
    "format": _format,
    "tolower": lambda text: string(text).lower(),
    "toupper": lambda text: string(text).upper(),
    "trim": lambda text: string(text).strip(),
    "padleft": _pad_left,
    "substring": _substring,
    "slice": lambda text, start, end=None: string(text)[integer(start) : end],
    "replace": _replace,
    "split": _split,
    "join": _join,
    "startswith": lambda text, start: _folded(text).startswith(_folded(start)),
    "endswith": lambda text, end: _folded(text).endswith(_folded(end)),
    "indexof": _index_of,
    "lastindexof": _last_index_of,
    "nthindexof": _nth_index_of,
}
