"""The limits on evaluation, as a short expression can build a huge value or never end."""

from scheduler_core.expressions import Unknown
from scheduler_core.records import record

DEEPEST_REFERENCE = 150  # Values that each need the next. Python's own stack ends soon after.
DEEPEST_VALUE = 200  # Objects and lists inside one another.
DEEPEST_MODULE = 20
MOST_COPIES = 800  # Of one resource or module. This is also Azure's limit.
STEPS_A_DEPLOYMENT = 300_000
STEPS_A_PROJECT = 1_000_000
CHARACTERS_A_STEP = 16


class OverLimit(Unknown):
    """Working out the value would pass one of our limits."""


@record(slots=True)
class Budget:
    """The work that is left, in steps of about one value each.

    Attributes:
        steps: Negative once it is used up.
        shared: A budget that is charged too, so that many deployments have a bound in all.
        depth: How many values are being worked out, each for the one before.
        spent: The steps that were taken by the budgets which share this one.
    """

    steps: int = STEPS_A_DEPLOYMENT
    shared: "Budget | None" = None
    depth: int = 0
    spent: int = 0

    def allow_for(self, text: str) -> None:
        """Raise the limit in proportion to the length of a file's `text`."""
        self.steps = max(self.steps, 0) + len(text) // 2
        if self.shared:
            self.shared.allow_for(text)

    def spend(self, steps: int = 1) -> None:
        """Raises OverLimit once the steps are used up."""
        self.steps -= steps
        if self.steps < 0:
            raise OverLimit(f"It takes over {STEPS_A_DEPLOYMENT:,} steps to work out.")
        if self.shared:
            self.shared.steps -= steps
            self.shared.spent += steps
            if self.shared.steps < 0:
                raise OverLimit(f"The files take over {STEPS_A_PROJECT:,} steps to work out.")


def check_copies(count: int) -> int:
    """Returns `count`, the rounds of a loop over a resource. Raises OverLimit if too many."""
    if count > MOST_COPIES:
        raise OverLimit(f"A loop of {count:,} is over the limit of {MOST_COPIES} copies.")
    return count
