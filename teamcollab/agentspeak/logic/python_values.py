"""Terms as Python's values, and back."""

import re
from numbers import Real
from typing import Any

from teamcollab.agentspeak import limits
from teamcollab.agentspeak.errors import Overrun
from teamcollab.agentspeak.terms import FALSE, TRUE, Structure, Term, number

_ATOM = re.compile(r"[a-z]\w*")


def to_python(term: Term) -> Any:
    """An atom becomes its name, and `true` and `false` Python's. Structures stay as they are."""
    if type(term) is Structure and not term.args:
        return {"true": True, "false": False}.get(term.name, term.name)
    return tuple(map(to_python, term)) if type(term) is tuple else term


def from_python(value: object) -> Term:
    """Text that could be an atom becomes one.

    >>> from_python([1.0, "box", "A box", True])
    (1, box, 'A box', true)
    """
    if isinstance(value, bool):
        return TRUE if value else FALSE
    if isinstance(value, int | float | Real):
        return number(float(value))
    if isinstance(value, str):
        if len(value) > limits.STRING_CHARACTERS:
            raise Overrun(f"a string may have at most {limits.STRING_CHARACTERS:,} characters")
        return Structure(value) if _ATOM.fullmatch(value) else value
    if isinstance(value, tuple | list):
        return tuple([from_python(item) for item in value])
    if isinstance(value, Structure):
        return value
    raise TypeError(f"a {type(value).__name__} cannot be a term")
