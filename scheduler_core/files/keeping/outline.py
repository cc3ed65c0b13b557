"""An outline of Bicep or Terraform: what is given to each name, and where that is written.

The readers' syntax trees differ, and leave out what deploys no workflow. This has all of a file, in
one shape for both languages, and never refuses one.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

LONG_TEXT = r"<<-?(?P<mark>\w+)\r?\n(?s:.*?)(?:^[ \t]*(?P=mark)(?=\s|\Z)|\Z)|'''(?s:.*?)(?:'''|\Z)"
COMMENT = r"(?:#|//)[^\r\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
# What is put into a text may have quotes, and one more level of braces.
INTERPOLATION = r"\$\{(?:[^{}$\n]++|\$?\{[^{}\n]*+\}|\$)*+\}"
_QUOTED = "|".join(rf"{q}(?:[^{q}\\$\r\n]++|\\.|{INTERPOLATION}|\$)*+{q}?" for q in "'\"")
_TOKEN = re.compile(
    rf"(?m)(?P<comment>{COMMENT})|(?P<text>{LONG_TEXT}|{_QUOTED})"
    r"|(?P<name>@?[A-Za-z_][\w-]*+(?:\.\??[\w-]++)*+\(?)|(?P<number>[0-9]++)"
    r"|(?P<end>,|[\r\n]\s*+(?![?:]))|[\r\n]\s*+|[=!<>]=|=>|\?\?|[][(){}=:?]"
)
_KEYWORDS = ("param", "var", "variable", "output", "type", "resource", "module", "data", "provider")
_DEEPEST = 200  # Past what the readers take. Braces that are deeper belong to the entry there.

Token = re.Match[str]


@dataclass(eq=False, repr=False)
class Entry:
    """A declaration, a block, or a member of an object.

    Attributes:
        owner: The entry in whose braces it stands.
        head: Its words and labels up to the "=" or ":", without quotes.
        decorators: The tokens of Bicep's decorators above it.
        value: The tokens after that sign, outside braces. None for a block.
        members: The entries in the braces of its value, or of the block.
    """

    owner: "Entry | None" = None
    head: list[str] = field(default_factory=list)
    decorators: list[Token] = field(default_factory=list)
    value: list[Token] | None = None
    members: list["Entry"] = field(default_factory=list)
    _brackets: int = 0

    @property
    def keyword(self) -> str:
        """Such as "param" or "resource", and "" for a member."""
        return self.head[0] if len(self.head) > 1 and self.head[0] in _KEYWORDS else ""

    @property
    def name(self) -> str:
        """In lower case."""
        return "".join(self.head[1:2] if self.keyword else self.head[:1]).lower()

    def owners(self) -> Iterator["Entry"]:
        """The entries that it stands in, from the nearest."""
        entry = self.owner
        while entry:
            yield entry
            entry = entry.owner

    def member(self, name: str) -> "Entry | None":
        return next((each for each in self.members if each.name == name), None)

    def setting(self, name: str) -> str:
        """The value of a member as it is written, without quotes, or ""."""
        member = self.member(name)
        return "".join(token[0] for token in (member and member.value) or ()).strip("\"'")

    def _take(self, token: Token) -> None:
        text, is_inside = token[0], self._brackets > 0
        self._brackets += text.endswith(("(", "[", "{")) and not token["text"]
        self._brackets -= is_inside and text in (")", "]", "}")
        if self.value is not None:
            self.value.append(token)
        elif not self.head and (is_inside or text[0] == "@"):
            self.decorators.append(token)
        elif text in ("=", ":") and not is_inside:
            self.value, self.members = [], []  # Braces before it hold a type or a decorator.
        elif not is_inside and (token["name"] or token["text"]):
            self.head.append(text.strip("\"'"))


def outline(text: str) -> tuple[list[Entry], list[Token]]:
    """A file's entries at every depth, and its comments."""
    entry = Entry()
    entries, comments, depth = [entry], [], 0

    def begin(owner: Entry | None) -> Entry:
        entries.append(new := Entry(owner))
        if owner:
            owner.members.append(new)
        return new

    for token in _TOKEN.finditer(text):
        if token["comment"]:
            comments.append(token)
        elif token[0] == "{" and (depth := depth + 1) <= _DEEPEST:
            entry = begin(entry)
        elif token[0] == "}" and (depth := max(depth - 1, 0)) < _DEEPEST and entry.owner:
            entry = entry.owner
        elif not token["end"] or entry._brackets:
            entry._take(token)
        elif entry.head or entry.value is not None:
            entry = begin(entry.owner)
    return entries, comments
