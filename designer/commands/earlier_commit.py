"""`--base`: a project as an earlier commit has it, made ready to compare with the present."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from designer.commands.git import commit_tree
from designer.commands.inputs import Input
from designer.commands.refusal import Refusal
from scheduler_core.files import FoundWorkflow, read_project
from scheduler_core.files.comparing.baseline import Baseline
from scheduler_core.files.comparing.versions import Placed
from scheduler_core.files.raw.tree import MemoryTree, is_within


@dataclass(frozen=True)
class Base:
    """What a commit has of the files that were given, and of those that they may be moved from."""

    source: Input
    moved: dict[str, str]

    @property
    def placed(self) -> list[Placed]:
        return [Placed(each, self._present_path) for each in self.source.workflows]

    def was_given(self, *paths: str) -> bool:
        """Whether one of these old paths is among those that the user gave."""
        assert self.source.tree
        chosen = self.source.tree.chosen
        return any(is_within(self._present_path(path), each) for path in paths for each in chosen)

    def had(self, workflow: FoundWorkflow) -> bool:
        """Whether an old workflow was in the files that were given, and not elsewhere."""
        return self.was_given(*workflow.files)

    def _present_path(self, path: str) -> str:
        return self.moved.get(path, path)


@contextmanager
def base_of(source: Input, ref: str) -> Iterator[Base]:
    """Read `source` as the commit `ref` has it. Files load on use, so use it inside the block.

    Raises Refusal for standard input, and as `commit_tree` does.
    """
    if not (disk := source.tree):
        raise Refusal("--base reads the files' history, so it cannot take -.")
    with commit_tree(disk, ref) as tree:
        old_path = {new: old for old, new in tree.moved.items()}
        given = [old_path.get(path, path) for path in disk.parameter_files]
        # A parameter file that the commit lacks, as one that a pipeline writes, serves both sides.
        lent = {
            path: disk.read(path) for path in given if path in disk.paths and path not in tree.paths
        }
        tree.paths += lent
        chosen = [*disk.chosen, *(path for path in tree.gone if not disk.is_excluded(path))]
        contents = read_project(MemoryTree(lent, tree), chosen, given, disk.top.name)
        yield Base(source.with_contents(contents), tree.moved)


@contextmanager
def baseline_of(source: Input, ref: str, now: datetime) -> Iterator[Baseline]:
    """As `base_of`, for the findings that `source` had then."""
    with base_of(source, ref) as base:
        yield Baseline(base.placed, list(map(Placed, source.workflows)), now)
