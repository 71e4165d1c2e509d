"""What a word processor, a web page or a chat window puts into text that is copied from it."""

import re
import unicodedata

CURLY_QUOTES = "\u2018\u2019\u201a\u201c\u201d\u201e\xab\xbb"
ODD_SPACES = "\xa0\u2002\u2003\u2007\u2009\u200b\u202f\u2060\u3000\ufeff"
DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"
USE_A_POINT = "write decimals with a point, not a comma"


def lookalike(text: str) -> str | None:
    """The first thing in `text` that only looks like what a file needs, and what to do about it.

    Ask only about text that was refused: in prose, all of these are right.

    >>> lookalike("\\xa0\\xa0robots: 3")
    'there is a no-break space (U+00A0); type an ordinary space in its place'
    """
    if text.lstrip().startswith(("```", "~~~")):
        return f"this is a code fence; remove the {text.lstrip()[:3]} lines"
    found = re.search(f"[{CURLY_QUOTES}{ODD_SPACES}{DASHES}]", text)
    if found is None:
        return None
    character = found[0]
    if character in CURLY_QUOTES:
        return f'there are curly quotes ({character}); type straight ones (") in their place'
    if character in DASHES:
        return f"there is a dash ({character}); type a hyphen (-) in its place"
    name = unicodedata.name(character).lower()
    is_unseen = unicodedata.category(character) == "Cf"
    remedy = "delete it" if is_unseen else "type an ordinary space in its place"
    return f"there is {'an' if name[0] in 'ei' else 'a'} {name} (U+{ord(character):04X}); {remedy}"
