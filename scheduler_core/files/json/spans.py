"""Where each value lies in the text of a JSON file that has already been parsed.

The parsers that give positions refuse trailing commas or ARM's strings of several lines.
"""

from collections.abc import Iterable
from dataclasses import field
from functools import cached_property

import pyjson5

from scheduler_core import lazy
from scheduler_core.records import record

# Endings are optional and nothing backtracks, so that broken text is also scanned in linear time.
# A Markdown fence, as comes with JSON that is copied from a chat, counts as a comment.
COMMENT = r"(?://|```)[^\r\n\u2028\u2029]*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?+"
STRING = r""""(?:[^"\\]++|\\[\s\S]?+)*+"?+|'(?:[^'\\]++|\\[\s\S]?+)*+'?+"""
GAP = rf"(?:[\s\ufeff]++|{COMMENT})*+"

_TO_BRACKET = lazy.pattern(rf"""(?:[^][{{}}"'/`]++|{STRING}|{COMMENT})*+([][{{}}]|\Z)""")
_TOKEN = lazy.pattern(rf"{GAP}({STRING}|[^][{{}},:/`\s\ufeff]++|.|\Z)")


@record
class Span:
    """The offsets of a JSON value and, for a member, of its key and the comma after it."""

    text: str = field(repr=False)
    closers: dict[int, int] = field(repr=False)  # For each opening bracket, where its value ends.
    start: int
    end: int
    key: str = ""
    key_start: int = 0
    key_end: int = 0
    comma: int | None = None

    @property
    def opener(self) -> str:
        return self.text[self.start]

    @cached_property
    def members(self) -> list["Span"]:
        found: list[Span] = []
        if self.opener not in "{[":
            return found
        start, end = next_token(self.text, self.start + 1)
        while start < self.end - 1:
            key, key_start, key_end = str(len(found)), start, start
            if self.opener == "{":
                (key,), key_end = pyjson5.decode(f"{{{self.text[start:end]}:0}}"), end
                start, end = next_token(self.text, next_token(self.text, end)[1])
            end = self.closers.get(start, end)
            found.append(Span(self.text, self.closers, start, end, key, key_start, key_end))
            start, end = next_token(self.text, end)
            if self.text[start] == ",":
                found[-1].comma = start
                start, end = next_token(self.text, end)
        return found

    def member(self, key: str) -> "Span | None":
        """The member with this key in any letter case, or None. Of repeats, the last counts."""
        return self._by_key.get(key) or self._by_lower_key.get(key.lower())

    def nearest(self, path: Iterable[str]) -> "Span":
        """The span at `path` or, if that is missing, the deepest one on the way to it."""
        span = self
        for key in path:
            if (inner := span.member(key)) is None:
                break
            span = inner
        return span

    @cached_property
    def overridden(self) -> dict[str, list["Span"]]:
        """The members that a later one with the same key hides."""
        found: dict[str, list[Span]] = {}
        for member in self.members:
            if member is not self._by_key[member.key]:
                found.setdefault(member.key, []).append(member)
        return found

    @cached_property
    def _by_key(self) -> dict[str, "Span"]:
        return {member.key: member for member in self.members}

    @cached_property
    def _by_lower_key(self) -> dict[str, "Span"]:
        return {member.key.lower(): member for member in self.members}


def outermost(text: str) -> Span:
    """The span of the whole value in `text`, which must already have parsed as JSON."""
    closers = {}
    opened = []
    for match in _TO_BRACKET.finditer(text):
        if match[1] in ("{", "["):
            opened.append(match.end() - 1)
        elif match[1]:
            closers[opened.pop()] = match.end()
    start, end = next_token(text, 0)
    return Span(text, closers, start, closers.get(start, end), key_start=start)


def next_token(text: str, offset: int) -> tuple[int, int]:
    """The start and end of the first token from `offset`, past white space and comments."""
    return next(_TOKEN.finditer(text, offset)).span(1)
