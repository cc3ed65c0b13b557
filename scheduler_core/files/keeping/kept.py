"""What is kept of a project, and the zip in which that is stored."""

from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

_IS_CUT_DOWN, _IS_BLANKED = b"Only what its workflows need", b"Has blanked values"


@dataclass(frozen=True)
class Essentials:
    """The files that some workflows need. In those of `blanked`, values have been emptied."""

    files: dict[str, bytes]
    blanked: frozenset[str]

    def zipped(self) -> bytes:
        """As a zip, which is the same bytes whenever the files are."""
        result = BytesIO()
        with ZipFile(result, "w") as archive:
            archive.comment = _IS_CUT_DOWN
            for path, data in self.files.items():
                info = ZipInfo(path)
                info.comment = _IS_BLANKED if path in self.blanked else b""
                archive.writestr(info, data, ZIP_DEFLATED)
        return result.getvalue()


def blanked_in(data: bytes) -> frozenset[str] | None:
    """For what `Essentials.zipped` made, the files with blanked values. None for other bytes."""
    if data.endswith(_IS_CUT_DOWN):
        with suppress(BadZipFile), ZipFile(BytesIO(data)) as archive:
            members = archive.infolist()
            return frozenset(each.filename for each in members if each.comment == _IS_BLANKED)
    return None
