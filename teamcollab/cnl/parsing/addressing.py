"""Finds the addressee at either end of a sentence."""

from collections.abc import Iterator
from typing import NamedTuple

from teamcollab.cnl.parsing.tokens import Tokens, is_letter

_EVERYONE = frozenset({"everyone", "everybody", "all", "team", "guys", "robots"})
_OPENERS = frozenset({"hey", "ok"})


class Address(NamedTuple):
    """One way to split a sentence. A name is `marked` by a comma or an @."""

    to: str | None
    body: Tokens
    marked: bool


def leading_address(tokens: Tokens) -> Iterator[Address]:
    """From "B, ...", "@B ...", "robot b ...", "hey B ..." or "everyone ..."."""
    if tokens[:1] and tokens[0] in _OPENERS:
        tokens = _without_comma(tokens[1:])
    title = tokens[0] if tokens[:1] in (("@",), ("robot",), ("bot",)) else ""
    name, *rest = tokens[bool(title) :] or ("",)
    marked = title == "@" or rest[:1] == [","]
    if name in _EVERYONE:
        yield Address(None, _without_comma(tuple(rest)), marked=True)
    elif is_letter(name) and (name != "i" or title or marked):
        yield Address(name.upper(), _without_comma(tuple(rest)), marked)


def trailing_address(tokens: Tokens) -> Iterator[Address]:
    """From "..., B", "... @B", "... robot B?" or "... B". The question mark stays in the body."""
    question = ("?",) if tokens[-1:] == ("?",) else ()
    *rest, name = tokens[: len(tokens) - len(question)] or ("",)
    title = rest.pop() if rest[-1:] in (["@"], ["robot"], ["bot"]) else ""
    comma = rest.pop() if rest[-1:] == [","] else ""
    marked = title == "@" or bool(comma)
    if name in _EVERYONE:
        yield Address(None, (*rest, *question), marked)
    elif is_letter(name) and (name != "i" or title or marked):
        yield Address(name.upper(), (*rest, *question), marked)


def _without_comma(tokens: Tokens) -> Tokens:
    return tokens[1:] if tokens[:1] == (",",) else tokens
