"""The readings of one clause: the grammar's where it has one, and otherwise the model's."""

from collections.abc import Sequence
from dataclasses import replace

from teamcollab.cnl.declaration import values_of
from teamcollab.cnl.message import Message
from teamcollab.cnl.parsing.forgiving import doubtful_meanings, meanings, read_listed
from teamcollab.cnl.parsing.grammar import Grammar
from teamcollab.cnl.parsing.tokens import Tokens
from teamcollab.cnl.understanding.frames import UNNAMED, Clause
from teamcollab.cnl.understanding.guessing import guesses
from teamcollab.cnl.understanding.items import Item, with_lists
from teamcollab.cnl.understanding.model import Model
from teamcollab.cnl.understanding.tidying import core

_DOUBTFUL_CHANCE = 0.5


def trimmed(items: Sequence[Item]) -> Sequence[Item]:
    return items[
        core(tuple(each.tokens[0] if each.name == "ROBOT" else each.name for each in items))
    ]


def readings(items: Sequence[Item], grammar: Grammar, model: Model) -> list[Clause]:
    items = trimmed(items)
    if known := by_grammar(items, grammar):
        return known
    found = guesses(with_lists(items), grammar, model)
    if doubtful := doubtful_meanings(grammar, _tokens(items)):
        # The language declares that these words are to be asked about.
        listed = [Clause((each,), _DOUBTFUL_CHANCE, is_sure=False) for each in doubtful]
        found = listed + [
            replace(each, chance=each.chance * _DOUBTFUL_CHANCE, is_sure=False) for each in found
        ]
    if items[-1].name == "?":
        return [each for each in found if not any(map(is_statement, each.messages))]
    return found


def by_grammar(items: Sequence[Item], grammar: Grammar) -> list[Clause]:
    """A pronoun is taken for an object unless the words are a saying, as "on it" is."""
    tokens = _tokens(items)
    plain = sorted(meanings(grammar, tokens), key=repr)
    pointers = [each for each in items if each.sort == "pointer"]
    is_saying = any("object" not in each._declared.fillers for each in plain)
    if len(pointers) == 1 and not is_saying:
        named = ("object", str(UNNAMED))
        tokens_named = _tokens([replace(e, tokens=named) if e in pointers else e for e in items])
        pointed = tuple(meanings(grammar, tokens_named))
        is_about_it = len(pointed) == 1 and values_of(pointed[0]).get("object") == UNNAMED
        if is_about_it and all(each.kind == pointed[0].kind for each in plain):
            return [Clause(pointed, 1, is_sure=True, pointer=pointers[0].values[0])]
    if plain:
        return [Clause((each,), 1 / len(plain), is_sure=not plain[1:]) for each in plain]
    listed = read_listed(grammar, tokens)
    return [Clause(listed, 1, is_sure=True)] if listed else []


def _tokens(items: Sequence[Item]) -> Tokens:
    return tuple(token for each in items for token in each.tokens)


def is_statement(message: Message) -> bool:
    return message._declared.group == "reports" and message.kind != "meant"
