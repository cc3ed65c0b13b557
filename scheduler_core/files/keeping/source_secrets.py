"""Finding what Bicep and Terraform mark or name as secret."""

import re
from collections.abc import Collection
from contextlib import suppress

from scheduler_core.files.environments.parameter_files import JSON_ENDINGS
from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.keeping.outline import Entry, outline
from scheduler_core.files.keeping.secure_values import (
    SECRET_NAME,
    SET_IN_A_COMMENT,
    declared_secure,
)
from scheduler_core.files.keeping.settings import Literal, blanked
from scheduler_core.files.keeping.tracing import Trace
from scheduler_core.files.project import Project
from scheduler_core.files.raw.text import decode
from scheduler_core.files.raw.tree import folder_of, joined

_VAULT_SECRET = re.compile(r"(?i)(?:\A|/vaults/)secrets(?:@|\Z)|key_vault_secret\Z")
_OLD_DEFAULT = re.compile(r"""(?://|#|/\*)\s*+(?:default\s*+)?=\s*+["']""")


def secrets_in_source(
    project: Project, texts: dict[str, str], secure: Collection[str]
) -> list[Literal]:
    """Find the literals that are secret, or that a secret is made from.

    Args:
        project: Where the modules that the files call are found.
        texts: The Bicep and Terraform to look in, by path.
        secure: Other names that are secure, in lower case, such as a workflow's parameters.

    Returns:
        The literals, in the order of the files.
    """
    outlines = {path: outline(text) for path, text in texts.items()}
    path_of = {entry: path for path, (entries, _) in outlines.items() for entry in entries}
    names = {*secure, *_secure_names(path_of)}
    for path in {each for entry, at in path_of.items() for each in _called(project, at, entry)}:
        names |= _secure_names_in(project, path)
    trace = Trace(path_of, names)
    trace.follow(entry for entry in path_of if _is_secret(entry, names))
    found = {blanked(path_of[entry], token) for entry, token in trace.literals}
    for path, (_, comments) in outlines.items():
        found.update(blanked(path, each) for each in comments if _sets_a_secret(each[0], names))
    return sorted(each for each in found if each)


def _called(project: Project, path: str, entry: Entry) -> list[str]:
    """The files of the local module that an entry calls."""
    if entry.keyword != "module":
        return []
    with suppress(UnreadableFile):
        if entry.value is not None:
            return [project.locate(folder_of(path), entry.head[-1])]
        folder = joined(folder_of(path), entry.setting("source"))
        names = (name for name in project.names_in(folder) if name.endswith((".tf", ".tofu")))
        return [joined(folder, name) for name in names] if entry.setting("source") else []
    return []


def _secure_names_in(project: Project, path: str) -> set[str]:
    with suppress(UnreadableFile):
        text = decode(project.data(path)).text
        is_json = path.lower().endswith(JSON_ENDINGS)
        return declared_secure(text) if is_json else _secure_names(outline(text)[0])
    return set()


def _secure_names(entries: Collection[Entry]) -> set[str]:
    """The secure parameters, variables and members, also those whose own type makes them so."""
    marked = [each for each in entries if _is_marked(each)]
    types = {each.head[1] for each in marked if each.keyword == "type"}
    typed = [each for each in entries if each.keyword == "param" and types & set(each.head[2:])]
    return {each.name for each in marked + typed if each.keyword not in ("type", "output")}


def _is_marked(entry: Entry) -> bool:
    if entry.keyword in ("variable", "output") and entry.value is None:
        return "true" in (entry.setting("sensitive"), entry.setting("ephemeral"))
    return any(each[0] in ("@secure(", "@sys.secure(") for each in entry.decorators)


def _is_secret(entry: Entry, secure: set[str]) -> bool:
    if entry.keyword in ("resource", "module", "data", "provider", "type"):
        return False
    if _is_marked(entry) or any(each[0] == "sensitive(" for each in entry.value or ()):
        return True
    if entry.keyword == "output":
        return False
    if SECRET_NAME.search(entry.name) and (entry.keyword or entry.value or entry.member("value")):
        return True
    if entry.name != "value" and entry.name not in secure:
        return False
    # A resource's own properties are not parameters, whatever they are called.
    for owner in entry.owners():
        if "parameters" in owner.name and not owner.keyword:
            break
        if owner.keyword in ("resource", "data") or owner.name == "terraform":
            return entry.name == "value" and any(map(_VAULT_SECRET.search, owner.head[1:]))
    return entry.name in secure


def _sets_a_secret(comment: str, secure: set[str]) -> bool:
    names = SET_IN_A_COMMENT.findall(comment)
    return bool(secure and _OLD_DEFAULT.match(comment)) or any(
        name.lower() in secure or SECRET_NAME.search(name) for name in names
    )
