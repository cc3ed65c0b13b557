"""Putting edits into files, each in its own encoding."""

from collections import defaultdict
from collections.abc import Iterable

from scheduler_core.expressions.editing import with_edits
from scheduler_core.files.raw.text import Decoded
from scheduler_core.files.values.places import LINE_END, TextEdit


def edited_files(
    texts: dict[str, Decoded], edits: Iterable[tuple[str, TextEdit]]
) -> dict[str, bytes]:
    """The bytes of just those files that have edits. Each edit comes with its file's path."""
    by_path = defaultdict(list)
    for path, edit in edits:
        by_path[path].append(edit)
    return {
        path: with_edits(texts[path].text, its).encode(texts[path].encoding)
        for path, its in by_path.items()
    }


def line_breaks(text: str) -> str:
    """What must stay of a text that is taken out, so that each later line keeps its number."""
    return "".join(LINE_END.findall(text))
