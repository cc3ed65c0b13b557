"""What a run history holds, and what we say about it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from scheduler_core.times.instants import MINUTE
from scheduler_core.triggers.findings import Fix
from scheduler_core.wording import Message

ON_TIME = MINUTE  # What Microsoft allows itself.
JITTER = 5  # Seconds. Runs commonly start a second or two early or late.


class Record(NamedTuple):
    """One line of a history: a run, or a tick that Azure looked at and let pass."""

    at: int
    scheduled: int | None = None  # The instant that Azure says it was for.
    id: str = ""
    origin: str = ""  # The id of the run that it repeats, or its own.
    version: str = ""
    status: str = ""
    fired: bool = True

    @property
    def meant(self) -> int:
        """The best evidence of the instant that it was for."""
        return self.at if self.scheduled is None else self.scheduled


@dataclass(frozen=True)
class History:
    """The records of one trigger, oldest first. There is at least one."""

    records: list[Record]
    lists_checks: bool = False  # It would also hold the ticks that started no run.
    has_unsure_pass: bool = False  # A local time in it could be on either pass of a repeated hour.
    notes: tuple[str, ...] = ()  # What the reader left out or took for granted.
    lacks_seconds: bool = False  # Its start times were cut to the minute, as a spreadsheet does.


class Label(StrEnum):
    """What became of a tick, or why a run happened."""

    ON_TIME = "on-time"
    CLOCK_CHANGE = "clock-change"
    LATE = "late"
    FILTERED = "filtered"
    DEPLOYMENT = "deployment"
    RESUBMITTED = "resubmitted"
    EXTRA = "extra"
    MISSING = "missing"

    @property
    def is_odd(self) -> bool:
        """Whether it could surprise someone who knows the trigger."""
        return self not in (Label.ON_TIME, Label.FILTERED)


class Entry(NamedTuple):
    """A run with the tick that it was for. Either can be absent."""

    when: int  # Its place in the order: when it ran, or else when it was due.
    label: Label
    due: int | None
    record: Record | None
    jump: int = 0  # A clock change moved its tick by so much (above 0), or repeated it (below).
    is_barred: bool = False  # Its tick fails a condition.

    @property
    def at(self) -> int | None:
        return self.record.at if self.record else None


CauseCode = Literal["anchored-at-deployment", "drift", "other-zone", "other-schedule"]


class Cause(NamedTuple):
    """What explains a history as a whole."""

    code: CauseCode
    message: Message
    fix: Fix | None = None


class Reading(NamedTuple):
    """What a history shows of a point on which our sources disagree."""

    point: Literal["repeated-hour", "z-start", "slot-at-start"]
    bears_out: Literal["article", "library", "zone", "utc", "neither", "unsure"]
    message: str


class CannotExplain(ValueError):
    """The trigger has no schedule, or the history is over a limit. The message is for users."""
