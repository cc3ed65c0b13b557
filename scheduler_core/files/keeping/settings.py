"""Finding the literals in a project's files that must not be kept unless a workflow needs them."""

import re
from itertools import pairwise
from typing import Any, NamedTuple

from scheduler_core.files.environments.parameter_files import JSON_ENDINGS, looks_like_one
from scheduler_core.files.environments.solutions import SETTINGS_WORDS
from scheduler_core.files.environments.standard_apps import is_app_file
from scheduler_core.files.json.spans import GAP, STRING
from scheduler_core.files.keeping.edited import line_breaks
from scheduler_core.files.keeping.outline import COMMENT, LONG_TEXT
from scheduler_core.files.raw.paths import TERRAFORM_ENDINGS
from scheduler_core.files.raw.text import searchable
from scheduler_core.files.values.places import TextEdit

SOURCE_ENDINGS = (*TERRAFORM_ENDINGS, ".bicep")
VALUES_ENDINGS = (
    *(".tfvars", ".tfvars.json", ".bicepparam", ".hcl"),
    # No workflow is read from these, and they are full of passwords.
    *(".env", ".publishsettings", ".tfstate", ".tfstate.backup", ".settings.json.bak"),
)
# How the name of a secret ends.
SECRET_ENDINGS = (
    *("password", "secret", "token", "connection_?string", "securevalue"),
    *("access_?key", "account_?key", "api_?key", "shared_?key"),
)
NAME_ENDINGS = "|".join(SECRET_ENDINGS)
# Three searches that each begin with a plain word are far quicker than one for any of them.
_VALUES_WORDS = (
    re.compile(rb"deploymentparameters\.json"),
    re.compile(rb'"terraform_version"\s*:'),
    SETTINGS_WORDS,
)
_TOKEN = re.compile(
    rf"(?m)(?P<comment>{COMMENT})"
    rf"|(?P<text>{LONG_TEXT}|{STRING})(?P<is_key>[ \t]*+[:=](?!=))?"
    r"|(?P<entry>^(?=[A-Za-z_]))[\w-]++|[A-Za-z_][\w-]*+|(?P<number>[0-9][0-9.]*+)"
)
_INNER_KEY = re.compile(r"""(?m)^[ \t]++["']?([\w-]++)["']?[ \t]*+[=:]""")
_SETTING_IN_A_COMMENT = re.compile(r"""[=:]\s*+["']""")
# These say what kind of file or entry it is, and hold no setting.
_STRUCTURE = re.compile(
    r'(?i)"(\$schema|contentVersion|type|mode|address|SchemaName|\w+_version)"\s*:\s*\Z'
)
_ONE_LINE = r""""(?:[^"\\\n$]|\\.|\$(?!\{))++"|'(?:[^'\\\n$]|\\.|\$(?!\{))++'"""
_SECRET_IN_SOURCE = re.compile(
    rf'(?i)(?:{NAME_ENDINGS})"?[ \t]*+[:=]'
    rf'\s*+(?!"[\[@]\w++\()({_ONE_LINE})'
)
_SECURE_DECLARATION = re.compile(rf"(?i)\{{(?:[^{{}}\"]++|{STRING}|\{{[^{{}}]*+\}})*+\}}")
_SECURE_TYPE = re.compile(rf'(?i)"type"{GAP}:{GAP}"secure|"sensitive"{GAP}:{GAP}true')
_DEFAULT = re.compile(r'(?i)\bdefault(?:Value"|")?\s*+[:=]')


class Literal(NamedTuple):
    """A text, a number or a comment in a file, and what would take its place."""

    path: str
    start: int
    text: str
    blank: str

    @property
    def edit(self) -> TextEdit:
        return self.start, self.start + len(self.text), self.blank


def gives_values(path: str, data: bytes) -> bool:
    """Whether a file's job is to hold settings, as a parameter file's or a Terraform plan's is."""
    if path.lower().endswith(VALUES_ENDINGS) or is_app_file(path):
        return True
    is_json = path.lower().endswith(JSON_ENDINGS)
    words = searchable(data) if is_json else b""
    if b"deploymenttemplate.json" in words:
        return False
    return any(each.search(words) for each in _VALUES_WORDS) or looks_like_one(words)


def settings_in(path: str, text: str) -> list[list[Literal]]:
    """The literals of a file that gives values, together where they make one variable's value."""
    entries: list[list[Literal]] = [[]]
    is_json = path.lower().endswith(JSON_ENDINGS)
    # Keys are kept, so a text that refers to one gives nothing away, unless it is a password.
    keys = set() if is_json else set(_INNER_KEY.findall(text))
    keys -= {secret[1:-1] for secret in _SECRET_IN_SOURCE.findall(text)}
    for token in _TOKEN.finditer(text):
        if token["entry"] is not None or is_json:
            entries.append([])
        is_structure = is_json and _STRUCTURE.search(
            text, max(token.start() - 40, 0), token.start()
        )
        is_reference = token["text"] and token[0][1:-1] in keys
        if not (is_structure or is_reference) and (literal := _literal(path, token)):
            entries[-1].append(literal)
    return list(filter(None, entries))


def comments_in(path: str, text: str) -> list[Literal]:
    """The comments of a file that gives values."""
    tokens = (token for token in _TOKEN.finditer(text) if token["comment"])
    return [literal for token in tokens if (literal := blanked(path, token))]


def settings_in_yaml(path: str, text: str) -> list[list[Literal]]:
    """The values in a YAML file, or none if it is not valid."""
    import yaml  # Slow to load, and seldom needed.

    try:
        tokens: list[Any] = list(yaml.scan(text, yaml.BaseLoader))
    except yaml.YAMLError:
        return []
    found = []
    for before, token in pairwise(tokens):
        is_value = isinstance(token, yaml.ScalarToken) and not isinstance(before, yaml.KeyToken)
        if is_value and token.start_mark.index < token.end_mark.index:
            start = token.start_mark.index
            written = text[start : token.end_mark.index]
            found.append([Literal(path, start, written, '""' + line_breaks(written))])
    return found


def secrets_in(path: str, text: str) -> list[list[Literal]]:
    """The literals that JSON, which need not be valid, marks or names as secret."""
    spans = [found.span(1) for found in _SECRET_IN_SOURCE.finditer(text)]
    done = 0
    for kind in _SECURE_TYPE.finditer(text):
        # Only since the last of these, so that many in one object cost no more than one.
        opener, done = text.rfind("{", done, kind.start()), kind.end()
        if opener >= 0 and (declared := _SECURE_DECLARATION.match(text, opener)):
            spans += _default_in(text, *declared.span())
    tokens = (token for span in spans for token in _TOKEN.finditer(text, *span))
    found = {literal for token in tokens if token["text"] and (literal := _literal(path, token))}
    return [[literal] for literal in sorted(found)]


def _default_in(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The span of the default in a declaration: its first text, or all of an object or a list."""
    default = _DEFAULT.search(text, start, end)
    if default is None:
        return []
    if text[default.end() : end].lstrip()[:1] in ("{", "["):
        return [(default.end(), end)]
    first = _TOKEN.search(text, default.end(), end)
    return [first.span()] if first else []


def _literal(path: str, token: re.Match[str]) -> Literal | None:
    """The literal that a token is, unless it is a key or is blank already."""
    is_setting = token["comment"] and _SETTING_IN_A_COMMENT.search(token[0])
    is_value = token["number"] or (token["text"] and not token["is_key"])
    return blanked(path, token) if is_setting or is_value else None


def blanked(path: str, token: re.Match[str]) -> Literal | None:
    """The literal for a comment, a text or a number, unless it is blank. Line breaks stay."""
    text = token[0]
    empty = "0" if token["number"] else "" if token["comment"] else "''" if text[0] == "'" else '""'
    blank = empty + line_breaks(text)
    return None if blank == text else Literal(path, token.start(), text, blank)
