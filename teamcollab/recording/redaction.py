"""A copy of a recording without the free text that players typed."""

import json
from collections import deque
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from teamcollab.protocol import Heard, InputError, Json, Refused, Said, Say
from teamcollab.recording import format_1
from teamcollab.recording.reader import Line, checked_header, checked_record, read_lines
from teamcollab.recording.records import ActionRecord, EventRecord, NoteRecord, Record
from teamcollab.recording.replay import Replay
from teamcollab.recording.stored_fields import as_one_line
from teamcollab.world.radio.speech import Interpretation


def redact(source: str | Path, target: str | Path, robots: Collection[str] | None = None) -> int:
    """Write the copy, which still verifies, and return the number of utterances blanked.

    `robots` limits it to what those robots said.
    """

    def is_meant(*speakers: str) -> bool:
        return robots is None or any(speaker in robots for speaker in speakers)

    read = list(read_lines(Path(source)))
    records = [checked_record(*line) for line in read]
    free = _free_texts(read, records)
    lines, blanked = [], 0
    for (_, data), record in zip(read, records, strict=True):
        match record:
            case ActionRecord(
                action=Say(text=text), meaning=None | Interpretation(messages=())
            ) if is_meant(record.robot) and text in free:
                data["action"]["text"] = _blank(text)
                blanked += 1
            case EventRecord(event=Said(messages=())) if is_meant(*record.to):
                _blank_words(data["event"], "text", "typed")
            case EventRecord(event=Heard(messages=(), sender=by)) if is_meant(by):
                _blank_words(data["event"], "text", "typed")
            case EventRecord(event=Refused(typed=text)) if is_meant(*record.to) and text in free:
                _blank_words(data["event"], "typed")
            case NoteRecord() if blanked:  # It may quote what was typed, in any words.
                data["data"] = {}
        lines.append(as_one_line(json.dumps(data, ensure_ascii=False, separators=(",", ":"))))
    try:
        with Path(target).open("x", encoding="utf-8", newline="\n") as file:
            file.writelines(lines)
    except OSError as error:
        raise InputError(f"cannot write {target}: {error.strerror}") from None
    return blanked


def _free_texts(lines: list[Line], records: list[Record]) -> set[str]:
    """Those that were free text when they were said, whatever the parser makes of them today."""
    meanings: list[tuple[str, Interpretation]] = []
    bare: dict[tuple[int, str], tuple[int, list[str]]] = {}
    for index, record in enumerate(records):
        match record:
            case ActionRecord(action=Say(text=text), meaning=Interpretation() as meaning):
                meanings.append((text, meaning))
            case ActionRecord(action=Say(text=text)):
                bare.setdefault((record.tick, record.robot), (index, []))[1].append(text)
    rules = checked_header(*lines[0]).scenario
    is_doubtful = False
    for (tick, robot), (index, texts) in bare.items():
        later = map(lines.__getitem__, range(index, len(lines)))
        for guess in format_1.guesses(rules, tick, robot, texts, later):
            meanings.append((guess.text, guess.meaning))
            is_doubtful |= bool(guess.alternatives)
    free = {text for text, meaning in meanings if not meaning.messages}
    settled = _settled(lines) if is_doubtful else {}
    return {text for text in {*free, *settled} if not (settled.get(text) or text.isspace())}


def _settled(lines: list[Line]) -> dict[str, bool]:
    """Only a replay tells which of format 1's doubtful texts were sentences."""
    settled: dict[str, bool] = {}
    # A recording that no longer verifies must still be redacted, by the parser's guesses.
    with suppress(InputError):
        replay = Replay(iter(lines), keep=lambda record: None)
        settled = replay.history.was_sentence
        deque(replay.steps(), maxlen=0)
    return settled


def _blank_words(data: Json, *keys: str) -> None:
    data.update({key: _blank(data[key]) for key in keys if data.get(key)})


def _blank(text: str) -> str:
    # The length stays, since the rules depend on it.
    return "█" * len(text)
