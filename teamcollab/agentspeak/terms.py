"""Terms. A number, a string and a list are Python's number, `str` and tuple."""

import json
from dataclasses import dataclass
from decimal import Decimal
from math import isfinite, isnan, nan
from typing import TypeAlias

_LARGEST_EXACT = 2**53
_LARGEST_LONG = 2**63
_QUOTIENTS = {"inf": "(1/0)", "-inf": "(-1/0)", "nan": "(0/0)"}
_SHOWN_CHARACTERS = 120
RELATIONS = ("<", "<=", ">", ">=", "==", "\\==", "=", "=..")
CONNECTIVES = ("&", "|", "not")


class Structure:
    """An atom, a literal or a formula. A strongly negated literal's name starts with `~`."""

    __slots__ = ("annotations", "args", "name")

    def __init__(self, name: str, args: "Terms" = (), annotations: "Terms" = ()) -> None:
        self.name = name
        self.args = args
        self.annotations = annotations

    @property
    def key(self) -> tuple[str, int]:
        return self.name, len(self.args)

    def annotated(self, *annotations: "Term") -> "Structure":
        return Structure(self.name, self.args, as_set((*self.annotations, *annotations)))

    def __eq__(self, other: object) -> bool:
        return (
            type(other) is Structure
            and self.name == other.name
            and self.args == other.args
            and (
                self.annotations == other.annotations
                or set(self.annotations) == set(other.annotations)
            )
        )

    def __hash__(self) -> int:
        return hash((self.name, self.args))

    def __repr__(self) -> str:
        return write(self)


class Variable:
    __slots__ = ("name", "value")

    def __init__(self, name: str) -> None:
        self.name = name
        self.value: Term | None = None


@dataclass(slots=True, unsafe_hash=True)
class OpenList:
    """`[First, Second | Tail]`"""

    items: "Terms"
    tail: "Term"


@dataclass(slots=True, unsafe_hash=True)
class Operation:
    """Arithmetic, which stands for its value once its operands have theirs."""

    name: str
    operands: "Terms"


@dataclass(slots=True, unsafe_hash=True)
class Tagged:
    """A variable with annotations, such as `Goal[source(Who)]`."""

    term: "Term"
    annotations: "Terms"


Term: TypeAlias = (
    int | float | str | tuple["Term", ...] | Structure | Variable | OpenList | Operation | Tagged
)
Terms: TypeAlias = tuple[Term, ...]

TRUE, FALSE = Structure("true"), Structure("false")


def source(name: str) -> Structure:
    return Structure("source", (Structure(name),))


SELF, PERCEPT = source("self"), source("percept")


def is_literal(structure: Structure) -> bool:
    """False for a formula, an internal action or an event."""
    return structure.name.removeprefix("~").isidentifier() and structure.name != "not"


def is_atom(term: Term) -> bool:
    return type(term) is Structure and term.name.isidentifier() and not term.args + term.annotations


def number(value: float) -> int | float:
    """Numbers are doubles, as in Jason. Whole ones become `int`, so that they print as such."""
    if -_LARGEST_EXACT <= value <= _LARGEST_EXACT:
        return int(value) if value == int(value) else float(value)
    # One object for every NaN, so that a belief which holds one can be found again.
    return nan if isnan(value) else float(value)


def write(term: Term, exact: bool = False) -> str:
    """The term as Jason prints it or, if `exact`, in a form that reads back the same.

    It must have been copied out.

    >>> write(Structure("grant", (0.0005, (Structure("b"), "a string")), (SELF,)))
    'grant(5.0E-4,[b,"a string"])[source(self)]'
    """

    def each(terms: Terms, joint: str = ",") -> str:
        return joint.join([write(part, exact) for part in terms])

    match term:
        case Structure(name="not"):
            return f"not ({each(term.args)})"
        case Structure(name=name) if name in (*RELATIONS, *CONNECTIVES):
            return f"({each(term.args, f' {name} ')})"
        case Structure(name=name) if name.startswith("{"):
            return f"{{ {name[1:-1]}{each(term.args)} }}"
        case Structure():
            args = f"({each(term.args)})" if term.args else ""
            return term.name + args + (f"[{each(term.annotations)}]" if term.annotations else "")
        case tuple():
            return f"[{each(term)}]"
        case str():
            return json.dumps(term, ensure_ascii=False) if exact else f'"{term}"'
        case Variable():
            return term.name
        case OpenList():
            return f"[{each(term.items)}|{write(term.tail, exact)}]"
        case Tagged():
            return each((term.term, term.annotations), "")
        case Operation(name=name) if "." in name:
            return f"{name}({each(term.operands)})"
        case Operation(name=name, operands=(only,)):
            return f"({name}{write(only, exact)})"
        case Operation(name=name):
            return f"({each(term.operands, f' {name} ' if name.isalpha() else name)})"
    if exact:
        return _QUOTIENTS.get(repr(term), repr(term))
    return _as_java_prints(term)


def brief(term: Term) -> str:
    """For a message, on one line."""
    text = write(term).replace("\n", "\\n")
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}..."


def rank(term: Term) -> tuple[object, ...]:
    """Jason's order: numbers, strings, lists, literals, and last whatever has no value."""
    match term:
        case int() | float():
            return 0, term
        case str():
            # Jason compares strings as they print, closing quote included.
            return 1, term + '"'
        case tuple():
            return 2, len(term), *map(rank, term)
        case Structure(name=name, args=args, annotations=annotations):
            parts = map(rank, args + annotations)
            return 3, name[0] == "~", len(args), name, *parts
    return 4, write(term)


def as_set(terms: Terms) -> Terms:
    """In order, and each once. Annotations are kept so."""
    return terms if len(terms) < 2 else tuple(sorted(dict.fromkeys(terms), key=rank))


def _as_java_prints(value: float) -> str:
    if not isfinite(value):
        return str(Decimal(value))
    if value == int(value) and abs(value) < _LARGEST_LONG:
        return str(int(value))
    if 1e-3 <= abs(value) < 1e7:
        return repr(value)
    digits, _, exponent = f"{Decimal(repr(value)).normalize():E}".partition("E")
    return f"{digits if '.' in digits else digits + '.0'}E{int(exponent)}"
