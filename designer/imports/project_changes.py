"""What the user gets back of an import that is kept in part: the files or the lines to change."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from io import BytesIO
from itertools import takewhile
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from scheduler_core.files import CannotWriteBack
from scheduler_core.files.keeping.kept import blanked_in
from scheduler_core.files.keeping.withholding import is_whole
from scheduler_core.files.raw.text import decode
from scheduler_core.files.raw.tree import name_of
from scheduler_core.files.raw.zips import INSIDE, ZipTree, is_zip
from scheduler_core.files.values.places import LINE_END
from scheduler_core.wording import listing

_AFTER_COMMA = re.compile(r"(?<=,)")


class _File(NamedTuple):
    path: str
    data: bytes
    is_whole: bool


def changed_files(name: str, before: bytes, after: bytes, own: str) -> tuple[str, bytes]:
    """The name and bytes of the one file that differs between two zips, or of a zip of several.

    Args:
        name: The name of the project or the file.
        before: The project or the file as it was kept.
        after: The same with the edits.
        own: The workflow's file, which is the result if nothing differs.

    Raises:
        CannotWriteBack: One of the files lacks values, and so must never take the place of the
            user's own. The message gives the lines to change.
    """
    lone = name or "the pasted text"
    old, new = ({each.path: each for each in _files(lone, data)} for data in (before, after))
    changed = [path for path in new if new[path].data != old[path].data]
    paths = changed or [p for p in new if (own + INSIDE).startswith(p + INSIDE)] or list(new)
    if lacking := [path for path in paths if not old[path].is_whole]:
        lines = " ".join(_by_hand(path, old[path].data, new[path].data) for path in changed)
        raise CannotWriteBack(
            f"Secrets and unused settings in {listing(lacking)} were not kept, so a file from "
            f"here would deploy without them. {lines or 'There are no edits to make in your own.'}"
        )
    if len(paths) == 1:
        return name_of(paths[0]), new[paths[0]].data
    result = BytesIO()
    with ZipFile(result, "w", ZIP_DEFLATED) as archive:
        for path in paths:
            archive.writestr(path, new[path].data)
    return f"{name.removesuffix('.zip') or 'project'}-changed-files.zip", result.getvalue()


def _files(name: str, data: bytes, prefix: str = "") -> Iterator[_File]:
    """A file, or a zip's members. A zip inside it counts as one, unless it lacks something."""
    if not is_zip(data):
        yield _File(name, data, is_whole(data))
        return
    tree, blanked = ZipTree(data), blanked_in(data) or ()
    for path in tree.paths:
        content = tree.read(path)
        whole = path not in blanked and is_whole(content)
        if is_zip(content) and not whole:
            yield from _files(path, content, prefix + path + INSIDE)
        else:
            yield _File(prefix + path, content, whole)


def _by_hand(path: str, before: bytes, after: bytes) -> str:
    """A sentence for each change to a file's lines."""
    old, new = (LINE_END.split(decode(data).text) for data in (before, after))
    sentences: list[str] = []
    for action, start, end, new_start, new_end in _differences(old, new):
        was, text = (
            " ".join(map(str.strip, each)) for each in (old[start:end], new[new_start:new_end])
        )
        lines = f"line {end}" if end - start == 1 else f"lines {start + 1} to {end}"
        if action == "replace" and any("," in line.strip()[:-1] for line in old[start:end]):
            sentences += (f"In {lines} of {path}, {each}." for each in _within_lines(was, text))
            continue
        sentences += {
            "replace": [f"Change {lines} of {path} to “{text}”."],
            "insert": [f"After line {start} of {path}, add “{text}”."],
            "delete": [f"Remove {lines} of {path}."],
        }[action]
    return " ".join(sentences)


def _differences(old: list[str], new: list[str]) -> Iterator[tuple[str, int, int, int, int]]:
    """difflib's opcodes for what differs. It is slow on a long file, so equal ends are left out."""
    head = _same_at_start(old, new)
    tail = _same_at_start(old[head:][::-1], new[head:][::-1])
    matcher = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail])
    for action, start, end, new_start, new_end in matcher.get_opcodes():
        if action != "equal":
            yield action, head + start, head + end, head + new_start, head + new_end


def _same_at_start(one: list[str], other: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _within_lines(before: str, after: str) -> Iterator[str]:
    """Just the parts that change in lines of several values, as another may have been blanked."""
    old, new = (_AFTER_COMMA.split(each) for each in (before, after))
    for action, start, end, new_start, new_end in _differences(old, new):
        was, text = "".join(old[start:end]).strip(), "".join(new[new_start:new_end]).strip()
        first = max(start - 1, 0) if action == "insert" else start
        if action == "insert":  # The part before it says where or, with none, the part after it.
            was = old[first].strip()
            text = f"{was} {text}" if end else f"{text} {was}"
        part = f"“{was}”"
        if (count := before.count(was)) > 1:
            part += f" (number {''.join(old[:first]).count(was) + 1} of the {count} there)"
        yield f"change {part} to “{text}”" if text else f"remove {part}"
