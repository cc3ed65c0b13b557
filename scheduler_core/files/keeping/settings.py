"""Finding the literals in a project's files that must not be kept unless a workflow needs them."""

import re
from collections.abc import Collection
from typing import NamedTuple

from scheduler_core.files.environments.parameter_files import JSON_ENDINGS, looks_like_one
from scheduler_core.files.environments.solutions import SETTINGS_WORDS
from scheduler_core.files.environments.standard_apps import is_app_file
from scheduler_core.files.json.spans import GAP, STRING
from scheduler_core.files.raw.paths import TERRAFORM_ENDINGS
from scheduler_core.files.raw.text import searchable
from scheduler_core.files.values.places import TextEdit

SOURCE_ENDINGS = (*TERRAFORM_ENDINGS, ".bicep")
VALUES_ENDINGS = (
    *(".tfvars", ".tfvars.json", ".bicepparam", ".hcl"),
    # No workflow is read from these, and they are full of passwords.
    *(".env", ".publishsettings", ".tfstate", ".tfstate.backup"),
)
_VALUES_WORDS = re.compile(
    rb'deploymentparameters\.json|"terraform_version"\s*:|' + SETTINGS_WORDS.pattern
)
_LONG_TEXT = r"<<-?(?P<mark>\w+)\r?\n(?s:.*?)(?:^[ \t]*(?P=mark)(?=\s|\Z)|\Z)|'''(?s:.*?)(?:'''|\Z)"
_TOKEN = re.compile(
    rf"(?m)(?P<comment>(?:#|//)[^\r\n]*+|/\*(?s:.*?)(?:\*/|\Z))"
    rf"|(?P<text>{_LONG_TEXT}|{STRING})(?P<is_key>[ \t]*+[:=](?!=))?"
    r"|(?P<entry>^(?=[A-Za-z_]))[\w-]++|[A-Za-z_][\w-]*+|(?P<number>[0-9][0-9.]*+)"
)
_INNER_KEY = re.compile(r"""(?m)^[ \t]++["']?([\w-]++)["']?[ \t]*+[=:]""")
_SETTING_IN_A_COMMENT = re.compile(r"""[=:]\s*+["']""")
# These say what kind of file or entry it is, and hold no setting.
_STRUCTURE = re.compile(
    r'(?i)"(\$schema|contentVersion|type|mode|address|SchemaName|\w+_version)"\s*:\s*\Z'
)
_ONE_LINE = r""""(?:[^"\\\n$]|\\.|\$(?!\{))++"|'(?:[^'\\\n$]|\\.|\$(?!\{))++'"""
_GIVEN = re.compile(
    r"""(?<![\w$-])([\w-]++)["']?[ \t]*+[:=]\s*+(?:\{\s*+["']?value["']?[ \t]*+[:=]\s*+)?"""
    rf"({_ONE_LINE})"
)
_SECURE = r"@(?:sys\.)?secure\(\)(?:\s*+@[^\n]*+){0,9}\s*+"
_SECURE_NAME = re.compile(rf"{_SECURE}(?:param )?(\w+)")  # A parameter, or a member of a type.
# The rest of its line or, if that opens an object or a long text, up to where this closes.
_SECURE_DEFAULT = re.compile(
    rf"(?m){_SECURE}param [^=\n]{{1,200}}=[ \t]*+"
    r"(\{[ \t\r]*$(?s:.*?)(?:^\}|\Z)|'''(?s:.*?)(?:'''|\Z)|.*+)"
)
_SECRET_IN_SOURCE = re.compile(
    r'(?i)(?:sensitive\(|(?:password|secret|token|access_key)"?[ \t]*+[:=])'
    rf'\s*+(?!"\[parameters\()({_ONE_LINE})'
)
_VARIABLE = re.compile(r'(?m)^variable\s+"[^"\n]*"\s*\{(?:[^\n]*\}[ \t\r]*$|(?s:.*?)(?:^\}|\Z))')
_IS_SENSITIVE = re.compile(r"\bsensitive\s*=\s*true")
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
    has_values = bool(_VALUES_WORDS.search(words)) or looks_like_one(words)
    return has_values and b"deploymenttemplate.json" not in words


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


def secure_names(text: str) -> set[str]:
    """Bicep's secure parameters and members, and Terraform's sensitive variables, in lower case."""
    sensitive = (each for each in _VARIABLE.findall(text) if _IS_SENSITIVE.search(each))
    names = [*_SECURE_NAME.findall(text), *(each.split('"')[1] for each in sensitive)]
    return set(map(str.lower, names))


def secrets_in(path: str, text: str, secure: Collection[str] = ()) -> list[list[Literal]]:
    """The literals of a template that it marks or names as secret, or gives to a `secure` name."""
    spans = [found.span(1) for found in _SECRET_IN_SOURCE.finditer(text)]
    spans += (found.span(1) for found in _SECURE_DEFAULT.finditer(text))
    if secure and path.lower().endswith(SOURCE_ENDINGS):
        spans += (each.span(2) for each in _GIVEN.finditer(text) if each[1].lower() in secure)
    for variable in _VARIABLE.finditer(text):
        if _IS_SENSITIVE.search(variable[0]):
            spans += _default_in(text, *variable.span())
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
    """The literal that a token is, unless it is a key or is blank already. Line breaks stay."""
    text, breaks = token[0], "".join(re.findall(r"\r?\n", token[0]))
    if token["comment"] and _SETTING_IN_A_COMMENT.search(text):
        blank = breaks
    elif token["text"] and not token["is_key"]:
        blank = ("''" if text[0] == "'" else '""') + breaks
    elif token["number"]:
        blank = "0"
    else:
        return None
    return None if blank == text else Literal(path, token.start(), text, blank)
