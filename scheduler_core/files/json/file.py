"""A JSON file, or JSON inside another file, as Values."""

from collections.abc import Sequence
from typing import Any

from scheduler_core import lazy
from scheduler_core.azure_json import Path
from scheduler_core.expressions import Unknown
from scheduler_core.expressions.editing import with_edits
from scheduler_core.files.errors import CannotWriteBack
from scheduler_core.files.json.document import Document
from scheduler_core.files.values.budget import Budget
from scheduler_core.files.values.model import Known, Value
from scheduler_core.files.values.places import Address, Place, SourceFile, TextEdit
from scheduler_core.records import record

# In text that is only partly known, these enclose the name of each part that is not.
HOLE_START, HOLE_END = "\ue000", "\ue001"
HOLE = lazy.pattern(f"{HOLE_START}([^{HOLE_START}{HOLE_END}]*){HOLE_END}")


class PartlyKnown(Unknown):
    """Text with holes, such as a template with one unknown input. JSON in it can still be read.

    `place` is where the text is written.
    """

    def __init__(self, reason: str, text: str, place: Place) -> None:
        super().__init__(reason)
        self.text, self.place = text, place


@record(eq=False, init=False)
class JsonFile(SourceFile):
    """A position in it is a path of keys.

    Attributes:
        within: Where its text begins, if it is not a whole file as written. Its lines are then
            counted from there, and it cannot be edited.
    """

    document: Document = None  # type: ignore[assignment]
    within: Place | None = None

    def __init__(self, address: Address, document: Document, within: Place | None = None) -> None:
        super().__init__(address, document.text, document.encoding)
        self.document, self.within = document, within
        self.is_environment = bool(within and within.file.is_environment)

    def value(self, budget: Budget) -> "Written":
        """The whole document."""
        return Written(Place(self), budget, self.document.value)

    def line_of(self, at: Path) -> int:
        line = self.document.line_at(self.document.span.nearest(at).key_start)
        if self.within is None:
            return line
        # In a JSON string, a line break is an escape, which begins no line of the file.
        is_in_string = self.within.at and self.within.file.keys_of(self.within.at) is not None
        return self.within.line + (0 if is_in_string else line - 1)

    def keys_of(self, at: Path) -> Path:
        outer = self.within.file.keys_of(self.within.at) if self.within else None
        return (*(outer or ()), *at)

    def replace(self, at: Path, value: Any) -> list[TextEdit]:
        return self._changed(at, value)

    def change_members(self, at: Path, added: dict[str, Any], removed: list[str]) -> list[TextEdit]:
        kept = {key: each for key, each in self._raw(at).items() if key not in removed}
        return self._changed(at, kept | added)

    def edited(self, edits: Sequence[TextEdit]) -> bytes:
        return self.document.encoded(with_edits(self.text, edits))

    def _raw(self, at: Path) -> Any:
        value = self.document.value
        for key in at:
            value = value[int(key) if isinstance(value, list) else key]
        return value

    def _changed(self, at: Path, value: Any) -> list[TextEdit]:
        from scheduler_core.files.json.patch import Patch

        if self.within:
            raise CannotWriteBack
        patch = Patch(self.document)
        patch.change(self.document.span.nearest(at), self._raw(at), value)
        return patch.result()


class Written(Value):
    """A value in a JSON file, just as it is written."""

    __slots__ = ()

    def known(self) -> Known:
        # It costs no more than the file's size, so it is free and never fails.
        if not isinstance(self._result, Known):
            self._result = self.work()
        return self._result

    def work(self) -> Known:
        raw, (file, at), budget = self.raw, self.place, self.budget
        data = raw
        if isinstance(raw, dict):
            data = {k: Written(Place(file, (*at, k)), budget, each) for k, each in raw.items()}
        elif isinstance(raw, list):
            data = [Written(Place(file, (*at, str(n))), budget, each) for n, each in enumerate(raw)]
        return Known(data, self.place, is_literal=True)

    def as_written(self) -> Any:
        return self.raw

    def filled(self) -> Any:
        return self.raw
