"""The variables that Terragrunt sets. It is not evaluated, but their defaults are then no fact."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.project import Project
from scheduler_core.files.raw.tree import folder_of, name_of
from scheduler_core.files.terraform.modules import Module
from scheduler_core.files.terraform.pipelines import set_elsewhere
from scheduler_core.files.values.budget import Budget
from scheduler_core.files.values.model import Value
from scheduler_core.files.values.places import Place, SourceFile

_INPUTS = re.compile(r"(?m)^inputs\s*=")
_ASSIGNED = re.compile(r'(?<![\w-])([\w-]++)"?[ \t]*+=(?!=)')
_SOURCE_FOLDER = re.compile(r'source\w{0,9}[ \t]*+=[ \t]*+"[^"\n]*/([\w.-]++)/?["?]')


@dataclass
class Terragrunt:
    """Goes by the words of a project's .hcl files, which may include and merge one another."""

    project: Project

    def inputs(self, root: Module, budget: Budget) -> dict[str, Value]:
        """An unknown value for each variable of a root module that Terragrunt may set."""
        if name_of(root.folder) not in self._sources and root.folder not in self._folders:
            return {}
        return {
            name: set_elsewhere("Terragrunt", name, place, budget)
            for name in root.named("variable")
            if (place := self._assigned.get(name))
        }

    @cached_property
    def _files(self) -> list[SourceFile]:
        files = []
        for path in self.project.paths(".hcl"):
            with suppress(UnreadableFile):
                files.append(self.project.text(path))
        return files if any(_INPUTS.search(each.text) for each in files) else []

    @cached_property
    def _folders(self) -> set[str]:
        paths = (self.project.path_of(each) for each in self._files)
        return {folder_of(path) for path in paths if name_of(path) == "terragrunt.hcl"}

    @cached_property
    def _sources(self) -> set[str]:
        return {name for each in self._files for name in _SOURCE_FOLDER.findall(each.text)}

    @cached_property
    def _assigned(self) -> dict[str, Place]:
        return {
            found[1]: Place(file, found.span())
            for file in self._files
            for found in _ASSIGNED.finditer(file.text)
        }
