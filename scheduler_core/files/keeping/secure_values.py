"""Finding the secure values in a file that is otherwise kept as it is.

A workflow's definition is passed over. It is stored anyway, with its own defaults.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from scheduler_core.azure_json import Path, get, word
from scheduler_core.expressions.editing import with_edits
from scheduler_core.expressions.parser import holds_placeholder
from scheduler_core.files.environments.solutions import DEFAULT_IN_XML, SECRET_IN_XML
from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.evaluation.secure_members import secure_members
from scheduler_core.files.json.document import Document, parse_document
from scheduler_core.files.json.spans import COMMENT, GAP, STRING
from scheduler_core.files.keeping.edited import line_breaks
from scheduler_core.files.keeping.settings import NAME_ENDINGS, SECRET_ENDINGS, secrets_in
from scheduler_core.files.raw.tree import folder_of, name_of
from scheduler_core.files.values.places import TextEdit
from scheduler_core.workflows.secrets import is_secure, only_fetches

# It takes each value's place, and so marks the file as one that must not be handed out.
NOT_KEPT = "(a secure value that was not kept)"
# A file that is not one of parameters has none without one of these. One pattern for them
# all would take twice as long.
WORDS = tuple(
    re.compile(each.encode())
    for each in (
        *SECRET_ENDINGS,
        "secure",
        "templatelink",
        "environmentvariable",
        '"authentication"',
    )
)
SET_IN_A_COMMENT = re.compile(r"""(?<![\w-])([\w-]++)(?: \w++)?["']?\s*+[=:]\s*+["']""")
SECRET_NAME = re.compile(rf"(?i)(?:{NAME_ENDINGS})\Z")

_MOST_ROUNDS = 8
_VALUE_KEYS = ("value", "defaultvalue", "allowedvalues")
_SETTINGS_KEYS = ("parameters", "resources", "parametervalues", "authentication")
_CREDENTIAL_KEYS = ("parameter", "value", "pfx")  # In an app's connections.json.
_REFERENCE = re.compile(
    r"\b(parameters|variables)\(\s*+'([^']++)'\s*+\)(?=((?:\.\w++|\[[^][]*+\])*+))"
)
_FETCHED = re.compile(r"(?i)\[.*\b(?:list\w*|reference)\(")
_GENERATED = re.compile(r"(?i)\[.*\b(?:newGuid|guid|uniqueString)\(")
_SHORTEST_PART = 4  # Shorter texts beside a generated one only meet a password's rules.
# In a connection string or an address, a secret that is written out and not filled in.
_WRITTEN_OUT = re.compile(rf"(?i)(?:{NAME_ENDINGS}|\bpwd|\bsig|\bcode)=([^;&\s]++)")
_COMMENT_OR_TEXT = re.compile(rf"(?P<comment>{COMMENT})|{STRING}")
_MAY_BE_A_COMMENT = re.compile(r"/(?:\*|(?<!:/)/)")
_INDEX = re.compile(r"\[[^][]*+\]")
_JOINS = re.compile(r"(?i)\[\s*+(?:concat|format)\(")
_OPENS_JSON = re.compile(GAP + r"[\[{]")
_QUOTED_CELL = re.compile(r'"((?:[^"]++|"")*+)"')
_VARIABLE, _VARIABLES_VALUE = "environmentvariabledefinition.xml", "environmentvariablevalues.json"


def secure_values(texts: dict[str, str]) -> list[tuple[str, TextEdit]]:
    """Find the secure values in files that came together.

    Args:
        texts: Each file's text, by its path.

    Returns:
        For each value its file's path, and the edit that puts NOT_KEPT in its place.
    """
    # One template may give its value to a parameter that another declares. So the search is
    # repeated while it learns names, which is seldom more than twice.
    search, known = _Search(), -1
    found: list[tuple[str, TextEdit]] = []
    for _ in range(_MOST_ROUNDS):
        if known == (known := len(search.secure)):
            break
        found = [(path, edit) for path, text in texts.items() for edit in search.file(path, text)]
    return found


@dataclass
class _Search:
    """The names that have been met, in lower case, each with its kind, such as "parameters".

    Attributes:
        declared: Those whose type is secure.
        secure: Those, and the ones that their values come from. The kind "in x" is for the
            members that are taken from the variable x, where "" is all of it.
    """

    declared: set[tuple[str, str]] = field(default_factory=set)
    secure: set[tuple[str, str]] = field(default_factory=set)
    _documents: dict[str, Document | None] = field(default_factory=dict)

    def file(self, path: str, text: str) -> Iterator[TextEdit]:
        name, variable = name_of(path).lower(), ("environment", folder_of(path))
        if name == _VARIABLE and SECRET_IN_XML.search(text):
            self.secure.add(variable)
            yield from ((*each.span(1), NOT_KEPT) for each in DEFAULT_IN_XML.finditer(text))
        elif document := self._parsed(text):
            if name == _VARIABLES_VALUE and variable in self.secure:
                keys = ("environmentvariablevalues", "environmentvariablevalue", "value")
                found = self._secret(get(document.value, *keys), keys)
            else:
                # All of an app's parameters.json is what a definition has under that key.
                found = self._within(document.value, (), "parameters" if "param" in name else "")
            yield from _outermost([*_edits(document, found), *self._in_comments(text)])
        elif _OPENS_JSON.match(text):  # A broken file in a zip is kept with the rest.
            for (each,) in secrets_in(path, text):
                yield each.start, each.edit[1], json.dumps(NOT_KEPT) + line_breaks(each.text)
        else:
            yield from self._in_table(text)

    def _in_comments(self, text: str) -> Iterator[TextEdit]:
        """Each comment that sets a secret, or any value in a file that has secure ones."""
        for token in _COMMENT_OR_TEXT.finditer(text) if _MAY_BE_A_COMMENT.search(text) else ():
            names = SET_IN_A_COMMENT.findall(token["comment"] or "")
            if any(map(self._may_be_secret, map(str.lower, names))):
                yield *token.span(), f"/* {NOT_KEPT} */{line_breaks(token[0])}"

    def _may_be_secret(self, name: str) -> bool:
        is_secure_value = ("parameters", name) in self.secure or (
            self.secure and name in _VALUE_KEYS
        )
        return bool(is_secure_value or SECRET_NAME.search(name))

    def _in_table(self, text: str) -> Iterator[TextEdit]:
        for cell in _QUOTED_CELL.finditer(text):
            if changed := self._without(cell[1].replace('""', '"')):
                yield (*cell.span(1), changed.replace('"', '""'))

    def _without(self, text: str) -> str:
        """JSON that is kept in a text or a cell, without its secure values. "" if it has none."""
        document = self._parsed(text) if text.lstrip()[:1] == "{" else None
        edits = list(_edits(document, self._within(document.value, (), ""))) if document else []
        return with_edits(text, edits) if edits else ""

    def _parsed(self, text: str) -> Document | None:
        if text not in self._documents:
            self._documents[text] = None
            with suppress(UnreadableFile):
                self._documents[text] = parse_document(text)
        return self._documents[text]

    def _within(
        self, value: Any, at: Path, key: str, *, is_setting: bool = False
    ) -> Iterator[tuple[Path, str]]:
        """Each secure place in `value`, which stands under `key`, and its new text if any."""
        is_setting = is_setting or key in _SETTINGS_KEYS
        if isinstance(value, list):
            for index, each in enumerate(value):
                yield from self._within(each, (*at, str(index)), "", is_setting=is_setting)
        elif isinstance(value, str) and (changed := self._without(value)):
            yield at, changed
        if not isinstance(value, dict):
            return
        self.declared.update(declared := set(_declared(value)))
        self.secure.update(declared)
        if isinstance(get(value, "triggers"), dict) and get(value, "properties") is None:
            return
        if word(get(value, "type")).endswith("vaults/secrets"):
            yield from self._secret(get(value, "properties", "value"), (*at, "properties", "value"))
        for name, each in value.items():
            place, lower = (*at, name), name.lower()
            is_secret = (
                (key, lower) in self.secure
                or (is_setting and SECRET_NAME.search(name))
                or (key == "authentication" and lower in _CREDENTIAL_KEYS)
            )
            if (key, lower) in self.secure and key == "variables":
                yield from self._in_variable(each, place)
            elif (is_secret or is_secure(each)) and isinstance(each, dict):
                for part in (part for part in each if part.lower() in _VALUE_KEYS):
                    yield from self._secret(each[part], (*place, part))
            elif (is_secret and not isinstance(each, int | float)) or self._is_member(place):
                yield from self._secret(each, place)
            else:
                yield from self._within(each, place, lower, is_setting=is_setting)

    def _in_variable(self, value: Any, at: Path) -> Iterator[tuple[Path, str]]:
        """The texts of a variable that are referred to, one by one, as a workflow may need some."""
        for place, each in _leaves(value, at):
            keys = ("", *map(str.lower, place[len(at) :]))
            if isinstance(each, str) and any(
                (f"in {at[-1].lower()}", key) in self.secure for key in keys
            ):
                yield from self._secret(each, place)

    def _is_member(self, at: Path) -> bool:
        """Whether this is a part of a parameter's value that the parameter's type makes secure."""
        if ("member", at[-1].lower()) not in self.secure:
            return False
        return any(key.lower() in _VALUE_KEYS for key in at[:-1])

    def _secret(self, value: Any, at: Path) -> Iterator[tuple[Path, str]]:
        # Every part is looked at, for the names that it refers to.
        tells = [part for _, part in _leaves(value, at) if self._tells(part)]
        yield at, NOT_KEPT if tells else ""

    def _tells(self, part: Any) -> bool:
        """Whether a part of a secure value is written out, and not just fetched."""
        if not isinstance(part, str):
            return not (part is None or isinstance(part, bool))
        if part.startswith("@Microsoft.KeyVault(") or _FETCHED.match(part):
            return False
        if holds_placeholder(part):
            return not all(map(holds_placeholder, _WRITTEN_OUT.findall(part)))
        if _GENERATED.match(part):
            texts = _REFERENCE.sub("", part.lower()).split("'")[1::2]
            return any(len(each) >= _SHORTEST_PART for each in texts)
        found = _REFERENCE.findall(part.lower()) if part.startswith("[") else ()
        names = {(kind, name) for kind, name, _ in found}
        # A text that a secret is put into, such as a connection string, is only its frame.
        if names & self.declared and _JOINS.match(part):
            return False
        self.secure.update(names)
        self.secure.update(
            (f"in {name}", _INDEX.sub("", path).rpartition(".")[2]) for _, name, path in found
        )
        return not only_fetches(part)


def declared_secure(text: str) -> set[str]:
    """The names, in lower case, of an ARM template's secure parameters and members."""
    with suppress(UnreadableFile):
        if isinstance(template := parse_document(text).value, dict):
            return {name for _, name in _declared(template)}
    return set()


def _declared(owner: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """The secure parameters of a template or a definition, and the secure members of others."""
    parameters = get(owner, "parameters")
    for name, each in parameters.items() if isinstance(parameters, dict) else ():
        if name != "$connections":  # Whatever its type, it holds only ids.
            for key in secure_members(each, get(owner, "definitions")):
                yield ("parameters", name.lower()) if key == "*" else ("member", key)


def _leaves(value: Any, at: Path) -> Iterator[tuple[Path, Any]]:
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(each, (*at, str(key)))
    else:
        yield at, value


def _outermost(edits: list[TextEdit]) -> Iterator[TextEdit]:
    """Without those inside another, as a comment is in an object that is replaced."""
    done = 0
    for edit in sorted(edits):
        if edit[0] >= done:
            yield edit
            done = edit[1]


def _edits(document: Document, found: Iterator[tuple[Path, str]]) -> Iterator[TextEdit]:
    brace = document.is_fragment
    for at, new in found:
        # Only the last of a repeated key is read, but the others are in the file too.
        copies = document.span.nearest(at[:-1]).overridden.get(at[-1], ())
        changes = [(each, NOT_KEPT) for each in copies if each.end - each.start > len('""')]
        for span, text in [*changes, (document.span.nearest(at), new)] if new else changes:
            old = document.text[span.start : span.end]
            yield span.start - brace, span.end - brace, json.dumps(text) + line_breaks(old)
