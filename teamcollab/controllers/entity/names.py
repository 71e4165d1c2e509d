"""A scenario's names as an agent language writes them."""

import re
from collections.abc import Iterable


def atom(name: str) -> str:
    """
    >>> atom("Critical victim")
    'critical_victim'
    """
    return re.sub(r"\W+", "_", name.lower())


def meant_by(given: object, names: Iterable[str]) -> str | None:
    """The name that an atom or a string stands for."""
    return next((name for name in names if given in (name, atom(name))), None)
