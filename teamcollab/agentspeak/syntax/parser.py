"""From text to a parse tree, with mistakes explained where they were made."""

from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from teamcollab.agentspeak import limits
from teamcollab.agentspeak.errors import Place, ProgramError

Node = Tree[Token]

_PAIRS = {"(": ")", "[": "]", "{": "}"}
_ENDS_A_TERM = ("ATOM", "VARIABLE", "NUMBER", "STRING", "DOTTED", "RPAR", "RSQB", "RBRACE")
_STARTS_A_CLAUSE = ("ATOM", "PLUS", "MINUS", "BANG", "AT", "TILDE", "LBRACE")
_TOO_DEEP = f"nested more than {limits.NESTING} levels deep; flatten it"
_ADVICE = {
    "\ufeff": "a byte-order mark in the middle of the file; delete that invisible character",
    "\ufffd": "this is not UTF-8 text; save the file as UTF-8",
    "\0": "this is not UTF-8 text; save the file as UTF-8",
    '"': "this string has no closing quote on its line",
    "/": "this comment has no closing */",
    **dict.fromkeys(
        "'\u201c\u201d\u2018\u2019", 'write a string in plain double quotes, "like this"'
    ),
    **dict.fromkeys("#%", "a comment starts with //"),
    "\\": "the only operator with a backslash is \\==",
    "`": "remove the ``` lines",
}
_OTHER_LANGUAGES = {"!=": "\\==", "=<": "<=", "=>": ">=", "&&": "&", "||": "|", "->": "<-"}


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    return Lark(
        grammar, parser="lalr", lexer="basic", start=["start", "formula"], propagate_positions=True
    )


def parse(text: str, file: str, start: str = "start") -> Node:
    parser: Any = _parser().parse_interactive(text, start=start)
    clause: list[Token] = []
    opened: list[Token] = []
    try:
        for token in parser.lexer_thread.lex(parser.parser_state):
            parser.feed_token(token)
            clause.append(token)
            if token in _PAIRS:
                opened.append(token)
                if len(opened) > limits.NESTING:
                    raise ProgramError(place_of(token, file), _TOO_DEEP)
            elif token in _PAIRS.values():
                opened.pop()
            if token == "." or (token == "}" and clause[0] == "{"):
                clause = []
        tree: Node = parser.feed_eof()
    except UnexpectedCharacters as error:
        advice = _ADVICE.get(error.char, f"{error.char!r} has no meaning here")
        raise ProgramError(Place(file, error.line, error.column), advice) from None
    except UnexpectedToken as error:
        raise _foreign(error.token, text, file) or _explained(
            error.token, clause, opened, file
        ) from None
    _check_depth(tree, file)
    return tree


def place_of(node: Node | Token, file: str) -> Place:
    at = node if isinstance(node, Token) else node.meta
    return Place(file, getattr(at, "line", 1), getattr(at, "column", 1))


def _foreign(found: Token, text: str, file: str) -> ProgramError | None:
    """An operator of another language, which the parser stops at or in the middle of."""
    start, place = found.start_pos or 0, place_of(found, file)
    for back in (0, 1):
        written = text[start - back : start - back + 2]
        if found.type != "$END" and written in _OTHER_LANGUAGES:
            advice = f"write {_OTHER_LANGUAGES[written]} for {written}"
            return ProgramError(place._replace(column=place.column - back), advice)
    return None


def _explained(found: Token, clause: list[Token], opened: list[Token], file: str) -> ProgramError:
    def after(token: Token, message: str) -> ProgramError:
        return ProgramError(Place(file, token.end_line or 1, token.end_column or 1), message)

    is_end = found.type == "$END"
    ends_early = opened and found in (".", ";", "<-", *_PAIRS.values())
    if (opened and is_end) or (ends_early and clause[-1].type in _ENDS_A_TERM):
        unclosed = opened[-1]
        message = f"this '{unclosed}' has no '{_PAIRS[unclosed]}'"
        return ProgramError(place_of(unclosed, file), message)
    if not clause:
        if found.type == "VARIABLE":
            return ProgramError(place_of(found, file), "a belief starts with a small letter")
        expected = "a belief, a goal or a plan should start here"
        return ProgramError(place_of(found, file), f"unexpected '{found[:40]}'; {expected}")
    # The next plan's `+` reads as arithmetic, so the parser may stop some way past the gap.
    signs = (n for n, token in enumerate(clause) if token.type in ("PLUS", "MINUS"))
    past_label = next(signs, 0) if clause[0] == "@" else 0
    for before, token in pairwise([*clause[past_label:], found]):
        starts_anew = token.type in _STARTS_A_CLAUSE and token.column == clause[0].column
        if starts_anew and before.type in _ENDS_A_TERM and not opened:
            return after(before, "a full stop is missing here")
    last = clause[-1]
    if is_end:
        return after(last, "a full stop is missing here")
    if last.type in _ENDS_A_TERM and found.line != last.line and not opened:
        return after(last, "a semicolon or a full stop is missing here")
    if found == "," and not opened:
        return ProgramError(place_of(found, file), "join conditions with & and steps with ;")
    return ProgramError(place_of(found, file), f"unexpected '{found[:40]}' after '{last[:40]}'")


def _check_depth(tree: Node, file: str) -> None:
    """A long chain of `+` or `not` nests as brackets do."""
    pending = [(tree, 0)]
    while pending:
        node, depth = pending.pop()
        if depth > 2 * limits.NESTING:
            raise ProgramError(place_of(node, file), _TOO_DEEP)
        pending += [(child, depth + 1) for child in node.children if isinstance(child, Tree)]
