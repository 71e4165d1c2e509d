"""Working out a survey's conditions and formulas, as SurveyJS does in a participant's page."""

import math
import operator
from collections.abc import Callable, Sequence
from datetime import date
from functools import lru_cache
from typing import Any

from lark import Token, Tree, UnexpectedInput

from teamcollab.experiments.dry_run.pace import START
from teamcollab.studies.surveys.expressions import parsed
from teamcollab.studies.surveys.parts import as_text

Lookup = Callable[[str], Any]


class Incalculable(Exception):
    """Only a browser could work this formula out."""


def evaluate(formula: str, lookup: Lookup) -> Any:
    """`lookup` gives the value of what stands between braces.

    >>> evaluate("iif({a} + 2 * 3 > 6 and {b} empty, 'many', 'few')", {"a": 1}.get)
    'many'
    """
    try:
        return _chain(_parsed(formula).children, lookup)
    except (UnexpectedInput, ArithmeticError, TypeError, ValueError) as error:
        raise Incalculable(formula) from error


def aggregate(name: str, values: object) -> float:
    """`sum`, `avg`, `min`, `max` or `count`, of the numbers among some values."""
    numbers = [each for each in map(_meant, _flat(values)) if type(each) in (int, float)]
    if name == "count":
        return sum(not _is_empty(each) for each in _flat(values))
    if name == "avg":
        return sum(numbers) / len(numbers) if numbers else 0
    return float({"sum": sum, "min": min, "max": max}[name](numbers or [0]))  # type: ignore[operator]


_parsed = lru_cache(maxsize=1000)(parsed)


def _chain(parts: Sequence[Any], lookup: Lookup) -> Any:
    """Operands with signs between them. It is split at the last of the signs that bind least."""
    if len(parts) == 1:
        return _operand(parts[0].children, lookup)
    at = min(range(len(parts) - 2, 0, -2), key=lambda index: _SIGNS[parts[index].lower()][0])
    _, apply = _SIGNS[parts[at].lower()]
    return apply(_chain(parts[:at], lookup), _chain(parts[at + 1 :], lookup))


def _operand(parts: Sequence[Any], lookup: Lookup) -> Any:
    first, *rest = parts
    if isinstance(first, Token):
        return not _operand(rest, lookup)
    value = _atom(first, lookup)
    for test in rest:
        value = _is_empty(value) == (test.lower() == "empty")
    return value


def _atom(atom: Tree[Token], lookup: Lookup) -> Any:
    first = atom.children[0] if atom.children else Tree("list", [])
    if atom.data == "call":
        if str(first) not in _FUNCTIONS:
            raise ValueError(first)
        given = [_atom(Tree("atom", [each]), lookup) for each in atom.children[1:]]
        return _FUNCTIONS[str(first)](*(given[0] if given else ()))
    if isinstance(first, Tree):
        if first.data == "start":
            return _chain(first.children, lookup)
        return [_atom(Tree("atom", [each]), lookup) for each in first.children]
    if first.type == "VARIABLE":
        return _meant(lookup(first[1:-1].strip()))
    if first.type == "TEXT":
        return _meant(first[1:-1].replace("\\'", "'").replace('\\"', '"'))
    return {"true": True, "false": False}.get(first.lower(), _meant(str(first)))


def _meant(value: Any) -> Any:
    """Text that spells a number is that number."""
    try:
        return float(value) if isinstance(value, str) and value[-1:].isdigit() else value
    except ValueError:
        return value


def _is_empty(value: object) -> bool:
    return value is None or value in ("", [], {})


def _flat(value: object) -> list[Any]:
    is_several = isinstance(value, list | tuple)
    return [each for part in value for each in _flat(part)] if is_several else [value]  # type: ignore[attr-defined]


def _spellings(value: object) -> list[str]:
    return sorted(as_text(_meant(each)).casefold() for each in _flat(value) if not _is_empty(each))


def _equal(one: object, other: object) -> bool:
    return one == other or _spellings(one) == _spellings(other)


def _greater(one: Any, other: Any) -> bool:
    return (
        None not in (one, other) and isinstance(one, str) == isinstance(other, str) and one > other
    )


def _contains(whole: object, part: object) -> bool:
    if isinstance(whole, list):
        return bool(whole) and set(_spellings(part)) <= set(_spellings(whole))
    return any(each in text for text in _spellings(whole) for each in _spellings(part))


def _any_of(value: object, options: object) -> bool:
    return not set(_spellings(value)).isdisjoint(_spellings(options))


def _arithmetic(apply: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def calculate(one: Any, other: Any) -> Any:
        if apply is operator.add and str in (type(one), type(other)):
            return "".join(as_text(each) for each in (one, other) if each is not None)
        if apply in (operator.truediv, math.fmod) and not other:
            return None
        return apply(one or 0, other or 0)

    return calculate


def _rounded(value: Any, digits: float = 0) -> Any:
    return value and math.floor(value * 10**digits + 0.5) / 10**digits


def _age(born: str | None) -> int | None:
    day = born and date.fromisoformat(born[:10])
    if not day:
        return None
    return START.year - day.year - ((START.month, START.day) < (day.month, day.day))


def _of_all(name: str) -> Callable[..., float]:
    return lambda *values: aggregate(name, values)


def _of_entries(name: str) -> Callable[..., float]:
    return lambda entries, key: aggregate(name, [dict(each).get(key) for each in entries or ()])


_RANKS: list[dict[str, Callable[[Any, Any], Any]]] = [
    {"or ||": lambda a, b: a or b},
    {"and &&": lambda a, b: a and b},
    {
        "= == equal equals": _equal,
        "!= <> notequal notequals": lambda a, b: not _equal(a, b),
        "> greater": _greater,
        "< less": lambda a, b: _greater(b, a),
        ">= => greaterorequal greaterorequals": lambda a, b: _equal(a, b) or _greater(a, b),
        "<= =< lessorequal lessorequals": lambda a, b: _equal(a, b) or _greater(b, a),
    },
    {"+": _arithmetic(operator.add), "-": _arithmetic(operator.sub)},
    {
        "*": _arithmetic(operator.mul),
        "/": _arithmetic(operator.truediv),
        "%": _arithmetic(math.fmod),
    },
    {"^ power": _arithmetic(math.pow)},
    {
        "*= contain contains": _contains,
        "notcontain notcontains": lambda a, b: not _contains(a, b),
        "anyof": _any_of,
        "noneof": lambda a, b: not _any_of(a, b),
        "allof": lambda a, b: set(_spellings(b)) <= set(_spellings(a)),
    },
]
_SIGNS = {
    sign: (rank, apply)
    for rank, alike in enumerate(_RANKS)
    for signs, apply in alike.items()
    for sign in signs.split()
}
_AGGREGATES = ("sum", "avg", "min", "max", "count")
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: _of_all(name) for name in _AGGREGATES},
    **{f"{name}InArray": _of_entries(name) for name in _AGGREGATES},
    "iif": lambda test, then, otherwise=None: then if test else otherwise,
    "round": _rounded,
    "trunc": lambda value, digits=0: value and math.trunc(value * 10**digits) / 10**digits,
    "age": _age,
    "today": lambda: START.date().isoformat(),
    "currentYear": lambda: START.year,
}
