"""From a JSON file's bytes to its value, as leniently as Azure's own tools read it."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import pyjson5

from scheduler_core import lazy
from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.json.spans import COMMENT, GAP, STRING, Span, next_token, outermost
from scheduler_core.files.values.places import LINE_END, line_starts
from scheduler_core.records import record
from scheduler_core.wording import shown

DEEPEST = 200
# A few megabytes of brackets would fill a gigabyte. Published workflows take 14 bytes or more for
# a value even with no white space, so at the limit of size they would hold half of this.
MOST_VALUES = 3_000_000

_TEXTS = lazy.pattern(rf"{COMMENT}|(?P<string>{STRING})(?P<closed>(?={GAP}[,\]}}]))?")
_FENCED = lazy.pattern(r"(?s)([\s\ufeff]*+)```(.*)```(\s*+)")
# JSON5 has hexadecimal numbers, and Python cannot print one that is huge.
_HUGE_NUMBER = lazy.pattern(r"0[xX][0-9a-fA-F]{100}")
# pyjson5's messages, in plain words. It gives the position nowhere else.
_POSITION = lazy.pattern(r"near (\d+)")
_PROBLEMS = {
    "Maximum nesting": f"The JSON is nested more than {DEEPEST} levels deep.",
    "No JSON data": "There is no JSON here.",
    "Extra data": "The JSON has ended, but {found} follows.",
    "Unclosed b'string'": "This string has no closing quote.",
    "Unclosed b'object'": "The object that opens here has no closing brace.",
    "Unclosed b'array'": "The list that opens here has no closing bracket.",
    "Unclosed b'comment'": "This comment is never closed.",
    "Unclosed b'NumericLiteral'": "This number cannot be read.",
    "Expected b'comma'": "A comma or a closing bracket should come before {found}.",
    "Expected b'colon'": "A colon should come before {found}.",
    "Expected b'JSON5Value'": "A JSON value cannot begin with {found}.",
    "Expected b'hexadecimal": "A backslash in a string must be written twice.",
    "": "JSON does not allow {found} here.",
}


@record(frozen=True)
class Document:
    """One JSON file, or one JSON member of a zip."""

    encoding: str
    text: str  # With its BOM, and with braces put around a fragment.
    is_fragment: bool
    value: Any

    @cached_property
    def span(self) -> Span:
        return outermost(self.text)

    def line_at(self, offset: int) -> int:
        """The number, from 1, of the line that holds this offset in `text`."""
        return bisect_right(self._line_starts, offset)

    def line_start(self, offset: int) -> int:
        """The offset at which the line that holds `offset` begins."""
        return self._line_starts[self.line_at(offset) - 1]

    def encoded(self, text: str) -> bytes:
        """Encode an edited copy of the text as the file was, without a fragment's added braces."""
        return (text[1:-2] if self.is_fragment else text).encode(self.encoding)

    @cached_property
    def _line_starts(self) -> Sequence[int]:
        return line_starts(self.text)


def read_json(text: str) -> Any:
    """The value of typed or pasted JSON, read as leniently as a file. Raises UnreadableFile."""
    # Half of a surrogate pair could be neither stored nor shown.
    return parse_document(text.encode(errors="replace").decode()).value


def parse_document(text: str, encoding: str = "utf-8") -> Document:
    """Parse a JSON file's text. Raises UnreadableFile if it is not JSON, or is over a limit."""
    is_fragment = _begins_with_key(text)
    fenced = _FENCED.fullmatch(text)
    unfenced = "// ".join(fenced.groups()) if fenced else text
    whole, parsed = (f"{{{each}\n}}" if is_fragment else each for each in (text, unfenced))
    # Looking past strings and comments is slower, so it is done only to confirm a suspicion.
    if _excess(unfenced) and (problem := _excess(_TEXTS.sub("", unfenced))):
        raise UnreadableFile(problem)
    return Document(encoding, whole, is_fragment, _parse(parsed, is_fragment))


def _begins_with_key(text: str) -> bool:
    start, end = next_token(text, 0)
    return text.startswith(('"', "'"), start) and text.startswith(":", next_token(text, end)[0])


def _excess(text: str) -> str:
    if sum(map(text.count, "{[,")) > MOST_VALUES:
        return f"The file is over the limit of {MOST_VALUES:,} JSON values."
    if _HUGE_NUMBER.search(text):
        return "It holds a hexadecimal number of 100 digits or more."
    return ""


def _parse(text: str, is_fragment: bool) -> Any:
    try:
        return pyjson5.decode(text, maxdepth=DEEPEST)
    except pyjson5.Json5DecoderException as error:
        # Not chained: the exception holds all that was read, secrets too.
        message = str(error.message)
    if message.startswith("Unclosed b'string'") and (joined := _TEXTS.sub(_one_line, text)) != text:
        return _parse(joined, is_fragment)
    position = _POSITION.search(message)
    offset = max(int(position[1]) - 1, 0) if position else 0
    if message.startswith("Extra data"):  # Its position is the end of the value before it.
        offset, _ = next_token(text, offset + 1)
    lines = LINE_END.split(text[is_fragment:offset].removeprefix("\ufeff"))
    problem = next(plain for start, plain in _PROBLEMS.items() if message.startswith(start))
    problem = problem.format(found=shown(text[offset : offset + 1]))
    raise UnreadableFile(problem, line=len(lines), column=len(lines[-1]) + 1)


def _one_line(match: re.Match[str]) -> str:
    """ARM lets a string span lines. Its breaks are escaped in a way that keeps line numbers."""
    if match["closed"] is None:
        return match[0]
    return match[0].replace("\r\n", "\n").replace("\r", "\n").replace("\n", "\\n\\\n")
