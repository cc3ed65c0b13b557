"""Dataclasses that are quick to define, as loading modules is most of a command's time."""

from dataclasses import dataclass, fields
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any


def _record(
    cls: type | None = None, *, frozen: bool = False, eq: bool = True, **options: Any
) -> Any:
    """As `dataclass`, which compiles up to six methods for a class. This compiles only `__init__`.

    `frozen` is enforced by mypy alone, which also makes an instance quicker to build.
    """
    if cls is None:
        return partial(_record, frozen=frozen, eq=eq, **options)
    made: Any = dataclass(cls, eq=False, repr=False, **options)
    made.__repr__ = _repr
    if eq:
        compared = attrgetter(*(each.name for each in fields(made) if each.compare))
        hashed = attrgetter(
            *(each.name for each in fields(made) if each.compare and each.hash is not False)
        )
        made.__eq__ = lambda self, other: (
            compared(self) == compared(other) if type(self) is type(other) else NotImplemented
        )
        made.__hash__ = (lambda self: hash(hashed(self))) if frozen else None
    return made


def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"


if TYPE_CHECKING:
    from dataclasses import dataclass as record
else:
    record = _record

__all__ = ["record"]
