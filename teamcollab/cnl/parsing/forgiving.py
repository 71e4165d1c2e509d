"""Reads what people type. Every possible reading is found, and only a sole one is believed."""

import re
from dataclasses import replace

from teamcollab.cnl.message import Message
from teamcollab.cnl.parsing.addressing import leading_address, trailing_address
from teamcollab.cnl.parsing.grammar import Grammar
from teamcollab.cnl.parsing.graph import Node, values_from, walk
from teamcollab.cnl.parsing.tokens import Tokens, is_letter

_SUBJECTS = (("i",), ("i", "am"), ("i", "have"))
# A bare name after one of these cannot be the verb's object, as it is in "follow B".
_CLOSING_WORDS = frozenset({"me", "here", "now", "doing", "found"})
# These open a sentence without a comma: "ok on my way". "No" does not: "no help needed".
_INTERJECTIONS = frozenset({"yes", "ok", "hi", "hello", "thanks"})
_MAX_CLAUSE_BREAKS = 8
# "B and I" has the pronoun.
_NAME_LIST = re.compile(r"[a-hj-z](?: (?:, and|,|and) [a-hj-z]){1,24}(?= )")
_AND = re.compile(" (?:, and|,|and) ")
_NUMBER_LIST = re.compile(r"(?<!\S)[0-9]{1,3}(?: (?:, and|,|and) [0-9]{1,3}){1,19}(?!\S)")


def meanings(grammar: Grammar, tokens: Tokens) -> set[Message]:
    """Every message that one sentence could be."""
    found = _addressed(grammar, tokens)
    if not found and (lettered := grammar.lexicon.with_letters(tokens)) != tokens:
        return _addressed(grammar, lettered)
    return found


def _addressed(grammar: Grammar, tokens: Tokens) -> set[Message]:
    found = _unaddressed(grammar, tokens)
    for to, body, marked in leading_address(tokens):
        if found and tokens[0] == "a" and not marked:
            break  # It is the article: "a second opinion on 7".
        messages = _unaddressed(grammar, body)
        if not marked:
            # The robot may be the subject instead: "B need help", "B done".
            messages -= {
                each for subject in _SUBJECTS for each in _unaddressed(grammar, subject + body)
            }
        found |= {replace(each, to=each.to or to) for each in messages}
    for to, body, marked in trailing_address(tokens):
        if marked or not found:
            messages = {
                each
                for each in _unaddressed(grammar, body)
                if marked or _is_closed(grammar, body, each)
            }
            found |= {replace(each, to=each.to or to) for each in messages}
    return found


def _is_closed(grammar: Grammar, body: Tokens, message: Message) -> bool:
    last = body[-2] if body[-1] == "?" else body[-1]
    return (
        last.isdigit()
        or last in _CLOSING_WORDS
        or _is_courtesy(message)
        or last in grammar.lexicon.name_words
    )


def doubtful_meanings(grammar: Grammar, tokens: Tokens) -> list[Message]:
    """What it might mean, by the patterns that are declared as `maybe`."""
    addresses = [(None, tokens), *((to, body) for to, body, _ in leading_address(tokens))]
    return [
        replace(message, to=to)
        for to, body in addresses
        for message in sorted(_unaddressed(grammar, body, grammar.doubtful), key=repr)
    ]


def _unaddressed(grammar: Grammar, tokens: Tokens, graph: Node | None = None) -> set[Message]:
    readings = [
        grammar.message(kind, values_from(bindings + sets))
        for node, bindings in walk(graph or grammar.accepted, tokens)
        for sets, kind in node.moves.endings
    ]
    sensible = {message for message, is_sensible in readings if message and is_sensible}
    return sensible or {message for message, _ in readings if message}


def read_sentence(grammar: Grammar, tokens: Tokens) -> Message | None:
    found = meanings(grammar, tokens)
    return found.pop() if len(found) == 1 else None


def read_clauses(grammar: Grammar, tokens: Tokens) -> tuple[Message, ...] | None:
    """Several messages run together: "no, I'm busy", "7 is safe, 8 is dangerous"."""
    if meanings(grammar, tokens):
        return None  # It is one sentence, with more than one meaning.
    if listed := read_listed(grammar, tokens):
        return listed
    breaks = {index for index, token in enumerate(tokens) if token == ","}
    if tokens[:1] and tokens[0] in _INTERJECTIONS:
        breaks.add(1)
    if not 0 < len(breaks) <= _MAX_CLAUSE_BREAKS:
        return None
    readings = {_share_addressee(each) for each in _clause_runs(grammar, tokens, sorted(breaks))}
    if tokens[-1] == "?":
        # The question mark may reach back over the commas, so nothing before it is asserted.
        readings = {run for run in readings if all(map(_is_courtesy, run[:-1]))}
    fewest = min(map(len, readings), default=0)
    best = [run for run in readings if len(run) == fewest]
    if len(best) != 1:
        return None
    # Before anything but another courtesy, an "ok" with no comma is only a filler.
    is_filler = tokens[0] == "ok" and tokens[1] != "," and best[0][1:] and best[0][0].kind == "yes"
    return best[0][1:] if is_filler and not _is_courtesy(best[0][1]) else best[0]


def read_listed(grammar: Grammar, tokens: Tokens) -> tuple[Message, ...] | None:
    """One sentence with a list in it, as a message for each thing listed."""
    if "and" not in tokens and "," not in tokens:
        return None
    return (
        _read_list(grammar, tokens)
        or _read_kinds(grammar, tokens)
        or _read_to_several(grammar, tokens)
    )


def _read_list(grammar: Grammar, tokens: Tokens) -> tuple[Message, ...] | None:
    """One sentence about several objects: "7, 8 and 9 are safe"."""
    text = " ".join("is" if token == "are" else token for token in tokens)
    if not (run := _NUMBER_LIST.search(text)):
        return None
    messages = []
    for number in filter(str.isdigit, run[0].split()):
        message = read_sentence(
            grammar, tuple((text[: run.start()] + number + text[run.end() :]).split())
        )
        if message is None or getattr(message, "object", None) != int(number):
            return None
        messages.append(message)
    return tuple(messages)


def _read_kinds(grammar: Grammar, tokens: Tokens) -> tuple[Message, ...] | None:
    """One sentence about several kinds: "red, blue and green are in a1"."""
    text = " ".join(tokens)
    if not grammar.lexicon.names["what"] or not (run := grammar.lexicon.kind_list.search(text)):
        return None
    texts = (text[: run.start()] + each + text[run.end() :] for each in _AND.split(run[0]))
    read = [read_sentence(grammar, tuple(each.split())) for each in texts]
    messages = tuple(each for each in read if each and getattr(each, "what", None))
    # One object is of one kind, whatever was typed.
    is_one_thing = any(getattr(each, "object", None) for each in messages)
    return messages if len(messages) == len(read) and not is_one_thing else None


def _read_to_several(grammar: Grammar, tokens: Tokens) -> tuple[Message, ...] | None:
    """One sentence to several robots: "B and C, follow me"."""
    if not (run := _NAME_LIST.match(" ".join(tokens))):
        return None
    listed = run[0].split()
    names = dict.fromkeys(filter(is_letter, listed))
    read = [read_sentence(grammar, (name, *tokens[len(listed) :])) for name in names]
    messages = tuple(message for message in read if message and message.to)
    return messages if len(messages) == len(read) else None


def _clause_runs(grammar: Grammar, tokens: Tokens, breaks: list[int]) -> list[tuple[Message, ...]]:
    runs: dict[int, list[tuple[Message, ...]]] = {0: [()]}
    for end in (*breaks, len(tokens)):
        ending_here = []
        for start, earlier in runs.items():
            clause = tokens[start + (tokens[start] == ",") : end]
            if earlier and (message := read_sentence(grammar, clause)):
                ending_here += [(*run, message) for run in earlier]
        runs[end] = ending_here
    return runs[len(tokens)]


def _is_courtesy(message: Message) -> bool:
    return message._declared.group == "courtesies"


def _share_addressee(run: tuple[Message, ...]) -> tuple[Message, ...]:
    """All of "thanks B, you can go" is said to B."""
    names = {message.to for message in run} - {None}
    if len(names) != 1:
        return run
    (name,) = names
    return tuple(replace(message, to=name) for message in run)
