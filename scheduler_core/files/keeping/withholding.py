"""Taking the secure values out of a file or a zip, and telling afterwards that it lacks some."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache

from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.keeping.kept import blanked_in
from scheduler_core.files.keeping.marking import marked, secret_holders
from scheduler_core.files.keeping.secure_values import NOT_KEPT
from scheduler_core.files.keeping.trials import Allowance, Trials, results
from scheduler_core.files.raw.text import searchable
from scheduler_core.files.raw.zips import INSIDE, ZipTree, is_zip, with_members
from scheduler_core.files.search import name_to_read, read_alone


def without_secure_values(
    name: str, data: bytes, allowance: Allowance, done: Collection[str] = ()
) -> bytes:
    """Blank the secure values in a file or a zip, and leave every other byte as it is.

    Args:
        name: The file's path.
        data: Its bytes.
        allowance: For finding which values a workflow needs, as those stay.
        done: The members of the zip that have been through this.

    Returns:
        The bytes to keep, which are `data` itself if it has no such value.

    Raises:
        UnreadableFile: The allowance is spent, or a member of the zip cannot be copied.
    """
    path = name_to_read(name, data)

    @cache
    def trials() -> Trials:
        return Trials(results(read_alone(data, name).workflows), allowance, [path])

    def whole(changed: dict[str, bytes]) -> bytes:
        return with_members(data, changed) if is_zip(data) else changed[path]

    files = _members(data) if is_zip(data) else [(path, data)]
    texts = secret_holders(files, is_named=not is_zip(data))
    changed = marked(texts, lambda some: trials().agree({path: whole(some)}), done)
    return whole(changed) if changed else data


def has_blanks(data: bytes) -> bool:
    """Whether values were taken out of a file that was kept, or out of any file in a zip."""
    return any(
        blanked_in(each) if is_zip(each) else NOT_KEPT.encode() in searchable(each)
        for each in _with_members(data)
    )


def is_whole(data: bytes) -> bool:
    """Whether a file or a zip that was kept lacks nothing, and so may be handed out."""
    return not has_blanks(data) and all(blanked_in(each) is None for each in _with_members(data))


def _with_members(data: bytes) -> Iterator[bytes]:
    yield data
    yield from (content for _, content in _members(data)) if is_zip(data) else ()


def _members(data: bytes, outer: ZipTree | None = None) -> Iterator[tuple[str, bytes]]:
    """The path and bytes of each member of a zip that can be read, also in the zips inside it."""
    with suppress(UnreadableFile):
        tree = ZipTree(data, outer)
        for path in tree.paths:
            with suppress(UnreadableFile):
                yield path, (content := tree.read(path))
                if is_zip(content):
                    yield from ((path + INSIDE + one, its) for one, its in _members(content, tree))
