"""Operators and functions on numbers."""

import math
import operator
from collections.abc import Callable
from statistics import fmean

from teamcollab.agentspeak.errors import Failure
from teamcollab.agentspeak.terms import Operation, Terms, brief, number

_OF_NUMBERS: dict[tuple[str, int], Callable[..., float]] = {
    ("+", 2): operator.add,
    ("-", 2): operator.sub,
    ("-", 1): operator.neg,
    ("*", 2): operator.mul,
    ("/", 2): operator.truediv,
    ("**", 2): math.pow,
    ("div", 2): lambda a, b: math.trunc(math.trunc(a) / math.trunc(b)),
    ("mod", 2): lambda a, b: math.fmod(math.trunc(a), math.trunc(b)),
    ("math.abs", 1): abs,
    ("math.ceil", 1): math.ceil,
    ("math.floor", 1): math.floor,
    ("math.round", 1): lambda a: math.floor(a + 0.5),
    ("math.sqrt", 1): math.sqrt,
    ("math.log", 1): math.log,
    ("math.sin", 1): math.sin,
    ("math.cos", 1): math.cos,
    ("math.min", 2): min,
    ("math.max", 2): max,
    ("math.pi", 0): lambda: math.pi,
}

_OF_A_LIST: dict[str, Callable[[list[float]], float]] = {
    "math.min": min,
    "math.max": max,
    "math.sum": math.fsum,
    "math.average": fmean,
}
FUNCTIONS = (*_OF_NUMBERS, *((name, 1) for name in _OF_A_LIST))
"""The name of each operator and function, with its number of operands."""

ACTIONS_AS_FUNCTIONS = (".length", ".count", ".min", ".max")
"""With one argument, each of these internal actions stands for its result."""


def calculate(name: str, operands: Terms) -> int | float:
    try:
        if function := _OF_NUMBERS.get((name, len(operands))):
            return number(function(*_numbers(operands)))
        if type(operands[0]) is not tuple:
            raise ValueError(f"{brief(operands[0])} is not a list")
        return number(_OF_A_LIST[name](_numbers(operands[0])))
    except (ArithmeticError, ValueError) as error:
        sum_ = brief(Operation(name, operands))
        raise Failure("arithmetic", f"cannot work out {sum_}: {error}") from None


def _numbers(terms: Terms) -> list[float]:
    found = []
    for term in terms:
        if type(term) is not int and type(term) is not float:
            raise ValueError(f"{brief(term)} is not a number")
        found.append(term)
    return found
