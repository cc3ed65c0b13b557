"""Putting a mark in the place of each secure value that workflows can do without."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress

from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.keeping.edited import edited_files
from scheduler_core.files.keeping.secure_values import WORDS, secure_values
from scheduler_core.files.keeping.settings import SOURCE_ENDINGS, VALUES_ENDINGS
from scheduler_core.files.keeping.trials import dispensable
from scheduler_core.files.raw.text import Decoded, decode, searchable

_HOW_JSON_BEGINS = (b"{", b"[", b"/", b'"', b"`")
_OTHER_ENDINGS = (".csv", ".tsv", ".xml")
_BEFORE_TEXT = b" \t\r\n\xef\xbb\xbf\xff\xfe"


def marked(
    texts: dict[str, Decoded],
    will_do: Callable[[dict[str, bytes]], bool],
    done: Collection[str] = (),
) -> dict[str, bytes]:
    """The files that had secure values, with marks in their place.

    Args:
        texts: Files that came together, as `secret_holders` gives them.
        will_do: Whether the workflows come out the same with these changed files.
        done: The paths of files that are only read, as they get their marks at another time.
    """
    if all(path in done for path in texts):
        return {}
    found = secure_values({path: each.text for path, each in texts.items()})
    found = [(path, edit) for path, edit in found if path not in done]
    return edited_files(texts, dispensable(found, lambda some: will_do(edited_files(texts, some))))


def secret_holders(
    files: Iterable[tuple[str, bytes]], *, is_named: bool = False
) -> dict[str, Decoded]:
    """The files that may hold a secure value. One that `is_named` is read however it begins."""
    texts = {}
    for path, data in files:
        words, name = searchable(data), path.lower()
        begins = words[:1000].lstrip(_BEFORE_TEXT)[:1]
        if (
            (is_named or begins in _HOW_JSON_BEGINS or name.endswith(_OTHER_ENDINGS))
            and not name.endswith((*SOURCE_ENDINGS, *VALUES_ENDINGS))  # Those are cut down.
            and ("param" in name or any(each.search(words) for each in WORDS))
        ):
            with suppress(UnreadableFile):
                texts[path] = decode(data)
    return texts
