"""Helpers for English text: lists, amounts and users' values in messages, and matching names."""

import json
import re
import unicodedata
from collections.abc import Iterable

from scheduler_core.records import record

_LONGEST_VALUE = 60
_LONGEST_NAME = 120


@record(frozen=True)
class Message:
    """A message in two parts, which `str` joins. An exception can carry one as its argument."""

    headline: str  # One sentence that says what is wrong. Pages show it in bold.
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.headline} {self.detail}" if self.detail else self.headline

    @classmethod
    def of(cls, said: "Message | str | Exception") -> "Message":
        """A sentence or an error as a Message. Plain text is all headline."""
        held = said.args[0] if isinstance(said, Exception) and said.args else said
        return held if isinstance(held, Message) else cls(str(said))

    def about(self, subject: str) -> "Message":
        """This message with `subject` as the first words of its headline."""
        return Message(f"{subject} {self.headline}", self.detail)

    def then(self, *sentences: "Message | str") -> "Message":
        """This message with more at the end of its detail."""
        return Message(self.headline, " ".join(filter(None, [self.detail, *map(str, sentences)])))


def listing(parts: Iterable[str], conjunction: str = "and", most: int | None = None) -> str:
    """The parts as "a, b and c". With `most`, a longer list is cut: "a, b and 5 more"."""
    names = list(parts)
    if most is not None and len(names) > most + 1:
        names[most:] = [f"{len(names) - most:,} more"]
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}"


def ordinal(number: int) -> str:
    """The number as "1st", "2nd" or "11th"."""
    teen = 11 <= number % 100 <= 13
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def plural(count: int, noun: str) -> str:
    """The count with its noun, as in "1 run" or "2,000 runs". Only for plurals in -s."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shown(value: object) -> str:
    """A user's value as a message quotes it: short, and on one printable line."""
    if isinstance(value, str):
        text = value if len(value) <= _LONGEST_VALUE else value[:_LONGEST_VALUE] + "…"
        return f'"{printable(text)}"'
    text = ""
    try:
        for part in json.JSONEncoder(default=str, skipkeys=True).iterencode(value):
            if len(text := text + part) > _LONGEST_VALUE:
                return text[:_LONGEST_VALUE] + "…"
    except ValueError:  # Python will not print an integer of thousands of digits.
        return "a huge value"
    return text


def printable(text: str) -> str:
    """Escapes control characters, so that a name cannot break a line or command a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def folded(text: str) -> str:
    """A name as it is compared in a search: lower case, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text[:_LONGEST_NAME].casefold())
    return " ".join(re.findall(r"[\w+]+", re.sub("[\u0300-\u036f]", "", letters).replace("_", " ")))
