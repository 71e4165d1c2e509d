"""What a word that the grammar does not know may have been meant to be."""

from functools import lru_cache

from teamcollab.cnl.parsing.grammar import Grammar
from teamcollab.cnl.parsing.tokens import SPELLINGS, Tokens

_NEGATED = ("not", "dont", "cant", "isnt", "wont", "never", "cannot")
_NEGATING_PREFIXES = ("un", "non")


def restore_negations(grammar: Grammar, tokens: Tokens) -> Tokens:
    """Respell whatever looks like a mistyped "not", so that it cannot be passed over as noise."""
    words: list[str] = []
    for token in tokens:
        alike = tuple(word for word in _NEGATED if word[0] == token[0])
        meant = _closest(token, alike, slips=1) if _is_unknown(grammar, token) else []
        words += SPELLINGS.get(meant[0], meant[:1]) if meant else [token]
    return tuple(words)


@lru_cache(maxsize=1024)
def corrections(grammar: Grammar, token: str) -> tuple[str, ...]:
    """The grammar's words that are nearest to an unknown one, or that it abbreviates."""
    if not _is_unknown(grammar, token):
        return ()
    words = tuple(word for word in grammar.known_words if len(word) > 1)
    if token.startswith(_NEGATING_PREFIXES):
        # Two letters from "harmful", "unharmful" is its opposite.
        words = tuple(word for word in words if word.startswith(_NEGATING_PREFIXES))
    longer = [word for word in words if len(token) > 2 and word.startswith(token)]
    return tuple(dict.fromkeys(_closest(token, words, slips=1 if len(token) < 6 else 2) + longer))


def _is_unknown(grammar: Grammar, token: str) -> bool:
    known = token in grammar.known_words or token in grammar.lexicon.minor_words
    return token.isalpha() and len(token) > 1 and not known


def _closest(token: str, words: tuple[str, ...], slips: int) -> list[str]:
    # Imported here so that programs which only speak the language do not pay for it.
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    close = process.extract(token, words, scorer=OSA.distance, score_cutoff=slips, limit=6)
    return [word for word, edits, _ in close if edits == close[0][1]]
