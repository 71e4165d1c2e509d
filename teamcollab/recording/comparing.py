"""Whether a stored line states the same facts as a replayed one, however it words them."""

from collections.abc import Sequence

from pydantic_core import from_json

from teamcollab.cnl import Language, Message
from teamcollab.cnl.english import SENTENCE_BREAK
from teamcollab.protocol import Happened, Heard, Json, Refused, Said
from teamcollab.protocol.user_input.settings import quote
from teamcollab.recording.reader import DamagedError
from teamcollab.recording.records import EventRecord, Record
from teamcollab.recording.stored_fields import ADDED, to_line


def require_same_facts(
    number: int, stored: Json, replayed: Record, format: int, language: Language
) -> None:
    """`format` is the recording's. Raises DamagedError, naming the first value that differs."""
    again = from_json(to_line(replayed))
    if isinstance(replayed, EventRecord) and isinstance(event := stored.get("event"), dict):
        match replayed.event:
            case Refused() if isinstance(event.get("message"), str):
                again["event"]["message"] = event["message"]
            case Happened() if isinstance(event.get("text"), str):
                again["event"]["text"] = event["text"]
            # On an English radio the text is no mere wording: it is what was sent.
            case Said(air=str()) | Heard(air=str()):
                text = event.get("text")
                if isinstance(text, str) and not says_otherwise(
                    text, replayed.event.messages, language
                ):
                    again["event"]["text"] = text
    lacked = {name for name, first in ADDED.items() if first > format}
    _require_same(number, "", stored, again, lacked)


def says_otherwise(text: str, messages: Sequence[Message], language: Language) -> bool:
    """True if the text is not today's wording of the messages, and reads as other ones."""
    if text == language.encode(messages):
        return False
    # By the grammar alone, so that a later model of loose words fails no recording.
    read = tuple(map(language.parse_strictly, SENTENCE_BREAK.split(text.strip())))
    return None not in read and read != tuple(messages)


def _require_same(number: int, key: str, stored: object, again: object, lacked: set[str]) -> None:
    if stored == again:
        return
    if isinstance(stored, dict) and isinstance(again, dict):
        for name in dict.fromkeys([*([] if key else ["record"]), *again, *stored]):
            # A kind of message may gain a field that older sentences leave empty.
            is_newer = name in lacked or ("kind" in again and again.get(name) in (None, []))
            if name in stored or not is_newer:
                path = f"{key}.{name}".lstrip(".")
                pair = stored.get(name, _MISSING), again.get(name, _MISSING)
                _require_same(number, path, *pair, lacked)
    elif isinstance(stored, list) and isinstance(again, list) and len(stored) == len(again):
        for index, pair in enumerate(zip(stored, again, strict=True)):
            _require_same(number, f"{key}.{index}", *pair, lacked)
    else:
        raise DamagedError(
            f"line {number}: {key[:80] or 'the record'} is {_shown(stored)}, "
            f"but the re-run gives {_shown(again)}"
        )


_MISSING = object()


def _shown(value: object) -> str:
    return "nothing" if value is _MISSING else quote(value)
