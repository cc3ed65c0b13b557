"""Cutting a project down to what its workflows are made from.

Whether a file or a setting is needed is not guessed from its name. It is left out, and the project
is read again: if every workflow comes out the same, it stays out.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from scheduler_core.expressions.editing import with_edits
from scheduler_core.files.environments.parameter_files import JSON_ENDINGS
from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.found.model import FoundWorkflow
from scheduler_core.files.keeping.groups import plainly_needed, sharing_files
from scheduler_core.files.keeping.marking import marked, secret_holders
from scheduler_core.files.keeping.secure_values import declared_secure
from scheduler_core.files.keeping.settings import (
    Literal,
    gives_values,
    secrets_in,
    settings_in,
    settings_in_yaml,
)
from scheduler_core.files.keeping.source_secrets import secrets_in_source
from scheduler_core.files.keeping.trials import Allowance, Trials, dispensable, results
from scheduler_core.files.project import Project
from scheduler_core.files.raw.paths import TERRAFORM_ENDINGS
from scheduler_core.files.raw.text import Decoded, decode
from scheduler_core.files.raw.tree import folder_of
from scheduler_core.files.terraform.scripts import is_script, only_variables
from scheduler_core.workflows.secrets import secure_parameters

_SHORTEST_SECRET = 8  # Inside a setting that is needed, shorter texts are not tried one by one.
_IS_CUT_DOWN, _IS_BLANKED = b"Only what its workflows need", b"Has blanked values"
_YAML_ENDINGS = (".yaml", ".yml")
_SOURCE_ENDINGS = (".bicep", ".tf", ".tofu")
_IS_CODE = re.compile(
    r"(?i)schema\.management\.azure\.com|\b(?:triggers|recurrence|runAfter|apiVersion)[\"']?\s*:"
)
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Essentials:
    """The files that some workflows need. In those of `blanked`, values have been emptied."""

    files: dict[str, bytes]
    blanked: frozenset[str]

    def zipped(self) -> bytes:
        """As a zip, which is the same bytes whenever the files are."""
        result = BytesIO()
        with ZipFile(result, "w") as archive:
            archive.comment = _IS_CUT_DOWN
            for path, data in self.files.items():
                info = ZipInfo(path)
                info.comment = _IS_BLANKED if path in self.blanked else b""
                archive.writestr(info, data, ZIP_DEFLATED)
        return result.getvalue()


def blanked_in(data: bytes) -> frozenset[str] | None:
    """For what `Essentials.zipped` made, the files with blanked values. None for other bytes."""
    if data.endswith(_IS_CUT_DOWN):
        with suppress(BadZipFile), ZipFile(BytesIO(data)) as archive:
            members = archive.infolist()
            return frozenset(each.filename for each in members if each.comment == _IS_BLANKED)
    return None


def essentials(
    project: Project, workflows: Sequence[FoundWorkflow], allowance: Allowance
) -> Essentials:
    """The least of a project from which `workflows` can be read again, just as they are.

    Raises:
        UnreadableFile: Finding that out takes more work than is left of `allowance`.
    """
    trials = Trials(results(workflows), allowance)
    # Each trial reads all that it is given, so workflows that share no file are tried apart.
    if len(groups := sharing_files(workflows)) > 1:
        parts = list(_group_by_group(project, groups, allowance))
        kept = {path: data for part in parts for path, data in part.files.items()}
        files = {path: kept[path] for path in project.tree.paths if path in kept}
        if trials.agree(files):
            return Essentials(files, frozenset(path for part in parts for path in part.blanked))
    files = _needed_files(project, workflows, trials, project.opened)
    return _without_settings(project, workflows, files, trials)


def _group_by_group(
    project: Project, groups: list[list[FoundWorkflow]], allowance: Allowance
) -> Iterator[Essentials]:
    """What each group needs. Those that need more than is plain come last, together."""
    rest, left = [], set(project.opened)
    for group in groups:
        trials = Trials(results(group), allowance)
        files = {path: project.data(path) for path in sorted(_sure(group))}
        if trials.agree(files):
            left -= files.keys()
            yield _without_settings(project, group, files, trials)
        else:
            rest += group
    if rest:
        trials = Trials(results(rest), allowance)
        yield _without_settings(project, rest, _needed_files(project, rest, trials, left), trials)


def _without_settings(
    project: Project, workflows: Sequence[FoundWorkflow], files: dict[str, bytes], trials: Trials
) -> Essentials:
    """`files`, with each setting and secret that the workflows can do without emptied."""
    texts = {path: read for path, data in files.items() if (read := _text(data))}
    entries = _candidates(project, workflows, {path: each.text for path, each in texts.items()})
    # What the workflows show anyway is no secret, and most of what they need is such.
    shown = set(_WORD.findall("\n".join(trials.wanted)))
    entries = [[each for each in entry if not _is_shown(each, shown)] for entry in entries]

    def without(some: Iterable[list[Literal]]) -> dict[str, bytes]:
        return _blanked(files, texts, [each for entry in some for each in entry])

    unused = dispensable(list(filter(None, entries)), lambda some: trials.agree(without(some)))
    gone = {each for entry in unused for each in entry}
    inside = [
        [each]
        for entry in entries
        for each in entry
        if len(entry) > 1 and each not in gone and len(each.text) >= _SHORTEST_SECRET
    ]
    unused += dispensable(inside, lambda some: trials.agree(without([*unused, *some])))
    kept = without(unused)
    kept |= marked(secret_holders(kept.items()), lambda changed: trials.agree(kept | changed))
    return Essentials(kept, frozenset(entry[0].path for entry in unused))


def _candidates(
    project: Project, workflows: Sequence[FoundWorkflow], texts: dict[str, str]
) -> list[list[Literal]]:
    """The settings and the secrets in some files, together where they make one value."""
    environments = {each.environment for each in workflows}
    secure = {name for each in workflows for name in secure_parameters(each.definition.json)}
    entries: list[list[Literal]] = []
    sources = {}
    for path, text in texts.items():
        name = path.lower()
        # Such as a config.json, of which a template takes a few values.
        is_data = path in project.loaded and not _IS_CODE.search(text)
        if is_script(path) and path not in project.loaded:
            entries.append([Literal(path, 0, text, only_variables(text))])
        elif path in environments or gives_values(path, project.data(path)):
            entries += settings_in(path, text)
        elif name.endswith(_SOURCE_ENDINGS):
            sources[path] = text
        elif is_data and name.endswith(JSON_ENDINGS) and not name.endswith(TERRAFORM_ENDINGS):
            entries += settings_in(path, text)
        elif is_data and name.endswith(_YAML_ENDINGS):
            entries += settings_in_yaml(path, text)
        else:
            entries += secrets_in(path, text)
            secure |= declared_secure(text)
    return entries + [[each] for each in secrets_in_source(project, sources, secure)]


def _is_shown(literal: Literal, shown: set[str]) -> bool:
    words = _WORD.findall(literal.text)
    is_heredoc = literal.text.startswith("<<")  # Its first and last words only mark its ends.
    return bool(words) and shown.issuperset(words[1:-1] if is_heredoc else words)


def _sure(workflows: Sequence[FoundWorkflow]) -> set[str]:
    return {path for each in workflows for path in plainly_needed(each)}


def _needed_files(
    project: Project, workflows: Sequence[FoundWorkflow], trials: Trials, others: set[str]
) -> dict[str, bytes]:
    """The files that the workflows plainly need, and those of `others` that they need too."""
    sure = _sure(workflows)

    def only(paths: Collection[str]) -> dict[str, bytes]:
        return {path: project.data(path) for path in project.tree.paths if path in paths}

    if trials.agree(only(sure)):
        return only(sure)
    # Others may give a type, an import, a module's output or a value that is worked on.
    every = sure | (others & set(project.tree.paths))
    # Were these to give anything else, no trial would agree, and every secret would stay.
    trials.wanted = trials.read(only(every))
    # The largest groups go first, as each reading costs less without them.
    for group_of in (_kind_of, folder_of, str):
        groups: dict[str, set[str]] = {}
        for path in sorted(every - sure):
            groups.setdefault(group_of(path), set()).add(path)
        every = _without_spare(every, list(groups.values()), lambda some: trials.agree(only(some)))
    return only(every)


def _kind_of(path: str) -> str:
    return path.rpartition(".")[2]


def _without_spare(
    paths: set[str], groups: list[set[str]], suffice: Callable[[set[str]], bool]
) -> set[str]:
    return paths.difference(*dispensable(groups, lambda some: suffice(paths.difference(*some))))


def _text(data: bytes) -> Decoded | None:
    with suppress(UnreadableFile):
        return decode(data)
    return None


def _blanked(
    files: dict[str, bytes], texts: dict[str, Decoded], literals: list[Literal]
) -> dict[str, bytes]:
    edits: dict[str, list[Literal]] = {}
    for literal in literals:
        edits.setdefault(literal.path, []).append(literal)
    return files | {
        path: with_edits(texts[path].text, [each.edit for each in its]).encode(texts[path].encoding)
        for path, its in edits.items()
    }
