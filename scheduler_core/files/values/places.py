"""Where a value is written: the file, and the position in it."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from scheduler_core import lazy
from scheduler_core.expressions.editing import with_edits
from scheduler_core.files.errors import CannotWriteBack, UnreadableFile
from scheduler_core.records import record

LINE_END = re.compile(r"\r\n?|\n")
INDENT = lazy.pattern(r"[ \t]*")
AFTER_MEMBER = lazy.pattern(r"[ \t]*,?[ \t]*")  # The comma that may follow one on its line.
TextEdit = tuple[int, int, str]  # The start and end of some text, and what takes its place.


class Address(NamedTuple):
    """A file in the tree that was given and, if that is a zip, the member of it."""

    file: str = ""
    member: str = ""

    @property
    def path(self) -> str:
        """The path in the project that it belongs to, which for a member is the zip."""
        return self.member or self.file


@record(eq=False)
class SourceFile:
    """A file's text. Here a position is a pair of offsets, and nothing can be edited.

    A language's subclass says how to edit its literals. Each of those methods returns the edits
    to the text, and raises CannotWriteBack if there are none that would do.

    Attributes:
        is_environment: Whether its job is to give values, as a parameter file's is.
    """

    address: Address
    text: str
    encoding: str = "utf-8"
    is_environment: bool = False

    @property
    def path(self) -> str:
        return self.address.path

    def line_of(self, at: Any) -> int:
        """The line, from 1, on which the value at this position begins."""
        return bisect_right(self._line_starts, at[0]) if at else 1

    def keys_of(self, at: Any) -> tuple[str, ...] | None:
        """The keys that lead to this position in a JSON file. None in any other."""
        return None

    def unreadable(self, problem: str, offset: int) -> UnreadableFile:
        """The error for a fault at this offset in the text."""
        line = bisect_right(self._line_starts, offset)
        column = offset - self._line_starts[line - 1] + 1
        return UnreadableFile(problem, self.address.member, line, column, self.address.file)

    def replace(self, at: Any, value: Any) -> list[TextEdit]:
        """Put JSON `value` in the place of the literal at this position."""
        raise CannotWriteBack

    def change_members(self, at: Any, added: dict[str, Any], removed: list[str]) -> list[TextEdit]:
        """Add members to the literal object at this position, and remove others."""
        raise CannotWriteBack

    def edited(self, edits: Sequence[TextEdit]) -> bytes:
        """The file's bytes, with these edits made."""
        return with_edits(self.text, edits).encode(self.encoding)

    @cached_property
    def _line_starts(self) -> Sequence[int]:
        return line_starts(self.text)


class Place(NamedTuple):
    """A position in a file. The file's class decides what `at` is, and () is the whole file."""

    file: SourceFile
    at: tuple[Any, ...] = ()

    @property
    def line(self) -> int:
        return self.file.line_of(self.at)

    def unreadable(self, problem: str) -> UnreadableFile:
        """The error for a fault at this place."""
        file, member = self.file.address
        return UnreadableFile(problem, member, self.line, file=file)


def line_starts(text: str) -> Sequence[int]:
    """The offset at which each line of `text` begins."""
    return array("I", chain([0], map(re.Match.end, LINE_END.finditer(text))))
