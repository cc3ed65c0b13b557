"""The syntax that ARM and workflow expressions share, and the ways that a JSON string holds one."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from scheduler_core import lazy
from scheduler_core.expressions.errors import Invalid, Unknown
from scheduler_core.wording import shown

LONGEST_EXPRESSION = 24_576  # ARM's limit. A workflow's is a third of it.
DEEPEST_NESTING = 64
_TOO_DEEP = f"It is nested more than {DEEPEST_NESTING} levels deep."

_TOKEN = re.compile(
    r"""\s*+(?:
        (?P<opening>[A-Za-z_][\w.]*+\s*+\()
      | (?P<string>'[^']*(?:''[^']*)*')
      | (?P<number>[-+]?(?:[0-9]{1,19}(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?)
      | (?P<member>(?:\?\s*+)?\.\s*+[\w$]+)
      | (?P<bracket>(?:\?\s*+\.?)?\[)
      | (?P<keyword>(?i:true|false|null)\b)
      | (?P<other>.|\Z)
    )""",
    re.VERBOSE,
)
_PLACEHOLDER = lazy.pattern(r"[#$]\{[^{}]{1,200}\}|\b__\w{1,200}__\b|\$\([\w.-]{1,200}\)")
_INTERPOLATION = lazy.pattern(r"@@\{|@\{((?:'[^']*+'|[^'}])*+)(\})?")


class Literal(NamedTuple):
    """A string, number, boolean or null. `start` and `end` are its positions in the text."""

    value: Any
    start: int = 0
    end: int = 0
    depth: int = 0


class Call(NamedTuple):
    """A function call. Access to an item is a call of "[]" or "?[]"."""

    name: str  # In lower case.
    args: tuple["Syntax", ...]
    start: int
    end: int
    depth: int
    spelling: str


Syntax = Literal | Call


def within(syntax: Syntax) -> Iterator[Syntax]:
    """Yields `syntax` and every part of it, from left to right."""
    waiting = [syntax]
    while waiting:
        yield (each := waiting.pop())
        waiting += reversed(each.args) if isinstance(each, Call) else ()


def calls_within(syntax: Syntax) -> Iterator[Call]:
    """Yields the calls among `within(syntax)`."""
    return (each for each in within(syntax) if isinstance(each, Call))


def holds_placeholder(text: str) -> bool:
    """Whether it has a token that a pipeline replaces: #{x}#, __x__, $(x) or ${x}."""
    return bool(_PLACEHOLDER.search(text))


def is_expression(text: str) -> bool:
    """Whether a JSON string holds an ARM or a workflow expression."""
    return holds_arm_expression(text) or holds_workflow_expression(text)


def holds_arm_expression(text: str) -> bool:
    """Whether it is "[...]". A leading "[[" is an escaped bracket."""
    return text.startswith("[") and text.endswith("]") and not text.startswith("[[")


def holds_workflow_expression(text: str) -> bool:
    """Whether it is "@..." or contains "@{...}". "@@" is an escaped @."""
    if text.startswith("@"):
        return len(text) > 1 and not text.startswith("@@")
    return "@{" in text.replace("@@{", "")


def parse_arm_string(text: str) -> Syntax:
    """Parses a template's string: "[x]" is the value of x, and "[[x]" is the text "[x]".

    Raises the same errors as `parse`.
    """
    if holds_arm_expression(text):
        return parse(text, 1, len(text) - 1)
    return Literal(text[1:] if text.startswith("[[") and text.endswith("]") else text)


def parse_workflow_string(text: str) -> Syntax:
    """Parses a workflow's string: "@x" is the value of x, "a @{x}" is text, "@@" is a plain @.

    Raises the same errors as `parse`.
    """
    if not holds_workflow_expression(text):
        return Literal(text[1:] if text.startswith("@@") else text.replace("@@{", "@{"))
    _check_length(text)
    if text.startswith("@") and not text.startswith("@{"):
        return parse(text, 1)
    parts: list[Syntax] = []
    done = 0
    for match in _INTERPOLATION.finditer(text):
        if match[1] is not None and not match[2]:
            raise Invalid(f"The @{{ at character {match.start() + 1} is never closed.")
        parts.append(Literal(text[done : match.start()]))
        parts.append(parse(text, *match.span(1)) if match[2] else Literal("@{"))
        done = match.end()
    return _call("concat", (*parts, Literal(text[done:])), 0, len(text))


def parse(text: str, start: int = 0, end: int | None = None) -> Syntax:
    """Parses the expression in `text[start:end]`. Positions count from the start of `text`.

    Raises:
        Invalid: It is too long, or its syntax is wrong.
        Unknown: It is nested too deeply for us.
    """
    _check_length(text)
    parser = _Parser(text, start, len(text) if end is None else end)
    syntax = parser.value()
    parser.expect("")
    return syntax


def _check_length(text: str) -> None:
    if len(text) > LONGEST_EXPRESSION:
        raise Invalid(f"It has {len(text):,} characters, over the limit of {LONGEST_EXPRESSION:,}.")


def _call(name: str, args: tuple[Syntax, ...], start: int, end: int) -> Call:
    depth = 1 + max([arg.depth for arg in args], default=0)
    if depth > DEEPEST_NESTING:
        raise Unknown(_TOO_DEEP)
    return Call(name.lower(), args, start, end, depth, name)


class _Parser:
    """Reads this grammar. It is by hand, as loading lark would add a third to a `lint`.

    value = (string | number | keyword | name "(" [value {"," value}] ")") {"[" value "]" | member}
    """

    def __init__(self, text: str, start: int, end: int) -> None:
        self._tokens = _TOKEN.finditer(text, start, end)
        self._look_at_next()

    def value(self, depth: int = 0) -> Syntax:
        if depth > DEEPEST_NESTING + 1:
            raise Unknown(_TOO_DEEP)
        owner = self._call(depth) if self._kind == "opening" else self._literal()
        while self._kind in ("bracket", "member"):
            kind, written, end = self._kind, self._written, self._end
            self._look_at_next()
            if kind == "member":
                key: Syntax = Literal(written.rpartition(".")[2].strip())
            else:
                key = self.value(depth + 1)
                end = self.expect("]")
            owner = _call("?[]" if "?" in written else "[]", (owner, key), owner.start, end)
        return owner

    def expect(self, mark: str) -> int:
        """Pass this mark, where "" is the end of the text, and return the position after it."""
        if self._written != mark:
            raise self._unexpected()
        end = self._end
        if mark:
            self._look_at_next()
        return end

    def _call(self, depth: int) -> Call:
        name, start = self._written[:-1].rstrip(), self._start
        self._look_at_next()
        args = [] if self._written == ")" else [self.value(depth + 1)]
        while self._written == ",":
            self._look_at_next()
            args.append(self.value(depth + 1))
        return _call(name, tuple(args), start, self.expect(")"))

    def _literal(self) -> Literal:
        written = self._written
        if self._kind == "string":
            value: Any = written[1:-1].replace("''", "'")
        elif self._kind == "number":
            value = int(written) if written.lstrip("+-").isdigit() else float(written)
        elif self._kind == "keyword":
            value = {"true": True, "false": False}.get(written.lower())
        else:
            raise self._unexpected()
        literal = Literal(value, self._start, self._end)
        self._look_at_next()
        return literal

    def _look_at_next(self) -> None:
        token = next(self._tokens)
        self._kind = token.lastgroup or ""
        self._written = token[self._kind]
        self._start, self._end = token.span(self._kind)

    def _unexpected(self) -> Invalid:
        if not self._written:
            return Invalid("It ends too soon: a value or a closing bracket is missing.")
        first = self._written[0]
        # Messages end up in logs, and a word may be a secret that has lost its quotes.
        what = "The value" if first.isalnum() or first == "'" else shown(first)
        return Invalid(f"{what} at character {self._start + 1} is not valid there.")
