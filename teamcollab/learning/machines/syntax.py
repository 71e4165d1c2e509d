"""The grammar of `.rm` files, and its errors in plain words."""

import re
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.lookalikes import USE_A_POINT, lookalike
from teamcollab.protocol.user_input.settings import quote

_GRAMMAR = r"""
file: _NL? version? (shared | machine)*
version: "format"i NUMBER _NL
shared: "shared"i NAME _NL voice+
voice: NAME "says"i TEXT ("or"i TEXT)* _NL
machine: "machine"i NAME _NL "start"i NAME _NL transition+ [otherwise]
transition: NAME "->" NAME "on"i condition ["reward"i NUMBER] ["say"i TEXT] _NL
otherwise: "otherwise"i "reward"i NUMBER _NL
condition: literal ("and"i literal)*
literal: [NOT] NAME

NOT: "not"i
NAME: /[a-z_][a-z0-9_]*/i
NUMBER: /[-+]?([0-9]+(\.[0-9]+)?|\.[0-9]+)([eE][-+]?[0-9]+)?/
TEXT: /["“][^"”\n]*["”]/
_NL: /(\n|(#[^\n]*\n))\s*/+
%ignore /[^\S\n]+/
"""
_TOKEN_WORDS = {
    "NAME": "a name",
    "NUMBER": "a number",
    "TEXT": "a sentence in double quotes",
    "_NL": "the end of the line",
    "$END": "the end of the file",
}


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="file", parser="lalr")


def located(source: str, line: int | None, column: int | None, problem: str) -> InputError:
    return InputError(f"{source}, line {line}, column {column}: {problem}")


def parse_tree(text: str, source: str) -> Tree[Token]:
    parsing: Any = _parser().parse_interactive(text + "\n")
    try:
        tree: Tree[Token] = parsing.resume_parse()
    except (UnexpectedToken, UnexpectedCharacters) as error:
        if isinstance(error, UnexpectedCharacters):
            found = quote(error.char)
        else:
            is_ending = error.token.type in ("_NL", "$END")
            found = _TOKEN_WORDS[error.token.type] if is_ending else quote(str(error.token))
        expected = " or ".join(sorted(map(_word, parsing.accepts())))
        problem = f"expected {expected}, but found {found}"
        rest = f"{text}\n"[error.pos_in_stream or 0 :]
        if re.match(r",\d", rest):
            problem = USE_A_POINT
        problem = lookalike(rest[:3] if rest.startswith("```") else rest[:1]) or problem
        raise located(source, error.line, error.column, problem) from None
    return tree


def _word(name: str) -> str:
    return _TOKEN_WORDS.get(name) or repr(_parser().get_terminal(name).pattern.value)
