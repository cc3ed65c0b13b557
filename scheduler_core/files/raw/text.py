"""Turning a file's bytes into text. The reader of every format begins here."""

from contextlib import suppress
from typing import NamedTuple

from scheduler_core.files.errors import UnreadableFile

# Left to choose from all that it knows, chardet takes short files for rarer code pages.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
# These codecs drop the BOM, and write it back in the machine's byte order, not the file's.
_KEEPING_THE_BOM = {"utf-8-sig": "utf-8", "utf-16": "utf-16-{order}", "utf-32": "utf-32-{order}"}
_LOWER_CASE = bytes(range(256)).lower()


class Decoded(NamedTuple):
    """A file's text, with its BOM and line ends: `text.encode(encoding)` is the file again."""

    text: str
    encoding: str


def decode(data: bytes, member: str = "") -> Decoded:
    """Read a file's bytes as text.

    Args:
        data: The whole file.
        member: Its name in a zip, for the error.

    Returns:
        The text, and the codec that writes it back unchanged.

    Raises:
        UnreadableFile: It is not text in one of the UTF encodings or cp1252.
    """
    # chardet is slow to load, and most pages read no file.
    from chardet import EncodingEra
    from chardet.pipeline.orchestrator import _run_pipeline_core

    # This is chardet.detect without its last step, which guesses the language and for that loads
    # every model. It is private, so requirements.txt holds chardet to one minor version.
    name = _run_pipeline_core(
        data,
        EncodingEra.ALL,
        max(len(data), 1),
        include_encodings=frozenset(_ENCODINGS),
        no_match_encoding=None,
    )[0].encoding
    if name:
        order = "le" if data.startswith(b"\xff") else "be"
        encoding = _KEEPING_THE_BOM.get(name, name).format(order=order)
        with suppress(UnicodeDecodeError):  # A BOM names the encoding of a damaged file too.
            return Decoded(data.decode(encoding), encoding)
    raise UnreadableFile("The file is neither a zip nor text in UTF-8, UTF-16 or cp1252.", member)


def searchable(data: bytes) -> bytes:
    """A file's bytes in lower case, in which to look for ASCII words without decoding it.

    The zero bytes are left out, so that a word is found in UTF-16 and UTF-32 too.
    """
    return data.translate(_LOWER_CASE, b"\0")
