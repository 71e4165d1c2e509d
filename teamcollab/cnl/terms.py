"""A scenario's own words for the usual ones, such as "radioactive" for "dangerous"."""

import re
from collections.abc import Mapping


class Terms:
    """Replaces whole words, and keeps a capital and an article right. A `{gap}` is left alone.

    >>> Terms({"object": "crate"}).apply("Object {object} is an object.")
    'Crate {object} is a crate.'
    """

    def __init__(self, own: Mapping[str, str]) -> None:
        self.own = {usual: word for usual, word in own.items() if usual != word}
        words = "|".join(map(re.escape, sorted(self.own, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<![\w{{])(an? )?({words})(?![\w}}])", re.IGNORECASE)

    def __bool__(self) -> bool:
        return bool(self.own)

    def apply(self, text: str) -> str:
        return self._pattern.sub(self._replacement, text) if self.own else text

    def _replacement(self, found: re.Match[str]) -> str:
        before, usual = found[1] or "", found[2]
        word = self.own.get(usual.lower(), usual)
        if usual[0].isupper():
            word = word[0].upper() + word[1:]
        return before[0] + article(word)[1:] + " " + word if before else word


def article(word: str) -> str:
    """Goes by the spelling, which is right for all but a few English words."""
    return "an" if re.match(r"(?i)(?!uni|us[eu]|eu|one)[aeiou]|hour|honest", word) else "a"
