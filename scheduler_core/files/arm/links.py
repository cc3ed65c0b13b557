"""Which file of the project a deployment's `templateLink` stands for."""

import re

from scheduler_core import lazy
from scheduler_core.files.project import Project
from scheduler_core.files.raw.tree import folder_of
from scheduler_core.files.values.model import Value

_PIECE = lazy.pattern(r"(?i)(variables|parameters)\(\s*'([^']*)'\s*\)|'([^']*)'")
_MOST_PIECES = 100
_LONGEST_ADDRESS = 2000


def linked_path(link: Value, template: Value | None, project: Project) -> str:
    """The path, from the linking file's folder, of the template that a link names, or "".

    A `uri` says where a pipeline uploads the project's files, so it ends in the path of one.
    """
    if relative := link.scalar("relativePath"):
        return str(relative)
    if not (uri := link.get("uri")):
        return ""
    own = project.path_of(link.origin.file)
    folder = folder_of(own)
    address = "/" + (str(uri.scalar() or "") or _texts_in(uri, template)).lower()
    for found in re.finditer(r"(?<=/)(?=([^?']{1,300}?\.json))", address[:_LONGEST_ADDRESS]):
        if ".." not in found[1] and ":" not in found[1] and not found[1].startswith("/"):
            path = project.locate(folder, found[1])
            if path != own and project.has(path):
                return found[1]
    return ""


def _texts_in(uri: Value, template: Value | None) -> str:
    """The known texts of an expression, in order, as its start is known only at deployment."""
    texts: list[str] = []
    waiting = _pieces(uri)
    for _ in range(_MOST_PIECES):
        if not waiting:
            break
        kind, name, text = waiting.pop()
        named = template.get(kind, name) if kind and template else None
        if named and kind.lower() == "parameters":
            named = named.get("defaultValue")
        if not kind or (named and isinstance(text := named.scalar(), str)):
            texts.append(text[:_LONGEST_ADDRESS])
        elif named:
            waiting += _pieces(named)
    return re.sub("/+", "/", "/".join(texts))


def _pieces(value: Value) -> list[tuple[str, str, str]]:
    """The names and the texts in an expression, last first."""
    return _PIECE.findall(value.raw[:_LONGEST_ADDRESS])[::-1] if isinstance(value.raw, str) else []
