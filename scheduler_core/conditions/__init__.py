"""Which ticks pass a trigger's conditions.

Most triggers have none, so the modules behind these functions load when one is first called.
"""

from typing import TYPE_CHECKING

from scheduler_core import lazy
from scheduler_core.conditions.search.budget import SearchLimit
from scheduler_core.conditions.search.reads import Reads
from scheduler_core.conditions.syntax import LONGEST_CONDITION

if TYPE_CHECKING:
    from scheduler_core.conditions.faults import corrected, faults_in, first_that_always_fails
    from scheduler_core.conditions.model import read_conditions
    from scheduler_core.conditions.privacy import mark_private
    from scheduler_core.conditions.to_local_time import on_local_clock
else:
    corrected = lazy.function(f"{__name__}.faults", "corrected")
    faults_in = lazy.function(f"{__name__}.faults", "faults_in")
    first_that_always_fails = lazy.function(f"{__name__}.faults", "first_that_always_fails")
    read_conditions = lazy.function(f"{__name__}.model", "read_conditions")
    mark_private = lazy.function(f"{__name__}.privacy", "mark_private")
    on_local_clock = lazy.function(f"{__name__}.to_local_time", "on_local_clock")

__all__ = [
    "LONGEST_CONDITION",
    "Reads",
    "SearchLimit",
    "corrected",
    "faults_in",
    "first_that_always_fails",
    "mark_private",
    "on_local_clock",
    "read_conditions",
]
