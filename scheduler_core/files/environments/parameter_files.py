"""Which ARM parameter files belong to a template, whether that is JSON or Bicep.

A parameter file seldom names its template. It belongs to the nearest folder that has templates:
to the one that it is named after or, if none, to each that declares all of its parameters.
One that no template near it takes belongs to each in the project that does.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import field
from functools import cached_property

from scheduler_core import lazy
from scheduler_core.azure_json import get
from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.json.file import JsonFile
from scheduler_core.files.project import Project
from scheduler_core.files.raw.text import searchable
from scheduler_core.files.raw.tree import folder_of, name_of
from scheduler_core.records import record

JSON_ENDINGS = (".json", ".jsonc")
_MOST_LEVELS = 3  # As from infra/parameters/prod/west/ up to infra/.
_TEMPLATE = lazy.pattern(rb'deploymenttemplate\.json|"resources"\s*:')
_SCHEMA = lazy.pattern(rb"deploymentparameters\.json")
# With that schema or without. Every JSON file is searched, which one first word makes far quicker.
_MAY_BE_ONE = lazy.pattern(
    rb"parameters(?:(?<=deploymentparameters)\.json"
    rb'|(?<="parameters)"\s*:\s*\{\s*"[^"]+"\s*:\s*\{\s*"(?:value|reference)")'
)
_WORKFLOW = lazy.pattern(rb'"(?:definition|resources)"\s*:')
_TOP_KEYS = {"$schema", "contentversion", "parameters", "metadata"}
_WORD = re.compile(r"\w+")
_SEPARATOR = re.compile(r"[._-]")


def looks_like_one(words: bytes) -> bool:
    """Whether JSON, in lower case, gives parameters their values, and deploys nothing itself."""
    return bool(_MAY_BE_ONE.search(words)) and not _WORKFLOW.search(words)


@record
class ParameterFiles:
    """Finds the parameter files in a project. It looks near a template first."""

    project: Project
    _near: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    _templates: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    _words: dict[str, set[str]] = field(default_factory=dict)
    _children: dict[str, list[str]] = field(default_factory=dict)

    def of(
        self, template: str, declared: Collection[str], others: Collection[str] = ()
    ) -> Iterator[tuple[str, JsonFile | None]]:
        """Yield the path of each environment of a template, and its file if that is ARM's.

        One that cannot be read is noted in the project. With none, the path is "".

        Args:
            template: The template's path.
            declared: The names of its parameters.
            others: Files of another kind that belong to it.
        """
        project, names = self.project, {name.lower() for name in declared}
        near = self._owned_near(folder_of(folder_of(template))) if names else {}
        named = near.get(template, [])
        own = named + [p for p in near.get(folder_of(template), []) if self._fits(p, names)]
        if names:  # Or the defaults would be shown, while a deployment sets other values.
            own += [path for path, given in self._strays.items() if _mostly_in(given, names)]
        own = sorted({*own, *others})
        chosen = [
            path
            for path in project.parameter_files
            if path in own
            or (path.lower().endswith(JSON_ENDINGS) and template in project.chosen)
            or self._fits(path, names)
        ]
        for path in chosen or own or [""]:
            if not path or path in others:
                yield path, None
                continue
            file = None
            with project.noting(path, needed_by=template):
                file = self._read(path)
            if file:
                yield path, file

    def _read(self, path: str) -> JsonFile:
        file = self.project.json(path)
        file.is_environment = True
        if not isinstance(get(file.document.value, "parameters"), dict):
            raise UnreadableFile('A parameter file has its values under "parameters".')
        return file

    def _fits(self, path: str, declared: set[str]) -> bool:
        """Whether a template with these parameters takes the file. Azure refuses any other."""
        if not path.lower().endswith(JSON_ENDINGS):
            return False
        try:
            given = get(self.project.json(path).document.value, "parameters")
        except UnreadableFile:
            return True  # So that it is reported.
        return bool(given) and isinstance(given, dict) and declared >= set(map(str.lower, given))

    @cached_property
    def _all(self) -> dict[str, None]:
        return dict.fromkeys(filter(self.is_one, self.project.paths(*JSON_ENDINGS)))

    @cached_property
    def _strays(self) -> dict[str, set[str]]:
        """The parameter files that no template near them takes, with the names that each sets."""
        strays = {}
        for path in self._all:
            if (given := self._names_in(path)) and not self._is_taken(path, given):
                strays[path] = given
        return strays

    def _names_in(self, path: str) -> set[str]:
        with suppress(UnreadableFile):
            given = get(self.project.json(path).document.value, "parameters")
            return set(map(str.lower, given)) if isinstance(given, dict) else set()
        return set()

    def _is_taken(self, path: str, given: set[str]) -> bool:
        """Whether it is named after a template, or one near it has each of these names in it."""
        near = (named for each in self._owners(path) for named in self._templates_in(each).values())
        return self._is_named_after_one(path) or any(
            given <= self._words_in(template) for named in near for template in named
        )

    def _is_named_after_one(self, path: str) -> bool:
        return any(each.lower().endswith((".bicep", *JSON_ENDINGS)) for each in self._owners(path))

    def _words_in(self, template: str) -> set[str]:
        if template not in self._words:
            self._words[template] = set()
            with suppress(UnreadableFile):
                text = self.project.data(template).replace(b"\0", b"").decode(errors="replace")
                self._words[template] = {*_WORD.findall(text.lower()), *text.lower().split('"')}
        return self._words[template]

    def _owned_near(self, area: str) -> dict[str, list[str]]:
        """The parameter files in a folder, under their template or else the templates' folder."""
        if area not in self._near:
            owned: dict[str, list[str]] = {}
            for path in self.project.paths_in(area, *JSON_ENDINGS):
                if path.count("/") - area.count("/") <= _MOST_LEVELS + 1 and path in self._all:
                    for owner in self._owners(path):
                        owned.setdefault(owner, []).append(path)
            self._near[area] = owned
        return self._near[area]

    def is_one(self, path: str) -> bool:
        """Whether the JSON file at `path` is a parameter file."""
        if not self.project.mentions(path, _MAY_BE_ONE):
            return False
        if self.project.mentions(path, _WORKFLOW) and not self._says_so(path):
            return False  # A workflow's own parameter values look the same.
        try:
            value = self.project.json(path).document.value
        except UnreadableFile:
            is_named = "param" in name_of(path).lower() or self._is_named_after_one(path)
            return is_named or self._says_so(path)
        return isinstance(value, dict) and set(map(str.lower, value)) <= _TOP_KEYS

    def _says_so(self, path: str) -> bool:
        with suppress(UnreadableFile):
            return bool(_SCHEMA.search(searchable(self.project.data(path))))
        return False

    def _owners(self, path: str) -> list[str]:
        name = name_of(path).lower()
        stems = [name[: found.start()] for found in _SEPARATOR.finditer(name)][::-1]
        folder = folder_of(path)
        for level in range(_MOST_LEVELS + 1):
            folders = [folder] if self._templates_in(folder) else []
            if level and not folders:  # As templates/ beside parameters/.
                folders = list(filter(self._templates_in, self._folders_in(folder)))
            for stem in stems:
                if named := [p for each in folders for p in self._templates_in(each).get(stem, [])]:
                    return named
            if folders or not folder:
                return folders
            folder = folder_of(folder)
        return []

    def _templates_in(self, folder: str) -> dict[str, list[str]]:
        """The templates directly in a folder, by their names without the ending."""
        if folder not in self._templates:
            found: dict[str, list[str]] = {}
            for name in self.project.names_in(folder):
                path = f"{folder}/{name}".lstrip("/")
                stem, _, ending = name.lower().rpartition(".")
                is_json = "." + ending in JSON_ENDINGS
                if ending == "bicep" or (is_json and self.project.mentions(path, _TEMPLATE)):
                    for each in {stem, re.sub(r"[._-](template|deploy)$", "", stem)}:
                        found.setdefault(each, []).append(path)
            self._templates[folder] = found
        return self._templates[folder]

    def _folders_in(self, folder: str) -> list[str]:
        if folder not in self._children:
            inner = map(folder_of, self.project.paths_in(folder, ".bicep", *JSON_ENDINGS))
            self._children[folder] = sorted({e for e in inner if e and folder_of(e) == folder})
        return self._children[folder]


def _mostly_in(given: set[str], declared: set[str]) -> bool:
    """A file may still set a parameter that its template has lost."""
    return len(given & declared) * 3 >= len(given) * 2
