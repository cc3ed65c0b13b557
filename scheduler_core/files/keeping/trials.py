"""Telling what workflows can do without, by leaving it out and reading them again."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.found.model import FoundWorkflow
from scheduler_core.files.project import Project
from scheduler_core.files.raw.limits import MB
from scheduler_core.files.raw.tree import MemoryTree
from scheduler_core.files.search import contents_of

MOST_READ_AGAIN = 20 * MB
READ_AGAIN_A_BYTE = 5  # More, for each byte that came.
FREE_READINGS = 5  # Of the files' bytes, so that a large project has room for the usual few.
_COST_OF_A_READING = MB // 64  # However small the files are.
_COST_OF_A_STEP = 8  # As many bytes take as long to read.
_Item = TypeVar("_Item")


class Allowance:
    """The bytes that may yet be read again, shared by projects that came in `size` bytes."""

    def __init__(self, size: int) -> None:
        self.left = MOST_READ_AGAIN + READ_AGAIN_A_BYTE * size


@dataclass
class Trials:
    """Readings that are compared with `wanted`, which is what `results` gave."""

    wanted: list[str]
    allowance: Allowance
    chosen: Sequence[str] = ("",)
    count: int = field(default=0, init=False)

    def agree(self, files: dict[str, bytes]) -> bool:
        """Whether these files give the wanted workflows, and no others."""
        return self.read(files) == self.wanted

    def read(self, files: dict[str, bytes]) -> list[str]:
        """The `results` of these files. Raises UnreadableFile if the allowance is spent."""
        self.count += 1
        if self.count > FREE_READINGS:
            self.allowance.left -= _COST_OF_A_READING + sum(map(len, files.values()))
        if self.allowance.left < 0:
            raise UnreadableFile(
                "It has too many files and settings to tell which its workflows need, and the "
                "others must not be kept. Add fewer environments or folders at a time."
            )
        again = Project(MemoryTree(files), self.chosen)
        got = results(contents_of(again).workflows)
        # A short file can take much work.
        self.allowance.left -= _COST_OF_A_STEP * again.budget.spent
        return got


def results(workflows: Iterable[FoundWorkflow]) -> list[str]:
    """All that is shown or stored of each workflow, as text to compare."""
    return sorted(
        json.dumps(
            [
                *(each.name, each.file, each.member, each.environment, each.is_switched_off),
                *(each.definition.json, each.hosting.to_json()),
            ],
            ensure_ascii=False,
        )
        for each in workflows
    )


def dispensable(items: list[_Item], can_do_without: Callable[[list[_Item]], bool]) -> list[_Item]:
    """As many of `items` as can be left out together. A group that cannot is tried in halves."""
    spare: list[_Item] = []

    def leave_out(group: list[_Item], *, is_needed: bool = False) -> bool:
        if not is_needed and can_do_without([*spare, *group]):
            spare.extend(group)
            return True
        if middle := len(group) // 2:
            # If the first half can go, what is needed is in the second, which saves a reading.
            leave_out(group[middle:], is_needed=leave_out(group[:middle]))
        return False

    if items:
        leave_out(items)
    return spare
