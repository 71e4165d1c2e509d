"""A clause as the model sees it: words, with numbers and a scenario's names made general."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from teamcollab.cnl.parsing.lexicon import Lexicon
from teamcollab.cnl.parsing.synonyms import MINOR_WORDS, SYNONYMS
from teamcollab.cnl.parsing.tokens import Tokens, is_letter
from teamcollab.cnl.slots import CARRY

Sort = Literal[
    "word", "number", "object", "room", "percent", "robot", "what", "verb", "verdict", "pointer"
]

POINTERS = frozenset({"this", "that", "it", "him", "her"})

_GROUPED = (
    "thing robot moment anyone sure sense sensed sensing collect collecting lift lifting found door"
)
_GROUP_OF = {
    word: f"<{name}>"
    for name in reversed(_GROUPED.split())
    for word in SYNONYMS[name].split("|")
    if " " not in word
} | dict.fromkeys(("goal", "center", "centre", "middle", "base", "dropoff", "home"), "<goal>")
_ALARMING = "bomb deadly toxic sus nasty dodgy sketchy explosive lethal iffy trouble hot"
_VERDICT_OF = {
    word: verdict
    for verdict, names in (("dangerous", ("dangerous", "bad")), ("benign", ("benign", "good")))
    for name in names
    for word in re.findall(r"\w+", SYNONYMS[name])
}
_VERDICT_OF |= dict.fromkeys(_ALARMING.split(), "dangerous")
_VERDICT_OF |= dict.fromkeys(("normal", "alright", "dud", "innocent", "inert"), "benign")
_OPPOSITE = {"dangerous": "benign", "benign": "dangerous"}
_BETWEEN = frozenset(
    {
        "a",
        "really",
        "be",
        "look",
        "seem",
        "even",
        "that",
        "so",
        "too",
        "at",
        "all",
        "one",
        "of",
        "to",
    }
)
_NEGATING_PHRASES = (("anything", "but"), ("far", "from"), ("no", "way"), ("nowhere", "near"))
_VERDICT_NOUNS = ("danger", "threat", "good")
_THINGS = frozenset({*SYNONYMS["thing"].split("|"), "number", "thing"})
_LISTED = ("number", "object", "room", "robot", "what")
_SMALL, _LARGE = 5, 50


@dataclass(frozen=True, slots=True)
class Item:
    """`name` is its most exact name, and `group` one that words like it share."""

    tokens: Tokens
    name: str
    group: str
    sort: Sort = "word"
    #: More than one for a list, as in "2 and 5".
    values: tuple[Any, ...] = ()


def items_of(tokens: Tokens, lexicon: Lexicon) -> list[Item]:
    items: list[Item] = []
    place = 0
    while place < len(tokens):
        item = _named(tokens, place, lexicon) or _item(tokens[place:], lexicon)
        place += len(item.tokens)
        items.append(item)
        _join_last(items)
    return items


def _named(tokens: Tokens, place: int, lexicon: Lexicon) -> Item | None:
    """The longest of the scenario's names that starts here."""
    for words, slot, value in lexicon.names_from.get(tokens[place], ()):
        if tokens[place : place + len(words)] != words:
            continue
        if slot == "term":
            return replace(_item((str(value),), lexicon), tokens=words)
        if slot == "what":
            is_load = CARRY in lexicon.vocabulary.verbs_for(str(value))
            return Item(words, "LOAD" if is_load else "OBSTACLE", "WHAT", "what", (value,))
        if slot in ("room", "robot"):
            return Item(words, slot.upper(), slot.upper(), slot, (value,))  # type: ignore[arg-type]
        # "Clear" is a verb of some scenarios, and an ordinary word too.
        name = "clear" if words == ("clear",) else slot.upper()
        return Item(words, name, slot.upper(), "verb", (value,))
    return None


def _item(ahead: Tokens, lexicon: Lexicon) -> Item:
    word, one = ahead[0], ahead[:1]
    if word.isascii() and word.isdigit():
        number = int(word[:4])
        size = number if number < 2 else "small" if number <= _SMALL else "middling"
        if ahead[1:2] == ("%",):
            return Item(ahead[:2], "100%" if number == 100 else "%", "%", "percent", (number,))
        return Item(one, f"#{'large' if number >= _LARGE else size}", "#", "number", (number,))
    if word == "another":
        return Item(one, word, "#", "number", (1,))
    if is_letter(word) and word != "i":
        return Item(one, "a" if word == "a" else "ROBOT", "ROBOT", "robot", (word.upper(),))
    if word in POINTERS:
        is_phrase = word in ("this", "that") and not {*_THINGS, "one"}.isdisjoint(ahead[1:2])
        is_phrase &= not any(map(str.isdigit, ahead[2:3]))
        pointer = "this" if word == "this" else "it"
        name = "THIS ONE" if is_phrase else word
        return Item(ahead[: 1 + is_phrase], name, "IT", "pointer", (pointer,))
    if lexicon.vocabulary.sensing and (verdict := _VERDICT_OF.get(word)):
        return Item(one, word, verdict.upper(), "verdict", (verdict,))
    return Item(one, word, _GROUP_OF.get(word, word))


def _join_last(items: list[Item]) -> None:
    """Makes one item of "room 2", "box 7", "robot b" and "not really safe"."""
    last = items[-1]
    before = items[-2] if items[1:] else None
    if before is None:
        return
    joined: Item | None = None
    tokens = before.tokens + last.tokens
    if last.group == "#" and before.name == "room":
        joined = Item(tokens, "ROOM", "ROOM", "room", last.values)
    elif last.sort in ("number", "object") and before.name in _THINGS and last.name != "another":
        joined = Item(tokens, "#object", "#", "object", last.values)
    elif last.group == "#" and before.sort == "what" and last.tokens != ("1",):
        items[-1] = replace(last, name="#object", sort="object")
    elif last.sort == "robot" and before.name in ("robot", "bot", "@", "player"):
        joined = replace(last, tokens=tokens, name="ROBOT")
    elif last.sort == "what":
        _fold_kinds(items)
    elif last.sort == "verdict":
        _fold_negation(items)
    if joined:
        items[-2:] = [joined]
        _join_last(items)


def _fold_kinds(items: list[Item]) -> None:
    """One kind is named in "critical injured victim"."""
    for start in range(max(len(items) - 3, 0), len(items) - 1):
        first, last = items[start], items[-1]
        is_wider = first.sort == "what" and first.values[0].endswith(f" {last.values[0]}")
        if is_wider and items[-2].name not in MINOR_WORDS | {"or", "not"}:
            items[start:] = [first]
            return


def _fold_negation(items: list[Item]) -> None:
    start = len(items) - 2
    while start > 0 and items[start].name in _BETWEEN:
        start -= 1
    word, last = items[start].name, items[-1]
    is_phrase = start > 0 and (items[start - 1].name, word) in _NEGATING_PHRASES
    start -= is_phrase
    if is_phrase or word in ("not", "non") or (word == "no" and last.name in _VERDICT_NOUNS):
        verdict = _OPPOSITE[last.values[0]]
        tokens = tuple(token for each in items[start:] for token in each.tokens)
        items[start:] = [Item(tokens, f"not {last.name}", verdict.upper(), "verdict", (verdict,))]


def with_lists(items: Sequence[Item]) -> list[Item]:
    """With one item for "2, 3 and 5", or for "B and C"."""
    return list(_joined(items))


def _joined(items: Sequence[Item]) -> Iterator[Item]:
    place = 0
    while place < len(items):
        item, place = items[place], place + 1
        while item.sort in _LISTED and (end := _next_in_list(items, place, item)):
            tokens = item.tokens + tuple(word for each in items[place:end] for word in each.tokens)
            values = item.values + items[end - 1].values
            item, place = replace(item, tokens=tokens, name=f"{item.group}s", values=values), end
        yield item


def _next_in_list(items: Sequence[Item], place: int, first: Item) -> int | None:
    """Where the list ends if one more item belongs to it."""
    end = place
    while end < len(items) and items[end].name in (",", "and", "or")[: 2 + (items[-1].name == "?")]:
        end += 1
    if end == len(items):
        return None
    following, after = items[end], items[end + 1 : end + 2]
    is_alike = following.group == first.group or (first.sort, following.sort) == ("room", "number")
    if not is_alike or "another" in (first.name, following.name) or following.name == "#large":
        return None
    if end > place and items[end - 1].name != ",":
        return end + 1
    if following.sort in ("robot", "what"):
        is_article = following.name == "a" and bool(after)
        return None if is_article or (end == place and following.sort == "what") else end + 1
    # Without "and", two numbers need more to make a list: "7, 2 more" is none.
    is_longer = first.values[1:] or _next_in_list(items, end + 1, replace(first, values=(0, 0)))
    has_verdict = any(each.sort == "verdict" for each in items) and not after
    is_plural = bool(after) and after[0].name in ("are", "both")
    return end + 1 if is_longer or is_plural or (has_verdict and end > place) else None
