"""What redaction leaves of words. The rules and the state hash may depend on nothing more."""

_BLOCK = "█"


def blank(text: str) -> str:
    """The length stays, and so does text that is only spaces, as the radio refuses by both."""
    return text if text.isspace() else _BLOCK * len(text)


def is_blanked(text: str) -> bool:
    return not text.strip(_BLOCK)


def without_terms(english: str) -> str:
    """Canonical sentences hold none of their speaker's own words, but for a `Note`'s term.

    >>> without_terms("I believe `ann`. I believe `bo`")
    'I believe `███`. I believe `██`'
    """
    if "`" not in english:
        return english
    parts = english.split("`")
    parts[1::2] = map(blank, parts[1::2])
    return "`".join(parts)
