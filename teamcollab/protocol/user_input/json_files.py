"""Reading the JSON that users write, and naming what is wrong with it."""

import json
import re
from typing import Any

from teamcollab.protocol.user_input.lookalikes import CURLY_QUOTES, USE_A_POINT, lookalike
from teamcollab.protocol.user_input.settings import InputError, quote

_NEAR = 200
# Each is matched against the text round the place where reading stopped, which \0 marks.
_CAUSES = {
    r"\d,\0\d": USE_A_POINT,
    r",\s*\0[]}]|\0,\s*[]}]": "a comma has nothing after it; remove it",
    r"\0(//|/\*|#)": "JSON has no comments; remove this one",
    r"\0'": 'put text in double quotes ("), not single ones',
    r"\0(?i:true|false|null|none)\b": "write true, false and null in lower case; none is null",
    r"\0(const|let|var|export)\b": "this is JavaScript; keep only the part from { to }",
    r"[{,]\s*\0\w+\s*:": 'put the key in double quotes (")',
}
_LIBRARY_CAUSES = {
    "Expecting ','": "a comma or a closing bracket is missing, or a quote in text lacks its \\",
    "Expecting ':'": "a colon is missing",
    "Expecting property": 'a key in double quotes (") is missing',
    "Expecting value": 'a value is missing, or text lacks its double quotes (")',
    "Invalid control": "text lacks its closing quote, or holds a line break or tab: write \\n, \\t",
    "Unterminated": "text lacks its closing quote",
    "Invalid \\": "write a backslash in text as \\\\",
    "Extra data": "more follows the last bracket; remove it",
}


def parse_json(content: bytes | str, source: str) -> Any:
    """The value, or an InputError with `source`, the line and the cause. Limit the size first.

    >>> parse_json('{"min": 0,5}', "age.json")
    Traceback (most recent call last):
    teamcollab.protocol.user_input.settings.InputError: age.json, line 1: not JSON: write \
decimals with a point, not a comma (at '5}')
    """
    try:
        return json.loads(content.removeprefix("\ufeff") if isinstance(content, str) else content)
    except json.JSONDecodeError as error:
        raise InputError(f"{source}, line {error.lineno}: not JSON: {json_cause(error)}") from None
    except UnicodeError:
        raise InputError(f"{source}: save it as UTF-8 text") from None
    except RecursionError:
        raise InputError(f"{source}: nested too many levels deep; flatten it") from None
    except ValueError:
        raise InputError(f"{source}: has a number of thousands of digits; shorten it") from None


def json_cause(error: json.JSONDecodeError) -> str:
    """Why reading stopped, and what to do about it."""
    text, at = error.doc, error.pos
    if not text[at:].strip():
        return "it stops before its closing bracket" if text.strip() else "it is empty"
    before, after = text[max(at - _NEAR, 0) : at], text[at : at + _NEAR]
    if cause := lookalike(after[:3] if after[0] in "`~" else after[0]):
        return cause
    # Text that a curly quote was meant to close runs on, to the next quote or the line's end.
    if closing := re.search(rf'([{CURLY_QUOTES}])\s*([,:\]}}][^"\n]*"?)?$', before):
        return str(lookalike(closing[1]))
    if "\n```" in text:
        return "remove the code fence (```) and the words round it"
    causes = [cause for sign, cause in _CAUSES.items() if re.search(sign, f"{before}\0{after}")]
    causes += [cause for sign, cause in _LIBRARY_CAUSES.items() if error.msg.startswith(sign)]
    place = after.partition("\n")[0].strip()[:20]
    return (causes or [error.msg])[0] + (f" (at {quote(place)})" if place else "")
