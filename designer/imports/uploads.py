"""The files of one import. Until they are saved, only the visitor's page holds them."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

from django.core.exceptions import BadRequest

from designer.imports.environments import Listed, listed
from designer.models.content import file_checksum
from scheduler_core.conditions.search.budget import STEPS_A_WORKFLOW
from scheduler_core.files import LARGEST_FILE, Contents, FoundWorkflow, UnreadableFile
from scheduler_core.files.identity import Listing
from scheduler_core.files.search import read_alone
from scheduler_core.wording import printable

PASTED = ""  # The name of text that came from no file.
_LONGEST_NAME = 1000
_STEPS_A_BYTE = 100


@dataclass
class Upload:
    """One file, or a zip of what a project's workflows need.

    Attributes:
        earlier: What was found in the whole project, before it was cut down to `data`.
        secured: The members of `data` whose secure values were taken out as it was cut down.
    """

    name: str
    data: bytes = field(repr=False)
    earlier: Contents | None = None
    secured: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        self.name = printable(self.name)[-_LONGEST_NAME:]

    @cached_property
    def key(self) -> str:
        # A project with nothing to keep has only its faults to tell it from another.
        faults = "" if self.data else str(self.problems)
        return sha256(self._with_name + faults.encode(errors="replace")).hexdigest()[:24]

    @cached_property
    def checksum(self) -> str:
        """That of its SourceFile, once it is stored."""
        return file_checksum(self.name, self.data)

    @cached_property
    def listed(self) -> list[Listed]:
        return listed(self._contents.workflows)

    @cached_property
    def workflows(self) -> list[FoundWorkflow]:
        return [each.found for each in self.listed]

    @property
    def problems(self) -> list[UnreadableFile]:
        """Each file that may hold a schedule and was not read."""
        return (self.earlier or self._contents).problems

    @property
    def remarks(self) -> list[UnreadableFile]:
        """What can be told only at deployment, such as a whole definition."""
        return (self.earlier or self._contents).remarks

    @property
    def listings(self) -> list[Listing]:
        """What each listing of deployed workflows in it covers."""
        return self._contents.listings

    @cached_property
    def _contents(self) -> Contents:
        if self.earlier and not self.data:
            return Contents()
        return read_alone(self.data, self.name)

    @property
    def steps(self) -> float:
        """What each of its workflows adds to the request's budget. A small zip can hold many."""
        return min(STEPS_A_WORKFLOW, _STEPS_A_BYTE * len(self.data) / max(len(self.workflows), 1))

    def rows(self) -> Iterator[tuple[str, FoundWorkflow]]:
        """Each workflow, with the key that names its row in the page's form."""
        return ((f"{self.key}-{index}", found) for index, found in enumerate(self.workflows))

    @staticmethod
    def key_of(row: str) -> str:
        """The key of the upload that has this row."""
        return row.partition("-")[0]

    def packed(self) -> str:
        """The name and bytes as text for a hidden field, so that Save sends the file again."""
        return b64encode(zlib.compress(self._with_name, level=3)).decode()

    @classmethod
    def unpacked(cls, text: str) -> "Upload":
        """The reverse of packed(). Raises BadRequest if the text is damaged."""
        try:
            most = LARGEST_FILE + 5 * _LONGEST_NAME
            name, data = zlib.decompressobj().decompress(b64decode(text), most).split(b"\0", 1)
            return cls(name.decode(), data)
        except (ValueError, zlib.error):
            raise BadRequest("A file that the page carried is damaged.") from None

    @property
    def _with_name(self) -> bytes:
        return self.name.encode() + b"\0" + self.data
