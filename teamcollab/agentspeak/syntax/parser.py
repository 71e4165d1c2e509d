"""From text to a parse tree, with mistakes explained where they were made."""

import unicodedata
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from teamcollab.agentspeak import limits
from teamcollab.agentspeak.errors import Place, ProgramError, left_out
from teamcollab.agentspeak.syntax.left_out import OPERATORS, refused_brackets, refused_word

Node = Tree[Token]

_PAIRS = {"(": ")", "[": "]", "{": "}"}
_ENDS_A_TERM = ("ATOM", "VARIABLE", "NUMBER", "STRING", "DOTTED", "RPAR", "RSQB", "RBRACE")
_STARTS_A_CLAUSE = ("ATOM", "PLUS", "MINUS", "BANG", "AT", "TILDE", "LBRACE")
_TOO_DEEP = f"nested more than {limits.NESTING} levels deep; flatten it"
_ADVICE = {
    "\ufeff": "a byte-order mark in the middle of the file; delete that invisible character",
    "\0": "this is not UTF-8 text; save the file as UTF-8",
    '"': "this string has no closing quote on its line",
    "/": "this comment has no closing */",
    "'": f'{left_out("quoted atoms")}; write a string in plain double quotes, "like this"',
    **dict.fromkeys(
        "\u201c\u201d\u201e\u2018\u2019",
        'this is a curly quote; write a string in plain double quotes, "like this"',
    ),
    **dict.fromkeys("\u2013\u2014\u2212", "this is a dash; write a plain -"),
    **dict.fromkeys("#%", "a comment starts with //"),
    "\\": "the only operator with a backslash is \\==",
    "^": "write ** for a power",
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
            if refusal := refused_word(token, clause):
                raise ProgramError(place_of(token, file), refusal)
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
        place = Place(file, error.line, error.column)
        refused = _foreign(text, error.pos_in_stream or 0, place)
        raise refused or ProgramError(place, _about_character(error.char)) from None
    except UnexpectedToken as error:
        found = error.token
        place = place_of(found, file)
        refused = None if found.type == "$END" else _foreign(text, found.start_pos or 0, place)
        raise refused or _explained(found, clause, opened, file) from None
    _check_depth(tree, file)
    return tree


def place_of(node: Node | Token, file: str) -> Place:
    at = node if isinstance(node, Token) else node.meta
    return Place(file, getattr(at, "line", 1), getattr(at, "column", 1))


def _about_character(character: str) -> str:
    if character in _ADVICE:
        return _ADVICE[character]
    if character.isascii() and character.isprintable():
        return f"{character!r} has no meaning here"
    name = unicodedata.name(character, "a control character").lower()
    return f"the character U+{ord(character):04X} ({name}) has no meaning here"


def _foreign(text: str, start: int, place: Place) -> ProgramError | None:
    """An operator that is not ours, which the parser stops at or in the middle of."""
    advice = {written: left_out(feature) for written, feature in OPERATORS.items()}
    advice |= {written: f"write {ours} for {written}" for written, ours in _OTHER_LANGUAGES.items()}
    for written, message in advice.items():
        for back in range(min(len(written), start + 1)):
            if text.startswith(written, start - back):
                return ProgramError(place._replace(column=place.column - back), message)
    return None


def _explained(found: Token, clause: list[Token], opened: list[Token], file: str) -> ProgramError:
    def after(token: Token, message: str) -> ProgramError:
        return ProgramError(Place(file, token.end_line or 1, token.end_column or 1), message)

    if refusal := refused_brackets(found, clause, opened):
        return ProgramError(place_of(refusal[0], file), refusal[1])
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
    if (last, found) == ("else", "if"):
        return ProgramError(place_of(last, file), "write elif for else if")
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
