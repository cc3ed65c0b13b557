"""A Power Automate solution's environment variables, and the deployment settings that set them.

A flow's parameter names its variable under "metadata". Its value is the first there is of the
deployment settings', the solution's current value, the variable's default and the flow's own.
"""

from collections.abc import Iterator
from dataclasses import field
from functools import partial

from scheduler_core import lazy
from scheduler_core.azure_json import word
from scheduler_core.expressions import Unknown
from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.evaluation.texts import read_json
from scheduler_core.files.project import Project, WorkflowValues
from scheduler_core.files.raw.text import searchable
from scheduler_core.files.raw.tree import folder_of, name_of
from scheduler_core.files.values.model import Deferred, Known, Value
from scheduler_core.files.values.places import Place
from scheduler_core.records import record

SETTINGS_WORDS = lazy.pattern(rb'"environmentvariables"\s*:\s*\[\s*\{[^{}]*"schemaname"')
DEFAULT_IN_XML = lazy.pattern(r"(?i)<defaultvalue>([^<]+)</defaultvalue>")
SECRET_IN_XML = lazy.pattern(r"<type>\s*100000005\s*</type>")
_MOST_LEVELS = 2  # Above the solution, as to the folder that holds src/ and config/.
_BOOLEANS = {"yes": True, "true": True, "no": False, "false": False}


@record
class Solutions:
    """Finds the deployment settings in a project."""

    project: Project
    _settings: dict[tuple[Project, str], list[str]] = field(default_factory=dict)

    def environments(self, flow: str) -> Iterator[tuple[str, WorkflowValues]]:
        """Yield the path and values of each environment of the flow in the file `flow`."""
        if name_of(folder_of(flow)).lower() != "workflows":
            return
        solution = folder_of(folder_of(flow))
        owner, paths = self.project, self._settings_for(self.project, solution)
        if self.project.zipped:  # Settings are kept beside a solution's zip, and not in it.
            outer, zip_path = self.project.zipped
            if beside := self._settings_for(outer, folder_of(zip_path), levels=1):
                owner, paths = outer, beside
        for path in paths or [""]:
            yield path, partial(self._values, solution, flow, owner, path)

    def _settings_for(self, project: Project, folder: str, levels: int = _MOST_LEVELS) -> list[str]:
        if chosen := [p for p in project.parameter_files if project.mentions(p, SETTINGS_WORDS)]:
            return chosen
        if (project, folder) not in self._settings:
            self._settings[project, folder] = [
                path
                for path in project.paths_in(folder, ".json")
                if "/workflows/" not in f"/{path}".lower() and _is_settings(project, path)
            ]
        found = self._settings[project, folder]
        # Above a folder that holds other solutions, the settings may well be theirs.
        if found or not (folder and levels) or _holds_several(project, folder_of(folder)):
            return found
        return self._settings_for(project, folder_of(folder), levels - 1)

    def _values(
        self,
        solution: str,
        flow: str,
        owner: Project,
        path: str,
        definition: Value,
        beside: Value | None,
    ) -> tuple[Value | None, None]:
        settings: dict[str, Value] = {}
        if path:
            with owner.noting(path, needed_by=flow if owner is self.project else path):
                file = owner.json(path)
                file.is_environment = True
                listed = file.value(definition.budget).get("EnvironmentVariables")
                for entry in listed.data if listed and isinstance(listed.data, list) else ():
                    if (value := entry.get("Value")) and value.raw not in ("", None):
                        settings[word(entry.scalar("SchemaName"))] = value
        given = dict(beside.members()) if beside else {}
        parameters = definition.get("parameters")
        for name, declared in parameters.members().items() if parameters else ():
            if schema := word(declared.scalar("metadata", "schemaName")):
                work = partial(self._entry, solution, schema, declared, settings.get(schema))
                given[name] = Deferred(declared.place, declared.budget, work)
        return definition.constant(given), None

    def _entry(self, solution: str, schema: str, declared: Value, setting: Value | None) -> Known:
        """A parameter's entry among the given values, which is null if its own default holds."""
        from html import unescape

        project = self.project
        folder = f"environmentvariabledefinitions/{schema}"
        try:
            file = project.text(
                project.locate(solution, f"{folder}/environmentvariabledefinition.xml")
            )
        except UnreadableFile:  # The variable may belong to another solution.
            file = None
        if file and SECRET_IN_XML.search(file.text):
            raise Unknown(f"The environment variable {schema} is a secret.")
        value = setting or self._current(solution, folder, declared)
        if value is None and file and (default := DEFAULT_IN_XML.search(file.text)):
            known = Known(unescape(default[1]), Place(file, default.span(1)))
            value = Deferred(known.place, declared.budget, lambda: known)
        return declared.holding(value and {"value": _typed(value, word(declared.scalar("type")))})

    def _current(self, solution: str, folder: str, declared: Value) -> Value | None:
        try:
            path = self.project.locate(solution, f"{folder}/environmentvariablevalues.json")
            self.project.data(path)
        except UnreadableFile:
            return None
        with self.project.noting(path):
            file = self.project.json(path)
            file.is_environment = True
            keys = ("environmentvariablevalues", "environmentvariablevalue", "value")
            value = file.value(declared.budget).get(*keys)
            return value if value and value.raw not in ("", None) else None
        raise Unknown(f"{path} cannot be read.")


def _typed(value: Value, kind: str) -> Value:
    """A variable's value is always text, which the flow reads as its parameter's type."""

    def work() -> Known | Value:
        text = value.data
        if not isinstance(text, str) or kind not in ("int", "float", "bool", "object", "array"):
            return value
        read = _BOOLEANS.get(word(text), text) if kind == "bool" else read_json(value).plain()
        return value.holding(read, value)._replace(place=value.origin)

    return Deferred(value.place, value.budget, work)


def _is_settings(project: Project, path: str) -> bool:
    try:
        return bool(SETTINGS_WORDS.search(searchable(project.data(path))))
    except UnreadableFile:
        return False


def _holds_several(project: Project, folder: str) -> bool:
    folders = set(map(folder_of, project.paths_in(folder, ".json")))
    return sum(name_of(each).lower() == "workflows" for each in folders) > 1
