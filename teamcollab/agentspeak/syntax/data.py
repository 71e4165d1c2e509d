"""Reading one term that comes as data: from the radio, a setting or a string."""

import json
from functools import partial

from teamcollab.agentspeak.errors import Place, ProgramError
from teamcollab.agentspeak.program import Key
from teamcollab.agentspeak.syntax.parser import parse
from teamcollab.agentspeak.syntax.templates import Templates
from teamcollab.agentspeak.terms import Term


def read_term(text: str, origin: str = "term") -> Term:
    """It may hold no internal action. Its strings have JSON's escapes, so any can be written.

    >>> read_term("grant(3 + 4, [b, c])")
    grant(7,[b,c])
    """

    def refuse(key: Key, place: Place) -> None:
        raise ProgramError(place, f"{key[0]} is an internal action, not a term")

    templates = Templates(origin, set(), refuse, partial(json.loads, strict=False))
    template = templates.compile(parse(text, origin, "formula"))
    return templates.constant(template, Place(origin, 1, 1))
