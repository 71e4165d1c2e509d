"""Looking a sentence up, with a scenario's or a study's own terms and sentences in force."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StringConstraints
from ruamel.yaml import YAML

from teamcollab.cnl.dialect import usual_labels
from teamcollab.cnl.terms import Terms
from teamcollab.protocol.user_input.settings import InputError, fold_keys, quote
from teamcollab.protocol.user_input.spelling import meant

MAX_OVERRIDES = 2000
MAX_SENTENCE_CHARACTERS = 2000
LABELS = "message_button"
"""The group of the composer's buttons. It has no file, as each kind of message declares its own."""

_FOLDER = Path(__file__).parent
_GAP = re.compile(r"\{(\w+)\}")
_TERM = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+){0,3}")


def _folded(value: Any) -> Any:
    return fold_keys(value) if isinstance(value, dict) else {} if value is None else value


Overrides = Annotated[
    dict[
        Annotated[str, Field(max_length=100)],
        Annotated[
            str, StringConstraints(strip_whitespace=True, max_length=MAX_SENTENCE_CHARACTERS)
        ],
    ],
    Field(max_length=MAX_OVERRIDES),
    BeforeValidator(_folded),
]


@cache
def _read(group: str) -> dict[str, Any]:
    if group == LABELS:
        return usual_labels()
    path = _FOLDER / f"{group}.yaml"
    return dict(YAML(typ="safe").load(path)) if path.is_file() else {}


def usual_terms() -> dict[str, str | None]:
    """Each term, with the term that it is the plural of, if any."""
    return _read("terms")


def usual_sentences(group: str | None = None) -> dict[str, str]:
    """A key's first part is its group, which names its file."""
    files = {path.stem for path in _FOLDER.glob("*.yaml")}
    groups = [group] if group else sorted(files - {"terms"} | {LABELS})
    return {f"{name}.{key}": text for name in groups for key, text in _read(name).items()}


class Words:
    """
    >>> Words({"object": "urn"}).say("refusal.unknown_object", object=7)
    'There is no urn 7.'
    """

    def __init__(self, overrides: Mapping[str, str] | None = None) -> None:
        given = dict(overrides or {})
        self._sentences = {key: text for key, text in given.items() if "." in key}
        terms = {key: text for key, text in given.items() if "." not in key}
        for plural, singular in usual_terms().items() if terms else ():
            if singular in terms:
                terms.setdefault(plural, _plural(terms[singular]))
        self.terms = Terms(terms)

    def template(self, key: str) -> str:
        """The sentence with its gaps unfilled. Raises KeyError if there is none."""
        group, _, rest = key.partition(".")
        text: str = self._sentences[key] if key in self._sentences else _read(group)[rest]
        return self.terms.apply(text)

    def say(self, key: str, /, **values: object) -> str:
        """For a `count` of 1, it takes `KEY_one` where there is one."""
        group, _, rest = key.partition(".")
        key += "_one" if values.get("count") == 1 and f"{rest}_one" in _read(group) else ""
        return _GAP.sub(lambda gap: str(values.get(gap[1], gap[0])), self.template(key))

    def changed(self) -> dict[str, str]:
        """Every sentence that is not the usual one. A page needs nothing more."""
        if not self.terms:
            return dict(self._sentences)
        usual = usual_sentences()
        now = {key: self.template(key) for key in usual | self._sentences}
        return {key: text for key, text in now.items() if text != usual.get(key)}


def check_overrides(overrides: Mapping[str, str], further: Mapping[str, str]) -> None:
    """Refuse an unknown key or gap. `further` has the task's own sentences."""
    changes = {key: text for key, text in overrides.items() if further.get(key) != text}
    # Reading the whole catalogue is slow, and most scenarios change no sentence.
    usual = usual_sentences() if any(key not in usual_terms() for key in changes) else {}
    known = usual | dict(further)
    for key, text in changes.items():
        if key in usual_terms():
            if len(text) > 40 or not _TERM.fullmatch(text):
                raise InputError(
                    f"words.{key}: use one to four words of letters, not {quote(text)}"
                )
            continue
        if key not in known:
            close = meant(key, [*usual_terms(), *known])
            hint = f"did you mean '{close}'?" if close else "`teamcollab scenario words` lists them"
            raise InputError(f"words: no term or sentence is called {quote(key)}; {hint}")
        gaps = {*_GAP.findall(known[key]), *_GAP.findall(usual.get(key, ""))}
        for gap in _GAP.findall(text):
            if gap not in gaps:
                offered = ", ".join(f"{{{each}}}" for each in sorted(gaps)) or "none"
                raise InputError(f"words.{key}: there is no gap {{{gap}}}; it has {offered}")


def _plural(noun: str) -> str:
    if re.search(r"[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "z", "ch", "sh")) else f"{noun}s"
