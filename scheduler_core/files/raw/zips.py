"""Zips: reading their members within limits, and replacing some."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from io import BytesIO
from struct import error as StructError  # noqa: N812
from typing import TYPE_CHECKING

from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.raw.limits import MB, refuse_if_large
from scheduler_core.records import record

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

MOST_UNPACKED = 200 * MB
MOST_MEMBERS = 10_000
MOST_VALUES = 10_000_000  # Real files at the limit of unpacked size hold about half this.
DEEPEST_ZIP = 3
INSIDE = "!/"  # Between the name of a zip and that of its member.

_DAMAGE = (zlib.error, EOFError, NotImplementedError, OverflowError, StructError, ValueError)


@record
class _Unpacked:
    """Totals over a zip and all the zips inside it."""

    size: int = 0
    members: int = 0
    values: int = 0


def is_zip(data: bytes) -> bool:
    """Whether `data` begins as a zip does."""
    return data.startswith((b"PK\3\4", b"PK\5\6"))


class ZipTree:
    """A zip's members as a `Tree`. Of a repeated name the last counts, as when it is unpacked."""

    def __init__(self, data: bytes, outer: "ZipTree | None" = None) -> None:
        """`outer` is the zip that holds this one, with which it shares the limits.

        Raises UnreadableFile if the zip is damaged or over a limit.
        """
        from zipfile import ZipFile

        self._depth: int = outer._depth + 1 if outer else 0
        self._unpacked: _Unpacked = outer._unpacked if outer else _Unpacked()
        if self._depth >= DEEPEST_ZIP:
            raise UnreadableFile(f"Zips are nested more than {DEEPEST_ZIP} deep.")
        with _refusing_damage():
            self._archive = ZipFile(BytesIO(data))
        members = self._archive.infolist()
        self._unpacked.members += len(members)
        self._unpacked.size += sum(info.file_size for info in members)
        if self._unpacked.members > MOST_MEMBERS:
            raise UnreadableFile(f"The zip is over the limit of {MOST_MEMBERS:,} members.")
        if self._unpacked.size > MOST_UNPACKED:
            raise UnreadableFile(f"The zip is over the limit of {MOST_UNPACKED // MB} MB unpacked.")
        self._members = {_path(info): info for info in members if not info.is_dir()}
        self.paths = list(self._members)

    def read(self, path: str) -> bytes:
        if path not in self._members:
            raise UnreadableFile("There is no such file.")
        refuse_if_large(self._members[path].file_size)
        with _refusing_damage():
            return _content(self._archive, self._members[path])

    def count_values(self, content: bytes) -> None:
        """Count the JSON about to be parsed. Raises UnreadableFile if the total is too large."""
        self._unpacked.values += sum(map(content.count, b"{[,"))
        if self._unpacked.values > MOST_VALUES:
            raise UnreadableFile(f"The zip is over the limit of {MOST_VALUES:,} JSON values.")


def with_members(data: bytes, changed: Mapping[str, bytes], prefix: str = "") -> bytes:
    """Copy the zip `data`, with new bytes for the members named in `changed`.

    The rest keep their content, order, dates and modes. `prefix` is the path of a zip that is
    inside another. Raises UnreadableFile if a member cannot be read.
    """
    from zipfile import ZipFile

    result = BytesIO()
    with _refusing_damage(), ZipFile(BytesIO(data)) as archive, ZipFile(result, "w") as written:
        written.comment = archive.comment
        for info in archive.infolist():
            name, content = prefix + _path(info), _content(archive, info, info.filename)
            if is_zip(content) and any(member.startswith(name + INSIDE) for member in changed):
                content = with_members(content, changed, name + INSIDE)
            entry = copy(info)
            written.writestr(entry, changed.get(name, content))
            entry.external_attr = info.external_attr  # Where that is 0, writestr makes one up.
    return result.getvalue()


def _path(info: "ZipInfo") -> str:
    return info.filename.replace("\\", "/")  # As older Windows tools write it.


@contextmanager
def _refusing_damage() -> Iterator[None]:
    from zipfile import BadZipFile

    try:
        yield
    except UnreadableFile:
        raise
    except (BadZipFile, *_DAMAGE) as error:
        raise UnreadableFile("The zip is damaged or incomplete.") from error


def _content(archive: "ZipFile", info: "ZipInfo", member: str = "") -> bytes:
    from zipfile import ZIP_DEFLATED, ZIP_STORED

    if info.flag_bits & 1:
        raise UnreadableFile("It is locked with a password. Zip it again without one.", member)
    # Only with these methods, and a size to read, does zipfile stop at the size that is declared.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise UnreadableFile("It is packed by an unusual method. Zip it with Deflate.", member)
    with archive.open(info) as file:
        return file.read(info.file_size + 1)
