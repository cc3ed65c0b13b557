"""Questions about a trigger's runs: what an edit moves, what an outage loses, what they cost.

Checks seldom compare runs, so the modules behind these functions load when one is first called.
"""

from typing import TYPE_CHECKING

from scheduler_core import lazy

if TYPE_CHECKING:
    from scheduler_core.analysis.comparison import first_differing_run
    from scheduler_core.analysis.first_difference import parting
else:
    first_differing_run = lazy.function(f"{__name__}.comparison", "first_differing_run")
    parting = lazy.function(f"{__name__}.first_difference", "parting")

__all__ = ["first_differing_run", "parting"]
