"""How a finding is declared: its code and severity stand on the function that looks for it.

    @finds("empty-list", "warning")
    def empty_list(context: CheckContext) -> Problem | None:
        ...
        return Problem(message, fixes, field="hours")

`catalogue` collects these from the modules beside it, so there is no list to add one to.
"""

from collections.abc import Callable
from typing import NamedTuple

from scheduler_core.checks.context import CheckContext
from scheduler_core.records import record
from scheduler_core.triggers.findings import Fixes, Severity
from scheduler_core.wording import Message


class Problem(NamedTuple):
    """What a check found in one trigger."""

    message: Message | str  # A str is one sentence.
    fixes: Fixes = tuple  # Gives the fixes to try, best first. Called only if one is asked for.
    field: str = ""  # The key that it is about, as Azure spells it.
    as_note: bool = False  # It matters little for this trigger, whatever its usual severity.
    cause: str = ""  # Problems with the same cause are shown as one.


Search = Callable[[CheckContext], Problem | None]


@record(frozen=True)
class Check:
    """A finding's declaration. `finds` explains the fields."""

    code: str
    severity: Severity
    search: Search
    essential: bool
    every_kind: bool
    lasting: bool
    timeless: bool


def finds(
    code: str,
    severity: Severity,
    *,
    essential: bool = False,
    every_kind: bool = False,
    lasting: bool = False,
    timeless: bool = False,
) -> Callable[[Search], Check]:
    """Declare that the decorated function looks for a finding.

    Args:
        code: The finding's code, which is also its heading in docs/findings.md.
        severity: Its severity, unless a Problem lowers it to a note.
        essential: Run it first, and also for callers that want no advice. For quick errors.
        every_kind: Run it on one-off runs and timer jobs too, which have no recurrence.
        lasting: As time passes, its message never comes back once it has changed. So one that is
            the same at two moments can be stored, and shown at any moment between them.
        timeless: Its message is the same at any moment, even where the deployment decides the
            trigger's dates. That is more than `lasting`, which need not be given too.

    Returns:
        A decorator that turns the function into a Check.
    """
    return lambda search: Check(code, severity, search, essential, every_kind, lasting, timeless)
