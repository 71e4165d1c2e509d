"""Ids as links carry them: the many spellings of one id, and what is no id at all."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from urllib.parse import unquote

_DECODINGS = 3
_WHOLE_NUMBER = re.compile(r"\+?0*([0-9]+?)(?:\.0+)?")
_GUID = re.compile(r"\{([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\}")
# A second `?` where `&` was meant, the id's mail address, or the end of a sentence.
_PROLIFIC_ID_AND_MORE = re.compile(r"(?i)([0-9a-f]{24})(?:\?.*|@email\.prolific\.\w+|[.,;]+)")
# As in {{%PID%}}, ${e://Field/id}, [uid], <id>, %SURVEY_CODE%, $id, :id, *|UID|* and __ID__.
_TEMPLATE = re.compile(r".*[{}<>].*|.*\[.*\].*|[$%:].*|.*%|[#@*|~!^(].*[#@*|~!^)]|__.*__")
# What a program writes for a missing value, or a person for one to come. Letters and digits only.
_STAND_IN = re.compile(
    r"|null|undefined|none|nan?|x{3,12}|.*notavailable|(?:your|insert|enter)*"
    r"(?:prolific|mturk|sona)?(?:participant|worker|subject|user|respondent|survey|study|session"
    r"|assignment|hit)?(?:p?id|code)(?:here)?"
)


def tidy(text: str) -> str:
    """Without what copying, encoding and keyboards add. This is the form that is stored.

    >>> tidy(" Ann%2540Lab/ ")
    'Ann@Lab'
    """
    for _ in range(_DECODINGS):
        if "\ufffd" not in (decoded := unquote(text)):
            text = decoded
    shown = (each for each in text if unicodedata.category(each) != "Cf")
    text = " ".join(unicodedata.normalize("NFKC", "".join(shown)).split()).rstrip("/ ")
    return core[1] if (core := _PROLIFIC_ID_AND_MORE.fullmatch(text)) else text


def spelling(text: str) -> str:
    """Equal for all spellings of one id.

    >>> {spelling(each) for each in ("7", "007", "7.0", " %37")}
    {'7'}
    """
    folded = unicodedata.normalize("NFKC", tidy(text).casefold())
    core = _WHOLE_NUMBER.fullmatch(folded) or _GUID.fullmatch(folded)
    return core[1] if core else folded


def is_placeholder(text: str, name: str = "") -> bool:
    """Whether nobody has filled this value in. `name` is its parameter's."""
    letters = _letters(text)
    return bool(
        _TEMPLATE.fullmatch(spelling(text))
        or _STAND_IN.fullmatch(letters)
        or letters == _letters(name)
    )


def filled_in(query: Mapping[str, str], names: Iterable[str]) -> dict[str, str]:
    """The values that a link's query has for these names.

    >>> filled_in({"pid": "Ann ", "wave": "{{wave}}"}, ["PID", "wave"])
    {'PID': 'Ann'}
    """
    # A link that was copied out of HTML has `&amp;` between its parameters.
    values = {
        spelling(name).removeprefix("amp;"): tidy(value)
        for name, value in query.items()
        if not is_placeholder(value, name)
    }
    return {name: values[spelling(name)] for name in names if spelling(name) in values}


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, spelling(text)))
