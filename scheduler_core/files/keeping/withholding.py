"""Taking the secure values out of a file or a zip, and telling afterwards that it lacks some."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from scheduler_core.expressions.editing import with_edits
from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.keeping.essentials import blanked_in
from scheduler_core.files.keeping.secure_values import NOT_KEPT, WORDS, secure_values
from scheduler_core.files.keeping.settings import SOURCE_ENDINGS, VALUES_ENDINGS
from scheduler_core.files.keeping.trials import Allowance, Trials, dispensable, results
from scheduler_core.files.raw.text import Decoded, decode, searchable
from scheduler_core.files.raw.zips import INSIDE, ZipTree, is_zip, with_members
from scheduler_core.files.search import name_to_read, read_alone
from scheduler_core.files.values.places import TextEdit

_HOW_JSON_BEGINS = (b"{", b"[", b"/", b'"', b"`")
_OTHER_ENDINGS = (".csv", ".tsv", ".xml")
_BEFORE_TEXT = b" \t\r\n\xef\xbb\xbf\xff\xfe"


def without_secure_values(name: str, data: bytes, allowance: Allowance) -> bytes:
    """Blank the secure values in a file or a zip, and leave every other byte as it is.

    Args:
        name: The file's path.
        data: Its bytes.
        allowance: For finding which values a workflow needs, as those stay.

    Returns:
        The bytes to keep, which are `data` itself if it has no such value.

    Raises:
        UnreadableFile: The allowance is spent, or a member of the zip cannot be copied.
    """
    path = name_to_read(name, data)
    texts = _texts(path, data)
    if not (found := secure_values({member: each.text for member, each in texts.items()})):
        return data

    def without(some: list[tuple[str, TextEdit]]) -> bytes:
        edits = defaultdict(list)
        for member, edit in some:
            edits[member].append(edit)
        changed = {
            member: with_edits(texts[member].text, its).encode(texts[member].encoding)
            for member, its in edits.items()
        }
        return with_members(data, changed) if is_zip(data) else changed[path]

    trials = Trials(results(read_alone(data, name).workflows), allowance, [path])
    unused = dispensable(found, lambda some: trials.agree({path: without(some)}))
    return without(unused) if unused else data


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


def _texts(path: str, data: bytes) -> dict[str, Decoded]:
    """The files that may hold a secure value."""
    texts = {}
    for member, content in _members(data) if is_zip(data) else [(path, data)]:
        words, name = searchable(content), member.lower()
        begins = words[:1000].lstrip(_BEFORE_TEXT)[:1]
        may_be_read = content is data or begins in _HOW_JSON_BEGINS or name.endswith(_OTHER_ENDINGS)
        if (
            may_be_read
            and not name.endswith((*SOURCE_ENDINGS, *VALUES_ENDINGS))  # Those are cut down.
            and ("param" in name or WORDS.search(words))
        ):
            with suppress(UnreadableFile):
                texts[member] = decode(content)
    return texts
