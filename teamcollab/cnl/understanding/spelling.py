"""Slang and plain typos, respelled. An English word is never taken for a typo."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files

from teamcollab.cnl.parsing.grammar import Grammar
from teamcollab.cnl.parsing.synonyms import REVERSALS, SYNONYMS
from teamcollab.cnl.parsing.tokens import SPELLINGS, Tokens

DOUBTFUL = "~"
"""Stands for a word that could be either of two opposites. Nothing is made of a clause with it."""

_SLANG = {
    "you": "u yall",
    "your": "ur",
    "are": "r",
    "and": "n",
    "ok": "k oki okie okey okok alrighty aight",
    "yes": "mhm mmhmm yeh yah ye yas yess yeap",
    "going to": "gonna gunna",
    "want to": "wanna",
    "have to": "gotta",
    "let me": "lemme",
    "give me": "gimme",
    "i will": "imma ima",
    "out of": "outta",
    "come on": "cmon",
    "because": "cuz coz bc cos cus",
    "probably": "prob probs prolly",
    "definitely": "def defo",
    "with": "w",
    "what": "wat wut wht",
    "people": "ppl",
    "someone": "sb somebody",
    "anyone": "anybody",
    "everyone": "everybody",
    "excuse": "scuse",
    "them": "em",
    "that is": "thats",
    "who is": "whos",
    "there is": "theres",
    "here is": "heres",
    "how is": "hows",
    "we have": "weve",
    "you have": "youve",
    "you will": "youll",
    "do not": "dnt",
    "has not": "hasnt",
    "was not": "wasnt",
    "were not": "werent",
    "could not": "couldnt",
    "would not": "wouldnt",
    "about": "abt bout",
    "thanks": "tysm tyvm thanku thnx thks",
    "no worries": "np nw",
    "you are welcome": "yw",
    "my bad": "mb",
    "good job": "gj",
    "well played": "wp",
    "what are you doing": "wyd",
    "where are you": "wya wru",
    "room": "rm rom",
    "this": "dis",
    "good": "gud gd",
    "that": "dat",
    "on my way": "otw",
    "help": "hlp",
    "ready": "rdy",
    "middle": "mid",
    "confidence": "conf",
    "weight": "wt",
    "dangerous": "dang dng",
    "2": "couple",
}
_RESPELLED = {
    typed: tuple(words.split()) for words, each in _SLANG.items() for typed in each.split()
} | SPELLINGS
_NEGATING_PREFIXES = ("un", "non", "in")
_OPPOSITES = tuple(
    frozenset(re.findall(r"\w+", f"{SYNONYMS[hard]} {SYNONYMS[soft]}"))
    for hard, soft in (("dangerous", "bad"), ("benign", "good"))
)
_DRAWN_OUT = re.compile(r"(.)\1+")
_LONGEST_WORD = 20


@cache
def english_words() -> frozenset[str]:
    lines = files(__package__).joinpath("english_words.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if line[0] != "#" for word in line.split())


class Speller:
    """`counts` has how often players use each word, which settles a tie."""

    def __init__(self, grammar: Grammar, counts: Mapping[str, int]) -> None:
        self.lexicon, self._counts = grammar.lexicon, counts
        own = set(grammar.known_words)
        self._known = own | counts.keys()
        self._targets = sorted(each for each in {*self._known, *_RESPELLED} if each[1:])
        # A scenario's own word is no slang.
        self._slang = {
            typed: words
            for typed, words in _RESPELLED.items()
            if typed not in grammar.lexicon.name_words
        }
        # "Critically injured" is said of a "critical victim".
        self._slang |= {
            f"{word}ly": (word,) for word in grammar.lexicon.name_words if f"{word}ly" not in own
        }
        self._respelled = lru_cache(maxsize=4096)(self._respell)

    def respell(self, tokens: Tokens) -> Tokens:
        titles = ("", *tokens)
        return tuple(
            word
            for before, token in zip(titles, tokens, strict=False)
            for word in ((token,) if before in ("robot", "@") else self._respelled(token))
        )

    def _respell(self, token: str) -> Tokens:
        if token in self._slang:
            return self._slang[token]
        if not token.isalpha() or not 1 < len(token) <= _LONGEST_WORD or self._is_word(token):
            return (token,)
        shortened = (_DRAWN_OUT.sub(each, token) for each in (r"\1\1", r"\1"))
        meant = [each for each in shortened if each in self._known or each in self._slang][:1]
        options = [self._slang.get(each, (each,)) for each in meant or self._nearest(token)]
        if _are_opposed(options):
            return (DOUBTFUL,)
        if options:
            return max(options, key=lambda words: self._counts.get(words[0], 0) if words else 999)
        return self._parted(token)

    def _is_word(self, token: str) -> bool:
        return token in self._known or token in english_words()

    def _nearest(self, token: str) -> list[str]:
        # Imported here so that programs which only speak the language do not pay for it.
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        slips = 1 if len(token) < 6 else 2
        close = process.extract(
            token, self._targets, scorer=OSA.distance, score_cutoff=slips, limit=None
        )
        plain = [(edits, word) for word, edits, _ in close if _is_plain_slip(token, word, edits)]
        plain = [each for each in plain if each[1][0] == token[0]] or plain
        if shuffled := [word for _, word in plain if sorted(word) == sorted(token)]:
            return shuffled
        words = [word for edits, word in plain if edits == min(plain)[0]]
        # The commonest slips keep the letters: "nto" is "not", and "helo" is not "help".
        return [word for word in words if set(word) == set(token)] or words

    def _parted(self, token: str) -> Tokens:
        """Two words with no space between them."""
        for gap in range(2, len(token) - 1):
            if token[:gap] in self._counts and token[gap:] in self._counts:
                return token[:gap], token[gap:]
        return (token,)


def _is_plain_slip(typed: str, word: str, edits: int) -> bool:
    if sorted(typed) == sorted(word):
        return True
    if edits > 1 and len(typed) < 8:
        return set(typed) == set(word)
    # Two letters from "harmful", "unharmful" is its opposite.
    if any(typed == prefix + word for prefix in _NEGATING_PREFIXES):
        return False
    if len(typed) < 4:
        return len(word) >= len(typed) > 2 and typed[0] == word[0]
    return typed[0] == word[0] or len(typed) > 4


def _are_opposed(options: list[Tokens]) -> bool:
    words = {word for each in options for word in each}
    negations = {REVERSALS.isdisjoint(each) for each in options}
    return len(negations) > 1 or all(words & group for group in _OPPOSITES)
