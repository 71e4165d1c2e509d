"""Fills in the words that a later clause shares with an earlier one."""

import re

from teamcollab.cnl.parsing.synonyms import VERDICT_WORDS
from teamcollab.cnl.parsing.tokens import Tokens

_VERBS = "take|do|check|scan|search|sense|grab|get|collect|go to|head to|taking|doing|checking"
_FIRST = re.compile(rf"(?<!\S)(?P<verb>{_VERBS}) (?P<room>room )?\d+(?!\S)")
_LATER = re.compile(
    r"(?<!\S)(?P<who>[a-hj-z]|you(?: can)?|i will|i am|i|me)"
    rf"(?: (?P<verb>{_VERBS}))? (?P<room>room )?(?P<number>\d+)(?= ,| and| [a-z] | you |$)"
)
_NAME_AND_ROOM = re.compile(r"(?<!\S)([a-hj-z]|you) room(?= \d+(?: ,| and| [a-z] |$))")
_SHARING = re.compile(r"(?<!\S)(?:[a-hj-z]|you) room \d+ .*\d")
_VERDICT = re.compile(rf"(?<!\S)(not )?({'|'.join(sorted(VERDICT_WORDS))}|bad|fine)(?= )")
_LIKEWISE = re.compile(
    r"(?:(?:so is|same (?:for|with)) (?P<after>\d+)"
    r"|(?<=[,a-z] )(?P<before>\d+)(?: is)? (?:too|also|as well|(?<=is )(?P<denied>not)))(?= ,|$)"
)
_SO_IS = re.compile(
    r"(?P<one>\d+) (?P<said>(?:is|has) (?:(?!not )[a-z]+ ){1,3}?)(?:, )?(?:and )?"
    r"so (?:is|has) (?P<other>\d+)$"
)
_ONLY_NUMBERS = r"(?: (?:\d+|,|and|but|so|is|same|for|with|too|also|as|well|not))+"
_TAKING_A_ROOM = ("take", "do", "taking", "doing", "search", "go to", "head to")


def spelled_out(tokens: Tokens) -> Tokens:
    """
    >>> " ".join(spelled_out(tuple("b take room 1 , c 2 , i will do 3".split())))
    'b take room 1 , c take room 2 , i will do room 3'
    """
    text = _SO_IS.sub(r"\g<one> and \g<other> \g<said>", _with_verdicts(" ".join(tokens)))
    text = _NAME_AND_ROOM.sub(r"\1 take room", text) if _SHARING.search(text) else text
    if not (first := _FIRST.search(text)):
        return tuple(text.split())

    def in_full(later: re.Match[str]) -> str:
        who, verb = later["who"], later["verb"] or first["verb"]
        is_alike = verb == first["verb"] or verb in _TAKING_A_ROOM
        room = later["room"] or (is_alike and first["room"]) or ""
        return f"{'i will' if who in ('i', 'me') else who} {verb} {room}{later['number']}"

    return tuple((text[: first.end()] + _LATER.sub(in_full, text[first.end() :])).split())


def _with_verdicts(text: str) -> str:
    """
    >>> _with_verdicts("7 is safe , so is 8 , 9 is not")
    '7 is safe , 8 is safe , 9 is not safe'
    """
    verdicts = list(_VERDICT.finditer(text))
    if (
        len(verdicts) != 1
        or verdicts[0][1]
        or not re.fullmatch(_ONLY_NUMBERS, text[verdicts[0].end() :])
    ):
        return text
    (verdict,) = verdicts

    def in_full(later: re.Match[str]) -> str:
        number, denial = later["after"] or later["before"], "not " if later["denied"] else ""
        return f"{number} is {denial}{verdict[2]}"

    return _LIKEWISE.sub(in_full, text)
