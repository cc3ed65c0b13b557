"""The one evaluator for ARM template and Workflow Definition Language expressions.

`parser` turns text into syntax, `builder` turns that into simplified nodes, and `compiler` turns
those into Python functions. Most schedules call no function, so the last two load on first use.
"""

from typing import TYPE_CHECKING

from scheduler_core import lazy
from scheduler_core.expressions.errors import Invalid, Unknown
from scheduler_core.expressions.parser import is_expression

if TYPE_CHECKING:
    from scheduler_core.expressions.builder import is_evaluated
    from scheduler_core.expressions.evaluating import constant_value, workflow_value
else:
    is_evaluated = lazy.function(f"{__name__}.builder", "is_evaluated")
    constant_value = lazy.function(f"{__name__}.evaluating", "constant_value")
    workflow_value = lazy.function(f"{__name__}.evaluating", "workflow_value")

__all__ = [
    "Invalid",
    "Unknown",
    "constant_value",
    "is_evaluated",
    "is_expression",
    "workflow_value",
]
