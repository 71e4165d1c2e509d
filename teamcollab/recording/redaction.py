"""A copy of a recording without the words that players typed. What they meant stays."""

import json
import re
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from teamcollab.protocol import InputError, Json
from teamcollab.protocol.acts import act_in
from teamcollab.recording.reader import Line, checked_record, read_lines
from teamcollab.recording.replay import Replay
from teamcollab.recording.stored_fields import as_one_line
from teamcollab.world.radio.blanks import blank, without_terms
from teamcollab.world.radio.speech import interpret

_WORD = re.compile(r"\w{3,}")


def redact(
    source: str | Path,
    target: str | Path,
    robots: Collection[str] | None = None,
    *,
    withdrawn: bool = False,
) -> int:
    """Write the copy, which still verifies, and return the number of utterances blanked.

    `robots` limits it to what those robots said. `withdrawn` marks them so in the header, since
    someone who typed nothing leaves no other sign. The recording is never in memory as a whole.
    """
    source, target = Path(source), Path(target)
    _, header = next(_sound_lines(source))
    is_first_format = header["format"] == 1

    def new_redactor() -> Redactor:
        return Redactor(robots, _sound_lines(source) if is_first_format else ())

    redactor = new_redactor()
    lines = _redacted(source, redactor)
    if is_first_format and _loses_its_hashes(source, new_redactor):
        lines = _rehashed(lines)
    _write(target, _marked(lines, robots) if withdrawn else lines)
    return redactor.blanked


def withdrawn_in(header: Json) -> set[str]:
    marked = header.get("withdrawn")
    return {str(robot) for robot in marked} if isinstance(marked, list) else set()


class Redactor:
    """Changes sound lines in place, in their order. Words that are a canonical sentence stay.

    Format 1's actions do not say which those are, so for that it needs the `whole` recording.
    """

    def __init__(self, robots: Collection[str] | None, whole: Iterable[Line] = ()) -> None:
        self.blanked = 0
        self._robots = robots
        self._words: set[str] = set()
        self._speakers: set[str] = set()
        self._was_heard = self._has_terms = False
        self._errors: list[str] = []
        events = (data["event"] for _, data in whole if data.get("record") == "event")
        said = (event for event in events if event["type"] == "said")
        self._was_sentence = {event["text"]: bool(event["messages"]) for event in said}
        self._left_of: dict[str, str] = {}
        """What is left of each text. An action and its events must agree."""

    def take(self, data: Json) -> None:
        match data:
            case {"action": {"type": "say"}, "robot": robot} if self._is_meant(robot):
                self._take_action(data, robot)
            case {"event": {"type": "said"} as event, "to": [robot]} if self._is_meant(robot):
                self._take_speech(event)
            case {"event": {"type": "heard", "from": robot} as event} if self._is_meant(robot):
                self._was_heard |= self._take_speech(event)
            case {"event": {"action": "say"} as event, "to": [robot]} if self._is_meant(robot):
                self._blank(event, "typed")
                self._take_reason(event)
            case {"record": "note"} if act_in(data["kind"], data["data"]):
                pass
            # It may quote what its controller was shown, in any words.
            case {"record": "note", "robot": robot} if self._was_heard or robot in self._speakers:
                data["data"] = {}
            case {"record": "error"}:
                data["message"] = _WORD.sub(self._unless_typed, data["message"])
                self._errors.append(data["message"])
            case {"record": "result", "result": {"errors": errors}}:
                for error, message in zip(errors, self._errors, strict=False):
                    error["message"] = message

    def _is_meant(self, robot: str) -> bool:
        return self._robots is None or robot in self._robots

    def _take_action(self, data: Json, robot: str) -> None:
        action, meaning = data["action"], data.get("meaning")
        before = dict(action)
        if meaning:
            sentence = meaning["english"]
        else:
            sentence = self._as_sentence(action["text"]) if data["record"] == "action" else None
        for text in filter(None, (action["text"], action.get("typed"))):
            self._left_of.setdefault(text, without_terms(text) if text == sentence else blank(text))
        self._blank(action, "text", "typed")
        if meaning:
            _blank_terms(meaning, "english")
        self._has_terms |= "`" in before["text"]
        self._take_reason(data)
        if action != before:
            self.blanked += 1
            self._speakers.add(robot)
            words = before.get("typed") or before["text"]
            self._words.update(_WORD.findall(words.casefold()))

    def _take_speech(self, event: Json) -> bool:
        """Whether anything had to go."""
        before = dict(event)
        self._blank(event, "typed")
        if event["messages"]:
            _blank_terms(event, "text")
        else:
            self._blank(event, "text")
        return event != before

    def _take_reason(self, refusal: Json) -> None:
        """A radio that has no code for a term says which."""
        if self._has_terms and refusal.get("code") == "no_code":
            refusal["message"] = blank(refusal["message"])

    def _as_sentence(self, text: str) -> str | None:
        """For an action of format 1. Only words that were never sent are parsed."""
        was_sentence = self._was_sentence.get(text)
        return interpret(text).english if was_sentence is None else text if was_sentence else None

    def _blank(self, data: Json, *keys: str) -> None:
        for key in keys:
            if text := data.get(key):
                data[key] = self._left_of.get(text) or blank(text)

    def _unless_typed(self, word: re.Match[str]) -> str:
        return blank(word[0]) if word[0].casefold() in self._words else word[0]


def _blank_terms(data: Json, key: str) -> None:
    data[key] = without_terms(data[key])
    for message in data["messages"]:
        if "term" in message:
            message["term"] = blank(message["term"])


def _sound_lines(source: Path) -> Iterator[Line]:
    for line in read_lines(source):
        checked_record(*line)
        yield line


def _redacted(source: Path, redactor: Redactor) -> Iterator[Line]:
    for line in _sound_lines(source):
        redactor.take(line[1])
        yield line


def _loses_its_hashes(source: Path, new_redactor: Callable[[], Redactor]) -> bool:
    """Format 1 hashed sentences as typed. A file that did not verify must not come to do so."""
    trial = new_redactor()
    deque(_redacted(source, trial), maxlen=0)
    return (
        trial.blanked > 0
        and not _verifies(_redacted(source, new_redactor()))
        and _verifies(read_lines(source))
    )


def _verifies(lines: Iterator[Line]) -> bool:
    try:
        deque(Replay(lines, keep=lambda record: None).steps(), maxlen=0)
    except InputError:
        return False
    return True


def _rehashed(lines: Iterator[Line]) -> Iterator[Line]:
    """A line is held back until the replay has passed it, and so has put its new hash in."""
    held: deque[Line] = deque()
    unreadable: list[InputError] = []

    def holding() -> Iterator[Line]:
        try:
            for line in lines:
                held.append(line)
                yield line
        except InputError as error:
            unreadable.append(error)

    with suppress(InputError):
        replay = Replay(holding(), keep=lambda record: None, rehash=True)
        for _ in replay.steps():
            while len(held) > replay.lines_ahead:
                yield held.popleft()
    if unreadable:
        raise unreadable[0]
    yield from held
    yield from lines


def _marked(lines: Iterator[Line], robots: Collection[str] | None) -> Iterator[Line]:
    number, header = next(lines)
    gone = {*withdrawn_in(header), *(header.get("seats", ()) if robots is None else robots)}
    yield number, header | {"withdrawn": sorted(gone)}
    yield from lines


def _write(target: Path, lines: Iterator[Line]) -> None:
    """Part of a copy would pass for a session that was cut short, so none is left."""
    spell = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    try:
        file = target.open("x", encoding="utf-8", newline="\n")
        try:
            with file:
                file.writelines(as_one_line(spell(data)) for _, data in lines)
        except BaseException:
            target.unlink()
            raise
    except OSError as error:
        raise InputError(f"cannot write {target}: {error.strerror}") from None
