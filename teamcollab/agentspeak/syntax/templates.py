"""Turning the parse trees of one rule or plan into functions that build its terms."""

import re
from collections.abc import Callable, Sequence
from functools import reduce
from math import isinf
from operator import itemgetter
from typing import Any

from lark import Token

from teamcollab.agentspeak import limits
from teamcollab.agentspeak.errors import Failure, Place, ProgramError, left_out
from teamcollab.agentspeak.logic.arithmetic import ACTIONS_AS_FUNCTIONS, FUNCTIONS
from teamcollab.agentspeak.logic.solver import Solver
from teamcollab.agentspeak.program import Key, Scope, Template
from teamcollab.agentspeak.syntax.parser import Node, place_of
from teamcollab.agentspeak.terms import (
    OpenList,
    Operation,
    Structure,
    Tagged,
    Term,
    Terms,
    Variable,
    number,
)
from teamcollab.protocol.user_input.settings import did_you_mean, storable

_CONNECTIVES = {"conjunction": "&", "disjunction": "|"}
_ANONYMOUS = re.compile(r"_(?![0-9])")


def _as_jason_reads(quoted: str) -> str:
    """Any other backslash stays as it is."""
    return quoted[1:-1].replace("\\n", "\n").replace('\\"', '"')


class Constant:
    """A template with no variables, whose term every use can share."""

    def __init__(self, term: Term) -> None:
        self.term = term

    def __call__(self, scope: Scope) -> Term:
        return self.term


class Templates:
    """`check_call` is told of each internal action, and `names` of each atom and functor."""

    def __init__(
        self,
        file: str,
        names: set[str],
        check_call: Callable[[Key, Place], None],
        unquote: Callable[[str], str] = _as_jason_reads,
    ) -> None:
        self.variables: list[str] = []
        self.size = 0
        """How many parts have been compiled, which is what building them all costs."""
        self._file = file
        self._names = names
        self._check_call = check_call
        self._unquote = unquote
        self._slots: dict[str, int] = {}

    def compile(self, node: Node) -> Template:
        self.size += 1
        parts: list[Any] = node.children
        match node.data:
            case "literal":
                name, _ = key_of(node)
                self._names.add(name)
                return self._structure(name, arguments(parts[2]), self._annotations(parts[3]))
            case "variable":
                return self._variable(parts[0], self._annotations(parts[1]))
            case "number" | "string":
                return Constant(self._constant(parts[0]))
            case "list":
                return self._list(parts)
            case "relation":
                return self._structure(str(parts[1]), parts[::2])
            case "operation":
                return self._operation(str(parts[1]), parts[::2])
            case "sign" if parts[1].data == "number":
                return Constant(self._constant(parts[1].children[0], str(parts[0])))
            case "sign":
                return self._operation(str(parts[0]), parts[1:])
            case "negated":
                return self._structure("not", parts)
            case "call":
                return self._call(node)
            case "event":
                return self._structure(f"{{{sign_of(parts[0])}}}", parts[0].children[2:])
        return self._chain(_CONNECTIVES[node.data], parts)

    def constant(self, template: Template, place: Place) -> Term:
        """The template's term with its arithmetic worked out, before any agent runs."""
        try:
            return Solver.alone().copy(template([Variable(name) for name in self.variables]))
        except Failure as failure:
            raise ProgramError(place, failure.message) from None

    def _chain(self, connective: str, nodes: Sequence[Node]) -> Template:
        """`a & b & c` is `a & (b & c)`."""
        backwards = [self.compile(node) for node in nodes][::-1]

        def build(scope: Scope) -> Term:
            parts = [part(scope) for part in backwards]
            return reduce(lambda rest, part: Structure(connective, (part, rest)), parts)

        return build

    def _structure(
        self, name: str, args: Sequence[Node], annotations: Sequence[Node] = ()
    ) -> Template:
        built, tags = self._each(args), self._each(annotations)
        if isinstance(built, tuple) and isinstance(tags, tuple):
            return Constant(Structure(name, built, tags))
        build, tag = _as_function(built), _as_function(tags)
        if not annotations:
            return lambda scope: Structure(name, build(scope))
        return lambda scope: Structure(name, build(scope), tag(scope))

    def _each(self, nodes: Sequence[Node]) -> Terms | Callable[[Scope], Terms]:
        parts = [self.compile(node) for node in nodes]
        constants = tuple(part.term for part in parts if isinstance(part, Constant))
        if len(constants) == len(parts):
            return constants
        return lambda scope: tuple([part(scope) for part in parts])

    def _variable(self, token: Token, annotations: Sequence[Node]) -> Template:
        name = str(token)
        if _ANONYMOUS.match(name) or name not in self._slots:
            self._slots[name] = len(self.variables)
            self.variables.append(name)
        slot: Template = itemgetter(self._slots[name])
        if not annotations:
            return slot
        tag = _as_function(self._each(annotations))
        return lambda scope: Tagged(slot(scope), tag(scope))

    def _annotations(self, node: Any) -> list[Node]:
        if node is not None and node.children and node.children[-1].data == "tail":
            raise ProgramError(place_of(node, self._file), left_out("a |Tail among annotations"))
        return [] if node is None else list(node.children)

    def _list(self, nodes: list[Any]) -> Template:
        if nodes and nodes[-1].data == "tail":
            heads, tail = _as_function(self._each(nodes[:-1])), self.compile(nodes[-1].children[0])
            return lambda scope: OpenList(heads(scope), tail(scope))
        items = self._each(nodes)
        return Constant(items) if isinstance(items, tuple) else items

    def _operation(self, name: str, operands: Sequence[Node]) -> Template:
        build = _as_function(self._each(operands))
        return lambda scope: Operation(name, build(scope))

    def _call(self, node: Any) -> Template:
        name, args = str(node.children[0]), arguments(node.children[1])
        place = place_of(node, self._file)
        if (name, len(args)) in FUNCTIONS or (name in ACTIONS_AS_FUNCTIONS and len(args) == 1):
            if name in ACTIONS_AS_FUNCTIONS:
                self._check_call((name, 2), place)
            return self._operation(name, args)
        if name == "math.random" and len(args) < 2:
            self._check_call((".random", 1), place)
            fraction, limit = (
                Operation(".random", ()),
                self.compile(args[0]) if args else Constant(1),
            )
            return lambda scope: Operation("*", (fraction, limit(scope)))
        if name.startswith("math."):
            known = [f"{each}/{count}" for each, count in FUNCTIONS if "." in each]
            hint = did_you_mean(f"{name}/{len(args)}", known)
            raise ProgramError(place, f"there is no function {name}/{len(args)}: {hint}")
        self._check_call((name, len(args)), place)
        return self._structure(name, args)

    def _constant(self, token: Token, sign: str = "") -> Term:
        try:
            if len(token) > limits.STRING_CHARACTERS:
                raise ValueError(f"it has over {limits.STRING_CHARACTERS:,} characters")
            if token.type == "NUMBER":
                if isinf(value := float(sign + token)):
                    raise ValueError("it is too large")
                return number(value)
            return storable(self._unquote(token))
        except ValueError as error:
            cause = getattr(error, "msg", error)
            message = f"cannot read this {token.type.lower()}: {cause}"
            raise ProgramError(place_of(token, self._file), message) from None


def key_of(literal: Any) -> Key:
    negation, name, args, _ = literal.children
    return f"{negation or ''}{name}", len(arguments(args))


def sign_of(trigger: Any) -> str:
    return f"{trigger.children[0]}{trigger.children[1] or ''}"


def arguments(node: Any) -> list[Node]:
    return [] if node is None else list(node.children)


def _as_function(terms: Terms | Callable[[Scope], Terms]) -> Callable[[Scope], Terms]:
    return (lambda _: terms) if isinstance(terms, tuple) else terms
