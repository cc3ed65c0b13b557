"""The variables that a project's pipelines and scripts set as TF_VAR_name or with -var.

Their defaults are then no fact. The shell that runs us is never asked, so that a result depends on
the files alone.
"""

import re
from contextlib import suppress
from functools import cached_property
from typing import NoReturn

from scheduler_core.expressions import Unknown
from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.project import Project
from scheduler_core.files.terraform.modules import Module
from scheduler_core.files.terraform.scripts import is_script, variables_in
from scheduler_core.files.values.budget import Budget
from scheduler_core.files.values.model import Deferred, Value
from scheduler_core.files.values.places import Place

_OPTION = "-var"
_PREFIX = re.compile(rb"tf_var_|-var[= ]")


class Pipelines:
    """Goes by the words of the files, as any of them may run for any root module."""

    def __init__(self, project: Project) -> None:
        self._project = project

    def overrides(self, name: str) -> bool:
        """Whether a variable is set with -var, which wins over Terraform's files of variables."""
        return name in self._variables and self._variables[name][0] == _OPTION

    def inputs(self, root: Module, budget: Budget) -> dict[str, Value]:
        """An unknown value for each variable of a root module that is set in this way."""
        return {
            name: set_elsewhere(setter[0], name, setter[1], budget)
            for name in root.named("variable")
            if (setter := self._variables.get(name))
        }

    @cached_property
    def _variables(self) -> dict[str, tuple[str, Place]]:
        """How and where each variable is first set, with -var before TF_VAR_name."""
        options: dict[str, tuple[str, Place]] = {}
        others: dict[str, tuple[str, Place]] = {}
        for path in filter(is_script, self._project.paths("")):
            if self._project.mentions(path, _PREFIX):
                with suppress(UnreadableFile):
                    file = self._project.text(path)
                    for each in variables_in(file.text):
                        found, setter = (options, _OPTION) if each["option"] else (others, each[0])
                        found.setdefault(each["name"], (setter, Place(file, each.span())))
        return others | options


def set_elsewhere(setter: str, name: str, place: Place, budget: Budget) -> Value:
    """The value of a variable that `setter` gives at `place`, which is unknown."""

    def work() -> NoReturn:
        raise Unknown(f"{setter} sets var.{name}, as on line {place.line} of {place.file.path}.")

    return Deferred(place, budget, work, f"var.{name}")
