"""Telling the literals that a program asks about from those that it makes."""

from collections.abc import Iterator
from typing import Any

from teamcollab.agentspeak.syntax.parser import Node
from teamcollab.agentspeak.syntax.templates import arguments

_QUERY_ARGUMENT = {".findall": 1, ".setof": 1, ".eval": 1, ".count": 0, ".wait": 0}


def asked_about(clause: Node) -> Iterator[Node]:
    """The literals in a clause's triggers and conditions."""
    for node in clause.iter_subtrees():
        for query in _queries(node):
            yield from _literals(query)


def _queries(node: Any) -> list[Any]:
    parts: list[Any] = node.children
    match node.data:
        case "plan" | "trigger":
            return parts[2:3]
        case "rule":
            return parts[1:]
        case "step" if parts[0] == "?":
            return parts[1:]
        case "branch" | "repeat" | "each":
            return parts[:-1:2]
        case "call" if parts[0] in _QUERY_ARGUMENT:
            return arguments(parts[1])[_QUERY_ARGUMENT[parts[0]] :][:1]
    return []


def _literals(query: Any) -> Iterator[Node]:
    if query is None:
        return
    if query.data == "literal":
        yield query
    elif query.data in ("conjunction", "disjunction", "negated"):
        for part in query.children:
            yield from _literals(part)
