"""What the model may never conclude, however likely it finds it."""

from collections.abc import Callable, Iterator, Sequence

from teamcollab.cnl.declaration import Kind
from teamcollab.cnl.parsing.synonyms import MINOR_WORDS, REVERSALS, VERDICT_WORDS
from teamcollab.cnl.understanding.features import words_of
from teamcollab.cnl.understanding.items import Item

# With one of these, a clause may mean the opposite of what its other words say.
_HEDGES = (
    "if unless whether doubt doubtful unlikely hardly barely except thought wish hope pretend"
    " kidding joking jk lied lying false neither nor almost nearly instead without unable"
)
_UNDERMINING = frozenset(_HEDGES.split())
_UNTELLING = MINOR_WORDS - {","}
# Before these, a first "no" bears on nothing: "no dont take that".
_AFTER_A_FILLER = frozenset({",", "do", "i", "it", "that", "this", "THIS ONE", "we", "you", "let"})
ANY_TURN = "any turn"
"""Marks a frame that is negative in itself, as "I no longer need help" is."""
_AUXILIARIES = ("can", "will", "did")
_NEGATING_PREFIXES = ("un", "non")
_HARMLESS_SIGNS = frozenset(",?@%/*")
_FIELDS = {
    "number": ("object", "room", "count", "weight", "total", "confidence", "percent"),
    "object": ("object",),
    "room": ("room",),
    "percent": ("confidence", "percent"),
    "robot": ("to", "carrier", "helpers", "source", "robot"),
    "what": ("what",),
    "verb": ("verb",),
    "pointer": ("object",),
}
_PEOPLE = frozenset({"guys", "guy", "more", "others", "players", "extra", "hands", "friends"})
_LISTED = ("object", "room", "what", "to", "helpers")
_PERCENTAGES = ("confidence", "percent")


def is_unreadable(items: Sequence[Item]) -> bool:
    """A bare number says nothing, and a sign such as "!=" may be a "not"."""
    if all(each.group in ("#", "%", ",", "?", "do", "not") for each in items):
        return True
    if "do not ," in " ".join(each.name for each in items):
        return True
    signs = (each.name for each in items if each.sort == "word" and not each.name.isalpha())
    return not _HARMLESS_SIGNS.issuperset(signs)


def may_break(items: Sequence[Item], place: int) -> bool:
    """A "not" is never parted from what it bears on, nor a verdict from its confidence."""
    if items[place].name == "#large" and items[place - 1].sort == "verdict":
        return any(each.sort == "verdict" for each in items[place + 1 : place + 3])
    return items[place - 1].name not in ("not", "never") or items[place].name in (",", "i", "sorry")


def may_pass_over(items: Sequence[Item]) -> bool:
    """Whether a suggestion may leave this clause out, as small talk."""
    return not (any(turns(items)) or any(each.sort == "verdict" for each in items))


def turns(items: Sequence[Item]) -> Iterator[str]:
    """Each word that may turn a clause round, with the word that it bears on.

    A frame is considered only if it is a usual one for each of these.
    """
    for place, item in enumerate(items):
        if item.name == "no" and not place and items[1:] and items[1].name in _AFTER_A_FILLER:
            continue
        if item.name in REVERSALS:
            rest = (each for each in items[place + 1 :] if each.name not in _UNTELLING)
            before = items[place - 1].name if place and item.name == "not" else ""
            verb = before if before in _AUXILIARIES else ""
            yield f"{verb} {item.name}>{next((each.group for each in rest), '$')}"
        elif item.name in _UNDERMINING or _may_be_negated(item):
            yield item.name


def _may_be_negated(item: Item) -> bool:
    return item.sort == "word" and item.name.startswith(_NEGATING_PREFIXES)


def verdict_words(items: Sequence[Item]) -> set[str]:
    """A verdict is passed over only by a frame that often has one, as a question does."""
    verdicts = (each for each in items if each.sort == "verdict")
    is_turned = any(turns(items))
    return {f"has {each.group} {each.tokens[-1] in VERDICT_WORDS} {is_turned}" for each in verdicts}


def verdict_of(items: Sequence[Item]) -> str | None:
    """The clause's one verdict, where nothing in it could reverse that."""
    verdicts = {each.values[0] for each in items if each.sort == "verdict"}
    is_order = items[0].name in ("clear", "clean")
    return verdicts.pop() if len(verdicts) == 1 and not (is_order or any(turns(items))) else None


def fields_for(items: Sequence[Item], place: int, kind: Kind) -> list[str]:
    """Those that an item may fill. "2 guys" is never object 2, nor "weighs 3" a percentage."""
    item = items[place]
    fields: Sequence[str] = _FIELDS.get(item.sort, ())
    if item.sort == "number":
        before = items[place - 1].name if place else ""
        after = items[place + 1] if place + 1 < len(items) else item
        if after.group == "<moment>" or after.name in ("minutes", "seconds", "mins", "secs"):
            fields = ()
        elif after.group == "<robot>" or after.name in _PEOPLE or item.name == "another":
            fields = ("count", "weight", "total")
        elif before in ("weighs", "weighing", "weight") and after.name not in ("?", "is"):
            fields = ("weight",)
        elif item.name != "#large":
            fields = [each for each in fields if each not in _PERCENTAGES]
        else:
            fields = ("object", *_PERCENTAGES)
    if item.values[1:]:
        fields = [each for each in fields if each in _LISTED]
    return [each for each in fields if each in kind.fillers]


def strangeness(items: Sequence[Item], seen: frozenset[str], is_word: Callable[[str], bool]) -> int:
    """How many of its telling words no example of a frame has. Gibberish counts twice.

    It is past any limit where those outnumber the words that tell for the frame.
    """
    count = strange = familiar = 0
    for item in items:
        if item.name in MINOR_WORDS or item.name == "?":
            continue
        if item.name in seen or not seen.isdisjoint(words_of(item)):
            familiar += item.group not in ("#", "ROBOT")
        else:
            strange += 1
            count += 1 if item.sort != "word" or is_word(item.name) else 2
    return count if strange <= familiar else len(items) * 2 + count
