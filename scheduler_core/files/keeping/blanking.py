"""Emptying the settings and the secrets that some workflows can do without."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from scheduler_core.files.environments.parameter_files import JSON_ENDINGS
from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.found.model import FoundWorkflow
from scheduler_core.files.keeping.edited import edited_files
from scheduler_core.files.keeping.kept import Essentials
from scheduler_core.files.keeping.marking import marked, secret_holders
from scheduler_core.files.keeping.secure_values import declared_secure
from scheduler_core.files.keeping.settings import (
    Literal,
    comments_in,
    gives_values,
    secrets_in,
    settings_in,
    settings_in_yaml,
)
from scheduler_core.files.keeping.source_secrets import secrets_in_source
from scheduler_core.files.keeping.trials import Trials, dispensable
from scheduler_core.files.project import Project
from scheduler_core.files.raw.paths import TERRAFORM_ENDINGS, YAML_ENDINGS
from scheduler_core.files.raw.text import Decoded, decode
from scheduler_core.files.terraform.scripts import is_script, only_variables
from scheduler_core.workflows.secrets import secure_parameters

_SHORTEST_SECRET = 8  # Inside a setting that is needed, shorter texts are not tried one by one.
_SOURCE_ENDINGS = (".bicep", ".tf", ".tofu")
_IS_CODE = re.compile(
    r"(?i)schema\.management\.azure\.com|\b(?:triggers|recurrence|runAfter|apiVersion)[\"']?\s*:"
)
_WORD = re.compile(r"[^\W_]+")


def without_settings(
    project: Project,
    workflows: Sequence[FoundWorkflow],
    files: dict[str, bytes],
    trials: Trials,
    context: Collection[str] = (),
) -> Essentials:
    """`files`, with what the workflows can do without emptied in all but those of `context`."""
    texts = {path: read for path, data in files.items() if (read := _text(data))}
    entries = _candidates(project, workflows, {path: each.text for path, each in texts.items()})
    # What the workflows show anyway is no secret, and most of what they need is such.
    shown = set(_WORD.findall("\n".join(trials.wanted)))
    entries = [
        [each for each in entry if each.path not in context and not _is_shown(each, shown)]
        for entry in entries
    ]

    def without(some: Iterable[list[Literal]]) -> dict[str, bytes]:
        return files | edited_files(
            texts, ((one.path, one.edit) for entry in some for one in entry)
        )

    unused = dispensable(list(filter(None, entries)), lambda some: trials.agree(without(some)))
    gone = {each for entry in unused for each in entry}
    inside = [
        [each]
        for entry in entries
        for each in entry
        if len(entry) > 1 and each not in gone and len(each.text) >= _SHORTEST_SECRET
    ]
    unused += dispensable(inside, lambda some: trials.agree(without([*unused, *some])))
    # A file that lacks values is never handed out, and its comments may tell old ones.
    gone = {each for entry in unused for each in entry}
    lacking = sorted(
        path for path in {each.path for each in gone} if gives_values(path, files[path])
    )
    comments = [
        [c] for path in lacking for c in comments_in(path, texts[path].text) if c not in gone
    ]
    unused += dispensable(comments, lambda some: trials.agree(without([*unused, *some])))
    kept = without(unused)
    kept |= marked(
        secret_holders(kept.items()), lambda changed: trials.agree(kept | changed), context
    )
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
        elif is_data and name.endswith(YAML_ENDINGS):
            entries += settings_in_yaml(path, text)
        else:
            entries += secrets_in(path, text)
            secure |= declared_secure(text)
    return entries + [[each] for each in secrets_in_source(project, sources, secure)]


def _is_shown(literal: Literal, shown: set[str]) -> bool:
    words = _WORD.findall(literal.text)
    is_heredoc = literal.text.startswith("<<")  # Its first and last words only mark its ends.
    return bool(words) and shown.issuperset(words[1:-1] if is_heredoc else words)


def _text(data: bytes) -> Decoded | None:
    with suppress(UnreadableFile):
        return decode(data)
    return None
