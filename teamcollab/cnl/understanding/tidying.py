"""Takes out what says nothing: faces, fillers, and the words that only open or close a clause."""

import re
import unicodedata

from teamcollab.cnl.parsing.tokens import Tokens
from teamcollab.cnl.understanding.spelling import DOUBTFUL

_FACE = re.compile(r"(?<!\S)(?:[:;=][-']?[()DPpO/|]+|<3|\^_?\^|-_-|[oO]7)(?![\w(])")
_FACE_AT_END = re.compile(r"(?<=[A-Za-z!?.])[:;]-?[()DP]+$")
_SMILEY = "So"
_JOINERS = "\ufe0f\u200d"
_SAID = {"\U0001f44d": " yes ", "\U0001f44c": " yes "}
# These may carry a verdict or a "not", so they stay, and stop the clause from being read.
_TELLING = "\u274c\u26d4\U0001f6ab\U0001f44e"
_FILLER = re.compile(
    r"u+[mh]+|e+r+m*|h+m+|m{2,}|a+h+|o+h+|ugh+|argh+|(?:a?h[ae]){2,}h?|lo+l+|lmf?ao|rofl|xd|omg"
    r"|btw|tho|though|tbh|imo|imho|fyi|ngl|rn|atm|dude|bro|bruh|mate|buddy|kinda|sorta|basically"
    r"|literally|honestly|actually|anyway|anyways|apparently|obviously|damn|wow|phew|yikes|oof"
    r"|wtf|ffs|smh|oi|hon|honey|sweetie|dear|lads|sir|perhaps"
)
_FILLERS = re.compile(
    r"(?<!\S)(?:by way|you know ,|real quick|heads up|just so you know|for what it is worth"
    r"|to be honest|if you want to|if (?:anyone|you) (?:needs? me|cares)|for now|or no(?= \?|$)"
    r"|if that is (?:ok|alright)|if you do not mind|i am afraid"
    r"|(?:(?<=safe )|(?<=bad )|(?<=ous )|(?<=ign )|(?<=one ))(?:, )?i do not know$"
    r"|if you (?:can|want|could)(?= ,| \?|$)|when you (?:can|get a chance))(?!\S)"
)
# In "no 3 is safe", the first word may be "number" or a filler. It never bears on the verdict.
_NUMBER_SIGN = re.compile(r"^no(?= \d+ (?:is|looks|weighs) )|\bno \.(?= \d)")
# An apostrophe left out: "12s in room 3", "this ones safe".
_SHORT_IS = re.compile(r"(?<=\d) s(?= (?!ago|left))|(?<=this one)s(?= )|(?<=that one)s(?= )")
# "At - 3, 4" may hold a minus sign, and "all but 3" says nothing of 3.
_UNREADABLE = re.compile(
    r"\bat\b.* - \d|\b(?:all|everything|any|anything|none) (?:but|other than) \d"
)
_OPENING = ", and but so then also plus well ok alright hey yo like meanwhile"
_OPENERS = frozenset(_OPENING.split())
_CLOSERS = frozenset([",", "and", "but", "so", "then", "guys", "folks", "team", "everyone"])
# After these, such a word belongs to the clause: "I think so", "2 guys".
_NEEDS_MORE = frozenset({"is", "think", "need", "more", "of", "2", "3", "4"})


def without_faces(text: str) -> str:
    """
    >>> without_faces("ty :) 7 is safe \N{GRINNING FACE}").split()
    ['ty', '7', 'is', 'safe']
    """
    if said := _SAID.get(text.strip()[:1]) if len(text.strip()) < 3 else None:
        return said
    text = _FACE_AT_END.sub("", _FACE.sub(" ", text))
    return text if text.isascii() else "".join(map(_unless_picture, text))


def _unless_picture(character: str) -> str:
    is_picture = unicodedata.category(character) in (_SMILEY, "Sk") or character in _JOINERS
    return " " if is_picture and character not in f"{_TELLING}`\u00b4" else character


def without_fillers(tokens: Tokens) -> Tokens:
    """Stops within a sentence become commas, as in "hmm...7 is safe"."""
    kept: list[str] = []
    text = _SHORT_IS.sub(" is", _NUMBER_SIGN.sub("number", " ".join(tokens)))
    if _UNREADABLE.search(text):
        return (DOUBTFUL,)
    for token in _FILLERS.sub("", text).split():
        word = "," if token in (".", ";", "-") else token
        if not _FILLER.fullmatch(word) and (word != "," or kept[-1:] not in ([], [","])):
            kept.append(word)
    return tuple(kept)


def core(tokens: Tokens) -> slice:
    """The part of a clause that is left without "ok so" and the like.

    >>> core(("ok", "so", "7", "is", "safe", ","))
    slice(2, 5, None)
    """
    start, end = 0, len(tokens)
    while start < end - 1 and tokens[end - 1] in _CLOSERS and tokens[end - 2] not in _NEEDS_MORE:
        end -= 1
    while start < end - 1 and tokens[start] in _OPENERS and not _is_bare(tokens[start + 1 : end]):
        if tokens[start] == "well" and tokens[start + 1] in ("done", "played", "spotted"):
            break
        start += 1
    return slice(start, end)


def _is_bare(rest: Tokens) -> bool:
    """In "ok B" and "hey there", the opener is the message."""
    words = [
        each for each in rest if each not in (",", "?", "@", "robot", "there", "all", *_CLOSERS)
    ]
    return not words or (len(words) == 1 and len(words[0]) == 1 and words[0].isalpha())
