"""A read-only tree of files. A disk, a zip, an upload or a commit stands behind it."""

import posixpath
from collections.abc import Mapping, Sequence
from typing import Protocol

from scheduler_core import lazy
from scheduler_core.files.errors import UnreadableFile
from scheduler_core.records import record
from scheduler_core.wording import shown

_ABSOLUTE = lazy.pattern(r"/|[A-Za-z][\w+.-]*:")  # Also a drive's letter, and an address.


class Tree(Protocol):
    """Paths are from the top of the tree, with "/" between their parts and no ".." in them."""

    @property
    def paths(self) -> Sequence[str]:
        """The files to search, in the order in which to report them."""

    def read(self, path: str) -> bytes:
        """A file's bytes, of which one past the limit of size is enough.

        Raises UnreadableFile if it is missing, cannot be read, or is a link that leaves the tree.
        """


@record(frozen=True)
class MemoryTree:
    """A tree whose files are at hand, by path. Any other file is read from `under`."""

    files: Mapping[str, bytes]
    under: Tree | None = None

    @property
    def paths(self) -> Sequence[str]:
        return self.under.paths if self.under else list(self.files)

    def read(self, path: str) -> bytes:
        if path in self.files:
            return self.files[path]
        if self.under:
            return self.under.read(path)
        raise UnreadableFile("There is no such file.")


def joined(folder: str, written: str) -> str:
    """The path in the tree that `written` names, seen from `folder`. The top itself is "".

    Raises UnreadableFile if it is absolute or leads out of the tree.
    """
    relative = written.replace("\\", "/")
    path = posixpath.normpath(posixpath.join(folder, relative))
    if _ABSOLUTE.match(relative) or path.partition("/")[0] == ".." or "\0" in path:
        raise UnreadableFile(f"{shown(written)} is outside the files that were given.")
    return "" if path == "." else path


def folder_of(path: str) -> str:
    """The folder that holds `path`, which is "" at the top."""
    return path.rpartition("/")[0]


def name_of(path: str) -> str:
    """The last part of `path`."""
    return path.rpartition("/")[2]


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is `folder`, or is at any depth in it."""
    return not folder or path == folder or path.startswith(folder + "/")
