"""Operators and functions on numbers. As in Java, a sum with no answer is Infinity or NaN."""

import math
import operator
import statistics
from collections.abc import Callable
from functools import reduce

from teamcollab.agentspeak.errors import Failure
from teamcollab.agentspeak.terms import Operation, Terms, brief, number

_LARGEST_INT = 2**31 - 1


def whole(value: float) -> int:
    """Java's cast to `int`, which Jason uses wherever it needs a whole number."""
    return 0 if math.isnan(value) else int(max(-_LARGEST_INT - 1, min(value, _LARGEST_INT)))


def _divide(a: float, b: float) -> float:
    return a / b if b else a * math.inf


def _power(a: float, b: float) -> float:
    try:
        return math.pow(a, b) if a or b >= 0 else math.inf
    except OverflowError:
        return -math.inf if a < 0 and b % 2 == 1 else math.inf


def _rounding(function: Callable[[float], float]) -> Callable[[float], float]:
    return lambda a: function(a) if math.isfinite(a) else a


def _sum(values: list[float]) -> float:
    # Python's own sum corrects rounding, and so can differ from Jason's in the last digit.
    return reduce(operator.add, values, 0.0)


def _mean(values: list[float]) -> float:
    return _divide(_sum(values), len(values))


def _deviation(values: list[float]) -> float:
    mean = _mean(values)
    squares = [(value - mean) * (value - mean) for value in values]
    return math.sqrt(_divide(_sum(squares), len(values) - 1))


_OF_NUMBERS: dict[tuple[str, int], Callable[..., float]] = {
    ("+", 2): operator.add,
    ("+", 1): operator.pos,
    ("-", 2): operator.sub,
    ("-", 1): operator.neg,
    ("*", 2): operator.mul,
    ("/", 2): _divide,
    ("**", 2): _power,
    ("div", 2): lambda a, b: math.trunc(whole(a) / whole(b)),
    ("mod", 2): math.fmod,
    ("math.abs", 1): abs,
    ("math.ceil", 1): _rounding(math.ceil),
    ("math.floor", 1): _rounding(math.floor),
    ("math.round", 1): _rounding(lambda a: math.floor(a + 0.5)),
    ("math.log", 1): lambda a: math.log(a) if a else -math.inf,
    ("math.sqrt", 1): math.sqrt,
    ("math.sin", 1): math.sin,
    ("math.cos", 1): math.cos,
    ("math.tan", 1): math.tan,
    ("math.asin", 1): math.asin,
    ("math.acos", 1): math.acos,
    ("math.atan", 1): math.atan,
    ("math.min", 2): min,
    ("math.max", 2): max,
    ("math.pi", 0): lambda: math.pi,
    ("math.e", 0): lambda: math.e,
}

_OF_A_LIST: dict[str, Callable[[list[float]], float]] = {
    "math.min": min,
    "math.max": max,
    "math.sum": _sum,
    "math.average": _mean,
    "math.mean": _mean,
    "math.median": statistics.median,
    "math.std_dev": _deviation,
}
FUNCTIONS = (*_OF_NUMBERS, *((name, 1) for name in _OF_A_LIST))
"""The name of each operator and function, with its number of operands."""

ACTIONS_AS_FUNCTIONS = (".length", ".count", ".min", ".max")
"""With one argument, each of these internal actions stands for its result."""


def calculate(name: str, operands: Terms) -> int | float:
    """A function of a list passes over whatever in it is not a number."""
    function = _OF_NUMBERS.get((name, len(operands)))
    try:
        if function and len(_numbers(operands)) == len(operands):
            return number(function(*operands))
        if not function and type(operands[0]) is tuple:
            return number(_OF_A_LIST[name](_numbers(operands[0])))
        cause = "it takes numbers" if function else "it takes a list"
    except ValueError:
        return math.nan
    except ZeroDivisionError:
        cause = "division by zero"
    raise Failure("arithmetic", f"cannot work out {brief(Operation(name, operands))}: {cause}")


def _numbers(terms: Terms) -> list[float]:
    return [term for term in terms if isinstance(term, int | float)]
