"""The paths that a command is given, read as the projects that they are part of."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from designer.commands.config import NAME, Config, Configs
from designer.commands.disk import DiskTree, top_of
from scheduler_core.files import (
    LARGEST_FILE,
    Contents,
    FoundTrigger,
    FoundWorkflow,
    UnreadableFile,
    read_project,
)
from scheduler_core.files.found.across_environments import callers
from scheduler_core.files.json_files import is_unrelated
from scheduler_core.files.project import Project
from scheduler_core.files.raw.tree import MemoryTree, is_within
from scheduler_core.files.search import name_to_read
from scheduler_core.files.values.places import Place
from scheduler_core.garbage_collection import garbage_collection_paused
from scheduler_core.records import record
from scheduler_core.workflows.report import Location

STANDARD_INPUT = "-"


@record(frozen=True)
class Input:
    """One project, and what the chosen files in it hold.

    Attributes:
        tree: Its files, or None for standard input.
        platform: Where the user says that its workflows run, which overrides the team's settings.
        beside_input: The parameter files that were given with standard input.
    """

    contents: Contents
    tree: DiskTree | None = None
    platform: str | None = None
    beside_input: Sequence[str] = ()

    @classmethod
    def of(cls, tree: DiskTree, platform: str | None = None) -> "Input":
        """Read the files on disk as they are now."""
        with garbage_collection_paused():
            contents = read_project(tree, tree.chosen, tree.parameter_files, tree.top.name)
        contents.problems += tree.unlisted
        return cls(contents, tree, platform).with_contents(contents)

    def with_contents(self, contents: Contents) -> "Input":
        """The project with these contents, each workflow on the platform that is set for it."""
        moved = [
            _moved(each, self.platform or self._config(each).platform)
            for each in contents.workflows
        ]
        return replace(self, contents=replace(contents, workflows=moved))

    def without_unrelated(self) -> "Input":
        """The project with each broken file that was named only counted, if it is unrelated."""
        if not (tree := self.tree):
            return self
        project, problems = Project(tree), self.contents.problems
        kept = [
            each
            for each in problems
            if each.file not in tree.chosen or not is_unrelated(project, each.file)
        ]
        passed_over = self.contents.passed_over + len(problems) - len(kept)
        return replace(
            self, contents=replace(self.contents, problems=kept, passed_over=passed_over)
        )

    def without_parameter_problems(self) -> "Input":
        """The project, with nothing said of the parameter files that were given."""
        given = self.tree.parameter_files if self.tree else self.beside_input
        kept = [each for each in self.contents.problems if each.file not in given]
        return replace(self, contents=replace(self.contents, problems=kept))

    @property
    def unread(self) -> list[UnreadableFile]:
        """Each file, or part of one, that may hold a schedule and was not read."""
        parts = (each for each in self.contents.remarks if each.may_hide_a_schedule)
        return [*self.contents.problems, *parts]

    @property
    def empty_folders(self) -> list[UnreadableFile]:
        """A problem for each folder that was given, if nothing in it has to do with a workflow."""
        if not (self.tree and self.tree.folders):
            return []
        used = {each.file for each in self.contents.problems}
        used.update(path for each in self.workflows for path in each.files)
        problems = []
        for folder in self.tree.folders:
            if not any(is_within(path, folder) for path in used):
                left_out = any(is_within(path, folder) for path in self.tree.excluded)
                ending = f", beyond what {NAME} excludes" if left_out else ""
                if any(is_within(each.file, folder) for each in self.contents.remarks):
                    ending = " that can be read before deployment" + ending
                problems.append(
                    UnreadableFile(f"The folder holds no workflow{ending}.", file=folder)
                )
        return problems

    def ignored(self, workflow: FoundWorkflow, trigger: FoundTrigger) -> set[str]:
        """The codes that the team's settings say not to report for a trigger."""
        if not (config := self._config(workflow)).ignores:
            return set()
        files = [self.tree.top / path for path in workflow.files] if self.tree else []
        return config.ignored(files, workflow.name, trigger.name)

    def _config(self, workflow: FoundWorkflow) -> Config:
        return self.tree.config(workflow.file) if self.tree else Configs().of(Path.cwd())

    @property
    def workflows(self) -> list[FoundWorkflow]:
        return self.contents.workflows

    def shown(self, path: str) -> str:
        """A path in the project, as the user would write it."""
        if self.tree:
            return self.tree.shown(path)
        return path if path in self.beside_input else STANDARD_INPUT

    def location(self, place: Place) -> Location:
        file, member = place.file.address
        return Location(self.shown(file), member, place.line)

    @cached_property
    def _callers(self) -> dict[FoundWorkflow, str]:
        return callers(self.workflows)

    def environment(self, found: FoundWorkflow) -> str:
        """The file that gives a workflow its values, as the user would write it, or ""."""
        if caller := self._callers.get(found):
            return caller if found.member else self.shown(caller)
        path = found.environment
        # In a zip, it is a member, unless it is the deployment settings beside the zip.
        is_on_disk = self.tree and (not found.member or path in self.tree.paths)
        return self.shown(path) if path and is_on_disk else path


def read_inputs(
    paths: Sequence[str], parameter_files: Sequence[str] = (), platform: str | None = None
) -> Iterator[Input]:
    """Yield the projects that hold `paths`, which are files, folders, or "-" for standard input.

    They come one at a time. What cannot be read is among the `problems` of their contents.
    """
    tops = {path: top_of(path) for path in paths if path != STANDARD_INPUT}
    projects: dict[Path | None, list[str]] = {}
    known = set(tops.values())
    for path in dict.fromkeys(paths):
        top = tops.get(path)
        # A project that lies within another of those given is read as part of that.
        outer = [each for each in top.parents if each in known] if top else []
        projects.setdefault(outer[-1] if outer else top, []).append(path)
    for top, given in projects.items():
        if top:
            yield Input.of(DiskTree(top, given, parameter_files), platform)
        else:
            contents = _standard_input(parameter_files)
            yield Input(contents, None, platform, parameter_files).with_contents(contents)


def _standard_input(parameter_files: Sequence[str]) -> Contents:
    data = sys.stdin.buffer.read(LARGEST_FILE + 1)
    name = name_to_read("", data)
    files = {name: data}
    for path in parameter_files:
        with suppress(OSError), Path(path).open("rb") as file:  # The reader reports one missing.
            files[path] = file.read(LARGEST_FILE + 1)
    return read_project(MemoryTree(files), [name], parameter_files)


def _moved(workflow: FoundWorkflow, place: str) -> FoundWorkflow:
    """A Stateless workflow is already in a Standard app, so "standard" leaves it Stateless."""
    if not place or workflow.hosting.platform.value == place:
        return workflow
    return replace(workflow, hosting=workflow.hosting.moved_to(place))
