"""Following a value of Bicep or Terraform back through its variables, to its literals.

It goes by names, in any of the files, and so finds too much rather than too little.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from scheduler_core.files.keeping.outline import INTERPOLATION, Entry, Token
from scheduler_core.workflows.secrets import only_fetches

_FETCHES = re.compile(r"(?i)\b(?:list[a-z]++|getSecret|reference)\(")
_READS = re.compile(r"(?:load\w+|\w*file\w*|readEnvironmentVariable)\(")
_PUT_IN = re.compile(INTERPOLATION)
_REFERENCE = re.compile(r"(?<![\w.'\"-])(?:var\.|local\.)?+([a-z_][\w.?-]*+)(?!\()")
_SPEAKS_OF_A_SECRET = re.compile(r"password|secret|token|_key\b|connection_?string")
_SHORTEST_PIN = 4


class Trace:
    """`literals` has those that the followed values are made from, each with its entry."""

    def __init__(self, entries: Iterable[Entry], secure: set[str]) -> None:
        self.literals: list[tuple[Entry, Token]] = []
        self._secure = secure
        self._variables = defaultdict(list)
        for entry in filter(_gives_a_variable, entries):
            self._variables[entry.name].append(entry)
        # With each entry or name goes whether all of it is wanted, or only members with `_keys`.
        self._waiting: list[tuple[Entry, bool]] = []
        self._seen: set[tuple[Entry | str, bool]] = set()
        self._keys: set[str] = set()
        self._passed: dict[str, list[Entry]] = defaultdict(list)

    def follow(self, entries: Iterable[Entry]) -> None:
        self._waiting += ((each, True) for each in entries)
        while self._waiting:
            if (step := self._waiting.pop()) not in self._seen:
                self._seen.add(step)
                self._visit(*step)

    def _visit(self, entry: Entry, is_whole: bool) -> None:
        is_whole = is_whole or entry.name in self._keys
        self._passed[entry.name].append(entry)
        self._waiting += ((each, is_whole) for each in entry.members if _holds_value(entry, each))
        literals, references = self._sources(entry)
        self.literals += ((entry, each) for each in literals if is_whole)
        for reference in references:
            name, *keys = reference.replace("?", "").split(".")
            if keys and is_whole and keys[-1] not in self._keys:
                self._keys.add(keys[-1])
                self._waiting += ((each, True) for each in self._passed[keys[-1]])
            if (step := (name, is_whole and not keys)) not in self._seen:
                self._seen.add(step)
                self._waiting += ((each, step[1]) for each in self._variables[name])

    def _sources(self, entry: Entry) -> tuple[list[Token], list[str]]:
        """The literals in an entry's value, and its references, such as "config.sql.key"."""
        tokens = list(_without_indexes(_without_condition(entry.value or [])))
        if any(_FETCHES.search(each[0]) for each in tokens):
            return [], []
        literals = _allowed(entry.decorators)
        references: list[str] = []
        for index, token in enumerate(tokens):
            if token["name"] and references and token.string[token.start() - 1] == ".":
                references[-1] += "." + token[0].lower()
            elif token["name"]:
                references += _REFERENCE.findall(token[0].lower())
            elif token["number"] and len(tokens) == 1 and len(token[0]) >= _SHORTEST_PIN:
                literals.append(token)
            elif token["text"] and not _says_where(tokens[max(index - 3, 0) : index]):
                put_in = " ".join(_PUT_IN.findall(token[0])).lower()
                names = _REFERENCE.findall(put_in)
                # A text that a secret is put into, such as a connection string, is only its frame.
                is_frame = self._secure.intersection(names) or _SPEAKS_OF_A_SECRET.search(put_in)
                references += () if is_frame else names
                if not (is_frame or only_fetches(_PUT_IN.sub("", token[0]).strip("\"'"))):
                    literals.append(token)
        return literals, references


def _gives_a_variable(entry: Entry) -> bool:
    """Whether it declares what a reference can name, or gives that to a module."""
    if entry.keyword or entry.owner is None:
        return entry.keyword in ("param", "var", "variable")
    return entry.owner.name in ("locals", "params") or entry.owner.keyword == "module"


def _holds_value(owner: Entry, member: Entry) -> bool:
    """Whether a member is part of its owner's value, as a block's description is not."""
    return owner.value is not None or member.name in ("default", "value")


def _without_condition(tokens: list[Token]) -> list[Token]:
    """Of `a ? b : c`, only the two values."""
    words = [each[0] for each in tokens]
    end = words.index("?") if "?" in words else -1
    is_inside = sum(each.endswith(("(", "[")) - (each in (")", "]")) for each in words[: end + 1])
    return tokens if is_inside else tokens[end + 1 :]


def _without_indexes(tokens: list[Token]) -> Iterator[Token]:
    """Of `a[b].c`, only `a` and `c`."""
    depth = 0
    for token in tokens:
        last = token.string[token.start() - 1]
        is_index = token[0] == "[" and (depth > 0 or last.isalnum() or last in "_])")
        if not (depth or is_index):
            yield token
        depth += is_index - (depth > 0 and token[0] == "]")


def _says_where(before: list[Token]) -> bool:
    """Whether a text after these tokens names a file, a variable or a key, and so is no secret."""
    words = ["", "", "", *(each[0] for each in before)]
    return bool(_READS.fullmatch(words[-1])) or (words[-3], words[-1]) == ("lookup(", ",")


def _allowed(decorators: list[Token]) -> list[Token]:
    """The texts in @allowed()."""
    texts, decorator = [], ""
    for token in decorators:
        if token[0].startswith("@"):
            decorator = token[0]
        elif token["text"] and decorator.endswith("allowed("):
            texts.append(token)
    return texts
