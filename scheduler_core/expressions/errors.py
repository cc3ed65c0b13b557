"""The two reasons why an expression has no value."""

# What Python raises where Azure would report a wrong number or type of arguments.
MISUSE = (TypeError, ValueError, ArithmeticError, RecursionError)


class Unknown(Exception):
    """The value cannot be known here. The message is a sentence that says why."""


class Invalid(Unknown):
    """Azure would refuse the expression, or fail while evaluating it."""


def misused(name: str) -> Invalid:
    """The error for a function that is given the wrong arguments."""
    return Invalid(f"{name.lstrip('#')}() is given the wrong number or type of arguments.")
