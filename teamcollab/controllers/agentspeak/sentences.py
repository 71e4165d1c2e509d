"""Terms as radio messages. One that matches a kind of message travels as its sentence."""

import re
from functools import lru_cache
from typing import Any

from teamcollab import cnl
from teamcollab.agentspeak import Failure, Performative, ProgramError, Structure, Term, read_term
from teamcollab.agentspeak.logic.python_values import from_python, to_python
from teamcollab.agentspeak.terms import brief, is_literal, write
from teamcollab.cnl.declaration import Kind, kind_of
from teamcollab.cnl.kinds.notes import MAX_TERM_CHARACTERS, Force
from teamcollab.cnl.slots import CARRY, Robot, Robots
from teamcollab.controllers.entity.names import atom, meant_by

_FORCES: dict[Performative, Force] = {
    "tell": "tell",
    "untell": "untell",
    "achieve": "achieve",
    "unachieve": "unachieve",
    "askOne": "ask",
}
_PERFORMATIVES = {force: performative for performative, force in _FORCES.items()}
# Only a string can hold these, and there an escape means the same.
_UNSAYABLE = re.compile(r"`|(?<=[.!?;]) |[^\S ]")


def fields_of(kind: Kind) -> list[str]:
    return [name for name in kind.fillers if name != "to"]


def performative_of(kind: Kind) -> Performative:
    return "achieve" if kind.group == "orders" and kind.request else "tell"


def to_message(
    performative: Performative, term: Structure, to: str | None, language: cnl.Language = cnl.PLAIN
) -> cnl.Message:
    kind = language.kinds.get(term.name)
    is_plain = kind and not term.annotations and len(term.args) == len(fields_of(kind))
    if kind and is_plain and performative == performative_of(kind):
        given = zip(fields_of(kind), map(to_python, term.args), strict=True)
        values = {
            name: _field(kind, name, v, language)
            for name, v in given
            if not _is_blank(kind, name, v)
        }
        sentence: cnl.Message | None = kind.build_if_valid(values | {"to": to})
        if sentence:
            return sentence
    text = _UNSAYABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", write(term, exact=True))
    try:
        return cnl.Note(_FORCES[performative], text, to=to)
    except ValueError:
        limit = f"the radio carries {MAX_TERM_CHARACTERS} printable characters of a term"
        raise Failure("wrong_arguments", f"cannot send {brief(term)}: {limit}") from None


def from_message(message: cnl.Message) -> tuple[Performative, Structure] | None:
    """None for a note that is not a literal."""
    if not isinstance(message, cnl.Note):
        kind = kind_of(message)
        args = tuple(_argument(getattr(message, name)) for name in fields_of(kind))
        return performative_of(kind), Structure(kind.name, args)
    term = _literal(message.term)
    return None if term is None else (_PERFORMATIVES[message.force], term)


@lru_cache(maxsize=256)
def _literal(text: str) -> Structure | None:
    try:
        term = read_term(text)
    except ProgramError:
        return None
    return term if isinstance(term, Structure) and is_literal(term) else None


def _is_blank(kind: Kind, name: str, value: Any) -> bool:
    """`none` leaves a field out, unless it is one of the field's own choices."""
    return value in ("none", ()) and value not in kind.fillers[name].samples


def _field(kind: Kind, name: str, value: Any, language: cnl.Language) -> Any:
    if name in ("what", "verb"):
        words = language.vocabulary
        return meant_by(value, words.kinds if name == "what" else (*words.verbs, CARRY)) or value
    if isinstance(kind.fillers[name], Robots) and isinstance(value, tuple):
        return tuple(str(each).upper() for each in value)
    return str(value).upper() if isinstance(kind.fillers[name], Robot) else value


def _argument(value: Any) -> Term:
    if isinstance(value, tuple):
        return tuple(map(_argument, value))
    return from_python("none" if value is None else atom(value) if type(value) is str else value)
