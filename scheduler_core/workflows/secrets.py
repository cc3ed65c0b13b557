"""Masking the passwords, signatures and secure defaults in a workflow's JSON.

A secret is known by its declared type, the name that it is given, or its shape. An expression that
only fetches one, such as `@parameters('password')`, is left for a reviewer to read.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from scheduler_core.azure_json import get, word
from scheduler_core.workflows.secret_shapes import is_credential_header, with_shapes_masked

Mask = Callable[[str], str]
MASK_PREFIX = "masked-"  # Six hexadecimal digits follow it in the masks that pages show.

_WORDS = (
    "password|passwd|pwd|passphrase|secret|token|signature|sig|authorization|auth|pfx|cookie"
    "|credentials?|conn(?:ection)?[-_ ]?str(?:ing)?|sas|key(?<!partitionkey)(?<!rowkey)"
)
_SECRET_NAME = re.compile(rf"(?:{_WORDS})(?:[-_ ]?(?:value|text|\d{{1,2}}))?$", re.IGNORECASE)
# These words mark a secret anywhere in a name, unless the next says that it is only about one.
_NAMES_A_SECRET = re.compile(
    r"(?:password|passwd|secret(?!ar)|api[-_ ]?key|(?<![a-z])pass$)(?!s?[-_ ]?"
    r"(?:name|id|ur[il]|path|version|type|length|count|days|date|expir|table|policy|reset))",
    re.IGNORECASE,
)
_TO_SEMICOLON = r"""(?!["'{])((?:[^;@\n]|@(?!\{)){1,256})"""
# Each pattern's last group is the secret, within a longer text.
_WITHIN_TEXT = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # A password in a connection string may hold spaces and ampersands.
        rf"; ?(?:password|pwd) ?= ?{_TO_SEMICOLON}",
        rf"(?:password|pwd) ?= ?{_TO_SEMICOLON}(?=;)",
        # A query, a form's body or a connection string. A function's key is called "code".
        rf"""(?:{_WORDS}|[?&]code)(?:=|%3D)(?:\{{|["'](?![,)]))?((?:[^&;\s"'@]|@(?!\{{))+)""",
        rf"""(?:{_WORDS})\\?"\s*:\s*\\?"([^"\\@][^"\\]*)""",  # JSON kept as a string.
        rf"(?:{_WORDS}|'code)'[\])]\s*,\s*'([^']{{4,}})(?=')",  # A comparison with one.
        rf"(?:{_WORDS}|[?&]code)=', ?'([^'&;][^']*)(?=')",  # The next argument of concat().
        rf"(?:{_WORDS})'? ?[:=] ?'(?![,)@])([^']{{1,256}})(?=')",  # In a script.
        rf"<[\w:]{{0,40}}(?:{_WORDS})(?: [^<>]{{0,200}})?>(?!@\{{)([^<]+)",  # In XML.
        r"""(?:(?:password|secret|api[-_ ]?key): |\B-password ["']?)([^\s@<$"'][^\s<"']{3,})""",
        r"base64\('[^':]{0,256}:([^']+)(?=')",  # A name and a password, for a Basic header.
        r"://[^/\s:@]*:(?!@\{)([^/\s]+)(?=@(?!\{))",
        r"\b(?:Bearer|Basic) (?=[a-z]*[\d=._+/-])([\w=.+/~-]{8,})",
        r"(?:hooks\.slack\.com/services|office\.com/webhook\w{0,2}|/api/webhooks)/([\w/@-]+)",
        r"PRIVATE KEY-----([^-]{20,})",
    )
]
# A literal that is compared with a named value, after it or before it.
_COMPARISONS = [
    re.compile(r"'(?P<name>[^']{1,200})'[\])]+\s*,\s*'(?P<literal>[^']{4,})'"),
    re.compile(r"\(\s*'(?P<literal>[^']{4,})'\s*,[^,]{0,200}'(?P<name>[^']{1,200})'[\])]"),
]
_LAST_NAME = re.compile(r"'([^']+)'[\])]+\}?$")
# What any of _WITHIN_TEXT needs. Most texts lack it, and this search is many times faster.
_WORTH_A_LOOK = re.compile(f"{_WORDS}|code|://|bearer|basic|base64|hook")
_REFERENCE = re.compile(
    r"\b(?:parameters|variables|body|outputs|actions|items|appsetting)\('[^']*'\)|\['[^']*'\]",
    re.IGNORECASE,
)
_INTERPOLATION = re.compile(r"@\{[^{}]*\}")
_SAYS_NOTHING = re.compile(r"[ :]*(?:(?:Bearer|Basic|Token) *)?", re.IGNORECASE)
_VALUE_KEYS = ("value", "defaultvalue", "allowedvalues")


def masked(value: Any, mask: Mask) -> Any:
    """Hide the secrets in a workflow's JSON, and leave its schedules and structure as they are.

    Args:
        value: A definition, or any other JSON that came with one. It is not changed.
        mask: Given a secret, the text to show in its place.

    Returns:
        A copy in which each secret is replaced.
    """
    return _Masker(mask, secure_parameters(value)).walk(value, "")


def secure_parameters(owner: Any) -> frozenset[str]:
    """The names, in lower case, of a definition's parameters that have a secure type."""
    declared = get(owner, "parameters")
    parameters = declared.items() if isinstance(declared, dict) else ()
    return frozenset(name.lower() for name, parameter in parameters if is_secure(parameter))


def has_masks(value: Any) -> bool:
    """Whether the JSON holds a mask in place of a secret, as does a copy of masked JSON."""
    return bool(re.search(rf"{MASK_PREFIX}[0-9a-f]{{6}}\b", json.dumps(value, default=str)))


@dataclass(frozen=True)
class _Masker:
    mask: Mask
    secure: frozenset[str]  # The names of the secure parameters, in lower case.

    def walk(self, part: Any, name: str) -> Any:
        """A masked copy of `part`, which stands under the key `name`."""
        if isinstance(part, str):
            return self.named(part) if _is_secret_name(name) else self.within(part)
        if isinstance(part, list):
            return [self.walk(each, "") for each in part]
        if isinstance(part, dict):
            return self.members(part, name)
        is_number = isinstance(part, int | float) and not isinstance(part, bool)
        return self.mask(str(part)) if is_number and _is_secret_name(name) else part

    def members(self, part: dict[str, Any], name: str) -> dict[str, Any]:
        parent, is_declared = name.lower(), is_secure(part)
        # A parameter, a variable or a Compose action has its value one level below its name.
        holds_one = parent == "authentication" or any(
            map(_is_secret_name, (name, get(part, "name")))
        )

        def is_secret(key: str, value: Any) -> bool:
            if key in _VALUE_KEYS:
                return is_declared or holds_one
            if isinstance(value, str):
                if parent == "headers":
                    return is_credential_header(key, value)
                return (holds_one and key == "inputs") or (parent, key) == ("queries", "code")
            if key == "equals":  # A Condition action's comparison.
                return isinstance(value, list) and any(map(self.fetches_a_secret, value))
            return parent != "runafter" and _is_group_of_secrets(key, value)

        return {
            key: self.whole(each) if is_secret(key.lower(), each) else self.walk(each, key)
            for key, each in part.items()
        }

    def whole(self, part: Any) -> Any:
        if isinstance(part, dict):
            return {key: self.whole(each) for key, each in part.items()}
        if isinstance(part, list):
            return [self.whole(each) for each in part]
        return part if part is None or isinstance(part, bool) else self.named(str(part))

    def named(self, text: str) -> str:
        return text if only_fetches(text) else self.mask(text)

    def within(self, text: str) -> str:
        if "equals" in text.lower():
            for pattern in _COMPARISONS:
                text = pattern.sub(self.compared, text)
        return with_shapes_masked(_masked_within(text, self.mask), self.mask)

    def compared(self, match: re.Match[str]) -> str:
        if not self.is_a_secrets_name(match["name"]):
            return match[0]
        start, end = (at - match.start() for at in match.span("literal"))
        return match[0][:start] + self.mask(match["literal"]) + match[0][end:]

    def fetches_a_secret(self, part: Any) -> bool:
        last = _LAST_NAME.search(part[-200:]) if isinstance(part, str) else None
        return bool(last and self.is_a_secrets_name(last[1]))

    def is_a_secrets_name(self, name: str) -> bool:
        return name.lower() in self.secure or _is_secret_name(name)


def is_secure(parameter: Any) -> bool:
    """Whether a parameter's type is SecureString or SecureObject."""
    return word(get(parameter, "type")).startswith("secure")


def _is_secret_name(name: Any) -> bool:
    return isinstance(name, str) and _reads_as_a_secret(name[-200:])


def _is_group_of_secrets(name: str, value: Any) -> bool:
    """Whether this is a list or an object of secrets, and no action, case, parameter or schema."""
    if isinstance(value, dict):
        is_data = get(value, "type") is None and get(value, "actions") is None
        return is_data and bool(_SECRET_NAME.search(name[-30:].removesuffix("s")))
    return isinstance(value, list) and _is_secret_name(name)


@lru_cache(maxsize=4096)
def _reads_as_a_secret(name: str) -> bool:
    return bool(_SECRET_NAME.search(name) or _NAMES_A_SECRET.search(name))


def _masked_within(text: str, mask: Mask) -> str:
    def hide(match: re.Match[str]) -> str:
        return match[0].removesuffix(match[1]) + mask(match[1])

    if _WORTH_A_LOOK.search(text.lower()):
        for pattern in _WITHIN_TEXT:
            text = pattern.sub(hide, text)
    return text


def only_fetches(text: str) -> bool:
    """Whether the text has nothing of its own but references, and a word such as "Bearer"."""
    rest = _REFERENCE.sub("", text)
    is_expression = text.startswith(("@", "[")) and not text.startswith("@{") and rest != text
    own = [] if is_expression else _INTERPOLATION.split(rest)
    return all(map(_SAYS_NOTHING.fullmatch, own + rest.split("'")[1::2]))
