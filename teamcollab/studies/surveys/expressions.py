"""Finding the conditions and formulas that SurveyJS would pass over in silence."""

import re
from collections.abc import Collection, Iterator
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput

from teamcollab.protocol.user_input.lookalikes import USE_A_POINT, lookalike
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.studies.surveys.parts import LIBRARY

# It leaves precedence to whoever evaluates.
_GRAMMAR = r"""
start: operand (BINARY operand)*
operand: NOT* atom EMPTY*
atom: VARIABLE | TEXT | NUMBER | WORD | WORD "(" list? ")" -> call
    | "(" start ")"? | "[" list? "]"
list: start ("," start)*

BINARY.2: /\|\||&&|<=|>=|=<|=>|<>|==|!=|\*=|[-+*\/%^=<>]/
    | /or|and|(less|greater)(orequals?)?|(not)?(equals?|contains?)|(any|all|none)of|power/i
NOT.2: "!" | /negate\b/i
EMPTY.2: /(not)?empty/i
VARIABLE: /\{[^{}]+\}/
TEXT: /'(\\['"]|[^'"])*'|"(\\['"]|[^'"])*"/
NUMBER: /-?(0x)?[0-9]+(\.[0-9]+)?/i
WORD: /[a-z_][a-z_0-9]*/i
%ignore /[ \t\r\n]+/
"""
_BUILT_IN = (
    *LIBRARY["variables"],
    *("pageno", "pagecount", "locale", "questioncount", "correctanswers", "incorrectanswers"),
    *("correctedanswers", "incorrectedanswers", "correctedanswercount", "incorrectedanswercount"),
)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


def parsed(text: str) -> Tree[Token]:
    return _parser().parse(text)


def expression_faults(text: str, names: Collection[str]) -> Iterator[str]:
    """`names` are all that the form defines, case-folded."""
    try:
        tree = parsed(text)
    except UnexpectedInput as error:
        is_end = isinstance(token := getattr(error, "token", None), Token) and token.type == "$END"
        yield _syntax_fault(text, len(text) if is_end else error.pos_in_stream or 0)
        return
    for node in tree.iter_subtrees():
        first = node.children[0] if node.children else None
        if node.data == "call" and first not in LIBRARY["functions"]:
            hint = did_you_mean(str(first), LIBRARY["functions"])
            yield f"there is no function {quote(str(first))}: {hint}"
        elif isinstance(first, Token) and first.type == "VARIABLE":
            name = first[1:-1].strip().lstrip("#$")
            if not _is_known(name.casefold(), names):
                hint = did_you_mean(name.casefold(), sorted(names))
                yield f"the form has nothing called {quote(name)}: {hint}"


def _is_known(variable: str, names: Collection[str]) -> bool:
    """It may go on past a name, as `{grid.row}`, `{list[0]}` and `{tool-Comment}` do."""
    starts = {variable[: end.start()].strip() for end in re.finditer(r"[-.\[]|$", variable)}
    return any(start in names or start in map(str.casefold, _BUILT_IN) for start in starts)


def _syntax_fault(text: str, at: int) -> str:
    rest = text[at:]
    if not rest.strip():
        return f"{quote(text)} stops short; finish it, or close its bracket"
    if re.fullmatch(r"\d,\d", text[max(at - 1, 0) : at + 2]):
        return USE_A_POINT
    advice = "put names in {}, text in '', and \\ before a quote within text"
    return lookalike(rest[0]) or f"cannot be read from {quote(rest)}; {advice}"
