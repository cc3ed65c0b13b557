"""The scope in which an expression's syntax is evaluated."""

from collections.abc import Callable, Mapping
from dataclasses import field, replace
from typing import Any

from scheduler_core.expressions import Invalid, Unknown, constant_value, is_evaluated
from scheduler_core.expressions.errors import MISUSE, misused
from scheduler_core.expressions.parser import Call, Literal, Syntax
from scheduler_core.files.values.budget import Budget
from scheduler_core.files.values.model import Known, Value
from scheduler_core.files.values.places import Place
from scheduler_core.records import record
from scheduler_core.wording import shown

# It is given the Expression and then its arguments, none of them evaluated yet. It returns a
# Value, a Known, or JSON whose members may be Values. It raises Unknown.
Function = Callable[..., Any]
NAME = "lambdavariables"  # The call that looks up a name.
_STEPS_A_FUNCTION = 10
_LONGEST_SHOWN = 200


def call(name: str, *args: Syntax, start: int = 0, end: int = 0) -> Call:
    """Syntax for a call. `start` and `end` are the offsets of the source that it stands for."""
    return Call(name.lower(), args, start, end, 0, name)


def _no_such_name(name: str) -> Value:
    raise Unknown(f"{shown(name)} is not declared.")


@record(frozen=True)
class Scope:
    """What an expression can refer to.

    Attributes:
        place: The whole file, whose offsets the syntax has. Or one value in a file, such as a JSON
            string, which is then the place of every part of the expression.
        functions: By lower-case name. Any other goes to `expressions/`, with its arguments worked
            out in full.
        look_up: Gives the value of a name that no lambda binds. Raises Unknown.
        bound: The arguments of the lambdas around the expression.
    """

    place: Place
    budget: Budget
    functions: Mapping[str, Function]
    look_up: Callable[[str], Value] = _no_such_name
    bound: Mapping[str, Value] = field(default_factory=dict)

    def value(self, syntax: Syntax) -> "Expression":
        """The value of `syntax`, of which nothing is evaluated yet."""
        return Expression(self, syntax)

    def binding(self, values: Mapping[str, Value]) -> "Scope":
        """This scope with more names in it."""
        return replace(self, bound={**self.bound, **values})


class Expression(Value):
    """Some syntax in a scope."""

    __slots__ = ("scope", "syntax")

    def __init__(self, scope: Scope, syntax: Syntax) -> None:
        place = scope.place
        if not place.at:
            place = Place(place.file, (syntax.start, syntax.end))
        super().__init__(place, scope.budget)
        self.scope, self.syntax = scope, syntax

    @property
    def source(self) -> str:
        """Its text in the file, on one line and cut short. Empty inside a JSON string."""
        if self.scope.place.at:
            return ""
        start, end = self.place.at
        return " ".join(self.place.file.text[start : min(end, start + _LONGEST_SHOWN)].split())

    def as_written(self) -> str:
        text = self.source or (self.syntax.spelling + "()" if isinstance(self.syntax, Call) else "")
        return f"[ {text}]" if text.startswith("[") else f"[{text}]"

    def literal(self, data: Any) -> Known:
        """A result that is written out at this place, where an edit can change it."""
        return Known(data, self.place, is_literal=not self.scope.place.at)

    def work(self) -> Known | Value:
        syntax, scope = self.syntax, self.scope
        if isinstance(syntax, Literal):
            return self.literal(syntax.value)
        if syntax.name == "lambda":
            return Known(self._applied, self.place)
        args = [Expression(scope, arg) for arg in syntax.args]
        try:
            if syntax.name == NAME:
                (name,) = (arg.data for arg in args)
                return scope.bound.get(name) or scope.look_up(name)
            if function := scope.functions.get(syntax.name):
                result = function(self, *args)
                return result if isinstance(result, Known | Value) else self.holding(result)
        except RecursionError:
            raise
        except MISUSE:
            raise misused(syntax.spelling) from None
        return self.computed(syntax.spelling, *args)

    def computed(self, name: str, *args: Value) -> Known:
        """The result of a function of `expressions/`, for which `args` are worked out in full."""
        if not is_evaluated(name.lower()) or name.lower() == "utcnow":
            raise Unknown(f"{name}() is known only at deployment.")
        return self.holding(self.apply(name, *(arg.plain() for arg in args)), *args)

    def apply(self, name: str, *values: Any) -> Any:
        """Call a function of `expressions/` on plain JSON. Raises Unknown."""
        self.budget.spend(_STEPS_A_FUNCTION)
        return constant_value(call(name, *map(Literal, values)))

    def _applied(self, *values: Value) -> Value:
        """Call this lambda, whose arguments are its names and then its body."""
        assert isinstance(self.syntax, Call)
        names = [each.value for each in self.syntax.args[:-1] if isinstance(each, Literal)]
        if not self.syntax.args or len(names) > len(values):
            raise Invalid("A lambda has the wrong number of arguments.")
        self.budget.spend(1 + len(self.scope.bound))
        scope = self.scope.binding(dict(zip(names, values, strict=False)))
        return scope.value(self.syntax.args[-1])
