"""The finding about a change to a trigger that is already deployed."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from scheduler_core.analysis import parting
from scheduler_core.azure_json import get
from scheduler_core.parse import parse_trigger
from scheduler_core.triggers.findings import Finding, Fix, InvalidTrigger
from scheduler_core.wording import Message, shown

KEEPS_BOOKING = "edit-keeps-booking"


def keeps_booking(name: str, old: Any, new: Any, now: datetime, rename: str) -> Finding | None:
    """The finding for a trigger that keeps its name and changes its times, or else None.

    Args:
        name: The trigger's name in both versions.
        old: Its JSON as it is deployed.
        new: Its JSON after the edit.
        now: The moment of the edit.
        rename: The name that the fix gives it, or "" for no fix.
    """
    if not _moves_ticks(old, new, now):
        return None
    message = Message(
        f"Azure may keep the next run that it has booked for {shown(name)}.",
        "The new times then begin only after that run. A trigger with a new name starts afresh.",
    )
    fixes = [Fix(f"Rename it {rename}", dict(new), name=rename)] if rename else []
    return Finding(
        KEEPS_BOOKING, "note", str(message), "", lambda: fixes, headline=message.headline
    )


def _moves_ticks(old: Any, new: Any, now: datetime) -> bool:
    """Conditions are tested when a tick comes, so a change to them takes effect at once."""
    written = get(old, "recurrence"), get(new, "recurrence")
    if None in written or old == new:
        return False
    try:
        before, after = (
            replace(parse_trigger(each), conditions=None, count=None, end=None)
            for each in (old, new)
        )
    except InvalidTrigger as invalid:
        is_unresolved = all(finding.severity != "error" for finding in invalid.findings)
        return is_unresolved and written[0] != written[1]
    return before.unknown != after.unknown or parting(before, after, now) is not None
