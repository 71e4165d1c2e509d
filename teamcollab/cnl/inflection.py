"""The English forms of a scenario's names. They go by spelling, with the common exceptions."""

import re

from teamcollab.cnl.terms import article

_PLURALS = {
    "person": "people",
    "child": "children",
    "man": "men",
    "woman": "women",
    "mouse": "mice",
    "shelf": "shelves",
    "leaf": "leaves",
}
_UNCOUNTED = (
    "rubble debris water smoke gas oil fuel sand snow ice mud waste rubbish trash garbage litter "
    "food wood timber coal ore gold gravel equipment medicine cargo luggage furniture mail grain"
)
_IRREGULAR = (
    "break broke broken, bring brought, build built, burn burnt, catch caught, dig dug, "
    "draw drew drawn, drive drove driven, eat ate eaten, feed fed, fight fought, find found, "
    "freeze froze frozen, get got, give gave given, hide hid hidden, hold held, lead led, "
    "light lit, make made, send sent, shoot shot, sweep swept, take took taken, tear tore torn, "
    "throw threw thrown, wake woke woken, cut cut, put put, set set, shut shut, split split"
)
_PASTS = {verb: pasts for verb, *pasts in map(str.split, _IRREGULAR.split(", "))}
_AFTER_THE_NOUN = re.compile(r" (?:of|with|in|on|for) .*| \w?\d*$")


def noun_of(name: str) -> str:
    """The word that a name is built on: "box" of "red box of tools"."""
    return _AFTER_THE_NOUN.sub("", name).rpartition(" ")[2]


def is_plural(name: str) -> bool:
    noun = noun_of(name)
    looks_so = re.search(r"[^siu']s$", noun) and noun not in ("gas", "canvas", "lens", "atlas")
    return bool(looks_so) or noun in _PLURALS.values()


def indefinite(name: str) -> str:
    """
    >>> [indefinite(name) for name in ("rock", "old tree", "stones", "rubble", "bag of tools")]
    ['a rock', 'an old tree', 'stones', 'rubble', 'a bag of tools']
    """
    bare = is_plural(name) or noun_of(name) in _UNCOUNTED.split()
    return name if bare else f"{article(name)} {name}"


def other_number(noun: str) -> str:
    """The plural of a singular, and the singular of a plural."""
    if is_plural(noun):
        singulars = {many: one for one, many in _PLURALS.items()}
        regular = re.sub(r"(?<=ss|ch|sh|.x)es$|s$", "", re.sub("ies$", "y", noun))
        return singulars.get(noun, regular)
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return _PLURALS.get(noun) or noun + ("es" if re.search("([sxz]|[cs]h)$", noun) else "s")


def place(name: str, room: str = "room") -> str:
    """A room's name as it stands in a sentence.

    >>> [place(name) for name in ("kitchen", "ward b", "a1", "anna's office", "the attic")]
    ['the kitchen', 'ward b', 'room a1', "anna's office", 'the attic']
    """
    if re.fullmatch(r"\w\d*", name):
        return f"{room} {name}"
    is_proper = re.search(r"^(the|room) |^\w+'s | \w?\d*$", name)
    return name if is_proper else f"the {name}"


def with_ending(verb: str, ending: str) -> list[str]:
    """The ways that someone may spell a verb with "ing" or "ed". Not all of them are right.

    >>> with_ending("put out", "ing")
    ['puting out', 'putting out']
    """
    first, space, rest = verb.partition(" ")
    stems = [first.removesuffix("e"), first, first + first[-1]]
    if ending == "ed" and first.endswith("y"):
        stems.append(f"{first[:-1]}i")
    words = [stem + ending for stem in stems] + (_PASTS.get(first, []) if ending == "ed" else [])
    return [word + space + rest for word in dict.fromkeys(words)]


def capitalised(text: str) -> str:
    """A letter stays small if its capital would not lead back to it."""
    capital = text[:1].upper()
    return capital + text[1:] if capital.lower() == text[:1] else text
