"""Mistakes in YAML, each as "line N: its cause", in words that need no knowledge of the format."""

import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from teamcollab.protocol.user_input.lookalikes import (
    CURLY_QUOTES,
    ODD_SPACES,
    USE_A_POINT,
    lookalike,
)

_ALIGN = "check the indentation of this line and the one above"
# By the library's words. These lie where the unfinished thing begins, not where reading stopped.
_UNFINISHED = {
    "could not find expected ':'": "write 'key: value', with a space after the colon, or indent it",
    "expected ',' or '(.)'": r"a comma or the closing \1 is missing",
    "found unexpected (end of stream|document separator)": "text lacks its closing quote",
}
_CAUSES = {
    r"found character '\\t'": "indent with spaces, not tabs",
    "found character ('.')": r"text that starts with \1 needs quotes",
    "found undefined alias|expected alphabetic|could not determine a constructor": (
        "text that starts with *, & or ! needs quotes"
    ),
    "mapping values are not allowed": (
        f"{_ALIGN}, that each colon has a space after it, and that text with a colon has quotes"
    ),
    "expected <block end>, but found '<scalar>'": (
        f"{_ALIGN}; text that starts with a quote must end with it"
    ),
    "expected <block end>, but found ','": "put a list in square brackets",
    "expected <block end>|sequence entries are not|expected '<document start>'": _ALIGN,
    "expected the node content": "a value or a closing bracket is missing",
    'found duplicate key "(.{0,60}?)" with': r"'\1' is given twice; keep one",
    "found unknown escape|expected escape": "put text with a backslash in single quotes",
    "but found another document": "remove the --- line, or the part after it",
    "found unhashable key": "text that starts with { or [ needs quotes",
}
# Where YAML needs the real character. In the middle of prose a lookalike does no harm.
_MISPLACED = re.compile(
    rf"^\s*(```|~~~)|^ *[{ODD_SPACES}\u2013\u2014]|^[ -]*(-|[\w.-]+:)[{ODD_SPACES}]"
    rf"|[:\[{{,-] *[{CURLY_QUOTES}]|\"[^\"]*[\u201c\u201d][\]}},\s]*$"
)
_NUMBER_SIGN = re.compile(r" #\d")
_DECIMAL_COMMAS = re.compile(r"\[\d+,\d+(, +\d+(,\d+)?)+\]")


def syntax_mistake(error: MarkedYAMLError) -> str:
    problem, mark = str(error.problem), error.problem_mark or error.context_mark
    stopped = mark.line
    unfinished = _reworded(problem, _UNFINISHED)
    line = (error.context_mark or mark).line if unfinished else stopped
    lines = re.split("\r\n|[\r\n]", mark.buffer.removeprefix("\ufeff"))
    # A line that was misread often trips the library only on the next one.
    above = [number for number in range(min(line, len(lines))) if lines[number].strip(" ")][-1:]
    for number in (*above, line, stopped):
        found = _MISPLACED.search("".join(lines[number : number + 1])[:1000])
        if found and (cause := lookalike(found[0])):
            return f"line {number + 1}: {cause}"
    return f"line {line + 1}: {unfinished or _reworded(problem, _CAUSES) or problem[:200]}"


def odd_indentation(document: Node) -> str | None:
    """YAML takes a no-break space for a letter, so the line's key lands at the wrong level."""
    for _, node in _scalars(document):
        mark = node.start_mark
        is_odd = not node.style and node.value.startswith(tuple(ODD_SPACES))
        if is_odd and not mark.buffer[mark.pointer - mark.column : mark.pointer].strip(" "):
            return f"line {mark.line + 1}: it is not indented, as {lookalike(node.value)}"
    return None


def doubts(document: Node, checked: object) -> Iterator[str]:
    """What a file that passed its checks, and became `checked`, may not have meant."""
    if mistake := odd_indentation(document):
        yield mistake
    for key, node in _scalars(document):
        if node.style or not key:
            continue
        line = key[-1][1]
        place = f"line {line + 1}: {'.'.join(str(name)[:60] for name, _ in key)}"
        if node.value == "" and _is_null(checked, [name for name, _ in key]):
            yield (
                f"{place} is blank, which counts as null: no limit, or none at all; "
                "give it a value, remove the line, or write null if you mean that"
            )
        elif len(node.value) > 1 and {node.value[0], node.value[-1]} <= set(CURLY_QUOTES):
            yield f"{place} keeps its quotes as part of the text, as {lookalike(node.value)}"
        elif node.value and _NUMBER_SIGN.match(node.end_mark.buffer, node.end_mark.pointer):
            yield f"{place} ends before its #, which starts a comment; put quotes round the text"
        elif _DECIMAL_COMMAS.match(node.start_mark.buffer, max(node.start_mark.pointer - 1, 0)):
            yield f"{place} starts a list of whole numbers, split at every comma; {USE_A_POINT}"


def _reworded(problem: str, causes: dict[str, str]) -> str | None:
    matches = ((re.match(sign, problem), cause) for sign, cause in causes.items())
    return next((match.expand(cause) for match, cause in matches if match), None)


Steps = tuple[tuple[Any, int], ...]
"""The keys and list positions that lead to a value, each with its line."""


def _scalars(node: Node, key: Steps = ()) -> Iterator[tuple[Steps, ScalarNode]]:
    """Values with the way to them, and keys with none."""
    if isinstance(node, MappingNode):
        for name, value in node.value:
            yield from _scalars(name)
            yield from _scalars(value, (*key, (str(name.value), name.start_mark.line)))
    elif isinstance(node, SequenceNode):
        for index, value in enumerate(node.value):
            yield from _scalars(value, (*key, (index, value.start_mark.line)))
    elif isinstance(node, ScalarNode):
        yield key, node


def _is_null(value: Any, key: list[Any]) -> bool:
    """False where a blank became something else, as a heading becomes its defaults."""
    for part in key:
        if isinstance(value, list | tuple):
            value = dict(enumerate(value))
        inside = value if isinstance(value, dict) else getattr(value, "__dict__", {})
        by_name = {str(name).strip().lower(): each for name, each in inside.items()}
        value = by_name.get(str(part).strip().lower())
    return value is None
